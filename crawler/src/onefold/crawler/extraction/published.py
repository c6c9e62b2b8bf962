"""The day on which a page was published: as it states it, as its byline shows it, or as its address has it."""

import re
from collections.abc import Iterable, Iterator
from datetime import date
from itertools import chain

import numpy as np
from numpy.typing import NDArray

from onefold.crawler.dates import DateOrder, agreed_order, parse_date
from onefold.crawler.extraction.blocks import Blocks
from onefold.crawler.extraction.days import find_day
from onefold.crawler.extraction.elements import ATTRIBUTE
from onefold.crawler.extraction.features import stated_types
from onefold.crawler.extraction.layout import Layout
from onefold.crawler.extraction.metadata import Metadata
from onefold.crawler.extraction.roles import ROLE, has_any
from onefold.crawler.extraction.words import DIGIT, Mask

BYLINE_SIZE = 160  # a longer block is prose, whose dates are those of its subject
DATE_SIZE = 40  # a block or an attribute up to this size may be a date and little else
LABEL_SIZE = 25  # so much before a date says what it is the date of
BEFORE_HEADLINE, AFTER_HEADLINE = 5, 40  # blocks within which a byline stands
AROUND_CONTENT = 6  # blocks: a byline may follow the summary, or the tags at the end
MAX_BYLINES = 12  # dates to read: later ones are those of other things
MAX_MARKED = 100  # dates marked up for machines: later ones are those of comments

_PUBLISHED = (
    "article:published_time", "og:article:published_time", "og:published_time", "pubdate", "publishdate",
    "publish_date", "publish-date", "publication_date", "published_time", "published", "parsely-pub-date",
    "citation_publication_date", "citation_date", "dcterms.issued", "dc.date.issued",
)  # fmt: skip
_SOME_DATE = re.compile(
    r"(?<![a-z])(?:date|publish(?!er)|dcterms.created|modified|updated|revised)"
)  # in the name of a <meta> tag
_OWN_TYPES = ("article", "posting", "report", "question", "recipe")
_IN_ADDRESS = re.compile(r"/((?:19|20)\d\d)([-/]?)([01]\d)\2([0-3]\d)(?!\d)")
_CHANGED = re.compile(
    r"updat|modif|edited|revis|reviewed|aktualis|geändert|mis à jour|actualiz|обновл|更新", re.IGNORECASE
)
_NOT_THE_PAGES = re.compile(
    r"join|regist|founded|since|last (?:seen|visit|activ|post|repl)|born|deadline|expir|until|©|copyright|注册|рег",
    re.IGNORECASE,
)
_APART = ("nav", "dialog", "related", "named_nav", "named_footer", "signature", "quote")


def stated_date(metadata: Metadata) -> str:
    stated = [
        *(metadata.tags[name][0] for name in _PUBLISHED if name in metadata.tags),
        *metadata.stated("datePublished", *_OWN_TYPES),
        *metadata.stated("datePosted"),
        *metadata.stated("dateCreated", *_OWN_TYPES),
        *metadata.stated("datePublished", "page", "thing"),
    ]
    return next(filter(None, map(_on_its_day, stated)), "")


def published(layout: Layout, chosen: Mask, is_thread: bool) -> str:
    """`chosen` is the content. A thread's date is that of the first post on the page; a story's is never a comment's.

    A page that gives only the date of a change has that.
    """
    metadata = layout.metadata
    shown = _bylines(layout, chosen, is_thread)
    in_address = _IN_ADDRESS.search(metadata.url)
    addressed = parse_date("-".join(in_address.group(1, 3, 4))) if in_address else ""
    if stated := stated_date(metadata):
        return _as_shown(stated, chain([addressed], (day for day, is_change in shown if not is_change)))
    names = [name for name in metadata.tags if _SOME_DATE.search(name) and not _NOT_THE_PAGES.search(name)]
    tags = [
        (_on_its_day(metadata.tag(name)), bool(_CHANGED.search(name)))
        for name in names[:MAX_BYLINES]
        if len(metadata.tags[name]) == 1 and not metadata.tag(name).isdigit()
    ]
    changes = [(_on_its_day(value), True) for value in metadata.stated("dateModified")]
    # Other pages than articles state a change whenever a price or a menu changes.
    stated_dates = [found for found in (*tags, *changes) if not found[1] or stated_types(metadata)["stated_article"]]
    first_post = _on_its_day(metadata.tag("datepublished")) if is_thread else ""
    dates = sorted([(first_post, False), *shown, (addressed, False), *stated_dates], key=lambda found: found[1])
    return next((day for day, _ in dates if day), "")


