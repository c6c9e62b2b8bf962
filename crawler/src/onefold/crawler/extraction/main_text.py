"""Chooses a page's content from its rated blocks, and writes it out as lines."""

import re

import numpy as np
from numpy.typing import NDArray

from onefold.crawler.extraction.blocks import Blocks
from onefold.crawler.extraction.elements import NEW_CELL, TAG
from onefold.crawler.extraction.features import Layout
from onefold.crawler.extraction.roles import ROLE, inherited
from onefold.crawler.extraction.words import Floats

Mask = NDArray[np.bool_]

# The best F1 is expected by keeping the blocks whose chance is over half of it. The cut is set lower, because lost text
# can be neither found nor compared, while a stray line does little harm.
LENIENCY = 0.85
CORE_SHARE = 0.9  # of the chosen text: the innermost element that has so much is the content's container
STORY_SIZE = 200  # with less than this beside them, the comments are what the page is about
NOTICE_SIZE = 3000  # a dialog with more text than this may be the page itself

_STRUCTURES = ("preformatted", "cell", "definitions", "panel")
_SURROUNDINGS = (
    "nav", "header", "footer", "aside", "dialog", "form", "named_nav", "named_footer", "named_sidebar", "comments",
    "related", "promotion", "consent", "byline", "signature", "teaser",
)  # fmt: skip
_ANCHOR_SIGN = re.compile(r" ?[¶🔗\uf0c1]$", re.MULTILINE)  # what manuals put after a heading, as a link to it
_QUOTE_SIGNS = re.compile(r"^(?:> ?)+", re.MULTILINE)


def choose(layout: Layout, chances: Floats, is_thread: bool) -> Mask:
    """Which blocks are content. None are on a page that has only a cookie or login dialog."""
    blocks, sizes = layout.blocks, layout.sizes
    roles = blocks.roles_within(~blocks.elements_around(layout.headline))
    is_comment = roles & ROLE["comments"] != 0
    if not is_thread and (chances * sizes)[~is_comment].sum() >= STORY_SIZE and _is_comment_section(layout, is_comment):
        chances = np.where(is_comment, 0, chances)
    order = np.argsort(-chances)
    expected = np.cumsum((chances * sizes)[order]) / (np.cumsum(sizes[order]) + chances @ sizes)
    chosen = chances >= min(LENIENCY * expected.max(), chances.max())
    if _is_notice(layout, chosen):
        return np.zeros_like(chosen)
    return chosen if is_thread else _completed(layout, chosen)


def _is_comment_section(layout: Layout, is_comment: Mask) -> bool:
    """Readers' comments are signed or dated, which a manual's section on comments and those in its code are not."""
    return np.count_nonzero(is_comment & layout.blocks.have("byline") & ~layout.blocks.have("code")) >= 2


def _is_notice(layout: Layout, chosen: Mask) -> bool:
    blocks = layout.blocks
    is_notice, size = blocks.have("consent", "dialog"), layout.sizes[chosen].sum()
    is_subject = is_notice[layout.headline] and layout.of_title[layout.headline] > 0.3
    return bool(size < NOTICE_SIZE and layout.sizes[chosen & is_notice].sum() > 0.8 * size and not is_subject)


def _completed(layout: Layout, chosen: Mask) -> Mask:
    """With the rest of the tables, definitions, code and panels in the content's container.

    Their short cells and links look like menus, and they are what tells two products or two manual pages apart.
    """
    blocks, numbers = layout.blocks, np.arange(len(chosen))
    content = layout.sizes * chosen
    shares = blocks.totals(content) / content.sum()
    core = layout.core(shares, CORE_SHARE)
    roles = blocks.roles_within(shares < CORE_SHARE)
    is_structure = roles & sum(ROLE[role] for role in _STRUCTURES) != 0
    is_surrounding = roles & sum(ROLE[role] for role in _SURROUNDINGS) != 0
    inside = (blocks.first[core] <= numbers) & (numbers < blocks.stop[core]) & (numbers > np.argmax(chosen))
    # A table counts only if the model chose some of it, or text after it: a page's last table may be its footer.
    begun = np.bincount(layout.groups, chosen)[layout.groups] > 0
    followed = numbers < len(chosen) - np.argmax(chosen[::-1])
    completed: Mask = chosen | (inside & is_structure & ~is_surrounding & (begun | followed))
    return completed


def quoted(blocks: Blocks, is_reply: bool) -> Mask:
    """Which blocks quote another message. Elsewhere than in a reply, a <blockquote> is the page's own text."""
    elements, own = blocks.elements, blocks.own_roles
    is_quote = np.zeros(len(elements), np.bool_)
    if is_reply:
        is_message = own & (ROLE["post"] | ROLE["named_body"]) != 0  # some forums set each post in a <blockquote>
        is_quote = (own & ROLE["quote"] != 0) | ((elements.tags == TAG["blockquote"]) & ~is_message)
    is_quote[[element for element, kind in elements.values("type", "blockquote").items() if kind == "cite"]] = True
    return inherited(is_quote.astype(np.int64), elements.parents)[blocks.owners] != 0


def written(blocks: Blocks, chosen: Mask, is_reply: bool = False) -> str:
    """A line for each block, but one for all the cells of a row."""
    numbers = np.flatnonzero(chosen)
    rows = np.cumsum(blocks.breaks != NEW_CELL)[numbers]
    is_quote = quoted(blocks, is_reply)[numbers].tolist()
    pieces = []
    for text, same_row, quotes in zip(blocks.texts(numbers), np.diff(rows, prepend=-1) == 0, is_quote, strict=True):
        pieces.append(" " if same_row else "\n> " if quotes else "\n")
        pieces.append(text.replace("\n", "\n> ") if quotes else text)
    text = _ANCHOR_SIGN.sub("", "".join(pieces)[1:])
    return _QUOTE_SIGNS.sub("> ", text) if is_reply else text
