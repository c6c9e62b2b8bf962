"""What a user's own spider gets on its second run."""

import pickle

import pytest
import scrapy

from crawls import Answer, Site, page, redirect, story
from onefold.crawler.files.indexing import index_documents
from onefold.crawler.files.reading import read_documents
from onefold.crawler.identity import placing
from onefold.dedup_core import Document
from onefold.es_plugin import Collection
from onefold.es_plugin.storage.content_ids import record_former_ids
from quick_crawls import documents, run, shown
from texts import prose

STORE = "onefold.db"


class Pages(scrapy.Spider):
    name = "pages"
    meta = None

    def parse(self, response):
        yield from response.follow_all(css="a", callback=self.parse_page, meta=self.meta)

    def parse_page(self, response):
        yield {"url": response.url, "html": response.text}


class Items(scrapy.Spider):
    name = "items"

    def parse(self, response):
        for item in self.items:
            yield {"url": response.url} | item()


def test_walls_moves_and_missing_pages_are_handled_and_no_request_is_conditional():
    pages = {f"/{name}": story(name) for name in ("same", "walled", "moved", "gone")}
    with Site(pages | {"/dead": story("twin"), "/twin": story("twin")}, etags=True) as site:
        run(Pages, STORE, start_urls=[site.url])
        (dead,) = shown(STORE, site) & {"/dead", "/twin"}
        site.pages |= {"/walled": page("Back soon", "We are working on the site."), "/gone": Answer(status=410)}
        site.pages |= {"/moved": redirect("/target"), "/target": story("moved"), dead: Answer(status=404)}
        crawled = run(Pages, STORE, start_urls=[site.url])
    assert crawled.changes() == {"unchanged": 2, "moved": 1, "deleted": 1, "missing": 1, "walled": 1}
    assert shown(STORE, site) == {"/same", "/walled", "/target", "/dead", "/twin"} - {dead}
    assert documents(STORE, site)["/walled"].text == prose("walled") and "/walled" in crawled.log
    assert crawled.counts["item_scraped_count"] == 4 and site.sent.count("/same") == 2


def test_a_request_may_ask_to_be_skipped_if_unchanged():
    with Site({"/a": story(1), "/b": story(2)}, etags=True) as site:
        arguments = {"start_urls": [site.url], "meta": {"onefold_skip_unchanged": True}}
        run(Pages, STORE, **arguments)
        site.pages["/b"], site.sent = story(3), []
        crawled = run(Pages, STORE, **arguments)
    assert crawled.changes() == {"unchanged": 1, "changed": 1} and site.sent == ["/", "/b"]


@pytest.mark.parametrize("at_once", [100, 1])
def test_items_that_differ_in_one_field_are_all_kept_and_an_error_removes_none(at_once):
    items = [lambda town=town: {"text": prose(1, 48), "town": town} for town in ("Ayr", "Ely", "Rye", "Ayr")]
    with Site() as site:
        for _ in range(2):
            run(Items, STORE, {"CONCURRENT_ITEMS": at_once}, start_urls=[site.url], items=items[: 3 + (at_once > 1)])
        assert sorted(document.extra["town"] for document in documents(STORE, site).values()) == ["Ayr", "Ely", "Rye"]
        with pytest.raises(AssertionError, match="ZeroDivisionError"):
            run(Items, STORE, start_urls=[site.url], items=[*items[:2], lambda: 1 / 0])
    assert {document.extra["town"] for document in documents(STORE, site).values()} == {"Ayr", "Ely", "Rye"}


@pytest.mark.parametrize("at_once", [100, 1])
def test_an_item_keeps_its_id_when_it_is_edited_and_one_that_is_gone_leaves(at_once):
    def crawled(*texts, price):
        items = [{"text": text, "price": price}.copy for text in texts]
        run(Items, STORE, {"CONCURRENT_ITEMS": at_once}, start_urls=[site.url], items=items)
        return {document.text: id for id, document in documents(STORE, site).items()}

    one, two, three, longer = prose(1, 48), prose(2, 48), prose(3, 48), prose(2, 60)
    with Site() as site:
        before = crawled(one, two, three, price="5 euros")
        assert crawled(longer, one, price="sold") == {longer: before[two], one: before[one]}


def exporting(feed):
    return {"FEEDS": {str(feed): {"format": "jsonlines"}}, "FEED_MODE": "create"}


def index(path, store=STORE):
    with Collection(store) as collection:
        return index_documents(collection, read_documents([path]))


