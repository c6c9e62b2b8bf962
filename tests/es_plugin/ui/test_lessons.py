"""The review queue shows what its answers would change, and applies it."""

import pytest

from tastes import documents_of, vacancies, variants


@pytest.fixture
def address(new_address, fill):
    return fill(new_address(), documents_of(variants()))


def results(ui):
    return ui.get("/api/search").json["total"]


def test_after_some_answers_one_button_applies_what_they_teach_and_another_forgets_it(address, start):
    ui = start(address, edit=True)
    page = ui.submit(ui.get("/review").form("merge"))
    assert not page.find(".lesson")
    page = ui.submit(ui.submit(page.form("merge")).form("merge"))
    assert "Of 9 similar pairs tried, 9 would join and 0 would part." in page.texts(".lesson")[0]
    assert page.texts(".findings li")[0].startswith("On shop.example, ") and len(page.find(".lesson .rows li")) == 2
    changes = ui.get(page.link("See all the changes"))
    assert (changes.texts("h2"), results(ui)) == (["9 pairs would join", "0 pairs would part"], 21)

    page = ui.submit(page.form("learn"))
    assert (page.texts("[role=status]"), results(ui)) == (["Applied. 9 pairs joined, and 0 parted."], 12)
    assert page.texts(".eyebrow")[0].endswith("Decided by what was learned") and not page.find(".lesson")
    assert "learned from 3 answers overrules" in ui.get(page.link("All the evidence")).texts(".evidence")[0]

    page = ui.submit(page.form("learn"))
    assert (page.texts("[role=status]"), results(ui)) == (["Forgotten. 0 pairs joined, and 9 parted."], 21)


def test_the_offer_goes_with_the_answers_that_are_undone(fill, start):
    ui = start(fill("store.db", documents_of(variants())), edit=True)
    offered = ui.submit(ui.submit(ui.get("/review").form("merge")).form("merge"))
    assert offered.find(".lesson") and not ui.submit(offered.form("undo")).find(".lesson")
    assert ui.submit(offered.form("learn")).texts("[role=status]")[0].startswith("Nothing was changed. The default")


def test_the_offer_stands_when_the_queue_is_empty(fill, start):
    ui = start(fill("store.db", documents_of(vacancies(30))), edit=True)
    page = ui.get("/review")
    for _ in range(16):
        other_town = len(page.find(".sides article:first-child .own-fields .differing")) == 2
        page = ui.submit(page.form("separate" if other_town else "merge"))
    assert page.texts("h1") == ["Nothing to review"] and "7 would part" in page.texts(".lesson")[0]
    assert "A difference in the field place.town speaks against a copy." in page.texts(".findings li")


def test_a_read_only_server_neither_learns_nor_judges_the_whole_store(fill, start):
    ui = start(fill("store.db", documents_of(variants())))
    assert (ui.post("learn").status, ui.get("/review/changes").status) == (403, 403)
