"""All that a backfill checks and decides before it changes anything. It only reads."""

from collections.abc import Mapping
from typing import NamedTuple

from msgspec.structs import replace

from onefold.dedup_core.errors import NoStoreError, SettingError, StoreError
from onefold.es_plugin.foreign.binding import (
    COPIED_LABELS,
    Binding,
    backfills_within,
    indexes_of,
    recorded_bindings,
    stored_binding,
)
from onefold.es_plugin.foreign.indexes import Index
from onefold.es_plugin.foreign.labels import LABELLED
from onefold.es_plugin.foreign.schema import Fields, Schema, text_at
from onefold.es_plugin.server.connection import Connection

SAMPLE = 50  # documents that are looked at; no index gives fewer in an answer


class OwnStoreError(StoreError):
    """The index is one of Onefold's own stores."""


class Survey(NamedTuple):
    binding: Binding
    earlier: Binding | None = None  # the backfill under another name whose clusters and corrections it starts from
    replaces_earlier: bool = False  # whether this one has all of that one's indexes
    notices: tuple[str, ...] = ()


def survey(connection: Connection, indexes: dict[str, Index], names: Fields, labels: bool | None) -> Survey:
    """`names` are empty, and `labels` is None, where the last backfill's choice is to stay."""
    if not indexes:
        raise StoreError(f"{connection.address} names no index: check the address")
    for index in indexes.values():
        if index.is_a_store:
            error = OwnStoreError if len(indexes) == 1 else StoreError
            raise error(
                f"{index.name} is Onefold's own store. On that index alone, and with no other option, `onefold "
                "backfill` takes in the documents that other tools have added, by their fields text, title and url"
            )
    found = _last_backfill(connection, indexes)
    last = found.binding
    binding = replace(last, fields=last.fields.changed(*names))
    if labels is not None:
        binding = replace(binding, labels=labels)
    _check_fields(connection, indexes, binding.fields)
    return found._replace(binding=binding)


def _last_backfill(connection: Connection, indexes: dict[str, Index]) -> Survey:
    name, address = connection.index, connection.address
    own = stored_binding(connection, name)
    recorded = recorded_bindings(indexes)
    others = [binding for one in recorded if one.name != name and (binding := stored_binding(connection, one.name))]
    reach = {binding.name: indexes_of(connection, binding.name) for binding in others}
    for other in others:
        theirs = reach[other.name]
        if theirs == indexes.keys() and not own:
            return Survey(other)
        if theirs & indexes.keys() and (len(others) > 1 or not theirs <= indexes.keys()):
            raise StoreError(
                f"{address} shares indexes with {other.name!r}, which was backfilled: give that name, or first run "
                "`onefold backfill --remove` on it"
            )
    if others:
        earlier = others[0]
        replaces = bool(reach[earlier.name] & indexes.keys())
        if own:  # a run that was taking over has ended early
            return Survey(own, earlier if replaces else None, replaces)
        return _starting_from(earlier, name, replaces=replaces)
    if own:
        return Survey(own)
    if not recorded:
        for earlier, _ in backfills_within(connection, indexes):
            return _starting_from(earlier, name, replaces=False)
        copied = any(index.has_labels and not index.meta for index in indexes.values()) and connection.count(LABELLED)
        return Survey(Binding(name, Fields(), labels=bool(copied)), notices=(f"It {COPIED_LABELS}.",) if copied else ())
    notice = (
        f"It was backfilled as {recorded[0].name!r}, but the side indexes are missing "
        f"({', '.join(recorded[0].side_indexes)}). Their settings, cluster ids and corrections are not carried over."
    )
    return Survey(replace(recorded[0], name=name), notices=(notice,))


def _starting_from(earlier: Binding, name: str, *, replaces: bool) -> Survey:
    notice = f"It starts from the clusters and corrections of {earlier.name!r}."
    return Survey(replace(earlier, name=name), earlier, replaces, (notice,))


def _check_fields(connection: Connection, indexes: Mapping[str, Index], fields: Fields) -> None:
    for index in indexes.values():
        if index.mappings.get("_source", {}).get("enabled") is False:
            raise StoreError(
                f"{index.name} keeps no _source, so its texts cannot be read: copy them into another index"
            )
    schema = Schema(connection, fields)
    if not schema.mapped:
        raise NoStoreError(f"{connection.address} has no fields yet: send it some documents first")
    schema.check()
    body = {"query": {"exists": {"field": fields.text}}, "size": SAMPLE, "_source": [fields.text]}
    sample = connection.search(body)["hits"]["hits"]
    if sample and not any(text_at(hit.get("_source", {}), fields.text) for hit in sample):
        raise SettingError(
            f"the documents in {connection.address} have no text in {fields.text!r}: name their field with "
            "--text-field; of a sub-field, an alias or a copy, name the field that it is made from"
        )
