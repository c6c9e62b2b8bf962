"""Postings in memory: which ranks have each key."""

from collections.abc import Collection

import numpy as np
from numpy.typing import ArrayLike, NDArray

Integers = NDArray[np.int64]


class PostingsTable:
    """Additions wait until the next look-up, which sorts them in."""

    def __init__(self) -> None:
        self._keys, self._ranks = np.zeros(0, np.int64), np.zeros(0, np.int64)
        self._waiting: list[tuple[Integers, Integers]] = []

    def add(self, keys: ArrayLike, ranks: ArrayLike) -> None:
        self._waiting.append((np.asarray(keys, np.int64), np.asarray(ranks, np.int64)))

    def remove(self, ranks: Collection[int]) -> None:
        if ranks:
            self._sort()
            kept = ~np.isin(self._ranks, list(ranks))
            self._keys, self._ranks = self._keys[kept], self._ranks[kept]

    def has(self, keys: Integers) -> NDArray[np.bool_]:
        self._sort()
        return np.asarray(self._keys.searchsorted(keys) < self._keys.searchsorted(keys, "right"))

    def look_up(self, keys: Integers, limit: int) -> tuple[Integers, Integers]:
        """Parallel (keys, ranks): the `limit` smallest ranks for each of these distinct keys."""
        self._sort()
        starts = self._keys.searchsorted(keys)
        counts = np.minimum(self._keys.searchsorted(keys, "right") - starts, limit)
        places = np.arange(counts.sum()) + np.repeat(starts - (counts.cumsum() - counts), counts)
        return self._keys[places], self._ranks[places]

    def _sort(self) -> None:
        if self._waiting:
            keys, ranks = map(np.concatenate, zip((self._keys, self._ranks), *self._waiting, strict=True))
            order = np.lexsort((ranks, keys))
            self._keys, self._ranks, self._waiting = keys[order], ranks[order], []
