"""Takes documents out of a store, and leaves their ids, corrections and dropped copies to those that remain."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from functools import partial
from operator import attrgetter

from msgspec.structs import replace

from onefold.es_plugin.storage.aliases import ALIASES, LAST_CLUSTERS, Alias
from onefold.es_plugin.storage.dropped import dropped_for, keepers_among, read_dropped
from onefold.es_plugin.storage.encoding import as_json
from onefold.es_plugin.storage.entry import Entry
from onefold.es_plugin.storage.log import Event
from onefold.es_plugin.storage.tombstones import DELETED, TOMBSTONES, Tombstone, read_deleted, read_tombstones
from onefold.es_plugin.write.dropping import forget_dropped, write_dropped
from onefold.es_plugin.write.judging import queue_dependents
from onefold.es_plugin.write.partition import closeness
from onefold.es_plugin.write.transaction import Transaction


def remove(transaction: Transaction, ids: Sequence[str]) -> list[str]:
    """Returns the ids that were there, stored or dropped."""
    dropped = read_dropped(transaction, ids)
    forget_dropped(transaction, dropped.values())
    remove_entries(transaction, entries := transaction.entries("id", ids))
    return sorted({*dropped, *(entry.id for entry in entries)})


def remove_entries(transaction: Transaction, entries: Sequence[Entry], *, erase: bool = False) -> None:
    """With `erase`, their tombstones keep nothing that was derived from their texts."""
    queue_dependents(transaction, entries)
    _appoint_stand_ins(transaction, entries)
    transaction.keepers.update(keepers_among(transaction, [entry.id for entry in entries]))
    transaction.write_rows(TOMBSTONES, {entry.id: as_json(Tombstone.of(entry, erase=erase)) for entry in entries})
    transaction.write_rows(LAST_CLUSTERS, {entry.own_id: entry.placement.cluster for entry in entries})
    for entry in entries:
        if entry.head or transaction.settings.distinct or transaction.log.names(entry.id):
            transaction.clusters_to_check.add(entry.placement.cluster)
        transaction.delete(entry)


def _appoint_stand_ins(transaction: Transaction, entries: Sequence[Entry]) -> None:
    """A merge or a split is about a story, so the closest remaining copy carries it while the named page is absent."""
    log, leaving = transaction.log, {entry.id for entry in entries}
    named = [entry for entry in entries if any(found.kind in ("same", "different") for found in log.about([entry.id]))]
    if not named:
        return
    copies = defaultdict(list)
    for one in sorted(
        transaction.entries("cluster", [one.placement.cluster for one in named]), key=attrgetter("sort_key")
    ):
        if one.id not in leaving:
            copies[one.placement.cluster, one.group_id].append(one)

    def closest_copy(entry: Entry) -> str:
        for dropped in dropped_for(transaction, entry.id):
            return dropped.document.id
        closest = max(copies[entry.placement.cluster, entry.group_id], key=partial(closeness, entry), default=None)
        return closest.id if closest else ""

    transaction.append(Event("replaced", tuple(entry.id for entry in named), tuple(map(closest_copy, named))))


def mark_missing(transaction: Transaction, ids: Sequence[str], missing: bool) -> None:
    """A missing page represents after its copies, so some that were dropped may have to be stored."""
    entries = [entry for entry in transaction.entries("id", ids) if entry.missing != missing]
    for entry in entries:
        transaction.update(replace(entry, missing=missing))
    dropped = [copy for copy in read_dropped(transaction, ids).values() if copy.crawled and copy.missing != missing]
    write_dropped(transaction, [replace(copy, missing=missing) for copy in dropped])
    if missing:
        transaction.keepers.update(keepers_among(transaction, [entry.id for entry in entries]))
    else:
        transaction.keepers.update(copy.keeper for copy in dropped)


def move(transaction: Transaction, moves: Mapping[str, str]) -> list[str]:
    """Remove each old id, and let the new one take its place. Returns the old ids that were there."""
    moves = {old: new for old, new in moves.items() if old != new}
    removed = set(remove(transaction, list(moves)))
    tombstones = read_tombstones(transaction, [*moves, *moves.values()])
    stored = transaction.by_id(moves.values())
    dropped = read_dropped(transaction, [new for new in moves.values() if new not in stored])
    keepers = transaction.by_id(copy.keeper for copy in dropped.values())
    # A dropped copy has no entry, but its keeper has the same text.
    known = stored | {new: keepers[copy.keeper] for new, copy in dropped.items() if copy.keeper in keepers}
    heirs = {
        old: new
        for old, new in moves.items()
        if old in tombstones and (new not in known or _is_heir(transaction, old, tombstones[old], known[new]))
    }
    for old, new in heirs.items():
        if old in removed or old in transaction.log.deleted:
            _inherit(transaction, tombstones[old], new, stored.get(new), tombstones.get(new))
    if named := {old: new for old, new in heirs.items() if transaction.log.names(old)}:
        _move_corrections(transaction, named)
        transaction.keepers.update(dropped[new].keeper for new in named.values() if new in dropped)
    return sorted(removed)


def _is_heir(transaction: Transaction, id: str, old: Tombstone, new: Entry) -> bool:
    """Sites send the addresses of withdrawn pages to their front page, which is not the page under a new address.

    An erased text cannot be compared, so any page that was first stored after the erasing may be its heir.
    """
    log = transaction.log
    if _was_parted(transaction, id, new):
        return False
    erasing = None if old.fingerprint else log.corrections.get(log.deleted.get(id, ""))
    is_comparable = old.fingerprint or old.digest  # format 2 kept neither
    return bool((is_comparable and old.has_story_of(new)) or (erasing and new.crawled > erasing.time))


def _was_parted(transaction: Transaction, id: str, other: Entry) -> bool:
    """Whether a person parted the page from the other's cluster while the other was there.

    A copy that is redirected to the original must not split the original off.
    """
    log = transaction.log
    for found in log.about([id]):
        if found.kind == "different" and id in found.names and other.crawled < found.time:
            applied = log.applied(found)
            opposite = transaction.entries("id", applied.others if id in found.documents else applied.documents)
            if any(one.placement.cluster == other.placement.cluster for one in opposite):
                return True
    return False


def _inherit(transaction: Transaction, old: Tombstone, id: str, new: Entry | None, earlier: Tombstone | None) -> None:
    """The document `id` gets the old one's cluster id and first day: now if it is stored, else when it arrives."""
    if new:
        transaction.write_rows(ALIASES, {old.cluster: as_json(Alias.to([new], old.cluster))})
        transaction.update(replace(new, crawled=min(new.crawled, old.crawled)))
        return
    if earlier and transaction.log.names(id) and not (old.fingerprint and earlier.has_story_of(old)):
        transaction.append(Event("rewritten", (id,)))  # its corrections are about the page that had this id before
    transaction.write_rows(TOMBSTONES, {id: as_json(replace(old, story=earlier.story + 1 if earlier else 0))})


