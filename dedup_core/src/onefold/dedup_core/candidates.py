"""Finds each document's neighbours: the few that share most of its keys, rare keys counting more."""

from collections.abc import Sequence
from itertools import chain
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from onefold.dedup_core.fingerprint import layout
from onefold.dedup_core.fingerprint.batch import Postings
from onefold.dedup_core.jit import lean_kernel

Indexes = NDArray[np.int64]

POSTINGS_READ = 24  # of each key, those of the longest documents: a footer on every page costs no more
NEIGHBOURS = 16
_LONGER_NEIGHBOURS = 6  # places kept for longer texts, or a text's own 2,000 copies would fill them all
_LINK_WEIGHT = 8
_FEWEST_KEYS = 2  # unrelated texts share one by chance
_ONE_KEY = 1 << 32  # a score counts keys above this, and sums their rarity below


class Neighbours(NamedTuple):
    """The neighbours of `documents[i]` are `others[bounds[i]:bounds[i + 1]]`, best first."""

    documents: Indexes
    bounds: Indexes
    others: NDArray[np.int32]

    @classmethod
    def of(cls, documents: Sequence[int], others: Sequence[Sequence[int]]) -> "Neighbours":
        return cls(np.array(documents), np.cumsum([0, *map(len, others)]), np.array([*chain(*others)], np.int32))

    def owners(self) -> Indexes:
        """For each of `others`, the document whose neighbour it is."""
        return np.repeat(self.documents, np.diff(self.bounds))

    def pieces(self, size: int) -> list["Neighbours"]:
        """The same, cut after every `size` documents."""
        cuts = {start: self.bounds[start : start + size + 1] for start in range(0, len(self.documents), size)}
        return [
            Neighbours(self.documents[start : start + size], bounds - bounds[0], self.others[bounds[0] : bounds[-1]])
            for start, bounds in cuts.items()
        ]


@lean_kernel
def _choose(
    documents: Indexes, key_bounds: Indexes, keys: Indexes, first: Indexes, count: Indexes, postings: Indexes,
    scores: Indexes, seen: Indexes, bounds: Indexes, others: NDArray[np.int32],
) -> None:  # fmt: skip
    """Document i has `keys[key_bounds[i]:key_bounds[i + 1]]`, and key k is in `postings[first[k]:][:count[k]]`.

    `scores` has a zero for each document, and is left so. `seen` has room for a document's candidates, and one more.
    """
    end = 0
    for at in range(len(documents)):
        document = documents[at]
        found = longer = 0
        for key in range(key_bounds[at], key_bounds[at + 1]):
            weight = (_LINK_WEIGHT if keys[key] & layout.LINK_KEY else 1) * (
                _ONE_KEY + 10 * POSTINGS_READ // count[key]
            )
            for other in postings[first[key] : first[key] + count[key]]:
                if other != document:
                    seen[found] = other
                    found += scores[other] == 0
                    scores[other] += weight
        kept = 0
        for other in seen[:found]:
            seen[kept] = other
            strong = scores[other] >= _FEWEST_KEYS * _ONE_KEY
            scores[other] = scores[other] % _ONE_KEY * strong
            kept += strong
        found = kept
        for place in range(min(found, NEIGHBOURS)):
            only_longer = NEIGHBOURS - place <= _LONGER_NEIGHBOURS - longer
            best, best_score = place, -1
            for candidate in range(place, found):
                other = seen[candidate]
                score = scores[other] + (_ONE_KEY if only_longer and other < document else 0)
                if score > best_score or (score == best_score and other < seen[best]):
                    best, best_score = candidate, score
            seen[place], seen[best] = seen[best], seen[place]
            others[end] = seen[place]
            longer += seen[place] < document
            end += 1
        for other in seen[:found]:
            scores[other] = 0
        bounds[at + 1] = end


def _starts(values: NDArray[np.int64]) -> Indexes:
    """Where each run of equal values starts, and where the last ends."""
    return np.flatnonzero(np.concatenate(([True], values[1:] != values[:-1], [True])))[: len(values) + 1]


