"""Fetches and aligns the texts of many pairs, a batch at a time on each core."""

from collections.abc import Callable, Iterator, Sequence
from itertools import repeat

import numpy as np
from numpy.typing import NDArray

from onefold.dedup_core.candidates import Indexes
from onefold.dedup_core.document import Document
from onefold.dedup_core.judge.differences import measure_differences
from onefold.dedup_core.judge.features import Pairs
from onefold.dedup_core.threads import map_in_threads

_LETTERS_AT_ONCE = 100_000  # their words stay in the processor's cache
_BATCHES_FETCHED = 8  # at once, since a fetch may be a request to a server
_REPEAT_WEIGHT = 0.25  # of a text's size, when another pair of the batch has it already
_LINKS_FOLLOWED = 4  # to find the versions of one story; few are more pairs apart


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
    letters = sizes[documents[read]] * _REPEAT_WEIGHT
    letters[np.unique(read, return_index=True)[1]] /= _REPEAT_WEIGHT
    return np.split(order, np.flatnonzero(np.diff(letters.cumsum()[::2] // _LETTERS_AT_ONCE)) + 1)


def align_pairs(
    shorters: Indexes, longers: Indexes, pairs: Pairs, rows: Indexes, sizes: NDArray[np.uint32],
    documents_at: Callable[[Sequence[int]], list[Document]],
) -> None:  # fmt: skip
    """Fill in the features that need words, in these rows of `pairs`."""

    def fetch(batches: list[Indexes]) -> Iterator[tuple[Indexes, dict[int, Document]]]:
        for start in range(0, len(batches), _BATCHES_FETCHED):
            group = [rows[batch] for batch in batches[start : start + _BATCHES_FETCHED]]
            numbers = np.union1d(shorters[np.concatenate(group)], longers[np.concatenate(group)]).tolist()
            yield from zip(group, repeat(dict(zip(numbers, documents_at(numbers), strict=True))))

    def measure(fetched: tuple[Indexes, dict[int, Document]]) -> tuple[Indexes, Pairs]:
        chosen, documents = fetched
        numbers, places = np.unique(np.append(shorters[chosen], longers[chosen]), return_inverse=True)
        measured, (first, second) = pairs.take(chosen), places.reshape(2, -1)
        measure_differences([documents[n] for n in numbers.tolist()], first, second, measured)
        return chosen, measured

    for chosen, measured in map_in_threads(measure, fetch(in_batches(shorters[rows], longers[rows], sizes))):
        pairs.put(chosen, measured)
