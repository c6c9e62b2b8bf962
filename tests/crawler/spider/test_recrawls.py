"""What a second crawl costs, and what it finds."""

import sqlite3
import time
from contextlib import closing
from email.utils import formatdate
from types import SimpleNamespace

import pytest

from crawls import Answer, Site, page, redirect, sitemap, story
from onefold.crawler.recrawl.changes import PageState
from onefold.crawler.spider.freshness import is_fresh
from onefold.dedup_core.document import Document
from onefold.es_plugin.collection import Collection
from quick_crawls import crawl, documents, shown
from texts import prose

STORE = "onefold.db"


def test_unchanged_pages_are_not_sent_again_and_still_lead_to_new_ones():
    pages = {"/": story(0, links=["/a"]), "/a": story(1, links=["/b", "/late"]), "/b": story(2)}
    with Site(pages, etags=True) as site:
        crawl(STORE, site.url)
        site.pages |= {"/b": story(3, links=["/c"]), "/c": story(4), "/late": story(5)}
        site.sent.clear()
        assert crawl(STORE, site.url).changes() == {"new": 2, "changed": 1, "unchanged": 2}
        assert sorted(site.sent) == ["/b", "/c", "/late"]
        for reason_to_read in {"FEEDS": {"out.jsonl": {"format": "jsonl"}}}, {"ONEFOLD_REFETCH": 1}, {"content": "p"}:
            assert crawl(STORE, site.url, **reason_to_read).counts["item_scraped_count"] == 5


@pytest.mark.parametrize("table, column", [("texts", "document"), ("notes", "note")])
def test_a_page_whose_stored_text_or_state_is_damaged_is_fetched_again(table, column):
    with Site({"/": story(0)}, etags=True) as site:
        crawl(STORE, site.url)
        before = documents(STORE, site)
        with closing(sqlite3.connect(STORE)) as db, db:
            db.execute(f"UPDATE {table} SET {column} = x'FF' || substr({column}, 2)")
        site.sent.clear()
        crawl(STORE, site.url)
        assert (site.sent, documents(STORE, site)) == (["/"], before)


def test_without_an_etag_it_uses_last_modified_or_lastmod_or_the_body():
    def dated(path):
        unchanged = site.headers[path]["If-Modified-Since"] == formatdate(1e9, usegmt=True)
        return (
            Answer(status=304)
            if unchanged
            else Answer(story(1), headers={"Last-Modified": formatdate(1e9, usegmt=True)})
        )

    just_now = Answer(story(4), headers={"Last-Modified": formatdate(time.time() + 3600, usegmt=True)})
    with Site({"/dated": dated, "/listed": story(2), "/edited": story(3), "/now": just_now}) as site:
        site.pages["/"] = story(0, links=site.pages)
        listed = (f"{site.url}/listed", "2020-01-01")
        site.pages["/sitemap.xml"] = sitemap(listed, (f"{site.url}/edited", "2020-01-01"))
        crawl(STORE, site.url)
        site.pages |= {"/sitemap.xml": sitemap(listed, (f"{site.url}/edited", "2020-02-02")), "/edited": story(5)}
        site.sent.clear()
        crawled = crawl(STORE, site.url)
    assert crawled.changes() == {"changed": 1, "unchanged": 4} and crawled.counts["item_scraped_count"] == 1
    assert set(site.sent) == {"/", "/sitemap.xml", "/edited", "/now"} and site.requests.count("/listed") == 1
    assert not site.headers["/now"]["If-Modified-Since"]
    assert documents(STORE, site)["/edited"].published == "2020-01-01"


@pytest.mark.parametrize(
    ("lastmod", "role", "checked_after_hours", "days_since", "fresh"),
    [
        ("1970-01-02", "page", 40, 1, True),
        ("1970-01-02", "page", 20, 1, False),
        ("1970-01-02T00:00:00Z", "page", 1, 1, True),
        ("1970-01-02", "page", 40, 8, False),
        ("1970-01-02", "listing", 40, 1, False),
    ],
)
def test_a_lastmod_is_trusted_for_a_week_once_its_day_is_over(lastmod, role, checked_after_hours, days_since, fresh):
    state = PageState(role=role, lastmod=lastmod, checked=86_400 + 3600 * checked_after_hours)
    assert is_fresh(state, lastmod, state.checked + days_since * 86_400) == fresh


def test_pages_that_were_stored_without_a_state_are_revisited_on_their_own_site_only():
    with (
        Site({"/": story(0), "/orphan": story(1, links=["/no"]), "/gone": Answer(status=410)}) as site,
        Site() as other,
    ):
        urls = f"{site.url}/orphan", f"{site.url}/gone", f"{other.url}/x"
        with Collection(STORE) as collection:
            collection.add([Document(url, prose(url), url) for url in urls])
        assert crawl(STORE, site.url).changes() == {"new": 1, "changed": 1, "deleted": 1}
    assert "/no" not in site.requests and not other.requests


def test_a_walled_site_keeps_its_texts_and_the_crawl_says_why_it_fails():
    with Site({"/a": story(1), "/b": story(2)}) as site:
        crawl(STORE, site.url)
        before = documents(STORE, site)
        site.pages = dict.fromkeys(["/", *site.pages], page("Just a moment", "", '<meta name="robots" content="none">'))
        crawled = crawl(STORE, site.url)
    assert documents(STORE, site) == before and crawled.changes() == {"walled": 2}
    assert "2 answered with a wall" in crawled.failure and 'it says "Just a moment"' in crawled.log


