"""Walks the suffix index once, to measure the runs that each pair of its texts shares."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from onefold.dedup_core.jit import kernel
from onefold.dedup_core.methods.suffixes import Numbers, Suffixes

_BITS = 64
_ENDLESS = np.iinfo(np.int32).max


class Overlaps(NamedTuple):
    """Weights. Runs under the low threshold count for nothing."""

    sizes: Numbers
    longest: Numbers  # [a, b]: the longest run that a and b share
    covered: Numbers  # [a, b]: how much of a lies in runs that just reach the threshold and that b holds


@kernel
def _longest(order: Numbers, owners: Numbers, depths: Numbers, low: int, longest: Numbers, nearest: Numbers) -> None:
    """`nearest` holds what the current suffix shares with each text's latest one."""
    for rank in range(len(order) - 1):
        depth = depths[rank]
        if depth >= low:
            nearest[owners[order[rank]]] = _ENDLESS
            row = longest[owners[order[rank + 1]]]
            for text in range(len(nearest)):
                nearest[text] = min(nearest[text], depth)
                row[text] = max(row[text], nearest[text])
            if depths[rank + 1] < low:
                nearest[:] = 0


@kernel
def _holders(order: Numbers, owners: Numbers, depths: Numbers, low: int, first: int, out: NDArray[np.int64]) -> None:
    """For each place, a bit for each of the texts from `first` on that hold its suffix as far as the low threshold."""
    node = bits = 0
    for rank in range(len(order)):
        bit = owners[order[rank]] - first
        if 0 <= bit < _BITS:
            bits |= 1 << bit
        if depths[rank] < low:
            if rank > node:
                for member in range(node, rank + 1):
                    out[order[member]] = bits
            node, bits = rank + 1, 0


@kernel
def _cover(holders: NDArray[np.int64], before: Numbers, low: int, covered: Numbers, reached: Numbers) -> None:
    """Sum one text's runs. Work is done only where a holder comes or goes, so a hundred copies cost little."""
    held = end = 0
    for place in range(len(holders)):
        changed, held = held ^ holders[place], holders[place]
        while changed:
            lowest = changed & -changed
            changed ^= lowest
            text = int(np.log2(abs(float(lowest))))
            if held & lowest:
                covered[text] -= max(before[place], reached[text])
            else:
                while before[end] - before[place - 1] < low:
                    end += 1
                reached[text] = before[end]
                covered[text] += before[end]


def overlaps(index: Suffixes, low: int) -> Overlaps:
    starts, owners, before, order, _ = index
    count, depths = len(starts) - 1, index.depths()
    longest, covered = np.zeros((2, count, count), np.int32)
    _longest(order, owners, depths, low, longest, np.zeros(count, np.int32))
    for first in range(0, count, _BITS):
        holders, reached = np.zeros(len(order), np.int64), np.zeros(_BITS, np.int32)
        _holders(order, owners, depths, low, first, holders)
        for text, (start, end) in enumerate(zip(starts.tolist(), starts[1:].tolist(), strict=False)):
            _cover(holders[start:end], before[start:end], low, covered[text, first:], reached)
    return Overlaps(index.sizes(), np.maximum(longest, longest.T), covered)
