"""A store in an index on Elasticsearch or OpenSearch. It needs no script and no plug-in."""

import json
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any, Literal, Self

from elasticsearch import Elasticsearch

from onefold.dedup_core.document import Document
from onefold.es_plugin.server import postings
from onefold.es_plugin.server.bulk import CONFLICT, OVERTAKEN, Action, Failure, action, write
from onefold.es_plugin.server.connection import Connection, Json
from onefold.es_plugin.server.mapping import CLUSTERED, Fields, open_index, read_index, update_meta
from onefold.es_plugin.server.paging import hits_of, snapshot_hits
from onefold.es_plugin.server.search import ServerBackend
from onefold.es_plugin.server.side_index import SideIndex
from onefold.es_plugin.server.sources import (
    DOCUMENTS,
    WHOLE_ENTRIES,
    among,
    derived,
    document_of,
    entry_of,
    fields_of,
    is_ours,
    placed,
    short,
    source_of,
    version_of,
)
from onefold.es_plugin.storage.encoding import as_json
from onefold.es_plugin.storage.entry import Entry, Record
from onefold.es_plugin.storage.protocol import Lookup, Rejection, Work

VALUES_AT_ONCE = 20_000
TEXTS_AT_ONCE = 200  # bounds an answer that holds whole documents

_FOREIGN = "another tool's document has this id: run `onefold backfill` first, or give this one another id"


