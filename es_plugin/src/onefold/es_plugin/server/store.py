"""A store on Elasticsearch or OpenSearch: a text index and its side indexes. It needs no script and no plug-in."""

import math
import time
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from copy import copy
from itertools import chain
from typing import Any, Literal, Self
from uuid import uuid4

import msgspec
from numpy.typing import ArrayLike

from onefold.dedup_core.document import Document
from onefold.es_plugin.server import postings
from onefold.es_plugin.server.connection import Client, Connection, RefusedError
from onefold.es_plugin.server.mapping import Index, open_index, read_index, update_meta
from onefold.es_plugin.server.reading import chunked
from onefold.es_plugin.server.side_indexes import SideIndexes
from onefold.es_plugin.server.text_index import OwnIndex, TextIndex
from onefold.es_plugin.server.visibility import VisibleCatalog, VisibleTables, is_restricted
from onefold.es_plugin.storage.backend import Backend
from onefold.es_plugin.storage.dropped import DROPPED
from onefold.es_plugin.storage.encoding import as_json
from onefold.es_plugin.storage.entry import Entry
from onefold.es_plugin.storage.log import LOG
from onefold.es_plugin.storage.protocol import Changes, Commit, Lookup, QueueItem, Rejection, RowKey
from onefold.es_plugin.storage.tombstones import TOMBSTONES, Tombstone

VIEW_SECONDS = 10  # after which it is checked again what the server hides from this user
IDS_IN_A_ROW = 2_000  # which one transaction recovers together

_INTERRUPTED = "interrupted"  # the table of the ids that unfinished commits are writing
_WRITTEN_LAST = LOG, DROPPED  # tables whose rows promise that others are there


