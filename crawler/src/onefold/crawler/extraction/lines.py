"""Writes blocks out as lines, with quoted messages marked, and describes each for its site's template."""

import re
from collections.abc import Iterator

import numpy as np
from xxhash import xxh32_intdigest

from onefold.crawler.extraction.blocks import Blocks
from onefold.crawler.extraction.elements import NEW_CELL, TAG
from onefold.crawler.extraction.headings import headings_of
from onefold.crawler.extraction.pieces import (
    CHOSEN,
    DOUBTFUL,
    FIXED,
    LINK,
    MENU,
    RECOVERABLE,
    TAIL,
    TYPED,
    Piece,
    joined,
)
from onefold.crawler.extraction.places import places_of
from onefold.crawler.extraction.roles import has_any
from onefold.crawler.extraction.teasers import LINKED_SHARE
from onefold.crawler.extraction.words import Integers, Mask
from onefold.dedup_core.document import Section

MENU_SIZE = 45  # of the words between a menu's links
TYPED_SHARE = 0.4  # a page with so much of its text in <pre> may be a mail or a plain text, whose lines are not code
END_LINES = 30  # at each end of such a block, where a mailing list's footer may be, each line is a piece

_QUOTE_SIGNS = re.compile(r"\n(?:> ?)+")
_BRACKETED_END = re.compile(r"(?<=\S)[ \t]+([(\[][\w ]{1,30}[)\]])\Z")
_LINE = re.compile(r"\n+[^\n]*")


def as_lines(blocks: Blocks, chosen: Mask) -> tuple[str, tuple[Section, ...]]:
    """The text, with a line for each block but one for all the cells of a row; and its outline."""
    return joined(pieces_of(blocks, chosen * CHOSEN))


def pieces_of(blocks: Blocks, traits: Integers, is_reply: bool = False) -> list[Piece]:
    """Of the blocks that have any traits. The traits that follow from a block's markup are added here."""
    numbers, is_chosen = np.flatnonzero(traits), traits & CHOSEN != 0
    is_typed = blocks.have("preformatted") & ~blocks.have("marked_code")
    is_typed &= blocks.sizes[is_chosen & is_typed].sum() >= TYPED_SHARE * blocks.sizes[is_chosen].sum()
    is_code = blocks.have("code") & ~is_typed
    is_link, is_control = blocks.linked >= LINKED_SHARE * blocks.sizes, blocks.have("control", "summary")
    rows = np.cumsum(blocks.breaks != NEW_CELL)
    links, unlinked = (np.bincount(rows, column)[rows] for column in (blocks.links, blocks.sizes - blocks.linked))
    is_menu = (links > 1 + blocks.have("cell")) & (unlinked <= MENU_SIZE)  # two links in a row may be two facts
    traits = traits | np.where(
        is_code, FIXED, is_link * LINK | is_menu * MENU | is_control * (DOUBTFUL | LINK | MENU) | is_typed * TYPED
    )
    traits |= (blocks.have("definitions") & (traits & (CHOSEN | LINK) == CHOSEN)) * FIXED
    # A row's cells are one piece, unless the model has parted them.
    rows = (rows * 2 * RECOVERABLE + (traits & (RECOVERABLE | CHOSEN)))[numbers]
    has_tail = (traits & (CHOSEN | RECOVERABLE) != 0) & ~blocks.have("code", "cell") & (blocks.tail_owners > 0)
    places = places_of(blocks.elements.parents, blocks.elements.tags, blocks.first_names)
    headings = headings_of(blocks, traits & (CHOSEN | RECOVERABLE) != 0)
    columns = [blocks.indents, np.where(has_tail, blocks.tails, blocks.ends), blocks.ends, traits]
    columns += [places[blocks.owners], places[blocks.tail_owners], _quoted(blocks, is_reply)]
    pieces: list[Piece] = []
    line, previous_row = Piece(""), -1
    for block, row, start, tail, end, own_traits, place, tail_place, quotes in zip(
        numbers.tolist(), rows.tolist(), *(column[numbers].tolist() for column in columns), strict=True
    ):
        if row == previous_row:
            line.text += " " + blocks.characters[start:tail]
            line.traits = _row_traits(line.traits, own_traits)
        else:
            text = "\n" + blocks.characters[start:tail]
            text = text.replace("\n", "\n> ") if quotes else text
            text = _QUOTE_SIGNS.sub("\n> ", text) if is_reply else text
            if block in headings:
                pieces.append(Piece(text, place, own_traits, *headings[block]))
            elif own_traits & TYPED:
                pieces += _typed_pieces(blocks, Piece(text, place, own_traits))
            else:
                pieces.append(Piece(text, place, own_traits))
            line, previous_row = pieces[-1], row
        if tail < end:
            pieces.append(Piece(blocks.characters[tail:end], tail_place, own_traits & CHOSEN | TAIL))
    return pieces


def _row_traits(row: int, cell: int) -> int:
    """A row is a fact, such as a price, and stays; unless it is a bar of links, which old sites set in a table."""
    is_bar = row & MENU or (row & cell & DOUBTFUL and (row | cell) & LINK)
    return row & (CHOSEN | RECOVERABLE) | row & cell & DOUBTFUL | (MENU if is_bar else FIXED)


def _typed_pieces(blocks: Blocks, block: Piece) -> Iterator[Piece]:
    """Its lines. A link in brackets that ends one is a tail; having no markup of its own, its words are its place."""
    lines = _LINE.findall(block.text)
    if len(lines) > 2 * END_LINES:
        lines[END_LINES:-END_LINES] = ["".join(lines[END_LINES:-END_LINES])]
    for line in lines:
        end = line.endswith((")", "]")) and _BRACKETED_END.search(line)
        if end and any(f">{words}</a>" in blocks.elements.html for words in (end[1], end[1][1:-1])):
            yield Piece(line[: end.start()], block.place, block.traits)
            yield Piece(end[0], xxh32_intdigest(end[1].encode()), block.traits & CHOSEN | TAIL | LINK)
        else:
            yield Piece(line, block.place, block.traits)


def _quoted(blocks: Blocks, is_reply: bool) -> Mask:
    """Which blocks quote another message. Elsewhere than in a reply, a <blockquote> is the page's own text."""
    elements, own = blocks.elements, blocks.own_roles
    is_quote = np.zeros(len(elements), np.bool_)
    if is_reply:
        is_message = has_any(own, "post", "named_body")  # some forums set each post in a <blockquote>
        is_quote = has_any(own, "quote") | ((elements.tags == TAG["blockquote"]) & ~is_message)
    is_quote[[element for element, kind in elements.values("type", "blockquote").items() if kind == "cite"]] = True
    return blocks.within(is_quote)
