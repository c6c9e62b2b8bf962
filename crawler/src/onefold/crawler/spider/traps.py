"""Ends the crawl of calendars, facet combinations and paths that grow for ever, by what their pages add to the site.

A link from a page with something new, or from a sitemap, is always followed. A link from any other page is doubtful,
and waits once its URL's pattern has yielded nothing new for a long run of pages.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Callable
from urllib.parse import urlsplit

from onefold.crawler.spider.novelty import Novelty, repeats_folder
from onefold.crawler.spider.visits import Visit
from onefold.dedup_core.urls import site_of

PATIENCE = 50  # pages in a row with nothing new: four empty years of a calendar
FIRST_SAMPLE_AFTER = 4  # visits that wait; the next sample is taken when twice as many do
LITTLE_WEIGHT = 1 / 20  # in that run, of a page with little that is new
PATTERN_DEPTH = 4  # deeper paths share a pattern, or a path that grows would always have a new one


def pattern_of(url: str) -> str:
    """Such as "example.org/events?…" or "example.org/shop/*/*"."""
    parts = urlsplit(url)
    if repeats_folder(parts.path):
        return f"{site_of(url)}/… with a folder twice in the path"
    first, *rest = parts.path.strip("/").split("/")
    folder = re.sub(r"\d+", "N", first) if rest or parts.query else "*"
    path = "/".join([folder, *["*"] * min(len(rest), PATTERN_DEPTH - 1)])
    return f"{site_of(url)}/{path}" + "?…" * bool(parts.query)


class Traps:
    """Keeps, for each pattern, the run of pages with nothing new, and the doubtful visits that wait for it to end."""

    def __init__(self) -> None:
        self._runs: defaultdict[str, float] = defaultdict(float)
        self._waiting: defaultdict[str, list[Visit]] = defaultdict(list)
        self._samples: Counter[str] = Counter()  # visits that went ahead in spite of the run

    def record(self, visit: Visit, pattern: str, novelty: int) -> list[Visit]:
        """Returns the visits that may go on. A new page ends the run of the listing that led to it, too."""
        if novelty < Novelty.TEXT:
            self._runs[pattern] += LITTLE_WEIGHT if novelty == Novelty.LITTLE else 1
            return []
        for ended in pattern, visit.source:
            self._runs.pop(ended, None)
            self._samples.pop(ended, None)
        return [*self._waiting.pop(pattern, ()), *self._waiting.pop(visit.source, ())]

    def admits(self, visit: Visit) -> bool:
        """Of the visits that would wait, ever fewer go ahead, in case real pages follow a long run of empty ones."""
        if not visit.doubtful or visit.state:  # a page that an earlier crawl has fetched is to be checked anyway
            return True
        # A re-crawl has not read the unchanged pages, so the first page beyond them would seem new, day after day.
        if self._runs.get(pattern := pattern_of(visit.url), 0) < (PATIENCE / 2 if visit.inherited else PATIENCE):
            return True
        if not visit.inherited and len(self._waiting[pattern]) >= FIRST_SAMPLE_AFTER << self._samples[pattern]:
            self._samples[pattern] += 1
            return True
        self._waiting[pattern].append(visit)
        return False

    def left_out(self, is_unfetched: Callable[[str], bool]) -> dict[str, list[str]]:
        """The URLs that still wait, by pattern. A link from another page may have led to some meanwhile."""
        urls = {pattern: [v.url for v in visits if is_unfetched(v.url)] for pattern, visits in self._waiting.items()}
        return {pattern: found for pattern, found in urls.items() if found}
