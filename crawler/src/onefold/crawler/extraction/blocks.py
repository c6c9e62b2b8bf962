"""Cuts a page's text into blocks: paragraphs, headings, cells, items and the lines between <br> tags."""

import numpy as np
from numpy.typing import NDArray

from onefold.crawler.extraction.decorations import decorations
from onefold.crawler.extraction.elements import ABUTTING, NEW_CELL, Elements, character_at
from onefold.crawler.extraction.places import first_names
from onefold.crawler.extraction.roles import ROLE, has_any, inherited, names_of, own_roles
from onefold.crawler.extraction.words import (
    CAPITAL,
    DIGIT,
    INVISIBLE,
    KINDS,
    LAST_CODE,
    LETTER,
    SPACE,
    SYLLABLE,
    SYMBOL,
    WIDTHS,
    Codes,
    Floats,
    Integers,
    words_in,
)
from onefold.dedup_core.jit import kernel, lean_kernel

# The columns of the kernel's table. After them comes a count for each kind of character.
_OWNER, _POSITION, _INDENT, _START, _END, _BREAK, _TAIL, _TAIL_OWNER = range(8)
_SIZE, _LINKED, _PAGE_LINKED, _LINKS, _FIRST_LINK, _KINDS = range(8, 14)
_LINK_ROLE, _PAGE_LINK_ROLE = ROLE["link"], ROLE["page_link"]
_CODE_ROLE, _PRE_ROLE, _CODE_LINES_ROLE = ROLE["code"], ROLE["preformatted"], ROLE["code_lines"]
_DECORATION_ROLE, _LABEL_ROLE = ROLE["decoration"], ROLE["label"]
_TAIL_ROLES = ROLE["link"] | ROLE["control"] | ROLE["named_span"]  # what a template may add to the end of a line
_NEWLINE, _TAB, _BLANK = map(ord, "\n\t ")


class Blocks:
    """A page's blocks in order, as columns. A size counts characters, each by its width in `words.WIDTHS`."""

    def __init__(self, elements: Elements) -> None:
        self.elements = elements
        self.names = names_of(elements)
        self.first_names = first_names(elements)
        self.own_roles = own_roles(elements, self.names, self.first_names)
        is_decoration = decorations(elements, self.own_roles, inherited(self.own_roles, elements.parents))
        self.own_roles[is_decoration] |= _DECORATION_ROLE
        self.element_roles = inherited(self.own_roles, elements.parents)
        tree = elements.parents, elements.starts, elements.ends, self.element_roles
        self.codes, table = _cut(elements.codes, elements.runs, *tree, KINDS, WIDTHS)
        columns = np.ascontiguousarray(table.T)
        self.owners: Integers = columns[_OWNER]  # the innermost element that holds all of the block
        self.breaks: Integers = columns[_BREAK]
        self.positions: Integers = columns[_POSITION]  # in the HTML
        self.indents: Integers = columns[_INDENT]  # where a preformatted block's indentation begins, before its start
        self.starts: Integers = columns[_START]
        self.ends: Integers = columns[_END]
        self.tail_owners: Integers = columns[_TAIL_OWNER]  # the link, button or label that ends the block, or 0
        self.tails: Integers = columns[_TAIL]  # where that element begins
        self.sizes: Integers = columns[_SIZE]
        self.linked: Integers = columns[_LINKED]
        self.page_linked: Integers = columns[_PAGE_LINKED]
        self.links: Integers = columns[_LINKS]
        self.first_link: Integers = columns[_FIRST_LINK]  # the <a> element, or 0
        self.kind_counts: Integers = columns[_KINDS:]
        self.roles = self.element_roles[self.owners]
        self.words = words_in(self.codes, self.starts, self.ends)
        # The blocks that begin within an element are those from its `first` up to its `stop`.
        self.first = np.searchsorted(self.positions, elements.starts)
        self.stop = np.searchsorted(self.positions, elements.ends)
        self.begin_with_heading = np.concatenate((self.have("heading"), [False]))[self.first]  # for each element
        self.characters = self.codes.tobytes().decode("utf-32-le")

    def __len__(self) -> int:
        return len(self.owners)

    def text(self, block: int) -> str:
        return self.characters[self.starts[block] : self.ends[block]]

    def texts(self, blocks: Integers) -> list[str]:
        spans = zip(self.starts[blocks].tolist(), self.ends[blocks].tolist(), strict=True)
        return [self.characters[start:end] for start, end in spans]

    def text_within(self, element: int, limit: int) -> str:
        """The element's blocks on one line without its buttons, or "" if they have more characters than the limit."""
        first, stop = self.first[element], self.stop[element]
        if first == stop or self.ends[stop - 1] - self.starts[first] > limit:
            return ""
        blocks = np.arange(first, stop)
        return " ".join(self.texts(blocks[(self.roles[blocks] & ROLE["control"] == 0) | (blocks == first)]))

    def have(self, *roles: str) -> NDArray[np.bool_]:
        """Which blocks lie within an element that has any of the roles."""
        return has_any(self.roles, *roles)

    def within(self, elements: NDArray[np.bool_]) -> NDArray[np.bool_]:
        """Which blocks lie within one of these elements."""
        return inherited(elements.astype(np.int64), self.elements.parents)[self.owners].astype(np.bool_)

    def roles_within(self, counted: NDArray[np.bool_]) -> Integers:
        """The roles that each block has from these elements alone."""
        return inherited(np.where(counted, self.own_roles, 0), self.elements.parents)[self.owners]

    def elements_around(self, block: int) -> NDArray[np.bool_]:
        around: NDArray[np.bool_] = (self.first <= block) & (block < self.stop)
        return around

    def block_of(self, element: int) -> int:
        """The first block that has text of an element within a line."""
        return max(int(self.first[element] - (self.first[element] == self.stop[element])), 0)

    def totals(self, values: NDArray[np.number] | NDArray[np.bool_]) -> Floats:
        """For each element, the sum of its blocks' values."""
        return _totals(values.astype(np.float64, copy=False), self.first, self.stop)


