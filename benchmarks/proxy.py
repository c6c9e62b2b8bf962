"""A page of results through `onefold proxy`, beside the same request sent straight to the server.

python benchmarks/server.py DATA --only speed --repeats 1 --keep     # loads the news
python benchmarks/proxy.py

Both take the server from ONEFOLD_TEST_SERVERS. The plain index is backfilled, and at last labelled. Linux only.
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

from backfill import QUESTIONS, SHORT_QUERIES
from onefold.es_plugin.backfill.job import Backfill
from onefold.es_plugin.foreign.binding import stored_binding
from onefold.es_plugin.server.connection import Connection
from server import OURS, PLAIN
from timing import ONEFOLD, milliseconds

REPEATS = 8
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


def measure(name, server, index):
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
    parser.parse_args()
    server = os.environ["ONEFOLD_TEST_SERVERS"].split(",")[0]
    address = f"{server}/{PLAIN}"
    if stored_binding(Connection(address), PLAIN):
        parser.error("the plain index is backfilled already: run server.py again")
    print("The median over the queries of each one's fastest first page")
    measure("Onefold's own index", server, OURS)
    measure("Never backfilled", server, PLAIN)
    for name, labels in ("Backfilled", False), ("Backfilled, with labels", True):
        with Backfill(address, labels=labels) as job:
            job.run()
        measure(name, server, PLAIN)


if __name__ == "__main__":
    main()
