"""Chooses a page's content from its rated blocks."""

import re

import numpy as np

from onefold.crawler.extraction.blocks import Blocks
from onefold.crawler.extraction.days import find_days
from onefold.crawler.extraction.elements import TAG, TAGS
from onefold.crawler.extraction.layout import Layout
from onefold.crawler.extraction.pieces import CHOSEN, DOUBTFUL, RECOVERABLE
from onefold.crawler.extraction.roles import ROLE, has_any
from onefold.crawler.extraction.teasers import LINKED_SHARE
from onefold.crawler.extraction.titles import letters
from onefold.crawler.extraction.words import DIGIT, Floats, Integers, Mask

CORE_SHARE = 0.9  # of the chosen text: the innermost element that has so much is the content's container
BEGUN_SHARE = 0.6  # a list or table of which so much is chosen is kept whole
TRAILING_CHANCE = 0.2  # is enough for a block in that container after the last one chosen
SURE_CHANCE, NEAR_CHANCE = 0.5, 0.04  # a block under the first is doubtful; one under the second is out of the question
NEAR_SIZE = 400  # a longer block that was not chosen says little of the template, and would make the draft large
PEERS = 3  # headings of the content, which show that others with the same markup belong to it too
EDGE_BLOCKS = 4  # at each end of the content, where a headline, dateline or notice may stand
DATELINE_SIZE, NOTICE_LINE_SIZE = 70, 200  # a longer line is content, whatever it has in it
STORY_SIZE = 200  # with less than this beside them, the comments are what the page is about
MENU_SIZE = 600  # more content than this outside <main> shows that the page has <main> in the wrong place
DIALOG_SIZE = 10_000  # a cookie dialog with more text than this may be the page itself

_IS_LIST = np.isin(TAGS, ["dl", "ol", "table", "ul"])
_AROUND = ("nav", "footer", "aside", "dialog", "form", "byline", "signature")
_AROUND_HEADINGS = ("nav", "footer", "aside", "dialog", "control", "hidden", "related", "promotion")
_NAMED_AROUND = (
    "header", "named_nav", "named_footer", "named_sidebar", "comments", "consent", "related", "promotion", "teaser"
)  # fmt: skip
_BESIDE_POSTS = (
    "nav", "footer", "aside", "dialog", "form", "signature", "hidden", "control", "named_sidebar", "named_footer",
    "related", "promotion",
)  # fmt: skip
_COPYRIGHT = re.compile(
    r"©|all rights reserved|版[权權]所有|(?:版[权權]|免[责責])[声聲]明[:：]|無断転載", re.IGNORECASE
)
_TIME_OR_BAR = re.compile(r"\d:\d\d|\|")


def choose(layout: Layout, chances: Floats, is_thread: bool) -> Mask:
    """Which blocks are content. None are on a page that has only a cookie dialog."""
    sizes, is_dialog = layout.sizes, _in_cookie_dialog(layout)
    if is_dialog.all():
        return ~is_dialog
    is_apart = is_dialog if is_thread else is_dialog | _in_comments(layout)
    if (chances * sizes)[~is_apart].sum() < STORY_SIZE:
        is_apart = is_dialog
    is_apart = is_apart | _menus_beside_main(layout, chances * ~is_apart)
    chances = np.where(is_apart, 0, chances)
    # A block is expected to raise the F1 if its chance is over half of the best F1 that can be expected.
    order = np.argsort(-chances)
    half_f1 = np.cumsum((chances * sizes)[order]) / (np.cumsum(sizes[order]) + chances @ sizes)
    chosen: Mask = chances >= min(half_f1.max(), chances.max())
    added = _code(layout, chosen)
    if not is_thread:
        added |= _completed(layout, chosen, chances) | _own_sections(layout, chosen)
    chosen |= added & ~is_apart
    chosen |= _headings(layout, chosen) & ~is_apart
    if not is_thread:  # there a term is an author, and its definition a profile
        chosen |= _definitions(layout, chosen) & ~is_apart
    return chosen


def _code(layout: Layout, chosen: Mask) -> Mask:
    """Code after the content's start, such as a commit's diff. It does not read like prose, but no menu is code."""
    blocks = layout.blocks
    is_code = blocks.have("code_lines") | (blocks.have("preformatted") & blocks.have("marked_code", "term"))
    if not is_code.any():
        return is_code
    is_code[: np.argmax(chosen)] = False
    is_beside = has_any(layout.inner_roles, *_AROUND, "hidden")
    is_beside |= has_any(layout.inner_roles, *_NAMED_AROUND) & ~blocks.have("term")  # a function may be named "share"
    found: Mask = is_code & ~is_beside & (blocks.linked < layout.sizes)
    return found


