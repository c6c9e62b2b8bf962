"""Finds a listing's entries: headings that link to other pages of the site, each with its excerpt or whole text."""

import re

import numpy as np
from numpy.typing import NDArray

from onefold.crawler.extraction.layout import Layout
from onefold.crawler.extraction.roles import ROLE
from onefold.crawler.extraction.words import Floats
from onefold.crawler.web_urls import resolve
from onefold.dedup_core.urls import site_of

LINKED_SHARE = 0.7  # of a line that is a link, beside which may stand a date or a count
LIKE_TITLE = 0.4  # the share of a heading's words that are the title's, times the share of the title's that are its
MAX_CHECKED = 12  # headings whose targets are looked at; the later ones of a page are like them

_PLACE_OR_PERSON = re.compile(r"#|\b(?:authors?|members?|memberlist|people|profiles?|u|users?)[/.;=]|/[~@][^/]*/?\Z")


def link_lines(layout: Layout) -> NDArray[np.bool_]:
    """Which blocks are links to other pages, outside the menus."""
    blocks = layout.blocks
    is_link = blocks.linked - blocks.page_linked > LINKED_SHARE * layout.sizes
    is_link &= ~blocks.have("nav", "footer", "named_nav") & (~blocks.have("aside") | blocks.have("article"))
    return is_link


def teasers(layout: Layout, is_link: NDArray[np.bool_]) -> NDArray[np.bool_]:
    """Which of the link lines are such headings.

    Not the page's own title, nor one that leads to the page itself or to a place in one, as a post's subject does.
    """
    blocks, metadata = layout.blocks, layout.metadata
    is_teaser = is_link & blocks.have("heading") & (layout.in_title * layout.of_title < LIKE_TITLE)
    is_teaser &= layout.word_counts > 1  # one word is a section's name or a user's
    if not is_teaser.any():
        return is_teaser
    own = {_page_of(url) for url in (metadata.url, metadata.canonical, resolve(metadata.url, "/"))}
    headings = np.flatnonzero(is_teaser)
    for heading in headings[:MAX_CHECKED]:
        href = blocks.elements.value(blocks.first_link[heading], "href")
        target = resolve(metadata.base, href)
        elsewhere = bool(target and metadata.url) and site_of(target) != site_of(metadata.url)
        is_teaser[heading] = not elsewhere and not _PLACE_OR_PERSON.search(href) and _page_of(target or href) not in own
    if not is_teaser[headings[MAX_CHECKED // 2 : MAX_CHECKED]].any():
        is_teaser[headings[MAX_CHECKED:]] = False
    return is_teaser


def share_in_entries(layout: Layout, is_teaser: NDArray[np.bool_], content: Floats) -> float:
    """The share of the content that is in entries: elements that begin with a teaser and lack the page's own headline.

    An entry has one teaser, or is marked as an article.
    """
    blocks = layout.blocks
    places = np.flatnonzero(is_teaser)
    if not len(places):
        return 0
    counts = blocks.totals(is_teaser)
    is_article = blocks.own_roles & (ROLE["article"] | ROLE["post"]) != 0
    is_entry = (counts > 0) & (is_article | ((counts == 1) & (len(places) > 2)))
    if not is_teaser[layout.headline]:
        is_entry &= ~blocks.elements_around(layout.headline)
    first, stop = blocks.first[is_entry], blocks.stop[is_entry]
    sums = np.concatenate(([0], np.cumsum(content)))
    begins_so = sums[places[np.searchsorted(places, first)]] - sums[first] <= 0.1 * (sums[stop] - sums[first])
    depth = np.bincount(first[begins_so], minlength=len(sums)) - np.bincount(stop[begins_so], minlength=len(sums))
    return float(content[np.cumsum(depth)[:-1] > 0].sum() / content.sum())


def _page_of(url: str) -> str:
    return url.partition("#")[0].rpartition("//")[2].removeprefix("www.").removesuffix("index.html").rstrip("/")
