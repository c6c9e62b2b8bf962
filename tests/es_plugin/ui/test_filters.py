"""The filters of the results page."""

from urllib.parse import urlencode

import pytest

from onefold.dedup_core.document import Document
from texts import prose

TOWNS = ["New York, NY", "Albany, NY", "Sunnyvale, CA", "York", "New York, NY", *(f"Town {n}" for n in range(6))]
JOBS = [
    Document(
        f"job {n}",
        f"Planner wanted. {prose(n)}",
        title=f"Job {n}",
        extra={"town": TOWNS[n % 11], "pay": n * 10 or "n/a", "ref": f"R{n}", "starts": f"2026-03-{n + 1:02}"},
    )
    for n in range(22)
]


@pytest.fixture(scope="module")
def filled(new_address, fill):
    return fill(new_address(), JOBS)


@pytest.fixture
def jobs(filled, start):
    return start(filled)


def send(ui, page, field, *values):
    """Type into the boxes of a field's form, and send it."""
    (form,) = (form for form in page.find(".filters form") if form.fields.get("field") == field)
    for box, value in zip(form.cssselect("[name=value]"), values, strict=True):
        box.value = value
    return ui.get(f"/?{urlencode([(box.name, box.value or '') for box in form.cssselect('input')])}")


def chips(page):
    return [chip.removeprefix("Remove ") for chip in page.texts(".chips a")]


def test_each_field_is_offered_as_suits_its_values(jobs):
    page = jobs.get("/", q="planner")
    assert page.texts(".facets bdi")[0] == "New York, NY"
    assert jobs.get("/", q="planner", counts="true").texts(".facets a")[:2] == ["New York, NY 4", "Albany, NY 2"]
    bounded = [box.get("aria-label") for box in page.find("[aria-label$=least]")]
    assert sorted(bounded) == ["pay: at least", "starts: at least"]
    assert "R0 1" not in page.texts(".facets a")
    assert "R0 1" in jobs.get(page.link("Show ref")).texts(".facets a")


def test_a_field_that_no_result_has_is_not_opened(new_address, fill, start):
    ui = start(fill(new_address(), [*JOBS, Document("memo", f"A lighthouse. {prose('memo')}")]))
    page = ui.get("/", q="lighthouse")
    assert not page.find("[data-field]")
    assert ui.get(page.link("Show town")).find("[data-field=town]")


def test_a_bound_takes_the_place_of_the_one_before(jobs):
    page = jobs.get("/", filter="town=York")
    for bounds, left in (("100", ""), ["pay>=100"]), (("20", "150"), ["pay>=20", "pay<=150"]), (("", ""), []):
        page = send(jobs, page, "pay", *bounds)
        assert chips(page) == ["town=York", *left]
        assert tuple(box.value for box in page.find("[aria-label^='pay:']")) == bounds


@pytest.mark.parametrize(
    ("typed", "values"),
    [
        ("new york", ["New York, NY"]),
        ("York", ["York"]),
        ("NY", ["New York, NY", "Albany, NY"]),
        ("vale", ["Sunnyvale, CA"]),
        ("Leeds", ["Leeds"]),
    ],
)
def test_a_typed_text_stands_for_the_values_that_have_it(jobs, typed, values):
    assert chips(send(jobs, jobs.get("/"), "town", typed)) == [f"town={value}" for value in values]


def test_a_chosen_value_is_marked_however_it_was_typed_and_can_be_taken_back(jobs):
    page = jobs.get("/", filter="TOWN=york")
    assert page.texts(".facets [aria-current=true]") == ["York 2"]
    assert not chips(jobs.get(page.link("York")))


def test_the_panel_stays_open_only_after_a_choice_in_it(jobs):
    page = jobs.get("/", q="planner")
    chosen = jobs.get(page.link("New York"))
    closed = jobs.get(chosen.link("Show 4 results"))
    assert [bool(one.find(".filters[open]")) for one in (page, chosen, closed)] == [False, True, False]


def test_an_empty_result_blames_the_filters_only_if_they_are_the_cause(jobs):
    page = jobs.get("/", q="planner site:elsewhere.example", filter="pay>=5000")
    assert page.texts(".blank h2") == ["The filters leave no result"]
    assert page.link("the 22 results without filters") == "/?q=planner"
    assert "spelling" in jobs.get("/", q="qqqqqq", filter="pay>=5000").texts(".blank")[0]


def test_dates_are_offered_only_by_a_store_that_has_some(jobs, ui):
    for page, offered in (jobs.get("/", q="planner"), False), (ui.get("/", q="market"), True):
        assert ("Newest" in page.texts(".choice a")) == bool(page.find("[name=since]")) == offered


def test_a_site_in_the_query_shows_as_a_filter(ui):
    page = ui.get("/", q='"harbour strike" site:wire.example -site:scoop.example')
    assert chips(page) == ["wire.example", "Not scoop.example"]
    assert page.texts(".facets [aria-current=true]") == ["wire.example 1"]
    for link in "Remove wire.example", "wire.example 1":
        assert chips(ui.get(page.link(link))) == ["Not scoop.example"]
    assert not chips(ui.get("/", q='"see site:wire.example today"'))
