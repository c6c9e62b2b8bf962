"""The evidence that a day which a page mentions is its own date: its label, its line, its place and its rivals."""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence

import numpy as np

from onefold.crawler.extraction.date_mentions import Label, Mention
from onefold.crawler.extraction.features import stated_types
from onefold.crawler.extraction.layout import Layout
from onefold.crawler.extraction.roles import ROLE
from onefold.crawler.extraction.words import Mask

# For each feature, the roles of the elements around a date that give it.
_PLACES = {
    "in_byline": "byline dated",
    "in_heading": "heading",
    "in_code": "code",
    "in_footer": "footer named_footer",
    "in_sidebar": "aside named_sidebar nav named_nav",
    "in_teaser": "related teaser",
}
_PLACE_BITS = {name: sum(ROLE[role] for role in roles.split()) for name, roles in _PLACES.items()}
# A byline has names and labels, and a sentence has these: words in lower case, or a few Chinese characters.
_SMALL_WORD = re.compile(r"[\u3040-\u9fff]{3}|(?<!\S)[^\W\d_A-ZÀ-ÞА-Я]{2,}\b")
_SENTENCE_END = re.compile(r"(?<!\b[^\W\d])[.!?。][\"”’)]?\s*\Z")  # not the dot of "p.m." or "г."


def date_features(layout: Layout, mentions: Sequence[Mention], chosen: Mask, is_thread: bool) -> list[dict[str, float]]:
    """A row for each mention. `chosen` is the page's content."""
    blocks, headline = layout.blocks, layout.headline
    prose = np.concatenate(([0], np.cumsum(layout.prose * chosen)))  # before each block
    content = np.flatnonzero(chosen & (layout.prose >= 1))
    first, last = (int(content[0]), int(content[-1])) if len(content) else (headline, headline)
    # The names of the elements around the whole story describe the page, not the date's place in it.
    roles = blocks.roles_within(~layout.wrappers & ~blocks.elements_around(first))
    days = Counter(mention.day for mention in mentions)
    alike = defaultdict(list)  # the days in like places, as those of a list's entries or a thread's posts are
    for mention in mentions:
        alike[layout.groups[mention.block] if mention.block >= 0 else -1, mention.label].append(mention.day)
    published = {mention.day for mention in mentions if mention.label is Label.PUBLISHED}
    in_headline = {mention.day for mention in mentions if mention.block == headline}
    stated = stated_types(layout.metadata)
    page: dict[str, float] = {"is_thread": is_thread, "days": len(days)}
    page |= {name: bool(stated[name]) for name in ("stated_article", "stated_product")}
    rows = []
    for number, mention in enumerate(mentions):
        day, is_shown = mention.day, mention.block >= 0
        block, rest = mention.block if is_shown else headline, f"{mention.before} {mention.after}"
        fellows = alike[layout.groups[block] if is_shown else -1, mention.label]
        row = page | {"label_published": mention.label is Label.PUBLISHED, "label_changed": mention.is_change}
        row |= {name: is_shown and bool(roles[block] & bits) for name, bits in _PLACE_BITS.items()}
        row |= {
            "in_comments": is_shown and not is_thread and bool(roles[block] & ROLE["comments"]),  # else they are posts
            "is_tag": not is_shown and not mention.is_address,
            "is_marked": mention.is_marked,
            "is_headline": is_shown and block == headline,
            "other_day_in_headline": bool(in_headline - {day}),
            "is_field": mention.before.rstrip().endswith((":", "：")) or not rest.strip(),
            "characters_before": len(mention.before),
            "small_words": len(_SMALL_WORD.findall(rest)),
            "ends_sentence": bool(_SENTENCE_END.search(mention.after)),
            "linked": is_shown * blocks.linked[block] / max(blocks.sizes[block], 1),
            "in_content": is_shown and chosen[block],
            "blocks_before_headline": max(headline - block, 0),
            "blocks_after_headline": max(block - headline, 0),
            "blocks_after_content": max(block - last, 0),
            "prose_before": prose[block],
            "prose_after": prose[-1] - prose[block + 1],
            "earlier_mentions": number * is_shown,
            "mentions_of_day": days[day],
            "days_alike": len(set(fellows)),
            "follows_alike": day != fellows[0],
            "is_earliest": day == min(days),
            "is_latest": day == max(days),
            "other_day_published": bool(published) and day not in published,
        }
        rows.append({name: float(value) for name, value in row.items()})
    return rows
