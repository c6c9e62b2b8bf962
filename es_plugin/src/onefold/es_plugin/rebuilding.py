"""Derives fingerprints and hashes again from the stored texts, which are the truth."""

from collections.abc import Sequence

from msgspec.structs import replace

from onefold.dedup_core.settings import Settings
from onefold.es_plugin.records import make_records
from onefold.es_plugin.store import Store


def refresh(store: Store, ids: Sequence[str], settings: Settings, *, rehash: bool) -> None:
    """Mark these documents, and rewrite those whose fingerprints differ; with `rehash`, all."""
    stored = {entry.id: entry for entry in store.entries("id", ids)}
    records = make_records(list(store.documents(list(stored)).values()), settings, stored)
    # With the version, a document that a crawl has replaced meanwhile is left to that crawl.
    stale = [
        replace(record, entry=replace(record.entry, version=stored[record.entry.id].version))
        for record in records
        if rehash or record.entry.fingerprint != stored[record.entry.id].fingerprint
    ]
    store.put(stale, [record.entry.rank for record in records])
