"""Real crawls with the add-on, into real servers that fail."""

import json
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path

import pytest
import search_server

from faults import error
from onefold.es_plugin import Search
from onefold.es_plugin.collection import Collection
from onefold.es_plugin.search.searcher import Searcher
from onefold.es_plugin.server.mapping import side_name
from servers import call, until
from texts import prose, words

SPIDER = '''
import asyncio, json, pathlib, scrapy

class Items(scrapy.Spider):
    """Yields the lines of items.jsonl; at a line that is a string, waits until the file of that name is there."""

    name = "items"

    async def start(self):
        for item in map(json.loads, open("items.jsonl")):
            while isinstance(item, str) and not pathlib.Path(item).exists():
                await asyncio.sleep(0.05)
            if isinstance(item, dict):
                yield item
'''
SETTINGS = {
    "ADDONS": '{"onefold.crawler.Addon": 500}',
    "TELNETCONSOLE_ENABLED": 0,
    "REMOTE_CONTROL_ENABLED": 0,
    "LOG_FILE": "log",
}


@contextmanager
def crawling(folder: Path, store, items, **settings):
    (folder / "spider.py").write_text(SPIDER)
    (folder / "items.jsonl").write_text("".join(json.dumps(item) + "\n" for item in items))
    flags = [f"-s{name}={value}" for name, value in (SETTINGS | settings | {"ONEFOLD_STORE": store}).items()]
    with subprocess.Popen([sys.executable, "-m", "scrapy", "runspider", "spider.py", *flags], cwd=folder) as process:
        try:
            yield process
        finally:
            process.kill()


def stored(address):
    with Collection(address, create=False) as collection:
        return {row.id: row.cluster for row in collection.export()}


def test_the_items_of_a_spider_that_idles_are_searchable(address, tmp_path):
    def found():
        with Searcher(address) as searcher:
            return [searcher.search(Search(query=" ".join(words(n, 12)), match="all")).total for n in range(3)] == [
                1,
                1,
                1,
            ]

    with crawling(tmp_path, address, [*({"id": n, "text": prose(n)} for n in range(3)), "never"]) as crawl:
        until(found)
        assert crawl.poll() is None


def test_a_rejection_then_429_then_503_at_close_lose_nothing(address, proxy, tmp_path):
    price = {"extra": {"properties": {"price": {"type": "integer"}}}}
    call("PUT", address, {"mappings": {"properties": {"onefold": {"properties": price}}}})
    items = [{"id": n, "text": prose(n, 60), "price": "free" if n == 4 else n} for n in range(1, 101)]
    refusals = [error(429, "busy")] * 2

    def fault(sent):
        if (tmp_path / "down").exists():
            return error(503, "down")
        later = sent.writes_documents and any(one.writes_documents for one in proxy.seen[:-1])
        return refusals.pop() if later and refusals else sent.forward()

    proxy.fault = fault
    store = proxy.address.replace("://", "://me:hunter2@")
    script = [*items[:30], "busy", *items[30:60], "down", *items[60:]]
    with crawling(tmp_path, store, script, ONEFOLD_RETRIES=2) as crawl:
        for count, gate in (29, "busy"), (59, "down"):
            until(lambda count=count: len(stored(address)) == count)
            before = len(proxy.seen)
            (tmp_path / gate).touch()
        assert crawl.wait(120) != 0
    log = (tmp_path / "log").read_text()
    assert "items wait in" in log and "hunter2" not in log
    assert not refusals and len(proxy.seen) - before < 20

    (tmp_path / "down").unlink()
    with crawling(tmp_path, store, []) as crawl:
        crawl.wait(120)
    assert stored(address).keys() == {str(n) for n in range(1, 101)} - {"4"}
    with Collection(address) as collection:
        ((id, reason),) = collection.store.rows("rejected")
    assert id == "4" and "price" in reason


def test_two_nodes_with_a_replica_lose_one_during_a_crawl_and_no_document(elasticsearch, tmp_path):
    (about,) = call("GET", f"{elasticsearch}/_nodes/_local/os")["nodes"].values()
    if about["version"] != search_server.VERSIONS["elasticsearch"]:
        pytest.skip("the client changes nodes alike for every server, and two more take long to start")
    items = [{"id": n, "text": prose(n // 2, 150)} for n in range(400)]
    with search_server.cluster("elasticsearch", nodes=2) as (survivor, victim):
        address = f"{survivor.url},{victim.url}/news?shards=2&replicas=1"
        with Collection(address) as collection:
            for index in "news", side_name("news"):
                call("GET", f"{survivor.url}/_cluster/health/{index}?wait_for_status=green&timeout=90s")
            shards = call("GET", f"{survivor.url}/_cat/shards/news?format=json")
            assert {shard["node"] for shard in shards if shard["prirep"] == "p"} == {"node-0", "node-1"}
            with crawling(tmp_path, address, [*items[:300], "killed", *items[300:]], ONEFOLD_BATCH_SIZE=50) as crawl:
                until(lambda: collection.store.count() >= 100)
                victim.kill()
                (tmp_path / "killed").touch()
                assert crawl.wait(240) == 0, (tmp_path / "log").read_text()[-3000:]
        clusters = stored(address)
    assert len(clusters) == 400
    assert all(clusters[str(n)] == clusters[str(n + 1)] for n in range(0, 400, 2))
    assert len(set(clusters.values())) == 200
