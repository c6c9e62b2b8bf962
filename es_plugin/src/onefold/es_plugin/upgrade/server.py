"""Upgrades a format 1 index where it stands, so that its settings, aliases and other tools' documents stay.

The mapping gains the new fields, and each document is written again. Until all are, `_meta` says "upgrading", and both
releases refuse the index. Every step can be repeated, so after a kill the same command goes on.
"""

from collections.abc import Callable, Iterator, Sequence
from contextlib import closing
from itertools import chain

import msgspec
from tqdm import tqdm

from onefold.dedup_core.batches import batches
from onefold.dedup_core.errors import StoreError
from onefold.es_plugin.server import side_index
from onefold.es_plugin.server.connection import Connection, Json
from onefold.es_plugin.server.mapping import (
    CLUSTERED,
    Index,
    additions,
    create_index,
    read_index,
    side_name,
    update_meta,
)
from onefold.es_plugin.server.paging import hits_of
from onefold.es_plugin.server.reading import TEXTS_AT_ONCE
from onefold.es_plugin.server.sources import decoded, texts_of
from onefold.es_plugin.server.store import ServerStore
from onefold.es_plugin.storage.content_ids import note_former_ids
from onefold.es_plugin.storage.entry import Entry
from onefold.es_plugin.storage.protocol import FORMAT_VERSION, Lookup, Store
from onefold.es_plugin.storage.settings import stored_settings
from onefold.es_plugin.upgrade.format1 import (
    DERIVED_FIELDS,
    NOTE_KINDS,
    former_details,
    former_entry,
    former_settings,
    former_side_index,
)
from onefold.es_plugin.write.restore import FormerEntry, restore
from onefold.es_plugin.write.settle import settle

BATCH_DOCUMENTS = 2000
BATCH_CHARACTERS = 10_000_000  # bounds memory

_OWN_FIELDS = ["text", "title", "url"]
_CORRECTED = (
    "upgrading"  # notes: the old entries that hold a correction, kept from before their documents are rewritten
)
_UPGRADED: Json = {"exists": {"field": "onefold.changed"}}  # a field that format 1 lacks
_WAITING: Json = {"bool": {"filter": CLUSTERED, "must_not": _UPGRADED}}


def upgrade_index(address: str) -> bool:
    """Returns whether its format was an earlier one. No writer of the earlier release may be at work."""
    with closing(Connection(address)) as connection:
        index = read_index(connection, brief=True)
        outdated = is_format_1_store(index) or bool(index.meta.get("upgrading"))
        with tqdm(desc="Upgrading", unit=" steps", leave=False, disable=None) as bar:
            if outdated:
                bar.total = connection.count(_WAITING) + connection.count(CLUSTERED)
                _rewrite(connection, _begin(connection, index), bar.update)
            store = ServerStore(connection)
            settle(store, lambda: stored_settings(store), bar.update)
    return outdated


def is_format_1_store(index: Index) -> bool:
    """Not another tool's index that was backfilled. `backfill` may have been run on one that Onefold made, too."""
    made_by_onefold = index.settings.get("refresh_interval") == "15s" and index.meta.get("fields") == _OWN_FIELDS
    return index.meta.get("format") == 1 and ("backfill" not in index.meta or made_by_onefold)


def copy_former_notes(connection: Connection, store: Store, index_name: str, creation_date: str) -> None:
    """From the side index that format 1 kept beside this index, if it is there."""
    former_side = former_side_index(index_name)
    connection.request("POST", f"/{former_side}/_refresh", ignore_unavailable="true")
    for kind in NOTE_KINDS:
        body = {"query": {"prefix": {"note": f"{kind} {creation_date} "}}, "sort": ["note"]}
        notes = (hit["_source"] for hit in hits_of(connection, body, former_side, ignore_unavailable="true"))
        for batch in batches(notes, lambda note: len(note["text"]), BATCH_CHARACTERS, BATCH_DOCUMENTS):
            store.add_notes(kind, {note["id"]: note["text"] for note in batch})


class _HalfUpgraded(ServerStore):
    """The documents that still have format 1 are not there, except that `put` replaces them."""

    def entries(self, by: Lookup, values: Sequence[str] | Sequence[int]) -> list[Entry]:
        return self._fetcher.entries(by, values, _UPGRADED)


def _begin(connection: Connection, index: Index) -> Index:
    if index.meta["format"] == 1:
        create_index(connection, side_name(index.name), {}, side_index.MAPPING)
        meta = {
            "format": FORMAT_VERSION,
            "upgrading": True,
            "id": index.uuid,
            "index": index.name,
            "store": {"settings": msgspec.to_builtins(former_settings(index.meta.get("store", {})))},
        }
        mappings = additions(connection, index.mappings) | {"_meta": index.mappings["_meta"] | {"onefold": meta}}
        connection.request("PUT", f"/{index.name}/_mapping", mappings)
    connection.refresh()
    return read_index(connection)


def _rewrite(connection: Connection, index: Index, advance: Callable[[int], object]) -> None:
    store = _HalfUpgraded(connection, index=index)
    copy_former_notes(connection, store, index.name, index.settings["creation_date"])
    # `restore` skips the documents that an earlier run rewrote, but needs their corrections again.
    corrected = [former_entry(entry, text="") for _, entry in store.notes(_CORRECTED)]
    rewritten = {entry.id for entry in store.entries("id", [old.document.id for old in corrected])}
    earlier = [old for old in corrected if old.document.id in rewritten]
    restore(store, stored_settings(store), chain([earlier], _former_entries(store, advance)))
    if connection.count(_WAITING):
        raise StoreError(f"an earlier Onefold is still writing to {connection.address}: stop it, and upgrade again")
    note_former_ids(store)
    connection.request("DELETE", f"/{former_side_index(index.name)}", ignore_unavailable="true")
    update_meta(connection, upgrading=None)
    store.remove_notes(_CORRECTED, [key for key, _ in store.notes(_CORRECTED)])


def _former_entries(store: ServerStore, advance: Callable[[int], object]) -> Iterator[list[FormerEntry]]:
    body = {"query": _WAITING, "sort": ["onefold.rank"], "size": TEXTS_AT_ONCE, "_source": {"excludes": DERIVED_FIELDS}}
    rows = (_read(hit["_source"]) for hit in hits_of(store.connection, body))
    for batch in batches(rows, lambda row: len(row[0].document.text), BATCH_CHARACTERS, BATCH_DOCUMENTS):
        store.add_notes(_CORRECTED, {old.document.id: entry for old, entry in batch if old.group or old.pinned})
        yield [old for old, _ in batch]
        advance(len(batch))


def _read(source: Json) -> tuple[FormerEntry, str]:
    """Also gives the entry as it was stored."""
    ours = source["onefold"]
    entry = decoded(ours["entry"]).decode()
    return former_entry(entry, **texts_of(source), **former_details(ours)), entry
