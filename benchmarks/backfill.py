"""A backfill of a plain index: what it costs, what it does to the index, and how well and fast that is then searched.

python scripts/search_server.py elasticsearch --heap 2g -- python benchmarks/backfill.py DATA

DATA holds news/*.jsonl.xz and search/. Give a heap: with the default one, the server's optimising compiler is off.
"""

import argparse
import json
import lzma
import math
import os
import statistics
import time
from collections import defaultdict
from contextlib import contextmanager
from functools import partial
from pathlib import Path

from elasticsearch import Elasticsearch, helpers

from onefold.es_plugin import ForeignSearcher, Search, Searcher
from onefold.es_plugin.backfill.job import Backfill
from onefold.es_plugin.foreign.binding import side_indexes
from server import server_seconds
from timing import milliseconds

QUESTIONS = [
    "why did oil prices fall after the opec meeting",
    "how will interest rates affect the housing market",
    "who won the best actress award at the film festival",
    "what did the central bank say about the dollar",
    "北京奥运会的门票什么时候开始销售",
    "新しいスマートフォンの発売日はいつですか",
    "ما هي أسعار النفط في السعودية",
    "นายกรัฐมนตรีประชุมเรื่องเศรษฐกิจ",
]
SHORT_QUERIES = ["market", "zeppelin", "oil prices", '"interest rates"', "中国"]
INDEX = "onefold-bench-owner"
COLLECTIONS = "cranfield", "cisi", "nfcorpus"
REPEATS = 7


def rows(files, every=1):
    for file in files:
        with lzma.open(file) as lines:
            yield from (json.loads(line) for number, line in enumerate(lines) if number % every == 0)


def remove(client):
    client.indices.delete(index=[INDEX, *side_indexes(INDEX)], ignore_unavailable=True)


def load(client, documents):
    remove(client)
    client.indices.create(index=INDEX, mappings={"properties": {name: {"type": "text"} for name in ("text", "title")}})
    sources = ({"_id": row["id"], "text": row["text"], "title": row.get("title", "")} for row in documents)
    helpers.bulk(client, sources, index=INDEX)
    client.indices.refresh(index=INDEX)


@contextmanager
def costing(client, name):
    server, own = server_seconds(client), time.process_time()
    yield
    own = time.process_time() - own
    print(f"  {name:32} client {own:7.2f} s   server {server_seconds(client) - server:7.2f} s", flush=True)


def megabytes(client, names):
    client.indices.forcemerge(index=names, max_num_segments=1)
    client.indices.refresh(index=names)
    shards = (one["shards"].values() for one in client.indices.segments(index=names)["indices"].values())
    segments = (segment for some in shards for copies in some for segment in copies[0]["segments"].values())
    return sum(segment["size_in_bytes"] for segment in segments if segment["search"]) / 1e6


def costs(client, address, documents):
    print(f"Processor time, for {len(documents):,} articles")
    with costing(client, "the owner's own load"):
        load(client, documents)
    before = megabytes(client, [INDEX])
    with costing(client, "backfill --no-labels"), Backfill(address, labels=False) as job:
        job.run()
    with Backfill(address, labels=True) as job:
        with costing(client, "the labels"):
            job.run()
        with costing(client, "ten looks that find no change"):
            assert not any(job.run().read for _ in range(10))
        helpers.bulk(client, ({"_id": f"new-{row['id']}", "text": row["text"]} for row in documents[:100]), index=INDEX)
        client.indices.refresh(index=INDEX)
        with costing(client, "100 new copies"):
            assert job.run().read == 100
    sides = megabytes(client, list(side_indexes(INDEX)))
    print(f"Disk: the index {before:.1f} MB, labelled {megabytes(client, [INDEX]):.1f} MB, beside it {sides:.1f} MB")


def latency(client, address):
    def plain(query):
        client.search(index=INDEX, query={"match": {"text": query}}, highlight={"fields": {"text": {}}})

    print("Median time of a first page")
    with Searcher(address) as backfilled, ForeignSearcher(address, text_field="text") as unchanged:
        for name, search in (
            ("match with highlights", plain),
            ("backfilled", backfilled.search),
            ("as it is", unchanged.search),
        ):
            times = [
                min(milliseconds(partial(search, query)) for _ in range(REPEATS)) for query in QUESTIONS + SHORT_QUERIES
            ]
            print(f"  {name:32} {statistics.median(times):7.1f} ms", flush=True)


def ndcg(folder, ranking):
    def gain(grades):
        return sum(grade / math.log2(place + 2) for place, grade in enumerate(grades[:10]))

    judged = defaultdict(dict)
    for query, document, grade in map(str.split, (folder / "qrels.tsv").read_text().splitlines()[1:]):
        judged[query][document] = int(grade)
    queries = {row["id"]: row["text"] for row in map(json.loads, (folder / "queries.jsonl").read_text().splitlines())}
    return statistics.mean(
        gain([grades.get(id, 0) for id in ranking(queries[query])]) / gain(sorted(grades.values(), reverse=True))
        for query, grades in judged.items()
    )


def relevance(client, address, folder):
    def plain(query):
        found = client.search(index=INDEX, query={"multi_match": {"query": query, "fields": ["title", "text"]}})
        return [hit["_id"] for hit in found["hits"]["hits"]]

    load(client, rows([folder / "docs.jsonl.xz"]))
    with ForeignSearcher(address) as searcher:
        ours = ndcg(folder, lambda query: [hit.id for hit in searcher.search(Search(query=query, collapse=False)).hits])
    print(f"  {folder.name:32} {ours:.3f}   multi_match {ndcg(folder, plain):.3f}", flush=True)


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("data", type=Path)
    parser.add_argument("--every", type=int, default=1, help="take only every n-th article")
    parser.add_argument("--only", choices=["costs", "relevance"])
    given, server = parser.parse_args(), os.environ["ONEFOLD_TEST_SERVERS"].split(",")[0]
    client, address = Elasticsearch(server, request_timeout=600), f"{server}/{INDEX}"
    try:
        if given.only != "relevance":
            costs(client, address, list(rows(sorted(given.data.glob("news/*.jsonl.xz")), given.every)))
            latency(client, address)
        if given.only != "costs":
            print("nDCG@10, with the standard analyser")
            for name in COLLECTIONS:
                relevance(client, address, given.data / "search" / name)
    finally:
        remove(client)


if __name__ == "__main__":
    main()
