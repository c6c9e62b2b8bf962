"""Brings the catalog in line with the owner's documents."""

from collections.abc import Callable, Iterable, Sequence
from itertools import chain

import msgspec

from onefold.dedup_core.batches import batches
from onefold.dedup_core.document import Document
from onefold.dedup_core.errors import InputError
from onefold.es_plugin.backfill.changes import Shard
from onefold.es_plugin.collection import Collection, Progress
from onefold.es_plugin.foreign.labels import label_in
from onefold.es_plugin.foreign.schema import text_at
from onefold.es_plugin.foreign.sources import REFUSED, Source, digest
from onefold.es_plugin.foreign.store import BackfilledStore
from onefold.es_plugin.server.connection import Json
from onefold.es_plugin.server.locations import Location
from onefold.es_plugin.server.mapping import Index
from onefold.es_plugin.server.reading import chunked, read_at
from onefold.es_plugin.storage.protocol import Rejection

BATCH = 2_000  # documents
BATCH_CHARACTERS = 20_000_000  # bounds the memory where texts are long


class Backfilled(msgspec.Struct, frozen=True):
    read: int  # documents that were new or had changed
    removed: int = 0  # documents that the owner had deleted
    rejections: tuple[Rejection, ...] = ()  # all that cannot be clustered, and any whose label the server refused
    unlabelled: dict[str, str] = {}  # the indexes that cannot be given the labels that were asked for, and why


def remove_vanished(collection: Collection, lacking: Callable[[Sequence[str]], set[str]]) -> int:
    """Checks every entry, and removes those whose documents are `lacking`."""
    ids = (entry.id for entry in collection.store.scan("any"))
    return sum(len(collection.remove(sorted(gone))) for some in chunked(ids, BATCH) if (gone := lacking(some)))


class Mirror:
    """A document's row is written after its entry, so one that a crash interrupts is found again."""

    def __init__(self, store: BackfilledStore, collection: Collection) -> None:
        self._store, self._owner, self._collection = store, store.owner, collection

    def catch_up(self, indexes: Iterable[Index], progress: Progress = None) -> Backfilled:
        shards = [Shard(self._owner, index, number) for index in indexes for number in range(index.shards)]
        read, missing, sources = 0, list[Source](), self._owner.sources
        for shard in shards:
            for hits in batches(shard.written(missing), self._characters, BATCH_CHARACTERS, BATCH):
                read += self._take(shard, hits, progress)
        # Deletions come last: a document that is missing from one place may have turned up in another.
        elsewhere = sources.matching({"bool": {"must_not": {"terms": {"shard": [shard.name for shard in shards]}}}})
        removed = sum(map(self._drop_deleted, chunked((row.id for row in chain(missing, elsewhere)), BATCH)))
        # An entry lacks its row after a crash, or if the rows were lost in a restore. Its document may have gone since.
        if self._store.count() > sources.connection.count({"bool": {"must_not": REFUSED}}):
            removed += remove_vanished(self._collection, self._unknown)
        return Backfilled(read, removed)

    def _characters(self, hit: Json) -> int:
        return len(text_at(hit.get("_source", {}), self._owner.binding.fields.text))

    def _unknown(self, ids: Sequence[str]) -> set[str]:
        rowless = set(ids) - self._owner.sources.get(ids).keys()
        return rowless - self._owner.hits(list(rowless), {}, {"_source": False}).keys()

    def _take(self, shard: Shard, hits: Sequence[Json], progress: Progress) -> int:
        by_location = {Location.of(hit): hit for hit in hits}
        known = self._rows_to_replace(list(by_location))
        rows, documents = dict[str, Source](), list[Document]()
        for location, hit in by_location.items():
            row = known.get(location)
            id = row.id if row else location.qualified if location in known else location.id
            text, refused = digest(hit.get("_source", {}), self._owner.binding.fields), ""
            try:
                documents.append(self._owner.document(hit, id, row))
            except InputError as error:
                refused = str(error)
            rows[id] = Source(
                id=id, location=location, shard=shard.name, sequence=hit["_seq_no"],
                digest=text, label=label_in(hit), pending=True, refused=refused,
                details=row.details if row and row.digest == text else {},
            )  # fmt: skip
        outcomes = self._collection.add(documents, judge=False)
        for outcome in outcomes:
            if outcome.rejected:
                rows[outcome.id] = msgspec.structs.replace(rows[outcome.id], refused=outcome.rejected)
        self._remove([row.id for row in rows.values() if row.refused])
        self._owner.sources.put(rows.values())
        if progress:
            progress(len(hits))
        return sum(not (outcome.unchanged or outcome.rejected) for outcome in outcomes)

    def _rows_to_replace(self, locations: Sequence[Location]) -> dict[Location, Source | None]:
        """A document takes the row of one that had its `_id` and has gone. None says that this one is still there."""
        rows = self._owner.sources.at(locations)
        others = [row.location for location, row in rows.items() if row.location != location]
        present = read_at(self._owner.connection, others, {"_source": False})
        return {location: None if row.location in present else row for location, row in rows.items()}

    def _drop_deleted(self, ids: Sequence[str]) -> int:
        """The owner goes on writing while ranges are compared, so each document is looked for once more."""
        rows = self._owner.sources.get(ids).values()
        present = read_at(self._owner.connection, (row.location for row in rows), {"_source": False})
        removed = self._remove(gone := [row.id for row in rows if row.location not in present])
        self._owner.sources.remove(gone)
        return removed

    def _remove(self, ids: Sequence[str]) -> int:
        return len(self._collection.remove(ids)) if ids else 0
