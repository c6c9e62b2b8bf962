"""What tells a forum's thread from a story with comments, beside the features that all types of page share."""

import re
from urllib.parse import urlsplit

import numpy as np

from onefold.crawler.extraction.features import Columns
from onefold.crawler.extraction.layout import Layout
from onefold.crawler.extraction.words import DIGIT, hashes_of
from onefold.crawler.web_urls import resolve

LABEL_SIZE = 40  # a longer block is more than a button, or than who posted when
SAMPLED_LINKS = 100  # enough to tell their shares

# "Thread" and "topic" count only as parts of an address, since manuals have pages on such subjects.
_FORUM = re.compile(r"forum|communit|discuss|\bboards?\b|(?:thread|topic|question|comment)s?(?:[/=]|\.php)|showtopic")
_PEOPLE = re.compile(r"\b(?:members?|memberlist|profiles?|u|users?)[/.;=]|action=profile")
_FORUM_WORDS = "forum forums thread threads topic topics discussion discussions members moderator moderators posts"
_POST_WORDS = "reply replies quote joined posts ago points votes upvote parent permalink report"


def thread_features(layout: Layout) -> Columns:
    blocks, metadata = layout.blocks, layout.metadata
    is_label = layout.sizes <= LABEL_SIZE
    is_post_label = is_label & (layout.share_of_words(hashes_of(_POST_WORDS)) > 0)
    targets = blocks.elements.values("href", "a", sample=SAMPLED_LINKS).values()
    all_targets, links = "\n".join(targets).lower(), max(len(targets), 1)
    address = urlsplit(resolve("", metadata.url or metadata.canonical).lower())
    return {
        "post_labels": np.count_nonzero(is_post_label),
        "like_post_labels": np.bincount(layout.groups, is_post_label).max(),
        "like_figures": np.bincount(layout.groups, is_label & (blocks.kind_counts[DIGIT] > 0)).max(),
        "forum_labels": np.count_nonzero(is_label & (layout.share_of_words(hashes_of(_FORUM_WORDS)) > 0)),
        "links_to_people": len(_PEOPLE.findall(all_targets)) / links,
        "links_within_forum": len(_FORUM.findall(all_targets)) / links,
        "title_names_forum": bool(_FORUM.search(metadata.title.lower())),
        "url_names_forum": bool(_FORUM.search(f"{address.netloc} {address.query}")) if address.netloc else -1,
        "prose_beside_comments": layout.prose[~blocks.have("comments")].sum(),
    }
