"""Which side indexes belong to an address. They are named after it, so they are found without a write to its index."""

from collections.abc import Iterator
from typing import Any, NamedTuple

import msgspec

from onefold.dedup_core.errors import StoreError
from onefold.es_plugin.foreign.indexes import Index, read_indexes
from onefold.es_plugin.foreign.labels import LABELLED
from onefold.es_plugin.foreign.schema import Fields
from onefold.es_plugin.server.connection import Connection, Json, MissingIndexError, RefusedError
from onefold.es_plugin.server.mapping import NotAStoreError, read_index, side_name
from onefold.es_plugin.storage.protocol import FORMAT_VERSION

MOST_NAMES = 10  # of indexes and aliases, under which another backfill is looked for
COPIED_LABELS = (
    "has the labels of a backfilled index, but not its `_meta.onefold`, which leads to the settings, cluster ids and "
    "corrections: to keep those, copy it from the original's mapping before the first backfill"
)


class Binding(msgspec.Struct, frozen=True):
    """What a backfill was given. It stands in the catalog's meta, and in the `_meta` of each labelled index."""

    name: str  # the index, alias, pattern or data stream
    fields: Fields
    labels: bool = False

    @property
    def side_indexes(self) -> "SideNames":
        return side_indexes(self.name)

    @property
    def pattern(self) -> str:
        """That of its side indexes alone, for a role."""
        return side_name(self.name, "*")

    def as_json(self) -> Any:
        return msgspec.structs.asdict(self) | {"fields": list(self.fields)}


class SideNames(NamedTuple):
    catalog: str
    tables: str
    sources: str


def side_indexes(name: str) -> SideNames:
    return SideNames(side_name(name, "catalog"), side_name(name), side_name(name, "sources"))


def format_2_side_indexes(name: str) -> tuple[str, str]:
    """Its store and that store's tables, which the catalog and the tables have replaced."""
    return side_name(name, "store"), side_name(side_name(name, "store"))


def stored_binding(connection: Connection, name: str) -> Binding | None:
    """The binding in the catalog of this name, if there is one that this user may read."""
    meta = _meta_of(connection, side_indexes(name).catalog)
    if meta.get("format", 0) > FORMAT_VERSION:
        raise _other_format(connection, meta["format"])
    # While a catalog is being copied to a new name, it still has the old one.
    if (found := meta.get("store", {}).get("backfill")) and found["name"] == name:
        return as_binding(found)
    if _meta_of(connection, format_2_side_indexes(name)[0]):
        raise _other_format(connection, 2)
    return None


def _meta_of(connection: Connection, index: str) -> Json:
    try:
        return read_index(connection.to(index), brief=True).meta
    except RefusedError as error:
        if error.status in (403, 404):
            return {}
        raise


def check_format(connection: Connection, indexes: dict[str, Index]) -> None:
    """Labels have been the same since format 2."""
    for index in indexes.values():
        if "backfill" in index.meta and not 2 <= index.meta["format"] <= FORMAT_VERSION:
            raise _other_format(connection, index.meta["format"])


def _other_format(connection: Connection, format: int) -> StoreError:
    remedy = "run `onefold upgrade` on it" if format < FORMAT_VERSION else "install a newer Onefold"
    return StoreError(
        f"{connection.address} was backfilled in format {format}, and this release reads {FORMAT_VERSION}: {remedy}"
    )


def recorded_bindings(indexes: dict[str, Index]) -> list[Binding]:
    """Those that the indexes themselves name. A restored or copied index still names its original's."""
    found = (as_binding(index.meta["backfill"]) for index in indexes.values() if index.is_prepared)
    return list({binding.name: binding for binding in found}.values())


def backfills_within(connection: Connection, indexes: dict[str, Index]) -> Iterator[tuple[Binding, set[str]]]:
    """Those of these indexes, or of some of them, under another name; each with its indexes. They need no labels."""
    names = {name for index in indexes.values() for name in (index.name, *index.aliases)} - {connection.index}
    for name in sorted(names)[-MOST_NAMES:]:
        if (binding := stored_binding(connection, name)) and (theirs := indexes_of(connection, name)) <= indexes.keys():
            yield binding, theirs


def indexes_of(connection: Connection, name: str) -> set[str]:
    """The names of the indexes that a name leads to now."""
    try:
        return set(read_indexes(connection.to(name)))
    except MissingIndexError:
        return set()


def find_binding(connection: Connection) -> Binding | None:
    """None if the address was never backfilled. If it was, but its clusters are not here, the error says why."""
    indexes = read_indexes(connection)
    check_format(connection, indexes)
    if binding := stored_binding(connection, connection.index):
        return binding
    for recorded in recorded_bindings(indexes):
        name, address = recorded.name, connection.address
        if not (binding := stored_binding(connection, name)):
            raise NotAStoreError(
                f"{address} was backfilled as {name!r}, but the side indexes that hold its clusters and corrections "
                f"are missing or unreadable ({', '.join(recorded.side_indexes)}): restore them or get access, or run "
                "`onefold backfill` to cluster it again without the corrections"
            )
        theirs = indexes_of(connection, name)
        if theirs == indexes.keys():
            return binding
        if theirs > indexes.keys():
            raise NotAStoreError(f"{address} is part of {name!r}, which was backfilled as a whole: give that name")
        raise NotAStoreError(
            f"{address} has documents that were backfilled as {name!r}: run `onefold backfill` on it to bring their "
            "clusters and corrections over"
        )
    for binding, theirs in backfills_within(connection, indexes):
        if theirs == indexes.keys():
            return binding
    if any(index.has_labels and not index.meta for index in indexes.values()):
        why = COPIED_LABELS if connection.count(LABELLED) else "is another tool's index, whose backfill was removed"
        raise NotAStoreError(f"{connection.address} {why}. Run `onefold backfill` to cluster it")
    return None


def as_binding(stored: Any) -> Binding:
    """Format 2 recorded apart that it had stopped writing labels, and whether --labels overruled that."""
    stopped = stored.get("writer_sets_versions") and not stored.get("insists")
    return msgspec.convert(stored | ({"labels": False} if stopped else {}), Binding)
