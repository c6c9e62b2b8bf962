"""The numbers by which the model tells listings and threads from other pages."""

import re
from urllib.parse import urlsplit

import numpy as np

from onefold.crawler.extraction.elements import NEW_CELL, TAG
from onefold.crawler.extraction.features import Columns, share_of, stated_types, weighted_mean
from onefold.crawler.extraction.layout import Layout
from onefold.crawler.extraction.roles import ROLE, has_any
from onefold.crawler.extraction.teasers import link_lines, share_in_entries, teasers
from onefold.crawler.extraction.words import CURRENCY, DIGIT, Floats
from onefold.crawler.web_urls import resolve

LIKELY = 0.25  # a block with this chance of being content shows what kind of page it is on
PARAGRAPH_SIZE = 150  # a listing's titles and labels are shorter
TEASER_SIZE = 15  # a shorter link is a label, such as "More"
ENTRY_LINKED = 0.15  # of an index's line; a paragraph with a link or two has less

_INDEX_WORDS = re.compile(r"\b(?:index|contents|list|listing|archives?|log|timeline|history|posts|tags?)\b")
_LISTING_WORDS = re.compile(
    r"\b(?:tags?|categor(?:y|ies|ia|ie)|kategorie?|authors?|archives?|search|collections?|list|hfeed|taxonomy)\b"
)
_SINGLE_WORDS = re.compile(r"\b(?:single|singular|postid|detail|article|story|item|products?)\b")
_THREAD_WORDS = re.compile(
    r"thread|topic|discussion|question|comments|forum|/t/|/msg|(?:ticket|issue|bug)s?(?:/\d+/?$|\.)"
)
_NUMBERED_PAGE = re.compile(r"[/?&](?:page|paged|start|offset)[/=]\d|/index\d+\.")
_FRONT_PAGE = re.compile(r"/*(?:[a-z]{2}(?:-[a-z]{2})?/*)?(?:(?:index|default)\d*\.\w+)?")
_ARCHIVE_OF_DAYS = re.compile(r"/(?:19|20)\d\d(?:/\d\d?){0,2}/?\Z")
_SORTED_OR_SOUGHT = re.compile(r"(?:\A|&)(?:s|q|query|search|sort\w*|order\w*|cat|tag|author|m)=")
_CUT_SHORT = ("…", "...", "…]", "...]")


def page_features(layout: Layout, chances: Floats) -> Columns:
    """`chances` are those of the blocks' being content."""
    return (
        _content(layout, chances) | _teasers(layout, chances) | _index(layout) | _statements(layout) | _address(layout)
    )


def _content(layout: Layout, chances: Floats) -> Columns:
    blocks, sizes = layout.blocks, layout.sizes
    content, likely = chances * sizes, np.flatnonzero(chances >= min(LIKELY, chances.max()))
    total, unlinked = content.sum(), sizes - blocks.linked
    paragraphs = likely[unlinked[likely] >= PARAGRAPH_SIZE]
    inner = ~blocks.have("nav", "footer", "aside", "dialog", "named_nav", "named_footer")
    span = slice(likely[0], likely[-1] + 1)
    containers = layout.containers[0]
    columns: Columns = {
        "content": total,
        "chance": weighted_mean(chances, content),
        "linked": (chances * blocks.linked).sum() / total,
        "span_linked": blocks.linked[span].sum() / sizes[span].sum(),
        "span_content": content[span].sum() / sizes[span].sum(),
        "inner_linked": blocks.linked[inner].sum() / max(sizes[inner].sum(), 1),
        "mean_size": total / chances.sum(),
        "paragraphs": len(paragraphs),
        "in_paragraphs": content[paragraphs].sum() / total,
        "in_one_container": np.bincount(containers, content).max() / total,
        "most_in_one_container": np.bincount(containers, chances * unlinked).max(),
        "in_one_group": np.bincount(layout.groups, content).max() / total,
        "containers_of_paragraphs": len(set(containers[paragraphs].tolist())),
        "cut_short": sum(text.endswith(_CUT_SHORT) for text in blocks.texts(likely[:300])),
        "prices": np.count_nonzero(blocks.kind_counts[CURRENCY][inner]),
        "price_share": share_of(blocks.kind_counts[CURRENCY][span]),
        "figures": share_of(blocks.kind_counts[DIGIT][span]),
        "bylines": np.count_nonzero(blocks.have("byline")[span]),
    }
    for role in "heading", "code", "cell", "item", "post", "comments", "teaser", "article", "paragraph":
        columns[f"in_{role}"] = content @ blocks.have(role) / total
    for role in "article", "post", "signature", "quote":
        columns[f"{role}_elements"] = np.count_nonzero(blocks.own_roles & ROLE[role])
    return columns


