"""The one migration: fills a store with what was read of an earlier or damaged one, through the usual write path.

Each document is given a tombstone with its old cluster id and dates, and then returns. Every step can be repeated, so
after a kill the migration goes on with the documents that are left.
"""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence

import msgspec

from onefold.dedup_core.batches import batches
from onefold.dedup_core.errors import StoreError
from onefold.es_plugin.storage.aliases import ALIASES, Alias
from onefold.es_plugin.storage.content_ids import record_former_ids
from onefold.es_plugin.storage.encoding import as_json
from onefold.es_plugin.storage.log import Event, fill_gaps
from onefold.es_plugin.storage.protocol import RowKey, Store
from onefold.es_plugin.storage.tombstones import DELETED, TOMBSTONES, Tombstone, read_deleted
from onefold.es_plugin.upgrade.format_2 import carry_over_corrections
from onefold.es_plugin.upgrade.former import Former, Override
from onefold.es_plugin.write.recording import record
from onefold.es_plugin.write.records import content_hash
from onefold.es_plugin.write.removal import remove_deleted
from onefold.es_plugin.write.transaction import CLOCK, Clock, Transaction
from onefold.es_plugin.write.writer import Writer

BATCH_DOCUMENTS = 2000
BATCH_CHARACTERS = 5_000_000  # bounds memory

_OBSOLETE_TABLES = {"marked", "meta", "site_names", "upgrading"}
_OVERRIDES = "overrides"  # a table: format 1's corrections, kept from before their documents are rewritten


def copy_rows(rows: Iterable[tuple[RowKey, str]], store: Store) -> None:
    """The key-value tables come first, since they hold the log."""
    wanted = (row for row in rows if row[0][0] not in _OBSOLETE_TABLES)
    for batch in batches(wanted, lambda row: len(row[1]), BATCH_CHARACTERS, BATCH_DOCUMENTS):
        tables: dict[str, dict[str, str]] = defaultdict(dict)
        for (table, key), value in batch:
            if table == "round":  # of format 2, by which its cluster ids are dated
                (table, key), value = CLOCK, as_json(Clock(round=int(value) + 1))
            tables[table][key] = value
        for table, some in tables.items():
            store.write_rows(table, some)
    fill_gaps(store)


def migrate(store: Store, documents: Iterable[Former], version: int, advance: Callable[[int], object]) -> None:
    """`version` is the format that the documents were read from. `advance` counts each when stored and when judged."""
    writer = Writer(store)
    for batch in batches(documents, lambda old: len(old.document.text), BATCH_CHARACTERS, BATCH_DOCUMENTS):
        _remember(store, batch)
        with writer.transaction(judge=False) as transaction:
            record(transaction, list({old.document.id: old.document for old in batch}.values()))
        for rejection in transaction.rejections:
            raise StoreError(f"{store.address} refused the document {rejection.id!r}: {rejection.reason}")
        advance(len(batch))
    if version == 1:
        with writer.transaction(judge=False) as transaction:
            _log_overrides(transaction)
        record_former_ids(store)
    if version == 2:
        carry_over_corrections(store, writer)
    kept = [id for id, _ in store.rows(DELETED)]
    with writer.transaction(progress=advance) as transaction:
        # Format 2 could be killed half way through a deletion, or through undoing one.
        deleted = transaction.log.deleted
        remove_deleted(transaction, transaction.entries("id", list(deleted)))
        record(transaction, list(read_deleted(transaction, [id for id in kept if id not in deleted]).values()))


def _remember(store: Store, batch: Sequence[Former]) -> None:
    """Outside the transaction: on a server, writing a document replaces its old entry."""
    tombstones, aliases, overrides = {}, {}, {}
    for document, old in batch:
        if old:
            cluster = old.placement.cluster
            tombstone = Tombstone(
                cluster, old.named_in, old.crawled, old.story, content=content_hash(document),
                changed=old.changed or old.crawled, former=old.former, missing=old.missing,
            )  # fmt: skip
            tombstones[document.id] = as_json(tombstone)
            if (alias := old.alias or old.provisional) not in ("", cluster):
                aliases[alias] = as_json(Alias((document.id,), cluster))
            if old.override != Override():
                overrides[document.id] = as_json(old.override)
    for table, rows in (TOMBSTONES, tombstones), (ALIASES, aliases), (_OVERRIDES, overrides):
        store.write_rows(table, rows)


def _log_overrides(transaction: Transaction) -> None:
    """Turn format 1's corrections into events, while the documents still have its cluster ids."""
    overrides = {id: msgspec.json.decode(row, type=Override) for id, row in transaction.rows(_OVERRIDES)}
    groups: dict[str, list[str]] = defaultdict(list)
    for id, override in overrides.items():
        groups[override.group].append(id)
        transaction.remove_row(_OVERRIDES, id)
    groups.pop("", None)
    events = [Event("same", tuple(ids)) for _, ids in sorted(groups.items()) if len(ids) > 1]

    split_from = {override.group: override.split_from for override in overrides.values() if override.split_from}
    left = {id: entry.placement.cluster for id, entry in transaction.by_id(split_from.values()).items()}
    leavers = defaultdict(list)  # the groups that left each cluster
    for group, other in sorted(split_from.items()):
        leavers[left.get(other, other)].append(group)
    for cluster, some in leavers.items():
        members = {entry.id for entry in transaction.entries("cluster", [cluster])}
        members.update(id for group in some for id in (split_from[group], *groups[group]))
        events += [Event("different", tuple(groups[one]), tuple(sorted(members - {*groups[one]}))) for one in some]
    events += [Event("represents", (id,)) for id, override in overrides.items() if override.pinned]
    logged = {(event.kind, event.documents) for event in transaction.log.events}
    for event in events:
        if (event.kind, event.documents) not in logged:
            transaction.append(event)
