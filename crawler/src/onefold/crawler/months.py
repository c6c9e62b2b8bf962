"""Finds days that are written with the name of their month, in the languages of Unicode's CLDR, read through Babel."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from datetime import date
from functools import cache
from typing import NamedTuple

# Tried where a text does not say its language. Loading all of CLDR's would take seconds.
COMMON_LANGUAGES = (
    "en", "de", "fr", "es", "pt", "it", "nl", "ca", "sv", "da", "nb", "fi", "et", "lv", "lt", "pl", "cs", "sk", "sl",
    "hr", "sr", "sr_Latn", "ro", "hu", "tr", "ru", "uk", "bg", "el", "ar", "he", "hi", "id", "ms",
)  # fmt: skip

_MONTH = r"[^\W\d_][^\s\d.,:;/()|'’-]{1,13}"  # not only letters: Indian scripts write vowels as marks
_YEAR = r"(?:1[5-9]|2[01])\d\d"
_DAY = r"[0-3]?\d"
_NAMED_DAY = re.compile(
    rf"""(?<![\w.]) (?:
        (?P<day1>{_DAY}) (?:st|nd|rd|th|er|[.º°])? [\s/-]? (?:(?:de|of)\s|d['’])? (?P<month1>{_MONTH})
            [.,]{{0,2}} [\s/-]+ (?:del?\s)? (?P<year1>{_YEAR})                                   # 1st of March 2026
      | (?P<month2>{_MONTH}) \.? [\s-]+ (?P<day2>{_DAY}) (?:st|nd|rd|th)?
            (?: [.,]? [\s-]+ | , ) (?:\d\d:\d\d(?::\d\d)?\s(?:[A-Z]{{3,4}}\s)?)? (?P<year2>{_YEAR})  # Mar 1 08:30 2026
      | (?P<year3>{_YEAR}) \.? [\s/-] (?:m\.\s)? (?P<month3>{_MONTH})                                # 2026 Mar 1
            \.? [\s/-] (?P<day3>{_DAY}) (?![:\d]) \.?
    ) (?!\d)""",
    re.VERBOSE,
)


class Day(NamedTuple):
    day: date
    start: int  # where it stands in the text
    end: int


def named_days(text: str, languages: Sequence[str] = (), *, is_date: bool = False) -> Iterator[Day]:
    """English is always read. Of other languages than those given, only whole names are, unless the text `is_date`.

    In prose, many a short word is a month's abbreviation somewhere: "Pro 16 2023" would be a Czech December.
    """
    at = 0
    while found := _NAMED_DAY.search(text, at):
        parts = {name[:-1]: value for name, value in found.groupdict().items() if value}
        name, at = parts["month"].casefold(), found.start() + 1
        month = next(filter(None, (_months(language).get(name) for language in (*languages, "en"))), 0)
        if not month and not found["month2"]:  # hardly any other language puts the month first
            month = _common_months(is_date).get(name, 0)
        with suppress(ValueError):
            yield Day(date(int(parts["year"]), month, int(parts["day"])), *found.span())
            at = found.end()


@cache
def _months(language: str, abbreviated: bool = True) -> dict[str, int]:
    """By name, as it stands in a date and as it stands alone, which in some languages is another case."""
    from babel import Locale, UnknownLocaleError

    try:
        contexts = Locale.parse(language.replace("-", "_")).months
    except (UnknownLocaleError, ValueError):
        return {}
    widths = ("wide", "abbreviated") if abbreviated else ("wide",)
    months = {
        name.casefold().rstrip(".॰"): month
        for context in ("format", "stand-alone")
        for width in widths
        for month, name in contexts[context][width].items()
    }
    if abbreviated:  # programs and people also cut a name after any three or four letters, as in "Sept"
        months = _unambiguous([{name[:size]: month} for name, month in months.items() for size in (3, 4)]) | months
    return months


@cache
def _common_months(abbreviated: bool) -> dict[str, int]:
    """Without the names that two languages give to different months: "listopada" is November, or October."""
    return _unambiguous([_months(language, abbreviated) for language in COMMON_LANGUAGES])


def _unambiguous(tables: list[dict[str, int]]) -> dict[str, int]:
    months = {name: month for table in tables for name, month in table.items()}
    disputed = {name for table in tables for name, month in table.items() if months[name] != month}
    return {name: month for name, month in months.items() if name not in disputed}
