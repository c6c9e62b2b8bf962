"""Marks ask for a document to be judged. An arrival's mark is its rank; that of a second look is the rank plus one."""

from collections.abc import Iterable, Sequence

from onefold.dedup_core.candidates import NEIGHBOURS
from onefold.dedup_core.clusters.membership import cluster_name
from onefold.es_plugin.judging.neighbourhood import look_up
from onefold.es_plugin.storage.entry import Entry
from onefold.es_plugin.storage.log import Event, Log, read_log
from onefold.es_plugin.storage.protocol import Store

AGAIN = 1  # ranks are even

_MARKED = "marked"  # a note: how many events of the log have had their documents marked since they were written


def again(ranks: Iterable[int]) -> list[int]:
    return sorted({rank + AGAIN for rank in ranks})


def mark_concerned(store: Store, log: Log, events: Iterable[Event]) -> None:
    """Mark the documents that these events, or the corrections that they undo, name; and their stand-ins."""
    causes = (log.corrections.get(event.undoes) or log.undone.get(event.undoes) or event for event in events)
    names = {name for cause in causes for named in cause.documents + cause.others for name in log.succession(named)}
    if entries := store.entries("id", sorted(names)):
        store.commit([], again(entry.rank for entry in entries))


def mark_new_events(store: Store) -> None:
    """Whoever logs an event marks its documents first. But another process may judge them before the event is there."""
    marked, log = int(store.read_notes(_MARKED, ["events"]).get("events", 0)), read_log(store)
    if marked != len(log.events):  # the log is shorter only if damage has cut it
        mark_concerned(store, log, log.events[marked if marked < len(log.events) else 0 :])
        store.add_notes(_MARKED, {"events": str(len(log.events))})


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
