"""Ends the crawl of calendars, facet combinations and paths that grow for ever, by what their pages add to the site.

A link from a page with something new, or from a sitemap, is always followed. A link from any other page is doubtful,
and waits once its URL's pattern has yielded nothing new for a long run of pages.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable
from enum import IntEnum
from urllib.parse import urlsplit

from onefold.crawler.extraction.page import Page
from onefold.crawler.recrawl.walls import WORD
from onefold.crawler.spider.visits import Visit
from onefold.dedup_core.urls import locate, site_of

PATIENCE = 50  # pages in a row with nothing new: four empty years of a calendar
FIRST_SAMPLE_AFTER = 4  # visits that wait; the next sample is taken when twice as many do
LITTLE_WEIGHT = 1 / 20  # in that run, of a page with little that is new
NEW_FIGURES, PARAGRAPH_CHARACTERS = 8, 150  # a table of data, and a paragraph of known words, are new pages
NEW_TRIGRAMS, NEW_TRIGRAM_SHARE = 8, 0.2  # a new order of known lines gives fewer
WORDS_READ = 200  # of a page's new lines: enough to tell, and it bounds time and memory
MAX_EDITIONS = 50  # of one page, in the releases and languages of a manual
MAX_REMEMBERED = 300_000  # hashes in each of two generations, about 35 MB in all
PATTERN_DEPTH = 4  # deeper paths share a pattern, or a path that grows would always have a new one
_DIGITS = re.compile(r"\d+")
_YEAR = re.compile(r"(?<![0-9])[12][0-9]{3}(?![0-9.])")
# Not a year or a day of the month, nor a part of a date, a time or an id.
_FIGURE = re.compile(r"(?<![\w:.-])(?:\d+[.,]\d+|(?![12]\d{3}\b)\d{3,})(?![\w:-]|\.\d)")


class Novelty(IntEnum):
    NONE = 0
    LITTLE = 1  # a figure, or a short line of known words: a price or a colour, or just a visitor counter
    TEXT = 2


def pattern_of(url: str) -> str:
    """Such as "example.org/events?…" or "example.org/shop/*/*"."""
    parts = urlsplit(url)
    if _repeats_folder(parts.path):
        return f"{site_of(url)}/… with a folder twice in the path"
    first, *rest = parts.path.strip("/").split("/")
    folder = _DIGITS.sub("N", first) if rest or parts.query else "*"
    path = "/".join([folder, *["*"] * min(len(rest), PATTERN_DEPTH - 1)])
    return f"{site_of(url)}/{path}" + "?…" * bool(parts.query)


class SeenTexts:
    """What the crawl's sites have said lately, as hashes."""

    def __init__(self) -> None:
        self._recent: set[int] = set()
        self._earlier: set[int] = set()
        self._editions: Counter[int] = Counter()

    def repeats_under_session(self, url: str, page: Page) -> bool:
        """Whether the page was seen under other parameters that may name a session: its links would never end."""
        return "?" in url and not self._add([hash((locate(url).page, page.title, page.text))])

    def novelty(self, url: str, page: Page) -> Novelty:
        site, text = site_of(url), f"{page.title}\n{page.text}"
        lines = {hash((site, line)): line for line in text.split("\n")}
        new_lines = self._add(lines)
        fresh = "\n".join(line for key, line in lines.items() if key in new_lines)[: 10 * WORDS_READ]
        words = [word for word in WORD.findall(fresh.casefold())[:WORDS_READ] if not _DIGITS.search(word)]
        trigrams = self._add(map(hash, zip([site] * len(words), words, words[1:], words[2:], strict=False)))
        new_words = self._add(hash((site, word, "")) for word in words)
        edition = hash((site, _DIGITS.sub("", page.title), urlsplit(url).path.rstrip("/").rpartition("/")[2]))
        if new_words or len(trigrams) >= max(NEW_TRIGRAMS, NEW_TRIGRAM_SHARE * len(words)):
            self._editions[edition] = MAX_EDITIONS
            return Novelty.TEXT
        if self._editions[edition] and _may_be_edition(url):  # the pages behind it may differ, though it does not
            self._editions[edition] -= 1
            return Novelty.TEXT
        return self._lesser_novelty(url, page, fresh)

    def _lesser_novelty(self, url: str, page: Page, fresh: str) -> Novelty:
        """Of a page whose new lines, `fresh`, have no new words and few new runs of words."""
        site = site_of(url)
        figures = set(_FIGURE.findall(fresh)) - set(_DIGITS.findall(url))
        new_figures = self._add(hash((site, figure, "")) for figure in figures)
        if "&" in url or page.page_type == "listing":  # as facets are, which put known lines together in new ways
            return Novelty.LITTLE if new_figures else Novelty.NONE
        wordings = {hash((site, wording, "")): wording for wording in _DIGITS.sub("", fresh).split("\n")}
        new_wordings = [wordings[key] for key in self._add(wordings)]
        if len(new_figures) >= NEW_FIGURES or any(len(wording) >= PARAGRAPH_CHARACTERS for wording in new_wordings):
            return Novelty.TEXT
        return Novelty.LITTLE if new_figures or new_wordings else Novelty.NONE

    def _add(self, hashes: Iterable[int]) -> set[int]:
        """Returns those that are new."""
        if len(self._recent) > MAX_REMEMBERED:
            self._earlier, self._recent = self._recent, set()
        new = set(hashes) - self._recent
        self._recent |= new
        return new - self._earlier


def _repeats_folder(path: str) -> bool:
    names = [segment for segment in path.split("/") if segment and not segment.isdigit()]
    return len(set(names)) < len(names)


def _may_be_edition(url: str) -> bool:
    """Facets have a query, a calendar has a year, and a path that grows comes back to its folders."""
    parts = urlsplit(url)
    return not (parts.query or _YEAR.search(parts.path) or _repeats_folder(parts.path))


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
