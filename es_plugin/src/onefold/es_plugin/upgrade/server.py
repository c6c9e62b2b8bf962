"""Upgrades Onefold's own index where it stands, so that its settings, aliases and other tools' documents stay.

The mapping gains the new fields, and each document is written again. Until all are, `_meta` says "upgrading", and all
releases refuse the index. After a kill the same command goes on.
"""

from collections.abc import Iterator
from contextlib import closing
from typing import Any

import msgspec
from tqdm import tqdm

from onefold.dedup_core.document import Document
from onefold.dedup_core.errors import StoreError
from onefold.dedup_core.judge_version import JUDGE_VERSION
from onefold.es_plugin.server import tables
from onefold.es_plugin.server.connection import Connection, Json
from onefold.es_plugin.server.mapping import (
    CLUSTERED,
    CURRENT,
    Index,
    additions,
    create_index,
    open_index,
    read_index,
    side_name,
    update_meta,
)
from onefold.es_plugin.server.reading import TEXTS_AT_ONCE, hits_of
from onefold.es_plugin.server.sources import DETAILS, decoded, texts_of
from onefold.es_plugin.server.store import ServerStore
from onefold.es_plugin.storage.protocol import FORMAT_VERSION, RowKey
from onefold.es_plugin.upgrade.former import Former, format_1_details, format_1_document, former_entry, former_settings
from onefold.es_plugin.upgrade.migration import copy_rows, migrate
from onefold.es_plugin.write.writer import Writer

# The parts of each document's object `onefold` that can be derived again, and so need not be read.
DERIVED_FIELDS = [
    f"onefold.{name}" for name in ("text", "title", "keys", "sentences", "packed_keys", "segments", "fingerprint")
]
_WAITING: Json = {"bool": {"filter": CLUSTERED, "must_not": CURRENT}}


def upgrade_index(address: str) -> bool:
    """Returns whether its format was an earlier one. No writer of the earlier release may be at work."""
    with closing(Connection(address)) as connection:
        index = read_index(connection, brief=True)
        if not (is_former_store(index) or index.meta.get("upgrading")):
            with Writer(ServerStore.on(connection, open_index(connection, create=False))).transaction():
                return False  # but what a killed writer left is finished
        index = _begin(connection, index)
        version, store = index.meta["upgrading"]["from"], ServerStore.on(connection, index)
        if not index.meta["upgrading"].get("has_rows"):  # once documents are written, the old rows are out of date
            rows = format_1_rows(connection, index.name, index.settings["creation_date"])
            copy_rows(rows if version == 1 else store.side.tables.all_rows(), store)
            update_meta(connection, upgrading={"from": version, "has_rows": True})
        connection.refresh()
        total = connection.count(_WAITING) + connection.count(CLUSTERED)
        with tqdm(desc="Upgrading", total=total, unit=" steps", leave=False, disable=None) as bar:
            migrate(store, _former_documents(connection, version), version, bar.update)
        if connection.count(_WAITING):
            raise StoreError(f"an earlier Onefold is still writing to {connection.address}: stop it, and upgrade again")
        connection.request("DELETE", f"/{format_1_side_index(index.name)}", ignore_unavailable="true")
        update_meta(connection, upgrading=None)
    return True


def is_former_store(index: Index) -> bool:
    """Not another tool's index that was backfilled. In format 1, `backfill` may have been run on Onefold's own too."""
    fields = index.meta.get("fields")
    made_by_onefold = index.settings.get("refresh_interval") == "15s" and fields == ["text", "title", "url"]
    return index.meta.get("format", FORMAT_VERSION) < FORMAT_VERSION and (
        "backfill" not in index.meta or made_by_onefold
    )


def format_1_side_index(index_name: str) -> str:
    return f"{index_name}.onefold"


def format_1_rows(connection: Connection, index_name: str, creation_date: str) -> Iterator[tuple[RowKey, str]]:
    """From the side index that format 1 kept beside this index, if it is there."""
    side = format_1_side_index(index_name)
    connection.request("POST", f"/{side}/_refresh", ignore_unavailable="true")
    body = {"query": {"exists": {"field": "note"}}, "sort": ["note"], "size": tables.ROWS_AT_ONCE}
    for hit in hits_of(connection, body, side, ignore_unavailable="true"):
        table, created, _ = (row := hit["_source"])["note"].split(" ", 2)
        if created == creation_date and table in ("dropped", "rejected"):
            yield (table, row["id"]), row["text"]


def _begin(connection: Connection, index: Index) -> Index:
    if (version := index.meta["format"]) == FORMAT_VERSION:
        return index
    if index.meta.get("upgrading"):
        raise StoreError(f"an earlier Onefold began to upgrade {connection.address}: let that release finish it first")
    if version == 1:
        create_index(connection, side_name(index.name), {}, tables.MAPPING)
    else:
        ServerStore.on(connection, index).side.check_complete()
    settings = former_settings(index.meta.get("store", {}), version)
    meta: dict[str, Any] = {
        "format": FORMAT_VERSION,
        "upgrading": {"from": version},
        "id": index.meta.get("id", index.uuid),
        "index": index.meta.get("index", index.name),
        "store": {"settings": msgspec.to_builtins(settings), "judge": JUDGE_VERSION},
    }
    mappings = additions(connection, index.mappings) | {"_meta": index.mappings["_meta"] | {"onefold": meta}}
    connection.request("PUT", f"/{index.name}/_mapping", mappings)
    return read_index(connection)


def _former_documents(connection: Connection, version: int) -> Iterator[Former]:
    body = {"query": _WAITING, "sort": ["onefold.rank"], "size": TEXTS_AT_ONCE, "_source": {"excludes": DERIVED_FIELDS}}
    for hit in hits_of(connection, body):
        ours, texts = hit["_source"]["onefold"], texts_of(hit["_source"])
        entry = former_entry(decoded(ours["entry"]), deflated=version > 1)
        if version == 1:
            yield Former(format_1_document(entry, **texts, **format_1_details(ours)), entry)
        else:
            yield Former(Document(entry.id, **texts, **{name: ours[name] for name in DETAILS if name in ours}), entry)
