"""Clusters the documents that another tool has added to Onefold's own index."""

from collections.abc import Sequence
from itertools import islice
from typing import Any

from msgspec.structs import replace

from onefold.dedup_core.errors import InputError
from onefold.dedup_core.settings import Choices
from onefold.es_plugin.backfill.job import Backfilled
from onefold.es_plugin.collection import Collection, Progress
from onefold.es_plugin.foreign.indexes import read_indexes
from onefold.es_plugin.foreign.reading import every_hit
from onefold.es_plugin.server.connection import Connection
from onefold.es_plugin.server.mapping import UNCLUSTERED
from onefold.es_plugin.server.reading import TEXTS_AT_ONCE
from onefold.es_plugin.server.sources import document_of, version_of
from onefold.es_plugin.server.store import ServerStore
from onefold.es_plugin.storage.entry import Record
from onefold.es_plugin.storage.protocol import Rejection


class _AdoptingStore(ServerStore):
    """Replaces another tool's document only as it was read."""

    versions: dict[str, tuple[int, int]]

    def put(self, records: Sequence[Record], marks: Sequence[int], *, adopt: bool = True) -> list[Rejection]:
        entries = (replace(one.entry, version=self.versions.get(one.entry.id, one.entry.version)) for one in records)
        conditional = [replace(record, entry=entry) for record, entry in zip(records, entries, strict=True)]
        return super().put(conditional, marks, adopt=adopt)


def adopt(address: str, settings: Choices = None, progress: Progress = None, **options: Any) -> Backfilled:
    """They become the store's own, from their fields `text`, `title` and `url`. Their other fields stay."""
    store = _AdoptingStore(Connection(address, **options))
    with Collection(store, settings) as collection:
        connection, before, refused = store.connection, store.count(), dict[str, str]()
        connection.refresh()
        (index,) = read_indexes(connection).values()
        hits = every_hit(connection, index, {"query": UNCLUSTERED, "seq_no_primary_term": True})
        while batch := list(islice(hits, TEXTS_AT_ONCE)):
            store.versions, documents = {hit["_id"]: version_of(hit) for hit in batch}, []
            for hit in batch:
                try:
                    documents.append(document_of(hit))
                except InputError as error:
                    refused[hit["_id"]] = str(error)
            refused |= {one.id: one.rejected for one in collection.add(documents, judge=False) if one.rejected}
            if progress:
                progress(len(batch))
        store.versions = {}
        return Backfilled(store.count() - before, rejections=tuple(map(Rejection, refused, refused.values())))
