"""A dry run: clusters the owner's documents in a temporary file on this machine."""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from itertools import groupby
from pathlib import Path
from tempfile import TemporaryDirectory

from onefold.dedup_core.batches import batches
from onefold.dedup_core.clustered import Clustered
from onefold.dedup_core.document import Document
from onefold.dedup_core.errors import InputError
from onefold.dedup_core.settings import Choices
from onefold.es_plugin.backfill.mirror import BATCH, BATCH_CHARACTERS
from onefold.es_plugin.collection import Collection, Progress
from onefold.es_plugin.foreign.schema import Fields, Schema
from onefold.es_plugin.server.connection import Connection
from onefold.es_plugin.server.locations import Location
from onefold.es_plugin.server.mapping import Index
from onefold.es_plugin.server.reading import every_hit


def preview(
    connection: Connection, indexes: Mapping[str, Index], fields: Fields, settings: Choices, progress: Progress
) -> Iterator[list[Clustered]]:
    """Every cluster, with its representative first."""
    with (
        TemporaryDirectory(prefix="onefold-") as folder,
        Collection(Path(folder, "dry-run.db"), settings) as collection,
    ):
        documents = _documents(connection, indexes, Schema(connection, fields))
        for batch in batches(documents, lambda document: len(document.text), BATCH_CHARACTERS, BATCH):
            collection.add(batch, judge=False)
            if progress:
                progress(len(batch))
        for _, members in groupby(collection.export(), lambda row: row.cluster):
            yield list(members)


def _documents(connection: Connection, indexes: Mapping[str, Index], schema: Schema) -> Iterator[Document]:
    ids: set[str] = set()
    for index in indexes.values():
        for hit in every_hit(connection, index, schema.fetching()):
            ids.add(id := Location.of(hit).qualified if hit["_id"] in ids else hit["_id"])
            with suppress(InputError):
                yield schema.document(hit, id)
