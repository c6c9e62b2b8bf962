"""A store's notes as they would be after some writes, which are kept aside."""

import heapq
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from itertools import islice

from onefold.es_plugin.storage.protocol import Store
from onefold.es_plugin.write.scratch import ScratchFile, Span

_NOTES_AT_ONCE = 2_000  # a note may hold a whole document


class StagedNotes:
    def __init__(self, store: Store, file: ScratchFile) -> None:
        self._store, self._file = store, file
        self._staged: dict[str, dict[str, Span | None]] = defaultdict(dict)  # by kind and key; None is a removal
        self._store_has: dict[str, bool] = {}  # by kind: most stores have no note of most kinds

    def forget_stored(self) -> None:
        self._store_has.clear()

    def add(self, kind: str, notes: Mapping[str, str]) -> None:
        self._staged[kind] |= {key: self._file.append(note.encode()) for key, note in notes.items()}

    def remove(self, kind: str, keys: Sequence[str]) -> None:
        self._staged[kind] |= dict.fromkeys(keys)

    def read(self, kind: str, keys: Sequence[str]) -> dict[str, str]:
        if kind not in self._store_has:
            self._store_has[kind] = any(self._store.notes(kind))
        staged = self._staged.get(kind, {})
        others = [key for key in keys if key not in staged] if self._store_has[kind] else []
        return self._store.read_notes(kind, others) | self._read_staged(kind, keys)

    def scan(self, kind: str, prefix: str) -> Iterator[tuple[str, str]]:
        staged = self._staged.get(kind, {})
        stored = (pair for pair in self._store.notes(kind, prefix) if pair[0] not in staged)
        found = self._read_staged(kind, sorted(key for key in staged if key.startswith(prefix)))
        return heapq.merge(stored, found.items())

    def publish(self) -> None:
        for kind, staged in self._staged.items():
            remaining = iter(staged)
            while keys := list(islice(remaining, _NOTES_AT_ONCE)):
                self._store.add_notes(kind, self._read_staged(kind, keys))
                self._store.remove_notes(kind, [key for key in keys if staged[key] is None])

    def _read_staged(self, kind: str, keys: Sequence[str]) -> dict[str, str]:
        staged = self._staged.get(kind, {})
        return {key: self._file.read(span).decode() for key in keys if (span := staged.get(key))}
