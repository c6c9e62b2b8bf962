"""The store on a server beside plain use of the same server: cost of loading, and simultaneous writers.

python scripts/search_server.py elasticsearch --heap 2g -- python benchmarks/server.py DATA

DATA holds news/*.jsonl.xz and reposts/. Give a heap: with the default one, the server's optimising compiler is off.
With --keep, search.py and proxy.py go on with its two indexes, and need not load the news again.
"""

import argparse
import json
import lzma
import os
import statistics
import subprocess
import sys
import tempfile
import time
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from elasticsearch import Elasticsearch, helpers

from corpora import enciphered, records, unpacked, write
from scoring import read_clusters, read_pairs, score_pairs
from timing import ONEFOLD, run

PLAIN, OURS, SHARDED = "onefold-bench-plain", "onefold-bench-news", "onefold-bench-reposts"
ADDED_SHARE = 5  # every fifth document is held back, to be added to the others
WRITERS = 4


class Cost(NamedTuple):
    """Seconds of processor time."""

    client: float
    server: float


def load_plain(client, files):
    """The client's own bulk helper, as it comes, into one text field."""
    if not client.indices.exists(index=PLAIN):
        client.indices.create(index=PLAIN, mappings={"properties": {"text": {"type": "text"}}})
    for file in files:
        with file.open("rb") as lines:
            helpers.bulk(client, ({"_index": PLAIN, "_id": r["id"], "text": r["text"]} for r in map(json.loads, lines)))
    client.indices.refresh(index=PLAIN)


def with_side_indexes(name):
    from onefold.es_plugin.server.mapping import side_name

    return [name, side_name(name), side_name(name, "catalog"), side_name(name, "sources")]


def remove(client, *names):
    client.indices.delete(index=[index for name in names for index in with_side_indexes(name)], ignore_unavailable=True)


def server_seconds(client):
    """Once its merges have ended. The server measures itself only once a second."""
    while client.indices.stats(metric="merge")["_all"]["total"].get("merges", {}).get("current"):
        time.sleep(0.5)
    time.sleep(1.1)
    (node,) = client.nodes.stats(metric="process")["nodes"].values()
    return node["process"]["cpu"]["total_in_millis"] / 1000


def load(client, server, index, files):
    before = server_seconds(client)
    plain = [sys.executable, sys.argv[0], ".", "--load-plain", *files]
    measure = run(plain if index == PLAIN else [*ONEFOLD, "index", *files, "--store", f"{server}/{index}"])
    client.indices.flush(index=with_side_indexes(index), ignore_unavailable=True)
    return Cost(measure.processor_seconds, server_seconds(client) - before)


def live_bytes(client, index):
    """The size of the store would count files that merges have just replaced."""
    indexes = client.indices.segments(index=with_side_indexes(index), ignore_unavailable=True)["indices"].values()
    shards = [copy for found in indexes for copies in found["shards"].values() for copy in copies]
    return sum(part["size_in_bytes"] for shard in shards for part in shard["segments"].values() if part["search"])


def report(title, costs):
    print(title)
    totals = {}
    for index, name in (PLAIN, "plain bulk load"), (OURS, "onefold index"):
        client, server = map(statistics.median, zip(*costs[index], strict=True))
        totals[index] = client + server
        rate = totals[PLAIN] / totals[index]
        print(f"  {name:20} client {client:6.1f} s, server {server:6.1f} s of processor time: rate {rate:.2f}")


def race_loads(client, server, files, folder, repeats, every):
    rows = list(islice(records(files), 0, None, every))
    first = write(folder / "first.jsonl", (row for n, row in enumerate(rows) if n % ADDED_SHARE))
    added = write(folder / "added.jsonl", (row for n, row in enumerate(rows) if not n % ADDED_SHARE))
    loads, additions = {PLAIN: [], OURS: []}, {PLAIN: [], OURS: []}
    for _ in range(repeats):
        for index in loads:
            remove(client, index)
            loads[index].append(load(client, server, index, [first]))
            additions[index].append(load(client, server, index, [added]))
    report("first load", loads)
    report("additions", additions)
    documents, plain, ours = client.count(index=OURS)["count"], live_bytes(client, PLAIN), live_bytes(client, OURS)
    print(
        f"live segments: {ours / documents:,.0f} bytes a document, plain {plain / documents:,.0f}: {ours / plain:.2f}x"
    )


def compare_writers(server, reposts, folder):
    whole = reposts / "reposts.jsonl.xz"
    lines = lzma.decompress(whole.read_bytes()).splitlines(keepends=True)
    parts = [folder / f"part-{number}.jsonl" for number in range(WRITERS)]
    for number, part in enumerate(parts):
        part.write_bytes(b"".join(lines[number::WRITERS]))
    sharded, embedded = f"{server}/{SHARDED}?shards=3", folder / "reposts.db"
    run([*ONEFOLD, "index", whole, "--store", embedded])
    writers = [subprocess.Popen([*ONEFOLD, "index", part, "--store", sharded]) for part in parts]
    if any([writer.wait() for writer in writers]):  # noqa: C419 - all must end first
        raise SystemExit("a writer failed")
    print(f"{len(lines):,} reposts")
    for name, store in {"embedded store": embedded, f"{WRITERS} writers, 3 shards": sharded}.items():
        output = folder / "export.jsonl"
        run([*ONEFOLD, "export", "--store", store, "--output", output])
        clusters = read_clusters(output)
        score = score_pairs(clusters, read_pairs(reposts / "reposts.pairs.tsv"))
        print(f"  {name:28} {len(clusters):,} exported, {score}")


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("data", type=Path)
    parser.add_argument("--repeats", type=int, default=3, help="of the loads")
    parser.add_argument("--only", choices=["speed", "writers"])
    parser.add_argument("--tenfold", action="store_true", help="then add nine enciphered copies")
    parser.add_argument("--every", type=int, default=1, help="load only every n-th article")
    parser.add_argument("--keep", action="store_true", help="leave the plain index and Onefold's on the server")
    parser.add_argument("--load-plain", nargs="+", type=Path, help=argparse.SUPPRESS)
    arguments = parser.parse_args()
    if not (server := os.environ.get("ONEFOLD_TEST_SERVERS")):
        parser.error("it needs a server in ONEFOLD_TEST_SERVERS")
    with Elasticsearch(server, request_timeout=300) as client, tempfile.TemporaryDirectory() as scratch:
        if arguments.load_plain:
            load_plain(client, arguments.load_plain)
            return
        folder = Path(scratch)
        try:
            if arguments.only != "speed":
                compare_writers(server, arguments.data / "reposts", folder)  # first, to warm kernels and server
            if arguments.only != "writers":
                files = unpacked(sorted(arguments.data.glob("news/*.jsonl.xz")), folder)
                race_loads(client, server, files, folder, arguments.repeats, arguments.every)
            if arguments.only != "writers" and arguments.tenfold:
                more = [write(folder / f"{seed}.jsonl", enciphered(files, seed)) for seed in range(1, 10)]
                report("nine times as many", {index: [load(client, server, index, more)] for index in (PLAIN, OURS)})
        finally:
            remove(client, SHARDED, *() if arguments.keep else (PLAIN, OURS))


if __name__ == "__main__":
    main()
