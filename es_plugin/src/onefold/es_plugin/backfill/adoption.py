"""Clusters the documents that another tool has added to Onefold's own index."""

from typing import Any, cast

from onefold.dedup_core.errors import InputError
from onefold.dedup_core.settings import Choices
from onefold.es_plugin.backfill.mirror import Backfilled, remove_vanished
from onefold.es_plugin.collection import Collection, Progress
from onefold.es_plugin.server.mapping import CLUSTERED, UNCLUSTERED
from onefold.es_plugin.server.reading import TEXTS_AT_ONCE, chunked, every_hit
from onefold.es_plugin.server.sources import document_of, version_of
from onefold.es_plugin.server.store import ServerStore
from onefold.es_plugin.server.text_index import OwnIndex
from onefold.es_plugin.storage.protocol import Rejection


def adopt(address: str, settings: Choices = None, progress: Progress = None, **options: Any) -> Backfilled:
    """They become the store's own, from their fields `text`, `title` and `url`. Their other fields stay."""
    store = ServerStore.connect(address, **options)
    text_index = cast(OwnIndex, store.index)
    with Collection(store, settings) as collection:
        connection, adopted, refused = store.connection, 0, dict[str, str]()
        connection.refresh()
        hits = every_hit(connection, store.side.home, {"query": UNCLUSTERED, "seq_no_primary_term": True})
        for batch in chunked(hits, TEXTS_AT_ONCE):
            text_index.adoptable, documents = {hit["_id"]: version_of(hit) for hit in batch}, []
            for hit in batch:
                try:
                    documents.append(document_of(hit))
                except InputError as error:
                    refused[hit["_id"]] = str(error)
            outcomes = collection.add(documents, judge=False)
            adopted += sum(not one.rejected for one in outcomes)
            refused |= {one.id: one.rejected for one in outcomes if one.rejected}
            if progress:
                progress(len(batch))
        removed = remove_vanished(collection, store.unreadable) if store.count() != connection.count(CLUSTERED) else 0
        return Backfilled(adopted, removed, tuple(map(Rejection, refused, refused.values())))
