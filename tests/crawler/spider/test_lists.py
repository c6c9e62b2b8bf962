"""Sitemaps and feeds: how they are read, and what a crawl makes of them."""

import gzip

import pytest

from crawls import Answer, Site, redirect, sitemap, story
from onefold.crawler.spider.lists import Listed, read_list
from quick_crawls import crawl, documents

STORE = "onefold.db"
ATOM = 'xmlns="http://www.w3.org/2005/Atom"'
A = Listed("http://a/1")


def rss(*links):
    items = "".join(
        f"<item><link>{link}</link><pubDate>Mon, 02 Mar 2026 09:00:00 +0100</pubDate></item>" for link in links
    )
    return Answer(
        f'<rss version="2.0"><channel>{items}</channel></rss>', headers={"Content-Type": "application/rss+xml"}
    )


@pytest.mark.parametrize(
    ("body", "entries"),
    [
        ("\ufeff\n" + sitemap(("http://a/1", "2026-03-02")), [A._replace(modified="2026-03-02")]),
        (gzip.compress(sitemap("/1", kind="sitemap").encode()), [A._replace(is_list=True)]),
        (sitemap("http://a/1").encode("utf-16"), [A]),
        (sitemap("http://a/1", "http://[oops", "")[:-9], [A]),
        ("http://a/1\r\nhttp://b/", [A, Listed("http://b/")]),
        (
            '<urlset xmlns:x="x"><url><loc>/1</loc><x:news><x:publication_date>2026-03-02</x:publication_date></x:news>'
            '<x:link hreflang="de" href="/de"/></url></urlset>',
            [A._replace(published="2026-03-02"), Listed("http://a/de")],
        ),
        (rss("<![CDATA[ /1#top ]]>").body, [A._replace(published="2026-03-02T08:00:00Z")]),
        (
            '<rss><item><guid>http://a/1</guid></item><item><guid isPermaLink="false">http://a/2</guid></item></rss>',
            [A],
        ),
        (
            '<?xml-stylesheet href="a"?><!-- b --><r:RDF xmlns:r="r" xmlns:dc="dc" xmlns="rss"><item><link>/1</link>'
            "<dc:date>2026-03-02</dc:date></item></r:RDF>",
            [A._replace(published="2026-03-02")],
        ),
        (
            f'<feed {ATOM} xml:base="http://b/"><link href="/"/><entry><link rel="edit" href="e"/><link href="1"/>'
            "<published>2026-03-02</published><updated>2026-03-04</updated></entry></feed>",
            [Listed("http://b/1", "2026-03-04", "2026-03-02")],
        ),
        ("<rss/>", []),
        ("<rss><item><guid>17</guid></item></rss>", []),
        (sitemap("/1?a&b=1&copy=2", "/2?a&amp;b"), [Listed("http://a/1?a&b=1&copy=2"), Listed("http://a/2?a&b")]),
        (
            "<rss><item><title>Q & A&nbsp;\x0b 1 < 2 &#99999999999;</title><description>a<br>b</description></item>"
            "<item><link>/1?a&amp;b</link></item></rss>",
            [Listed("http://a/1?a&b")],
        ),
        (
            sitemap("/镕", "/1").replace('"1.0"', '"1.0" encoding="gb2312"').encode("gbk"),
            [Listed("http://a/%E9%95%95"), A],
        ),
        (
            '<!DOCTYPE rss [<!ENTITY a "1"><!ENTITY b "&a;&a;">]><rss><item><link>/&b;</link></item></rss>',
            [Listed("http://a/&b")],
        ),
        (
            "<rss><channel><language>pl</language><item><link>/1</link><pubDate>wt., 03 lis 2026</pubDate>"
            "<author>ann@a.org (Ann Lee)</author><category>Sea</category><category>Sea</category></item>",
            [A._replace(published="2026-11-03", fields={"authors": ["Ann Lee"], "categories": ["Sea"]})],
        ),
        (
            '{"version": "https://jsonfeed.org/version/1", "author": {"name": "Ann"}, "items": [7, {"id": 2}, '
            '{"id": "http://a/1", "tags": ["Sea", null], "date_published": "2026-03-02"}]}',
            [A._replace(published="2026-03-02", fields={"authors": ["Ann"], "categories": ["Sea"]})],
        ),
    ],
)
def test_lists_as_sites_serve_them(body, entries):
    assert read_list(body.encode() if isinstance(body, str) else body, "http://a/list").entries == entries


