"""What a user's own spider gets on its second run."""

import pickle

import pytest
import scrapy

from crawls import Answer, Site, page, redirect, story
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
