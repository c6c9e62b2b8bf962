"""The part of a store on a server that holds the documents and matches queries."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Protocol

from onefold.dedup_core.document import Document
from onefold.es_plugin.server.bulk import OVERTAKEN, Action, Outcome, action, attempt, write
from onefold.es_plugin.server.connection import Connection, Json
from onefold.es_plugin.server.indexing import merged, sources_of
from onefold.es_plugin.server.labels import labels_of
from onefold.es_plugin.server.mapping import CURRENT
from onefold.es_plugin.server.reading import get, hits_of, hits_with_ids
from onefold.es_plugin.server.search.own import OwnBackend
from onefold.es_plugin.server.side_indexes import SideIndexes
from onefold.es_plugin.server.sources import (
    DOCUMENT_SOURCE,
    column,
    document_of,
    from_columns,
    id_of,
    short,
    version_of,
)
from onefold.es_plugin.server.visibility import Heading, Readable, hides_documents
from onefold.es_plugin.storage.backend import Backend
from onefold.es_plugin.storage.entry import Entry, Record
from onefold.es_plugin.storage.protocol import Rejection

# From 9.2, Elasticsearch leaves vectors out of a source unless a pattern includes them.
_WHOLE_SOURCE: Json = {"_source_includes": "*"}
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

    def __init__(self, connection: Connection) -> None:
        self._connection = connection
        self.adoptable: Mapping[str, tuple[int, int]] = {}  # another tool's documents, with the versions that were read

    def backend(self, side: SideIndexes) -> Backend:
        return OwnBackend(self._connection, side)

    def documents(self, ids: Sequence[str]) -> dict[str, Document]:
        return {document.id: document for document in map(document_of, self._hits(ids, DOCUMENT_SOURCE))}

    def headings(self, ids: Sequence[str]) -> dict[str, Heading]:
        found = map(document_of, self._hits(ids, {"_source": ["title", "url", "onefold.long_id"]}))
        return {document.id: Heading(document.title, document.url) for document in found}

    def lacking(self, ids: Sequence[str]) -> set[str]:
        return set(ids).difference(self._present(ids))

    def labelled(self) -> Iterator[tuple[str, str]]:
        body = from_columns("order", "long_id", "cluster") | {"query": CURRENT, "sort": ["onefold.rank"]}
        return ((id_of(hit), column(hit, "cluster")) for hit in hits_of(self._connection, body))

    def put(self, records: Sequence[Record]) -> list[Rejection]:
        by_id = {short(record.entry.id): record for record in records}
        # Most documents are new. For the others, a conflict is the cue to look at what stands there.
        outcomes = attempt(self._connection, _creating(by_id))
        for _ in self._connection.attempts():
            outcomes |= self._replace({id: by_id[id] for id, one in outcomes.items() if one.status in OVERTAKEN})
            if not any(one.status in OVERTAKEN for one in outcomes.values()):
                return [Rejection(by_id[id].entry.id, one.problem) for id, one in outcomes.items() if one.problem]
        raise self._connection.unavailable("another tool keeps changing the same documents")

    def delete(self, ids: Sequence[str]) -> None:
        write(self._connection, (action("delete", short(id)) for id in self._present(ids)), OVERTAKEN, refresh=False)

    def publish(self, written: Sequence[Entry], relabelled: Sequence[Entry]) -> None:
        labels = {short(entry.id): labels_of(entry) for entry in relabelled}
        present = [short(id) for id in self._present(entry.id for entry in relabelled)]
        if present and hides_documents(self._connection):  # the server takes no partial update from such a user
            hits = get(self._connection, present, **_WHOLE_SOURCE)
            actions = (_relabelling(hit, labels[hit["_id"]]) for hit in hits)
        else:
            actions = (action("update", id, {"doc": {"onefold": labels[id]}}) for id in present)
        write(self._connection, actions, OVERTAKEN, refresh=False)
        self._connection.refresh()

    def _hits(self, ids: Iterable[str], body: Json) -> Iterator[Json]:
        return hits_with_ids(self._connection, map(short, ids), body | {"query": CURRENT, "sort": ["_doc"]})

    def _present(self, ids: Iterable[str]) -> list[str]:
        return list(map(id_of, self._hits(ids, from_columns("order", "long_id"))))

    def _replace(self, records: Mapping[str, Record]) -> dict[str, Outcome]:
        gone, foreign = dict(records), {}

        def actions() -> Iterator[Action]:
            for hit in get(self._connection, records, **_WHOLE_SOURCE):
                record, ours = gone.pop(id := hit["_id"]), hit["_source"].get("onefold")
                if (isinstance(ours, dict) and "rank" in ours) or self.adoptable.get(id) == version_of(hit):
                    yield action("index", id, merged(hit["_source"], *sources_of([record])), version_of(hit))
                else:
                    foreign[id] = Outcome(400, _FOREIGN)
            yield from _creating(gone)

        return attempt(self._connection, actions()) | foreign


def _relabelling(hit: Json, labels: Json) -> Action:
    source = hit["_source"]
    return action("index", hit["_id"], source | {"onefold": source["onefold"] | labels}, version_of(hit))


def _creating(records: Mapping[str, Record]) -> Iterator[Action]:
    return (action("create", id, source) for id, source in zip(records, sources_of(records.values()), strict=True))
