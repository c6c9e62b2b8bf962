"""The passages that two texts share, read from the index of their suffixes."""

import msgspec
import numpy as np
from numpy.typing import NDArray

from onefold.dedup_core.folding import Folded
from onefold.dedup_core.methods.suffixes import Numbers, index_suffixes


class Passage(msgspec.Struct, frozen=True, gc=False):
    """`first[first_start:first_end]` and `second[second_start:second_end]` have the same folded letters."""

    first_start: int
    first_end: int
    second_start: int
    second_end: int


def _matches(order: Numbers, common: Numbers, in_second: NDArray[np.bool_]) -> tuple[Numbers, Numbers]:
    """For each suffix but the first: what it shares with the second text's latest suffix, and where that starts."""
    latest = np.maximum.accumulate(np.where(in_second[:-1], np.arange(len(common)), 0))
    # Each suffix of the second text lowers all that follows it, so one running minimum starts afresh there.
    lowering = latest << 32
    return (np.minimum.accumulate(common - lowering) + lowering).astype(np.int32), order[latest]


def passages_between(first: Folded, second: Folded, low: int) -> tuple[list[Passage], int]:
    """The longest runs of weight `low` or more, taken from left to right in the first text, and their weight."""
    starts, _, before, order, common = index_suffixes([first.codes, second.codes])
    in_second = order >= starts[1]
    lengths, sources = np.zeros((2, len(order)), np.int32)
    # The closing places sort first and share nothing, so only the way back can begin before any suffix of `second`.
    lengths[order[1:]], sources[order[1:]] = _matches(order, common[:-1], in_second)
    back, back_sources = _matches(order[::-1], common[-2::-1], in_second[::-1])
    places = order[-2::-1]
    better = (back > lengths[places]) & (back_sources >= starts[1])
    lengths[places[better]], sources[places[better]] = back[better], back_sources[better]

    ends = np.arange(len(first.codes)) + lengths[: len(first.codes)]
    openings = np.flatnonzero(before[ends] - before[: len(ends)] >= low)
    passages, weight, at = [], 0, 0
    while at < len(openings):
        start = openings[at]
        end, source = ends[start], sources[start] - starts[1]
        spans = first.offsets[start], first.offsets[end - 1] + 1, second.offsets[source]
        passages.append(Passage(*map(int, (*spans, second.offsets[source + end - start - 1] + 1))))
        weight += int(before[end] - before[start])
        at = int(openings.searchsorted(end))
    return passages, weight
