"""Judges a store's unsettled documents, and marks those whose verdicts the outcome may change, until none is left.

A document's placement follows from its neighbours' fingerprints and the placements of longer ones, so the order of
work, by any number of processes, does not matter. Only where a story has far more versions than a document has
neighbours can an arrival bear on a document that it does not mark; `recluster` marks all.
"""

from collections.abc import Callable, Iterable, Sequence

import numpy as np

from onefold.dedup_core.clusters.membership import cluster_name
from onefold.dedup_core.settings import Settings
from onefold.es_plugin.ingest.records import placed
from onefold.es_plugin.storage.entry import Entry
from onefold.es_plugin.storage.neighbourhood import Neighbourhood, look_up
from onefold.es_plugin.storage.protocol import Store, Work

BATCH = 8000  # marks; neighbours within one batch are loaded once
_AGAIN = 1  # added to a rank, which is even: the mark of a second look, as against an arrival
_CATCH_UPS = 8  # if documents still arrive after this many short batches, their writer is at work and will settle them
_MOST_REMEMBERED = 600_000  # pairs; about 40 MB


def again(ranks: Iterable[int]) -> list[int]:
    return sorted({rank + _AGAIN for rank in ranks})


def dependents(store: Store, entries: Sequence[Entry]) -> list[int]:
    """Marks for the documents whose verdicts may rest on these, which are about to change or go."""
    if not entries:
        return []
    ranks = {rank for ranks in look_up(store, entries).values() for rank in ranks}
    return again(ranks | {entry.rank for entry in _followers(store, entries)})


def _followers(store: Store, entries: Sequence[Entry]) -> list[Entry]:
    """The members of the clusters that are named after these entries, and of their groups."""
    groups = sorted({entry.override.group for entry in entries} - {""})
    members = store.entries("cluster", [cluster_name(entry.id) for entry in entries]) if entries else []
    return members + (store.entries("group", groups) if groups else [])


def settle(store: Store, settings: Callable[[], Settings], progress: Callable[[int], object] | None = None) -> int:
    """Returns how many placements changed. `settings` is asked for each batch, since `recluster` may change them."""
    changed = caught_up = 0
    seen: set[int] = set()
    while caught_up < _CATCH_UPS and (work := store.unsettled(BATCH)).ranks:
        arrivals = sum(mark % 2 != _AGAIN for mark in work.ranks)
        caught_up += arrivals > 0 and len(work.ranks) < BATCH // 16
        changed += _settle_batch(store, settings(), work, seen)
        if len(seen) > _MOST_REMEMBERED:
            seen.clear()
        if progress:
            progress(arrivals)
    return changed


def _settle_batch(store: Store, settings: Settings, work: Work, seen: set[int]) -> int:
    """`seen` holds hash((rank, later rank)) where the first was judged with the second in view already."""
    arrivals = set(work.ranks)
    entries = store.entries("rank", sorted({mark - mark % 2 for mark in arrivals}))
    batch = {entry.rank for entry in entries}
    found = look_up(store, entries) if entries else {}
    around = Neighbourhood.around(store, entries, found, settings)
    marks = set(around.assume_all_but(batch))
    neighbours = around.neighbours(found)
    verdicts = around.assignment.place(
        neighbours, [around.numbers[entry.rank] for entry in entries if entry.override.group]
    )

    changes = {}
    for entry in entries:
        judged = placed(entry, around.placement(entry.rank), settings)
        if (judged.placement, judged.order) != (entry.placement, entry.order):
            changes[entry.rank] = judged

    judged_numbers = np.repeat(neighbours.documents, np.diff(neighbours.bounds))
    close = verdicts["close"]
    for number, other_number in zip(judged_numbers[close].tolist(), neighbours.others[close].tolist(), strict=True):
        rank, other = around.ranks[number], around.entries[other_number]
        if other.rank > rank and other.rank not in batch:
            seen.add(hash((rank, other.rank)))
        if rank in arrivals and (pair := hash((other.rank, rank))) in seen:
            seen.remove(pair)
        elif rank in arrivals:
            marks.add(other.rank)
        if rank < other.rank and (rank in arrivals or rank in changes):
            marks.update((other.rank, max(other.placement.core, rank)))
        if other.rank not in batch and around.placement(other.rank).core != other.placement.core:
            marks.add(other.rank)

    # Stray members are sought for every former core, not only at the change, so that a crash cannot strand them.
    leading = [entry for entry in entries if entry.override.group or around.placement(entry.rank).core != entry.rank]
    leaders = {entry.override.group: entry.rank for entry in reversed(around.entries) if entry.override.group}
    for member in _followers(store, leading):
        guide = leaders.get(member.override.group, member.rank)
        if guide not in around.numbers or around.placement(guide).core != member.placement.core:
            marks.add(member.rank)
    # A document that moved is looked at once more: another process may have moved its core at the same moment.
    moved = {entry.rank for entry in entries if changes.get(entry.rank, entry).placement.core != entry.placement.core}
    lost = store.commit(list(changes.values()), again((marks - batch) | moved), None if changes else work)
    if changes:  # the batch's marks go only once those that another process overtook are marked anew
        store.commit([], [entry.rank for entry in store.entries("id", lost)] if lost else [], work)
    return len(changes) - len(lost)
