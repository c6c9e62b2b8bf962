"""Writes chosen blocks out as lines, with quoted messages marked."""

import re

import numpy as np

from onefold.crawler.extraction.blocks import Blocks
from onefold.crawler.extraction.elements import NEW_CELL, TAG
from onefold.crawler.extraction.roles import has_any
from onefold.crawler.extraction.words import Mask

_ANCHOR_SIGNS = "¶🔗\uf0c1"  # what manuals put after a heading, as a link to it
_QUOTE_SIGNS = re.compile(r"^(?:> ?)+", re.MULTILINE)


def _quoted(blocks: Blocks, is_reply: bool) -> Mask:
    """Which blocks quote another message. Elsewhere than in a reply, a <blockquote> is the page's own text."""
    elements, own = blocks.elements, blocks.own_roles
    is_quote = np.zeros(len(elements), np.bool_)
    if is_reply:
        is_message = has_any(own, "post", "named_body")  # some forums set each post in a <blockquote>
        is_quote = has_any(own, "quote") | ((elements.tags == TAG["blockquote"]) & ~is_message)
    is_quote[[element for element, kind in elements.values("type", "blockquote").items() if kind == "cite"]] = True
    return blocks.within(is_quote)


def as_lines(blocks: Blocks, chosen: Mask, is_reply: bool = False) -> str:
    """A line for each block, but one for all the cells of a row."""
    numbers = np.flatnonzero(chosen)
    rows = np.cumsum(blocks.breaks != NEW_CELL)[numbers]
    is_quote = _quoted(blocks, is_reply)[numbers].tolist()
    pieces = []
    for text, same_row, quotes in zip(
        blocks.texts(numbers), [False, *(rows[1:] == rows[:-1]).tolist()][: len(rows)], is_quote, strict=True
    ):
        pieces.append(" " if same_row else "\n> " if quotes else "\n")
        pieces.append(text.replace("\n", "\n> ") if quotes else text)
    text = "".join(pieces)[1:]
    if any(sign in text for sign in _ANCHOR_SIGNS):
        text = re.sub(f"(?m) ?[{_ANCHOR_SIGNS}]$", "", text)
    return _QUOTE_SIGNS.sub("> ", text) if is_reply else text
