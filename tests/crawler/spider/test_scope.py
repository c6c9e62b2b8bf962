"""What the user chooses to crawl, and the kinds of document that are read."""

import pytest

from crawls import Site, page, redirect, story
from onefold.crawler.spider.scope import Scope, start_url
from onefold.crawler.spider.sites import SiteSpider
from onefold.dedup_core.errors import InputError
from quick_crawls import crawl, documents
from texts import prose

STORE = "onefold.db"
PATHS = ["/", "/docs", "/docs/", "/docs/a?print=1", "/docs/3.11/a", "/docs/a.pdf", "/docs-old/a", "/docs/a.png"]


@pytest.mark.parametrize(
    ("start", "options", "kept"),
    [
        ("/docs/", {}, PATHS[:7]),
        ("/docs/", {"under": True}, PATHS[1:6]),
        ("/docs", {"under": True}, PATHS[1:6]),
        ("/docs/index.html?x=/y/", {"under": True}, PATHS[1:6]),
        ("/docs/3.11", {"under": True}, ["/docs/3.11/a"]),
        ("/", {"allow": [r"\.pdf$", "old"]}, ["/docs/a.pdf", "/docs-old/a"]),
        ("/", {"allow": ["/docs/a"], "deny": ["print="]}, ["/docs/a.pdf"]),
    ],
)
def test_the_scope_is_the_users(start, options, kept):
    scope = Scope([f"https://www.a.example{start}"], **options)
    assert [path for path in PATHS if scope.has_page(f"http://a.example{path}")] == kept
    assert not scope.has_page("https://sub.a.example/docs/a.pdf")


@pytest.mark.parametrize(
    ("options", "message"), [({"deny": "*.pdf"}, "regular expression"), ({"content": "a["}, "CSS")]
)
def test_a_bad_pattern_or_selector_is_named(options, message):
    with pytest.raises(InputError, match=message):
        SiteSpider("a.example", **options)


def test_a_crawl_keeps_to_its_scope_and_selector_through_redirects_and_revisits():
    links = ["/blog", "/en/docs/a", "/en/docs/tag/x", "/en/docs/out"]
    pages = {"/docs": redirect("/en/docs/"), "/en/docs/": story(0, links=links), "/en/docs/out": redirect("/shop")}
    pages |= {"/en/docs/a": story(1) + "<aside id=note>Only this.</aside>", "/blog": story(2)}
    with Site(pages) as site:
        crawl(STORE, f"{site.url}/blog")
        site.requests.clear()
        crawl(STORE, f"{site.url}/docs", under=True, deny="/tag/", content="#note")
    assert {"/blog", "/shop", "/en/docs/tag/x"}.isdisjoint(site.requests)
    stored = documents(STORE, site)
    assert stored.keys() == {"/blog", "/en/docs/", "/en/docs/a"} and stored["/en/docs/a"].text == "Only this."


def test_the_depth_limit_holds():
    with Site({path: story(path, links=[f"{path}x"]) for path in ("/", "/x", "/xx")}) as site:
        crawl(STORE, site.url, DEPTH_LIMIT=1)
    assert documents(STORE, site).keys() == {"/", "/x"}


def test_a_local_path_is_not_taken_for_a_host(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for folder in "public", "example.org":
        (tmp_path / folder).mkdir()
    for given in "public", "./example.org", str(tmp_path), tmp_path.as_uri():
        with pytest.raises(InputError, match="onefold index"):
            start_url(given)
    assert start_url("example.org") == "https://example.org/"


def test_a_selector_that_matches_nothing_gets_one_warning():
    pages = {"/": page("Front", "Welcome to the harbour.", links=["/a"]), "/a": f"<main><p>{prose(1)}</main>"}
    with Site(pages) as site:
        crawled = crawl(STORE, site.url, content="article")
        assert f"matches nothing on 1 of the pages, such as {site.url}/a" in crawled.log
        assert documents(STORE, site)["/a"].text.split() == prose(1).split()
        assert not crawl(STORE, site.url, content="article, main").log