@kernel
def _totals(values: Floats, first: Integers, stop: Integers) -> Floats:
    sums, totals = np.zeros(len(values) + 1), np.empty(len(first))
    for at, value in enumerate(values):
        sums[at + 1] = sums[at] + value
    for element in range(len(first)):
        totals[element] = sums[stop[element]] - sums[first[element]]
    return totals


@lean_kernel
def _are_two_words(before: int, kind: int, roles_before: int, roles: int) -> bool:
    """Whether elements that abut hold two words, which a style sheet sets apart, rather than the parts of one."""
    if before > SYLLABLE or kind > SYLLABLE or roles & _CODE_ROLE:
        return False
    changes = (before == LETTER and kind == CAPITAL) or (before == DIGIT) != (kind == DIGIT)
    return (changes and max(before, kind) <= DIGIT) or roles & roles_before & _LINK_ROLE != 0


@kernel
def _cut(
    html: Codes,
    runs: Integers,
    parents: Integers,
    element_starts: Integers,
    element_ends: Integers,
    element_roles: Integers,
    kinds: NDArray[np.uint8],
    widths: Integers,
) -> tuple[Codes, Integers]:
    """The blocks' characters, and a row for each block.

    White space becomes one blank, except in code, which keeps all but that at the end of a line. It is written ahead
    of `length`, and counts only if a character of the same block follows.
    """
    text, table = np.empty(len(html), np.uint32), np.empty((len(runs), _KINDS + SYMBOL + 1), np.int64)
    length, block, gap, before, roles_before, link_before = 0, -1, 0, SPACE, 0, 0
    spaces = line = 0  # how much white space waits, and how much of that lies before the current line
    outermost = 0  # the element within the block that holds the latest run
    for run in range(len(runs)):
        element, at, end = runs[run, 0], runs[run, 1], runs[run, 2]
        roles, gap, size = element_roles[element], max(gap, runs[run, 3]), 0
        if runs[run, 3] >= NEW_CELL:
            spaces = line = 0
        if roles & _DECORATION_ROLE:
            continue
        opens_label = roles & (_LABEL_ROLE | _CODE_ROLE) == _LABEL_ROLE and element_starts[element] == at
        run_start, is_spaced = length, roles & _PRE_ROLE != 0
        if roles & _CODE_LINES_ROLE and not is_spaced:  # a line break here only shows how the HTML is laid out
            is_spaced = _NEWLINE not in html[at:end]
        while at < end:
            code, at = character_at(html, at)
            kind = kinds[min(code, LAST_CODE)]
            if kind == SPACE and is_spaced:
                if code == _NEWLINE:
                    spaces, line = line, line + 1
                text[length + spaces] = code if code in (_NEWLINE, _TAB) else _BLANK
                spaces += 1
            elif kind == SPACE and not spaces and gap < NEW_CELL:
                text[length], spaces = _BLANK, 1
            if kind in (SPACE, INVISIBLE):
                continue
            if gap >= NEW_CELL:
                block += 1
                row = table[block]
                row[:] = 0
                row[_OWNER], row[_POSITION], row[_BREAK] = element, runs[run, 1], gap
                row[_INDENT], row[_START], link_before = length + line, length + spaces, 0
            elif spaces:
                size += 1
            elif (gap == ABUTTING and _are_two_words(before, kind, roles_before, roles)) or (
                opens_label and not size and max(before, kind) <= DIGIT
            ):
                text[length], spaces, size = _BLANK, 1, size + 1
            text[length + spaces] = code
            table[block, _KINDS + kind] += 1
            length, size, gap, before = length + spaces + 1, size + widths[kind], 0, kind
            spaces = line = 0
        if not size:
            continue
        row, roles_before = table[block], roles
        while element_ends[row[_OWNER]] < end:
            row[_OWNER] = parents[row[_OWNER]]
        row[_END] = length
        inline = element
        while element_starts[parents[inline]] > row[_POSITION]:
            inline = parents[inline]
        if inline != outermost:
            row[_TAIL], row[_TAIL_OWNER], outermost = run_start, 0, inline
        if roles & _TAIL_ROLES and element_starts[inline] > row[_POSITION]:
            row[_TAIL_OWNER] = element
        row[_SIZE] += size
        row[_PAGE_LINKED] += size if roles & _PAGE_LINK_ROLE else 0
        if roles & _LINK_ROLE:
            while element_roles[parents[element]] & _LINK_ROLE:
                element = parents[element]
            row[_LINKED] += size
            row[_LINKS] += element != link_before
            row[_FIRST_LINK], link_before = row[_FIRST_LINK] or element, element
    return text[:length], table[: block + 1]
