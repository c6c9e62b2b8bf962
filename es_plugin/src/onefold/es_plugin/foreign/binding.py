"""Which side indexes belong to an address. They are named after it, so they are found without a write to its index."""

from typing import Any, NamedTuple

import msgspec
from msgspec.structs import replace

from onefold.es_plugin.foreign.labels import LABELLED, has_labels
from onefold.es_plugin.foreign.schema import Fields
from onefold.es_plugin.server.connection import Connection, Json, MissingIndexError, RefusedError
from onefold.es_plugin.server.mapping import Index, NotAStoreError, other_format, read_index, read_indexes, side_name
from onefold.es_plugin.storage.protocol import FORMAT_VERSION

MOST_NAMES = 10  # of indexes and aliases, under which another backfill is looked for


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


class Lineage(NamedTuple):
    """Where an address's clusters are, or where its first backfill will take them from."""

    binding: Binding
    earlier: Binding | None = None  # the backfill under another name whose clusters and corrections it starts from
    replaces_earlier: bool = False  # whether this one has all of that one's indexes
    notice: str = ""  # what that first backfill does or lacks
    refused: bool = False  # whether other commands must wait for it, since the index shows an earlier backfill's traces


def side_indexes(name: str) -> SideNames:
    return SideNames(side_name(name, "catalog"), side_name(name), side_name(name, "sources"))


def format_2_side_indexes(name: str) -> tuple[str, str]:
    """Its store and that store's tables, which the catalog and the tables have replaced."""
    return side_name(name, "store"), side_name(side_name(name, "store"))


def stored_binding(connection: Connection, name: str) -> Binding | None:
    """The binding in the catalog of this name, if there is one that this user may read."""
    meta = _meta_of(connection, side_indexes(name).catalog)
    if meta.get("format", 0) > FORMAT_VERSION:
        raise other_format(connection, meta["format"])
    # While a catalog is being copied to a new name, it still has the old one.
    if (found := meta.get("store", {}).get("backfill")) and found["name"] == name:
        return as_binding(found)
    if _meta_of(connection, format_2_side_indexes(name)[0]):
        raise other_format(connection, 2)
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
            raise other_format(connection, index.meta["format"])


def recorded_bindings(indexes: dict[str, Index]) -> list[Binding]:
    """Those that the indexes themselves name. A restored or copied index still names its original's."""
    found = (as_binding(one) for index in indexes.values() if isinstance(one := index.meta.get("backfill"), dict))
    return list({binding.name: binding for binding in found}.values())


def indexes_of(connection: Connection, name: str) -> set[str]:
    """The names of the indexes that a name leads to now."""
    try:
        return set(read_indexes(connection.to(name)))
    except MissingIndexError:
        return set()


def trace_lineage(connection: Connection, indexes: dict[str, Index]) -> Lineage:
    name, recorded = connection.index, recorded_bindings(indexes)
    own = stored_binding(connection, name)
    others = [binding for one in recorded if one.name != name and (binding := stored_binding(connection, one.name))]
    for other in others:
        theirs = indexes_of(connection, other.name)
        if theirs == indexes.keys() and not own:
            return Lineage(other)
        if (shared := bool(theirs & indexes.keys())) and (len(others) > 1 or not theirs <= indexes.keys()):
            raise NotAStoreError(
                f"{connection.address} shares indexes with {other.name!r}, which was backfilled: give that name, or "
                "first run `onefold backfill --remove` on it"
            )
    if own:  # a run that was taking over may have ended early
        return Lineage(own, others[0], replaces_earlier=True) if others and shared else Lineage(own)
    if others:
        return _starting_from(others[0], name)._replace(replaces_earlier=shared, refused=True)
    if recorded:
        notice = (
            f"It was backfilled as {recorded[0].name!r}, but the side indexes that hold its settings, cluster ids and "
            f"corrections are missing or unreadable ({', '.join(recorded[0].side_indexes)}). Unless you restore them "
            "or get access, a backfill starts afresh."
        )
        return Lineage(replace(recorded[0], name=name), notice=notice, refused=True)
    # Without labels an index names no backfill, but one may have been made under another of its names.
    names = {one for index in indexes.values() for one in (index.name, *index.aliases)} - {name}
    for one in sorted(names)[-MOST_NAMES:]:
        if (earlier := stored_binding(connection, one)) and indexes_of(connection, one) <= indexes.keys():
            return _starting_from(earlier, name)
    was_labelled = any(has_labels(index) and not index.meta for index in indexes.values())
    if was_labelled and connection.count(LABELLED):
        notice = (
            "It has the labels of a backfilled index, but not its `_meta.onefold`, which leads to the settings, "
            "cluster ids and corrections: to keep those, copy it from the original's mapping before the first backfill."
        )
        return Lineage(Binding(name, Fields(), labels=True), notice=notice, refused=True)
    return Lineage(Binding(name, Fields()), refused=was_labelled)


def _starting_from(earlier: Binding, name: str) -> Lineage:
    notice = f"Its backfill starts from the clusters and corrections of {earlier.name!r}."
    return Lineage(replace(earlier, name=name), earlier, notice=notice)


def find_binding(connection: Connection) -> Binding | None:
    """None if the address was never backfilled. If it was, but its clusters are not here, the error says why."""
    indexes = read_indexes(connection)
    check_format(connection, indexes)
    if binding := stored_binding(connection, connection.index):
        return binding
    found = trace_lineage(connection, indexes)
    if found.refused:
        raise NotAStoreError(
            f"{connection.address} has no clusters: run `onefold backfill` on it. {found.notice}".strip()
        )
    other = found.earlier or found.binding
    return other if other.name != connection.index and indexes_of(connection, other.name) == indexes.keys() else None


def as_binding(stored: Any) -> Binding:
    """Format 2 recorded apart that it had stopped writing labels, and whether --labels overruled that."""
    stopped = stored.get("writer_sets_versions") and not stored.get("insists")
    return msgspec.convert(stored | ({"labels": False} if stopped else {}), Binding)
