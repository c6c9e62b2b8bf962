"""The part of a store on a server that holds the documents and matches queries."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Protocol

from onefold.dedup_core.document import Document
from onefold.es_plugin.server.bulk import OVERTAKEN, Action, Failure, action, write
from onefold.es_plugin.server.candidates import place_of
from onefold.es_plugin.server.connection import Connection, Json
from onefold.es_plugin.server.indexing import merged, source_of
from onefold.es_plugin.server.labels import labels_of
from onefold.es_plugin.server.mapping import CURRENT
from onefold.es_plugin.server.paging import hits_of
from onefold.es_plugin.server.reading import TEXTS_AT_ONCE, WHOLE_SOURCE, get
from onefold.es_plugin.server.search import ServerBackend
from onefold.es_plugin.server.side_indexes import SideIndexes
from onefold.es_plugin.server.sources import (
    DOCUMENT_SOURCE,
    among,
    column,
    document_of,
    from_columns,
    short,
    version_of,
)
from onefold.es_plugin.server.visibility import Heading, Readable
from onefold.es_plugin.storage.backend import Backend
from onefold.es_plugin.storage.entry import Entry, Record
from onefold.es_plugin.storage.protocol import Rejection

IDS_AT_ONCE = 1_000  # the smallest `max_result_window` that is supported

_FOREIGN = "another tool's document has this id: run `onefold backfill` first, or give this one another id"


class TextIndex(Readable, Protocol):
    """Onefold's own index, or one that another tool fills. Writes are seen by searches after `publish`."""

    def documents(self, ids: Sequence[str]) -> dict[str, Document]: ...

    def lacking(self, ids: Sequence[str]) -> set[str]:
        """Those that another tool has deleted or replaced, though the catalog still has them."""

    def labelled(self) -> Iterator[tuple[str, str]]:
        """The id and the cluster of each document that carries its cluster's id."""

    def put(self, records: Sequence[Record]) -> list[Rejection]: ...

    def delete(self, ids: Sequence[str]) -> None: ...

    def publish(self, written: Sequence[Entry], relabelled: Sequence[Entry]) -> None:
        """The last step of a commit, when the catalog is up to date. `written` were given to `put`."""

    def backend(self, side: SideIndexes) -> Backend: ...


class OwnIndex:
    """Implements `TextIndex`. Another tool's documents are never changed or deleted, unless they are adopted."""

    def __init__(self, connection: Connection, side: SideIndexes) -> None:
        self._connection, side = connection, side
        self.adoptable: Mapping[str, tuple[int, int]] = {}  # another tool's documents, with the versions that were read

    def backend(self, side: SideIndexes) -> Backend:
        return ServerBackend(self._connection, side)

    def documents(self, ids: Sequence[str]) -> dict[str, Document]:
        """A search reads sources in their order on disk, and so unpacks fewer blocks than a get of each would."""
        body = DOCUMENT_SOURCE | {"sort": ["_doc"]}
        return {document.id: document for document in map(document_of, self._hits(ids, body, TEXTS_AT_ONCE))}

    def headings(self, ids: Sequence[str]) -> dict[str, Heading]:
        found = map(document_of, self._hits(ids, {"_source": ["title", "url", "onefold.long_id"], "sort": ["_doc"]}))
        return {document.id: Heading(document.title, document.url) for document in found}

    def lacking(self, ids: Sequence[str]) -> set[str]:
        return set(ids).difference(self._present(ids))

    def labelled(self) -> Iterator[tuple[str, str]]:
        body = from_columns("order", "long_id", "cluster") | {"query": CURRENT, "sort": ["onefold.rank"]}
        hits = hits_of(self._connection, body | {"size": IDS_AT_ONCE})
        return ((place_of(hit).id, column(hit, "cluster")) for hit in hits)

    def put(self, records: Sequence[Record]) -> list[Rejection]:
        by_id = {short(record.entry.id): record for record in records}
        # Most documents are new. For the others, a conflict is the cue to look at what stands there.
        failures = self._write(action("create", id, self._source(record)) for id, record in by_id.items())
        for _ in self._connection.attempts():
            taken = {id: by_id[id] for id, failure in failures.items() if failure.status in OVERTAKEN}
            failures = {id: failure for id, failure in failures.items() if id not in taken} | self._replace(taken)
            if not any(failure.status in OVERTAKEN for failure in failures.values()):
                return [Rejection(by_id[id].entry.id, failure.reason) for id, failure in failures.items()]
        raise self._connection.unavailable("another tool keeps changing the same documents")

    def delete(self, ids: Sequence[str]) -> None:
        self._update(action("delete", short(id)) for id in self._present(ids))

    def publish(self, written: Sequence[Entry], relabelled: Sequence[Entry]) -> None:
        labels = {entry.id: {"doc": {"onefold": labels_of(entry)}} for entry in relabelled}
        self._update(action("update", short(id), labels[id]) for id in self._present(list(labels)))
        self._connection.refresh()

    def _hits(self, ids: Sequence[str], body: Json, at_once: int = IDS_AT_ONCE) -> Iterator[Json]:
        keys = list(dict.fromkeys(map(short, ids)))
        for at in range(0, len(keys), at_once):
            query = {"bool": {"filter": [CURRENT, among("_id", keys[at : at + at_once])]}}
            yield from self._connection.search(body | {"query": query, "size": at_once})["hits"]["hits"]

    def _present(self, ids: Sequence[str]) -> list[str]:
        return [place_of(hit).id for hit in self._hits(ids, from_columns("order", "long_id"))]

    def _source(self, record: Record, replaced: Json | None = None) -> Json:
        source = source_of(record)
        return source if replaced is None else merged(replaced, source)

    def _replace(self, records: Mapping[str, Record]) -> dict[str, Failure]:
        foreign = {}

        def actions() -> Iterator[Action]:
            for hit in get(self._connection, list(records), **WHOLE_SOURCE):
                id, ours = hit["_id"], hit.get("_source", {}).get("onefold")
                if not hit.get("found"):
                    yield action("create", id, self._source(records[id]))
                elif (isinstance(ours, dict) and "rank" in ours) or self.adoptable.get(id) == version_of(hit):
                    yield action("index", id, self._source(records[id], hit["_source"]), version_of(hit))
                else:
                    foreign[id] = Failure(400, _FOREIGN)

        return self._write(actions()) | foreign

    def _write(self, actions: Iterable[Action]) -> dict[str, Failure]:
        return write(self._connection, self._connection.index, actions, refresh=False)

    def _update(self, actions: Iterable[Action]) -> None:
        for failure in self._write(actions).values():
            if failure.status not in OVERTAKEN:
                raise self._connection.refusal(*failure)
