"""What `onefold learn` gains from a simulated user, who answers the review queue of a real store.

usage: python benchmarks/learning.py DATA [--only CASE] [--answers 25] [--wrong 0.1] [--runs 3]

The user answers the first pair of the queue whose truth is known, but passes over a random fifth, so that runs differ.
Errors are counted in the store's clusters: at first, after the answers, and after learning from them.
"""

import argparse
import random
import shutil
from collections import defaultdict
from collections.abc import Callable, Hashable, Mapping
from functools import cache, partial
from pathlib import Path
from statistics import mean
from tempfile import TemporaryDirectory
from typing import NamedTuple
from urllib.parse import unquote

import manuals
from onefold.crawler.files.reading import read_documents
from onefold.dedup_core import Document
from onefold.es_plugin import Collection
from onefold.es_plugin.learning.queue import ReviewQueue
from scoring import Page, read_pairs, read_truth

LABELS = Path(__file__).parents[1] / "training" / "labels"
PASSED_OVER = 0.2


class Errors(NamedTuple):
    missed: set[Hashable]
    merged: set[Hashable]

    @property
    def total(self) -> int:
        return len(self.missed) + len(self.merged)


class Groups(NamedTuple):
    """The truth as a name for each document's text. A document that has none may go anywhere."""

    documents: list[Document]
    names: Mapping[str, Hashable]
    listings: frozenset[str] = frozenset()  # they differ from every text, and it is not known whether from each other

    def same(self, first: str, second: str) -> bool | None:
        if first in self.names and second in self.names:
            return self.names[first] == self.names[second]
        return False if {first, second} & self.listings and {first, second} & self.names.keys() else None

    def errors(self, clusters: Mapping[str, str]) -> Errors:
        """Each further cluster of a text is a missed copy, and each further text of a cluster is a false merge."""
        of_text, of_cluster = defaultdict(dict), defaultdict(dict)
        for document in sorted(self.names):
            of_text[self.names[document]].setdefault(clusters[document], document)
            of_cluster[clusters[document]].setdefault(self.names[document], document)
        for document in sorted(self.listings):
            of_cluster.get(clusters[document], {}).setdefault(None, document)
        further = ({one for found in by.values() for one in list(found.values())[1:]} for by in (of_text, of_cluster))
        return Errors(*further)


class Pairs(NamedTuple):
    """The truth as labelled pairs."""

    documents: list[Document]
    labels: Mapping[frozenset[str], bool]

    def same(self, first: str, second: str) -> bool | None:
        return self.labels.get(frozenset((first, second)))

    def errors(self, clusters: Mapping[str, str]) -> Errors:
        wrong = {pair for pair, same in self.labels.items() if (len({clusters[one] for one in pair}) == 1) != same}
        return Errors({pair for pair in wrong if self.labels[pair]}, {pair for pair in wrong if not self.labels[pair]})


Truth = Groups | Pairs


@cache
def read(*files: Path) -> list[Document]:
    return list(read_documents(files, on_problem=lambda problem: None))


def sites(data: Path, pattern: str, name: Callable[[Document, Page], Hashable] = lambda _, page: page.group) -> Groups:
    truth = read_truth(data.glob(f"{pattern}.truth.tsv"))
    documents = [one for file in sorted(data.glob(f"{pattern}.jsonl.xz")) for one in read(file)]
    pages = [(document, truth.get(unquote(document.url), Page())) for document in documents]
    names = {document.id: name(document, page) for document, page in pages if page.role == "content"}
    return Groups(documents, names, frozenset(document.id for document, page in pages if page.role == "listing"))


def labelled(data: Path, folder: str, name: str, pattern: str = "*") -> Pairs:
    """The news is cut down to the labelled documents, or the user would have to skip nearly the whole queue."""
    files = [data / folder / f"{name}.pairs.tsv", LABELS / f"{name}.tsv"]
    pairs = [pair for file in files if file.exists() for pair in read_pairs(file) if pair.a != pair.b]
    labels = {frozenset(pair[:2]): pair.label == "same" for pair in pairs}
    documents, named = read(*sorted(data.glob(f"{folder}/{pattern}.jsonl.xz"))), frozenset().union(*labels)
    return Pairs([one for one in documents if name != "news" or one.id in named], labels)


def manual(name: str, cache: Path) -> Groups:
    """A page is one text in both releases, and so are pages whose texts are equal."""
    documents, names = read(manuals.documents_file(name, cache)), {}
    for document in documents:
        page = document.id.partition("/")[2]
        names[page] = names.setdefault((document.text,), names.get(page, page))
    return Groups(documents, {document.id: names[document.id.partition("/")[2]] for document in documents})


def one_body(data: Path) -> Groups:
    """A user for whom pages with one text are one result, whatever their titles: a shop's variants, for one."""
    truth = sites(data, "*sites/*")
    names, first_with = dict(truth.names), {}
    renamed = {
        names[one.id]: first_with.setdefault(one.text.replace(one.title, ""), names[one.id])
        for one in truth.documents
        if one.id in names and len(one.text) > 200
    }
    return truth._replace(names={document: renamed.get(name, name) for document, name in names.items()})


