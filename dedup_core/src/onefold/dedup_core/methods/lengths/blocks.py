"""Finds the few works, among many, that a page has to be compared with.

Works are cut into blocks of 16 letters, and a page is searched for them at every place. So each shared run of 31
letters is found, where a sample of runs would miss short works.
"""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from onefold.dedup_core.hashing import MIX
from onefold.dedup_core.method_settings import MethodSettings
from onefold.dedup_core.methods.residues import pieces
from onefold.dedup_core.text.folding import WIDE_LETTERS

Hashes = NDArray[np.uint64]

BLOCK = 16
_MOST_PLACES = 32  # of a block's places only this many are read: a footer on every work costs no more
_FEW_WORKS = 8  # text that more works have is their boilerplate
_MOST_OF_WORK = 0.8  # unless it is this much of a work: the library may have many editions of one
_SLACK = 2  # whole blocks make up at least about half of the runs that contain them
_SPARE_BITS = 3  # 8 to 16 bits for each block, so that about a tenth of the other runs are searched for in vain
_ENTRIES_AT_ONCE = 1 << 18  # bounds memory


class Candidate(NamedTuple):
    """A work, and the letters of it between which the page's blocks lie."""

    work: int
    start: int
    end: int


def run_hashes(text: str) -> Hashes:
    """A hash of the 16 letters from each place on."""
    letters = b"".join(pieces(text, ""))
    words: Hashes = np.ndarray(max(len(letters) - 7, 0), "<u8", letters, strides=(1,))
    mixed = words[:-8] * MIX
    return np.asarray((mixed ^ (mixed >> np.uint64(32)) ^ words[8:]) * MIX)


class BlockIndex:
    def __init__(self, works: Sequence[Hashes]) -> None:
        """Each work is given as every 16th of its `run_hashes`."""
        self._starts = np.cumsum([0, *map(len, works)])
        # A block's place takes the low bits of its hash, so that one plain sort makes the index.
        self._place_mask = np.uint64((1 << int(self._starts[-1]).bit_length()) - 1)
        self._entries = np.concatenate([np.empty(0, np.uint64), *works]) & ~self._place_mask
        self._entries |= np.arange(len(self._entries), dtype=np.uint64)
        self._entries.sort()
        # Most of a page's runs are no block. One bit for each value of a hash's top bits says so without a search.
        bits = max(int(self._starts[-1]).bit_length() + _SPARE_BITS, 8)
        self._shift, self._present = np.uint64(64 - bits), np.zeros(1 << bits - 3, np.uint8)
        for start in range(0, len(self._entries), _ENTRIES_AT_ONCE):
            np.bitwise_or.at(self._present, *self._bits(self._entries[start : start + _ENTRIES_AT_ONCE]))

    def _bits(self, hashes: Hashes) -> tuple[NDArray[np.int64], NDArray[np.uint8]]:
        tops = (hashes >> self._shift).view(np.int64)
        return tops >> 3, np.uint8(1) << (tops & 7).astype(np.uint8)

    def _hits(self, runs: Hashes) -> tuple[NDArray[np.intp], NDArray[np.int64]]:
        """Each place in the page, with each place in the library of the block that begins there."""
        places, bits = self._bits(runs)
        likely = np.flatnonzero(self._present.take(places) & bits)
        sought, firsts = np.unique(runs[likely] & ~self._place_mask, return_index=True)
        in_page = likely[firsts]
        first = self._entries.searchsorted(sought)
        found = self._entries.take(first, mode="clip") & ~self._place_mask == sought
        counts = self._entries.searchsorted(sought[found] | self._place_mask, "right") - first[found]
        counts = np.minimum(counts, _MOST_PLACES)
        ranks = np.repeat(first[found] - np.cumsum(counts) + counts, counts) + np.arange(counts.sum())
        return np.repeat(in_page[found], counts), (self._entries[ranks] & self._place_mask).astype(np.int64)

    def candidates(self, runs: Hashes, settings: MethodSettings) -> Iterator[Candidate]:
        """The works of which a page, given as its `run_hashes`, may have enough.

        The work that explains most comes first, and what it explains counts for no other. So of a work's editions, only
        the closest is compared.
        """
        if not len(self._entries):
            return
        in_page, places = self._hits(runs)
        if not len(places):
            return
        works, owners = np.unique(self._starts.searchsorted(places, "right") - 1, return_inverse=True)
        sizes = self._starts[works + 1] - self._starts[works]
        by_share = settings.copied_share * np.minimum(sizes, len(runs) / BLOCK)
        needed = np.minimum(by_share, settings.copied_letters / WIDE_LETTERS / BLOCK) / _SLACK
        # Every work that has a stretch of the page has one block that begins in it.
        stretches = in_page // BLOCK
        common = np.bincount(stretches)[stretches] > _FEW_WORKS
        while len(owners):
            found, uncommon = (np.bincount(hits, minlength=len(works)) for hits in (owners, owners[~common]))
            found *= (uncommon >= needed) | (found >= _MOST_OF_WORK * sizes)
            if not found[best := found.argmax()]:
                return
            blocks = places[owners == best] - self._starts[works[best]]
            yield Candidate(int(works[best]), BLOCK * int(blocks.min()), BLOCK * int(blocks.max() + 1))
            left = ~np.isin(stretches, stretches[owners == best])
            owners, places, stretches, common = owners[left], places[left], stretches[left], common[left]
