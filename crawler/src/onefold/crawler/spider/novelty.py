"""How much a page adds to what its site has said in this crawl."""

import re
from collections import Counter
from collections.abc import Iterable
from enum import IntEnum
from itertools import filterfalse, islice, repeat
from urllib.parse import urlsplit

from onefold.crawler.extraction.page import Page
from onefold.crawler.identity.versions import WORD
from onefold.dedup_core.urls import locate, site_of

NEW_FIGURES, PARAGRAPH_CHARACTERS = 8, 150  # a table of data, and a paragraph of known words, are new pages
NEW_TRIGRAMS, NEW_TRIGRAM_SHARE = 8, 0.2  # a new order of known lines gives fewer
WORDS_READ, CHARACTERS_READ = 100, 2000  # of a page's new lines: enough to tell, and it bounds time and memory
MAX_EDITIONS = 50  # of one page, in the releases and languages of a manual
MAX_REMEMBERED = 300_000  # hashes in each of two generations, about 35 MB in all

_DIGITS = re.compile(r"\d+")
_YEAR = re.compile(r"(?<![0-9])[12][0-9]{3}(?![0-9.])")
# Not a year or a day of the month, nor a part of a date, a time or an id.
_FIGURE = re.compile(r"(?<![\w:.-])(?:\d+[.,]\d+|(?![12]\d{3}\b)\d{3,})(?![\w:-]|\.\d)")


class Novelty(IntEnum):
    NONE = 0
    LITTLE = 1  # a figure, or a short line of known words: a price or a colour, or just a visitor counter
    TEXT = 2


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
        fresh = "\n".join(line for key, line in lines.items() if key in new_lines)[:CHARACTERS_READ]
        first_words = (found[0] for found in islice(WORD.finditer(fresh.casefold()), WORDS_READ))
        words = list(filterfalse(_DIGITS.search, first_words))
        trigrams = self._add(map(hash, zip(repeat(site), words, words[1:], words[2:], strict=False)))
        new_words = self._add(map(hash, zip(repeat(site), words, repeat(""), strict=False)))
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


def repeats_folder(path: str) -> bool:
    names = [segment for segment in path.split("/") if segment and not segment.isdigit()]
    return len(set(names)) < len(names)


def _may_be_edition(url: str) -> bool:
    """Facets have a query, a calendar has a year, and a path that grows comes back to its folders."""
    parts = urlsplit(url)
    return not (parts.query or _YEAR.search(parts.path) or repeats_folder(parts.path))
