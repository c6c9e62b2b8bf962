from datetime import date, datetime, timedelta, timezone

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from onefold.crawler.dates import parse_date


@pytest.mark.parametrize(
    "value",
    [
        "2026-03-14", " 2026/3/14 ", "2026.03.14", "20260314", 20260314, "14.03.2026", "14/03/2026", "3/14/2026",
        "3/14/26", "14-03-2026", "14 Mar 2026", "March 14th, 2026", "Saturday, 14 March 2026", "14-Mar-26",
        "2026年3月14日", "2026년 3월 14일", "46095", 46095.0, date(2026, 3, 14), "14 Mar 2026 08:30 CST",
        "sab, 14 mar 2026", "14. März 2026", "14 de marzo de 2026", "14 марта 2026 г.", "2026. március 14.",
        "14 मार्च 2026", "14. maaliskuuta 2026", "14 mrt. 2026",
    ],
)  # fmt: skip
def test_spellings_of_a_day(value):
    assert parse_date(value) == "2026-03-14"


@pytest.mark.parametrize(
    "value",
    [
        "2026-03-14T08:30:00Z", "2026-03-14 08:30", "2026-03-14T14:00:00.123+0530", "2026-03-14 08:30:00 UTC",
        "Sat, 14 Mar 2026 08:30:00 GMT", "Sat, 14 Mar 2026 03:30:00 EST", "3/14/2026 8:30 AM", "20260314083000",
        "Sat Mar 14 2026 16:30:00 GMT+0800 (China Standard Time)", "2026年3月14日 08:30", "46095.3541666667",
        "Sat Mar 14 08:30:00 UTC 2026", "Sat Mar 14 09:30:00 2026 +0100", "08:30, 14 March 2026",
        "sam., 14 mars 2026 09:30:00 +0100", "Sat, 14 Mar 26 08:30:00 GMT", "March 14, 2026 at 8:30 am",
        1773477000, "1773477000000", datetime(2026, 3, 14, 9, 30, tzinfo=timezone(timedelta(hours=1))),
    ],
)  # fmt: skip
def test_spellings_of_an_instant(value):
    assert parse_date(value) == "2026-03-14T08:30:00Z"


@pytest.mark.parametrize(
    "value", [None, "", True, 0, 2026, "March 2026", "14 March", "yesterday", "2026-02-30", "0001-01-01", "26-03-14"]
)
def test_what_names_no_day(value):
    assert parse_date(value) == ""


def test_an_ambiguous_date_is_not_guessed():
    assert parse_date("01/02/2026") == ""
    assert parse_date("01/02/2026", "day-first") == "2026-02-01"
    assert parse_date("01/02/2026", "month-first") == "2026-01-02"
    assert parse_date("02/02/2026") == "2026-02-02"


def test_a_month_that_two_languages_dispute_needs_the_language():
    days = [parse_date("3 listopada 2026", language=language) for language in ("", "pl", "hr-HR", "no such")]
    assert days == ["", "2026-11-03", "2026-10-03", ""]


@settings(derandomize=True, deadline=None, max_examples=300, suppress_health_check=list(HealthCheck))
@given(st.lists(st.sampled_from([*"0129 -/.:+TZ٣", "2026", "14", "Mar", "pm", "EST", "9" * 20])).map("".join))
def test_a_result_is_empty_or_reads_back_as_itself(text):
    parsed = parse_date(text)
    assert parse_date(parsed) == parsed
