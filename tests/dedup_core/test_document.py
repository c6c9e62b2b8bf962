"""A document checks itself when it is made."""

from datetime import date, datetime, timedelta, timezone

import pytest

from onefold.dedup_core import Document, Section
from onefold.dedup_core.errors import InputError


@pytest.mark.parametrize(
    ("given", "kept"),
    [
        ("2026-03-05", "2026-03-05"),
        ("2026-03", "2026-03"),
        ("20260305", "2026-03-05"),
        ("2026-03-05 08:30", "2026-03-05T08:30:00Z"),
        ("2026-03-05T00:30:00.5+02:00", "2026-03-04T22:30:00Z"),
        (date(2026, 3, 5), "2026-03-05"),
        (datetime(2026, 3, 5, 23, tzinfo=timezone(timedelta(hours=-5))), "2026-03-06T04:00:00Z"),
    ],
)
def test_a_date_is_kept_in_utc(given, kept):
    assert Document("a", "", published=given).published == kept


@pytest.mark.parametrize("given", ["05/03/2026", "2026-13-01", "yesterday", "5 March 2026", 1772668800])
def test_a_date_that_would_sort_wrongly_is_refused(given):
    with pytest.raises(InputError, match="not an ISO 8601 date"):
        Document("a", "", published=given)


def test_lone_surrogates_become_replacement_characters():
    assert Document("a\ud800", "b\udc00c") == Document("a\ufffd", "b\ufffdc")
    assert Document("a", "", extra={"k\ud800": [{"v": "\udfff"}, 1]}).extra == {"k\ufffd": [{"v": "\ufffd"}, 1]}


def test_an_outline_is_made_of_sections():
    document = Document("a", "Tolls\nTwo pence.", outline=[{"offset": 0, "level": 2, "heading": "Tolls\ud800"}])
    assert document.outline == (Section(0, 2, "Tolls\ufffd"),)


@pytest.mark.parametrize(
    "outline", ["Tolls", None, [Section(9, 1, "")], [Section(0, 0, "")], [Section(2, 1, ""), Section(1, 1, "")], [{}]]
)
def test_an_outline_that_does_not_fit_is_refused(outline):
    with pytest.raises(InputError, match=r"'a' has .* outline"):
        Document("a", "Tolls", outline=outline)


@pytest.mark.parametrize("field", [{"id": 7}, {"text": float("nan")}, {"title": None}])
def test_a_field_that_is_no_string_is_named(field):
    ((name, value),) = field.items()
    with pytest.raises(InputError, match=f"has {name} = {value}, which is not a string"):
        Document(**{"id": "a", "text": "A text."} | field)
