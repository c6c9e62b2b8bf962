"""The passages that two texts share, read from the index of their suffixes."""

from typing import NamedTuple

import msgspec
import numpy as np
from numpy.typing import NDArray

from onefold.dedup_core.align.suffixes import Codes, Numbers, index_suffixes, weights
from onefold.dedup_core.text.folding import fold

LEAST_PASSAGE = 20  # letters: four or five words, so that what is left of a heavily edited copy shows


class Passage(msgspec.Struct, frozen=True, gc=False):
    """`first[first_start:first_end]` and `second[second_start:second_end]` have the same folded letters."""

    first_start: int
    first_end: int
    second_start: int
    second_end: int


class Run(NamedTuple):
    """Equal characters from `start` in one folded text and from `source` in another."""

    start: int
    source: int
    length: int

    def passage(self, first_offsets: NDArray[np.intp], second_offsets: NDArray[np.intp]) -> Passage:
        first, second = first_offsets[self.start :][: self.length], second_offsets[self.source :][: self.length]
        return Passage(int(first[0]), int(first[-1]) + 1, int(second[0]), int(second[-1]) + 1)


def _matches(order: Numbers, common: Numbers, in_second: NDArray[np.bool_]) -> tuple[Numbers, Numbers]:
    """For each suffix but the first: what it shares with the second text's latest suffix, and where that starts."""
    latest = np.maximum.accumulate(np.where(in_second[:-1], np.arange(len(common)), 0))
    # Each suffix of the second text lowers all that follows it, so one running minimum starts afresh there.
    lowering = latest << 32
    return (np.minimum.accumulate(common - lowering) + lowering).astype(np.int32), order[latest]


def shared_runs(first: Codes, second: Codes, low: int) -> list[Run]:
    """The longest runs of weight `low` or more, taken from left to right in the first text."""
    if np.array_equal(first, second):  # as most copies are, and sorting their suffixes is slowest
        return [Run(0, 0, len(first))] if len(first) and weights(first).sum() >= low else []
    starts, _, before, order, common = index_suffixes([first, second])
    in_second = order >= starts[1]
    lengths, sources = np.zeros((2, len(order)), np.int32)
    # The closing places sort first and share nothing, so only the way back can begin before any suffix of `second`.
    lengths[order[1:]], sources[order[1:]] = _matches(order, common[:-1], in_second)
    back, back_sources = _matches(order[::-1], common[-2::-1], in_second[::-1])
    places = order[-2::-1]
    better = (back > lengths[places]) & (back_sources >= starts[1])
    lengths[places[better]], sources[places[better]] = back[better], back_sources[better]

    ends = np.arange(len(first)) + lengths[: len(first)]
    openings = np.flatnonzero(before[ends] - before[: len(ends)] >= low)
    runs, at = [], 0
    while at < len(openings):
        start = int(openings[at])
        runs.append(Run(start, int(sources[start] - starts[1]), int(lengths[start])))
        at = int(openings.searchsorted(ends[start]))
    return runs


def shared_passages(first: str, second: str) -> list[Passage]:
    """The passages of `first` that `second` has, in order. They do not overlap in `first`; in `second` they may."""
    one, other = fold(first).letters(), fold(second).letters()
    return [run.passage(one.offsets, other.offsets) for run in shared_runs(one.codes, other.codes, LEAST_PASSAGE)]
