"""Pages rank by their headings, and a hit leads to the section that answers."""

import pytest
from msgspec.structs import replace

from onefold.dedup_core.document import DEFINED_TERM, Section
from onefold.es_plugin.query.headings import names_of
from placed import ids, put, record
from texts import prose


def page(id, title, *parts):
    """Each part is a section's level, heading, anchor and text."""
    text, outline = f"{prose(id, 30)}\n", []
    for level, heading, anchor, body in parts:
        outline.append(Section(len(text), level, heading, anchor))
        text += f"{heading}\n{body}\n"
    made = record(id, text, title=title)
    return replace(made, document=replace(made.document, outline=tuple(outline)))


REFERENCE = page(
    "reference",
    "Route planner",
    (2, "1. Overview", "overview", f"Most people call plan_trip first. {prose(1, 2000)}"),
    (2, "plan_trip", "about-plan-trip", ""),
    (DEFINED_TERM, "Planner.plan_trip(start, end)", "Planner.plan_trip", "Returns the quickest journey."),
    (2, "2. Night services", "night", prose(2, 300)),
    (3, "Fares", "", f"{prose(3, 100)} A zeppelin costs double."),
)
NOTES = [
    page(f"notes{n}", f"Release {n}", (2, "Fixes", "fixes", "Fixed plan_trip, plan_trip and night services."))
    for n in range(30)
]


@pytest.fixture
def filled(store, searcher):
    put(store, [REFERENCE, *NOTES])
    return searcher


def test_the_long_page_that_defines_a_name_comes_first_and_opens_there(filled):
    hit = filled.search("plan_trip").hits[0]
    assert (hit.id, hit.section, hit.anchor) == ("reference", "Planner.plan_trip(start, end)", "Planner.plan_trip")
    assert (hit.snippet, hit.missing) == ("Returns the quickest journey.", ())


def test_a_heading_with_the_querys_words_in_any_form_wins(filled):
    hit = filled.search("service at night").hits[0]
    assert (hit.id, hit.section, hit.anchor) == ("reference", "2. Night services", "night")
    assert hit.snippet.startswith(prose(2, 300)[:40])


@pytest.mark.parametrize("query", ["night services", "service at night"])
def test_a_heading_wins_over_its_entry_in_a_table_of_contents(store, searcher, query):
    parts = (DEFINED_TERM, "Night services", "", ""), (2, "Night services", "night", prose(2, 300))
    put(store, [page("timetable", "Timetable", *parts)])
    assert searcher.search(query).hits[0].anchor == "night"


def test_without_such_a_heading_the_best_passage_names_the_section(filled):
    (hit,) = filled.search("zeppelin").hits
    assert (hit.section, hit.anchor) == ("Fares", "night")  # the nearest section before it that has an anchor
    assert "<mark>zeppelin</mark>" in hit.highlight


@pytest.mark.parametrize("heading", ["Fare zones", "Zones"])
def test_a_name_opens_where_it_stands_whole(store, searcher, heading):
    apart = (2, heading, "zones", "The council has set each fare. " + "A fare is due. " * 60)
    put(store, [page("tickets", "Tickets", apart, (2, "Functions", "functions", "Call fare_set to change a price."))])
    (hit,) = searcher.search("fare_set").hits
    assert (hit.anchor, "fare_set" in hit.snippet) == ("functions", True)


def test_a_snippet_does_not_repeat_a_signature_of_several_lines(store, searcher):
    made = page("api", "API", (DEFINED_TERM, "plan(start,\n     end)", "plan", "Returns the quickest journey."))
    outline = (Section(made.document.outline[0].offset, DEFINED_TERM, "plan(start, end)", "plan"),)
    put(store, [replace(made, document=replace(made.document, outline=outline))])
    assert searcher.search("plan").hits[0].snippet == "Returns the quickest journey."


def test_text_after_a_note_opens_at_the_section_that_the_note_interrupts(store, searcher):
    parts = (3, "Fares", "fares", prose(2)), (4, "Children", "children", prose(3)), (3, "Note", "", "Zeppelins too.")
    put(store, [page("tickets", "Tickets", *parts)])
    assert searcher.search("zeppelins").hits[0].anchor == "children"


def test_the_title_leads_to_the_top(filled):
    hit = filled.search("route planner").hits[0]
    assert (hit.id, hit.section, hit.anchor) == ("reference", "", "")


def test_a_word_outside_the_chosen_section_is_not_missing(filled):
    hit = filled.search("night services zeppelin walrus").hits[0]
    assert (hit.id, hit.missing) == ("reference", ("walrus",))


def test_no_phrase_goes_from_one_heading_into_the_next(filled):
    assert ids(filled.search('"services fares"')) == ids(filled.search('"planner overview"')) == []


def test_headings_are_suggested(filled):
    assert filled.suggest("servi") == ["services", "Night services"]
    assert filled.suggest("plan_tr")[:2] == ["plan_trip", "Planner.plan_trip"]


def test_the_outline_comes_back_from_the_store(store, filled):
    assert store.documents(["reference"])["reference"] == REFERENCE.document


@pytest.mark.parametrize(
    ("level", "heading", "names"),
    [
        (2, "8.1.4. Serial Types", ["Serial Types"]),
        (2, "os.path", ["os.path", "path"]),
        (DEFINED_TERM, "class feeds.Feed(url)", ["class feeds.Feed", "feeds.Feed", "Feed"]),
        (DEFINED_TERM, "B = rot90 (A, k = 1)", ["B = rot90", "rot90"]),
        (DEFINED_TERM, "retries = 3", ["retries"]),
        (DEFINED_TERM, "(optional)", ["(optional)"]),
    ],
)
def test_the_names_of_a_section(level, heading, names):
    assert names_of(Section(0, level, heading)) == names
