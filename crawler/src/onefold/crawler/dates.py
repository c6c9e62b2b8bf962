"""Dates as people and programs spell them, turned into the form of `Document.published`."""

import re
from collections.abc import Iterable
from datetime import UTC, date, datetime, timedelta
from typing import Literal

from onefold.crawler.months import named_days

DateOrder = Literal["", "day-first", "month-first"]

LONGEST_DATE = 80  # characters; anything longer is prose
YEARS = range(1500, 2200)
SPREADSHEET_DAYS = range(20_000, 80_000)  # 1954 to 2119, as spreadsheets count days
SPREADSHEET_EPOCH = datetime(1899, 12, 30)
EPOCH_SECONDS = range(10**8, 5 * 10**9)  # 1973 to 2128: so narrow that the unit shows in the size

_YEAR_FIRST = re.compile(r"(\d{4})\s*[-/.年년]\s*(\d\d?)\s*[-/.月월]\s*(\d\d?)(?!\d)[日일]?")
_YEAR_LAST = re.compile(r"(?<![\d:])(\d\d?)([-/.]) ?(\d\d?)\2 ?(\d{4}|(?<!-)\d\d)(?![\d:])")
_SHORT_YEAR = re.compile(r"(?<![\d:])(\d\d?[ -][^\W\d]{3,}\.?[ -])(\d\d)(?![\d:])")  # 14-Mar-26
_TIME = re.compile(r"\d\d?:\d\d.*")
_NUMBER = re.compile(r"[0-9]+(\.[0-9]+)?")
# Hours from UTC. Names with several meanings, such as CST and IST, are left out: with them only the day is kept.
_ZONES = {"EST": -5, "EDT": -4, "CDT": -5, "MST": -7, "MDT": -6, "PST": -8, "PDT": -7, "CET": 1, "CEST": 2, "JST": 9}


def parse_date(value: object, order: DateOrder = "", language: str = "") -> str:
    """The day or instant in UTC, or "" if `value` names no day. 01/02/2026 names none unless `order` is given.

    A time without a zone is taken as UTC, so that the result does not depend on the machine. `language`, a tag such as
    pt-BR, is needed only for a month's name that is rare, or that two languages dispute.
    """
    try:
        moment = value if isinstance(value, date) else _parse(str(value).strip(), order, language)
        if moment is None or is_placeholder(moment):
            return ""
        if not isinstance(moment, datetime):
            return moment.isoformat()
        return (moment.astimezone(UTC) if moment.tzinfo else moment).isoformat()[:19] + "Z"
    except (ValueError, OverflowError):
        return ""


def is_placeholder(day: date) -> bool:
    """What programs write for a date that was never set, such as 0001-01-01, 1970-01-01 or 9999-12-31."""
    return day.year not in YEARS or day.isoformat()[:10] in ("1970-01-01", "1969-12-31")


def agreed_order(values: Iterable[object]) -> DateOrder:
    """The order of day and month that some of these dates prove and none contradicts; else none."""
    orders = set(map(_order_shown, values)) - {""}
    return orders.pop() if len(orders) == 1 else ""


def _order_shown(value: object) -> DateOrder:
    """The order that a date such as 31/01/2026 proves; "" for one that proves none."""
    found = _YEAR_LAST.search(str(value)[:LONGEST_DATE])
    if not found or (int(found[1]) > 12) == (int(found[3]) > 12):
        return ""
    return "day-first" if int(found[1]) > 12 else "month-first"


def _parse(text: str, order: DateOrder, language: str) -> date | None:
    if len(text) > LONGEST_DATE:
        return None
    if _NUMBER.fullmatch(text):
        return _from_number(text)
    try:
        return date.fromisoformat(text) if len(text) <= len("2026-03-01") else datetime.fromisoformat(text)
    except ValueError:
        pass
    if found := _YEAR_FIRST.search(text):
        day = date(*map(int, found.groups()))
    elif found := _YEAR_LAST.search(text):
        first, second, year = int(found[1]), int(found[3]), found[4]
        order = order or _order_shown(text) or ("day-first" if found[2] == "." or first == second else "")
        if not order:
            return None
        day = date(_whole_year(year), *((second, first) if order == "day-first" else (first, second)))
    else:
        return _from_words(text, language)
    return _with_time(day, text[found.end() :])


def _whole_year(year: str) -> int:
    return datetime.strptime(year, "%Y" if len(year) == 4 else "%y").year


def _from_number(text: str) -> date | None:
    if len(text) == len("20260301") and text.isdigit():
        return date.fromisoformat(text)
    if len(text) == len("20260301083000") and text.isdigit():
        return datetime.strptime(text, "%Y%m%d%H%M%S")
    number = float(text)
    if int(number) in SPREADSHEET_DAYS:
        moment = SPREADSHEET_EPOCH + timedelta(seconds=round(number * 86_400))
        return moment.date() if number.is_integer() else moment
    for per_second in (1, 10**3, 10**6, 10**9):
        if int(number / per_second) in EPOCH_SECONDS:
            return datetime.fromtimestamp(number / per_second, UTC)
    return None


def _from_words(text: str, language: str) -> date | None:
    for spelling in text, _SHORT_YEAR.sub(lambda found: f"{found[1]}{_whole_year(found[2])}", text):
        for day, start, end in named_days(spelling, [language] * bool(language), is_date=True):
            # The time follows the day, or else comes before it, or before the year as in "Mar 14 08:30:00 UTC 2026".
            within = spelling[start:end].removesuffix(str(day.year)) + spelling[end:]
            return _with_time(day, within if ":" in within else spelling[:start])
    return None


def _with_time(day: date, text: str) -> date:
    """The instant on that day whose time is in the text; or the day, if the time or its zone cannot be read."""
    if not (time := _TIME.search(text)):
        return day
    from dateutil.parser import parse

    def zone(name: str | None, offset: int | None) -> int:
        if offset is None and name and name not in _ZONES:
            raise ValueError(name)
        return _ZONES.get(name or "", 0) * 3600 if offset is None else offset

    # dateutil reads GMT+8 as POSIX does, as eight hours behind; people and JavaScript mean ahead.
    written = re.sub(r"(?:GMT|UTC)(?=[-+]\d)|\(.*\)", " ", time[0])
    try:
        moment = parse(written, default=datetime(day.year, day.month, day.day), tzinfos=zone)
    except (ValueError, ArithmeticError):
        return day
    return moment if moment.date() == day else day