def _on_its_day(value: str, order: DateOrder = "") -> str:
    """The instant in UTC; but only the day, if in UTC it would be another day than the page says."""
    instant, (day, _) = parse_date(value, order), find_day(value[:BYLINE_SIZE], order)
    return day if instant and day and not instant.startswith(day) else instant


def _as_shown(stated: str, shown: Iterable[str]) -> str:
    """Sites often state the instant in UTC, and show readers the day that it was where they are."""
    for day in filter(None, shown if "T" in stated else ()):
        days_apart = abs(date.fromisoformat(day[:10]) - date.fromisoformat(stated[:10])).days
        if days_apart <= 1:
            return day[:10] if days_apart else stated
    return stated


def _bylines(layout: Layout, chosen: Mask, is_thread: bool) -> Iterator[tuple[str, bool]]:
    """The dates in the page's bylines, the likeliest first, and whether each is that of a change."""
    blocks, marked = layout.blocks, _marked_dates(layout.blocks)
    found = _byline_blocks(layout, chosen, list(marked), is_thread)
    order = _order(layout, found)
    for block in found.tolist():
        text = blocks.text(block)
        day, at = find_day(text, order)
        label = text[:at][-LABEL_SIZE:]
        if not label and block and layout.sizes[block - 1] <= LABEL_SIZE:
            label = blocks.text(block - 1)
        if block in marked:
            day = _on_its_day(blocks.elements.value(*marked[block]), order) or day
        if day and not _NOT_THE_PAGES.search(label):
            yield day, bool(_CHANGED.search(label))


def _marked_dates(blocks: Blocks) -> dict[int, tuple[int, str]]:
    """For each block that has a date marked up for machines, the first such element and the attribute with the date."""
    elements = blocks.elements
    marked: dict[int, tuple[int, str]] = {}
    is_date = elements.value_ends - elements.value_starts <= DATE_SIZE
    is_date &= blocks.element_roles[elements.owners] & ROLE["dated"] != 0
    for attribute in "title", "content", "datetime":  # the last is the surest
        owners = elements.owners[is_date & (elements.names == ATTRIBUTE[attribute])]
        marked |= {blocks.block_of(element): (element, attribute) for element in owners[:MAX_MARKED][::-1].tolist()}
    return marked


def _byline_blocks(layout: Layout, chosen: Mask, marked: list[int], is_thread: bool) -> NDArray[np.int64]:
    """Short lines with figures by the headline and at either end of the content, the nearest to the headline first."""
    blocks, headline, numbers = layout.blocks, layout.headline, np.arange(len(chosen))
    prose = np.flatnonzero(chosen & (layout.sizes > BYLINE_SIZE / 2))
    first, last = (prose[0], prose[-1]) if len(prose) else (headline, headline)
    is_marked = np.zeros_like(chosen)
    is_marked[marked] = True
    is_named = is_marked | blocks.have("byline")
    roles = blocks.roles_within(~layout.wrappers & ~blocks.elements_around(first))

    def between(start: int, end: int) -> Mask:
        return (start <= numbers) & (numbers <= end)

    is_fit = (layout.sizes <= BYLINE_SIZE) & (is_marked | (blocks.kind_counts[DIGIT] >= 4)) & ~has_any(roles, *_APART)
    is_fit &= is_named | ~blocks.have("heading", "code") | ((numbers != headline) & (layout.sizes <= DATE_SIZE))
    is_fit &= ~has_any(roles, "aside", "named_sidebar") | (is_named & between(headline - 1, first) & (not is_thread))
    if is_thread:
        is_near = between(headline - BEFORE_HEADLINE, last + AROUND_CONTENT)
    else:
        is_near = between(
            headline - BEFORE_HEADLINE, min(headline + AFTER_HEADLINE, max(first + 2, headline + AROUND_CONTENT))
        )
        is_near |= between(first - AROUND_CONTENT, first + 1) & ((numbers > headline) | (numbers >= first - 2))
        is_near |= between(headline, max(first, headline) + AROUND_CONTENT) & is_named
        is_near |= between(last, last + AROUND_CONTENT) & is_named & ~has_any(roles, "teaser")
        is_near &= ~has_any(roles, "comments")
    found = np.flatnonzero(is_fit & is_near)
    distances = np.where(found < headline, 3 * (headline - found), found - headline)  # a byline mostly follows
    return found[np.argsort(distances, kind="stable")][:MAX_BYLINES]


def _order(layout: Layout, bylines: NDArray[np.int64]) -> DateOrder:
    """Whether 01/02/2026 has its day first: as other dates on the page show, or else as its language has it."""
    if order := agreed_order(layout.blocks.texts(bylines)):
        return order
    language = (layout.metadata.language or layout.metadata.tag("og:locale")).lower().replace("_", "-")
    return "" if language in ("", "en") else "month-first" if language == "en-us" else "day-first"