def _move_corrections(transaction: Transaction, moves: Mapping[str, str]) -> None:
    """A deletion is among them, so a new document that is stored already may have to go."""
    for old, document in read_deleted(transaction, list(moves)).items():
        moved = replace(document, id=moves[old], url=moves[old] if document.url == old else document.url)
        transaction.write_rows(DELETED, {moved.id: as_json(moved)})
        transaction.remove_row(DELETED, old)
    transaction.append(Event("moved", tuple(moves), tuple(moves.values())))
    stored = transaction.by_id(moves.values())
    if returned := tuple(filter(transaction.log.has_stand_in, stored)):
        transaction.append(Event("returned", returned))
    deleted = [id for id in moves.values() if id in transaction.log.deleted]
    forget_dropped(transaction, read_dropped(transaction, deleted).values())
    remove_deleted(transaction, [stored[id] for id in dict.fromkeys(deleted) if id in stored])


def remove_deleted(transaction: Transaction, entries: Sequence[Entry]) -> None:
    """Remove documents whose deletion is logged. Those whose texts were not kept for `undo` are erased."""
    kept = read_deleted(transaction, [entry.id for entry in entries])
    remove_entries(transaction, [entry for entry in entries if entry.id in kept])
    remove_entries(transaction, transaction.entries("id", [entry.id for entry in entries]), erase=True)
