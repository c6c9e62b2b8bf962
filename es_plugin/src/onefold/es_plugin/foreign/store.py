"""A backfilled index as a store: the owner's index is the text index, and Onefold keeps a catalog beside it."""

from collections.abc import Iterator, Sequence
from contextlib import ExitStack, closing
from typing import Any
from uuid import uuid4

from onefold.dedup_core.document import Document, well_formed
from onefold.es_plugin.foreign.backfilled import BackfilledBackend
from onefold.es_plugin.foreign.binding import Binding, find_binding, indexes_of
from onefold.es_plugin.foreign.labelling import write_labels
from onefold.es_plugin.foreign.labels import labels_of
from onefold.es_plugin.foreign.owner import Owner
from onefold.es_plugin.foreign.schema import text_at
from onefold.es_plugin.server import catalog
from onefold.es_plugin.server.connection import Connection, MissingIndexError
from onefold.es_plugin.server.mapping import SETTINGS, NotAStoreError, create_index, read_index
from onefold.es_plugin.server.side_indexes import SideIndexes
from onefold.es_plugin.server.store import ServerStore
from onefold.es_plugin.server.visibility import Heading, is_restricted
from onefold.es_plugin.storage.backend import Backend
from onefold.es_plugin.storage.entry import Entry, Record
from onefold.es_plugin.storage.protocol import FORMAT_VERSION, Rejection


class OwnersIndex:
    """Implements `TextIndex`. A backfill only `follows` the owner; any other command adds and deletes there too."""

    def __init__(self, owner: Owner, side: SideIndexes, *, follows: bool) -> None:
        self._owner, self._side, self._follows = owner, side, follows

    def backend(self, side: SideIndexes) -> Backend:
        return BackfilledBackend(self._owner, side)

    def headings(self, ids: Sequence[str]) -> dict[str, Heading]:
        _, title, url, _ = self._owner.binding.fields
        hits = self._owner.hits(ids, self._owner.sources.get(ids), {"_source": [title, url]})
        sources = {id: hit.get("_source", {}) for id, hit in hits.items()}
        return {id: Heading(*(well_formed(text_at(one, path)) for path in (title, url))) for id, one in sources.items()}

    def documents(self, ids: Sequence[str]) -> dict[str, Document]:
        """The judge takes a missing text for an empty one. If it comes back, as in a rebuilt index, it is `lacking`."""
        documents = self._owner.documents(ids)
        if self._follows:
            self._owner.sources.set_unread(id for id in ids if id not in documents)
        return documents

    def lacking(self, ids: Sequence[str]) -> set[str]:
        """Only those that a backfill has missed while judging. It finds the owner's other deletions by itself."""
        return {id for id, row in self._owner.sources.get(ids).items() if not row.digest}

    def labelled(self) -> Iterator[tuple[str, str]]:
        """Its labels are hashes, which give no cluster's id."""
        return iter(())

    def put(self, records: Sequence[Record]) -> list[Rejection]:
        refused = {} if self._follows else self._owner.write([record.document for record in records])
        return list(map(Rejection, refused, refused.values()))

    def delete(self, ids: Sequence[str]) -> None:
        if ids and not self._follows:
            self._owner.delete(ids)
            self._owner.sources.remove(ids)

    def publish(self, written: Sequence[Entry], relabelled: Sequence[Entry]) -> None:
        """A backfill writes the pending labels at the end of its run, when they have stopped changing."""
        self._owner.sources.set_pending(entry.id for entry in relabelled)
        if self._owner.binding.labels and not self._follows and (written or relabelled):
            self.label([entry.id for entry in (*written, *relabelled)])

    def label(self, ids: Sequence[str]) -> dict[str, str]:
        """Bring the labels in these documents' clusters up to date. Returns, by id, why some could not be written."""
        entries = self._side.catalog.entries
        clusters = sorted({entry.placement.cluster for entry in entries("id", ids)})
        return write_labels(self._owner, dict.fromkeys(ids) | labels_of(entries("cluster", clusters)))


class BackfilledStore(ServerStore):
    """Its catalog's `_meta` describes it, since the owner's index is not written to."""

    index: OwnersIndex

    def __init__(self, connection: Connection, binding: Binding, *, follows: bool = False) -> None:
        self.owner = Owner(connection, binding)
        side = SideIndexes(connection, binding.name, read_index(connection.to(binding.side_indexes.catalog)))
        super().__init__(connection, side, OwnersIndex(self.owner, side, follows=follows))

    def _is_restricted(self) -> bool:
        """A pattern leads only to the indexes that this user may read."""
        name = self.owner.binding.name
        if "*" in name and not self.owner.sources.indexes() <= indexes_of(self.connection, name):
            return True
        return is_restricted(self.connection, name, self.index, self.side.catalog)


def create_catalog(connection: Connection, binding: Binding) -> None:
    """Unless it is there."""
    meta = {"format": FORMAT_VERSION, "id": uuid4().hex, "index": binding.name}
    mappings = catalog.MAPPING | {"_meta": {"onefold": meta}}
    create_index(connection, binding.side_indexes.catalog, SETTINGS, mappings)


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
