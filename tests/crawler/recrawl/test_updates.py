"""What a crawl's reports do to the store, decided without a crawl."""

import time
from collections import Counter

import pytest

from onefold.crawler.options import Options
from onefold.crawler.recrawl.changes import Change, PageState
from onefold.crawler.recrawl.updates import Updates
from onefold.dedup_core.document import Document
from onefold.es_plugin.collection import Collection
from texts import chinese, headline, prose

SITE = "https://a.example"
NOTICE = "We are doing planned work and will be back shortly."


def says(path, text, title="", event="page"):
    return Change(event, SITE + path, Document(SITE + path, text, SITE + path, title), PageState(etag="v1"))


def own(path):
    return says(path, prose(path), headline(path))


def absent(path, event="missing", target=""):
    return Change(event, SITE + path, target=target and SITE + target)


@pytest.fixture
def collection(tmp_path):
    with Collection(tmp_path / "store.db") as opened:
        yield opened


@pytest.fixture
def crawl(collection):
    """One crawl, with each change in a batch of its own. Returns the stored texts by path."""

    def apply(*changes):
        updates = Updates(collection, Options(), Counter(), collection.add)
        for change in changes:
            updates.apply([change])
        updates.absences.conclude()
        stored = collection.store.documents([row.id for row in collection.export()])
        return {id.removeprefix(SITE): document.text for id, document in stored.items()}

    apply(*map(own, ["/", "/a", "/b", "/c"]))
    return apply


@pytest.fixture
def days_pass(monkeypatch):
    def skip(days):
        later = time.time() + days * 86_400
        monkeypatch.setattr(time, "time", lambda: later)

    return skip


@pytest.mark.parametrize(
    "wall",
    [
        says("/a", ""),
        says("/a", "", headline("/a")),
        says("/a", NOTICE, "Maintenance"),
        says("/a", NOTICE),
        says("/a", f"{prose('/b', 150)}\n{prose('/c', 150)}", "Error 404 | The Post"),
        says("/a", f"Oops, that page can’t be found.\n{prose('teasers')}", "The Post"),
        says("/a", "系统维护中，请稍后再试。", "维护"),
        says("/a", "Please sign in.", headline("/a"), "noindex"),
    ],
)
def test_a_wall_on_one_page_leaves_its_text(crawl, wall):
    assert crawl(own("/"), wall)["/a"] == prose("/a")


@pytest.mark.parametrize(
    "changed",
    [
        says("/a", "This event has been cancelled.", headline("/a")),
        says("/a", prose("/a", 24), "A new title"),
        says("/a", prose("other"), "Another story"),
        says("/a", chinese(1, 600), "另一篇"),
    ],
)
def test_a_page_may_shrink_or_become_another(crawl, changed):
    assert crawl(changed)["/a"] == changed.document.text


def test_a_real_page_that_turns_noindex_leaves_at_once(crawl):
    left = crawl(says("/a", prose("/a"), event="noindex"), says("/b", prose("new"), event="noindex"))
    assert left.keys() == {"/", "/c"}


@pytest.mark.parametrize("event", ["page", "noindex"])
def test_a_long_wall_is_known_by_its_third_page_and_the_first_two_get_their_texts_back(crawl, event):
    before = crawl()
    walls = [
        says(path, f"{headline(path)}\n{prose('wall')}\nRequest {n}f3a at 10:0{n}", headline(path), event)
        for n, path in enumerate(before)
    ]
    assert crawl(*walls) == before


def test_two_pages_may_become_copies_of_one_article(crawl):
    stored = crawl(says("/a", prose("one")), says("/b", prose("one")))
    assert stored["/a"] == stored["/b"] == prose("one")


def test_short_records_may_all_come_to_say_the_same(crawl):
    crawl(says("/1", "Ships in two days"), says("/2", "Only five left"))
    stored = crawl(says("/1", "Out of stock"), says("/2", "Out of stock"))
    assert stored["/1"] == stored["/2"] == "Out of stock"


def test_a_missing_page_leaves_with_the_third_crawl_in_a_row(crawl):
    reports = [absent("/a"), absent("/a"), own("/a"), absent("/a"), absent("/a"), absent("/a")]
    assert ["/a" in crawl(own("/"), report) for report in reports] == [True] * 5 + [False]


def test_where_most_pages_are_missing_or_walled_they_leave_after_two_weeks(crawl, days_pass):
    crawl(own("/d"))
    reports = own("/"), own("/d"), absent("/a"), absent("/b"), says("/c", NOTICE)
    for days in 0, 1, 1, 11:
        days_pass(days)
        assert len(crawl(*reports)) == 5
    days_pass(1.1)
    assert crawl(*reports).keys() == {"/", "/d"}


@pytest.mark.parametrize("event", ["missing", "blocked", "moved"])
def test_an_outage_of_the_whole_site_removes_nothing_however_long(crawl, days_pass, event):
    before, target = crawl(), "/notice" * (event != "missing")
    for _ in range(4):
        notice = [says(target, NOTICE, "Maintenance")] * bool(target)
        assert crawl(*(absent(path, event, target) for path in before), *notice).items() >= before.items()
        days_pass(30)


@pytest.mark.parametrize("notice", [NOTICE, prose("wall")], ids=["short", "long"])
@pytest.mark.parametrize("unstored", [1, 6])
def test_a_wall_that_was_stored_at_new_urls_does_not_pass_for_a_working_site(crawl, days_pass, notice, unstored):
    before, new = crawl(), [f"/new/{n}" for n in range(unstored)]
    for _ in range(4):
        assert crawl(*(says(path, notice, "Maintenance") for path in [*new, *before])).items() >= before.items()
        days_pass(30)


@pytest.mark.parametrize("front", ["/", "/never-stored"])
def test_a_hosts_placeholder_with_404_for_all_else_removes_nothing(crawl, days_pass, front):
    for _ in range(4):
        stored = crawl(says(front, prose("placeholder"), "It works"), absent("/a"), absent("/b"), absent("/c"))
        assert stored.keys() >= {"/a", "/b", "/c"}
        days_pass(30)


def test_corrections_follow_a_chain_of_moves_but_not_a_redirect_to_the_front_page(crawl, collection):
    collection.merge([f"{SITE}/a", f"{SITE}/b", f"{SITE}/c"])
    moves = absent("/a", "moved", "/1"), absent("/1", "moved", "/2"), absent("/b", "moved", "/")
    assert crawl(own("/"), own("/c"), *moves, says("/2", prose("/a", 200))).keys() == {"/", "/2", "/c"}
    clusters = {row.id.removeprefix(SITE): row.cluster for row in collection.export()}
    assert clusters["/2"] == clusters["/c"] != clusters["/"]


def test_a_redirect_does_not_count_against_a_url_that_gave_an_item(crawl):
    assert "/a" in crawl(own("/a"), absent("/a", "moved", "/new"), says("/new", prose("/a")))


def test_validators_hold_only_while_the_store_has_the_page_as_it_was(crawl, collection):
    collection.add([Document(f"{SITE}/a", "Indexed from a file.", f"{SITE}/a")])
    collection.remove([f"{SITE}/b"])
    states = Updates(collection, Options(), Counter(), collection.add).states
    found = states.look_up([SITE + path for path in ("/", "/a", "/b")])
    assert [state.conditional_headers() for state in found.values() if state.stored] == [{"If-None-Match": "v1"}]
