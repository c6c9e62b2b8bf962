"""A page's elements, attributes and runs of text as flat arrays.

An HTML5 parser mends the markup and writes it out again, with every element closed and every value in double quotes. A
kernel then reads that in one pass, which is many times as fast as visiting the parser's tree from Python.
"""

from functools import cached_property

import numpy as np
from lxml import etree
from numpy.typing import NDArray
from resiliparse.parse.html import HTMLTree
from resiliparse.parse.html.exception import CSSParserException

from onefold.crawler.extraction.words import Codes, Integers, codes_of, mixed, name_hash
from onefold.dedup_core.errors import InputError
from onefold.dedup_core.jit import kernel, lean_kernel

MAX_NESTING = 1000  # twice what browsers show
MANY_TAGS = 20_000  # with more, deep nesting could stall the HTML5 parser itself
SELECTED = "data-onefold-selected"  # marks the elements that a user's selector matches

# What separates a run of text from the one before it.
JOINED, ABUTTING, NEW_CELL, NEW_LINE, NEW_BLOCK = range(5)
_EMPTY, _RAW, _UNSEEN = 1, 2, 4  # has no end tag; holds no markup; its text is not the page's

_BLOCKS = (
    "address article aside blockquote body button caption center dd details dialog dir div dl dt fieldset figcaption "
    "figure footer form h1 h2 h3 h4 h5 h6 header hgroup hr legend li listing main menu nav noscript ol p pre search "
    "section select summary table template textarea tr ul xmp"
)
_INLINE = "a abbr b code em html i label small span strong time"
_TRAITS = {
    _EMPTY: "area base basefont bgsound br col embed frame hr img input keygen link meta param source track wbr",
    _RAW: "iframe noembed noframes plaintext script style xmp",
    _UNSEEN: "annotation audio canvas datalist iframe noembed noframes rp rt rtc script select style svg textarea "
    "title video",
}
TAGS = ["", *sorted({*f"{_BLOCKS} {_INLINE} td th {' '.join(_TRAITS.values())}".split()}, key=name_hash)]
ATTRIBUTES = ["", *sorted(
    f"aria-controls aria-modal class content data-testid datetime hidden href hreflang id "
    f"itemprop itemtype lang name property rel role src style title type {SELECTED}".split(),
    key=name_hash,
)]  # fmt: skip
TAG = {name: number for number, name in enumerate(TAGS)}
ATTRIBUTE = {name: number for number, name in enumerate(ATTRIBUTES)}

_BREAKS = dict.fromkeys(_BLOCKS.split(), NEW_BLOCK) | {"td": NEW_CELL, "th": NEW_CELL, "br": NEW_LINE, "span": ABUTTING}
_TAG_TABLE = np.array(
    [
        [name_hash(tag) for tag in TAGS],
        [_BREAKS.get(tag, JOINED) for tag in TAGS],
        [sum(trait for trait, tags in _TRAITS.items() if tag in tags.split()) for tag in TAGS],
    ]
)
_ATTRIBUTE_HASHES = np.array(list(map(name_hash, ATTRIBUTES)))
_OPEN, _CLOSE, _SLASH, _BANG, _QUESTION, _DASH, _QUOTE, _EQUALS, _SPACE, _AMPERSAND, _SEMICOLON = map(
    ord, '<>/!?-"= &;'
)


