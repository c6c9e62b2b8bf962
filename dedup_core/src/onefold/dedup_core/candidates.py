"""Finds each document's neighbours: the few that share most of its keys, rare keys counting more."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from onefold.dedup_core.fingerprint import layout
from onefold.dedup_core.fingerprint.batch import Postings
from onefold.dedup_core.jit import kernel, lean_kernel

Indexes = NDArray[np.int64]

HOLDERS = 24  # of a key's holders only this many are read, the longest: a footer on every page costs no more
NEIGHBOURS = 16
LONGER_NEIGHBOURS = 6  # places kept for longer texts, or a text's own 2,000 copies would fill them all
LINK_WEIGHT = 8
_FEWEST_KEYS = 2  # unrelated texts share one by chance
_ONE_KEY = 1 << 32  # a score counts keys above this, and sums their rarity below


class Neighbours(NamedTuple):
    """The neighbours of `documents[i]` are `others[bounds[i]:bounds[i + 1]]`, best first."""

    documents: Indexes
    bounds: Indexes
    others: NDArray[np.int32]

    def pieces(self, size: int) -> list["Neighbours"]:
        """The same, cut after every `size` documents."""
        cuts = {start: self.bounds[start : start + size + 1] for start in range(0, len(self.documents), size)}
        return [
            Neighbours(self.documents[start : start + size], bounds - bounds[0], self.others[bounds[0] : bounds[-1]])
            for start, bounds in cuts.items()
        ]


@kernel
def _choose(
    documents: Indexes, asked: Indexes, first: Indexes, count: Indexes, weight: Indexes, holders: Indexes,
    scores: Indexes, bounds: Indexes, others: NDArray[np.int32],
) -> None:  # fmt: skip
    seen = np.empty(len(scores) + 1, np.int64)
    end = 0
    for at in range(len(documents)):
        document = documents[at]
        found = longer = 0
        for key in range(asked[at], asked[at + 1]):
            for other in holders[first[key] : first[key] + count[key]]:
                if other != document:
                    seen[found] = other
                    found += scores[other] == 0
                    scores[other] += weight[key]
        kept = 0
        for other in seen[:found]:
            seen[kept] = other
            strong = scores[other] >= _FEWEST_KEYS * _ONE_KEY
            scores[other] = scores[other] % _ONE_KEY * strong
            kept += strong
        found = kept
        for place in range(min(found, NEIGHBOURS)):
            only_longer = NEIGHBOURS - place <= LONGER_NEIGHBOURS - longer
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


def shared_postings(postings: Postings) -> Postings:
    """Drop, in place, most of the keys that only one document holds, which are most keys."""
    kept = _keep_repeated(*postings, np.zeros(1 << (4 * len(postings.keys)).bit_length(), np.uint8))
    return Postings(postings.keys[:kept].copy(), postings.documents[:kept].copy())


def find_neighbours(asking: Postings, held: Postings) -> Neighbours:
    """The neighbours, among `held`, of the documents in `asking` that have any. Both are sorted by document."""
    by_key = np.argsort(held.keys, kind="stable")
    keys, holders = held.keys[by_key], held.documents[by_key]
    starts = _starts(keys)
    distinct = np.append(keys[starts[:-1]], np.iinfo(np.int64).max)
    if asking is held:  # the sort has found each key's place already
        slots = np.empty_like(by_key)
        slots[by_key] = np.repeat(np.arange(len(starts) - 1), np.diff(starts))
    else:
        slots = np.searchsorted(distinct, asking.keys)
    count = np.minimum(np.append(np.diff(starts), 0), HOLDERS)[slots]
    useful = (distinct[slots] == asking.keys) & (count > 1)
    askers, count = asking.documents[useful], count[useful]
    weight = np.where(asking.keys[useful] & layout.LINK_KEY, LINK_WEIGHT, 1) * (_ONE_KEY + 10 * HOLDERS // count)
    asked = _starts(askers)
    documents = askers[asked[:-1]]
    bounds, others = np.zeros(len(asked), np.int64), np.empty(NEIGHBOURS * len(documents), np.int32)
    scores = np.zeros(holders.max(initial=0) + 1, np.int64)
    _choose(documents, asked, starts[slots[useful]], count, weight, holders, scores, bounds, others)
    some = bounds[1:] > bounds[:-1]
    return Neighbours(documents[some], np.append(0, bounds[1:][some]), others[: bounds[-1]])
