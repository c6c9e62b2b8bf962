"""A password in a URL is for its site, and is stored and printed nowhere."""

import logging
from base64 import b64encode

import pytest
import scrapy

from crawls import Answer, Site, redirect, story
from onefold.crawler.spider.passwords import Passwords
from onefold.crawler.spider.scope import start_url
from onefold.dedup_core import Document
from onefold.dedup_core.errors import InputError, StoreUnavailableError
from onefold.es_plugin import Collection
from quick_crawls import crawl, documents, run
from texts import prose

STORE = "onefold.db"
ENCODED = b64encode(b"ann:plum@tree").decode()


def with_password(url):
    return url.replace("//", "//ann:plum%40tree@")


def traces(folder):
    files = (path for path in folder.rglob("*") if path.is_file())
    return [path for path in files if b"plum%40" in (content := path.read_bytes()) or ENCODED.encode() in content]


@pytest.mark.parametrize("limit", [0, 4])
def test_it_goes_to_its_site_alone(limit, tmp_path, caplog):
    caplog.set_level(logging.DEBUG)
    with Site({"/": story(0, links=["/x"]), "/x": story(4)}) as other, Site() as site:
        links = ["/a", with_password(f"{site.url}/b"), "/away", "/broken", other.url]
        site.pages = {"/": story(1, links=links), "/a": story(2), "/b": story(3), "/broken": Answer(status=500)}
        site.pages |= {"/away": redirect(f"{other.url}/x"), "/robots.txt": redirect(f"{other.url}/rules")}
        settings = {"JOBDIR": "job", "CLOSESPIDER_PAGECOUNT": limit, "FEEDS": {"items.jsonl": {"format": "jsonlines"}}}
        crawled = crawl(STORE, with_password(site.url), sites=[other.url], **settings)
    assert {headers["Authorization"] for headers in site.headers.values()} == {f"Basic {ENCODED}"}
    assert other.headers and not any("Authorization" in one or "plum" in str(one) for one in other.headers.values())
    assert limit or documents(STORE, site).keys() >= {"/", "/a", "/b"}
    assert not traces(tmp_path) and "plum" not in caplog.text + str(crawled)


def test_the_spool_does_not_keep_it(tmp_path, monkeypatch):
    def unavailable(*_, **__):
        raise StoreUnavailableError("the store is down")

    monkeypatch.setattr("onefold.crawler.delivery.writer.open_store", unavailable)
    with Site() as site:
        home = with_password(site.url)
        canonical = f'<link rel="canonical" href="{home}/a">'
        site.pages = {"/": story(0, links=[f"{home}/a", "/b"]), "/a": story(1) + canonical, "/b": redirect(f"{home}/a")}
        assert crawl(STORE, home, JOBDIR="job").counts["spooled"] >= 3
    assert list(tmp_path.glob("*.spool/*.batch")) and not traces(tmp_path)


def test_scrapys_cache_does_not_keep_it(tmp_path):
    with Site({"/a": story(1)}) as site:
        crawl(STORE, with_password(site.url), HTTPCACHE_ENABLED=True, HTTPCACHE_DIR=str(tmp_path / "cache"))
    assert any((tmp_path / "cache").iterdir()) and not traces(tmp_path)


def test_it_follows_a_site_to_https_and_www_but_never_to_plain_http():
    passwords = Passwords(["https://ann:a@a.example/", "http://bo:b@b.example/"])
    urls = (
        "https://www.a.example/",
        "https://b.example/",
        "http://a.example/",
        "https://m.a.example/",
        "http://b.example:81/",
    )
    assert [bool(passwords.header_for(url)) for url in urls] == [True, True, False, False, False]


@pytest.mark.parametrize("given", ["ftp://ann:plum@a.example", "http://ann:plum#1@a.example", "ann:plum@a b"])
def test_an_error_does_not_show_it(given):
    with pytest.raises(InputError, match="not a URL to crawl") as raised:
        start_url(given)
    assert "plum" not in str(raised.value)


def test_a_page_that_was_stored_with_it_moves_to_its_plain_address():
    with Site({"/a": story(1)}) as site:
        with Collection(STORE) as collection:
            collection.add([Document(url := with_password(f"{site.url}/a"), prose(1), url)])
        crawl(STORE, with_password(site.url))
    assert documents(STORE, site).keys() == {"/a"}


def test_nor_is_it_stored_from_the_items_of_an_own_spider(tmp_path):
    class Own(scrapy.Spider):
        name = "own"

        def parse(self, response):
            yield {"url": response.url, "html": response.text, "asked": self.start_urls}

    with Site({"/a": story(1), "/b": story(2)}) as site:
        urls = [with_password(site.url + path) for path in site.pages]
        run(Own, STORE, start_urls=urls)
        site.pages["/b"] = Answer(status=410)
        run(Own, STORE, start_urls=urls)
    assert documents(STORE, site).keys() == {"/a"} and not traces(tmp_path)


def test_a_site_that_wants_one_says_where_to_give_it():
    with Site({"/": Answer(status=401)}) as site:
        assert "password that it accepts, in the URL" in crawl(STORE, site.url).failure
