"""A backfilled index as a store: the owner's index has the documents, and a store beside it has all the rest."""

from collections.abc import Sequence
from contextlib import ExitStack, closing
from typing import Any

from msgspec.structs import replace

from onefold.dedup_core.document import Document
from onefold.es_plugin.foreign.backfilled import BackfilledBackend
from onefold.es_plugin.foreign.binding import Binding, find_binding
from onefold.es_plugin.foreign.labelling import write_labels
from onefold.es_plugin.foreign.labels import labels_of
from onefold.es_plugin.foreign.owner import Owner
from onefold.es_plugin.foreign.schema import OwnersDocument
from onefold.es_plugin.server.connection import Connection, MissingIndexError
from onefold.es_plugin.server.mapping import NotAStoreError
from onefold.es_plugin.server.store import ServerStore
from onefold.es_plugin.storage.backend import Backend
from onefold.es_plugin.storage.entry import Entry, Record
from onefold.es_plugin.storage.protocol import Rejection, Work


class SideStore(ServerStore):
    """Follows the owner's index, and never writes to it. It keeps no texts: they are read where the owner has them."""

    def __init__(self, connection: Connection, binding: Binding, *, create: bool = False) -> None:
        super().__init__(connection.to(binding.side_indexes.store), create=create, hidden=True)
        self.owner = Owner(connection, binding)

    @property
    def address(self) -> str:
        return self.owner.connection.address

    def backend(self) -> Backend:
        return BackfilledBackend(self.owner, self.connection, super().backend())

    def documents(self, ids: Sequence[str]) -> dict[str, Document]:
        return self.owner.documents(ids)

    def put(self, records: Sequence[Record], marks: Sequence[int], *, adopt: bool = False) -> list[Rejection]:
        self.owner.sources.set_pending(record.entry.id for record in records if record.entry.version is not None)
        return super().put([replace(record, document=Document(record.entry.id, "")) for record in records], marks)

    def commit(self, entries: Sequence[Entry], marks: Sequence[int], done: Work | None = None) -> list[str]:
        self.owner.sources.set_pending(entry.id for entry in entries)
        return super().commit(entries, marks, done)

    def label(self, ids: Sequence[str]) -> dict[str, str]:
        """Bring the labels in these documents' clusters up to date. Returns, by id, why some could not be written."""
        clusters = sorted({entry.placement.cluster for entry in self.entries("id", ids)})
        labels = dict.fromkeys(ids) | labels_of(self.entries("cluster", clusters))
        return write_labels(self.owner, labels)


class BackfilledStore(SideStore):
    """For every command but `backfill`: what is added or deleted here is added to or deleted from the owner's index."""

    def put(self, records: Sequence[Record], marks: Sequence[int], *, adopt: bool = False) -> list[Rejection]:
        given = [
            record.document
            for record in records
            if record.entry.version is None or not isinstance(record.document, OwnersDocument)
        ]
        refused = self.owner.write(given)
        taken = [record for record in records if record.entry.id not in refused]
        rejections = super().put(taken, marks)
        self._relabel([record.entry.id for record in taken])
        return [*map(Rejection, refused, refused.values()), *rejections]

    def commit(self, entries: Sequence[Entry], marks: Sequence[int], done: Work | None = None) -> list[str]:
        lost = super().commit(entries, marks, done)
        self._relabel([entry.id for entry in entries])
        return lost

    def delete(self, ids: Sequence[str], marks: Sequence[int]) -> None:
        self.owner.delete(ids)
        super().delete(ids, marks)
        self.owner.sources.remove(ids)

    def _relabel(self, ids: Sequence[str]) -> None:
        if ids and self.owner.binding.labels:
            self.label(ids)


def open_on_server(address: str, *, create: bool = False, **options: Any) -> ServerStore:
    """Onefold's own index, or else a backfilled one."""
    try:
        return ServerStore.connect(address, **options)
    except MissingIndexError:
        if not create:
            raise
    except NotAStoreError:
        with ExitStack() as on_failure:
            connection = on_failure.enter_context(closing(Connection(address, **options)))
            if binding := find_binding(connection):
                store = BackfilledStore(connection, binding)
                on_failure.pop_all()
                return store
        if not create:
            raise
    return ServerStore.connect(address, create=True, **options)