def _teasers(layout: Layout, chances: Floats) -> Columns:
    """A listing's content follows headings or lines that are links to other pages."""
    blocks, sizes, numbers = layout.blocks, layout.sizes, np.arange(len(layout.blocks))
    content = chances * sizes
    is_link, is_heading, is_teaser = link_lines(layout), blocks.have("heading"), teasers(layout)
    last_heading = np.maximum.accumulate(np.where(is_heading, numbers, 0))
    long_links = is_link & (sizes >= TEASER_SIZE)
    near_content = np.convolve(chances, np.ones(7))[3 : 3 + len(chances)] >= LIKELY
    return {
        "in_entries": share_in_entries(layout, is_teaser, content),
        "teasers": np.count_nonzero(is_teaser),
        "teasers_near_content": np.count_nonzero(is_teaser & near_content),
        "teaser_share_of_headings": is_teaser.sum() / max(is_heading.sum(), 1),
        "after_teasers": content[is_teaser[last_heading]].sum() / content.sum(),
        "before_first_teaser": content[: np.argmax(is_teaser) if is_teaser.any() else None].sum() / content.sum(),
        "like_links_near_content": np.bincount(layout.groups, long_links & near_content).max(),
        "like_links": np.bincount(layout.groups, long_links).max(),
        "longest_without_links": np.bincount(np.cumsum(long_links), content).max() / content.sum(),
        "headline_is_link": is_teaser[layout.headline],
        "headline_likeness": layout.headline_likeness,
        "content_in_title": weighted_mean(layout.in_title, content),
        "headline_size": sizes[layout.headline],
        "after_headline": content[last_heading == layout.headline].sum() / content.sum(),
    }


def _index(layout: Layout) -> Columns:
    """A generated index is lines that each lead to another page, perhaps with a date, a size or a summary."""
    blocks = layout.blocks
    inner = ~has_any(layout.inner_roles, "nav", "footer", "aside", "named_nav", "named_sidebar")
    inner[: layout.headline + 1 if layout.has_headline else 0] = False
    lines = np.cumsum((blocks.breaks != NEW_CELL) & ~np.roll(blocks.have("term"), 1))  # a term goes with what follows
    sizes = np.bincount(lines, layout.sizes * inner)
    linked = np.bincount(lines, (blocks.linked - blocks.page_linked) * (inner & ~blocks.have("preformatted")))
    is_entry = linked > ENTRY_LINKED * sizes
    return {
        "index_entries": np.count_nonzero(is_entry),
        "index_lines": int(is_entry.sum()) / max(int(np.count_nonzero(sizes)), 1),
        "in_index": sizes[is_entry].sum() / max(sizes.sum(), 1),
        "beside_index": sizes[~is_entry].sum(),
        "title_names_index": bool(_INDEX_WORDS.search(layout.metadata.title.lower())),
    }


def _statements(layout: Layout) -> Columns:
    metadata, elements = layout.metadata, layout.blocks.elements
    names = " ".join(elements.value(body, "class") for body in elements.tagged("body")).lower().replace("_", " ")
    return {
        **stated_types(metadata),
        "states_website": metadata.tag("og:type") == "website",
        "states_date": bool(
            metadata.tag("article:published_time") or metadata.stated("datePublished", "article", "posting")
        ),
        "states_offer": bool(metadata.tag("product:price:amount", "og:price:amount") or metadata.stated("sku")),
        "named_listing": bool(_LISTING_WORDS.search(names)),
        "named_single": bool(_SINGLE_WORDS.search(names)),
        "times": np.count_nonzero(elements.tags == TAG["time"]),
    }


def _address(layout: Layout) -> Columns:
    """A page without a URL has -1 for each."""
    parts = urlsplit(resolve("", layout.metadata.url or layout.metadata.canonical).lower())
    steps = [step for step in parts.path.split("/") if step]
    columns: Columns = {
        "url_is_front_page": bool(_FRONT_PAGE.fullmatch(parts.path)) and not parts.query,
        "url_names_listing": any(_LISTING_WORDS.fullmatch(step) for step in steps[-3:]),
        "url_names_single": bool(_SINGLE_WORDS.search(parts.path)),
        "url_names_thread": bool(_THREAD_WORDS.search(parts.path)),
        "url_has_page": bool(_NUMBERED_PAGE.search(f"{parts.path}?{parts.query}")),
        "url_ends_in_date": bool(_ARCHIVE_OF_DAYS.search(parts.path)),
        "url_sorts_or_seeks": bool(_SORTED_OR_SOUGHT.search(parts.query)),
        "url_last_step": len("".join(steps[-1:])),
    }
    return columns if parts.netloc else dict.fromkeys(columns, -1)
