"""Measures the runs that each pair of some texts shares, by walking an index of all their suffixes.

A suffix array with its LCP array is a PAT tree in compact form. A rank is a place in the suffixes' order.
"""

from collections.abc import Sequence
from functools import cached_property
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray
from pydivsufsort import divsufsort, kasai  # type: ignore[import-untyped]
from pydivsufsort.dll import libdivsufsort  # type: ignore[import-untyped]

from onefold.dedup_core.jit import lean_kernel
from onefold.dedup_core.text.folding import weights
from onefold.dedup_core.text.signs import Codes

Numbers = NDArray[np.int32]

_BITS = 64
_ENDLESS = np.iinfo(np.int32).max


@lean_kernel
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


@lean_kernel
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


@lean_kernel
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


def _symbols(codes: Codes) -> NDArray[np.unsignedinteger]:
    """The characters numbered densely, since sorting takes time in proportion to their bytes."""
    if codes.max() < 256:
        return codes.astype(np.uint8)
    alphabet = np.flatnonzero(np.bincount(codes))
    numbers = np.empty(alphabet[-1] + 1, np.min_scalar_type(len(alphabet)))
    numbers[alphabet] = np.arange(len(alphabet))
    return numbers.take(codes)


class Overlaps:
    """Weights, each worked out when it is first asked for. Runs under the low threshold count for nothing."""

    def __init__(self, texts: Sequence[Codes], low: int) -> None:
        """The folded texts, which have no zeros, are put end to end with a zero after each."""
        codes = np.concatenate([part for text in texts for part in (text, np.zeros(1, np.uint32))])
        self._starts = np.cumsum([0, *(len(text) + 1 for text in texts)], dtype=np.int32)
        self._before = before = np.zeros(len(codes) + 1, np.int32)  # by place: the weight of all that precedes it
        np.cumsum(weights(codes), dtype=np.int32, out=before[1:])
        if hasattr(libdivsufsort, "omp_set_num_threads"):
            libdivsufsort.omp_set_num_threads(1)  # on a busy machine, its threads wait longer than a page takes to sort
        order = divsufsort(symbols := _symbols(codes))  # by rank: the place where the suffix starts
        owners = np.repeat(np.arange(len(texts), dtype=np.int32), np.diff(self._starts)).take(order)
        common = np.minimum(kasai(symbols, order), (self._starts[1:] - 1).take(owners) - order)
        depths = before.take(order + common) - before.take(order)  # the weight that a suffix shares with the next
        self.sizes, self._low, self._walk = np.diff(before[self._starts]), low, (order, owners, depths, low)

    @cached_property
    def longest(self) -> Numbers:
        """[a, b]: the longest run that a and b share."""
        longest = np.zeros((len(self.sizes),) * 2, np.int32)
        _longest(*self._walk[1:], longest, np.zeros_like(self.sizes))
        return np.maximum(longest, longest.T)

    @cached_property
    def covered(self) -> Numbers:
        """[a, b]: how much of a lies in runs that just reach the threshold and that b has."""
        covered, before = np.zeros((len(self.sizes),) * 2, np.int32), self._before
        for first in range(0, len(covered), _BITS):
            sharers, reached = np.zeros(len(before), np.int64), np.zeros(_BITS, np.int32)
            _mark_sharers(*self._walk, first, sharers)
            for row, (start, end) in zip(covered, pairwise(self._starts.tolist()), strict=True):
                _cover(sharers[start:end], before[start:end], self._low, row[first:], reached)
        return covered
