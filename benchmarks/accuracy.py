"""Wrong pairs by kind: `dedupe` and the stores beside the best-tuned MinHash, and each step of strictness.

usage: python benchmarks/accuracy.py DATA [--only SET] [--store ADDRESS]

The judge was trained on labels from some of these sets, so docs/judging.md leads with cross-validated figures; this
shows what the shipped model does, and that the stores agree with `dedupe`. The web pages are read from their file here,
and crawl.py scores a crawl of them. ADDRESS is the start of the names of new indexes on a server.
"""

import argparse
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

import peers
from onefold.crawler.files.reading import read_documents
from onefold.dedup_core import Settings, cluster
from onefold.dedup_core.settings import STRICTNESSES
from scoring import PairScore, print_sites, read_clusters, read_pairs, score_pairs, score_sites
from timing import ONEFOLD, run


class Labelled(NamedTuple):
    files: str  # a pattern within DATA
    pairs: tuple[str, ...]
    distinct: tuple[str, ...] = ()


SETS = {
    "news": Labelled("news/*.jsonl.xz", ("news/news.pairs.tsv", "news/counter.pairs.tsv")),
    "jobs": Labelled("records/jobs.jsonl.xz", ("records/jobs.pairs.tsv",), distinct=("location",)),
    "products": Labelled("records/products.jsonl.xz", ("records/products.pairs.tsv",)),
    "reposts": Labelled("reposts/*.jsonl.xz", ("reposts/reposts.pairs.tsv",)),
    "web": Labelled("web/*.jsonl.xz", ("web/web.pairs.tsv",)),
}


def stored_clusters(files: list[Path], store: str | Path, distinct: tuple[str, ...], output: Path) -> dict:
    run([*ONEFOLD, "index", *files, "--store", store, *(f"--distinct={field}" for field in distinct)])
    run([*ONEFOLD, "export", "--store", store, "--output", output])
    return read_clusters(output)


def print_scores(name: str, scores: dict[str, PairScore]) -> None:
    print(f"{name:30}{'pairs':>7}", *(f"{heading:>11}" for heading in scores))
    kinds = [score.by_kind() for score in scores.values()]
    for (label, kind), (_, count) in kinds[0].items():
        print(f"{label:10}{kind:20}{count:7}", *(f"{found[label, kind][0]:11}" for found in kinds))
    ours = scores["dedupe"]
    print(f"{'errors (false merges)':30}{len(ours.pairs):7}", *(f"{score!s:>11}" for score in scores.values()))
    differences = (len(set(score.wrong) ^ set(ours.wrong)) for score in scores.values())
    print(f"{'decided otherwise than dedupe':37}", *(f"{count:11}" for count in differences))


def score_set(name: str, data: Path, folder: Path, server: str | None) -> None:
    labelled, output = SETS[name], folder / "clusters.jsonl"
    files = sorted(data.glob(labelled.files))
    documents = list(read_documents(files, on_problem=lambda problem: None))
    ids, texts = [one.id for one in documents], [f"{one.title}\n{one.text}" for one in documents]
    stores = {"embedded": folder / f"{name}.db"} | ({"server": f"{server}-{name}"} if server else {})
    stored = {kind: stored_clusters(files, store, labelled.distinct, output) for kind, store in stores.items()}
    steps = {
        step: {row.id: row.cluster for row in cluster(documents, Settings(strictness=step, distinct=labelled.distinct))}
        for step in STRICTNESSES
    }
    for path in map(data.joinpath, labelled.pairs):
        pairs = read_pairs(path)

        def score(clusters: list[int], pairs: list = pairs) -> PairScore:
            return score_pairs(dict(zip(ids, clusters, strict=True)), pairs)

        setting = peers.best_setting("rensa", texts, lambda clusters: score(clusters).errors)
        scores = {"MinHash": score(peers.clusters("rensa", texts, setting))}
        for kind, cluster_of in ({"dedupe": steps[Settings().strictness]} | stored).items():
            scores[kind] = score_pairs(cluster_of, pairs)
        print(f"\nMinHash is rensa at its best setting for these pairs: {setting}")
        print_scores(path.name.partition(".")[0], scores)
        print(*(f"  {step} {score_pairs(cluster_of, pairs)}" for step, cluster_of in steps.items()), flush=True)


def score_whole_sites(data: Path, folder: Path) -> None:
    run([*ONEFOLD, "index", *sorted(data.glob("sites/*.jsonl.xz")), "--store", folder / "sites.db"])
    print()
    print_sites(score_sites(folder / "sites.db", sorted(data.glob("sites/*.truth.tsv"))))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("data", type=Path)
    parser.add_argument("--only", choices=[*SETS, "sites"], action="append")
    parser.add_argument("--store")
    given = parser.parse_args()
    with TemporaryDirectory() as scratch:
        for name in given.only or [*SETS, "sites"]:
            if name == "sites":
                score_whole_sites(given.data, Path(scratch))
            else:
                score_set(name, given.data, Path(scratch), given.store)


if __name__ == "__main__":
    main()
