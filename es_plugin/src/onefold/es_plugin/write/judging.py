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
    """`judged` holds the ranks that were judged after the last arrival was recorded, and gains those judged here."""
    while items := transaction.queue.take():
        judged.update(item.rank for item in items)
        _judge(transaction, items, judged)


def queue_dependents(transaction: Transaction, entries: Sequence[Entry]) -> None:
    """Queue the documents whose places may rest on these, which are about to change or go."""
    if not entries:
        return
    found = look_up(transaction, entries)
    transaction.queue.add(rank for neighbours in found.values() for rank in neighbours)
    _queue_followers(transaction, entries)
    # In a large cluster, more may have joined a member than its list of neighbours has room for.
    crowded = [
        entry
        for entry in entries
        if entry.group and len(neighbours := found.get(entry.rank, ())) == NEIGHBOURS and max(neighbours) > entry.rank
    ]
    names = {entry.id for entry in crowded}
    members = transaction.entries("group", [entry.group for entry in crowded])
    transaction.queue.add(member.rank for member in members if member.placement.nearest in names)


def _queue_followers(transaction: Transaction, entries: Sequence[Entry]) -> None:
    """Queue the documents that were placed under these."""
    followers = transaction.entries("group", [entry.own_id for entry in entries if not entry.group])
    transaction.queue.add(follower.rank for follower in followers)


def _judge(transaction: Transaction, items: Sequence[QueueItem], judged: set[int]) -> None:
    if not (entries := transaction.entries("rank", [item.rank for item in items])):
        return
    batch, arrivals = {entry.rank for entry in entries}, {item.rank for item in items if item.arrived}
    found = look_up(transaction, entries)
    around = Neighbourhood.around(transaction, entries, found, transaction.settings)
    again = set(around.assume_all_but(batch))
    neighbours = around.neighbours(found)
    close = around.assignment.place(neighbours)["close"]

    changed, former_cores = set(arrivals), []
    for old in entries:
        placement = replace(around.placement(old.rank), cluster=old.placement.cluster)
        transaction.update(new := replace(old, placement=placement, group=around.group(old.rank)))
        if _basis(placement) != _basis(old.placement):
            changed.add(old.rank)
        if new.group and not old.group:
            former_cores.append(old)
        if old.group and not new.group and new.head:  # it takes the head away from the cluster that it was in
            transaction.to_check.add(old.id)
        moved = (new.group, placement.nearest) != (old.group, old.placement.nearest)
        if moved or old.rank in arrivals or old.rank in transaction.queue.loaded:
            transaction.to_place.add(old.id)

    for number, neighbour in zip(neighbours.owners()[close].tolist(), neighbours.others[close].tolist(), strict=True):
        rank, other = around.ranks[number], around.entries[neighbour]
        if rank in arrivals and other.rank not in judged:  # an arrival is new evidence on each neighbour
            again.add(other.rank)
        if rank in changed and rank < other.rank:  # a shorter text's verdict rests on this one's placement
            again.update((other.rank, max(other.placement.core, rank)))
        if other.rank not in batch and around.core(other.rank) != other.placement.core:  # its core has joined another
            again.add(other.rank)
    transaction.queue.add(again - batch)
    _queue_followers(transaction, former_cores)


def _basis(placement: Placement) -> Placement:
    """What the verdicts on shorter documents may rest on."""
    return replace(placement, share=0.0, nearest="", probability=0.0, rule="", overlap=0.0)
