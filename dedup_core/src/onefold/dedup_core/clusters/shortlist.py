"""Chooses which of a document's doubtful pairs are worth aligning. A document joins only its best copy."""

import numpy as np
from numpy.typing import NDArray

from onefold.dedup_core.candidates import Indexes
from onefold.dedup_core.judge.features import Pairs

Flags = NDArray[np.bool_]

MOST_ALIGNED = 3  # for each document, besides the longest; a copy is all but never found further down
_TITLE_WEIGHT = 0.5  # an equal title promises as much as half of the text


def promise_of(pairs: Pairs) -> NDArray[np.float32]:
    """Larger for a likelier copy, by the fingerprints alone."""
    promise: NDArray[np.float32] = pairs["content_share"] + _TITLE_WEIGHT * np.maximum(pairs["title_share"], 0)
    return promise


def shortlist(shorters: Indexes, longers: Indexes, promise: NDArray[np.float32], conflicts: Flags) -> Flags:
    """For each shorter document, its most promising pairs, and that with its longest partner: often a core.

    Pairs with `conflicts` in their distinct fields come last.
    """
    kept: Flags = _places(shorters, longers) == 0
    return kept | (_places(shorters, conflicts, -promise, longers) < MOST_ALIGNED)


def _places(groups: Indexes, *keys: NDArray[np.generic]) -> Indexes:
    """Each row's place in its group, when that is sorted by the keys."""
    order = np.lexsort((*keys[::-1], groups))
    places = np.empty_like(order)
    places[order] = np.arange(len(order)) - np.searchsorted(groups[order], groups[order])
    return places
