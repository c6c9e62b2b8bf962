"""Chooses which of a document's doubtful pairs are worth aligning, and which are aligned together."""

import numpy as np
from numpy.typing import NDArray

from onefold.dedup_core.candidates import Indexes
from onefold.dedup_core.judge.features import Pairs

Flags = NDArray[np.bool_]

MOST_ALIGNED = 3  # for each document, besides the longest; a copy is all but never found further down
_TITLE_WEIGHT = 0.5  # an equal title promises as much as half of the text
_LETTERS_AT_ONCE = 200_000  # their words stay in the processor's cache
_READINGS_SAVED = 4  # a text is expected to serve this many pairs of a batch, which bounds the batch where it does not
_LINKS_FOLLOWED = 4  # few stories' versions are further apart


def promise_of(pairs: Pairs) -> NDArray[np.float32]:
    """Larger for a likelier copy, by the fingerprints alone."""
    promise: NDArray[np.float32] = pairs["own_share"] + _TITLE_WEIGHT * np.maximum(pairs["title_share"], 0)
    return promise


def shortlist(shorters: Indexes, longers: Indexes, promise: NDArray[np.float32], conflicts: Flags) -> Flags:
    """For each shorter document, its most promising pairs, and that with its longest partner: often a core.

    Pairs with `conflicts` in their distinct fields come last.
    """
    kept: Flags = _places(shorters, longers) == 0
    return kept | (_places(shorters, conflicts, -promise, longers) < MOST_ALIGNED)


def in_batches(shorters: Indexes, longers: Indexes, sizes: NDArray[np.uint32]) -> list[Indexes]:
    """The pairs' numbers, with those of one story together, so that its texts are mostly read once."""
    if len(shorters) == 1:
        return [np.arange(1)]
    documents, places = np.unique(np.column_stack((shorters, longers)), return_inverse=True)
    places, story = places.reshape(-1, 2), np.arange(len(documents))
    for _ in range(_LINKS_FOLLOWED):
        np.minimum.at(story, places.ravel(), story[story[places]].min(axis=1).repeat(2))
    order = np.lexsort((longers, story[places[:, 1]]))
    read = places[order].ravel()
    letters = sizes[documents[read]] / _READINGS_SAVED
    letters[np.unique(read, return_index=True)[1]] *= _READINGS_SAVED
    return np.split(order, np.flatnonzero(np.diff(letters.cumsum()[::2] // _LETTERS_AT_ONCE)) + 1)


def _places(groups: Indexes, *keys: NDArray[np.generic]) -> Indexes:
    """Each row's place in its group, when that is sorted by the keys."""
    order = np.lexsort((*keys[::-1], groups))
    places = np.empty_like(order)
    places[order] = np.arange(len(order)) - np.searchsorted(groups[order], groups[order])
    return places
