"""The add-on in users' own spiders."""

import socket
import subprocess
import sys

import pytest

from crawls import Answer, Site, finish, found, groups, lines, page, run_spider, running, spider, stored, until
from onefold.dedup_core.methods.segments import window_hashes
from onefold.dedup_core.methods.sentences import sentence_hashes
from onefold.dedup_core.settings import Settings
from onefold.es_plugin.collection import Collection
from texts import headline, prose, words

KINDS = """
class Declared(scrapy.Item):
    link = scrapy.Field(); body = scrapy.Field(); cluster = scrapy.Field()
    segment_hashes = scrapy.Field(); sentence_hashes = scrapy.Field()

@dataclasses.dataclass
class Data:
    link: str; body: str; cluster: str = ""

@attrs.frozen
class Frozen:
    link: str; body: str; cluster: str = ""

@attrs.define
class Plain:
    link: str; body: str

class Mine(Base):
    name = "mine"
    async def start(self):
        yield {"link": "dict", "body": prose(1), "price": 3}
        yield Declared(link="item", body=prose(1).splitlines())
        for kind in Data, Frozen, Plain:
            yield kind(kind.__name__, prose(1))
        yield {"link": "html", "html": f"<title>Hi</title><nav>Home</nav><p>{prose(2, 48)}", "cluster": "mine"}
        yield {"body": prose(3)}
        yield {"author": "another kind of item"}
"""


@pytest.mark.parametrize(
    "loop",
    [
        {},
        {"TWISTED_REACTOR": "twisted.internet.selectreactor.SelectReactor", "FORCE_CRAWLER_PROCESS": 1},
        {"TWISTED_REACTOR_ENABLED": 0},
    ],
    ids=["asyncio", "twisted", "no reactor"],
)
def test_every_kind_of_item_is_stored_and_gets_the_fields_that_it_can_hold(tmp_path, loop):
    ran = run_spider(tmp_path, KINDS, ONEFOLD_URL_FIELD="link", ONEFOLD_TEXT_FIELD="body", **loop)
    items, rows = {item.get("link"): item for item in ran.items}, stored(tmp_path)
    assert len(ran.items) == 8 and len(rows) == 7
    assert groups(rows, ["dict"]) == {frozenset(["dict", "item", "Data", "Frozen", "Plain"])}
    assert items["dict"]["cluster"] == items["item"]["cluster"] == items["Data"]["cluster"] != ""
    assert (items["Frozen"]["cluster"], items["html"]["cluster"]) == ("", "mine")
    assert items["dict"].keys() == {"link", "body", "price", "cluster", "is_copy"}
    assert items["item"]["segment_hashes"] == window_hashes(prose(1), Settings()) != []
    assert items["item"]["sentence_hashes"] == sentence_hashes(prose(1)) != []
    assert (ran.stats["items"], ran.stats["stored"], ran.stats["copies"], ran.stats["skipped"]) == (7, 7, 4, 1)
    with Collection(tmp_path / "onefold.db") as collection:
        documents = collection.store.documents(["dict", "html"])
    assert documents["dict"].extra == {"price": 3}
    assert (documents["html"].title, documents["html"].text) == ("Hi", prose(2, 48))


def yielding(*statements):
    return 'class Mine(Base):\n name = "mine"\n async def start(self):\n  ' + "\n  ".join(statements)


def test_exact_copies_are_dropped_and_copies_of_originals_reported(tmp_path):
    (tmp_path / "work.txt").write_text(prose(9, 600))
    code = yielding(
        'for id, text in ("a", prose(1)), ("b", prose(1).upper()), ("c", prose(1) + " More."), ("d", prose(9, 600)):',
        '    yield {"id": id, "text": text}',
    )
    ran = run_spider(tmp_path, code, ONEFOLD_ACTION="drop", ONEFOLD_ORIGINALS="work.txt")
    items = {item["id"]: item for item in ran.items}
    assert items.keys() == stored(tmp_path).keys() == {"a", "c", "d"}
    assert items["c"]["is_copy"] and not items["a"]["is_copy"]
    assert items["a"]["copies_of"] == [] and "work.txt" in items["d"]["copies_of"][0]["work"]
    assert (ran.stats["dropped"], ran.stats["copies_of_originals"]) == (1, 1)
    with Collection(tmp_path / "onefold.db") as collection:
        assert list(collection.store.rows("dropped")) == [("b", "a")]


def test_bad_items_are_set_aside_and_two_with_one_id_are_both_stored(tmp_path):
    code = yielding(
        'yield {"id": "deep", "html": "<div>" * 2000}',
        'yield {"id": "twice", "text": prose(1)}',
        'yield {"id": "twice", "text": prose(2)}',
        'yield {"id": "odd", "text": "NUL \\0 and more", "url": "http://x/" + "y" * 9000}',
    )
    ran = run_spider(tmp_path, code, status=1)
    aside = {line["item"]["id"]: line for line in lines(tmp_path / "onefold.db.spool" / "set-aside.jsonl")}
    assert "nests" in aside["deep"]["reason"] and len(aside) == 1
    assert sorted(id[:6] for id in stored(tmp_path)) == ["odd", "twice", "twice#"] and len(ran.items) == 4
    assert "1 items could not be stored" in ran.log and "an id of its own" in ran.log


