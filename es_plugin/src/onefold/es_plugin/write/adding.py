"""Adds a batch of documents that come from outside, and says what became of each."""

from collections import Counter
from collections.abc import Mapping, Sequence

from onefold.dedup_core.document import Document
from onefold.dedup_core.judge.profile import Genre
from onefold.es_plugin.results import Added
from onefold.es_plugin.storage.content_ids import text_key
from onefold.es_plugin.storage.dropped import read_dropped
from onefold.es_plugin.storage.encoding import as_json
from onefold.es_plugin.storage.log import Event
from onefold.es_plugin.storage.tombstones import DELETED, DELETED_TEXTS, read_deleted
from onefold.es_plugin.write.recording import record
from onefold.es_plugin.write.records import content_hash
from onefold.es_plugin.write.removal import mark_missing
from onefold.es_plugin.write.settling import settle
from onefold.es_plugin.write.transaction import Transaction


def add(
    transaction: Transaction, documents: Mapping[str, Document], *, drop_copies: bool, skip_deleted: bool
) -> dict[str, Added]:
    """By id. The store's rejections are not known until the commit."""
    outcomes = {}
    deleted = [id for id in documents if id in transaction.log.deleted]
    if skip_deleted:
        # `undo` then restores the page as it is now. One whose text was erased stays erased.
        transaction.write_rows(DELETED, {id: as_json(documents[id]) for id in read_deleted(transaction, deleted)})
        outcomes = {id: Added(id, "", deleted=True) for id in deleted + _renamed_since_deleted(transaction, documents)}
    elif deleted:
        transaction.append(Event("restored", tuple(deleted)))
        for id in deleted:
            transaction.remove_row(DELETED, id, once_stored=id)
    ids = [id for id in documents if id not in outcomes]
    stored = transaction.by_id(ids)
    unchanged = {id for id, entry in stored.items() if entry.content == content_hash(documents[id])}
    unchanged -= transaction.store.unreadable(sorted(unchanged))
    mark_missing(transaction, ids, False)
    record(transaction, [documents[id] for id in ids if id not in unchanged], droppable=drop_copies)
    settle(transaction)
    return outcomes | _outcomes(transaction, ids, set(stored), unchanged)


def _renamed_since_deleted(transaction: Transaction, documents: Mapping[str, Document]) -> list[str]:
    """Records without ids of their own that repeat a deleted one in all but a field such as the scrape date."""
    keys = {id: key for id, one in documents.items() if (key := text_key(one))} if transaction.log.deleted else {}
    earlier = transaction.read_rows(DELETED_TEXTS, list(keys.values()))
    repeating = [id for id, key in keys.items() if earlier.get(key) in transaction.log.deleted]
    return sorted(set(repeating) - transaction.by_id(repeating).keys())


def _outcomes(transaction: Transaction, ids: Sequence[str], stored: set[str], unchanged: set[str]) -> dict[str, Added]:
    """A new document is a copy if its cluster has a member that came before it, in an earlier batch or in this one."""
    entries = transaction.by_id(ids)
    keepers = {
        id: copy.keeper for id, copy in read_dropped(transaction, [id for id in ids if id not in entries]).items()
    }
    entries |= transaction.by_id(keepers.values())
    written = [entries[id] for id in ids if id in entries and id not in unchanged]
    earlier = Counter(transaction.cluster_sizes([entry.placement.cluster for entry in written]))
    earlier.subtract(entry.placement.cluster for entry in written if entry.id not in stored)
    outcomes = {}
    for id in ids:
        entry = entries[keepers.get(id, id)]
        cluster, no_text, new = entry.placement.cluster, entry.placement.genre == Genre.NO_TEXT, id not in stored
        if id in keepers:
            outcomes[id] = Added(id, cluster, copy=True, dropped_for=entry.id, new=True)
        elif id in unchanged:
            outcomes[id] = Added(id, cluster, copy=not entry.head, no_text=no_text, unchanged=True)
        else:
            outcomes[id] = Added(id, cluster, copy=earlier[cluster] > (not new), no_text=no_text, new=new)
            earlier[cluster] += new
    return outcomes
