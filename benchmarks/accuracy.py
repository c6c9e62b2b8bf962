"""Wrong pairs by kind: `dedupe` and the stores beside the best-tuned MinHash, and each step of strictness.

usage: python benchmarks/accuracy.py DATA TOOLS [--store ADDRESS]

DATA holds the sets news/, reposts/ and web/; TOOLS holds peers.py. The web pages are read from their file here;
crawl.py scores a crawl of them. ADDRESS is the start of the names of three new indexes on a server.
"""

import argparse
import csv
import sys
from collections import Counter
from pathlib import Path
from tempfile import TemporaryDirectory

import msgspec

from corpora import records, unpacked, write
from onefold.crawler.files.reading import read_documents
from onefold.dedup_core import Settings, cluster
from onefold.dedup_core.settings import STRICTNESSES
from timing import ONEFOLD, run

MINHASH = {"news": ("5", "0.4"), "reposts": ("2", "0.2"), "web": ("2", "0.2")}  # the best n-gram and threshold found


def joined(cluster_of: dict, pairs: list[dict]) -> list[bool]:
    return [cluster_of[pair["a"]] == cluster_of[pair["b"]] for pair in pairs]


def wrong(answers: list[bool], pairs: list[dict]) -> Counter:
    found = zip(answers, pairs, strict=True)
    return Counter((pair["label"], pair["kind"]) for together, pair in found if together != (pair["label"] == "same"))


def totals(errors: Counter) -> str:
    return f"{errors.total()} ({sum(count for (label, _), count in errors.items() if label != 'same')})"


def score(name: str, data: Path, tools: Path, folder: Path, server: str | None) -> None:
    files = unpacked((data / name).glob("*.jsonl.xz"), folder)
    with (data / name / f"{name}.pairs.tsv").open(encoding="utf-8") as rows:
        pairs = list(csv.DictReader(rows, delimiter="\t", quoting=csv.QUOTE_NONE))
    documents = list(read_documents(files, on_problem=lambda problem: None))
    texts, output = write(folder / "texts.jsonl", map(msgspec.to_builtins, documents)), folder / "clusters.jsonl"

    def answers(*argv: str | Path) -> list[bool]:
        run([*argv, "--output", output])
        return joined({row["id"]: row["cluster"] for row in records([output])}, pairs)

    ngram, threshold = MINHASH[name]
    columns = {
        "MinHash": answers(
            sys.executable, tools / "peers.py", "rensa", texts, "--ngram", ngram, "--threshold", threshold
        ),
        "dedupe": answers(*ONEFOLD, "dedupe", texts),
    }
    for kind, store in {
        "embedded": folder / f"{name}.db",
        **({"server": f"{server}-{name}"} if server else {}),
    }.items():
        run([*ONEFOLD, "index", texts, "--store", store])
        columns[kind] = answers(*ONEFOLD, "export", "--store", store)

    errors = [wrong(column, pairs) for column in columns.values()]
    print(f"\n{name:30}{'pairs':>7}", *(f"{heading:>11}" for heading in columns))
    for (label, kind), count in sorted(Counter((pair["label"], pair["kind"]) for pair in pairs).items()):
        print(f"{label:10}{kind:20}{count:7}", *(f"{found[label, kind]:11}" for found in errors))
    print(f"{'errors (false merges)':30}{len(pairs):7}", *(f"{totals(found):>11}" for found in errors))
    agreements = (sum(map(bool.__eq__, column, columns["dedupe"])) / len(pairs) for column in columns.values())
    print(f"{'agrees with dedupe':37}", *(f"{share:11.2%}" for share in agreements))
    for step in STRICTNESSES:
        cluster_of = {row.id: row.cluster for row in cluster(documents, Settings(strictness=step))}
        print(f"  {step:10}", totals(wrong(joined(cluster_of, pairs), pairs)), flush=True)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("data", type=Path)
    parser.add_argument("tools", type=Path)
    parser.add_argument("--store")
    arguments = parser.parse_args()
    with TemporaryDirectory() as scratch:
        for set_name in MINHASH:
            score(set_name, arguments.data, arguments.tools, Path(scratch), arguments.store)
