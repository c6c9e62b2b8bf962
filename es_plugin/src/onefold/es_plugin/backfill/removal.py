"""Takes all that a backfill added off a server."""

from contextlib import closing
from typing import Any

from onefold.dedup_core.errors import StoreError
from onefold.es_plugin.collection import Progress
from onefold.es_plugin.foreign.binding import format_2_side_indexes, indexes_of, recorded_bindings, side_indexes
from onefold.es_plugin.foreign.labelling import check_removable, remove_labels
from onefold.es_plugin.foreign.labels import has_labels
from onefold.es_plugin.server.connection import Client, Connection, MissingIndexError
from onefold.es_plugin.server.mapping import delete_indexes, index_exists, read_indexes
from onefold.es_plugin.upgrade.server import format_1_side_index


def remove_backfill(address: str, progress: Progress = None, client: "Client | None" = None, **options: Any) -> int:
    """Returns how many labels it removed. The corrections go too. It also clears up after an index that was deleted."""
    with closing(Connection(address, client, **options)) as connection:
        try:
            indexes = read_indexes(connection)
        except MissingIndexError:
            if not index_exists(connection, side_indexes(connection.index).sources):
                raise
            indexes = {}
        names = {connection.index}
        for binding in recorded_bindings(indexes):
            theirs = indexes_of(connection, binding.name)
            if theirs & indexes.keys() and not theirs <= indexes.keys():
                raise StoreError(
                    f"{connection.address} is part of {binding.name!r}, which was backfilled: give that name"
                )
            # A restored copy names its original, whose side indexes stay.
            names |= {binding.name} if theirs & indexes.keys() else set()
        labelled = [index for index in indexes.values() if has_labels(index)]
        for index in labelled:
            if index.is_a_store:
                raise StoreError(f"{index.name} is Onefold's own store, not a backfilled index: delete it, or leave it")
            check_removable(connection, index)
        removed = sum(remove_labels(connection, index, progress) for index in labelled)
        sides = [side for name in names for side in (*side_indexes(name), *format_2_side_indexes(name))]
        delete_indexes(connection, *sides, *(format_1_side_index(index.name) for index in labelled))
        return removed
