"""Kernels that measure, from fingerprints, what one document has in common with each of its neighbours."""

from typing import Any, NamedTuple

import numpy as np
from numpy import uint32 as u32
from numpy.typing import NDArray

from onefold.dedup_core.fingerprint import layout
from onefold.dedup_core.fingerprint.kernel import SKETCH_CAPACITY
from onefold.dedup_core.jit import inner_kernel
from onefold.dedup_core.judge.features import Pairs

Words = NDArray[np.uint32]

LITTLE = 0.12  # documents that share less of either text say nothing about each other
MUCH = 0.55  # over half, with a margin for the sketch's sampling
NEARLY_ALL = 0.9  # all but a date line, a byline or a footer
TITLES_ALIKE = 0.5  # of the shorter title: less is what unrelated titles share through a site's name
_SLOTS_FOR_EACH_RUN = 32  # a run that loses its slot to another is not compared, so there are plenty
_MOST_SLOTS = 1 << 19
_SHORT_GAP = 56  # letters: the runs that a few changed words break
_RUN = u32(0xFFFFFFFE)  # a sketch's word without its flag


class Sketch(NamedTuple):
    """One document's sketch as a hash table."""

    slots: NDArray[np.uint16]  # by hash: a place in `runs`, perhaps left over from another document
    runs: Words  # the sketch without its flags, after a place 0 that matches nothing
    found_in: Words  # by place in `runs`: bit j tells that neighbour j has the run
    comparable: Words  # by place in the sketch: bit j tells that neighbour j's sketch would keep the run

    @classmethod
    def new(cls) -> "Sketch":
        runs = np.ones(SKETCH_CAPACITY + 1, u32)
        return cls(np.zeros(_MOST_SLOTS, np.uint16), runs, np.empty_like(runs), np.empty_like(runs))


@inner_kernel
def load(document: Words, table: Sketch) -> u32:
    """Put a fingerprint's sketch into the table. Returns the mask that gives a run's slot."""
    sketch, slots = document[document[layout.GRAMS_END] :], 256
    while slots < min(_SLOTS_FOR_EACH_RUN * len(sketch), _MOST_SLOTS):
        slots *= 2
    mask = u32(slots - 1)
    for at in range(len(sketch)):
        table.slots[(sketch[at] >> u32(1)) & mask] = at + 1
        table.runs[at + 1], table.found_in[at + 1], table.comparable[at] = sketch[at] & _RUN, 0, 0
    return mask


@inner_kernel
def share_in(document: Words, other: Words, bit: u32, mask: u32, table: Sketch) -> float:
    """The share of `other` that the loaded document has. Sets `bit` for each of the shared runs."""
    sketch, limit = other[other[layout.GRAMS_END] :], document[layout.LIMIT]
    count = u32(len(document) - document[layout.GRAMS_END])
    comparable = matched = 0
    for at in range(len(sketch)):
        comparable += sketch[at] < limit
    for at in range(len(sketch)):
        place = table.slots[(sketch[at] >> u32(1)) & mask]
        if table.runs[place] == sketch[at] & _RUN and place <= count:
            table.found_in[place] |= bit
            matched += 1
    return matched / max(comparable, 1)


@inner_kernel
def _mark_comparable(sketch: Words, limit: u32, bit: u32, comparable: Words) -> None:
    for at in range(len(sketch)):
        comparable[at] |= bit * (sketch[at] < limit)


@inner_kernel
def _fill_in(sketch: Words, mask: u32, table: Sketch) -> None:
    """A longer text's sketch is sparser. A run that a neighbour cannot tell about goes with the run before."""
    found = u32(0)
    for at in range(len(sketch)):
        place = table.slots[(sketch[at] >> u32(1)) & mask]
        known = table.comparable[at] * (table.runs[place] == sketch[at] & _RUN)
        found = (known & table.found_in[place]) | (found & ~known)
        table.found_in[at + 1] |= found


@inner_kernel
def _measure_shares(found_in: Words, bit: u32, short_gap: int, pair: Any) -> None:
    shared = gaps = gap_start = 0
    for at in range(len(found_in)):
        if found_in[at] & bit:
            gap = at - gap_start
            shared, gaps, gap_start = shared + 1, gaps + gap * (gap <= short_gap), at + 1
    pair.share, pair.cover = shared / len(found_in), (shared + gaps) / len(found_in)