@pytest.mark.parametrize(
    "body", [b"<html><p>Not found", b"<", b"", b"{", b"{}", b"\x1f\x8b no", b"See http://a/ for more"]
)
def test_other_things_are_no_list(body):
    assert read_list(body, "http://a/") is None


def test_feeds_are_watched_without_crawling_their_sites():
    dated = story(2, head='<meta property="article:published_time" content="2020-01-01">')
    pages = {"/feed": rss("/a", "/dated"), "/a": story(1, links=["/no"]), "/dated": dated, "/b": story(3)}
    with Site(pages, etags=True) as site, Site({"/x": story(4, links=["/no"])}) as other:
        feed = f"{site.url}/feed"
        crawl(STORE, feed)
        assert crawl(STORE, feed).changes() == {"unchanged": 2} and site.sent.count("/feed") == 1
        site.pages["/feed"] = rss("/b", f"{other.url}/x")
        crawled = crawl(STORE, feed)
        assert crawled.changes() == {"new": 1} and "--site 127.0.0.1:" in crawled.log and not other.requests
        assert crawl(STORE, feed, sites=[other.url]).changes() == {"new": 1, "unchanged": 1}
        for site.pages["/feed"] in Answer(status=500), story("a wall", links=["/no"]):
            assert f"could not crawl {feed}" in crawl(STORE, feed).failure
    assert {"/", "/no", "/sitemap.xml"}.isdisjoint(site.requests + other.requests)
    days = {path: document.published[:10] for path, document in documents(STORE, site).items()}
    assert days == dict.fromkeys(["/a", "/b", f"{other.url}/x"], "2026-03-02") | {"/dated": "2020-01-01"}


def test_robots_txt_may_name_a_feed_on_another_host_and_its_dates_reach_pages_that_are_stored():
    with Site({"/": story(0, links=["/a", "/b"]), "/a": story(1), "/b": story(2)}, etags=True) as site, Site() as host:
        site.pages["/sitemap.xml"] = redirect("/b", 302)
        assert crawl(STORE, site.url).changes() == {"new": 3}
        host.pages = {"/feed": rss(f"{site.url}/a", "/elsewhere")}
        site.pages["/robots.txt"] = f"Sitemap: {host.url}/feed"
        assert crawl(STORE, site.url).changes() == {"changed": 1, "unchanged": 2}
    assert documents(STORE, site)["/a"].published == "2026-03-02T08:00:00Z" and "/elsewhere" not in host.requests


def test_a_page_gets_its_feeds_categories_and_keeps_them_when_the_feed_forgets_it():
    with Site({"/a": story(1)}, etags=True) as site:
        crawl(STORE, site.url)
        site.pages["/feed"] = "<rss><item><link>/a</link><category>Sea</category></item></rss>"
        assert crawl(STORE, f"{site.url}/feed").changes() == {"changed": 1}
        assert crawl(STORE, f"{site.url}/feed").changes() == {"unchanged": 1}
        site.pages |= {"/a": story(2), "/feed": "<rss/>"}
        crawl(STORE, site.url)
    assert documents(STORE, site)["/a"].extra == {"categories": ["Sea"]}


def test_a_feeds_date_beats_the_later_day_of_a_change():
    with Site({"/feed": rss("/a"), "/a": story(1) + "<footer>Last updated: 9 May 2026</footer>"}) as site:
        crawl(STORE, f"{site.url}/feed")
    assert documents(STORE, site)["/a"].published == "2026-03-02T08:00:00Z"


def test_a_page_that_no_longer_shows_its_date_has_none():
    with Site({"/": story(1) + "<footer>Last updated: 9 May 2026</footer>"}) as site:
        crawl(STORE, site.url)
        assert documents(STORE, site)["/"].published == "2026-05-09"
        site.pages["/"] = story(1)
        crawl(STORE, site.url)
    assert not documents(STORE, site)["/"].published


def test_a_sitemap_as_start_url_gives_its_pages_and_notices_those_that_it_drops():
    with Site({"/a": story(1, links=["/no"]), "/b": story(2)}) as site:
        site.pages |= {"/index": sitemap("/map", kind="sitemap"), "/map": sitemap("/a", "/b")}
        assert crawl(STORE, f"{site.url}/index").changes() == {"new": 2}
        site.pages |= {"/map": sitemap("/a"), "/b": Answer(status=410)}
        assert crawl(STORE, f"{site.url}/index").changes() == {"unchanged": 1, "deleted": 1}
    assert "/no" not in site.requests
