"""All that a backfill checks and decides before it changes anything. It only reads."""

from msgspec.structs import replace

from onefold.dedup_core.errors import NoStoreError, SettingError, StoreError
from onefold.es_plugin.foreign.binding import Lineage, trace_lineage
from onefold.es_plugin.foreign.schema import Fields, Schema, text_at
from onefold.es_plugin.server.connection import Connection
from onefold.es_plugin.server.mapping import Index

SAMPLE = 50  # documents that are looked at; no index gives fewer in an answer


class OwnStoreError(StoreError):
    """The index is one of Onefold's own stores."""


def survey(connection: Connection, indexes: dict[str, Index], names: Fields, labels: bool | None) -> Lineage:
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
        if index.mappings.get("_source", {}).get("enabled") is False:
            raise StoreError(f"{index.name} keeps no _source, so its texts cannot be read: copy them to another index")
    found = trace_lineage(connection, indexes)
    last = found.binding
    binding = replace(last, fields=last.fields.changed(*names), labels=last.labels if labels is None else labels)
    _check_fields(connection, binding.fields)
    return found._replace(binding=binding)


def _check_fields(connection: Connection, fields: Fields) -> None:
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
