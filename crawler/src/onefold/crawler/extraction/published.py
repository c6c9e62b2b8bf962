"""The day on which a page was published: as it states it for machines, or else the likeliest that it mentions.

training/dates.py makes the trees that weigh the mentions.
"""

from collections.abc import Sequence
from datetime import date
from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np

from onefold.crawler.extraction.date_features import date_features
from onefold.crawler.extraction.date_mentions import Mention, Mentions, day_in_address, on_its_day
from onefold.crawler.extraction.layout import Layout
from onefold.crawler.extraction.metadata import Metadata
from onefold.crawler.extraction.words import Floats, Mask
from onefold.dedup_core.trees import Trees

DATES_FILE = Path(__file__).with_name("dates.json")
LEAST_LOG_ODDS = 0.0  # a wrong date is worse than none, so the best mention must be likelier right than wrong
BEFORE_HEADLINE, AFTER_HEADLINE = 5, 20  # blocks within which a byline stands
DAY_EVERYWHERE_HOURS = range(8, 15)  # in UTC: it is then the same day from California to Japan

_PUBLISHED = (
    "article:published_time", "og:article:published_time", "og:published_time", "pubdate", "publishdate",
    "publish_date", "publish-date", "publication_date", "published_time", "published", "parsely-pub-date",
    "citation_publication_date", "citation_date", "dcterms.issued", "dc.date.issued",
)  # fmt: skip
_OWN_TYPES = ("article", "posting", "report", "question", "recipe")


class Dated(NamedTuple):
    value: str = ""
    is_footnote: bool = False  # the day of a change, below the content: it may be that of the whole site's last build


def stated_date(metadata: Metadata) -> str:
    stated = [
        *(metadata.tags[name][0] for name in _PUBLISHED if name in metadata.tags),
        *metadata.stated("datePublished", *_OWN_TYPES),
        *metadata.stated("datePosted"),
        *metadata.stated("dateCreated", *_OWN_TYPES),
        *metadata.stated("datePublished", "page", "thing"),
    ]
    return next(filter(None, map(on_its_day, stated)), "")


def published(layout: Layout, chosen: Mask, is_thread: bool) -> Dated:
    """`chosen` is the content. A thread's date is that of the first post on the page; a story's is never a comment's.

    A page that gives only the date of a change has that.
    """
    if stated := stated_date(layout.metadata):
        return Dated(_as_shown(stated, layout))
    is_code = layout.blocks.have("code")
    is_example = is_code & np.logical_or.accumulate(chosen & ~is_code & (layout.prose >= 1))  # a mail's header is first
    if not (mentions := [one for one in Mentions(layout).all() if one.block < 0 or not is_example[one.block]]):
        return Dated()
    rows = date_features(layout, mentions, chosen, is_thread)
    best = likeliest(mentions, _trees(tuple(rows[0])).scores([list(row.values()) for row in rows]))
    if not best:
        return Dated()
    return Dated(best.value, best.is_change and rows[mentions.index(best)]["blocks_after_content"] > 0)


def likeliest(mentions: Sequence[Mention], log_odds: Floats) -> Mention | None:
    """Of the mentions that are likely enough, the likeliest that is no change's; or else the likeliest of all."""
    likely = [mentions[at] for at in np.argsort(-log_odds, kind="stable") if log_odds[at] > LEAST_LOG_ODDS]
    return min(likely, key=lambda mention: mention.is_change, default=None)


@cache
def _trees(features: tuple[str, ...]) -> Trees:
    return Trees.load(DATES_FILE, features)


def _as_shown(stated: str, layout: Layout) -> str:
    """Sites often state the instant in UTC, and show readers the day that it was where they are."""
    if "T" not in stated or int(stated[11:13]) in DAY_EVERYWHERE_HOURS:
        return stated
    headline, day = layout.headline, date.fromisoformat(stated[:10])
    bylines = Mentions(layout, range(headline - BEFORE_HEADLINE, headline + AFTER_HEADLINE)).in_text()
    bylines.sort(key=lambda mention: abs(mention.block - headline))
    for shown in filter(
        None, (day_in_address(layout.metadata.url), *(one.value for one in bylines if not one.is_change))
    ):
        if (days_apart := abs(date.fromisoformat(shown) - day).days) <= 1:
            return shown if days_apart else stated
    return stated