def test_a_meta_refresh_moves_a_page_and_a_temporary_redirect_does_not():
    with Site({"/a": story(1), "/b": story(2)}) as site:
        crawl(STORE, site.url)
        site.pages = {"/a": '<meta http-equiv="refresh" content="0; url=/a2">', "/b": redirect("/b2", 302)}
        site.otherwise = lambda path: {"/a2": story(1), "/b2": story(3)}.get(path, Answer(status=404))
        assert crawl(STORE, site.url).changes() == {"new": 1, "moved": 1, "walled": 1}
    assert documents(STORE, site).keys() == {"/a2", "/b", "/b2"}


def test_a_job_resumes_and_once_finished_changed_or_damaged_starts_anew(tmp_path):
    with Site({f"/{n}x": story(n) for n in range(30)}) as site:
        crawl(STORE, site.url, JOBDIR="job", CLOSESPIDER_PAGECOUNT=10)
        assert 0 < len(documents(STORE, site)) < 30
        crawl(STORE, site.url, JOBDIR="job")
        assert all(site.requests.count(path) == 1 for path in site.pages)
        assert crawl(STORE, site.url, JOBDIR="job").changes() == {"unchanged": 30}
        crawl(STORE, site.url, JOBDIR="job", CLOSESPIDER_PAGECOUNT=10)
        assert crawl(STORE, site.url, JOBDIR="job", deny=r"/1\d?x").changes() == {"unchanged": 19}
        (tmp_path / "job" / "onefold.progress").touch()
        crawled = crawl(STORE, site.url, JOBDIR="job")
    assert crawled.changes() == {"unchanged": 30} and "onefold.progress is damaged" in crawled.log


def test_a_site_that_moves_to_another_host_leaves_no_old_address_and_an_erased_page_stays_away():
    pages = {"/": story(0, links=["/a", "/erased"]), "/a": story(1), "/erased": story(2)}
    with Site(pages) as old, Site(pages) as new:
        crawl(STORE, old.url)
        with Collection(STORE) as collection:
            collection.delete([f"{old.url}/erased"], erase=True)
        old.pages = {path: redirect(new.url + path) for path in pages}
        crawl(STORE, old.url, new.url)
        assert documents(STORE, new).keys() == {"/", "/a"}
        assert crawl(STORE, new.url).changes() == {"unchanged": 2}


@pytest.mark.parametrize("status", [401, 403, 451])
def test_a_withdrawn_page_goes_at_once_and_returns_with_its_corrections(status):
    pages = {f"/{name}": story(name) for name in "abc"}
    with Site(pages) as site:
        crawl(STORE, site.url)
        with Collection(STORE) as collection:
            collection.merge([f"{site.url}/a", f"{site.url}/b"])
        site.pages = dict.fromkeys(["/", *pages], Answer(status=status))
        assert crawl(STORE, site.url).changes() == {"walled": 3}
        site.pages = pages | {"/a": Answer(status=status)}
        assert crawl(STORE, site.url).changes() == {"unchanged": 2, "deleted": 1}
        site.pages = pages
        crawl(STORE, site.url)
    assert len(documents(STORE, site)) == 3 and len(shown(STORE, site)) == 2


@pytest.mark.parametrize("status", [301, 302])
def test_a_page_that_moves_behind_a_login_goes_at_once(status):
    with Site({f"/{name}": story(name) for name in "abc"}) as site:
        crawl(STORE, site.url)
        site.pages |= {"/a": redirect("/login", status), "/login": "<title>Log in</title><p>Give your password."}
        crawl(STORE, site.url)
    assert documents(STORE, site).keys() == {"/b", "/c", "/login"}


def test_a_site_that_shuts_the_crawler_out_after_a_few_pages_loses_none():
    with Site({f"/{name}": story(name) for name in "abcdef"}) as site:
        crawl(STORE, site.url)
        site.pages |= {f"/{name}": Answer(status=403) for name in "cdef"}
        assert crawl(STORE, site.url).changes() == {"unchanged": 2, "walled": 4}


@pytest.mark.parametrize("errors", [(-30, 0), (0, 30)], ids=["behind", "ahead"])
def test_a_wrong_clock_removes_nothing(errors, monkeypatch):
    with Site({f"/{name}": story(name) for name in "abc"}) as site:
        crawl(STORE, site.url)
        site.pages["/a"] = redirect("/b", 302)
        for days in errors:
            clock = SimpleNamespace(time=lambda days=days: time.time() + days * 86_400)
            for module in "responses", "recrawl.absences":
                monkeypatch.setattr(f"onefold.crawler.{module}.time", clock)
            assert crawl(STORE, site.url).changes() == {"unchanged": 2, "walled": 1}


def test_a_sites_own_iframe_is_followed():
    with Site({"/x": story(2)}) as other, Site({"/a": story(1)}) as site:
        site.pages["/"] = story(0) + f'<iframe src="a"></iframe><iframe src="{other.url}/x"></iframe>'
        crawl(STORE, site.url)
    assert documents(STORE, site).keys() == {"/", "/a"} and not other.requests
