"""The numbers by which the model tells listings, and forums' threads, from other pages."""

import re
from urllib.parse import urlsplit

import numpy as np

from onefold.crawler.extraction.elements import NEW_CELL
from onefold.crawler.extraction.features import Columns, share_of, stated_types, weighted_mean
from onefold.crawler.extraction.layout import Layout
from onefold.crawler.extraction.roles import ROLE, has_any
from onefold.crawler.extraction.teasers import link_lines, share_in_entries, teasers
from onefold.crawler.extraction.words import CURRENCY, DIGIT, Floats, hashes_of
from onefold.crawler.web_urls import resolve

LIKELY = 0.25  # a block with this chance of being content shows what kind of page it is on
PARAGRAPH_SIZE = 150  # a listing's titles and labels are shorter
TEASER_SIZE = 15  # a shorter link is a label, such as "More"
ENTRY_LINKED = 0.15  # of an index's line; a paragraph with a link or two has less
LABEL_SIZE = 40  # a longer block is more than a button, or than who posted when
SAMPLED_LINKS = 50  # enough to tell what share of them lead within a forum

_INDEX_WORDS = re.compile(r"\b(?:index|contents|list|listing|archives?|log|timeline|history|posts|tags?)\b")
_LISTING_FOLDER = re.compile(r"tags?|categor(?:y|ies|ia|ie)|kategorie?|authors?|archives?|search|collections?|list")
_ARCHIVE = re.compile(r"[/?&](?:page|paged|start|offset)[/=]\d|/index\d+\.|/(?:19|20)\d\d(?:/\d\d?){0,2}/?\?")
_FRONT_PAGE = re.compile(r"/*(?:[a-z]{2}(?:-[a-z]{2})?/*)?(?:(?:index|default)\d*\.\w+)?")
_THREAD_PATH = re.compile(
    r"thread|topic|discussion|question|comments|forum|/t/|/msg|(?:ticket|issue|bug)s?(?:/\d+/?$|\.)"
)
# "Thread" and "topic" count only as parts of an address, since manuals have pages on such subjects.
_FORUM = re.compile(r"forum|communit|discuss|\bboards?\b|(?:thread|topic|question|comment)s?(?:[/=]|\.php)|showtopic")
_PEOPLE = re.compile(r"\b(?:members?|memberlist|profiles?|u|users?)[/.;=]|action=profile")
_POST_WORDS = "reply replies quote joined posts ago points votes upvote parent permalink report"


def page_features(layout: Layout, chances: Floats) -> Columns:
    """`chances` are those of the blocks' being content."""
    metadata = layout.metadata
    states_date = metadata.tag("article:published_time") or metadata.stated("datePublished", "article", "posting")
    return {
        **_content(layout, chances),
        **_teasers(layout, chances),
        **_index(layout),
        **_forum(layout),
        **_address(metadata.url or metadata.canonical),
        **stated_types(metadata),
        "states_date": bool(states_date),
    }


def _content(layout: Layout, chances: Floats) -> Columns:
    blocks, sizes = layout.blocks, layout.sizes
    content, likely = chances * sizes, np.flatnonzero(chances >= min(LIKELY, chances.max()))
    total, unlinked = content.sum(), sizes - blocks.linked
    paragraphs = likely[unlinked[likely] >= PARAGRAPH_SIZE]
    span = slice(likely[0], likely[-1] + 1)
    columns: Columns = {
        "content": total,
        "linked": chances @ blocks.linked / total,
        "span_linked": blocks.linked[span].sum() / sizes[span].sum(),
        "span_content": content[span].sum() / sizes[span].sum(),
        "mean_size": total / chances.sum(),
        "paragraphs": len(paragraphs),
        "in_paragraphs": content[paragraphs].sum() / total,
        "most_in_one_container": np.bincount(layout.containers[0], chances * unlinked).max(),
        "prices": np.count_nonzero(blocks.kind_counts[CURRENCY]),
        "figures": share_of(blocks.kind_counts[DIGIT][span]),
        "post_elements": np.count_nonzero(blocks.own_roles & ROLE["post"]),
    }
    for role in "code", "cell", "post", "comments", "paragraph":
        columns[f"in_{role}"] = content @ blocks.have(role) / total
    return columns


