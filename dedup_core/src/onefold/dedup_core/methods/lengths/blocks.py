"""Finds the few works, among many, that a page has to be compared with.

Works are cut into blocks of 16 letters, and a page is searched for them at every place. So each shared run of 31
letters is found, where a sample of runs would miss short works.
"""

from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy import uint64 as u64
from numpy.typing import NDArray

from onefold.dedup_core.hashing import MIX
from onefold.dedup_core.jit import inner_kernel, lean_kernel, signed
from onefold.dedup_core.method_settings import MethodSettings
from onefold.dedup_core.methods.residues import pieces
from onefold.dedup_core.text.folding import WIDE_LETTERS

Hashes = NDArray[np.uint64]
Indexes = NDArray[np.int64]
Hits = NDArray[Any]
_HIT = np.dtype([("entry", "i8"), ("stretch", "i8"), ("work", "i8"), ("block", "i8")])  # a stretch is 16 letters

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


class _Blocks(NamedTuple):
    entries: Hashes  # sorted: each block's hash, with its place among all works' blocks in the low bits
    place_mask: u64
    starts: Indexes  # the place of each work's first block, and the end of the last work
    bloom: Hashes  # most of a page's runs are no block, and this filter says so without a search
    bounds: Indexes  # of the entries under each of the filter's words


def run_hashes(text: str) -> Hashes:
    """A hash of the 16 letters from each place on."""
    letters = b"".join(pieces(text, ""))
    words: Hashes = np.ndarray(max(len(letters) - 7, 0), "<u8", letters, strides=(1,))
    words = words.copy()  # numpy is several times as fast on aligned words
    mixed = words[:-8] * MIX
    return np.asarray((mixed ^ (mixed >> u64(32)) ^ words[8:]) * MIX)


@inner_kernel
def _filter_bits(hashed: u64, words: int) -> tuple[u64, u64]:
    """A block's word in a Bloom filter, and its bits there. The hash's lower half may hold a place."""
    mixed, last = (hashed >> u64(32)) * MIX, u64(63)
    bits = u64(1) << (mixed >> u64(58)) | u64(1) << (mixed >> u64(52) & last) | u64(1) << (mixed >> u64(46) & last)
    return (hashed >> u64(32)) * u64(words) >> u64(32), bits


@lean_kernel
def _fill_filter(entries: Hashes, bloom: Hashes, counts: Indexes) -> None:
    for entry in entries:
        word, bits = _filter_bits(entry, len(bloom))
        bloom[word] |= bits
        counts[word] += 1


@inner_kernel
def _first_from(values: NDArray[Any], sought: Any, first: int, end: int) -> int:
    """A binary search for the first of the values that is not under `sought`."""
    while first < end:
        middle = (first + end) // 2
        first, end = (middle + 1, end) if values[middle] < sought else (first, middle)
    return first


@lean_kernel
def _find_blocks(runs: Hashes, blocks: _Blocks, taken: NDArray[np.bool_], hits: Hits) -> int:
    """Write a hit for each place in the library of each block, where the page first has it. Returns their number.

    It stops when `hits` is full. `taken` has a false for each entry, and is left so.
    """
    entries, mask, starts, count = blocks.entries, blocks.place_mask, blocks.starts, 0
    for at in range(len(runs)):
        word, bits = _filter_bits(runs[at], len(blocks.bloom))
        if blocks.bloom[word] & bits == bits:
            first = _first_from(entries, runs[at] & ~mask, blocks.bounds[word], blocks.bounds[word + u64(1)])
            for entry in range(first, min(first + _MOST_PLACES, len(entries), first + len(hits) - count)):
                if taken[entry] or (entries[entry] ^ runs[at]) & ~mask:
                    break
                hit, place = hits[count], signed(entries[entry] & mask)
                hit.entry, hit.stretch, hit.work = (
                    entry,
                    at // BLOCK,
                    _first_from(starts, place + 1, 0, len(starts)) - 1,
                )
                hit.block, taken[entry], count = place - starts[hit.work], True, count + 1
    for at in range(count):
        taken[hits[at].entry] = False
    return count


@lean_kernel
def _take_best(
    hits: Hits, starts: Indexes, page_blocks: float, share: float, enough: float, owners: Indexes, counts: Indexes
) -> tuple[int, int, int]:
    """The work with most hits of those that have enough, or -1, and its first and last block that the page has.

    `owners` has the number of hits in each stretch of the page, and gets a zero for the stretches that this work
    explains. `counts` has two zeros for each work, and is left so.
    """
    for hit in hits:
        counts[hit.work, 0] += owners[hit.stretch] > 0
        counts[hit.work, 1] += 0 < owners[hit.stretch] <= _FEW_WORKS
    best, most = -1, 0
    for hit in hits:
        found, uncommon, size = counts[hit.work, 0], counts[hit.work, 1], starts[hit.work + 1] - starts[hit.work]
        has_enough = uncommon >= min(share * min(size, page_blocks), enough) / _SLACK or found >= _MOST_OF_WORK * size
        if has_enough and (found > most or (found == most and hit.work < best)):
            best, most = hit.work, found
    first, last = starts[-1], 0
    for hit in hits:
        counts[hit.work, 0] = counts[hit.work, 1] = 0
        if hit.work == best and owners[hit.stretch]:
            first, last = min(first, hit.block), max(last, hit.block)
    for hit in hits:
        owners[hit.stretch] *= hit.work != best
    return best, first, last


class BlockIndex:
    """For one thread at a time."""

    def __init__(self, works: Sequence[Hashes]) -> None:
        """Each work is given as every 16th of its `run_hashes`."""
        starts = np.cumsum([0, *map(len, works)])
        place_mask = u64((1 << int(starts[-1]).bit_length()) - 1)
        entries = np.concatenate([np.empty(0, u64), *works]) & ~place_mask
        entries |= np.arange(len(entries), dtype=u64)
        entries.sort()
        bloom = np.zeros(len(entries) // _BLOCKS_IN_FILTER_WORD + 1, u64)
        counts = np.zeros(len(bloom) + 1, np.int64)
        _fill_filter(entries, bloom, counts[1:])
        self._blocks = _Blocks(entries, place_mask, starts, bloom, counts.cumsum())
        self._taken, self._counts = np.zeros(len(entries), np.bool_), np.zeros((len(works), 2), np.int64)

    def candidates(self, runs: Hashes, settings: MethodSettings) -> Iterator[Candidate]:
        """The works of which a page, given as its `run_hashes`, may have enough.

        The work that explains most comes first, and what it explains counts for no other. So of a work's editions, only
        the closest is compared.
        """
        hits = np.empty(len(runs) + _MOST_PLACES, _HIT)
        while (count := _find_blocks(runs, self._blocks, self._taken, hits)) == len(hits):
            hits = np.empty(4 * len(hits), _HIT)
        hits, enough = hits[:count], settings.copied_letters / WIDE_LETTERS / BLOCK
        # Every work that has a stretch of the page has one block that begins in it.
        owners = np.bincount(hits["stretch"])
        while count:
            work, first, last = _take_best(
                hits, self._blocks.starts, len(runs) / BLOCK, settings.copied_share, enough, owners, self._counts
            )
            if work < 0:
                return
            yield Candidate(work, BLOCK * first, BLOCK * (last + 1))
