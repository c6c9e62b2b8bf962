"""Finds a page's headings and defined terms, and the anchors that lead to them."""

from bisect import bisect_left, bisect_right
from typing import NamedTuple
from urllib.parse import unquote

import numpy as np

from onefold.crawler.extraction.blocks import Blocks
from onefold.crawler.extraction.elements import TAG, TAGS
from onefold.crawler.extraction.roles import has_any
from onefold.crawler.extraction.teasers import LINKED_SHARE
from onefold.crawler.extraction.words import Mask
from onefold.dedup_core.document import DEFINED_TERM

ARIA_LEVEL = 2  # of an element with role="heading", unless it says otherwise
LABEL_SIZE = 30  # a line no longer than this, such as "source" or "since 1.2", may stand between anchor and heading

_LEVELS = np.zeros(len(TAGS), np.int64)
_LEVELS[[TAG[tag] for tag in ("h1", "h2", "h3", "h4", "h5", "h6", "dt")]] = [1, 2, 3, 4, 5, 6, DEFINED_TERM]


class Heading(NamedTuple):
    level: int
    anchor: str


def headings_of(blocks: Blocks, chosen: Mask) -> dict[int, Heading]:
    """For each heading or term that has chosen text, the block that holds its words."""
    levels = _LEVELS[blocks.elements.tags]
    levels[(levels == 0) & has_any(blocks.own_roles, "heading")] = ARIA_LEVEL
    found = np.flatnonzero((levels > 0) & (blocks.totals(chosen) > 0))
    if not len(found):
        return {}
    anchors, headings = _Anchors(blocks), {}
    lasts = blocks.elements.starts.searchsorted(blocks.elements.ends[found], "right") - 1
    parents = blocks.elements.parents
    nested = (levels[found] == DEFINED_TERM) & has_any(blocks.element_roles[parents[parents[found]]], "definitions")
    columns = found, lasts, levels[found], blocks.first[found], blocks.stop[found], nested
    previous = Heading(0, "")
    for element, last, level, first, stop, is_nested in zip(*(column.tolist() for column in columns), strict=True):
        if stop > first + 1:  # a number, a label or a button beside the words
            first += int(np.argmax(blocks.sizes[first:stop] * chosen[first:stop]))
        anchor = anchors.of(element, last)
        # "Parameters" within a function's definition is a part of that, and is reached by its anchor.
        is_part = is_nested and previous.anchor and previous.level == DEFINED_TERM
        # An entry in a table of contents names a section that is elsewhere.
        is_entry = level == DEFINED_TERM and blocks.linked[first] > LINKED_SHARE * blocks.sizes[first]
        if anchor or not (is_part or is_entry):
            headings[first] = previous = Heading(level, anchor)
    return headings


class _Anchors:
    def __init__(self, blocks: Blocks) -> None:
        elements = self._elements = blocks.elements
        self._names = elements.values("name", "a") | elements.ids
        # A link leads to the first element with its name. A parser copies an open <a id="x"/> into all that follows.
        firsts = {name: element for element, name in sorted(self._names.items(), reverse=True) if name}
        self._named = sorted(firsts.values())
        self._self_links = np.flatnonzero(has_any(blocks.own_roles, "page_link")).tolist()
        self._first, self._stop = blocks.first.tolist(), blocks.stop.tolist()
        self._is_label = ((blocks.sizes <= LABEL_SIZE) & ~blocks.have("heading", "header_cell")).tolist()

    def of(self, heading: int, last: int) -> str:
        """The name that the heading's own permalink points to, or else the nearest. `last` is its last descendant."""
        at = bisect_left(self._named, heading)
        inside = self._named[at : bisect_right(self._named, last)]
        names = [self._names[element] for element in (*inside, *self._before(heading, at))]
        if len(names) > 1:
            for link in self._self_links[bisect_left(self._self_links, heading) : bisect_right(self._self_links, last)]:
                if (target := unquote(self._elements.value(link, "href")[1:])) in names:
                    return target
        return names[0] if names else ""

    def _before(self, heading: int, at: int) -> list[int]:
        """The named elements that open with the heading, the innermost first; then the empty ones just before it."""
        first = earliest = self._first[heading]
        while earliest > max(first - 2, 0) and self._is_label[earliest - 1]:
            earliest -= 1
        around, empty = [], []
        while at and self._first[element := self._named[at - 1]] >= earliest:
            at -= 1
            if self._stop[element] > first:
                around.append(element)
            elif self._first[element] == first and not self._elements.source(element).strip():
                empty.append(element)
        return around + empty
