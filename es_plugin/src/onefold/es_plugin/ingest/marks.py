"""Marks ask for a document to be judged. An arrival's mark is its rank; that of a second look is the rank plus one."""

from collections.abc import Iterable, Sequence

from onefold.dedup_core.candidates import NEIGHBOURS
from onefold.dedup_core.clusters.membership import cluster_name
from onefold.es_plugin.storage.entry import Entry
from onefold.es_plugin.storage.neighbourhood import look_up
from onefold.es_plugin.storage.protocol import Store

AGAIN = 1  # ranks are even


def again(ranks: Iterable[int]) -> list[int]:
    return sorted({rank + AGAIN for rank in ranks})


def followers(store: Store, entries: Sequence[Entry]) -> list[Entry]:
    """The documents that were placed under these."""
    return store.entries("group", [cluster_name(entry.id) for entry in entries]) if entries else []


def dependents(store: Store, entries: Sequence[Entry]) -> list[int]:
    """Marks for the documents whose places may rest on these, which are about to change or go."""
    if not entries:
        return []
    found = look_up(store, entries)
    ranks = {rank for neighbours in found.values() for rank in neighbours}
    ranks.update(entry.placement.core for entry in entries if entry.divided)
    ranks.update(entry.rank for entry in followers(store, entries))
    # In a large cluster, more may have joined a member than its list of neighbours has room for.
    crowded = [
        entry
        for entry in entries
        if entry.group and len(neighbours := found.get(entry.rank, ())) == NEIGHBOURS and max(neighbours) > entry.rank
    ]
    clusters = {entry.placement.cluster for entry in [*crowded, *(entry for entry in entries if entry.divided)]}
    names = {entry.id for entry in entries}
    mates = store.entries("cluster", sorted(clusters)) if clusters else []
    return again(ranks | {mate.rank for mate in mates if mate.divided or mate.placement.nearest in names})