@lean_kernel
def _keep_repeated(keys: NDArray[np.int64], documents: Indexes, counts: NDArray[np.uint8]) -> int:
    mask, kept = len(counts) - 1, 0
    for key in keys:
        counts[key >> 1 & mask] = min(counts[key >> 1 & mask] + 1, 2)
    for at in range(len(keys)):
        keys[kept], documents[kept] = keys[at], documents[at]
        kept += counts[keys[at] >> 1 & mask] > 1
    return kept


def neighbours_among(postings: Postings) -> Neighbours:
    """The neighbours of all documents among each other. It overwrites `postings`."""
    # Most keys are in one document only, and most of those can be dropped before the sort.
    kept = _keep_repeated(*postings, np.zeros(1 << (4 * len(postings.keys)).bit_length(), np.uint8))
    postings = Postings(postings.keys[:kept].copy(), postings.documents[:kept].copy())
    return find_neighbours(postings, postings)


def find_neighbours(queries: Postings, indexed: Postings) -> Neighbours:
    """The neighbours, among `indexed`, of the documents in `queries` that have any. Both are sorted by document."""
    by_key = np.argsort(indexed.keys)
    keys = indexed.keys[by_key]
    starts = _starts(keys)
    key_numbers = np.repeat(np.arange(len(starts) - 1), np.diff(starts))
    # Each key's documents are put in order by a second sort: two plain ones are faster than a stable one.
    postings = np.sort(key_numbers << 32 | indexed.documents[by_key]) & 0xFFFFFFFF
    distinct = np.append(keys[starts[:-1]], np.iinfo(np.int64).max)
    if queries is indexed:  # the sort has found each key's place already
        slots = np.empty_like(by_key)
        slots[by_key] = key_numbers
    else:
        slots = np.searchsorted(distinct, queries.keys)
    count = np.minimum(np.append(np.diff(starts), 0), POSTINGS_READ)[slots]
    useful = np.flatnonzero((distinct[slots] == queries.keys) & (count > 1))
    key_bounds = _starts(queries.documents[useful])
    documents = queries.documents[useful][key_bounds[:-1]]
    bounds, others = np.zeros(len(key_bounds), np.int64), np.empty(NEIGHBOURS * len(documents), np.int32)
    scores = np.zeros(postings.max(initial=0) + 1, np.int64)
    query = documents, key_bounds, queries.keys[useful], starts[slots[useful]], count[useful]
    _choose(*query, postings, scores, np.empty(len(scores) + 1, np.int64), bounds, others)
    some = bounds[1:] > bounds[:-1]
    return Neighbours(documents[some], np.append(0, bounds[1:][some]), others[: bounds[-1]])


class GrowingIndex:
    """Postings of documents that come one at a time, numbered from 0. For a key, the earliest are kept."""

    def __init__(self) -> None:
        self._postings: dict[int, tuple[int, ...]] = {}
        self._scores = np.zeros(1, np.int64)

    def add(self, document: int, keys: Sequence[int]) -> list[int]:
        """Returns the document's neighbours among the earlier ones, best first."""
        shared = {}
        for key in keys:
            if len(found := self._postings.get(key, ())) < POSTINGS_READ:
                self._postings[key] = found = (*found, document)
            if len(found) > 1:
                shared[key] = found
        if not shared:
            return []
        if document >= len(self._scores):
            self._scores = np.zeros(2 * document, np.int64)
        count, postings = np.array([*map(len, shared.values())]), np.array([*chain(*shared.values())])
        bounds, others = np.zeros(2, np.int64), np.empty(NEIGHBOURS, np.int32)
        query = np.array([document]), np.array([0, len(shared)]), np.array([*shared])
        seen = np.empty(len(postings) + 1, np.int64)
        _choose(*query, count.cumsum() - count, count, postings, self._scores, seen, bounds, others)
        return others[: bounds[1]].tolist()  # type: ignore[no-any-return]
