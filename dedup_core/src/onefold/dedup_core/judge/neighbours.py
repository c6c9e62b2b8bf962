"""Kernels that examine a document among its neighbours: what it is, and what the fingerprints show about each pair."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from onefold.dedup_core.fingerprint import layout
from onefold.dedup_core.jit import inner_kernel, lean_kernel
from onefold.dedup_core.judge.boilerplate import (
    CROWD,
    TITLE_IN_TEXT,
    discount_boilerplate,
    mark_separate_leads,
    other_excerpts,
    runs_in,
    unrelated_neighbours,
)
from onefold.dedup_core.judge.features import Pairs
from onefold.dedup_core.judge.overlap import MUCH, NEARLY_ALL, TITLES_ALIKE, Sketch, Words, measure
from onefold.dedup_core.judge.pagination import mark_parts
from onefold.dedup_core.judge.profile import TRIMMED, Genre

Indexes = NDArray[np.int64]

DIGEST_STORY = 0.6  # a text shorter than this part of a digest may be one of its stories
_WALL_TITLES = 5  # one text under this many headlines, none of which it mentions, is not a retitled repost
_HEADLINE_GRAMS = 14  # about 19 letters; a shorter title may be a site's name, which texts do not mention
_TITLE_NOT_IN_TEXT = 30  # percent of a title's grams; under it, the text is about something else
_STORIES_OVERLAP = 1.1  # two stories of a digest share no more than a tenth of their text


@inner_kernel
def _mark_other_titles(document: Words, words: Words, pairs: Pairs) -> None:
    """Mark the pages of the document's site whose titles differ from its own in a way that may mean another subject.

    A label or a suffix does not, unless the site tells pages with this text apart by theirs, as in "Kettle - Large"
    and "Kettle - Small".
    """
    suffix, suffixes_differ, labels = document[layout.SUFFIX], False, 0
    for row in range(len(pairs)):
        pair, other_suffix = pairs[row], words[pairs[row].start + layout.SUFFIX]
        if pair.sites < 0 and pair.same_headline and not pair.same_title and pair.share >= MUCH:
            suffixes_differ |= suffix != other_suffix and suffix != 0 and other_suffix != 0
            suffix = suffix or other_suffix
            labels += _is_first_with_its_title(pairs, row)
    for row in range(len(pairs)):
        pair = pairs[row]
        other_suffix = words[pair.start + layout.SUFFIX]
        one_suffix = document[layout.SUFFIX] == other_suffix or min(document[layout.SUFFIX], other_suffix) == 0
        relabelled = pair.same_headline and one_suffix and not suffixes_differ and labels <= CROWD
        # A file's title is often its name, and a release's carries its number.
        file_and_page = (pair.flags ^ pair.any_flags) & layout.FILE != 0
        excused = pair.same_title or relabelled or file_and_page or pair.other_release
        pair.other_title_on_site = pair.sites < 0 and pair.flags & layout.TITLED != 0 and not excused


@inner_kernel
def _is_first_with_its_title(pairs: Pairs, row: int) -> bool:
    is_first = True
    for before in range(row):
        is_first &= pairs[row].title != pairs[before].title
    return is_first


@inner_kernel
def _is_named_as_source(document: Words, words: Words, pairs: Pairs) -> bool:
    """Whether a neighbour with much of the text names the document as canonical, or credits its site."""
    for row in range(len(pairs)):
        other, pair = words[pairs[row].start :], pairs[row]
        canonical = other[layout.CANONICAL] == document[layout.PAGE] != 0 and not pair.same_page
        credited = other[layout.CREDIT] == document[layout.SITE] != 0
        if (canonical or credited) and pair.share_of_other >= MUCH and not pair.other_title_on_site:
            return True
    return False


@inner_kernel
def _is_wall(document: Words, words: Words, pairs: Pairs) -> bool:
    """A cookie or login page is one text under titles that it does not mention: two on one site, or many anywhere."""
    titles, most_in_text = 1, document[layout.TITLE_IN_TEXT]
    for row in range(len(pairs)):
        other, pair = words[pairs[row].start :], pairs[row]
        if min(pair.share, pair.share_of_other) < NEARLY_ALL or pair.any_flags & layout.LISTING:
            continue
        most_in_text = max(most_in_text, other[layout.TITLE_IN_TEXT])
        both = max(document[layout.TITLE_IN_TEXT], other[layout.TITLE_IN_TEXT])
        if pair.other_title_on_site and pair.title_share < TITLES_ALIKE and both < _TITLE_NOT_IN_TEXT:
            return True
        is_new = pair.flags & layout.TITLED != 0 and not pair.same_title
        is_new &= pair.sites <= 0 or other[layout.GRAMS_END] - other[layout.KEYS_END] >= _HEADLINE_GRAMS
        titles += is_new and _is_first_with_its_title(pairs, row)
    return titles >= _WALL_TITLES and most_in_text < _TITLE_NOT_IN_TEXT


@inner_kernel
def _is_digest(found_in: Words, pairs: Pairs) -> bool:
    """A digest has, in different places, two whole texts with titles of their own."""
    stories = 0
    for row in range(len(pairs)):
        pair = pairs[row]
        if pair.length_ratio * DIGEST_STORY > 1 and pair.share_of_other > MUCH and pair.title_share < TITLES_ALIKE:
            for earlier in range(row):
                if stories >> earlier & 1 and (pair.title != pairs[earlier].title or not pair.title):
                    summed = runs_in(found_in, 1 << row) + runs_in(found_in, 1 << earlier)
                    if summed < _STORIES_OVERLAP * runs_in(found_in, 1 << row | 1 << earlier):
                        return True
            stories |= (not pair.any_flags & layout.LISTING) << row
    return False


@inner_kernel
def _mark_lookalikes(words: Words, pairs: Pairs) -> None:
    """Count the neighbours with most of the text under other titles, and mark pairs with a rival of closer title."""
    lookalikes = near = containers = 0
    for row in range(len(pairs)):
        rival = pairs[row]
        if rival.share < MUCH or rival.any_flags & layout.LISTING or rival.other_release:
            continue
        is_new = not rival.same_text
        for before in range(row):
            is_new &= words[rival.start + layout.DIGEST] != words[pairs[before].start + layout.DIGEST]
        near += is_new
        containers += is_new and rival.share >= NEARLY_ALL > rival.share_of_other and rival.title_share < TITLES_ALIKE
        lookalikes += rival.other_title_on_site or (rival.sites == 0 and not rival.same_title)
        for place in range(len(pairs)):
            pair = pairs[place]
            if pair.sites > 0 and not pair.same_title and pair.flags & rival.flags & layout.TITLED:
                its_sibling = words[rival.start + layout.SITE] == words[pair.start + layout.SITE]
                pair.closer_title |= its_sibling and rival.same_title
                pair.closer_title |= rival.other_title_on_site and rival.title == pair.title
    for row in range(len(pairs)):
        pairs[row].lookalikes, pairs[row].near_neighbours = lookalikes, near
        pairs[row].containers = containers


@inner_kernel
def _mark_site_title(document: Words, pairs: Pairs) -> None:
    """A title is the site's if the text does not mention it, and several other texts of the site have it too."""
    others = 0
    for row in range(len(pairs)):
        pair = pairs[row]
        others += (
            pair.same_title and pair.sites < 0 and not pair.part and min(pair.share, pair.share_of_other) < NEARLY_ALL
        )
    if others >= CROWD and document[layout.FLAGS] & layout.TITLED and document[layout.TITLE_IN_TEXT] < TITLE_IN_TEXT:
        for row in range(len(pairs)):
            pairs[row].site_title = pairs[row].same_title


