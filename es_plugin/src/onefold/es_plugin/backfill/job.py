"""Adds Onefold's fields and clusters to an index that another tool filled."""

from collections.abc import Iterator, Sequence
from itertools import islice
from typing import Any, Self

import msgspec
from elasticsearch import Elasticsearch

from onefold.dedup_core.errors import InputError, SettingError, StoreError
from onefold.dedup_core.settings import Choices
from onefold.es_plugin.collection import Collection, Progress
from onefold.es_plugin.ingest.records import make_records
from onefold.es_plugin.server.bulk import OVERTAKEN, action, write
from onefold.es_plugin.server.connection import Connection, Json
from onefold.es_plugin.server.mapping import UNCLUSTERED, Fields, read_index, update_meta
from onefold.es_plugin.server.paging import snapshot_hits
from onefold.es_plugin.server.schema import Schema
from onefold.es_plugin.server.sources import derived, version_of
from onefold.es_plugin.server.store import ServerStore
from onefold.es_plugin.storage.protocol import Rejection

BATCH = 1_000
PASSES = 3  # over documents that their own tool changed at the same moment


class Backfilled(msgspec.Struct, frozen=True):
    added: int
    rejections: tuple[Rejection, ...]


class Backfill:
    """It takes the documents that have no cluster, so a second run goes on where the first stopped.

    Each is updated, on condition that it has not changed, with the one field `onefold`. A field that is not named is
    that of the last run, or else `text`, `title` and `url`.
    """

    def __init__(
        self,
        address: str,
        *,
        text_field: str = "",
        title_field: str = "",
        url_field: str = "",
        published_field: str = "",
        settings: Choices = None,
        client: Elasticsearch | None = None,
        **options: Any,
    ) -> None:
        self._connection = connection = Connection(address, client, **options)
        try:
            earlier = read_index(connection, brief=True).meta.get("backfill")
            given = text_field, title_field, url_field, published_field
            names = [name or usual for name, usual in zip(given, earlier or [*Fields(), ""], strict=True)]
            self._schema = Schema(Fields(*names[:3]), names[3])
            if connection.count({"exists": {"field": "_routing"}}):
                raise StoreError(f"{connection.address} routes its documents, which a store cannot: search it as it is")
            if names != earlier:
                self._check()
            self._store = ServerStore(connection, create=True, fields=self._schema.fields)
            self.collection = Collection(self._store, settings)
            update_meta(connection, fields=names[:3], backfill=names)
        except BaseException:
            connection.close()
            raise

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.collection.close()

    def remaining(self) -> int:
        return self._connection.count(UNCLUSTERED)

    def fill(self, progress: Progress = None) -> Backfilled:
        """Give each document its fields. `collection.settle` then makes the clusters."""
        added, rejected = 0, dict[str, str]()
        for _ in range(PASSES):
            self._connection.refresh()
            hits, changed = self._unclustered(), dict[str, str]()
            while batch := list(islice(hits, BATCH)):
                refused, overtaken = self._adopt(batch)
                added += len(batch) - len(refused) - len(overtaken)
                rejected |= refused
                changed |= dict.fromkeys(overtaken, "it keeps changing: run backfill again")
                if progress:
                    progress(len(batch))
            if not changed:
                break
        self._store.add_notes("rejected", rejected := rejected | changed)
        return Backfilled(added, tuple(map(Rejection, rejected, rejected.values())))

    def _check(self) -> None:
        """Before anything is written."""
        connection, text = self._connection, self._schema.fields.text
        self._schema.check(connection)
        connection.refresh()
        having = {"bool": {"filter": [UNCLUSTERED, {"exists": {"field": text}}]}}
        sample = connection.search({"query": having, "size": 20} | self._schema.fetching())["hits"]["hits"]
        if self.remaining() and not any(self._schema.document(hit).text for hit in sample):
            raise SettingError(
                f"the documents to backfill in {connection.address} have no text in {text!r}: name their field with "
                "--text-field; of a sub-field, an alias or a copy, name the field that it is made from"
            )

    def _unclustered(self) -> Iterator[Json]:
        body = {"query": UNCLUSTERED, "sort": ["_shard_doc"], "size": BATCH, "seq_no_primary_term": True}
        return snapshot_hits(self._connection, self._schema.fetching() | body)

    def _adopt(self, hits: Sequence[Json]) -> tuple[dict[str, str], list[str]]:
        """Why some were refused, and the ids of those that changed meanwhile."""
        documents, refused, versions = [], {}, {hit["_id"]: version_of(hit) for hit in hits}
        for hit in hits:
            try:
                documents.append(self._schema.document(hit))
            except InputError as error:
                refused[hit["_id"]] = str(error)
        records = {record.entry.id: record for record in make_records(documents, self.collection.settings, {})}
        updates = (
            action("update", id, {"doc": {"onefold": derived(record, self._schema.fields)}}, versions[id])
            for id, record in records.items()
        )
        with self._store.side_index.marking([record.entry.rank for record in records.values()]):
            failures = write(self._connection, self._connection.index, updates)
        refused |= {id: failure.reason for id, failure in failures.items() if failure.status not in OVERTAKEN}
        return refused, [id for id in failures if id not in refused]