@inner_kernel
def _compare_titles(document: Words, other: Words, pair: Any) -> None:
    grams = document[document[layout.KEYS_END] : document[layout.GRAMS_END]]
    other_grams = other[other[layout.KEYS_END] : other[layout.GRAMS_END]]
    if len(grams) > len(other_grams):
        grams, other_grams = other_grams, grams
    shared = 0
    for at in range(len(grams)):
        found = False
        for place in range(len(other_grams)):
            found |= other_grams[place] == grams[at]
        shared += found
    if len(grams):
        pair.title_share = shared / len(grams)


@inner_kernel
def _compare_headers(document: Words, other: Words, pair: Any) -> None:
    pair.title, pair.letters = other[layout.TITLE], document[layout.SIZE]
    pair.title_in_text = document[layout.TITLE_IN_TEXT]
    pair.length_ratio = document[layout.SIZE] / max(other[layout.SIZE], 1)
    pair.flags, pair.any_flags = (
        document[layout.FLAGS] & other[layout.FLAGS],
        document[layout.FLAGS] | other[layout.FLAGS],
    )
    pair.same_text = document[layout.DIGEST] == other[layout.DIGEST] and document[layout.SIZE] == other[layout.SIZE]
    pair.same_title = pair.title == document[layout.TITLE]
    pair.same_page = document[layout.PAGE] == other[layout.PAGE] != 0
    stem, other_stem = document[layout.STEM], other[layout.STEM]
    # The address of a first page may end in a small id, which looks like a page number and is cut from its stem.
    pair.same_stem = stem != 0 and (stem in (other_stem, other[layout.PAGE]) or other_stem == document[layout.PAGE])
    pair.other_release = (
        document[layout.UNVERSIONED] == other[layout.UNVERSIONED] and document[layout.RELEASE] != other[layout.RELEASE]
    )
    if document[layout.SITE] and other[layout.SITE]:
        pair.sites = -1 if document[layout.SITE] == other[layout.SITE] else 1
    pair.other_language = (
        document[layout.UNTRANSLATED] == other[layout.UNTRANSLATED]
        and document[layout.UNVERSIONED] != other[layout.UNVERSIONED]
    )
    pair.same_headline = document[layout.HEADLINE] == other[layout.HEADLINE] != 0
    particulars, others = document[layout.PARTICULARS], other[layout.PARTICULARS]
    pair.other_answers = particulars != others and pair.flags & layout.FILE != 0
    pair.other_symbols = particulars != others and pair.same_text and min(particulars, others) != 0
    pair.same_row = document[layout.ROW] == other[layout.ROW] != 0


@inner_kernel
def measure(
    document: Words, words: Words, starts: NDArray[np.int64], ends: NDArray[np.int64], others: NDArray[np.int32],
    table: Sketch, pairs: Pairs,
) -> None:  # fmt: skip
    """Fill a zeroed row of `pairs` for each of `others`. Also fills `table.found_in`."""
    mask, sketch = load(document, table), document[document[layout.GRAMS_END] :]
    for row in range(len(others)):
        other, pair, bit = words[starts[others[row]] : ends[others[row]]], pairs[row], u32(1 << row)
        pair.start = starts[others[row]]
        _compare_headers(document, other, pair)
        pair.share_of_other = share_in(document, other, bit, mask, table)
        _mark_comparable(sketch, other[layout.LIMIT], bit, table.comparable)
    _fill_in(sketch, mask, table)
    short_gap = _SHORT_GAP * len(sketch) // max(document[layout.SIZE], 1)
    for row in range(len(others)):
        other, pair = words[starts[others[row]] : ends[others[row]]], pairs[row]
        if pair.share_of_other:
            _measure_shares(table.found_in[1 : len(sketch) + 1], u32(1 << row), short_gap, pair)
        if pair.same_text:  # a text may be too short to have a sketch
            pair.share = pair.share_of_other = pair.cover = document[layout.SIZE] > 0
        if pair.other_language and min(pair.share, pair.share_of_other) >= NEARLY_ALL:
            pair.sites = 1  # an untranslated page is a copy in another site's template
        linked = pair.same_page or pair.other_release or pair.same_stem
        # Each side estimates the shares from its own sketch. Half of LITTLE makes sure that both call the pair close.
        pair.close = (
            linked or (pair.same_title and pair.title != 0) or 2 * max(pair.share, pair.share_of_other) >= LITTLE
        )
        pair.title_share = 1 if pair.same_title and pair.title else -1
        if pair.close and not pair.same_title:
            _compare_titles(document, other, pair)
