"""Judges the queued documents, and queues those whose verdicts the outcome may change, until none is due.

A document's placement follows from its neighbours' fingerprints and the placements of longer ones, so the order of
work does not matter. Only where a story has far more versions than a document has neighbours can an arrival bear on a
document that it does not queue; `recluster` queues all.
"""

from collections.abc import Sequence

from msgspec.structs import replace

from onefold.dedup_core.candidates import NEIGHBOURS
from onefold.dedup_core.clusters.membership import Placement
from onefold.es_plugin.judging.neighbourhood import Neighbourhood, look_up
from onefold.es_plugin.storage.entry import Entry
from onefold.es_plugin.storage.protocol import QueueItem
from onefold.es_plugin.write.transaction import Transaction


def judge_queue(transaction: Transaction, judged: set[int]) -> None:
    """`judged` holds the sort keys judged since the last arrival was recorded, and gains those judged here."""
    while items := transaction.queue.take():
        judged.update(item.sort_key for item in items)
        _judge(transaction, items, judged)


def queue_dependents(transaction: Transaction, entries: Sequence[Entry]) -> None:
    """Queue the documents whose places may rest on these, which are about to change or go."""
    if not entries:
        return
    found = look_up(transaction, entries)
    transaction.queue.add(sort_key for neighbours in found.values() for sort_key in neighbours)
    _queue_followers(transaction, entries)
    # In a large cluster, more may have joined a member than its list of neighbours has room for.
    crowded = [
        entry
        for entry in entries
        if entry.group
        and len(neighbours := found.get(entry.sort_key, ())) == NEIGHBOURS
        and max(neighbours) > entry.sort_key
    ]
    names = {entry.id for entry in crowded}
    members = transaction.entries("group", [entry.group for entry in crowded])
    transaction.queue.add(member.sort_key for member in members if member.placement.nearest in names)


def _queue_followers(transaction: Transaction, entries: Sequence[Entry]) -> None:
    """Queue the documents that were placed under these."""
    followers = transaction.entries("group", [entry.own_id for entry in entries if not entry.group])
    transaction.queue.add(follower.sort_key for follower in followers)


def _judge(transaction: Transaction, items: Sequence[QueueItem], judged: set[int]) -> None:
    if not (entries := transaction.entries("sort_key", [item.sort_key for item in items])):
        return
    batch, arrivals = {entry.sort_key for entry in entries}, {item.sort_key for item in items if item.arrived}
    found = look_up(transaction, entries)
    around = Neighbourhood.around(transaction, entries, found, transaction.settings)
    again = set(around.assume_all_but(batch))
    neighbours = around.neighbours(found)
    close = around.assignment.place(neighbours)["close"]

    changed, former_cores = set(arrivals), []
    for old, judged_place in zip(entries, around.placements(entries), strict=True):
        placement = replace(judged_place, cluster=old.placement.cluster)
        transaction.update(new := replace(old, placement=placement, group=around.group(old.sort_key)))
        if placement != old.placement and _basis(placement) != _basis(old.placement):
            changed.add(old.sort_key)
        if new.group and not old.group:
            former_cores.append(old)
        if old.group and not new.group and new.head:  # it takes the head away from the cluster that it was in
            transaction.to_check.add(old.id)
        moved = (new.group, placement.nearest) != (old.group, old.placement.nearest)
        if moved or old.sort_key in arrivals or old.sort_key in transaction.queue.loaded:
            transaction.to_place.add(old.id)

    for number, neighbour in zip(neighbours.owners()[close].tolist(), neighbours.others[close].tolist(), strict=True):
        sort_key, other = around.sort_keys[number], around.entries[neighbour]
        if sort_key in arrivals and other.sort_key not in judged:  # an arrival is new evidence on each neighbour
            again.add(other.sort_key)
        if sort_key in changed and sort_key < other.sort_key:  # a shorter text's verdict rests on this one's placement
            again.update((other.sort_key, max(other.placement.core, sort_key)))
        core_has_joined_another = around.core(other.sort_key) != other.placement.core
        if core_has_joined_another and other.sort_key not in batch:
            again.add(other.sort_key)
    transaction.queue.add(again - batch)
    _queue_followers(transaction, former_cores)


def _basis(placement: Placement) -> Placement:
    """What the verdicts on shorter documents may rest on."""
    return replace(placement, share=0.0, nearest="", probability=0.0, rule="", overlap=0.0)
