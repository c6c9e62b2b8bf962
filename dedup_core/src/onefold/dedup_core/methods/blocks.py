"""Finds the few works, among many, that a page has to be compared with.

Works are cut into blocks of 16 letters, and a page is searched for them at every place. So each shared run of 31
letters is found, where a sample of runs would miss short works.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from onefold.dedup_core.methods.residues import pieces

Hashes = NDArray[np.uint64]

BLOCK = 16
_HOLDERS = 32  # of a block's places only this many are read: a footer on every work costs no more
_MIX = np.uint64(0x9E3779B97F4A7C15)


class Candidate(NamedTuple):
    """A work, how many of its letters the page seems to hold, and between which of them these lie."""

    work: int
    found: int
    size: int
    start: int
    end: int


def run_hashes(text: str) -> Hashes:
    """A hash of the 16 letters from each place on."""
    letters = b"".join(pieces(text, ""))
    words: Hashes = np.ndarray(max(len(letters) - 7, 0), "<u8", letters, strides=(1,))
    mixed = words[:-8] * _MIX
    return np.asarray((mixed ^ (mixed >> np.uint64(32)) ^ words[8:]) * _MIX)


class BlockIndex:
    def __init__(self, works: Sequence[Hashes]) -> None:
        """Each work is given as every 16th of its `run_hashes`."""
        self._starts = np.cumsum([0, *map(len, works)])
        # A block's place takes the low bits of its hash, so that one plain sort makes the index.
        self._place_mask = np.uint64((1 << int(self._starts[-1]).bit_length()) - 1)
        self._entries = np.concatenate([np.empty(0, np.uint64), *works]) & ~self._place_mask
        self._entries |= np.arange(len(self._entries), dtype=np.uint64)
        self._entries.sort()

    def candidates(self, runs: Hashes) -> list[Candidate]:
        """The works that hold any of a page's `run_hashes`."""
        sought = np.sort(runs & ~self._place_mask)
        sought = np.append(sought[:1], sought[1:][sought[1:] != sought[:-1]])
        first = self._entries.searchsorted(sought)
        counts = np.minimum(self._entries.searchsorted(sought | self._place_mask, "right") - first, _HOLDERS)
        ranks = np.repeat(first - np.cumsum(counts) + counts, counts) + np.arange(counts.sum())
        places = np.sort(self._entries[ranks] & self._place_mask).astype(np.int64)
        works, at, found = np.unique(self._starts.searchsorted(places, "right") - 1, True, return_counts=True)
        base = self._starts[works]
        # A run reaches less than a block beyond the blocks in it.
        start, end = np.maximum(places[at] - base - 1, 0), places[at + found - 1] - base + 2
        letters = BLOCK * np.stack([found, self._starts[works + 1] - base, start, end])
        return list(map(Candidate, works.tolist(), *letters.tolist()))
