"""Finds the few works, among many, that a page has to be compared with.

Works are cut into blocks of 16 letters, and a page is searched for them at every place. So each shared run of 31
letters is found, where a sample of runs would miss short works.
"""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np
from numpy import uint64 as u64
from numpy.typing import NDArray

from onefold.dedup_core.hashing import MIX
from onefold.dedup_core.jit import inner_kernel, lean_kernel
from onefold.dedup_core.method_settings import MethodSettings
from onefold.dedup_core.methods.residues import pieces
from onefold.dedup_core.text.folding import WIDE_LETTERS

Hashes = NDArray[np.uint64]
Indexes = NDArray[np.int64]

BLOCK = 16
_MOST_PLACES = 32  # of a block's places only this many are read: a footer on every work costs no more
_FEW_WORKS = 8  # text that more works have is their boilerplate
_MOST_OF_WORK = 0.8  # unless it is this much of a work: the library may have many editions of one
_SLACK = 2  # whole blocks make up at least about half of the runs that contain them
_BLOCKS_IN_FILTER_WORD = 4  # about one in 100 of the other runs is then searched for in vain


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
    return np.asarray((mixed ^ (mixed >> u64(32)) ^ words[8:]) * MIX)


@inner_kernel
def _filter_bits(hashed: u64, words: int) -> tuple[u64, u64]:
    """A block's word in a Bloom filter, and its bits there. The hash's lower half may hold a place."""
    mixed, last = (hashed >> u64(32)) * MIX, u64(63)
    bits = u64(1) << (mixed >> u64(58)) | u64(1) << (mixed >> u64(52) & last) | u64(1) << (mixed >> u64(46) & last)
    return (hashed >> u64(32)) * u64(words) >> u64(32), bits


@lean_kernel
def _fill_filter(entries: Hashes, bloom: Hashes) -> None:
    for entry in entries:
        word, bits = _filter_bits(entry, len(bloom))
        bloom[word] |= bits


@lean_kernel
def _find_blocks(runs: Hashes, bloom: Hashes, entries: Hashes, place_mask: u64, found: Indexes) -> int:
    """Write a row for each run that is a block: its place in the page, its first entry, and its number of entries."""
    count = 0
    for at in range(len(runs)):
        word, bits = _filter_bits(runs[at], len(bloom))
        if bloom[word] & bits == bits:
            sought, first, end = runs[at] & ~place_mask, 0, len(entries)
            while first < end:
                middle = (first + end) // 2
                first, end = (middle + 1, end) if entries[middle] < sought else (first, middle)
            while end < min(first + _MOST_PLACES, len(entries)) and entries[end] & ~place_mask == sought:
                end += 1
            found[count, 0], found[count, 1], found[count, 2] = at, first, end - first
            count += end > first
    return count


class BlockIndex:
    def __init__(self, works: Sequence[Hashes]) -> None:
        """Each work is given as every 16th of its `run_hashes`."""
        self._starts = np.cumsum([0, *map(len, works)])
        # A block's place takes the low bits of its hash, so that one plain sort makes the index.
        self._place_mask = u64((1 << int(self._starts[-1]).bit_length()) - 1)
        self._entries = np.concatenate([np.empty(0, np.uint64), *works]) & ~self._place_mask
        self._entries |= np.arange(len(self._entries), dtype=np.uint64)
        self._entries.sort()
        # Most of a page's runs are no block, and the filter says so without a search.
        self._bloom = np.zeros(len(self._entries) // _BLOCKS_IN_FILTER_WORD + 1, np.uint64)
        _fill_filter(self._entries, self._bloom)

    def _hits(self, found: Indexes) -> tuple[Indexes, Indexes]:
        """The first place in the page of each block that was found, with each of the block's places in the library."""
        in_page, first, counts = found[np.unique(found[:, 1], return_index=True)[1]].T
        ends = counts.cumsum()
        ranks = (first - ends + counts).repeat(counts) + np.arange(ends[-1])
        return in_page.repeat(counts), (self._entries[ranks] & self._place_mask).astype(np.int64)

    def candidates(self, runs: Hashes, settings: MethodSettings) -> Iterator[Candidate]:
        """The works of which a page, given as its `run_hashes`, may have enough.

        The work that explains most comes first, and what it explains counts for no other. So of a work's editions, only
        the closest is compared.
        """
        rows = np.empty((len(runs), 3), np.int64)
        if not (count := _find_blocks(runs, self._bloom, self._entries, self._place_mask, rows)):
            return
        in_page, places = self._hits(rows[:count])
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
            left = np.bincount(stretches, owners == best)[stretches] == 0
            owners, places, stretches, common = owners[left], places[left], stretches[left], common[left]
