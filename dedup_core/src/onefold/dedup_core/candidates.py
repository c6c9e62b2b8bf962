"""Finds each document's neighbours: the few that share most of its keys, rare keys counting more."""

from collections.abc import Sequence
from itertools import chain
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from onefold.dedup_core.fingerprint import layout
from onefold.dedup_core.fingerprint.batch import Fingerprints, Postings
from onefold.dedup_core.jit import inner_kernel, lean_kernel

Indexes = NDArray[np.int64]

POSTINGS_READ = 24  # of each key, those of the longest documents: a footer on every page costs no more
NEIGHBOURS = 16
_LONGER_NEIGHBOURS = 6  # places kept for longer texts, or a text's own 2,000 copies would fill them all
_LINK_WEIGHT = 8  # a shared address, title or whole text counts as this many ordinary keys
_RAREST = 10 * POSTINGS_READ  # a key scores this, divided by the number of its documents
_FEWEST_KEYS = 2  # unrelated texts share one by chance
_ONE_KEY = 1 << 32  # a score counts keys above this, and sums their rarity below


class Neighbours(NamedTuple):
    """The neighbours of `documents[i]` are `others[bounds[i]:bounds[i + 1]]`, best first."""

    documents: Indexes
    bounds: Indexes
    others: NDArray[np.int32]

    @classmethod
    def of(cls, documents: Sequence[int], others: Sequence[Sequence[int]]) -> "Neighbours":
        return cls(
            np.array(documents, np.int64), np.cumsum([0, *map(len, others)]), np.array([*chain(*others)], np.int32)
        )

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


@inner_kernel
def _pick_best(document: int, candidates: Indexes, scores: Indexes, picked: NDArray[np.int32]) -> int:
    """A selection sort that stops at `NEIGHBOURS`. Returns how many it picked."""
    count, longer = min(len(candidates), NEIGHBOURS), 0
    for place in range(count):
        longer_first = NEIGHBOURS - place <= _LONGER_NEIGHBOURS - longer
        best, best_score = place, -1
        for at in range(place, len(candidates)):
            other = candidates[at]
            score = scores[other] + (_ONE_KEY if longer_first and other < document else 0)
            if score > best_score or (score == best_score and other < candidates[best]):
                best, best_score = at, score
        candidates[place], candidates[best] = candidates[best], candidates[place]
        picked[place], longer = candidates[place], longer + (candidates[place] < document)
    return count


@lean_kernel
def _choose(
    documents: Indexes, exact_keys: Indexes, key_bounds: Indexes, keys: Indexes, first: Indexes, count: Indexes,
    postings: Indexes, scores: Indexes, seen: Indexes, bounds: Indexes, others: NDArray[np.int32],
) -> None:  # fmt: skip
    """Document i has `keys[key_bounds[i]:key_bounds[i + 1]]`, and key k is in `postings[first[k]:][:count[k]]`.

    Its exact key, `exact_keys[i]`, follows those for its text and title. An exact copy has all of those, so it scores
    them even where other documents have filled their postings.

    `scores` has a zero for each document, and is left so. `seen` has room for a document's candidates, and one more.
    """
    end = 0
    for at in range(len(documents)):
        document = documents[at]
        found = weight_so_far = 0
        for key in range(key_bounds[at], key_bounds[at + 1]):
            weight = (_LINK_WEIGHT if keys[key] & layout.LINK_KEY else 1) * (_ONE_KEY + _RAREST // count[key])
            weight_so_far += weight
            is_exact = keys[key] == exact_keys[at]
            for other in postings[first[key] : first[key] + count[key]]:
                if other != document:
                    seen[found] = other
                    found += scores[other] == 0
                    scores[other] = weight_so_far if is_exact else scores[other] + weight
        kept = 0
        for other in seen[:found]:
            seen[kept] = other
            shares_enough = scores[other] >= _FEWEST_KEYS * _ONE_KEY
            scores[other] = scores[other] % _ONE_KEY * shares_enough
            kept += shares_enough
        end += _pick_best(document, seen[:kept], scores, others[end:])
        for other in seen[:kept]:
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


def neighbours_among(fingerprints: Fingerprints) -> Neighbours:
    """The neighbours of all documents among each other."""
    postings = fingerprints.postings()
    # Most keys are in one document only, and most of those can be dropped before the sort.
    kept = _keep_repeated(*postings, np.zeros(1 << (4 * len(postings.keys)).bit_length(), np.uint8))
    postings = Postings(postings.keys[:kept].copy(), postings.documents[:kept].copy())
    return find_neighbours(postings, postings, fingerprints.exact_keys())


def _look_up(queries: Postings, indexed: Postings) -> tuple[Indexes, Indexes, Indexes]:
    """The indexed documents in the order of their keys; and for each query, the start and count of its key's."""
    by_key = np.argsort(indexed.keys)
    starts = _starts(indexed.keys[by_key])
    distinct, sizes = indexed.keys[by_key[starts[:-1]]], np.diff(starts)
    key_numbers = np.repeat(np.arange(len(sizes)), sizes)
    if queries is indexed:  # the sort has found each key's place already
        slots = np.empty_like(by_key)
        slots[by_key] = key_numbers
    else:
        slots = np.searchsorted(distinct, queries.keys)
        slots[np.append(distinct, 0)[slots] != queries.keys] = len(sizes)
    # Each key's documents are put in order by a second sort: two plain ones are faster than a stable one.
    postings = key_numbers << 32 | indexed.documents[by_key]
    del by_key, key_numbers
    postings.sort()
    return postings & 0xFFFFFFFF, starts[slots], np.minimum(np.append(sizes, 0), POSTINGS_READ)[slots]


def find_neighbours(queries: Postings, indexed: Postings, exact_keys: Indexes) -> Neighbours:
    """The neighbours, among `indexed`, of the documents in `queries` that have any. Both are sorted by document.

    `exact_keys` has, by its number, each queried document's exact key.
    """
    postings, first, count = _look_up(queries, indexed)
    useful = np.flatnonzero(count > 1)
    key_bounds = _starts(queries.documents[useful])
    documents = queries.documents[useful][key_bounds[:-1]]
    bounds, others = np.zeros(len(key_bounds), np.int64), np.empty(NEIGHBOURS * len(documents), np.int32)
    scores = np.zeros(postings.max(initial=0) + 1, np.int64)
    query = documents, exact_keys[documents], key_bounds, queries.keys[useful], first[useful], count[useful]
    _choose(*query, postings, scores, np.empty(len(scores) + 1, np.int64), bounds, others)
    some = bounds[1:] > bounds[:-1]
    return Neighbours(documents[some], np.append(0, bounds[1:][some]), others[: bounds[-1]])


class GrowingIndex:
    """Postings of documents that come one at a time, numbered from 0. For a key, the earliest are kept."""

    def __init__(self) -> None:
        self._postings: dict[int, tuple[int, ...]] = {}
        self._scores = np.zeros(1, np.int64)

    def add(self, document: int, fingerprint: Fingerprints) -> list[int]:
        """Returns the document's neighbours among the earlier ones, best first."""
        shared = {}
        for key in layout.keys_of(fingerprint.one(0)):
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
        query = np.array([document]), fingerprint.exact_keys(), np.array([0, len(shared)]), np.array([*shared])
        seen = np.empty(len(postings) + 1, np.int64)
        _choose(*query, count.cumsum() - count, count, postings, self._scores, seen, bounds, others)
        return others[: bounds[1]].tolist()  # type: ignore[no-any-return]
