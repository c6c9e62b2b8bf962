"""Finds the days in a line of a page, such as "Posted on 1 March 2026 by Ann"."""

import re
from datetime import date
from functools import lru_cache

from onefold.crawler.dates import DateOrder, is_placeholder, parse_date
from onefold.crawler.months import Day, named_days

_IN_FIGURES = re.compile(
    r"""(?<![\d.]) (?:
        (?:19|20)\d\d [ ]?[-/.年년][ ]? \d\d? [ ]?[-/.月월][ ]? \d\d?  # 2026-03-01
      | \d\d? [-/.] \d\d? [-/.] (?:19|20)\d\d                          # 1.3.2026
      | \d\d? / \d\d? / \d\d                                           # with dots, this would be a version
    ) (?!\d)""",
    re.VERBOSE,
)


@lru_cache(maxsize=512)  # a site's pages repeat the dated lines of its sidebars and footer
def find_days(line: str, order: DateOrder = "", languages: tuple[str, ...] = ()) -> list[Day]:
    """In the order in which they stand."""
    in_figures = ((parse_date(found[0], order), found.span()) for found in _IN_FIGURES.finditer(line))
    days = [Day(date.fromisoformat(day), *span) for day, span in in_figures if day]
    days += (named for named in named_days(line, languages) if not is_placeholder(named.day))
    return sorted(days, key=lambda day: day.start)
