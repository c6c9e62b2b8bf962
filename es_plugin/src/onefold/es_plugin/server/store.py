"""A store in an index on Elasticsearch or OpenSearch. It needs no script and no plug-in."""

import json
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import closing, suppress
from typing import Any, Literal, Self

from msgspec.structs import replace

from onefold.dedup_core.document import Document
from onefold.dedup_core.errors import StoreError
from onefold.es_plugin.server import postings
from onefold.es_plugin.server.bulk import CONFLICT, OVERTAKEN, Action, Failure, action, write
from onefold.es_plugin.server.cache import Cache
from onefold.es_plugin.server.connection import Client, Connection, Json
from onefold.es_plugin.server.mapping import CLUSTERED, Index, open_index, read_index, update_meta
from onefold.es_plugin.server.paging import PAGE, hits_of, snapshot_hits
from onefold.es_plugin.server.queries import all_of, top_values
from onefold.es_plugin.server.reading import TEXTS_AT_ONCE, WHOLE_SOURCE, get
from onefold.es_plugin.server.search import ServerBackend
from onefold.es_plugin.server.side_index import SideIndex
from onefold.es_plugin.server.sources import (
    AT_THE_TOP,
    DERIVED,
    DETAILS,
    WHOLE_ENTRY,
    among,
    column,
    digest_of,
    document_of,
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

VALUES_AT_ONCE = 20_000  # in one look-up
CACHED_BYTES = 64 << 20  # of fingerprints: those of about 45,000 articles
CACHED_CHARACTERS = 40_000_000  # of documents: about 25,000 articles
DOCUMENT_OVERHEAD = 300  # characters, for its other fields
MANY_DOCUMENTS = 20  # for fewer, a request to learn which are cached saves nothing

_FOREIGN = "another tool's document has this id: run `onefold backfill` first, or give this one another id"
_ENTRY_AND_DOCUMENT = [*WHOLE_ENTRY, *AT_THE_TOP, *(f"onefold.{name}" for name in DETAILS)]
_BY_RANK = {"sort": ["onefold.rank"], "seq_no_primary_term": True}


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
        # A fingerprint is stored only in the source, which is slow to unpack. Its entry has its digest.
        self._fingerprints = Cache[bytes](CACHED_BYTES)
        self._documents = Cache[Document](CACHED_CHARACTERS)  # by id and `Entry.content`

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
        self._cache(record.entry for record in records)
        for record in records:
            self._cache_document(record.document, record.entry.content)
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
        return self._entries(by, values, CLUSTERED)

    def cluster_sizes(self, clusters: Sequence[str]) -> dict[str, int]:
        sizes: dict[str, int] = {}
        for at in range(0, len(clusters), PAGE):
            some = clusters[at : at + PAGE]
            body = {"query": among("cluster", some), "size": 0, "aggs": {"sizes": top_values("cluster", len(some))}}
            buckets = self.connection.search(body)["aggregations"]["sizes"]["buckets"]
            sizes |= {bucket["key"]: bucket["doc_count"] for bucket in buckets}
        return sizes

    def documents(self, ids: Sequence[str]) -> dict[str, Document]:
        found = self._cached_documents(ids) if len(ids) >= MANY_DOCUMENTS else {}
        for hit in get(self.connection, [id for id in ids if id not in found], _source_excludes=",".join(DERIVED)):
            if is_ours(hit):
                document = document_of(hit)
                found[document.id] = document
                self._cache_document(document, stored_entry(hit["_source"]["onefold"]["entry"]).content)
        return found

    def urls(self, site: str) -> Iterator[str]:
        body = from_columns("entry") | _BY_RANK | {"query": among("site", [short(site)])}
        return (stored_entry(column(hit, "entry")).url for hit in hits_of(self.connection, body))

    def scan(self, by: Literal["rank", "cluster"]) -> Iterator[Entry]:
        body = _BY_RANK | {"query": CLUSTERED, "_source": WHOLE_ENTRY}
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

    def _entries(self, by: Lookup, values: Sequence[str] | Sequence[int], within: Json) -> list[Entry]:
        wanted = list(dict.fromkeys(short(value) if isinstance(value, str) else int(value) for value in values))
        field = {"id": "_id", "cores": "cluster"}.get(by, by)
        in_a_group = [{"exists": {"field": "onefold.group"}}] if by == "cores" else []
        entries, uncached = [], []
        for at in range(0, len(wanted), VALUES_AT_ONCE):
            filters = [within, among(field, wanted[at : at + VALUES_AT_ONCE])]
            query = {"query": {"bool": {"filter": filters, "must_not": in_a_group}}}
            for hit in hits_of(self.connection, from_columns("entry") | _BY_RANK | query):
                entry = stored_entry(column(hit, "entry"))
                if (fingerprint := self._fingerprints.get(entry.fingerprint)) is None:
                    uncached.append(entry.id)
                else:
                    entries.append(replace(entry, fingerprint=fingerprint, version=version_of(hit)))
        # Judging looks documents up by rank, and soon asks for most of their texts: each source is unpacked once.
        fetched = list(self._with_documents(uncached) if by == "rank" else map(whole_entry, self._sources(uncached)))
        self._cache(fetched)
        return entries + fetched

    def _with_documents(self, ids: Sequence[str]) -> Iterator[Entry]:
        """The documents go to the cache."""
        for hit in self._sources(ids, _ENTRY_AND_DOCUMENT, TEXTS_AT_ONCE):
            entry = whole_entry(hit)
            self._cache_document(document_of(hit), entry.content)
            yield entry

    def _sources(self, ids: Sequence[str], fields: Sequence[str] = WHOLE_ENTRY, page: int = PAGE) -> Iterator[Json]:
        """A search reads sources in their order on disk, and so unpacks fewer blocks than a get of each would."""
        for at in range(0, len(ids), page):
            part = list(map(short, ids[at : at + page]))
            body = {"query": {"bool": {"filter": [CLUSTERED, among("_id", part)]}}, "size": len(part), "sort": ["_doc"]}
            yield from self.connection.search(body | {"_source": fields, "seq_no_primary_term": True})["hits"]["hits"]

    def _cache(self, entries: Iterable[Entry]) -> None:
        for entry in entries:
            self._fingerprints.add(digest_of(entry.fingerprint), entry.fingerprint, len(entry.fingerprint))

    def _cache_document(self, document: Document, content: str) -> None:
        size = len(document.text) + len(str(document.extra)) + DOCUMENT_OVERHEAD
        self._documents.add((document.id, content), document, size)

    def _cached_documents(self, ids: Sequence[str]) -> dict[str, Document]:
        found = {}
        for at in range(0, len(ids), VALUES_AT_ONCE):
            query = all_of(CLUSTERED, among("_id", list(map(short, ids[at : at + VALUES_AT_ONCE]))))
            for hit in hits_of(self.connection, from_columns("entry") | _BY_RANK | {"query": query}):
                entry = stored_entry(column(hit, "entry"))
                if document := self._documents.get((entry.id, entry.content)):
                    found[entry.id] = document
        return found
