"""A store as it will be after some writes, which are kept in memory until they are committed together."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from datetime import UTC, datetime
from operator import attrgetter
from typing import Any
from uuid import uuid4

import msgspec
from msgspec.structs import replace
from numpy.typing import ArrayLike

from onefold.dedup_core.document import Document
from onefold.es_plugin.storage.backend import demoted
from onefold.es_plugin.storage.dropped import COPIES
from onefold.es_plugin.storage.encoding import as_json
from onefold.es_plugin.storage.entry import Entry, Record
from onefold.es_plugin.storage.log import LOG, Event, Log, read_log
from onefold.es_plugin.storage.protocol import Changes, Lookup, Rejection, RowKey, Store
from onefold.es_plugin.storage.settings import settings_in
from onefold.es_plugin.write.postings import PendingPostings
from onefold.es_plugin.write.queue import Queue

_VALUE_OF: dict[Lookup, Callable[[Entry], str | int]] = {
    "url": attrgetter("url"),
    "sort_key": attrgetter("sort_key"),
    "cluster": attrgetter("placement.cluster"),
    "group": attrgetter("group"),
}
CLOCK = "clock", "now"  # a table and a key
_MANY_KEYS = 200  # for more, it pays to ask first whether the table is empty, as most are


class Clock(msgspec.Struct, frozen=True):
    """Cluster ids are dated by rounds, not by the time, so that an interrupted load ends as an unbroken one."""

    commits: int = 0
    round: int = 1  # ends whenever the queue has been emptied


class Transaction:
    """Implements `Reader`. It is made while its process holds the writers' lock, so what it has read stays true."""

    def __init__(self, store: Store) -> None:
        self.store = store
        self.meta = store.meta()
        self.settings = settings_in(self.meta)
        self.log = read_log(store)
        self.queue = Queue(store)
        self.now = datetime.now(UTC).strftime("%Y-%m-%dT%H:%M:%SZ")
        self.recovered = False  # as in `Changes`
        self.changed_keepers: set[str] = set()  # as `Changes.keepers`
        self.rejections: list[Rejection] = []  # known after the commit

        # What `settling.settle` has still to do. All but the clusters are ids of documents.
        self.to_place: set[str] = set()  # may belong in another cluster now
        self.clusters_to_check: set[str] = set()  # may have come apart, or lost their heads
        self.to_check: set[str] = set()  # the same for these documents' clusters
        self.to_describe: set[str] = set()  # their order and doubt may be out of date
        self.arrivals: dict[str, bool] = {}  # were not stored before; true for those that may be dropped as copies
        self.keepers: set[str] = set()  # their dropped copies may have to be stored

        self._stored_meta = dict(self.meta)
        self._stored: dict[str, Entry] = {}  # as they were read
        self._entries: dict[str, Entry] = {}  # as they are now
        self._ids: dict[Lookup, dict[str | int, set[str]]] = {}  # an index of those, from its first use
        self._loaded: dict[Lookup, set[str | int]] = defaultdict(set)  # values whose entries are all in memory
        self._growth: dict[str, int] = defaultdict(int)  # of each cluster, over its size in the store
        self._documents: dict[str, tuple[Document, bool]] = {}  # to be written, with `Record.indexed`
        self._postings = PendingPostings(store)
        self._stored_rows: dict[RowKey, str | None] = {}
        self._rows: dict[RowKey, str | None] = {}  # None deletes
        self._row_documents: dict[RowKey, str] = {}  # as in `Changes.deleted_rows`
        self.clock = msgspec.json.decode(self.read_rows(CLOCK[0], CLOCK[1:]).get(CLOCK[1], "{}"), type=Clock)

    def entries(self, by: Lookup, values: Sequence[str] | Sequence[int]) -> list[Entry]:
        wanted: list[Any] = list(dict.fromkeys(values))
        loaded = self._loaded[by]
        if unknown := [value for value in wanted if value not in loaded]:
            for entry in self.store.entries(by, unknown):
                if entry.id not in self._stored:
                    self._stored[entry.id] = entry
                    self._set(entry.id, entry)
            loaded.update(unknown)
        if by != "id":
            index = self._index(by)
            wanted = [id for value in wanted for id in index.get(value, ())]
        return [self._entries[id] for id in wanted if id in self._entries]

    def by_id(self, ids: Iterable[str]) -> dict[str, Entry]:
        return {entry.id: entry for entry in self.entries("id", list(ids))}

    def is_new(self, id: str) -> bool:
        """Whether the store itself lacks this document, which must have been looked up."""
        return id not in self._stored

    def cluster_sizes(self, clusters: Sequence[str]) -> dict[str, int]:
        unknown = [cluster for cluster in clusters if cluster not in self._loaded["cluster"]]
        stored = self.store.cluster_sizes(unknown) if unknown else {}
        sizes = {cluster: stored.get(cluster, 0) + self._growth[cluster] for cluster in unknown}
        members = self._index("cluster")
        sizes = {cluster: len(members.get(cluster, ())) for cluster in clusters} | sizes
        return {cluster: size for cluster, size in sizes.items() if size}

    def documents(self, ids: Sequence[str]) -> dict[str, Document]:
        stored = [id for id in ids if id not in self._documents and (id in self._entries or id not in self._stored)]
        pending = {id: self._documents[id][0] for id in ids if id in self._documents}
        return pending | (self.store.documents(stored) if stored else {})

    def postings(self, keys: ArrayLike, limit: int, lone: bool = False) -> tuple[ArrayLike, ArrayLike]:
        return self._postings.look_up(keys, limit, lone)

    def queued_among(self, sort_keys: Sequence[int]) -> set[int]:
        return self.queue.among(sort_keys)

    def read_rows(self, table: str, keys: Sequence[str]) -> dict[str, str]:
        if unknown := [key for key in keys if (table, key) not in self._stored_rows]:
            is_empty = len(unknown) > _MANY_KEYS and not any(self.store.rows(table))
            found = {} if is_empty else self.store.read_rows(table, unknown)
            self._stored_rows |= {(table, key): found.get(key) for key in unknown}
        rows = ((key, self._rows.get((table, key), self._stored_rows[table, key])) for key in keys)
        return {key: value for key, value in rows if value is not None}

    def rows(self, table: str, prefix: str = "") -> Iterator[tuple[str, str]]:
        stored = dict(self.store.rows(table, prefix))
        self._stored_rows |= {(table, key): value for key, value in stored.items()}
        written = (key for name, key in self._rows if name == table and key.startswith(prefix))
        return iter(self.read_rows(table, sorted({*stored, *written})).items())

    def put(self, entry: Entry, document: Document, *, indexed: bool = False) -> None:
        """Add a document, or replace one that has been looked up."""
        self._postings.replace(self._entries.get(entry.id), entry)
        self._documents[entry.id] = document, indexed
        self.update(entry)

    def expect_new_cluster(self, entry: Entry) -> None:
        """The store cannot have the entry's `own_id` as a cluster or a group, so it need not be asked."""
        self._loaded["cluster"].add(entry.own_id)
        self._loaded["group"].add(entry.own_id)

    def update(self, entry: Entry) -> None:
        """Change a document's entry, but not its fingerprint."""
        self.to_describe.add(entry.id)
        if (old := self._entries.get(entry.id)) == entry:
            return
        if old:
            self._growth[old.placement.cluster] -= 1
        self._growth[entry.placement.cluster] += 1
        self._set(entry.id, entry)

    def delete(self, entry: Entry) -> None:
        self._postings.replace(entry, None)
        self._documents.pop(entry.id, None)
        if old := self._entries.get(entry.id):
            self._growth[old.placement.cluster] -= 1
            self._set(entry.id, None)

    def write_rows(self, table: str, rows: Mapping[str, str]) -> None:
        self._rows |= {(table, key): value for key, value in rows.items()}

    def remove_row(self, table: str, key: str, *, once_stored: str = "") -> None:
        """With `once_stored`, the row stays if the store rejects that document."""
        self._rows[table, key], self._row_documents[table, key] = None, once_stored

    def append(self, event: Event) -> str:
        """Log an event, have the clusters that it bears on checked, and return its number."""
        event = replace(event, time=self.now, token=event.token or uuid4().hex)
        before, self.log = self.log, Log([event], self.log)
        number = str(len(self.log.events))
        self.write_rows(LOG, {number: as_json(event)})
        is_correction = number in self.log.corrections
        for log in before, self.log:
            if is_correction or event.undoes:
                concerned = [log.corrections[one] for one in (number, event.undoes) if one in log.corrections]
            else:
                concerned = log.about(event.documents + event.others)
            self.to_check.update(name for correction in concerned for name in log.applied(correction).names)
        return number

    def changes(self) -> Changes | None:
        """None if there is nothing to write."""
        stored, written = self._stored, self._documents
        updated = [entry for id, entry in self._entries.items() if id not in written and entry != stored[id]]
        with_same_text = updated + [self._entries[id] for id, (_, indexed) in written.items() if indexed]
        rows = {row: value for row, value in self._rows.items() if value != self._stored_rows.get(row, ...)}
        changes = Changes(
            records=[Record(self._entries[id], one, self.settings, indexed) for id, (one, indexed) in written.items()],
            updated=updated,
            relabelled=[one for one in with_same_text if self.recovered or _labels(one) != _labels(stored.get(one.id))],
            deleted=[id for id in stored if id not in self._entries],
            rows={row: value for row, value in rows.items() if value is not None},
            deleted_rows={row: self._row_documents[row] for row, value in rows.items() if value is None},
            keepers=sorted(self.changed_keepers) if any(table == COPIES for table, _ in rows) else (),
            queued=self.queue.added(),
            dequeued=self.queue.removed(),
            recovered=self.recovered,
            meta=self.meta if self.meta != self._stored_meta else None,
        )
        if not any(msgspec.structs.astuple(changes)):
            return None
        clock = Clock(self.clock.commits + 1, self.clock.round + self.queue.is_whole)
        return replace(changes, rows={**changes.rows, CLOCK: as_json(clock)})

    def _index(self, by: Lookup) -> dict[str | int, set[str]]:
        if by not in self._ids:
            index = self._ids.setdefault(by, defaultdict(set))
            for id, value in zip(self._entries, map(_VALUE_OF[by], self._entries.values()), strict=True):
                if value:
                    index[value].add(id)
        return self._ids[by]

    def _set(self, id: str, new: Entry | None) -> None:
        old = self._entries.get(id)
        for by, index in self._ids.items():
            before, after = old and _VALUE_OF[by](old), new and _VALUE_OF[by](new)
            if before and before != after:
                index[before].discard(id)
            if after:
                index[after].add(id)
        if new:
            self._entries[id] = new
            self._loaded["id"].add(id)
            self._loaded["sort_key"].add(new.sort_key)
        else:
            del self._entries[id]


def _labels(entry: Entry | None) -> tuple[object, ...] | None:
    """The fields of an entry that the text index carries too."""
    if entry is None:
        return None
    return entry.placement.cluster, entry.order, entry.sort_key, entry.crawled, entry.changed, demoted(entry)
