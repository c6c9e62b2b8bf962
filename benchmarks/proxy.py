"""A page of results through `onefold proxy`, beside the same request sent straight to the server.

python scripts/search_server.py elasticsearch --heap 2g -- python benchmarks/proxy.py DATA

DATA holds news/*.jsonl.xz. Give a heap: with the default one, the server's optimising compiler is off. Linux only.
"""

import argparse
import os
import re
import statistics
import subprocess
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from functools import partial
from pathlib import Path

from elasticsearch import Elasticsearch

from backfill import INDEX, QUESTIONS, SHORT_QUERIES, load, remove, rows
from onefold.dedup_core import Document
from onefold.es_plugin import Collection
from onefold.es_plugin.backfill.job import Backfill
from timing import ONEFOLD, milliseconds

REPEATS = 20
CLIENTS = 20
REQUESTS = {
    "with highlights": {"highlight": {"fields": {"text": {}}}, "source_includes": ["title"]},
    "bare": {"source_includes": ["title"]},
}


@contextmanager
def proxy_of(address):
    """Its URL and its process id."""
    argv = [*ONEFOLD, "proxy", "--store", address, "--port", "0"]
    with subprocess.Popen(argv, stderr=subprocess.PIPE, text=True) as process:
        try:
            yield re.search(r" at (\S+)", process.stderr.readline())[1], process.pid
        finally:
            process.terminate()


def search(client, index, query, options):
    return client.search(index=index, query={"match": {"text": query}}, **options)


def measure(name, server, index=INDEX):
    queries = QUESTIONS + SHORT_QUERIES
    with proxy_of(f"{server}/{index}") as (url, pid):
        direct, through = Elasticsearch(server), Elasticsearch(url, connections_per_node=CLIENTS)
        print(f"{name}: folded by {search(through, index, queries[0], {})['onefold']['by']}")
        for request, options in REQUESTS.items():
            fastest = [], []
            for query in queries:
                runs = [
                    [milliseconds(partial(search, client, index, query, options)) for client in (direct, through)]
                    for _ in range(REPEATS)
                ]
                for times, found in zip(fastest, zip(*runs, strict=True), strict=True):
                    times.append(min(found))
            plain, folded = map(statistics.median, fastest)
            print(f"  {request:16} direct {plain:5.1f} ms   through the proxy {folded:5.1f} ms", flush=True)
        start, many = time.perf_counter(), queries * CLIENTS
        with ThreadPoolExecutor(CLIENTS) as clients:
            answers = list(clients.map(partial(search, through, index, options=REQUESTS["with highlights"]), many))
        assert all(answer["onefold"]["folded"] for answer in answers)
        peak = int(re.search(r"VmHWM:\s+(\d+)", Path(f"/proc/{pid}/status").read_text())[1]) / 1024
        print(
            f"  {CLIENTS} clients       {len(many) / (time.perf_counter() - start):.0f} pages a second, {peak:.0f} MB"
        )


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("data", type=Path)
    parser.add_argument("--every", type=int, default=1, help="take only every n-th article")
    given, server = parser.parse_args(), os.environ["ONEFOLD_TEST_SERVERS"].split(",")[0]
    client, address = Elasticsearch(server, request_timeout=600), f"{server}/{INDEX}"
    documents = list(rows(sorted(given.data.glob("news/*.jsonl.xz")), given.every))
    print(f"{len(documents):,} articles. The median over the queries of each one's fastest first page")
    try:
        load(client, documents)
        measure("Never backfilled", server)
        for name, labels in ("Backfilled", False), ("Backfilled, with labels", True):
            with Backfill(address, labels=labels) as job:
                job.run()
            measure(name, server)
        remove(client)
        with Collection(address) as collection:
            collection.add(Document(row["id"], row["text"], title=row.get("title", "")) for row in documents)
            collection.settle()
        measure("Onefold's own index", server)
    finally:
        remove(client)


if __name__ == "__main__":
    main()
