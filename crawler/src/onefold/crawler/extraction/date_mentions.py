"""Finds the days that a page mentions, any of which may be its own date, and what each is said to be the date of."""

import re
from collections.abc import Iterator
from datetime import date
from enum import Enum
from functools import cached_property, lru_cache

import msgspec
import numpy as np

from onefold.crawler.dates import DateOrder, agreed_order, parse_date
from onefold.crawler.extraction.days import find_days
from onefold.crawler.extraction.elements import ATTRIBUTE
from onefold.crawler.extraction.language import language_of
from onefold.crawler.extraction.layout import Layout
from onefold.crawler.extraction.words import DIGIT
from onefold.crawler.months import Day

LINE_CHARACTERS = 250  # a longer line is prose, whose dates are those of its subject
HEADER_CHARACTERS = 1500  # of a preformatted block: room for the headers of a mail or a commit
LABEL_CHARACTERS = 32  # so much before a date says what it is the date of
ATTRIBUTE_CHARACTERS = range(8, 70)  # of a value that may be a date, with a few words
FIRST_PLACES, LAST_PLACES = 24, 6  # that are read of a page with many dates: those between are its entries' or posts'
FEWEST_DIGITS = 4  # as in 1/3/26
LANGUAGE_CHARACTERS = 600  # that show the language of a page that declares none

_MAY_HAVE_DAY = re.compile(r"(?:19|20)\d\d|\d/\d\d?/\d\d")
_IN_EITHER_ORDER = re.compile(r"(?<!\d)\d\d?[-/.]\d\d?[-/.]\d\d")
_TAG = re.compile(r"<[^>]*>")
_IN_ADDRESS = re.compile(r"/((?:19|20)\d\d)([-/]?)([01]\d)\2([0-3]\d)(?!\d)")
_DATE_TAG = re.compile(r"(?<![a-z])(?:date|publish(?!er)|dcterms.created|modified|updated|revised)")


class Label(Enum):
    """What the words before a date, or its element's names, call it. The first that matches counts."""

    OTHER = re.compile(
        r"join|regist|founded|since|last (?:seen|visit|activ|post|repl|login)|born|birth|deadline|expir|until|©"
        r"|copyright|\bdue\b|start(?!ed)|\bends?\b|closed|resolved|generated|built|retrieved|accessed|today|\bevent|deliver"
        r"|wrote|注册|регистр",
        re.IGNORECASE,
    )
    CHANGED = re.compile(
        r"updat|modif|lastmod|edit(?:ed|ad|ó)|revis|review|change[ds]?\b(?! in)|aktualis|änder|bearbeit|à jour"
        r"|actualiz|atualiz|aggiorn|gewijzigd|bijgewerkt|обновл|измен|редакт|更新|修改|编辑",
        re.IGNORECASE,
    )
    PUBLISHED = re.compile(
        r"publi|posted|\bdat(?:e|ed|um|a)\b|created|opened|reported|submitted|filed|asked|started|\bsent\b|written|released?\b"
        r"|\bauthor|\bby\b|fecha|veröffentl|erstellt|опублик|дата|发布|发表|时间|日期|公開|投稿",
        re.IGNORECASE,
    )
    NONE = re.compile("")


class Mention(msgspec.Struct):
    """One place where a page names a day."""

    value: str  # the day, or the instant if that is marked up for machines
    label: Label
    block: int = -1  # -1 for a <meta> tag or the address
    before: str = ""  # the rest of its line
    after: str = ""
    is_marked: bool = False  # whether an attribute has it
    is_address: bool = False

    @property
    def day(self) -> date:
        return date.fromisoformat(self.value[:10])

    @property
    def is_change(self) -> bool:
        return self.label is Label.CHANGED


@lru_cache(maxsize=1024)  # a site's pages, and a thread's posts, repeat their labels
def label_of(text: str) -> Label:
    return next(label for label in Label if label.value.search(text))


