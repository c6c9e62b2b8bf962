"""Scores clusters against labelled pairs, and a store of whole sites against what their generators know.

usage: python benchmarks/scoring.py pairs CLUSTERS.jsonl PAIRS.tsv
       python benchmarks/scoring.py sites STORE TRUTH.tsv... [--show]

benchmarks/README.md describes the files.
"""

import argparse
import csv
import json
import re
from collections import Counter, defaultdict
from collections.abc import Hashable, Iterable, Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple
from urllib.parse import unquote

SITE_MEASURES = {
    "hidden": "texts that no search result shows, of all texts",
    "unfolded": "results beyond the first for one text, of the pages beyond its first",
    "representative": "texts shown by a page that is not their best",
    "title": "titles with a word too many, or with under a third of the true words",
    "date": "pages whose day is wrong or missing",
    "own_title": "texts that are not the first result for their own title",
}
QUERY_OPERATORS = re.compile(r"[\"“”«»「」]|(?<!\S)[-–—]+")


class Pair(NamedTuple):
    a: str
    b: str
    label: str  # "same" or "different"
    kind: str


@dataclass(frozen=True)
class PairScore:
    pairs: list[Pair]
    wrong: list[Pair]

    @property
    def errors(self) -> int:
        return len(self.wrong)

    @property
    def false_merges(self) -> int:
        return sum(pair.label != "same" for pair in self.wrong)

    def by_kind(self) -> dict[tuple[str, str], tuple[int, int]]:
        """For each (label, kind), the wrong pairs and all pairs."""
        wrong, every = (Counter((pair.label, pair.kind) for pair in pairs) for pairs in (self.wrong, self.pairs))
        return {key: (wrong[key], every[key]) for key in sorted(every)}

    def __str__(self) -> str:
        return f"{self.errors} ({self.false_merges})"


def read_table(path: Path) -> list[dict[str, str]]:
    with path.open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE))


def read_pairs(path: Path) -> list[Pair]:
    return [Pair(row["a"], row["b"], row["label"], row.get("kind", "")) for row in read_table(path)]


def read_clusters(path: Path) -> dict[str, Hashable]:
    """From the lines of `onefold dedupe`, `onefold export` or peers.py."""
    with path.open("rb") as lines:
        return {line["id"]: line["cluster"] for line in map(json.loads, lines)}


def score_pairs(cluster_of: Mapping[str, Hashable], pairs: list[Pair]) -> PairScore:
    """A document that has no cluster raises KeyError: it was lost, which is not the same as standing alone."""
    wrong = [pair for pair in pairs if (cluster_of[pair.a] == cluster_of[pair.b]) != (pair.label == "same")]
    return PairScore(pairs, wrong)


class Page(NamedTuple):
    """What a site's generator knows about a page. The pages of one `group` are one text to a reader."""

    site: str = ""
    url: str = ""
    role: str = "other"  # "content", "listing" or "other"
    group: str = ""
    title: str = ""
    best: bool = False
    published: str = ""


class Check(NamedTuple):
    site: str
    measure: str
    wrong: int
    cases: int
    detail: str


def read_truth(paths: Iterable[Path]) -> dict[str, Page]:
    pages = (
        Page(**row | {"site": path.name.partition(".")[0], "url": unquote(row["url"]), "best": row["best"] == "1"})
        for path in paths
        for row in read_table(path)
    )
    return {page.url: page for page in pages}


def words(title: str) -> list[str]:
    return re.findall(r"[^\W_]+", title.casefold())


class SiteChecker:
    def __init__(self, collection, truth: dict[str, Page]) -> None:
        self.collection, self.truth = collection, truth
        self.stored = {unquote(row.url): row for row in collection.export()}
        self.shown = {row.cluster: self.page(row.url) for row in self.stored.values() if row.representative}

    def page(self, url: str) -> Page:
        return self.truth.get(unquote(url), Page(url=url))

    def folding(self, best: Page, pages: list[Page]) -> Iterator[Check]:
        clusters = {self.stored[page.url].cluster for page in pages if page.url in self.stored}
        results = [self.shown[cluster] for cluster in clusters]
        visible = any(result.group == best.group or result.role == "other" for result in results)
        yield Check(best.site, "hidden", not visible, 1, best.url)
        yield Check(best.site, "unfolded", len(results[1:]), len(pages) - 1, best.url)
        if best.url in self.stored and len(pages) > 1:
            result = self.shown[self.stored[best.url].cluster]
            if result.group == best.group:
                yield Check(best.site, "representative", not result.best, 1, f"{best.url} behind {result.url}")

    def extraction(self, best: Page) -> Iterator[Check]:
        if best.url not in self.stored:
            return
        document = self.collection.document(self.stored[best.url].id)
        found, true = set(words(document.title)), set(words(best.title))
        right = found <= true and len(found) >= len(true) / 3
        yield Check(best.site, "title", not right, 1, f"{best.url} {document.title!r}")
        if best.published:
            right = document.published.startswith(best.published)
            yield Check(best.site, "date", not right, 1, f"{best.url} {document.published!r}")

    def search(self, best: Page) -> Iterator[Check]:
        if not words(best.title):
            return
        hits = self.collection.search(QUERY_OPERATORS.sub(" ", best.title)).hits
        first = self.page(hits[0].url) if hits else Page()
        namesake = first.role != "listing" and words(first.title) == words(best.title)
        yield Check(best.site, "own_title", not (namesake or first.group == best.group), 1, f"{best.url} {first.url}")


def score_sites(store: str | Path, truths: Iterable[Path], *, search: bool = True) -> list[Check]:
    """Every check of every text. Without `search`, own_title is left out, which takes most of the time."""
    from onefold.es_plugin import Collection

    truth, groups, checks = read_truth(truths), defaultdict(list), []
    for page in truth.values():
        if page.role == "content":
            groups[page.group].append(page)
    with Collection(store, create=False) as collection:
        checker = SiteChecker(collection, truth)
        for pages in groups.values():
            best = max(pages, key=lambda page: page.best)
            checks += [*checker.folding(best, pages), *checker.extraction(best)]
            checks += checker.search(best) if search else ()
    return checks


def print_sites(checks: list[Check]) -> None:
    print(f"{'wrong / cases':22}", *(f"{measure:>15}" for measure in SITE_MEASURES))
    rows = {site: [check for check in checks if check.site == site] for site in sorted({c.site for c in checks})}
    for site, of_site in (rows | {"all": checks}).items():
        columns = ([check for check in of_site if check.measure == measure] for measure in SITE_MEASURES)
        cells = (f"{sum(c.wrong for c in column)}/{sum(c.cases for c in column)}" for column in columns)
        print(f"{site:22}", *(f"{cell:>15}" for cell in cells))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("kind", choices=("pairs", "sites"))
    parser.add_argument("result")
    parser.add_argument("labels", type=Path, nargs="+")
    parser.add_argument("--show", action="store_true", help="list each error")
    given = parser.parse_args()
    if given.kind == "sites":
        checks = score_sites(given.result, given.labels)
        for check in checks:
            if given.show and check.wrong:
                print(check.site, check.measure, check.detail)
        print_sites(checks)
        return
    score = score_pairs(read_clusters(Path(given.result)), [pair for path in given.labels for pair in read_pairs(path)])
    for pair in score.wrong if given.show else ():
        print(*pair, sep="\t")
    for (label, kind), (wrong, count) in score.by_kind().items():
        print(f"{label:10} {kind:22} {wrong:5} of {count:,} wrong")
    print(f"errors (false merges): {score} of {len(score.pairs):,} pairs")


if __name__ == "__main__":
    main()