def _headings(layout: Layout, chosen: Mask) -> Mask:
    """The content's headings and terms. Being short, and often links to the page's own anchors, they look like menus.

    One belongs to the content if it stands over chosen text, or in the place of the content's other headings. So does
    a term between two chosen blocks, unless it is a link, as in a table of contents.
    """
    blocks, numbers = layout.blocks, np.arange(len(chosen))
    is_heading, is_term = blocks.have("heading", "term"), blocks.have("term")
    next_text = np.minimum.accumulate(np.where(is_heading, len(chosen), numbers)[::-1])[::-1]
    is_elsewhere = blocks.linked - blocks.page_linked > LINKED_SHARE * layout.sizes
    is_over_text = np.append(chosen, False)[next_text] & (numbers > min(int(np.argmax(chosen)), layout.headline))
    is_entry = is_term & (blocks.linked > LINKED_SHARE * layout.sizes)  # of a table of contents, unless it is defined
    outer = layout.containers[0]
    is_over_text &= next_text < blocks.stop[np.where(is_entry, outer, layout.outer[outer])]
    groups = layout.groups
    has_peers = np.bincount(groups, is_heading & (chosen | is_over_text))[groups] >= PEERS
    first, last = np.flatnonzero(chosen)[[0, -1]]
    is_among = has_peers | (is_term & ~is_entry & (first < numbers) & (numbers < last))
    is_beside = has_any(layout.inner_roles, *_AROUND_HEADINGS) | (has_any(layout.inner_roles, "byline") & ~is_term)
    found: Mask = is_heading & (is_over_text | (is_among & ~is_elsewhere)) & ~is_beside
    return found


def _definitions(layout: Layout, chosen: Mask) -> Mask:
    """The definitions of the chosen terms. A term that is mostly a link opens a teaser or a table of contents."""
    blocks = layout.blocks
    is_defined = chosen & blocks.have("term") & (blocks.linked - blocks.page_linked <= LINKED_SHARE * layout.sizes)
    is_definition = (blocks.elements.tags == TAG["dd"]) & np.append(False, is_defined)[blocks.first]
    is_text = (blocks.linked < LINKED_SHARE * layout.sizes) & ~has_any(layout.inner_roles, "control", "hidden")
    found: Mask = blocks.within(is_definition) & is_text
    return found


def _in_cookie_dialog(layout: Layout) -> Mask:
    """It is never content, though it reads like it. A page's own text on cookies has the headline, or no button."""
    blocks = layout.blocks
    is_dialog = has_any(blocks.own_roles, "dialog", "promotion") | (blocks.totals(blocks.have("control")) > 0)
    is_dialog &= has_any(blocks.own_roles, "consent") & (layout.element_sizes < DIALOG_SIZE)
    return blocks.within(is_dialog & ~layout.wrappers if layout.has_headline else is_dialog)


def _menus_beside_main(layout: Layout, chances: Floats) -> Mask:
    """Where <main> has only a sentence or two, the model takes the menus outside it for more content."""
    in_main = layout.blocks.have("main")
    is_menu = ~in_main & layout.blocks.have("nav", "footer", "aside", "named_nav", "named_footer", "named_sidebar")
    has_content = (chances[in_main] > 0.5).any()
    return is_menu if has_content and (chances * layout.sizes)[is_menu].sum() < MENU_SIZE else np.zeros_like(is_menu)


def _in_comments(layout: Layout) -> Mask:
    """Readers' comments. A manual's section on comments has a heading or a term, and no bylines."""
    blocks = layout.blocks
    is_comments = has_any(blocks.own_roles, "comments") & ~layout.wrappers & (blocks.stop > blocks.first)
    is_plain = ~blocks.begin_with_heading & (blocks.elements.tags == TAG["div"]) & (blocks.first > layout.headline)
    is_plain &= blocks.elements.tags[blocks.elements.parents] != TAG["dl"]
    is_signed = blocks.totals(blocks.have("byline")) >= 2
    return blocks.within(is_comments & (is_plain | is_signed)) & ~blocks.have("code")


def _completed(layout: Layout, chosen: Mask, chances: Floats) -> Mask:
    """With the gaps filled, and the rest of the lists, tables, definitions, code and panels in the content's container.

    Their short cells and links look like menus, and they are what tells two products or two manual pages apart.
    """
    blocks, numbers = layout.blocks, np.arange(len(chosen))
    totals = blocks.totals(layout.sizes * chosen)
    is_wrapper = (totals >= CORE_SHARE * totals[0]) & (blocks.stop - blocks.first > 1)
    core, roles = layout.core(is_wrapper, 1), blocks.roles_within(~is_wrapper)
    first, last = np.flatnonzero(chosen)[[0, -1]]
    inside = (max(blocks.first[core], min(first, layout.headline)) <= numbers) & (numbers < blocks.stop[core])

    is_text = (blocks.linked < LINKED_SHARE * layout.sizes) & ~has_any(roles, "control", "hidden", "figure", "caption")
    is_gap = is_text & (numbers > first) & ((numbers < last) | (chances >= TRAILING_CHANCE))
    is_list = _IS_LIST[blocks.elements.tags] & ~is_wrapper
    has_headings = blocks.totals(blocks.have("header_cell") & (blocks.linked == 0)) > 0
    # A table without headings counts only if content follows it: the last one of a page may be its footer.
    is_structure = (has_any(roles, "cell", "definitions", "panel") & (numbers < last)) | has_any(
        roles, "preformatted", "code_lines"
    )
    is_structure |= blocks.within(is_list & has_headings)
    is_begun = blocks.within(is_list & (totals >= BEGUN_SHARE * layout.element_sizes))
    completed: Mask = chosen | (
        inside & (is_begun | ((is_gap | is_structure) & ~has_any(roles, *_AROUND, *_NAMED_AROUND)))
    )
    return completed


