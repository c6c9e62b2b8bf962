"""Finds the hidden indexes that belong to a store, also after it was restored or copied under another name."""

from collections.abc import Callable
from functools import cached_property

from onefold.dedup_core.errors import StoreError
from onefold.es_plugin.server import catalog, tables
from onefold.es_plugin.server.bulk import copy_documents
from onefold.es_plugin.server.catalog import Catalog
from onefold.es_plugin.server.connection import Connection
from onefold.es_plugin.server.lease import Lease
from onefold.es_plugin.server.mapping import (
    SETTINGS,
    Index,
    create_index,
    index_exists,
    read_index,
    side_name,
    update_meta,
)
from onefold.es_plugin.server.reading import chunked
from onefold.es_plugin.server.tables import Tables

_UUIDS = "indexes", "uuids"  # a table and a key


class SideIndexes:
    """They are named after `name`. `home` is the index whose `_meta` describes the store.

    That is the text index, or the catalog itself where the text index is another tool's. A row records the UUIDs of the
    home and of the catalog. Where those differ, one was restored or copied, and the two may disagree.
    """

    def __init__(self, connection: Connection, name: str, home: Index) -> None:
        self._connection, self._name, self.home = connection, name, home
        self._store: str = home.meta["id"]
        self._original: str = home.meta["index"]  # the name that the store had when it was last written to
        self.lease = Lease(connection.to(side_name(name)), f"{self._store} lease")
        self._created = self.is_in_step = False

    @cached_property
    def tables(self) -> Tables:
        return Tables(self._connection.to(self._readable(side_name)), self._store)

    @cached_property
    def catalog(self) -> Catalog:
        return self._catalog(self._readable(lambda name: side_name(name, "catalog")))

    def create(self) -> None:
        """Before the first write: makes the index of tables, which holds the lease."""
        if not self._created:
            self.check_complete()
            create_index(self._connection, side_name(self._name), {}, tables.MAPPING)
            self._connection.request("PUT", f"/{side_name(self._name)}/_mapping", tables.MAPPING)  # if the user made it
            self._created = True

    def check_complete(self) -> None:
        """A store without its tables would lose its corrections unnoticed."""
        if self._created or index_exists(self._connection, self.tables.connection.index):
            return
        # In this order: a new store's first writer makes the index before it gives the store its settings.
        home = read_index(self._connection.to(self.home.name))
        if "store" in home.meta and not index_exists(self._connection, self.tables.connection.index):
            raise StoreError(
                f"{self._connection.address} lacks its side index, {side_name(self._original)}, which holds its "
                "corrections, earlier cluster ids and dropped copies: restore that too, or give them up by creating an "
                f"empty index named {side_name(self._name)}"
            )

    def take_over(self, reconcile: Callable[[], object]) -> None:
        """Under the lease: make the catalog, and bring a restored or copied store's side indexes under its own name.

        `reconcile` is called if the catalog may disagree with the text index.
        """
        if self.is_in_step:
            return
        own_tables = Tables(self._connection.to(side_name(self._name)), self._store)
        own_catalog = self._catalog(side_name(self._name, "catalog"))
        name = own_catalog.connection.index
        described = read_index(own_catalog.connection) if index_exists(self._connection, name) else None
        if described and described.meta.get("id") != self._store:  # that of a deleted store with the same name
            self._connection.request("DELETE", f"/{described.name}")
            described = None
        if not described:
            mappings = catalog.MAPPING | {"_meta": {"onefold": {"id": self._store}}}
            create_index(self._connection, name, SETTINGS, mappings)
        uuids = f"{self.home.uuid} {(described or read_index(own_catalog.connection)).uuid}"
        if own_tables.read(_UUIDS[0], _UUIDS[1:]).get(_UUIDS[1]) != uuids:
            if self.tables.connection.index != own_tables.connection.index:
                for rows in chunked(self.tables.all_rows(), tables.ROWS_AT_ONCE):
                    own_tables.write(dict(rows))
            if self.catalog.connection.index != name:
                copy_documents(self.catalog.connection, own_catalog.connection, "onefold.rank")
            self.tables, self.catalog = own_tables, own_catalog
            reconcile()
            own_tables.write({_UUIDS: uuids})
        if self._original != self._name:
            update_meta(self._connection.to(self.home.name), index=self._name)
        self.tables, self.catalog, self.is_in_step = own_tables, own_catalog, True

    def _catalog(self, name: str) -> Catalog:
        return Catalog(self._connection.to(name), sentences=self.home.name != self._name)

    def _readable(self, side_of: Callable[[str], str]) -> str:
        """Until a copy is written to, its side indexes are those that were restored with it, or else the original's."""
        own, original = side_of(self._name), side_of(self._original)
        if self._original == self._name or own == self.home.name:
            return own
        renamed_alike = self._name.replace(self._original, original)
        names = [renamed_alike, original] if original in renamed_alike else [original]
        return next((name for name in names if index_exists(self._connection, name)), own)