class ServerStore:
    """Implements `Store`. Documents that another tool wrote are never changed or deleted, unless backfilled."""

    def __init__(self, connection: Connection, *, create: bool = False, fields: Fields | None = None) -> None:
        self.connection = connection
        try:
            index = open_index(connection, create=create, fields=fields)
        except BaseException:
            connection.close()
            raise
        self.side_index = SideIndex(connection, index)
        self.fields = Fields(*index.meta["fields"])

    @classmethod
    def connect(
        cls, address: str, *, create: bool = False, client: Elasticsearch | None = None, **options: Any
    ) -> Self:
        """`options` are those of `access.Options`. With a `client`, the address is just the index's name."""
        return cls(Connection(address, client, **options), create=create)

    @property
    def address(self) -> str:
        return self.connection.address

    def backend(self) -> ServerBackend:
        return ServerBackend(self.connection, self.side_index, self.fields)

    def meta(self, initial: Mapping[str, Any] | None = None) -> dict[str, Any]:
        meta = read_index(self.connection).meta.get("store")
        if meta is None and initial is not None:
            # A mapping cannot be written on a condition, but a document can.
            self.set_meta(meta := json.loads(self.add_note_once("meta", "first", as_json(dict(initial)))))
        return dict(meta or {})

    def set_meta(self, meta: Mapping[str, Any]) -> None:
        update_meta(self.connection, store=dict(meta))

    def put(self, records: Sequence[Record], marks: Sequence[int]) -> list[Rejection]:
        by_id = {short(record.entry.id): record for record in records}
        with self.side_index.marking(marks, writes=bool(records)):
            # Most documents are new. For the others, a conflict is the cue to look at what stands there.
            new = {id: record for id, record in by_id.items() if record.entry.version is None}
            failures = self._write(action("create", id, source_of(record, self.fields)) for id, record in new.items())
            failures |= {id: Failure(CONFLICT, "") for id in by_id if id not in new}
            for _ in self.connection.attempts():
                taken = {id: by_id[id] for id, failure in failures.items() if failure.status in OVERTAKEN}
                failures = {id: failure for id, failure in failures.items() if id not in taken} | self._replace(taken)
                if not any(failure.status in OVERTAKEN for failure in failures.values()):
                    return [Rejection(by_id[id].entry.id, failure.reason) for id, failure in failures.items()]
        raise self.connection.unavailable("other processes keep changing the same documents")

    def delete(self, ids: Sequence[str], marks: Sequence[int]) -> None:
        with self.side_index.marking(marks, writes=bool(ids)):
            found = self._get(list(map(short, ids)), _source_includes="onefold.entry")
            ours = [hit["_id"] for hit in found if is_ours(hit)]
            for failure in self._write(action("delete", id) for id in ours).values():
                raise self.connection.refusal(*failure)

    def commit(self, entries: Sequence[Entry], marks: Sequence[int], done: Work | None = None) -> list[str]:
        by_id = {short(entry.id): entry for entry in entries}
        with self.side_index.marking(marks, done, writes=bool(entries)):
            failures = self._write(
                action("update", id, {"doc": {"onefold": placed(entry)}}, entry.version) for id, entry in by_id.items()
            )
            for failure in failures.values():
                if failure.status not in OVERTAKEN:
                    raise self.connection.refusal(*failure)
        return [by_id[id].id for id in failures]

    def unsettled(self, limit: int) -> Work:
        return self.side_index.unsettled(limit)

    def postings(self, keys: Sequence[int], limit: int, lone: bool = False) -> tuple[Sequence[int], Sequence[int]]:
        return postings.look_up(self.connection, keys, limit)

    def entries(self, by: Lookup, values: Sequence[str] | Sequence[int]) -> list[Entry]:
        wanted = list(dict.fromkeys(short(value) if isinstance(value, str) else int(value) for value in values))
        entries: list[Entry] = []
        for at in range(0, len(wanted), VALUES_AT_ONCE):
            query = {"bool": {"filter": [CLUSTERED, among("_id" if by == "id" else by, wanted[at:][:VALUES_AT_ONCE])]}}
            entries += map(entry_of, hits_of(self.connection, _by_rank(query)))
        return entries

    def documents(self, ids: Sequence[str]) -> dict[str, Document]:
        found = self._get(list(map(short, ids)), _source_excludes=",".join(DOCUMENTS["_source"]["excludes"]))
        documents = (document_of(hit["_source"]) for hit in found if is_ours(hit))
        return {document.id: document for document in documents}

    def scan(self, by: Literal["rank", "cluster"]) -> Iterator[Entry]:
        if by == "rank":
            return map(entry_of, hits_of(self.connection, _by_rank(CLUSTERED)))
        body = WHOLE_ENTRIES | {"query": CLUSTERED, "sort": ["onefold.cluster", "onefold.order"]}
        return map(entry_of, snapshot_hits(self.connection, body))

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
        self.connection.close()

    def _write(self, actions: Iterable[Action]) -> dict[str, Failure]:
        return write(self.connection, self.connection.index, actions)

    def _replace(self, records: Mapping[str, Record]) -> dict[str, Failure]:
        foreign = {}

        def actions() -> Iterator[Action]:
            for hit in self._get(list(records)):
                id, record, version = hit["_id"], records[hit["_id"]], version_of(hit) if hit.get("found") else None
                if record.entry.version not in (None, version):
                    continue
                if not hit.get("found"):
                    yield action("create", id, source_of(record, self.fields))
                elif not is_ours(hit):
                    foreign[id] = Failure(400, _FOREIGN)
                elif document_of(old := hit["_source"]) == record.document:
                    yield action("update", id, {"doc": {"onefold": derived(record, fields_of(old))}}, version)
                else:
                    yield action("index", id, source_of(record, fields_of(old), old), version)

        return self._write(actions()) | foreign

    def _get(self, ids: Sequence[str], **params: Any) -> Iterator[Json]:
        """Documents as they are now, refreshed or not."""
        ids = list(dict.fromkeys(ids))
        for at in range(0, len(ids), TEXTS_AT_ONCE):
            body = {"ids": ids[at : at + TEXTS_AT_ONCE]}
            answer = self.connection.request("POST", f"/{self.connection.index}/_mget", body, **params)
            yield from answer["docs"]


def _by_rank(query: Json) -> Json:
    return WHOLE_ENTRIES | {"query": query, "sort": ["onefold.rank"]}