def _own_sections(layout: Layout, chosen: Mask) -> Mask:
    """Sections with a heading and no link or button, in the element that has the headline and the content.

    A name such as "lunch-menu" or "social-security" misleads the model, but a menu or an advertisement has links.
    """
    blocks = layout.blocks
    totals = blocks.totals(layout.sizes * chosen)
    is_wrapper = (totals >= CORE_SHARE * totals[0]) & blocks.elements_around(layout.headline)
    is_section = (layout.outer == layout.core(is_wrapper, 1)) & (blocks.first > layout.headline)
    is_section &= (blocks.stop - blocks.first > 1) & blocks.begin_with_heading
    is_around = has_any(blocks.roles_within(~is_wrapper), *_AROUND, "control", "hidden")
    return blocks.within(is_section & (blocks.totals(is_around | (blocks.linked > 0)) == 0))


def traits_of(layout: Layout, chances: Floats, chosen: Mask, kept: Mask) -> Integers:
    """Each block's traits in the page's draft. That has the kept blocks, and those around that were nearly chosen.

    The model chooses a footer on some of a site's pages only, so the near misses are needed to see that all have it.
    """
    blocks = layout.blocks
    roles = layout.inner_roles
    is_near = ~chosen & (chances >= NEAR_CHANCE)
    is_recoverable = (is_near | (~chosen & has_any(roles, "preformatted", "code_lines"))) & (
        (2 * blocks.linked < layout.sizes) & ~has_any(roles, *_BESIDE_POSTS, *_NAMED_AROUND, "byline", "caption")
    )
    is_recoverable[: layout.headline + 1 if layout.has_headline else 0] = False
    is_near &= layout.sizes <= NEAR_SIZE
    is_near[np.argmax(kept) + EDGE_BLOCKS : max(len(kept) - np.argmax(kept[::-1]) - EDGE_BLOCKS, 0)] = False
    is_sure = chances >= SURE_CHANCE
    is_sure[:-1] |= (kept & blocks.have("heading"))[:-1] & is_sure[1:]  # a heading is as sure as the text under it
    is_doubtful = (kept | is_near | is_recoverable) & ~is_sure
    traits: Integers = kept * CHOSEN | is_recoverable * RECOVERABLE | is_doubtful * DOUBTFUL
    return traits


def trimmed(layout: Layout, chosen: Mask, title: str) -> Mask:
    """Without the headline and dateline before the content, and the copyright notice after it.

    They are a site's own, and would make two copies of a story look like different reports. A headline that the title
    lacks stays, since some sites give every page one title.
    """
    blocks, numbers, kept = layout.blocks, np.flatnonzero(chosen), chosen.copy()
    for block in numbers[:EDGE_BLOCKS]:
        text = blocks.text(block)
        if (len(text) <= 2 * len(title) and letters(text) == letters(title)) or (
            len(text) <= DATELINE_SIZE and _is_dateline(blocks, block)
        ):
            kept[block] = False
        elif layout.sizes[block] > NOTICE_LINE_SIZE:
            break
    for block in numbers[::-1][:EDGE_BLOCKS]:
        if layout.sizes[block] > NOTICE_LINE_SIZE or blocks.roles[block] & ROLE["code"]:
            break
        kept[block] &= not _COPYRIGHT.search(blocks.text(block))
    headline = layout.headline
    if blocks.roles[headline] & ROLE["h1"] and not blocks.linked[headline] and kept.any():
        kept[headline] |= layout.in_title[headline] < 0.5 and letters(blocks.text(headline)) not in letters(title)
    return kept if kept.any() else chosen


def _is_dateline(blocks: Blocks, block: int) -> bool:
    """A line with a date and a byline's name or a time of day. A date alone may be that of a bulletin or a meeting."""
    if blocks.roles[block] & (ROLE["heading"] | ROLE["code"]) or blocks.kind_counts[DIGIT, block] < 5:
        return False
    text = blocks.text(block)
    return bool(find_days(text, "day-first") and (blocks.roles[block] & ROLE["byline"] or _TIME_OR_BAR.search(text)))
