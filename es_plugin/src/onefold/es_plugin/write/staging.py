"""A store as it would be after some writes, which are kept aside. It reads each stored entry and key once."""

import heapq
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from itertools import chain
from typing import Any, Literal

import msgspec
import numpy as np
from msgspec.structs import replace

from onefold.dedup_core.batches import batches
from onefold.dedup_core.document import Document
from onefold.dedup_core.fingerprint.layout import keys_of
from onefold.es_plugin.storage.backend import Backend
from onefold.es_plugin.storage.entry import Entry, Record
from onefold.es_plugin.storage.protocol import Lookup, Rejection, Store, Work
from onefold.es_plugin.write.entry_table import EntryTable
from onefold.es_plugin.write.postings_table import PostingsTable
from onefold.es_plugin.write.scratch import ScratchFile, Span
from onefold.es_plugin.write.staged_notes import StagedNotes

# Of the records that are published together. Each batch ends in a refresh, and small segments must soon be merged.
BYTES_AT_ONCE = 64 << 20
RECORDS_AT_ONCE = 25_000

_CONTENTS = msgspec.json.Decoder(tuple[Document, list[int], list[int]])


class Staging:
    """Implements `Store` for adding documents that `store` lacks, and for settling. Those writes wait here.

    What it has read stays right only while nobody writes there, so once somebody has, it hands out no more marks.
    """

    def __init__(self, store: Store) -> None:
        self._store = store
        self._outside_writes = store.outside_writes()
        self._outdated = False
        self._file = ScratchFile()
        self._entries = EntryTable(self._file)
        self._contents: dict[str, Span] = {}  # of the staged documents, by id, in the order of arrival
        self._postings = PostingsTable()
        self.staged_notes = StagedNotes(store, self._file)
        self._growth: Counter[str] = Counter()  # of each cluster, over its size in the store
        self.marks: set[int] = set()
        self._taken_marks: set[int] = set()  # those of the last `Work` that have not been set again since
        self._originals: dict[str, Entry] = {}  # the stored entries as they were read, without fingerprints
        self.forget_stored()

    def forget_stored(self) -> None:
        """After this process has written to the store: what was read of it is read again."""
        for id, original in list(self._originals.items()):
            if not self._is_changed(original):
                self._entries.remove(id)
                del self._originals[id]
        self._is_empty = not self._store.count()
        self._asked: dict[str, set[str | int]] = defaultdict(set)  # the values that were looked up, by `Lookup`
        self.staged_notes.forget_stored()
        self._asked_keys = PostingsTable()  # only its keys count
        self._stored_postings = PostingsTable()

    def is_outdated(self) -> bool:
        self._outdated = self._outdated or self._store.outside_writes() != self._outside_writes
        return self._outdated

    def stored_among(self, ids: Sequence[str]) -> set[str]:
        """Those that are in the store, not staged."""
        self._load("id", ids)
        return self._originals.keys() & ids

    def records(self) -> Iterator[list[Record]]:
        """The staged documents in batches, in the order of arrival: texts from one source compress better together."""
        for ids in batches(self._contents, lambda id: self._contents[id].length, BYTES_AT_ONCE, RECORDS_AT_ONCE):
            contents = ((entry, *self._read(entry.id)) for entry in self._entries.find("id", ids))
            yield [
                Record(replace(entry, version=None), document, keys_of(entry.fingerprint), *hashes)
                for entry, document, *hashes in contents
            ]

    def changes(self) -> list[Entry]:
        """The stored entries that have changed, with the versions that they have in the store."""
        changed = [id for id, original in self._originals.items() if self._is_changed(original)]
        return [
            replace(entry, version=self._originals[entry.id].version) for entry in self._entries.find("id", changed)
        ]

    def put(self, records: Sequence[Record], marks: Sequence[int]) -> list[Rejection]:
        current = [record for record in records if record.entry.version is None or self._is_current(record.entry)]
        self._postings.remove([old.rank for record in current if (old := self._entries.bare.get(record.entry.id))])
        for record in current:
            self._count_move(record.entry)
            self._entries.put(record.entry)
            contents = msgspec.json.encode((record.document, record.segments, record.sentences))
            self._contents[record.entry.id] = self._file.append(contents)
        ranks = np.array([record.entry.rank for record in current], np.int64)
        keys = [record.keys for record in current]
        self._postings.add(list(chain.from_iterable(keys)), ranks.repeat(np.fromiter(map(len, keys), np.int64)))
        self.marks.update(marks)
        return []

    def delete(self, ids: Sequence[str], marks: Sequence[int]) -> None:
        """Settling deletes only what a person has deleted meanwhile. That is left to the store's own settling."""
        self._outdated = True

    def commit(self, entries: Sequence[Entry], marks: Sequence[int], done: Work | None = None) -> list[str]:
        lost = []
        for entry in entries:
            if self._is_current(entry):
                self._count_move(entry)
                self._entries.update(entry)
            else:
                lost.append(entry.id)
        self.marks.update(marks)
        self._taken_marks.difference_update(marks)
        if done:
            self.marks -= self._taken_marks
        return lost

    def unsettled(self, limit: int) -> Work:
        ranks = [] if self.is_outdated() else heapq.nsmallest(limit, self.marks)
        self._taken_marks = set(ranks)
        return Work(ranks, None)

    def postings(self, keys: Sequence[int], limit: int, lone: bool = False) -> tuple[Sequence[int], Sequence[int]]:
        wanted = np.asarray(keys, np.int64)
        if not self._is_empty and len(new := wanted[~self._asked_keys.has(wanted)]):
            self._stored_postings.add(*self._store.postings(new.tolist(), limit, lone=True))
            self._asked_keys.add(new, np.zeros_like(new))
        found = (table.look_up(np.sort(wanted), limit) for table in (self._postings, self._stored_postings))
        found_keys, ranks = map(np.concatenate, zip(*found, strict=True))
        return found_keys.tolist(), ranks.tolist()

    def entries(self, by: Lookup, values: Sequence[str] | Sequence[int]) -> list[Entry]:
        self._load(by, values)
        if by == "cores":
            return [entry for entry in self._entries.find("cluster", values) if not entry.group]
        return self._entries.find(by, values)

    def cluster_sizes(self, clusters: Sequence[str]) -> dict[str, int]:
        stored = {} if self._is_empty else self._store.cluster_sizes(clusters)
        return {name: size for name in clusters if (size := stored.get(name, 0) + self._growth[name]) > 0}

    def documents(self, ids: Sequence[str]) -> dict[str, Document]:
        stored = [id for id in ids if id not in self._contents]
        staged = {id: self._read(id)[0] for id in ids if id in self._contents}
        return staged | (self._store.documents(stored) if stored else {})

    def add_notes(self, kind: str, notes: Mapping[str, str]) -> None:
        self.staged_notes.add(kind, notes)

    def remove_notes(self, kind: str, keys: Sequence[str]) -> None:
        self.staged_notes.remove(kind, keys)

    def read_notes(self, kind: str, keys: Sequence[str]) -> dict[str, str]:
        return self.staged_notes.read(kind, keys)

    def notes(self, kind: str, prefix: str = "") -> Iterator[tuple[str, str]]:
        return self.staged_notes.scan(kind, prefix)

    def close(self) -> None:
        self._file.close()

    # Adding and settling stage none of the rest, so these answer for the store alone.

    @property
    def address(self) -> str:
        return self._store.address

    def meta(self, initial: Mapping[str, Any] | None = None) -> dict[str, Any]:
        return self._store.meta(initial)

    def set_meta(self, meta: Mapping[str, Any]) -> None:
        self._store.set_meta(meta)

    def add_note_once(self, kind: str, key: str, note: str) -> str:
        self.staged_notes.forget_stored()
        return self._store.add_note_once(kind, key, note)

    def outside_writes(self) -> int:
        return self._store.outside_writes()

    def urls(self, site: str) -> Iterator[str]:
        return self._store.urls(site)

    def scan(self, by: Literal["rank", "cluster"]) -> Iterator[Entry]:
        return self._store.scan(by)

    def count(self) -> int:
        return self._store.count()

    def backend(self) -> Backend:
        return self._store.backend()

    def _load(self, by: Lookup, values: Sequence[str] | Sequence[int]) -> None:
        if self._is_empty:
            return
        asked = self._asked[by]
        wanted: list[Any] = [value for value in dict.fromkeys(values) if value not in asked]
        asked.update(wanted)
        for entry in self._store.entries(by, wanted) if wanted else ():
            if entry.id not in self._entries.bare:
                self._originals[entry.id] = replace(entry, fingerprint=b"")
                self._entries.put(entry)
                self._asked["id"].add(entry.id)
                self._asked["rank"].add(entry.rank)

    def _is_current(self, entry: Entry) -> bool:
        return entry.id in self._entries.bare and self._entries.bare[entry.id].version == entry.version

    def _is_changed(self, original: Entry) -> bool:
        return replace(self._entries.bare[original.id], version=original.version) != original

    def _count_move(self, entry: Entry) -> None:
        if old := self._entries.bare.get(entry.id):
            self._growth[old.placement.cluster] -= 1
        self._growth[entry.placement.cluster] += 1

    def _read(self, id: str) -> tuple[Document, list[int], list[int]]:
        return _CONTENTS.decode(self._file.read(self._contents[id]))