def test_items_whose_text_is_under_another_name_fail_the_crawl(tmp_path):
    ran = run_spider(tmp_path, yielding('yield {"body": prose(1)}'), status=1)
    assert "the fields found are: 'body'. Set ONEFOLD_TEXT_FIELD" in ran.log


@pytest.mark.parametrize(
    ("setting", "message"),
    [({"ONEFOLD_ACTON": "drop"}, "no setting ONEFOLD_ACTON"), ({"ONEFOLD_STORE": "spider.py"}, "spider.py")],
)
def test_a_bad_setting_stops_the_crawl_before_it_begins(tmp_path, setting, message):
    ran = run_spider(tmp_path, yielding('yield {"text": prose(1)}'), status=1, **setting)
    assert "Traceback" not in ran.log and "item_scraped_count" not in ran.stats
    assert any(message in line for line in ran.log.splitlines() if "ERROR" in line)


def test_with_the_server_down_items_are_spooled_and_no_secret_is_shown(tmp_path):
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        address = f"http://me:hunter2@127.0.0.1:{closed.getsockname()[1]}/news"
        code = yielding('yield {"id": "a", "text": prose(1)}')
        settings = {"ONEFOLD_STORE": address, "ONEFOLD_API_KEY": "hunter3", "ONEFOLD_RETRIES": 0, "LOG_LEVEL": "DEBUG"}
        ran = run_spider(tmp_path, code, status=1, **settings)
    (batch,) = tmp_path.glob("onefold.spool/*/*.batch")
    assert words(1, 2)[1] in batch.read_text() and ran.stats["unsent"] == len(ran.items) == 1
    assert "1 items wait in" in ran.log and "hunter" not in ran.log + str(batch)


def test_the_items_of_a_spider_that_idles_are_searchable_and_settled(tmp_path):
    code = yielding('for n in range(3): yield {"id": n, "text": prose(n // 2)}', 'await gate("never")')
    with running(tmp_path, spider(tmp_path, code, ONEFOLD_SETTLE_SECONDS=0.2)) as process:
        until(lambda: len({row.cluster for row in stored(tmp_path).values()}) == 2 < len(stored(tmp_path)))
        assert found(tmp_path, " ".join(words(1, 3))).total == 1
        assert process.poll() is None


def test_a_spider_cannot_run_far_ahead_of_the_store(tmp_path):
    code = yielding(
        "stats = self.crawler.stats",
        "for n in range(300):",
        '    stats.max_value("ahead", n - stats.get_value("onefold/stored", 0))',
        '    yield {"id": n, "text": prose(n, 24)}',
    )
    stats = run_spider(tmp_path, code, ONEFOLD_BATCH_SIZE=10).stats
    assert stats["stored"] == 300 and stats["ahead"] < 40


CHAIN = """
class Mine(Base):
    name = "mine"
    start_urls = [%r]
    def parse(self, response):
        yield {"url": response.url, "html": response.text}
        yield from response.follow_all(css="a")
"""


def test_a_chain_of_pages_does_not_wait_for_the_flush_timer_and_410_deletes(tmp_path):
    with Site({f"/{n}": page(headline(n), prose(n), links=[f"/{n + 1}"]) for n in range(5)}) as site:
        one_at_a_time = {"CONCURRENT_ITEMS": 1, "CONCURRENT_REQUESTS": 1, "ONEFOLD_FLUSH_SECONDS": 3600}
        run_spider(tmp_path, CHAIN % f"{site.url}/0", **one_at_a_time)
        assert len(stored(tmp_path)) == 5
        site.pages["/4"] = Answer(status=410)
        ran = run_spider(tmp_path, CHAIN % f"{site.url}/0")
    assert stored(tmp_path).keys() == {f"{site.url}/{n}" for n in range(4)}
    assert (ran.stats["deleted"], ran.stats["unchanged"]) == (1, 4)


def test_one_line_turns_it_on_in_a_new_project_called_crawler(tmp_path):
    scrapy = [sys.executable, "-m", "scrapy"]
    subprocess.run([*scrapy, "startproject", "crawler", "."], cwd=tmp_path, check=True, capture_output=True)
    with (tmp_path / "crawler" / "settings.py").open("a") as settings:
        settings.write('ADDONS = {"onefold.crawler.Addon": 500}\nTELNETCONSOLE_ENABLED = REMOTE_CONTROL_ENABLED = 0\n')
    code = yielding('yield {"id": "a", "text": "Port closed"}').replace("Base", "scrapy.Spider")
    (tmp_path / "crawler" / "spiders" / "mine.py").write_text(f"import scrapy\n{code}")
    with running(tmp_path, [*scrapy, "crawl", "mine"]) as process:
        assert finish(process).returncode == 0
    assert stored(tmp_path).keys() == {"a"}
