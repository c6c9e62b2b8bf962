"""Who copies whom: for each two sites, the stories that both carry, and which had them first."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from datetime import datetime
from statistics import median
from typing import NamedTuple

from onefold.es_plugin.ui.report.pages import Page

_DAY = len("2026-03-01")


class Flow(NamedTuple):
    """Stories that `site` shares with `source`, which had them first or else represents them."""

    source: str
    site: str
    stories: int
    later: int  # of those, the ones that the dates show `site` to have published later
    median_hours_later: float | None


def flows(clusters: Iterable[Sequence[Page]]) -> list[Flow]:
    """The largest first. Each story counts once for each site, however many pages of it the site has."""
    stories: Counter[tuple[str, str]] = Counter()
    delays = defaultdict(list)
    for members in clusters:
        firsts: dict[str, Page] = {}
        for page in sorted(members, key=lambda one: (not one.published, one.published, not one.representative)):
            if page.site:
                firsts.setdefault(page.site, page)
        pages = list(firsts.values())
        for page in pages[1:]:
            stories[pair := (pages[0].site, page.site)] += 1
            if hours := _hours_between(pages[0].published, page.published):
                delays[pair].append(hours)
    return [
        Flow(*pair, count, len(delays[pair]), round(median(delays[pair]), 1) if delays[pair] else None)
        for pair, count in sorted(stories.items(), key=lambda item: (-item[1], item[0]))
    ]


def _hours_between(first: str, second: str) -> float:
    """Measured as coarsely as the coarser date; 0 if either is less than a day's date."""
    length = min(len(first), len(second))
    if length < _DAY:
        return 0
    return (datetime.fromisoformat(second[:length]) - datetime.fromisoformat(first[:length])).total_seconds() / 3600


def busiest(largest_first: Iterable[Flow], count: int) -> list[str]:
    """The sites between which the most stories went."""
    return list(dict.fromkeys(site for flow in largest_first for site in (flow.source, flow.site)))[:count]