class ServerStore:
    """Implements `Store`."""

    def __init__(self, connection: Connection, side: SideIndexes, index: TextIndex) -> None:
        self.connection, self.side, self.index = connection, side, index
        self._recovering: list[RowKey] = []  # the row that `interrupted` gave last
        self._view, self._view_expires = self, 0.0
        self._committed: list[str] = []  # the documents of the present turn's commit

    @classmethod
    def connect(cls, address: str, *, create: bool = False, client: "Client | None" = None, **options: Any) -> Self:
        """`options` are those of `access.Options`. With a `client`, the address is just the index's name."""
        connection = Connection(address, client, **options)
        try:
            return cls.on(connection, open_index(connection, create=create))
        except BaseException:
            connection.close()
            raise

    @classmethod
    def on(cls, connection: Connection, index: Index) -> Self:
        """On Onefold's own index, which is taken as it is, unchecked."""
        side = SideIndexes(connection, index.name, index)
        return cls(connection, side, OwnIndex(connection))

    @property
    def address(self) -> str:
        return self.connection.address

    def for_reader(self) -> "ServerStore":
        if time.monotonic() >= self._view_expires:
            view = self
            if self._is_restricted():
                view = copy(self)
                view.side, view._view, view._view_expires = copy(self.side), view, math.inf
                view.side.catalog = VisibleCatalog(self.side.catalog, self.index)
                view.side.tables = VisibleTables(self.side.tables, self.index)
            self._view, self._view_expires = view, time.monotonic() + VIEW_SECONDS
        return self._view

    def _is_restricted(self) -> bool:
        return is_restricted(self.connection, self.side.home.name, self.index, self.side.catalog)

    def backend(self) -> Backend:
        return self.index.backend(self.side)

    def meta(self) -> dict[str, Any]:
        return dict(read_index(self.connection.to(self.side.home.name)).meta.get("store", {}))

    @contextmanager
    def writing(self) -> Iterator[Commit]:
        self.side.create()
        self._committed = []
        try:
            with self.side.lease.held():
                self.side.take_over(self._distrust_catalog)
                yield self._commit
        finally:
            if self.side.lease.was_lost:  # another writer has recovered these, but this one went on writing them
                self._expect_interruption(self._committed)

    def take_over(self) -> None:
        """Make the side indexes, or bring those of a restored or copied store under its own name."""
        if not self.side.is_in_step:
            with self.writing():
                pass

    def interrupted(self) -> list[str]:
        self._recovering = []
        for key, ids in self.side.tables.scan(_INTERRUPTED):
            self._recovering = [(_INTERRUPTED, key)]
            with suppress(RefusedError):  # a writer that died may have left its writes unseen
                self.side.catalog.connection.refresh()
                self.connection.refresh()
            return msgspec.json.decode(ids, type=list[str])
        return []

    def queue(self, limit: int) -> list[QueueItem]:
        return self.side.tables.queue(limit)

    def queued_among(self, sort_keys: Sequence[int]) -> set[int]:
        return self.side.tables.queued_among(sort_keys)

    def postings(self, keys: ArrayLike, limit: int, lone: bool = False) -> tuple[ArrayLike, ArrayLike]:
        return postings.look_up(self.side.catalog, keys, limit)

    def entries(self, by: Lookup, values: Sequence[str] | Sequence[int]) -> list[Entry]:
        return self.side.catalog.entries(by, values)

    def cluster_sizes(self, clusters: Sequence[str]) -> dict[str, int]:
        return self.side.catalog.cluster_sizes(clusters)

    def documents(self, ids: Sequence[str]) -> dict[str, Document]:
        return self.index.documents(ids)

    def unreadable(self, ids: Sequence[str]) -> set[str]:
        return self.index.lacking(ids)

    def urls(self, site: str) -> Iterator[str]:
        return self.side.catalog.urls(site)

    def scan(self, by: Literal["any", "cluster"]) -> Iterator[Entry]:
        self.side.check_complete()
        return self.side.catalog.scan(by)

    def count(self) -> int:
        return self.side.catalog.count()

    def read_rows(self, table: str, keys: Sequence[str]) -> dict[str, str]:
        return self.side.tables.read(table, keys)

    def rows(self, table: str, prefix: str = "") -> Iterator[tuple[str, str]]:
        self.side.check_complete()
        return self.side.tables.scan(table, prefix)

    def write_rows(self, table: str, rows: Mapping[str, str]) -> None:
        if rows:
            self.take_over()
            self.side.tables.write({(table, key): value for key, value in rows.items()})

    def delete_rows(self, table: str, keys: Sequence[str]) -> None:
        if keys:
            self.take_over()
            self.side.tables.delete((table, key) for key in keys)

    def scrub(self) -> None:
        """A server frees the space of deleted documents by itself, when it merges segments."""

    def close(self) -> None:
        self.connection.close()

    def _commit(self, changes: Changes) -> list[Rejection]:
        """A server has no transactions, so the order matters.

        The documents' ids are written first and cleared last. After a crash between the two, the next writer makes the
        catalog agree with the text index and the log. So a text is added before the log says that it is there, and is
        deleted only after the log and the tables have all that is needed of it.
        """
        tables, lease = self.side.tables, self.side.lease
        records = [record for record in changes.records if not record.indexed]
        ids = [entry.id for entry in chain((record.entry for record in changes.records), changes.updated)]
        lease.check()
        self._committed = list(dict.fromkeys([*ids, *changes.deleted, *changes.keepers]))
        under_way = self._expect_interruption(self._committed)
        tables.enqueue(changes.queued)
        rejections = self.index.put(records)
        lease.check()
        tables.write({row: value for row, value in changes.rows.items() if row[0] not in _WRITTEN_LAST})
        tables.write({row: value for row, value in changes.rows.items() if row[0] in _WRITTEN_LAST})
        if changes.meta is not None:
            update_meta(self.connection.to(self.side.home.name), store=dict(changes.meta))
        if under_way:
            self.index.delete(changes.deleted)
            self.side.catalog.write(changes.records, changes.updated, changes.deleted)
            rejected = {rejection.id for rejection in rejections}
            self.index.publish([one.entry for one in records if one.entry.id not in rejected], changes.relabelled)
            # The rejected have entries now, which the next transaction must take back.
            self._expect_interruption(sorted(rejected))
        tables.dequeue(changes.dequeued)
        tables.delete(changes.rows_to_delete(rejections))
        tables.delete(under_way + (self._recovering if changes.recovered else []))
        if changes.queued or changes.dequeued:
            tables.refresh()
        return rejections

    def _expect_interruption(self, ids: Iterable[str]) -> list[RowKey]:
        rows = []
        for some in chunked(ids, IDS_IN_A_ROW):
            rows.append((_INTERRUPTED, uuid4().hex))
            self.side.tables.write({rows[-1]: as_json(some)})
        return rows

    def _distrust_catalog(self) -> None:
        """Have every document reconciled. One that the catalog lacks keeps the cluster id in its label."""
        with suppress(RefusedError):  # a backfill may have only the right to read the owner's index
            self.connection.refresh()
        for clusters in map(dict, chunked(self.index.labelled(), IDS_IN_A_ROW)):
            lacking = clusters.keys() - {entry.id for entry in self.entries("id", list(clusters))}
            self.side.tables.write({(TOMBSTONES, id): as_json(Tombstone(clusters[id], 0, "")) for id in lacking})
            self._expect_interruption(lacking)
        self._expect_interruption(entry.id for entry in self.side.catalog.scan("any"))
