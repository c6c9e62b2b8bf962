"""Gives each entry the order that chooses its cluster's representative, and its doubt for the review queue."""

from msgspec.structs import replace

from onefold.dedup_core.clusters.membership import doubt_of
from onefold.dedup_core.clusters.representative import order_of
from onefold.dedup_core.settings import Settings
from onefold.es_plugin.storage.entry import Entry
from onefold.es_plugin.write.transaction import Transaction


def describe(transaction: Transaction) -> None:
    entries = transaction.entries("id", list(transaction.to_describe))
    doubts = {entry.id: doubt for entry in entries if (doubt := doubt_of(entry.placement))}
    nearest = transaction.by_id(entry.placement.nearest for entry in entries if entry.id in doubts)
    for entry in entries:
        doubt = doubts.get(entry.id, 0.0)
        if doubt and _is_answered(transaction, entry, nearest.get(entry.placement.nearest)):
            doubt = 0.0
        order = order_in_cluster(entry, transaction.settings)
        if order != entry.order or doubt != entry.doubt:
            transaction.update(replace(entry, order=order, doubt=doubt))
    transaction.to_describe.clear()


def order_in_cluster(entry: Entry, settings: Settings) -> str:
    return order_of(
        entry.fingerprint, entry.placement, settings,
        url=entry.url, published=entry.published, crawled=entry.crawled[: len("2026-03-01")],
        pinned=entry.pinned and not entry.missing, gone=entry.missing,
    )  # fmt: skip


def _is_answered(transaction: Transaction, entry: Entry, nearest: Entry | None) -> bool:
    """A verdict needs no review once a person has confirmed it, or something has overruled it."""
    if nearest is None or transaction.log.decided(entry.id, nearest.id):
        return True
    return (entry.placement.cluster == nearest.placement.cluster) != bool(entry.group)
