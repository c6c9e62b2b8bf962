"""Gathers what a page shows of its headline and of its site's name, and from that its title."""

from urllib.parse import urlsplit

import numpy as np

from onefold.crawler.extraction.layout import Layout
from onefold.crawler.extraction.metadata import Metadata
from onefold.crawler.extraction.roles import ROLE
from onefold.crawler.extraction.titles import LONGEST_HEADLINE, SiteName, Title, one_line, page_title
from onefold.crawler.extraction.words import hashes_of
from onefold.crawler.web_urls import resolve

MAX_HEADLINES = 4  # a page with more <h1> uses them for its sections
MAX_LOGOS = 4  # links to look at: the logo is among the first
PROSE_BEFORE = 100  # a line that is named as a title, and has more before it, is that of a box or a section
_APART = ROLE["nav"] | ROLE["footer"] | ROLE["dialog"] | ROLE["comments"]
_BESIDE = "aside", "named_nav", "named_sidebar", "named_footer", "consent", "promotion", "hidden"
_HEADLINE_NAMES = "title headertitle pagetitle headline"


def title_of(metadata: Metadata, layout: Layout | None) -> Title:
    stated = [
        metadata.tag("og:site_name"),
        metadata.tag("application-name"),
        *metadata.stated("name", "website", "organization"),
    ]
    host = urlsplit(resolve(metadata.url or metadata.canonical, "/")).hostname or ""
    site = SiteName(map(one_line, [*stated, *(_logos(layout) if layout else ())]), host)
    headlines = _headlines(layout) if layout else []
    return page_title(metadata.title, one_line(metadata.tag("og:title")), headlines, site, metadata.url)


def _logos(layout: Layout) -> list[str]:
    """The words of links to the front page that are also in the title."""
    blocks, metadata = layout.blocks, layout.metadata
    front = resolve(metadata.url, "/").rstrip("/")
    found = []
    for block in np.flatnonzero((layout.in_title == 1) & (blocks.linked >= blocks.sizes))[:MAX_LOGOS]:
        href, relation = (blocks.elements.value(blocks.first_link[block], name) for name in ("href", "rel"))
        target = (resolve(metadata.base, href) or href).removesuffix("index.html").rstrip("/")
        if relation == "home" or (href and not href.startswith("#") and target == front):
            found.append(blocks.text(block))
    return found


def _headlines(layout: Layout) -> list[str]:
    """The <h1> headings, the one most like the title first; and a lesser heading that is more like it still."""
    blocks, best = layout.blocks, layout.headline
    found: list[int] = []
    for h1 in blocks.elements.tagged("h1"):
        first, stop = blocks.first[h1], blocks.stop[h1]
        if first <= best < stop:
            found.insert(0, h1)
        elif first < stop and not blocks.roles[first] & _APART and not blocks.linked[first] > blocks.page_linked[first]:
            found.append(h1)
    in_title = [h1 for h1 in found if layout.in_title[blocks.first[h1]] == 1]
    is_title = (layout.in_title * layout.of_title == 1) & (blocks.linked == 0)
    if len(found) > 1 and is_title[: min(blocks.first[found])].any():
        return blocks.texts(np.flatnonzero(is_title)[:1])  # the page shows its title above them, so they head sections
    if len(found) > MAX_HEADLINES:
        found = in_title or [min(found)]
    # A book's name stands in a bar above <main>, and may be more like the title than the chapter's heading is.
    found.sort(key=lambda h1: not (h1 in in_title and blocks.roles[blocks.first[h1]] & ROLE["main"]))
    texts = [blocks.text_within(h1, LONGEST_HEADLINE) for h1 in found[:MAX_HEADLINES]] or _named_headline(layout)
    if layout.in_title[best] > 0.9 and blocks.roles[best] & ROLE["heading"]:
        texts.append(blocks.text(best))
    return [one_line(text).removesuffix("#").rstrip() for text in texts]


def _named_headline(layout: Layout) -> list[str]:
    """A page without an <h1> may open with an element whose class or id says that it is the title, as Doxygen's do."""
    blocks = layout.blocks
    named = blocks.names.spans[np.isin(blocks.names.hashes, hashes_of(_HEADLINE_NAMES))]
    firsts = blocks.first[named[blocks.first[named] < blocks.stop[named]]]
    is_fit = (blocks.roles & _APART == 0) & ~blocks.have(*_BESIDE) & (blocks.linked == 0)
    is_fit &= (np.cumsum(layout.prose) <= PROSE_BEFORE + layout.prose) & (blocks.sizes <= LONGEST_HEADLINE)
    return blocks.texts(firsts[is_fit[firsts]][:1])