def _teasers(layout: Layout, chances: Floats) -> Columns:
    """A listing's content follows headings or lines that are links to other pages."""
    content, is_link = chances * layout.sizes, link_lines(layout)
    is_teaser, long_links = teasers(layout, is_link), is_link & (layout.sizes >= TEASER_SIZE)
    near_content = np.convolve(chances, np.ones(7))[3 : 3 + len(chances)] >= LIKELY
    total, count = content.sum(), np.count_nonzero(is_teaser)
    return {
        "in_entries": share_in_entries(layout, is_teaser, content),
        "teasers": count,
        "teaser_share_of_headings": int(count) / max(int(np.count_nonzero(layout.blocks.have("heading"))), 1),
        "before_first_teaser": content[: is_teaser.argmax()].sum() / total if count else 1,
        "like_links_near_content": np.bincount(layout.groups, long_links & near_content).max(),
        "longest_without_links": np.bincount(long_links.cumsum(), content).max() / total,
        "headline_likeness": layout.headline_likeness,
        "headline_size": layout.sizes[layout.headline],
        "content_in_title": weighted_mean(layout.in_title, content),
    }


def _index(layout: Layout) -> Columns:
    """A generated index is lines that each lead to another page, perhaps with a date, a size or a summary."""
    blocks = layout.blocks
    inner = ~has_any(layout.inner_roles, "nav", "footer", "aside", "named_nav", "named_sidebar")
    inner[: layout.headline + 1 if layout.has_headline else 0] = False
    starts_line = blocks.breaks != NEW_CELL
    starts_line[1:] &= ~blocks.have("term")[:-1]  # a term goes with its definition
    lines = starts_line.cumsum()
    sizes = np.bincount(lines, layout.sizes * inner)
    linked = np.bincount(lines, (blocks.linked - blocks.page_linked) * (inner & ~blocks.have("preformatted")))
    is_entry = linked > ENTRY_LINKED * sizes
    in_entries, total = sizes[is_entry].sum(), sizes.sum()
    return {
        "index_entries": np.count_nonzero(is_entry),
        "index_lines": int(is_entry.sum()) / max(int(np.count_nonzero(sizes)), 1),
        "in_index": in_entries / max(total, 1),
        "beside_index": total - in_entries,
        "title_names_index": bool(_INDEX_WORDS.search(layout.metadata.title.lower())),
    }


def _forum(layout: Layout) -> Columns:
    """What tells a thread from a story with comments."""
    blocks = layout.blocks
    is_post_label = (layout.sizes <= LABEL_SIZE) & (layout.share_of_words(hashes_of(_POST_WORDS)) > 0)
    targets = blocks.elements.values("href", "a", sample=SAMPLED_LINKS).values()
    all_targets, links = "\n".join(targets).lower(), max(len(targets), 1)
    return {
        "post_labels": np.count_nonzero(is_post_label),
        "like_post_labels": np.bincount(layout.groups, is_post_label).max(),
        "links_to_people": len(_PEOPLE.findall(all_targets)) / links,
        "links_within_forum": len(_FORUM.findall(all_targets)) / links,
        "title_names_forum": bool(_FORUM.search(layout.metadata.title.lower())),
        "prose_beside_comments": layout.prose[~blocks.have("comments")].sum(),
    }


def _address(url: str) -> Columns:
    """A page without a URL has -1 for each."""
    parts = urlsplit(resolve("", url).lower())
    steps = [step for step in parts.path.split("/") if step]
    columns: Columns = {
        "url_is_front_page": bool(_FRONT_PAGE.fullmatch(parts.path)) and not parts.query,
        "url_names_listing": any(map(_LISTING_FOLDER.fullmatch, steps[-3:])),
        "url_is_archive": bool(_ARCHIVE.search(f"{parts.path}?{parts.query}")),
        "url_names_thread": bool(_THREAD_PATH.search(parts.path)),
        "url_names_forum": bool(_FORUM.search(f"{parts.netloc} {parts.query}")),
        "url_last_step": len("".join(steps[-1:])),
    }
    return columns if parts.netloc else dict.fromkeys(columns, -1)
