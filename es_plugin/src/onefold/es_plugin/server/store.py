"""A store in an index on Elasticsearch or OpenSearch. It needs no script and no plug-in."""

import json
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import closing, suppress
from typing import Any, Literal, Self

from onefold.dedup_core.document import Document
from onefold.dedup_core.errors import StoreError
from onefold.es_plugin.server import postings
from onefold.es_plugin.server.bulk import CONFLICT, OVERTAKEN, Action, Failure, action, write
from onefold.es_plugin.server.connection import Client, Connection, Json
from onefold.es_plugin.server.fetcher import BY_RANK, Fetcher
from onefold.es_plugin.server.mapping import CLUSTERED, Index, open_index, read_index, update_meta
from onefold.es_plugin.server.paging import PAGE, hits_of, snapshot_hits
from onefold.es_plugin.server.queries import top_values
from onefold.es_plugin.server.reading import WHOLE_SOURCE, get
from onefold.es_plugin.server.search import ServerBackend
from onefold.es_plugin.server.side_index import SideIndex
from onefold.es_plugin.server.sources import (
    WHOLE_ENTRY,
    among,
    column,
    entry_fields,
    from_columns,
    is_ours,
    short,
    stored_entry,
    version_of,
    whole_entry,
)
from onefold.es_plugin.storage.backend import Backend
from onefold.es_plugin.storage.encoding import as_json
from onefold.es_plugin.storage.entry import Entry, Record
from onefold.es_plugin.storage.protocol import Lookup, Rejection, Work

_FOREIGN = "another tool's document has this id: run `onefold backfill` first, or give this one another id"


