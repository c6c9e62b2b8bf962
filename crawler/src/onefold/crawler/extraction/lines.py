"""Writes chosen blocks out as lines, with quoted messages marked."""

import re

import numpy as np

from onefold.crawler.extraction.blocks import Blocks
from onefold.crawler.extraction.elements import NEW_CELL, TAG
from onefold.crawler.extraction.headings import headings_of
from onefold.crawler.extraction.roles import has_any
from onefold.crawler.extraction.words import Mask
from onefold.dedup_core.document import Section

_ANCHOR_SIGNS = "¶🔗\uf0c1"  # what manuals put after a heading, as a link to it
_QUOTE_SIGNS = re.compile(r"\n(?:> ?)+")


def _quoted(blocks: Blocks, is_reply: bool) -> Mask:
    """Which blocks quote another message. Elsewhere than in a reply, a <blockquote> is the page's own text."""
    elements, own = blocks.elements, blocks.own_roles
    is_quote = np.zeros(len(elements), np.bool_)
    if is_reply:
        is_message = has_any(own, "post", "named_body")  # some forums set each post in a <blockquote>
        is_quote = has_any(own, "quote") | ((elements.tags == TAG["blockquote"]) & ~is_message)
    is_quote[[element for element, kind in elements.values("type", "blockquote").items() if kind == "cite"]] = True
    return blocks.within(is_quote)


def as_lines(blocks: Blocks, chosen: Mask, is_reply: bool = False) -> tuple[str, tuple[Section, ...]]:
    """The text, with a line for each block but one for all the cells of a row; and its outline."""
    numbers = np.flatnonzero(chosen)
    rows = np.cumsum(blocks.breaks != NEW_CELL)[numbers]
    joins_row = [False, *(rows[1:] == rows[:-1]).tolist()][: len(rows)]
    spans = zip(blocks.indents[numbers].tolist(), blocks.ends[numbers].tolist(), strict=True)
    texts = [blocks.characters[start:end] for start, end in spans]
    if any(sign in blocks.characters for sign in _ANCHOR_SIGNS):
        texts = [text.rstrip(_ANCHOR_SIGNS).rstrip() for text in texts]
    headings, outline = headings_of(blocks, chosen), []
    pieces: list[str] = []
    length = -1  # the first line has no break before it
    for block, text, same_row, quotes in zip(
        numbers.tolist(), texts, joins_row, _quoted(blocks, is_reply)[numbers].tolist(), strict=True
    ):
        if not text:
            continue
        piece = (" " if same_row else "\n") + text
        piece = piece.replace("\n", "\n> ") if quotes else piece
        if heading := headings.get(block):
            outline.append(Section(length + 1, heading.level, " ".join(text.split()), heading.anchor))
        pieces.append(_QUOTE_SIGNS.sub("\n> ", piece) if is_reply else piece)
        length += len(pieces[-1])
    return "".join(pieces)[1:], tuple(outline)
