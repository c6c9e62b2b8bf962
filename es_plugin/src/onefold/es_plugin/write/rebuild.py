"""Derives fingerprints and hashes again from the stored texts, which are the truth."""

from collections.abc import Sequence

from onefold.dedup_core.settings import Settings
from onefold.es_plugin.storage.protocol import Store, tries
from onefold.es_plugin.write.conditional_writes import put_records
from onefold.es_plugin.write.records import make_records


def refresh(store: Store, ids: Sequence[str], settings: Settings, *, rehash: bool) -> None:
    """Mark these documents, and rewrite those whose fingerprints differ; with `rehash`, all."""
    for _ in tries():
        stored = {entry.id: entry for entry in store.entries("id", ids)}
        records = make_records(list(store.documents(list(stored)).values()), settings, stored)
        stale = [found for found in records if rehash or found.entry.fingerprint != stored[found.entry.id].fingerprint]
        _, ids = put_records(store, stale, [record.entry.rank for record in records])
        if not ids:
            return
