"""The passages that two texts share."""

from typing import NamedTuple

import msgspec
import numpy as np
from numpy import uint64 as u64
from numpy.typing import NDArray

from onefold.dedup_core.hashing import MIX
from onefold.dedup_core.jit import inner_kernel, lean_kernel
from onefold.dedup_core.text.folding import WIDE_LETTERS, fold, weights

Codes = NDArray[np.uint32]
Indexes = NDArray[np.int64]

_PLACES_TRIED = 64  # of those that begin alike, so that a text that repeats itself costs no more than another
_NOWHERE = -1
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


@inner_kernel
def _hash_beginnings(
    codes: Codes, weights: NDArray[np.uint8], factors: NDArray[np.uint64], slots: Indexes, count: int
) -> None:
    """For each place, a slot under `count` that depends only on the letters from there that a shortest run has."""
    hashed = u64(0)
    for at in range(len(codes) - 1, -1, -1):
        hashed = hashed * factors[weights[at]] + codes[at] * MIX
        slots[at] = ((hashed * MIX) >> u64(32)) * u64(count) >> u64(32)


@lean_kernel
def _find_runs(
    first: Codes, second: Codes, first_weights: NDArray[np.uint8], second_weights: NDArray[np.uint8], low: int,
    factors: NDArray[np.uint64], slots: Indexes, earliest: Indexes, following: Indexes, runs: Indexes,
) -> int:  # fmt: skip
    """`earliest` gets each slot's first place in the second text, and `following` each place's next in its slot."""
    _hash_beginnings(second, second_weights, factors, slots, len(earliest))
    for at in range(len(second) - 1, -1, -1):
        following[at], earliest[slots[at]] = earliest[slots[at]], at
    _hash_beginnings(first, first_weights, factors, slots, len(earliest))
    start = count = previous_end = 0
    while start < len(first):
        place, source, longest, longest_weight = earliest[slots[start]], 0, 0, 0
        for _ in range(_PLACES_TRIED):
            if place == _NOWHERE:
                break
            length, weight, most = 0, 0, min(len(first) - start, len(second) - place)
            while length < most and first[start + length] == second[place + length]:
                length, weight = length + 1, weight + first_weights[start + length]
            # Of equal runs, one further on in the second text is likelier than one that was taken already.
            if length > longest or (length == longest and source < previous_end <= place):
                source, longest, longest_weight = place, length, weight
            place = following[place]
        if longest_weight >= low:
            runs[count, 0], runs[count, 1], runs[count, 2] = start, source, longest
            start, count, previous_end = start + longest, count + 1, source + longest
        else:
            start += 1
    return count


def shared_runs(first: Codes, second: Codes, low: int) -> list[Run]:
    """The longest runs of weight `low` or more, taken from left to right in the first text."""
    # Each letter shifts a hash so far that what lies `low` letters on has fallen off its top.
    shift = -(-64 // low)
    factors = np.array([pow(2, shift * weight, 1 << 64) for weight in range(WIDE_LETTERS + 1)], u64)
    slots, following = np.empty((2, max(len(first), len(second))), np.int64)
    earliest, runs = np.full(2 * len(second) + 1, _NOWHERE), np.empty((len(first), 3), np.int64)
    count = _find_runs(first, second, weights(first), weights(second), low, factors, slots, earliest, following, runs)
    return list(map(Run._make, runs[:count].tolist()))


def shared_passages(first: str, second: str) -> list[Passage]:
    """The passages of `first` that `second` has, in order. They do not overlap in `first`; in `second` they may."""
    one, other = fold(first).letters(), fold(second).letters()
    return [run.passage(one.offsets, other.offsets) for run in shared_runs(one.codes, other.codes, LEAST_PASSAGE)]
