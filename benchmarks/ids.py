"""Indexes documents in several runs, and checks the store's clusters and the ids that it gave out on the way.

    python benchmarks/ids.py FILE [--runs 10] [--store ADDRESS] [--provisional]

It counts the pairs on which the store and `dedupe` disagree, the ids that lead nowhere or to another story at the end,
and the writes that settling made.
"""

import argparse
import random
import tempfile
import time
from collections import Counter, defaultdict
from itertools import combinations
from pathlib import Path

from onefold.crawler.files.reading import read_documents
from onefold.dedup_core import cluster
from onefold.dedup_core.errors import NotFoundError
from onefold.es_plugin import Collection


def members(rows):
    found = defaultdict(set)
    for row in rows:
        found[row.cluster].add(row.id)
    return found


def pairs(clusters):
    return {pair for names in clusters.values() for pair in combinations(sorted(names), 2)}


def measure(collection, documents, runs, provisional):
    counts, given, commit = Counter(), {}, collection.store.commit

    def counted_commit(entries, *more):
        counts["entries rewritten"] += len(entries)
        return commit(entries, *more)

    collection.store.commit = counted_commit
    spent = 0.0
    for run in range(runs):
        start = time.process_time()
        added = collection.add(documents[run::runs], judge=provisional)
        collection.settle()
        spent += time.process_time() - start
        given = members(added) | given | members(collection.export())
    rows, expected = list(collection.export()), cluster(documents)
    final = members(rows)
    for name, story in given.items():
        try:
            kept = story & final[collection.resolve(name)]
        except NotFoundError:
            counts["ids that lead nowhere"] += 1
        else:
            counts["ids that lead to none of their documents"] += not kept
    disputed = pairs(final) ^ pairs(members(expected))
    counts["pairs that differ from dedupe"] = len(disputed)
    counts["representatives that differ"] = len(
        {row.id for row in rows if row.representative} - {row.id for row in expected if row.representative}
    )
    print(f"{len(documents):,} documents in {runs} runs, {spent:.1f} s; {len(given):,} ids given out")
    for what in ("ids that lead nowhere", *sorted(counts.keys() - {"ids that lead nowhere"})):
        print(f"  {what}: {counts[what]:,}")
    for pair in sorted(disputed)[:10]:
        print("  disputed:", *pair)


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("file")
    parser.add_argument("--runs", type=int, default=10)
    parser.add_argument("--store", help="an empty store; by default a temporary file")
    parser.add_argument("--provisional", action="store_true", help="judge on arrival, as a crawl does")
    arguments = parser.parse_args()
    documents = list(read_documents([arguments.file]))
    random.Random(0).shuffle(documents)
    with tempfile.TemporaryDirectory() as folder, Collection(arguments.store or Path(folder, "ids.db")) as collection:
        measure(collection, documents, arguments.runs, arguments.provisional)


if __name__ == "__main__":
    main()
