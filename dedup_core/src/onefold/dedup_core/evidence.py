"""Kernels that measure what one document has in common with each of its neighbours. They decide nothing."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from onefold.dedup_core import layout
from onefold.dedup_core.jit import kernel

Words = NDArray[np.uint32]
Slots = NDArray[np.int32]
Evidence = NDArray[Any]

EVIDENCE = np.dtype(
    [
        ("held", "f4"),  # the part of the document that the neighbour holds
        ("holds", "f4"),  # the part of the neighbour that the document holds
        ("share", "f4"),  # `held`, with boilerplate faded
        ("topic", "f4"),  # `held`, of the passages that echo the document's title; -1 if there are none
        ("titles", "f4"),  # the part of the shorter title that the other has; -1 if either has none
        ("size", "f4"),  # the neighbour's length over the document's
        ("score", "f4"),  # the balance of evidence
        ("same_figures", "i4"),
        ("other_figures", "i4"),  # those that the other text lacks, on the side that has fewer of them
        ("changed_figures", "i4"),  # those that stand where the other text has another
        ("title", "u4"),
        ("title_figures", "?"),  # each title has a figure that the other document lacks
        ("same_text", "?"),
        ("same_site", "?"),
        ("other_site", "?"),
        ("titled", "?"),  # both titles are fields, not first lines
        ("part", "?"),  # they are pages of one split article
        ("witness", "?"),
        ("reason", "u1"),
    ]
)
SLOTS = 1 << 16  # of the hash table, of which a document uses four for each of its words
_FIRST_RUN = 2  # the low bit of a sketch's run is a flag


@kernel
def _slot(slots: Slots, words: Words, value: int, ignored: int, mask: int) -> int:
    """The slot that holds the place of `value` in `words`, or else an empty one."""
    slot = (value >> 1) & mask
    while slots[slot] and (words[slots[slot]] ^ value) > ignored:
        slot = (slot + 1) & mask
    return slot


@kernel
def _enter(slots: Slots, words: Words, start: int, end: int, step: int, ignored: int, first: Slots) -> int:
    """Enter `words[start:end:step]` in an emptied table; `first` gets each one's first place. Returns the mask."""
    mask = 63
    while mask < 3 * (end - start) and mask < SLOTS - 1:
        mask = 2 * mask + 1
    for slot in range(mask + 1):
        slots[slot] = 0
    for at in range(start, end, step):
        slot = _slot(slots, words, np.int64(words[at]), ignored, mask)
        if not slots[slot]:
            slots[slot] = at
        first[at] = slots[slot]
    return mask


@kernel
def _share_runs(
    own: Words, other: Words, bit: int, slots: Slots, mask: int, first: Slots, holders: NDArray[np.int32], found: Any
) -> None:
    """Set `bit` in `holders` for each run of `own` that `other` holds."""
    comparable = matched = 0
    for at in range(np.int64(other[layout.FIGURES_END]), len(other)):
        if other[at] < own[layout.LIMIT]:
            place = slots[_slot(slots, own, np.int64(other[at]), 1, mask)]
            holders[place] |= bit
            comparable += 1
            matched += place != 0
    start = np.int64(own[layout.FIGURES_END])
    held = topical = topical_held = state = 0
    for at in range(start, len(own)):
        # A longer text's sketch is sparser. A run that it cannot tell about goes with the run before.
        if own[at] < other[layout.LIMIT]:
            state = holders[first[at]] & bit
        holders[at] |= state
        held += state != 0
        topical += own[at] & 1
        topical_held += (own[at] & 1) * (state != 0)
    found.held = held / max(len(own) - start, 1)
    found.holds = matched / max(comparable, 1)
    found.topic = topical_held / topical if topical else -1


@kernel
def _among(words: Words, start: int, end: int, step: int, value: int) -> bool:
    found = False
    for at in range(start, end, step):
        found |= words[at] == value
    return found


