"""The store on Elasticsearch beside plain use of the same server: ingest, search, simultaneous writers, and sizing.

python scripts/search_server.py elasticsearch --heap 2g -- python benchmarks/server.py NEWS_FOLDER REPOSTS_FOLDER TOOLS

NEWS_FOLDER holds uncompressed .jsonl files, REPOSTS_FOLDER reposts.jsonl.xz and reposts.pairs.tsv, TOOLS score.py.
"""

import argparse
import json
import lzma
import os
import statistics
import subprocess
import sys
import tempfile
from functools import partial
from pathlib import Path

from elasticsearch import Elasticsearch, helpers

from timing import ONEFOLD, milliseconds, race, run

PLAIN, OURS, SHARDED = "onefold-bench-plain", "onefold-bench-news", "onefold-bench-reposts"
QUERIES = {
    "very common": "the",
    "common": "market",
    "rare": "zeppelin",
    "two words": "oil prices",
    "phrase": '"interest rates"',
    "Chinese": "中国",
    "Chinese, phrase": "北京奥运会",
}
WARM_UP, SEARCH_REPEATS = 60, 30  # the server compiles its own code as it runs
WRITERS = 4


def load_plain(client, files):
    """The client's own bulk helper, as it comes, into one text field."""
    client.indices.create(index=PLAIN, mappings={"properties": {"text": {"type": "text"}}})
    for file in files:
        with file.open("rb") as lines:
            helpers.bulk(client, ({"_index": PLAIN, "_id": r["id"], "text": r["text"]} for r in map(json.loads, lines)))
    client.indices.refresh(index=PLAIN)


def remove(client, *names):
    client.indices.delete(index=[f"{name}{end}" for name in names for end in ("", ".onefold")], ignore_unavailable=True)


def traffic(client):
    """The HTTP requests that the server has had, and their bytes."""
    (node,) = client.nodes.stats(metric="http")["nodes"].values()
    routes = [route["requests"] for route in node["http"]["routes"].values()]
    return [sum(route[name] for route in routes) for name in ("count", "total_size_in_bytes")]


def race_ingest(client, server, arguments, files):
    runners = {
        "plain bulk load": [sys.executable, *sys.argv, "--load-plain"],
        "onefold index": [*ONEFOLD, "index", *files, "--store", f"{server}/{OURS}"],
    }
    names, before = dict(zip(runners, (PLAIN, OURS), strict=True)), []

    def prepare(runner):
        remove(client, names[runner])
        before[:] = traffic(client)

    race("ingest", runners, arguments.repeats, before=prepare)
    requests, sent = (now - then for now, then in zip(traffic(client), before, strict=True))
    client.indices.flush(index=[PLAIN, OURS])
    documents = client.count(index=OURS)["count"]
    for name, index in names.items():
        totals = client.indices.stats(index=index)["_all"]["primaries"]
        writes, size = totals["indexing"]["index_total"] / documents, totals["store"]["size_in_bytes"] / documents
        print(f"  {name:28} {size:8,.0f} bytes on disk and {writes:.2f} writes a document")
    print(f"  onefold index sent {sent / documents:,.0f} bytes a document, in {requests:,} requests for {documents:,}")


def plain_search(client, query):
    kind = "match_phrase" if '"' in query or not query.isascii() else "match"
    match = {kind: {"text": {"query": query} | ({"operator": "and"} if kind == "match" else {})}}
    return client.search(index=PLAIN, query=match, highlight={"fields": {"text": {}}})


def race_search(client, server):
    from onefold.es_plugin.search.searcher import Searcher

    print(f"{'search':28} {'matches':>8} {'highlighted':>12} {'collapsed':>12}")
    with Searcher(f"{server}/{OURS}") as searcher:
        pairs = {name: (partial(plain_search, client, q), partial(searcher.search, q)) for name, q in QUERIES.items()}
        for calls in [*pairs.values()] * WARM_UP:
            list(map(milliseconds, calls))
        for name, calls in pairs.items():
            rounds = [list(map(milliseconds, calls)) for _ in range(SEARCH_REPEATS)]
            plain, ours = map(statistics.median, zip(*rounds, strict=True))
            found = calls[1]()
            print(f"  {name:26} {found.total + found.folded:8,} {plain:9.1f} ms {ours:9.1f} ms {ours / plain:6.2f}x")


def compare_writers(server, arguments, folder):
    whole = arguments.reposts / "reposts.jsonl.xz"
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
        score = [sys.executable, arguments.tools / "score.py", output, arguments.reposts / "reposts.pairs.tsv"]
        errors = subprocess.check_output(score, text=True).splitlines()[-1]
        print(f"  {name:28} {len(output.read_bytes().splitlines()):,} exported, {errors}")


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    for name in "news", "reposts", "tools":
        parser.add_argument(name, type=Path)
    parser.add_argument("--repeats", type=int, default=3, help="of the ingest")
    parser.add_argument("--only", choices=["speed", "writers"])
    parser.add_argument("--load-plain", action="store_true", help=argparse.SUPPRESS)
    arguments = parser.parse_args()
    files, server = sorted(arguments.news.glob("*.jsonl")), os.environ.get("ONEFOLD_TEST_SERVERS")
    if not (files and server):
        parser.error("it needs .jsonl files in the news folder, and a server in ONEFOLD_TEST_SERVERS")
    with Elasticsearch(server, request_timeout=300) as client, tempfile.TemporaryDirectory() as folder:
        if arguments.load_plain:
            load_plain(client, files)
            return
        try:
            if arguments.only != "speed":
                compare_writers(server, arguments, Path(folder))  # first, so that kernels and server are warm
            if arguments.only != "writers":
                race_ingest(client, server, arguments, files)
                race_search(client, server)
        finally:
            remove(client, PLAIN, OURS, SHARDED)


if __name__ == "__main__":
    main()