@inner_kernel
def _coarse_percent(content: float) -> int:
    """100, 50, 25 and so on, so that a new neighbour seldom changes what is stored.

    It may round up, but never so far that a copy of all the content would count as trimmed.
    """
    percent = 100
    while percent > 1 and 100 * content < TRIMMED * percent:
        percent //= 2
    return percent


@lean_kernel
def examine(
    words: Words, starts: Indexes, ends: Indexes, documents: Indexes, bounds: Indexes, neighbours: NDArray[np.int32],
    table: Sketch, spare: Sketch, profiles: NDArray[Any], all_pairs: Pairs,
) -> None:  # fmt: skip
    """Complete each document's profile, and write a pair for each neighbour. No document depends on another."""
    for at in range(len(documents)):
        document, profile = words[starts[documents[at]] : ends[documents[at]]], profiles[documents[at]]
        others, pairs = neighbours[bounds[at] : bounds[at + 1]], all_pairs[bounds[at] : bounds[at + 1]]
        measure(document, words, starts, ends, others, table, pairs)
        found_in = table.found_in[1 : len(document) - document[layout.GRAMS_END] + 1]
        _mark_other_titles(document, words, pairs)
        profile.named_canonical = _is_named_as_source(document, words, pairs)
        profile.extent = mark_parts(document, words, pairs)
        if profile.genre == Genre.ARTICLE.value and _is_wall(document, words, pairs):
            profile.genre = Genre.NO_TEXT.value
        if profile.genre == Genre.ARTICLE.value and _is_digest(found_in, pairs):
            profile.genre = Genre.DIGEST.value
        _mark_lookalikes(words, pairs)
        _mark_site_title(document, pairs)
        mark_separate_leads(document, found_in, pairs)
        unrelated = unrelated_neighbours(document, pairs)
        unrelated &= ~other_excerpts(words, ends, others, pairs, unrelated, spare)
        boilerplate = discount_boilerplate(found_in, unrelated, pairs)
        for row in range(len(pairs)):
            pair = pairs[row]
            pair.shared_content_letters = pair.content_share * pair.content * pair.letters
            pair.share_kept = pair.content_share / pair.share if pair.share else 0
        profile.content_percent = _coarse_percent(1 - boilerplate)
