"""Dates as people and programs spell them, turned into the form of `Document.published`."""

import re
from collections.abc import Iterable
from datetime import UTC, date, datetime, timedelta
from typing import Literal

DateOrder = Literal["", "day-first", "month-first"]

LONGEST_DATE = 80  # characters; anything longer is prose
YEARS = range(1500, 2200)  # outside them a date is a placeholder, such as 0001-01-01 or 9999-12-31
SPREADSHEET_DAYS = range(20_000, 80_000)  # 1954 to 2119, as spreadsheets count days
SPREADSHEET_EPOCH = datetime(1899, 12, 30)
EPOCH_SECONDS = range(10**8, 5 * 10**9)  # 1973 to 2128: so narrow that the unit shows in the size

_YEAR_FIRST = re.compile(r"(\d{4})\s*[-/.年년]\s*(\d\d?)\s*[-/.月월]\s*(\d\d?)(?!\d)[日일]?")
_YEAR_LAST = re.compile(r"(?<![\d:])(\d\d?)([-/.]) ?(\d\d?)\2 ?(\d{4}|(?<!-)\d\d)(?![\d:])")
_MONTH_NAME = re.compile(r"jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec", re.IGNORECASE)
_NUMBER = re.compile(r"[0-9]+(\.[0-9]+)?")
# Hours from UTC. Names with several meanings, such as CST and IST, are left out: with them only the day is kept.
_ZONES = {"EST": -5, "EDT": -4, "CDT": -5, "MST": -7, "MDT": -6, "PST": -8, "PDT": -7, "CET": 1, "CEST": 2, "JST": 9}


def parse_date(value: object, order: DateOrder = "") -> str:
    """The day or instant in UTC, or "" if `value` names no day. 01/02/2026 names none unless `order` is given.

    A time without a zone is taken as UTC, so that the result does not depend on the machine.
    """
    try:
        moment = value if isinstance(value, date) else _parse(str(value).strip(), order)
        if moment is None or moment.year not in YEARS:
            return ""
        if not isinstance(moment, datetime):
            return moment.isoformat()
        return (moment.astimezone(UTC) if moment.tzinfo else moment).isoformat()[:19] + "Z"
    except (ValueError, OverflowError):
        return ""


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


def _parse(text: str, order: DateOrder) -> date | None:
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
        whole_year = datetime.strptime(year, "%Y" if len(year) == 4 else "%y").year
        day = date(whole_year, second, first) if order == "day-first" else date(whole_year, first, second)
    else:
        return _from_words(text) if _MONTH_NAME.search(text) else None
    rest = text[found.end() :].strip(" ,")
    return (_from_words(f"{day} {rest.removeprefix('T')}") if ":" in rest else None) or day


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


def _from_words(text: str) -> date | None:
    from dateutil.parser import parse

    unknown_zones = []

    def zone(name: str | None, offset: int | None) -> int:
        if offset is None and name and name not in _ZONES:
            unknown_zones.append(name)
        return _ZONES.get(name or "", 0) * 3600 if offset is None else offset

    # dateutil reads GMT+8 as POSIX does, as eight hours behind; people and JavaScript mean ahead.
    text = re.sub(r"(?:GMT|UTC)(?=[-+]\d)|\(.*\)", " ", text)
    try:
        # What the text leaves out is taken from the default, so it shows as a difference between the two.
        one, other = (parse(text, default=datetime(2000 + n, n, n, n), tzinfos=zone) for n in (1, 3))
    except (ValueError, ArithmeticError):
        return None
    if one.date() != other.date():
        return None
    return one if one == other and not unknown_zones else one.date()