def each_part(data: Path) -> Pairs:
    """A user for whom each page of a split article is a result."""
    truth = labelled(data, "reposts", "reposts")
    parts = {
        frozenset(pair[:2]): False for pair in read_pairs(data / "reposts/reposts.pairs.tsv") if pair.kind == "paged"
    }
    return truth._replace(labels={**truth.labels, **parts})


def by_town(data: Path) -> Groups:
    """A user for whom the town matters, and the day of scraping does not.

    Each of 300 advertisements is scraped again on a later day; in every other one, only the field names another town.
    """
    unique = {one.title: one for one in read(data / "records/jobs.jsonl.xz")}
    documents = []
    for number, one in enumerate(list(unique.values())[:300]):
        for day, town in (1, one.extra["location"]), (2, "Elsewhere" if number % 2 else one.extra["location"]):
            fields = one.extra | {"location": town, "scraped": f"2026-05-0{day}"}
            documents.append(Document(f"{one.id}/{day}", one.text, f"{one.url}-{day}", one.title, extra=fields))
    return Groups(documents, {one.id: (one.title, one.extra["location"]) for one in documents})


def cases(data: Path, cache: Path) -> dict[str, Callable[[], Truth]]:
    each_site = [file.name.partition(".")[0] for file in sorted(data.glob("more-sites/*.truth.tsv"))]
    return {
        **{name: partial(sites, data, f"more-sites/{name}") for name in each_site},
        "more-sites": partial(sites, data, "more-sites/*"),
        "sites": partial(sites, data, "sites/*"),
        "reposts": partial(labelled, data, "reposts", "reposts"),
        "web": partial(labelled, data, "web", "web"),
        "news": partial(labelled, data, "news", "news"),
        "jobs": partial(labelled, data, "records", "jobs", "jobs"),
        "products": partial(labelled, data, "records", "products", "products"),
        **{name: partial(manual, name, cache) for name in ("awscli", "cmake", "django")},
        "one-body": partial(one_body, data),
        "each-edit": partial(sites, data, "*sites/sphinx-versions*", lambda one, _: one.text),
        "each-language": partial(
            sites, data, "more-sites/handbook-languages", lambda one, page: (page.group, one.url.split("/")[3])
        ),
        "each-part": partial(each_part, data),
        "by-town": partial(by_town, data),
    }


def answer(collection: Collection, truth: Truth, count: int, wrong: float, seed: int) -> None:
    chance = random.Random(seed)
    slips = set(chance.sample(range(count), int(wrong * count + chance.random())))
    for number in range(count):
        known = (
            one.ids
            for one in ReviewQueue(collection.store).waiting
            if truth.same(*one.ids) is not None and random.Random(f"{seed} {one.key}").random() >= PASSED_OVER
        )
        if not (pair := next(known, None)):
            return
        if truth.same(*pair) != (number in slips):
            collection.merge(pair)
        else:
            collection.separate(*pair)


def errors(collection: Collection, truth: Truth) -> Errors:
    return truth.errors({row.id: row.cluster for row in collection.export()})


def measure(name: str, truth: Truth, folder: Path, given: argparse.Namespace) -> None:
    with Collection(store := folder / f"{name}.db") as collection:
        collection.add(truth.documents, judge=False)
        at_first = errors(collection, truth)
    for wrong in given.wrong or (0, 0.1):
        runs = []
        for seed in range(given.runs):
            with Collection(shutil.copy(store, folder / f"{name}-{wrong}-{seed}.db")) as collection:
                answer(collection, truth, given.answers, wrong, seed)
                answered = errors(collection, truth)
                collection.learn()
                runs.append((answered, errors(collection, truth)))
            (folder / f"{name}-{wrong}-{seed}.db").unlink()
        columns = [
            f"{mean(len(one.missed) for one in found):.0f} / {mean(len(one.merged) for one in found):.0f}"
            for found in ([at_first], *zip(*runs, strict=True))
        ]
        worst = max(learned.total - answered.total for answered, learned in runs)
        new_merges = max(len(learned.merged - answered.merged) for answered, learned in runs)
        print(f"{name:20}{wrong:6.0%}", *(f"{one:>12}" for one in [*columns, f"{worst:+}", new_merges]), flush=True)
    store.unlink()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("data", type=Path)
    parser.add_argument("--only", action="append", metavar="CASE")
    parser.add_argument("--answers", type=int, default=25)
    parser.add_argument("--wrong", type=float, action="append", help="the share of wrong answers; by default 0 and 0.1")
    parser.add_argument("--runs", type=int, default=3)
    parser.add_argument("--cache", type=Path, default=Path.home() / ".cache/onefold/benchmarks")
    given = parser.parse_args()
    print("missed copies / false merges, as means; then the worst run's change and new false merges by learning")
    print(f"{'':20}{'wrong':>6}", *(f"{one:>12}" for one in ("at first", "answered", "learned", "worst", "new merges")))
    known = cases(given.data, given.cache)
    with TemporaryDirectory() as folder:
        for name in given.only or known:
            measure(name, known[name](), Path(folder), given)


if __name__ == "__main__":
    main()
