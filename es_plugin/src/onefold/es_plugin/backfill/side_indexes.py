"""Copies and deletes the indexes that a backfill keeps beside the owner's."""

from collections.abc import Sequence

from onefold.es_plugin.foreign.binding import SideNames
from onefold.es_plugin.server.bulk import action, write
from onefold.es_plugin.server.catalog import SETTINGS
from onefold.es_plugin.server.connection import Connection
from onefold.es_plugin.server.mapping import create_index, index_exists, read_index
from onefold.es_plugin.server.paging import hits_of

DOCUMENTS_AT_ONCE = 1_000


def copy_side_indexes(connection: Connection, old: SideNames, new: SideNames) -> None:
    """The copy fetches its tables by itself, when it is first written to."""
    remove_side_indexes(connection, new)  # those of a copy that was cut short
    for source, target, key in (old.sources, new.sources, "key"), (old.catalog, new.catalog, "onefold.rank"):
        if index_exists(connection, source):
            create_index(connection, target, SETTINGS, read_index(connection.to(source)).mappings)
            hits = hits_of(connection, {"sort": [key], "size": DOCUMENTS_AT_ONCE}, source)
            for failure in write(connection, target, (action("index", h["_id"], h["_source"]) for h in hits)).values():
                raise connection.refusal(*failure)


def remove_side_indexes(connection: Connection, names: Sequence[str]) -> None:
    connection.request("DELETE", f"/{','.join(names)}", ignore_unavailable="true")