@pytest.mark.parametrize("most_items", [2, placing.MAX_ITEMS])
@pytest.mark.parametrize("interleaved", [False, True])
def test_a_crawls_feed_adds_nothing_to_its_store(most_items, interleaved, tmp_path, monkeypatch):
    monkeypatch.setattr(placing, "MAX_ITEMS", most_items)
    records = [{"text": prose(seed, 48), "town": town} for seed, town in ((1, "Ayr"), (1, "Ely"), (2, ""), (3, ""))]
    feed = tmp_path / "feed.jsonl"
    with Site({"/a": "", "/b": ""}) as site:
        settings, items = exporting(feed), [record.copy for record in records]
        run(Items, STORE, settings, start_urls=[f"{site.url}/a", f"{site.url}/b"], items=items)
    lines = feed.read_text().splitlines(keepends=True)
    feed.write_text("".join(sorted(lines, key=lambda line: line.split(",", 1)[1] if interleaved else line)))
    crawled = documents(STORE, site)
    assert index(feed).stored == 0 and documents(STORE, site) == crawled and len(crawled) == 8


def test_nor_does_a_feed_of_items_without_urls(tmp_path):
    feed, records = tmp_path / "feed.jsonl", [{"text": prose(1, 48)}, {"html": page("Tides", prose(2, 48))}]
    with Site() as site:
        items = [(record | {"url": ""}).copy for record in records]
        run(Items, STORE, exporting(feed), start_urls=[site.url], items=items)
    assert index(feed).unchanged == len(documents(STORE, site)) == 2


def test_index_names_a_pages_items_as_a_crawl_does(tmp_path):
    feed, items = tmp_path / "feed.jsonl", [lambda seed=seed: {"text": prose(seed, 48)} for seed in range(3)]
    with Site() as site:
        run(Items, STORE, exporting(feed), start_urls=[site.url], items=items)
    index(feed, "indexed.db")
    assert len(documents("indexed.db", site).keys() & documents(STORE, site).keys()) == 3


def test_an_item_that_format_1_named_by_a_hash_is_not_doubled():
    with Collection(STORE) as collection:
        collection.add([Document("0123456789abcdef", prose(1))])
        record_former_ids(collection.store)
    with Site() as site:
        run(Items, STORE, start_urls=[site.url], items=[lambda: {"url": "", "text": prose(1)}])
    assert documents(STORE, site).keys() == {"0123456789abcdef"}


def test_a_page_that_is_fetched_twice_is_one_document():
    visits = iter(range(9))
    with Site() as site:
        run(Items, STORE, start_urls=[site.url] * 2, items=[lambda: {"text": prose(1), "visit": next(visits)}])
    assert documents(STORE, site).keys() == {"/"}


def test_a_finished_or_damaged_job_starts_a_new_crawl(tmp_path):
    def fetched(**settings):
        site.sent.clear()
        crawled = run(Pages, STORE, {"JOBDIR": "job"} | settings, start_urls=[site.url])
        return "/a" in site.sent, crawled.log

    with Site({"/a": story(1)}) as site:
        assert [fetched()[0], fetched()[0], fetched(ONEFOLD_RESTART_JOB=False)[0]] == [True, True, False]
        (tmp_path / "job" / "onefold.finished").unlink()
        for name in "spider.state", "requests.queue/active.json":
            (tmp_path / "job" / name).write_bytes(b"")
        again, log = fetched()
    assert again and "spider.state is damaged" in log and "active.json is damaged" in log
    assert pickle.loads((tmp_path / "job" / "spider.state").read_bytes()) == {}


@pytest.mark.parametrize("url", [{"url": ""}, {}], ids=["without a URL", "one of a page's"])
def test_an_erased_item_stays_away_when_only_its_day_of_scraping_changes(url):
    def crawled(day, words):
        items = [({"text": prose(seed, words), "seen": f"2026-03-0{day}"} | url).copy for seed in (1, 2)]
        run(Items, STORE, start_urls=[site.url], items=items)

    with Site() as site:
        crawled(1, 48)
        crawled(1, 60)
        with Collection(STORE) as collection:
            texts = collection.store.documents([row.id for row in collection.export()])
            collection.delete([id for id, document in texts.items() if document.text == prose(1, 60)], erase=True)
        crawled(2, 60)
    texts = {document.text for document in documents(STORE, site).values()}
    assert prose(2, 60) in texts and prose(1, 60) not in texts


@pytest.mark.parametrize(
    ("earlier", "settings", "stored", "warns"),
    [("9,50", {}, "2500", False), ("999", {"ONEFOLD_DECIMAL": "comma"}, "2500", False), ("999", {}, "2.500", True)],
)
def test_an_items_number_is_read_as_its_field_or_the_setting_shows(earlier, settings, stored, warns):
    class Prices(scrapy.Spider):
        name = "prices"

        async def start(self):
            for id, price in ("a", earlier), ("b", "2.500"):
                yield {"id": id, "text": prose(id), "price": price}

    crawled = run(Prices, STORE, settings)
    with Collection(STORE) as collection:
        assert collection.document("b").extra == {"price": stored}
    assert ("ONEFOLD_DECIMAL" in crawled.log) == warns and not crawled.failure
