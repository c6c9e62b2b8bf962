"""Chooses which of a document's doubtful pairs are worth aligning. A document joins only its best copy."""

import numpy as np
from numpy.typing import NDArray

from onefold.dedup_core.candidates import Indexes
from onefold.dedup_core.jit import lean_kernel
from onefold.dedup_core.judge.features import Pairs

Flags = NDArray[np.bool_]

MOST_ALIGNED = 3  # for each document, besides the longest; a copy is all but never found further down
_CONFLICT = 2.0  # outweighs any promise
_TITLE_WEIGHT = 0.5  # an equal title promises as much as half of the text


def promise_of(pairs: Pairs) -> NDArray[np.float32]:
    """Larger for a likelier copy, by the fingerprints alone."""
    promise: NDArray[np.float32] = pairs["content_share"] + _TITLE_WEIGHT * np.maximum(pairs["title_share"], 0)
    return promise


def shortlist(shorters: Indexes, longers: Indexes, promise: NDArray[np.float32], conflicts: Flags) -> Flags:
    """For each shorter document, its most promising pairs, and that with its longest partner: often a core.

    Pairs with `conflicts` in their distinct fields come last.
    """
    longest: Flags = places_in_groups(shorters, np.zeros(len(shorters)), longers) == 0
    return longest | (places_in_groups(shorters, _CONFLICT * conflicts - promise, longers) < MOST_ALIGNED)


def places_in_groups(groups: Indexes, costs: NDArray[np.float64], others: NDArray[np.integer]) -> Indexes:
    """Each row's place among the adjacent rows of its group: the least cost first, then the longest of `others`."""
    places = np.zeros(len(groups), np.int64)
    _count_better(groups, costs, others.astype(np.int64), places)
    return places


@lean_kernel
def _count_better(groups: Indexes, costs: NDArray[np.float64], others: Indexes, places: Indexes) -> None:
    """A group is one document's few neighbours, so comparing them all is faster than sorting."""
    start = 0
    for row in range(len(groups)):
        if groups[row] != groups[start]:
            start = row
        for before in range(start, row):
            is_better = (costs[row] < costs[before]) | ((costs[row] == costs[before]) & (others[row] < others[before]))
            places[before] += is_better
            places[row] += not is_better
