"""Kernels that find the other pages of a split article or thread among a document's neighbours.

Such pages share no text, so they are tied only by positive evidence: one title, and page numbers or `next` links.
"""

from onefold.dedup_core.fingerprint import layout
from onefold.dedup_core.jit import inner_kernel
from onefold.dedup_core.judge.features import Pairs
from onefold.dedup_core.judge.overlap import MUCH, NEARLY_ALL, Words
from onefold.dedup_core.judge.profile import Extent

_LONGEST_CHAIN = 12  # more unnumbered pages under one title are a site's pages, not an article's
_HEADLINE_GRAMS = 10  # about 15 letters; a shorter title, as "News" or "All products", may be a section's


@inner_kernel
def _linked(document: Words, words: Words, pairs: Pairs) -> int:
    """The neighbours with the document's site and title that `next` links lead to or from, as bits."""
    linked, grown = 0, True
    while grown:
        grown = False
        for row in range(len(pairs)):
            pair = pairs[row]
            if linked >> row & 1 or not (pair.sites < 0 and pair.same_title and pair.title):
                continue
            other = words[pair.start :]
            for via in range(-1, len(pairs)):
                if via < 0 or linked >> via & 1 or pairs[via].part:
                    page = document if via < 0 else words[pairs[via].start :]
                    if page[layout.NEXT] == other[layout.PAGE] or other[layout.NEXT] == page[layout.PAGE]:
                        linked, grown = linked | 1 << row, True
    return linked


@inner_kernel
def mark_parts(document: Words, words: Words, pairs: Pairs) -> int:
    """Mark the other pages of the document's article. Returns the document's extent."""
    has_headline = (
        document[layout.FLAGS] & layout.TITLED
        and document[layout.GRAMS_END] - document[layout.KEYS_END] >= _HEADLINE_GRAMS
    )
    for row in range(len(pairs)):
        pair = pairs[row]
        if pair.any_flags & layout.NUMBERED and pair.same_stem and not pair.same_page:
            pair.part = pair.same_title or not pair.any_flags & layout.TITLED
    linked = _linked(document, words, pairs)
    # If other pages have this title too, it is the site's, and `next` leads to another article.
    site_title = len(pairs) > _LONGEST_CHAIN and linked + 1 == 1 << len(pairs)
    for row in range(len(pairs)):
        pair = pairs[row]
        if pair.sites < 0 and pair.same_title and not (pair.part or linked >> row & 1):
            site_title |= max(pair.share, pair.share_of_other) < MUCH
    extent = Extent.LATER_PAGE.value if document[layout.FLAGS] & layout.LATER_PAGE else Extent.WHOLE.value
    split = False
    for row in range(len(pairs)):
        other, pair = words[pairs[row].start :], pairs[row]
        # In a mail archive, `next` leads from one reply to another, and they have one title.
        next_page = pair.any_flags & layout.NUMBERED != 0 or not (site_title or pair.any_flags & layout.REPLY)
        pair.part |= linked >> row & 1 == 1 and next_page
        is_item = pair.any_flags & layout.ITEM != 0 or (has_headline and not site_title)
        pair.part &= is_item and not pair.any_flags & layout.LISTING
        if pair.part and pair.share_of_other < NEARLY_ALL:
            extent = max(extent, Extent.PARTIAL.value + (other[layout.NEXT] == document[layout.PAGE]))
        split |= pair.part
    for row in range(len(pairs)):
        pair = pairs[row]  # two forums may discuss one article under its headline, so their threads do not count
        pair.split = split and pair.same_title and not pair.any_flags & layout.THREAD
    return extent