@kernel
def _lone_title_figure(own: Words, other: Words) -> bool:
    start, end = np.int64(other[layout.GRAMS_END]), np.int64(other[layout.FIGURES_END])
    for at in range(np.int64(own[layout.GRAMS_END]), np.int64(own[layout.TITLE_FIGURES_END]), 2):
        if not _among(other, start, end, 2, own[at]):
            return True
    return False


@kernel
def _compare_figures(own: Words, other: Words, scratch: Words, found: Any) -> None:
    start, end = np.int64(own[layout.TITLE_FIGURES_END]), np.int64(own[layout.FIGURES_END])
    other_start, other_end = np.int64(other[layout.TITLE_FIGURES_END]), np.int64(other[layout.FIGURES_END])
    contexts = only_other = same = only_own = changed = 0
    for at in range(other_start, other_end, 2):
        if not _among(own, start, end, 2, other[at]):
            scratch[contexts] = other[at + 1]
            contexts += 1
            only_other += not _among(other, other_start, at, 2, other[at])
    for at in range(start, end, 2):
        if not _among(own, start, at, 2, own[at]):
            if _among(other, other_start, other_end, 2, own[at]):
                same += 1
            else:
                only_own += 1
                changed += _among(scratch, np.int64(0), contexts, np.int64(1), own[at + 1])
    found.same_figures, found.other_figures, found.changed_figures = same, min(only_own, only_other), changed
    found.title_figures = _lone_title_figure(own, other) and _lone_title_figure(other, own)


@kernel
def _compare_titles(own: Words, other: Words) -> float:
    start, end = np.int64(own[layout.KEYS_END]), np.int64(own[layout.GRAMS_END])
    other_start, other_end = np.int64(other[layout.KEYS_END]), np.int64(other[layout.GRAMS_END])
    if start == end or other_start == other_end:
        return -1.0
    shared = 0
    for at in range(start, end):
        shared += _among(other, other_start, other_end, np.int64(1), own[at])
    return min(shared / min(end - start, other_end - other_start), 1.0)


@kernel
def measure(
    own: Words, words: Words, starts: NDArray[np.int64], ends: NDArray[np.int64], others: NDArray[np.int32],
    slots: Slots, first: Slots, holders: NDArray[np.int32], scratch: Words, evidence: Evidence,
) -> None:  # fmt: skip
    """Fill a row of `evidence` for each of `others`. Bit j of `holders[at]` tells that the jth holds run `own[at]`."""
    start = np.int64(own[layout.FIGURES_END])
    mask = _enter(slots, own, start, len(own), 1, 1, first)
    for at in range(start, len(own)):
        holders[at] = 0
    for row in range(len(others)):
        other, found = words[starts[others[row]] : ends[others[row]]], evidence[row]
        _share_runs(own, other, 1 << row, slots, mask, first, holders, found)
        found.size = other[layout.SIZE] / max(own[layout.SIZE], 1)
        found.title = other[layout.TITLE]
        found.titled = own[layout.FLAGS] & other[layout.FLAGS] & layout.TITLED != 0
        found.same_text = own[layout.DIGEST] == other[layout.DIGEST] and found.size == (own[layout.SIZE] > 0)
        known = own[layout.SITE] != 0 and other[layout.SITE] != 0
        found.same_site = known and own[layout.SITE] == other[layout.SITE]
        found.other_site = known and own[layout.SITE] != other[layout.SITE]
        found.part = found.witness = found.title_figures = False
        found.same_figures = found.other_figures = found.changed_figures = 0
        found.titles = 1.0 if found.title and found.title == own[layout.TITLE] else -1.0
        close = max(found.held, found.holds) > 0.2 or found.same_text
        if close:
            _compare_figures(own, other, scratch, found)
        if (close or own[layout.STEM] == other[layout.STEM] != 0) and found.titles < 1:
            found.titles = _compare_titles(own, other)