class Elements:
    """Elements are numbered in the page's order, so a parent comes before its children. Number 0 is the document.

    Positions are in `html` and in `codes`. What is inside an unseen element, such as an <svg>, is left out.
    """

    def __init__(self, html: str, selector: str = "") -> None:
        self.html = _mended(html, selector)
        self.codes = codes_of(self.html)
        elements, attributes, self.runs, depth = _scan(self.codes, _TAG_TABLE, _ATTRIBUTE_HASHES)
        if depth > MAX_NESTING:
            raise _too_deep()
        self.tags, self.parents, self.starts, self.ends = np.ascontiguousarray(elements.T)
        self.owners, self.names, self.value_starts, self.value_ends = np.ascontiguousarray(attributes.T)

    def __len__(self) -> int:
        return len(self.tags)

    def tagged(self, tag: str) -> list[int]:
        found: list[int] = np.flatnonzero(self.tags == TAG[tag]).tolist()
        return found

    def values(self, attribute: str, tag: str = "", *, sample: int = 0) -> dict[int, str]:
        """The attribute's value for each element that has it, or each with this tag; or an even `sample` of them."""
        found = (self.names == ATTRIBUTE[attribute]).nonzero()[0]
        if not len(found):
            return {}
        if tag:
            found = found[self.tags[self.owners[found]] == TAG[tag]]
        if sample:
            found = found[:: len(found) // sample + 1]
        return dict(zip(self.owners[found].tolist(), self.values_at(found), strict=True))

    @cached_property
    def ids(self) -> dict[int, str]:
        return self.values("id")

    def values_at(self, attributes: Integers) -> list[str]:
        spans = zip(self.value_starts[attributes].tolist(), self.value_ends[attributes].tolist(), strict=True)
        html = self.html
        return [_unescaped(value) if "&" in (value := html[start:end]) else value for start, end in spans]

    def value(self, element: int, attribute: str) -> str:
        first, stop = self.owners.searchsorted((element, element + 1)).tolist()
        names = self.names[first:stop].tolist()
        if ATTRIBUTE[attribute] not in names:
            return ""
        at = first + names.index(ATTRIBUTE[attribute])
        return _unescaped(self.html[self.value_starts[at] : self.value_ends[at]])

    def source(self, element: int) -> str:
        """What stands between the element's tags."""
        return self.html[self.starts[element] : self.ends[element]]


def _unescaped(value: str) -> str:
    """The parser writes only these entities in a value."""
    for entity, character in ("&quot;", '"'), ("&nbsp;", "\xa0"), ("&lt;", "<"), ("&gt;", ">"), ("&amp;", "&"):
        value = value.replace(entity, character)
    return value


def _too_deep() -> InputError:
    return InputError(f"the HTML nests elements more than {MAX_NESTING:,} deep: close its tags, or give its text")


def _mended(html: str, selector: str) -> str:
    encoded = html.encode(errors="replace")
    if encoded.count(b"<") > MANY_TAGS:
        parser = etree.HTMLParser(huge_tree=True, encoding="utf-8")  # gives up at twice our limit, in linear time
        etree.fromstring(encoded, parser)
        if any("depth" in error.message for error in parser.error_log.filter_from_fatals()):
            raise _too_deep()
    document = HTMLTree.parse_from_bytes(encoded).document
    assert document is not None
    try:
        for element in document.query_selector_all(selector).values() if selector else ():
            element.set_attribute(SELECTED, "")
        return str(document.html)
    except CSSParserException:
        del document  # only its own thread may free it, and the traceback may pass to another
    raise InputError(f"{selector!r} is not a CSS selector: give one such as 'main' or 'div.post'")


@lean_kernel
def character_at(html: Codes, at: int) -> tuple[int, int]:
    """The character that begins here, and where the next begins. The parser writes only four entities in text."""
    if html[at] != _AMPERSAND or at + 6 > len(html):
        return html[at], at + 1
    if html[at + 3] == _SEMICOLON:
        return (ord("<") if html[at + 1] == ord("l") else ord(">")), at + 4
    if html[at + 4] == _SEMICOLON:
        return _AMPERSAND, at + 5
    return (_SPACE, at + 6) if html[at + 5] == _SEMICOLON else (_AMPERSAND, at + 1)


@lean_kernel
def _find(html: Codes, at: int, code: int) -> int:
    while at < len(html) and html[at] != code:
        at += 1
    return at


@lean_kernel
def _name(html: Codes, at: int, known: Integers) -> tuple[int, int]:
    """The place in `known`, which is sorted, of the name that begins here, or 0; and where the name ends."""
    value = 0
    while at < len(html) and html[at] != _SPACE and html[at] != _CLOSE and html[at] != _EQUALS:
        value = mixed(value, html[at])
        at += 1
    low, high = 0, len(known)
    while high - low > 1:
        middle = (low + high) // 2
        low, high = (middle, high) if known[middle] <= value else (low, middle)
    return (low if known[low] == value else 0), at


@lean_kernel
def _comment_end(html: Codes, at: int) -> int:
    """`at` is the start of a comment or a declaration."""
    is_comment = at + 3 < len(html) and html[at + 2] == _DASH and html[at + 3] == _DASH
    at = _find(html, at + 6 if is_comment else at, _CLOSE)
    while is_comment and at < len(html) and not (html[at - 1] == _DASH and html[at - 2] == _DASH):
        at = _find(html, at + 1, _CLOSE)
    return at + 1


@lean_kernel
def _end_tag(html: Codes, at: int, tag: int, known: Integers) -> int:
    at = _find(html, at, _OPEN)
    while at + 1 < len(html) and not (html[at + 1] == _SLASH and _name(html, at + 2, known)[0] == tag):
        at = _find(html, at + 1, _OPEN)
    return at


@kernel
def _scan(html: Codes, tag_table: Integers, attribute_hashes: Integers) -> tuple[Integers, Integers, Integers, int]:
    """Rows of (tag, parent, start, end), (owner, name, start, end) and (element, start, end, break); and the depth."""
    tag_hashes, breaks, traits = tag_table[0], tag_table[1], tag_table[2]
    tag_room = attribute_room = 2
    for code in html:
        tag_room += code == _OPEN
        attribute_room += code == _SPACE
    elements, runs = np.empty((tag_room, 4), np.int64), np.empty((tag_room, 4), np.int64)
    attributes = np.empty((attribute_room, 4), np.int64)
    _put(elements, 0, 0, 0, 0, len(html))
    element_count, attribute_count, run_count = 1, 0, 0
    at = current = depth = deepest = unseen = 0  # `unseen` counts the open elements from an unseen one inwards
    gap, after_end_tag = NEW_BLOCK, False
    while at + 1 < len(html):
        if html[at] != _OPEN:
            end = _find(html, at, _OPEN)
            if not unseen:
                _put(runs, run_count, current, at, end, gap)
                run_count, gap, after_end_tag = run_count + 1, JOINED, False
            at = end
        elif html[at + 1] == _BANG or html[at + 1] == _QUESTION:
            at = _comment_end(html, at)
        elif html[at + 1] == _SLASH:
            tag, end = _name(html, at + 2, tag_hashes)
            if not traits[tag] & _EMPTY and depth:
                depth, unseen = depth - 1, max(unseen - 1, 0)
                if not unseen:
                    elements[current, 3], current = at, elements[current, 1]
                    gap, after_end_tag = max(gap, breaks[tag]), True
            at = _find(html, end, _CLOSE) + 1
        else:
            tag, at = _name(html, at + 1, tag_hashes)
            while at < len(html) and html[at] != _CLOSE:
                is_named = html[at] == _SPACE
                name, start = _name(html, at + 1, attribute_hashes)
                end = at = start
                if at + 1 < len(html) and html[at] == _EQUALS and html[at + 1] == _QUOTE:
                    start, end = at + 2, _find(html, at + 2, _QUOTE)
                    at = end + 1
                if name and is_named and not unseen:
                    _put(attributes, attribute_count, element_count, name, start, end)
                    attribute_count += 1
            at = min(at + 1, len(html))
            has_inside = not traits[tag] & _EMPTY
            if not unseen:
                _put(elements, element_count, tag, current, at, len(html) if has_inside else at)
                current = element_count if has_inside else current
                element_count += 1
                gap = max(gap, breaks[tag], ABUTTING if after_end_tag else JOINED)
            if has_inside:
                depth, deepest = depth + 1, max(deepest, depth + 1)
                unseen += unseen > 0 or traits[tag] & _UNSEEN > 0
            if traits[tag] & _RAW:
                start, at = at, _end_tag(html, at, tag, tag_hashes)
                if not unseen:
                    _put(runs, run_count, current, start, at, gap)
                    run_count += 1
    return elements[:element_count], attributes[:attribute_count], runs[:run_count], deepest


@lean_kernel
def _put(table: NDArray[np.int64], row: int, first: int, second: int, third: int, fourth: int) -> None:
    table[row, 0], table[row, 1], table[row, 2], table[row, 3] = first, second, third, fourth
