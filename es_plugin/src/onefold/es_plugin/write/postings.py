"""Which documents have each look-up key, while some of them are not written yet."""

from functools import cached_property

import numpy as np
from numpy.typing import ArrayLike, NDArray

from onefold.dedup_core.fingerprint.batch import Fingerprints
from onefold.es_plugin.storage.entry import Entry
from onefold.es_plugin.storage.protocol import Store

Integers = NDArray[np.int64]


class _Table:
    """Some documents' postings, sorted by key and sort key when they are first read."""

    def __init__(self) -> None:
        self.fingerprints: dict[int, bytes] = {}  # by sort key

    def set(self, sort_key: int, fingerprint: bytes | None) -> None:
        if fingerprint is None:
            del self.fingerprints[sort_key]
        else:
            self.fingerprints[sort_key] = fingerprint
        vars(self).pop("_sorted", None)

    def counts(self, keys: Integers) -> Integers:
        return np.asarray(self._sorted[0].searchsorted(keys, "right") - self._sorted[0].searchsorted(keys))

    def look_up(self, keys: Integers, limit: int) -> tuple[Integers, Integers]:
        starts, counts = self._sorted[0].searchsorted(keys), np.minimum(self.counts(keys), limit)
        places = np.arange(counts.sum()) + np.repeat(starts - (counts.cumsum() - counts), counts)
        return self._sorted[0][places], self._sorted[1][places]

    @cached_property
    def _sorted(self) -> tuple[Integers, Integers]:
        sort_keys = sorted(self.fingerprints)
        keys, documents = Fingerprints.from_bytes([self.fingerprints[sort_key] for sort_key in sort_keys]).postings()
        order = keys.argsort(kind="stable")
        return keys[order], np.array(sort_keys, np.int64)[documents[order]]


class PendingPostings:
    """A store's postings, without those of the documents that are replaced or deleted, and with the new ones."""

    def __init__(self, store: Store) -> None:
        self._store = store
        self._added, self._outdated = _Table(), _Table()

    def replace(self, old: Entry | None, new: Entry | None) -> None:
        if old and old.sort_key in self._added.fingerprints:
            self._added.set(old.sort_key, None)
        elif old:
            self._outdated.set(old.sort_key, old.fingerprint)
        if new:
            self._added.set(new.sort_key, new.fingerprint)

    def look_up(self, keys: ArrayLike, limit: int, lone: bool) -> tuple[ArrayLike, ArrayLike]:
        """As `Reader.postings`."""
        if not (self._added.fingerprints or self._outdated.fingerprints):
            return self._store.postings(keys, limit, lone)
        wanted = np.asarray(keys, np.int64)
        # A key must have `limit` postings left once the outdated ones are taken out.
        outdated = self._outdated.counts(wanted)
        asked = (wanted[outdated == 0], limit), (wanted[outdated > 0], limit + int(outdated.max(initial=0)))
        found = [self._added.look_up(np.sort(wanted), limit)]
        for some, enough in asked:
            if len(some):
                stored_keys, sort_keys = (
                    np.asarray(part, np.int64) for part in self._store.postings(some, enough, True)
                )
                current = ~np.isin(sort_keys, np.fromiter(self._outdated.fingerprints, np.int64))
                found.append((stored_keys[current], sort_keys[current]))
        found_keys, found_sort_keys = map(np.concatenate, zip(*found, strict=True))
        return found_keys, found_sort_keys