def day_in_address(url: str) -> str:
    return parse_date("-".join(found.group(1, 3, 4))) if (found := _IN_ADDRESS.search(url)) else ""


def on_its_day(value: str, order: DateOrder = "") -> str:
    """The instant in UTC; but only the day, if in UTC it would be another day than the page says."""
    instant = parse_date(value, order)
    days = find_days(value, order) if "T" in instant else []
    return days[0].day.isoformat() if days and not instant.startswith(days[0].day.isoformat()) else instant


class Mentions:
    """Reads one page."""

    def __init__(self, layout: Layout, within: range | None = None) -> None:
        """`within` has the blocks that are read, if not all are."""
        self._layout, self._blocks, self._metadata = layout, layout.blocks, layout.metadata
        self._lines = _ends(list(self._dated_lines(within or range(len(layout.blocks)))))

    def in_text(self) -> list[Mention]:
        return [mention for block, line in self._lines for mention in self._in_line(block, line)]

    def all(self) -> list[Mention]:
        """Those that are shown, in the page's order, and then those of its tags and address. None is `Label.OTHER`."""
        shown = self.in_text()
        for element, value in self._attributes:
            if marked := self._in_attribute(element, value):
                twins = (one for one in shown if one.block == marked.block and abs(one.day - marked.day).days <= 1)
                if twin := next(twins, None):
                    twin.value, twin.is_marked = marked.value if twin.day == marked.day else twin.value, True
                    twin.label = marked.label if twin.label is Label.NONE else twin.label
                else:
                    shown.append(marked)
        for mention in shown:
            mention.label = self._label_around(mention) if mention.label is Label.NONE else mention.label
        shown.sort(key=lambda mention: mention.block)
        return [mention for mention in (*shown, *self._unshown()) if mention.label is not Label.OTHER]

    def _dated_lines(self, within: range) -> Iterator[tuple[int, str]]:
        blocks = self._blocks
        is_short = blocks.ends - blocks.starts <= LINE_CHARACTERS
        found = np.flatnonzero((blocks.kind_counts[DIGIT] >= FEWEST_DIGITS) & (is_short | blocks.have("code")))
        found = found[(found >= within.start) & (found < within.stop)]
        for block, text in zip(found.tolist(), blocks.texts(found), strict=True):
            if _MAY_HAVE_DAY.search(text, 0, HEADER_CHARACTERS):
                lines = text[:HEADER_CHARACTERS].split("\n")
                yield from ((block, one) for one in lines if len(one) <= LINE_CHARACTERS and _MAY_HAVE_DAY.search(one))

    @cached_property
    def _attributes(self) -> list[tuple[int, str]]:
        return _ends(list(self._dated_attributes()))

    def _dated_attributes(self) -> Iterator[tuple[int, str]]:
        """As in <time datetime="..."> and <a title="...">3 years ago</a>."""
        elements = self._blocks.elements
        sizes, names = elements.value_ends - elements.value_starts, elements.names
        is_fit = (names == ATTRIBUTE["datetime"]) | (names == ATTRIBUTE["title"]) | (names == ATTRIBUTE["content"])
        is_fit &= (sizes >= ATTRIBUTE_CHARACTERS.start) & (sizes < ATTRIBUTE_CHARACTERS.stop)
        is_fit &= elements.ends[elements.owners] > self._blocks.positions[0]  # not in the <head>
        spans = (column[is_fit].tolist() for column in (elements.owners, elements.value_starts, elements.value_ends))
        for element, start, end in zip(*spans, strict=True):
            if _MAY_HAVE_DAY.search(elements.html, start, end):
                yield element, elements.html[start:end]

    def _in_line(self, block: int, line: str) -> Iterator[Mention]:
        label_start = 0
        for day, start, end in self._days(line):
            label = label_of(line[max(label_start, start - LABEL_CHARACTERS) : start])
            yield Mention(day.isoformat(), label, block, line[:start], line[end:])
            label_start = end

    def _in_attribute(self, element: int, value: str) -> Mention | None:
        if not (days := self._days(value)):
            return None
        blocks, elements, day = self._blocks, self._blocks.elements, days[0].day.isoformat()
        block, start = min(blocks.block_of(element), len(blocks) - 1), elements.starts[element]
        before = _TAG.sub("", elements.html[max(blocks.positions[block], start - HEADER_CHARACTERS) : start])
        is_shown = elements.ends[element] > start  # a <meta> tag is no part of the line that it happens to follow
        before = " ".join(before.split()) if is_shown else ""
        names = " ".join(elements.value(element, name) for name in ("itemprop", "class"))
        labels = label_of(before[-LABEL_CHARACTERS:] + " " + value[: days[0].start]), label_of(names)
        label = min(labels, key=list(Label).index)
        instant = parse_date(value) if value.startswith(day) else day  # a time in words seldom has its zone
        after = blocks.text(block)[len(before) :][:LINE_CHARACTERS] if is_shown else ""
        return Mention(instant if instant.startswith(day) else day, label, block, before, after, is_marked=True)

    def _label_around(self, mention: Mention) -> Label:
        """For a date that no label comes just before."""
        blocks, block = self._blocks, mention.block
        names = (blocks.elements.value(int(blocks.owners[block]), name) for name in ("id", "class"))
        if Label.CHANGED.value.search(" ".join(names)):  # which, unlike words, are English on most sites
            return Label.CHANGED
        # In a table or a list of fields, the label has a block of its own, and a name may stand between the two.
        for earlier in range(block - 1, max(block - 3, -1), -1):
            if blocks.sizes[earlier] > LABEL_CHARACTERS or blocks.kind_counts[DIGIT][earlier]:
                break
            if not blocks.linked[earlier] and (label := label_of(blocks.text(earlier))) is not Label.NONE:
                return label
        return Label.NONE

    def _unshown(self) -> Iterator[Mention]:
        metadata = self._metadata
        tags = [(name, values[0]) for name, values in metadata.tags.items() if len(values) == 1]
        for name, value in *tags, *(("modified", value) for value in metadata.stated("dateModified")[:1]):
            if _DATE_TAG.search(name) and not value.isdigit() and (stated := on_its_day(value)):
                yield Mention(stated, label_of(name))
        if day := day_in_address(metadata.url):
            yield Mention(day, Label.NONE, is_address=True)

    def _days(self, line: str) -> list[Day]:
        if not _IN_EITHER_ORDER.search(line):
            return find_days(line, "", self._languages)
        if (days := find_days(line, self._order, self._languages)) or self._order:
            return days
        # Of the two readings of 03/04/2026, the markup often spells out the right one, in a link or an attribute.
        readings = (day for order in ("day-first", "month-first") for day in find_days(line, order, self._languages))
        return [found for found in readings if found.day.isoformat() in self._blocks.elements.html][:1]

    @cached_property
    def _declared_language(self) -> str:
        return (self._metadata.language or self._metadata.tag("og:locale")).lower().replace("_", "-")

    @cached_property
    def _languages(self) -> tuple[str]:
        if self._declared_language:
            return (self._declared_language.partition("-")[0],)
        return (language_of(self._blocks.text(int(np.argmax(self._layout.prose)))[:LANGUAGE_CHARACTERS]) or "en",)

    @cached_property
    def _order(self) -> DateOrder:
        """Whether 01/02/2026 has its day first: as other dates on the page show, or else as its language has it."""
        if order := agreed_order(text for _, text in (*self._lines, *self._attributes)):
            return order
        language = self._declared_language
        return "" if language in ("", "en") else "month-first" if language == "en-us" else "day-first"


def _ends(places: list[tuple[int, str]]) -> list[tuple[int, str]]:
    return places[:FIRST_PLACES] + places[FIRST_PLACES:][-LAST_PLACES:]
