"""The one way into a store. Each document is found to be new, edited, another story, or back again, and is queued."""

from collections.abc import Sequence

from msgspec.structs import replace

from onefold.dedup_core.document import Document
from onefold.es_plugin.storage.aliases import targets
from onefold.es_plugin.storage.dropped import Dropped, dropped_for, keepers_among, read_dropped
from onefold.es_plugin.storage.entry import Entry
from onefold.es_plugin.storage.log import Event
from onefold.es_plugin.storage.tombstones import Tombstone, is_same_story, read_tombstones
from onefold.es_plugin.write.cluster_ids import renamed, unused_id
from onefold.es_plugin.write.dropping import forget_dropped
from onefold.es_plugin.write.judging import queue_dependents
from onefold.es_plugin.write.records import new_entries
from onefold.es_plugin.write.removal import remove_entries
from onefold.es_plugin.write.transaction import Transaction


def record(
    transaction: Transaction, documents: Sequence[Document],
    *, droppable: bool = False, indexed: bool = False, rewrite: bool = True,
) -> None:  # fmt: skip
    """Put documents with distinct ids into the transaction.

    New ones that are `droppable` may be dropped as copies. They are `indexed` if they were read from the text index.
    Without `rewrite`, one whose entry would not change is only queued.
    """
    entries = new_entries(documents, transaction.settings, transaction.now)
    stored = transaction.by_id(entry.id for entry in entries)
    changed = [entry for entry in entries if entry.id in stored and entry.content != stored[entry.id].content]
    # To put another story under an id is to remove one document and add another.
    rewritten = [entry.id for entry in changed if not is_same_story(stored[entry.id].fingerprint, entry.fingerprint)]
    _remove_rewritten(transaction, [stored.pop(id) for id in rewritten], entries)
    edited = [stored[entry.id] for entry in changed if entry.id in stored]
    queue_dependents(transaction, edited)
    transaction.keepers.update(keepers_among(transaction, [entry.id for entry in edited]))

    arrivals = _arrivals(transaction, [entry for entry in entries if entry.id not in stored], documents)
    transaction.arrivals |= {id: droppable and transaction.is_new(id) for id in arrivals}
    for document, entry in zip(documents, entries, strict=True):
        old = stored.get(entry.id)
        entry = _edited(old, entry) if old else arrivals[entry.id]
        if rewrite or entry != old:
            transaction.put(entry, document, indexed=indexed)
        transaction.queue.add([entry.sort_key], arrived=True)
    if returned := tuple(filter(transaction.log.has_stand_in, (entry.id for entry in entries))):
        transaction.append(Event("returned", returned))


def _remove_rewritten(transaction: Transaction, old: Sequence[Entry], arriving: Sequence[Entry]) -> None:
    """Their dropped copies may get other stories in the same batch, and then must not inherit their corrections."""
    fingerprints = {entry.id: entry.fingerprint for entry in arriving} if old else {}
    for keeper in transaction.entries("id", keepers_among(transaction, [entry.id for entry in old])):
        copies = (copy for copy in dropped_for(transaction, keeper.id) if copy.document.id in fingerprints)
        forget_dropped(
            transaction,
            [copy for copy in copies if not is_same_story(keeper.fingerprint, fingerprints[copy.document.id])],
        )
    remove_entries(transaction, old)


def _edited(old: Entry, new: Entry) -> Entry:
    """An edited document keeps the date of its first crawl, and stays in its cluster until it is judged."""
    derived = "url", "title", "site", "published", "page_type", "language", "content", "sort_key", "fingerprint"
    entry = replace(old, **{name: getattr(new, name) for name in derived})
    return entry if new.content == old.content else replace(entry, changed=new.changed, missing=False)


def _arrivals(transaction: Transaction, entries: Sequence[Entry], documents: Sequence[Document]) -> dict[str, Entry]:
    """The entries of documents that are not stored, with what the store remembers of them."""
    ids = [entry.id for entry in entries]
    tombstones = read_tombstones(transaction, ids)
    returning = {entry.id for entry in entries if entry.id in tombstones and tombstones[entry.id].has_story_of(entry)}
    if corrected := tuple(filter(transaction.log.names, sorted(tombstones.keys() - returning))):
        transaction.append(Event("rewritten", corrected))
    # A migration's tombstone, which alone has a content, gives the id that the whole cluster is to have.
    in_use = targets(transaction, (tombstones[id].cluster for id in returning if not tombstones[id].content))
    dropped = read_dropped(transaction, ids)
    by_id = {document.id: document for document in documents} if dropped else {}
    gone_keepers = read_tombstones(transaction, [copy.keeper for copy in dropped.values()])
    arrivals = {}
    for entry in entries:
        tombstone = tombstones.get(entry.id)
        if tombstone and entry.id in returning:
            entry = _returned(entry, tombstone)
            if tombstone.cluster in in_use:  # by the copies that it left, which it must join as any other would
                entry = replace(renamed(entry, unused_id(transaction, entry), transaction.clock.round), head=True)
        else:
            entry = replace(entry, story=tombstone.story + 1 if tombstone else 0, named_in=transaction.clock.round)
            entry = replace(entry, placement=replace(entry.placement, cluster=entry.own_id))
            transaction.expect_new_cluster(entry)
        copy = dropped.get(entry.id)
        if copy and (keeper := gone_keepers.get(copy.keeper)):  # its cluster's id passes to its copies
            entry = replace(renamed(entry, keeper.cluster, keeper.named_in), head=False)
        arrivals[entry.id] = _undropped(entry, copy, by_id[entry.id]) if copy and copy.crawled else entry
    return arrivals


def _returned(entry: Entry, old: Tombstone) -> Entry:
    """It has the id of the cluster that it left. Others may return with it, so it is no head until that is checked."""
    return replace(
        entry,
        placement=replace(entry.placement, cluster=old.cluster),
        head=False,
        story=old.story,
        named_in=old.named_in,
        former=old.former,
        crawled=old.crawled or entry.crawled,
        changed=old.changed if old.content == entry.content else entry.changed,
        missing=old.missing,
    )


def _undropped(entry: Entry, copy: Dropped, document: Document) -> Entry:
    """A copy that was dropped keeps what was known of it."""
    if document != copy.document:
        return replace(entry, crawled=copy.crawled)
    return replace(entry, crawled=copy.crawled, changed=copy.crawled, missing=copy.missing)
