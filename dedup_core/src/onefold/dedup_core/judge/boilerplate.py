"""Kernels that find the text that is no evidence of a copy, because unrelated pages have it too.

A set of a document's neighbours is an integer with a bit for each. `found_in` has one for each run of its sketch.
"""

import numpy as np
from numpy.typing import NDArray

from onefold.dedup_core.fingerprint import layout
from onefold.dedup_core.jit import inner_kernel
from onefold.dedup_core.judge.features import Pairs
from onefold.dedup_core.judge.overlap import LITTLE, MUCH, NEARLY_ALL, TITLES_ALIKE, Sketch, Words, load, share_in

CROWD = 3  # this many pages alike are no accident
TITLE_IN_TEXT = 50  # percent of a title's grams; under it, nothing shows that the text is about the title
_LEAD = 200  # letters: a notice's own text
_OFF_TOPIC = 0.3  # a disclaimer has the title's words at under this share of the lead's rate
_LIKELY_COPY = 0.7  # a neighbour that covers this much is not taken for unrelated
_LIKELY_COPY_BY_TITLE = 0.4  # nor, under a like title, one that covers this much


@inner_kernel
def runs_in(found_in: Words, neighbours: int) -> int:
    """How many runs any of these neighbours has."""
    count = 0
    for at in range(len(found_in)):
        count += found_in[at] & neighbours != 0
    return count


@inner_kernel
def mark_separate_leads(document: Words, found_in: Words, pairs: Pairs) -> None:
    """Mark notices over one disclaimer: several neighbours that share all but the lead, which the title is about."""
    lead = found_in[: _LEAD * len(found_in) // max(document[layout.SIZE], 1)]
    sketch = document[document[layout.GRAMS_END] :]
    on_title, later_on_title = runs_in(sketch[: len(lead)], 1), runs_in(sketch[len(lead) :], 1)
    titled_lead = document[layout.TITLE_IN_TEXT] >= TITLE_IN_TEXT
    if titled_lead and later_on_title * len(lead) > _OFF_TOPIC * on_title * (len(sketch) - len(lead)):
        return  # the rest of the text is about the title too
    crowd = count = distant = 0
    for row in range(len(pairs)):
        pair = pairs[row]
        if pair.share <= MUCH:
            distant |= (not (pair.same_title and pair.sites > 0)) << row  # a copy of the notice alone has its lead too
        elif pair.title_share < TITLES_ALIKE and 2 * runs_in(lead, 1 << row) < len(lead):
            crowd |= 1 << row
            count += titled_lead or pair.sites <= 0
    if count >= CROWD and 3 * runs_in(lead, distant) < len(lead):  # a lead that others have too is a site's header
        for row in range(len(pairs)):
            pairs[row].separate_leads = crowd >> row & 1


@inner_kernel
def unrelated_neighbours(document: Words, pairs: Pairs) -> int:
    """The neighbours that share text with the document but seem to be no copies of it, one for each title."""
    unrelated = 0
    for row in range(len(pairs)):
        pair = pairs[row]
        shared = max(pair.cover, pair.share_of_other)
        collects = pair.any_flags & layout.LISTING or (pair.share >= NEARLY_ALL and pair.length_ratio < MUCH)
        if max(pair.share, pair.share_of_other) < LITTLE or collects or pair.other_release or pair.part:
            continue
        likely_copy = shared >= (_LIKELY_COPY_BY_TITLE if pair.title_share >= NEARLY_ALL else _LIKELY_COPY)
        if pair.separate_leads or pair.other_title_on_site or not likely_copy:
            repeated = False
            for before in range(row):
                repeated |= unrelated >> before & 1 == 1 and pair.title == pairs[before].title != document[layout.TITLE]
            if not (repeated and pair.title):
                unrelated |= 1 << row
    return unrelated


@inner_kernel
def other_excerpts(
    words: Words, ends: NDArray[np.int64], others: NDArray[np.int32], pairs: Pairs, unrelated: int, spare: Sketch
) -> int:
    """If the document is an excerpt of a neighbour, those of the `unrelated` that are excerpts of the same one."""
    source = -1
    for row in range(len(pairs)):
        pair = pairs[row]
        whole = pair.share >= NEARLY_ALL and pair.length_ratio < NEARLY_ALL and not pair.any_flags & layout.LISTING
        if whole and not unrelated >> row & 1 and (source < 0 or pair.length_ratio > pairs[source].length_ratio):
            source = row
    if source < 0 or not unrelated:
        return 0
    fingerprint, excerpts = words[pairs[source].start : ends[others[source]]], 0
    mask = load(fingerprint, spare)
    for row in range(len(pairs)):
        if unrelated >> row & 1 and not (pairs[row].separate_leads or pairs[row].other_title_on_site):
            other = words[pairs[row].start : ends[others[row]]]
            excerpts |= (share_in(fingerprint, other, np.uint32(0), mask, spare) >= NEARLY_ALL) << row
    return excerpts


@inner_kernel
def discount_boilerplate(found_in: Words, unrelated: int, pairs: Pairs) -> float:
    """Set each `content_share` and `content`: a run counts 1 / (1 + n) if n other unrelated neighbours have it.

    Returns the share of the runs that several unrelated neighbours have: a single one may just quote them.
    """
    if not unrelated or not len(found_in):
        for row in range(len(pairs)):
            pairs[row].content_share, pairs[row].content = pairs[row].share, 1
        return 0.0
    total, boilerplate, at = 0.0, 0, 0
    while at < len(found_in):
        # Adjacent runs are mostly found in the same neighbours, and are weighed together.
        bits, first = found_in[at], at
        while at < len(found_in) and found_in[at] == bits:
            at += 1
        count, left = 1, bits & unrelated
        while left:
            count, left = count + 1, left & (left - 1)
        weight = (at - first) / count
        regained = (at - first) / max(count - 1, 1) - weight  # a neighbour is no evidence against itself
        total += weight
        boilerplate += (at - first) * (count > 2)
        for row in range(len(pairs) * (bits != 0)):
            is_unrelated = (bits & unrelated) >> row & 1
            pairs[row].content_share += (bits >> row & 1) * weight + is_unrelated * regained
            pairs[row].content += is_unrelated * regained
    for row in range(len(pairs)):
        pairs[row].content_share /= pairs[row].content + total
        pairs[row].content = (pairs[row].content + total) / len(found_in)
    return boilerplate / len(found_in)
