"""Walks the suffix index to measure the runs that each pair of its texts shares."""

from functools import cached_property
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from onefold.dedup_core.align.suffixes import Numbers, Suffixes
from onefold.dedup_core.jit import kernel

_BITS = 64
_ENDLESS = np.iinfo(np.int32).max


@kernel
def _longest(owners: Numbers, depths: Numbers, low: int, longest: Numbers, nearest: Numbers) -> None:
    """`nearest` has what the current suffix shares with each text's latest one."""
    for rank in range(len(owners) - 1):
        depth = depths[rank]
        if depth >= low:
            nearest[owners[rank]] = _ENDLESS
            row = longest[owners[rank + 1]]
            for text in range(len(nearest)):
                nearest[text] = min(nearest[text], depth)
                row[text] = max(row[text], nearest[text])
            if depths[rank + 1] < low:
                nearest[:] = 0


@kernel
def _mark_sharers(
    order: Numbers, owners: Numbers, depths: Numbers, low: int, first: int, out: NDArray[np.int64]
) -> None:
    """For each place, a bit for each of the texts from `first` on that have its suffix as far as the low threshold."""
    node = bits = 0
    for rank in range(len(order)):
        bit = owners[rank] - first
        if 0 <= bit < _BITS:
            bits |= 1 << bit
        if depths[rank] < low:
            if rank > node:
                for place in order[node : rank + 1]:
                    out[np.uint32(place)] = bits
            node, bits = rank + 1, 0


@kernel
def _cover(sharers: NDArray[np.int64], before: Numbers, low: int, covered: Numbers, reached: Numbers) -> None:
    """Sum one text's runs. Work is done only where a sharer comes or goes, so a hundred copies cost little."""
    current = end = 0
    for place in range(len(sharers)):
        changed, current = current ^ sharers[place], sharers[place]
        while changed:
            lowest = changed & -changed
            changed ^= lowest
            text = int(np.log2(abs(float(lowest))))
            if current & lowest:
                covered[text] -= max(before[place], reached[text])
            else:
                while before[end] - before[place - 1] < low:
                    end += 1
                reached[text] = before[end]
                covered[text] += before[end]


class Overlaps:
    """Weights, each worked out when it is first asked for. Runs under the low threshold count for nothing."""

    def __init__(self, index: Suffixes, low: int) -> None:
        self.sizes, self._index, self._low = index.sizes(), index, low
        self._walk = index.order, index.owners, index.depths(), low

    @cached_property
    def longest(self) -> Numbers:
        """[a, b]: the longest run that a and b share."""
        longest = np.zeros((len(self.sizes),) * 2, np.int32)
        _longest(*self._walk[1:], longest, np.zeros_like(self.sizes))
        return np.maximum(longest, longest.T)

    @cached_property
    def covered(self) -> Numbers:
        """[a, b]: how much of a lies in runs that just reach the threshold and that b has."""
        covered, before = np.zeros((len(self.sizes),) * 2, np.int32), self._index.before
        for first in range(0, len(covered), _BITS):
            sharers, reached = np.zeros(len(before), np.int64), np.zeros(_BITS, np.int32)
            _mark_sharers(*self._walk, first, sharers)
            for row, (start, end) in zip(covered, pairwise(self._index.starts.tolist()), strict=True):
                _cover(sharers[start:end], before[start:end], self._low, row[first:], reached)
        return covered
