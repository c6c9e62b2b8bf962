"""Fetches and aligns the texts of many pairs, a batch at a time on each core."""

from collections.abc import Callable, Sequence

import numpy as np
from numpy.typing import NDArray

from onefold.dedup_core.candidates import Indexes
from onefold.dedup_core.document import Document
from onefold.dedup_core.judge.differences import measure_differences
from onefold.dedup_core.judge.features import Pairs
from onefold.dedup_core.threads import map_in_threads

_LETTERS_AT_ONCE = 200_000  # their words stay in the processor's cache
_READINGS_SAVED = 4  # a text is expected to serve this many pairs of a batch, which bounds the batch where it does not
_LINKS_FOLLOWED = 4  # few stories' versions are further apart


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


def align_pairs(
    shorters: Indexes, longers: Indexes, pairs: Pairs, rows: Indexes, sizes: NDArray[np.uint32],
    documents_at: Callable[[Sequence[int]], list[Document]],
) -> None:  # fmt: skip
    """Fill in the features that need words, in these rows of `pairs`."""

    def fetch(chosen: Indexes) -> tuple[Indexes, list[Document], Indexes]:
        numbers, places = np.unique(np.append(shorters[chosen], longers[chosen]), return_inverse=True)
        return chosen, documents_at(numbers.tolist()), places

    def measure(fetched: tuple[Indexes, list[Document], Indexes]) -> tuple[Indexes, Pairs]:
        chosen, documents, places = fetched
        measured = pairs[chosen]
        measure_differences(documents, places[: len(chosen)], places[len(chosen) :], measured)
        return chosen, measured

    batches = (rows[batch] for batch in in_batches(shorters[rows], longers[rows], sizes))
    for chosen, measured in map_in_threads(measure, map(fetch, batches)):
        pairs[chosen] = measured
