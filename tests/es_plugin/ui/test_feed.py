"""A search as an Atom feed."""

import time

import pytest
from lxml import etree

from onefold.dedup_core.document import Document
from onefold.es_plugin.collection import Collection
from onefold.es_plugin.ui.search import feed
from texts import prose

ATOM = {"a": "http://www.w3.org/2005/Atom"}


def entries(answer, path="a:title/text()"):
    return etree.fromstring(answer.text.encode()).xpath(f"a:entry/{path}", namespaces=ATOM)


def story(name, site="gazette", ending=""):
    return Document(f"{site} {name}", f"Harbour news. {prose(name)}{ending}", f"https://{site}.example/{name}", name)


def next_second():
    time.sleep(1.01 - time.time() % 1)


def test_the_results_page_links_to_its_feed_which_has_each_story_once(ui):
    page = ui.get("/", q="strike", sort="date", site=["gazette.example", "wire.example"])
    (link,) = page.find("link[type='application/atom+xml']")
    assert link.get("href") == page.link("Feed") == "/feed?q=strike&site=gazette.example&site=wire.example"
    answer = ui.get(link.get("href"))
    assert answer.headers.get_content_type() == "application/atom+xml"
    cluster = ui.get("/api/search", q="strike").json["hits"][0]["cluster"]
    assert entries(answer, "a:id/text()") == [f"urn:onefold:cluster:{cluster}"]
    assert entries(answer, "a:link/@href") == ["https://gazette.example/strike"]
    assert "<mark>strike</mark>" in entries(answer, "a:content/text()")[0]
    assert ui.send("GET", link.get("href"), {"If-None-Match": answer.headers["etag"]}).status == 304
    assert len(set(entries(ui.get("/feed", q="strike", collapse="false"), "a:id/text()"))) == 4


@pytest.mark.parametrize("spare", [1, 50])
def test_a_later_copy_or_edit_is_not_news_and_a_new_story_is(new_address, fill, start, monkeypatch, spare):
    monkeypatch.setattr(feed, "SPARE", spare)
    ui = start(address := fill(new_address(), [story("old"), story("edited")]))
    first = ui.get("/feed", q="harbour")
    next_second()
    fill(address, [story("recent"), story("also recent")])
    before = ui.get("/feed", q="harbour", size=2)
    next_second()
    fill(address, [story("old", "wire", " Reprinted by permission."), story("edited", ending=" Updated.")])
    assert sorted(entries(before)) == ["also recent", "recent"]
    assert ui.get("/feed", q="harbour", size=2).text == before.text
    for part in "a:id/text()", "a:updated/text()":
        assert sorted(entries(ui.get("/feed", q="harbour"), part)[2:]) == sorted(entries(first, part))
    fill(address, [story("new")])
    assert entries(ui.get("/feed", q="harbour"))[0] == "new"


def test_a_copy_that_is_not_judged_yet_is_not_news(new_address, fill, start):
    ui = start(address := fill(new_address(), [story("old")]))
    before = set(entries(ui.get("/feed"), "a:id/text()"))
    with Collection(address) as collection:
        collection.add([story("old", "wire", " Reprinted by permission.")], judge=False)
        assert set(entries(ui.get("/feed"), "a:id/text()")) <= before
    assert set(entries(ui.get("/feed"), "a:id/text()")) == before


def test_a_feed_needs_every_word_and_corrects_none(ui):
    assert entries(ui.get("/feed", q="harbour strikes")) == ["Harbour strike ends"]
    assert entries(ui.get("/feed", q="harbour zeppelin")) == entries(ui.get("/feed", q="harbuor")) == []
    assert len(entries(ui.get("/feed", q='"harbour strike" OR "ferry report"'))) == 3


def test_any_text_makes_well_formed_xml(new_address, fill, start):
    title = "<b>Fish & \x0b chips]]>\uffff"
    address = fill(new_address(), [Document("a\x01<", f"Fish {title}", "javascript:alert(1)", title)])
    answer = start(address).get("/feed", q="fish \x02<")
    assert entries(answer) == ["<b>Fish &   chips]]> "]
    assert "&lt;b&gt;" in entries(answer, "a:content/text()")[0]
    assert "/document?id=" in entries(answer, "a:link/@href")[0]
    assert entries(start(address, public=True).get("/feed"), "a:link") == []