class ServerStore:
    """Implements `Store`. Documents that another tool wrote are never changed or deleted, unless they are adopted."""

    def __init__(
        self, connection: Connection, *, create: bool = False, hidden: bool = False, index: Index | None = None
    ) -> None:
        """An `index` that is given is taken as it is, unchecked."""
        self.connection = connection
        try:
            self._index = index or open_index(connection, create=create, hidden=hidden)
        except BaseException:
            connection.close()
            raise
        self._has_standard_text = self._index.has_standard_text
        self.side_index = SideIndex(connection, self._index)
        self._fetcher = Fetcher(connection)

    @classmethod
    def connect(cls, address: str, *, create: bool = False, client: "Client | None" = None, **options: Any) -> Self:
        """`options` are those of `access.Options`. With a `client`, the address is just the index's name."""
        return cls(Connection(address, client, **options), create=create)

    @property
    def address(self) -> str:
        return self.connection.address

    def backend(self) -> Backend:
        return ServerBackend(self.connection, self.side_index, self._index)

    def meta(self, initial: Mapping[str, Any] | None = None) -> dict[str, Any]:
        meta = read_index(self.connection).meta.get("store")
        if meta is None and initial is not None:
            # A mapping cannot be written on a condition, but a document can.
            self.set_meta(meta := json.loads(self.add_note_once("meta", "first", as_json(dict(initial)))))
        return dict(meta or {})

    def set_meta(self, meta: Mapping[str, Any]) -> None:
        update_meta(self.connection, store=dict(meta))

    def put(self, records: Sequence[Record], marks: Sequence[int], *, adopt: bool = False) -> list[Rejection]:
        """With `adopt`, a record may replace another tool's document, whose other fields stay."""
        by_id = {short(record.entry.id): record for record in records}
        self._fetcher.remember(records)
        with self.side_index.marking(marks, writes=bool(records)):
            # Most documents are new. For the others, a conflict is the cue to look at what stands there.
            new = {id: record for id, record in by_id.items() if record.entry.version is None}
            failures = self._write(action("create", id, self._source(record)) for id, record in new.items())
            failures |= {id: Failure(CONFLICT, "") for id in by_id if id not in new}
            for _ in self.connection.attempts():
                taken = {id: by_id[id] for id, failure in failures.items() if failure.status in OVERTAKEN}
                failures = {id: failure for id, failure in failures.items() if id not in taken}
                failures |= self._replace(taken, adopt)
                if not any(failure.status in OVERTAKEN for failure in failures.values()):
                    if records:
                        self.connection.refresh()
                    return [Rejection(by_id[id].entry.id, failure.reason) for id, failure in failures.items()]
        raise self.connection.unavailable("other processes keep changing the same documents")

    def delete(self, ids: Sequence[str], marks: Sequence[int]) -> None:
        with self.side_index.marking(marks, writes=bool(ids)):
            ours = [hit["_id"] for hit in get(self.connection, ids, _source_includes="onefold.entry") if is_ours(hit)]
            for failure in self._write((action("delete", id) for id in ours), refresh=True).values():
                raise self.connection.refusal(*failure)

    def commit(self, entries: Sequence[Entry], marks: Sequence[int], done: Work | None = None) -> list[str]:
        by_id = {short(entry.id): entry for entry in entries}
        updates = (action("update", id, {"doc": {"onefold": entry_fields(e)}}, e.version) for id, e in by_id.items())
        with self.side_index.marking(marks, done, writes=bool(entries)):
            failures = self._write(updates, refresh=True)
            for failure in failures.values():
                if failure.status not in OVERTAKEN:
                    raise self.connection.refusal(*failure)
        return [by_id[id].id for id in failures]

    def unsettled(self, limit: int) -> Work:
        return self.side_index.unsettled(limit)

    def outside_writes(self) -> int:
        return self.side_index.outside_writes()

    def postings(self, keys: Sequence[int], limit: int, lone: bool = False) -> tuple[Sequence[int], Sequence[int]]:
        return postings.look_up(self.connection, keys, limit)

    def entries(self, by: Lookup, values: Sequence[str] | Sequence[int]) -> list[Entry]:
        return self._fetcher.entries(by, values, CLUSTERED)

    def cluster_sizes(self, clusters: Sequence[str]) -> dict[str, int]:
        sizes: dict[str, int] = {}
        for at in range(0, len(clusters), PAGE):
            some = clusters[at : at + PAGE]
            body = {"query": among("cluster", some), "size": 0, "aggs": {"sizes": top_values("cluster", len(some))}}
            buckets = self.connection.search(body)["aggregations"]["sizes"]["buckets"]
            sizes |= {bucket["key"]: bucket["doc_count"] for bucket in buckets}
        return sizes

    def documents(self, ids: Sequence[str]) -> dict[str, Document]:
        return self._fetcher.documents(ids)

    def urls(self, site: str) -> Iterator[str]:
        body = from_columns("entry") | BY_RANK | {"query": among("site", [short(site)])}
        return (stored_entry(column(hit, "entry")).url for hit in hits_of(self.connection, body))

    def scan(self, by: Literal["rank", "cluster"]) -> Iterator[Entry]:
        body = BY_RANK | {"query": CLUSTERED, "_source": WHOLE_ENTRY}
        if by == "rank":
            return map(whole_entry, hits_of(self.connection, body))
        return map(whole_entry, snapshot_hits(self.connection, body | {"sort": ["onefold.cluster", "onefold.order"]}))

    def count(self) -> int:
        return self.connection.count(CLUSTERED)

    def add_notes(self, kind: str, notes: Mapping[str, str]) -> None:
        self.side_index.add_notes(kind, notes)

    def add_note_once(self, kind: str, key: str, note: str) -> str:
        self.side_index.add_notes(kind, {key: note}, "create")
        return self.read_notes(kind, [key]).get(key, note)

    def read_notes(self, kind: str, keys: Sequence[str]) -> dict[str, str]:
        return self.side_index.read_notes(kind, keys)

    def notes(self, kind: str, prefix: str = "") -> Iterator[tuple[str, str]]:
        return self.side_index.notes(kind, prefix)

    def remove_notes(self, kind: str, keys: Sequence[str]) -> None:
        self.side_index.remove_notes(kind, keys)

    def close(self) -> None:
        with closing(self.connection), suppress(StoreError):  # the server would show them a second later anyway
            self.side_index.show_own_writes()

    def _source(self, record: Record, replaced: Json | None = None) -> Json:
        from onefold.es_plugin.server.indexing import merged, source_of  # which loads numba, as a search need not

        source = source_of(record, standard_text=self._has_standard_text)
        return source if replaced is None else merged(replaced, source)

    def _write(self, actions: Iterable[Action], *, refresh: bool = False) -> dict[str, Failure]:
        return write(self.connection, self.connection.index, actions, refresh=refresh)

    def _replace(self, records: Mapping[str, Record], adopt: bool) -> dict[str, Failure]:
        foreign = {}

        def actions() -> Iterator[Action]:
            for hit in get(self.connection, list(records), **WHOLE_SOURCE):
                id, record, version = hit["_id"], records[hit["_id"]], version_of(hit) if hit.get("found") else None
                if record.entry.version not in (None, version):
                    continue
                if not hit.get("found"):
                    yield action("create", id, self._source(record))
                elif adopt or is_ours(hit):
                    yield action("index", id, self._source(record, hit["_source"]), version)
                else:
                    foreign[id] = Failure(400, _FOREIGN)

        return self._write(actions()) | foreign
