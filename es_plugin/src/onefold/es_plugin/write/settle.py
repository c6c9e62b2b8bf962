"""Judges a store's unsettled documents, and marks those whose verdicts the outcome may change, until none is left.

A document's placement follows from its neighbours' fingerprints and the placements of longer ones, so the order of
work, by any number of processes, does not matter. Only where a story has far more versions than a document has
neighbours can an arrival bear on a document that it does not mark; `recluster` marks all.
"""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from msgspec.structs import replace

from onefold.dedup_core.clusters.membership import Placement
from onefold.dedup_core.settings import Settings
from onefold.es_plugin.judging.neighbourhood import Neighbourhood, look_up
from onefold.es_plugin.storage.entry import Entry
from onefold.es_plugin.storage.log import read_log
from onefold.es_plugin.storage.protocol import Store, Work
from onefold.es_plugin.write.arrangement import arrange
from onefold.es_plugin.write.marks import AGAIN, again, followers, mark_new_events
from onefold.es_plugin.write.naming import end_round
from onefold.es_plugin.write.records import placed
from onefold.es_plugin.write.removal import remove_entries

BATCH = 8000  # marks; neighbours within one batch are loaded once
_CATCH_UPS = 8  # if documents still arrive after this many short batches, their writer is at work and will settle them
_MAX_SEEN_PAIRS = 600_000  # about 40 MB


class Effort(NamedTuple):
    batches: int
    changed: int  # entries


def settle(store: Store, settings: Callable[[], Settings], progress: Callable[[int], object] | None = None) -> int:
    """Returns how many entries changed. `settings` is asked for each batch, since `recluster` may change them."""
    mark_new_events(store)
    batches, changed = judge_marked(store, settings, progress)
    if batches:
        end_round(store)
    return changed


def judge_marked(store: Store, settings: Callable[[], Settings], progress: Callable[[int], object] | None) -> Effort:
    """As `settle`, but the round goes on."""
    changed = caught_up = batches = 0
    seen: set[int] = set()
    awaited: set[int] = set()
    while caught_up < _CATCH_UPS and (work := store.unsettled(BATCH)).ranks:
        arrivals = sum(mark % 2 != AGAIN for mark in work.ranks)
        caught_up += arrivals > 0 and len(work.ranks) < BATCH // 16
        changed += _settle_batch(store, settings(), work, seen, awaited)
        batches += 1
        if len(seen) > _MAX_SEEN_PAIRS:
            seen.clear()
        if progress:
            progress(arrivals)
    return Effort(batches, changed)


def _settle_batch(store: Store, settings: Settings, work: Work, seen: set[int], awaited: set[int]) -> int:
    """A cluster waits for each document's verdict only once, or those that wait might fill every batch before it."""
    outside_writes = store.outside_writes()
    entries = store.entries("rank", sorted({mark - mark % 2 for mark in work.ranks}))
    log = read_log(store)
    # A deletion was cut short, or a crawl stored the page again at the same moment.
    if deleted := [entry for entry in entries if entry.id in log.deleted]:
        remove_entries(store, settings, deleted)
        return len(deleted)
    around, judged, marks = _judge(store, settings, entries, set(work.ranks), seen)
    changes, postponed, moved = arrange(store, settings, log, around.entries, judged, marks - awaited)
    awaited |= marks
    lost = store.commit(changes, again(marks | postponed), None if changes else work)
    if changes:  # the batch's marks go only once those that another process overtook are marked anew
        overtaken = [entry.rank for entry in store.entries("id", lost)] if lost else []
        # It may also have moved a document's new core, or have made a correction, at the same moment.
        doubted = again(moved) if store.outside_writes() != outside_writes else []
        store.commit([], [*overtaken, *doubted], work)
    return len(changes) - len(lost)


def _basis(entry: Entry) -> Placement:
    """What the verdicts on shorter documents may rest on."""
    return replace(entry.placement, share=0.0, nearest="", probability=0.0)


def _judge(
    store: Store, settings: Settings, entries: Sequence[Entry], arrivals: set[int], seen: set[int]
) -> tuple[Neighbourhood, list[Entry], set[int]]:
    """Returns what was loaded, the entries as the method places them, and the ranks of others that this bears on.

    `seen` holds hash((rank, later rank)) where the first was judged with the second in view already.
    """
    batch = {entry.rank for entry in entries}
    found = look_up(store, entries) if entries else {}
    around = Neighbourhood.around(store, entries, found, settings)
    marks = set(around.assume_all_but(batch))
    neighbours = around.neighbours(found)
    verdicts = around.assignment.place(neighbours)
    judged = [placed(entry, around.placement(entry.rank), around.group(entry.rank), settings) for entry in entries]
    changed = {new.rank for old, new in zip(entries, judged, strict=True) if _basis(new) != _basis(old)}

    close = verdicts["close"]
    for number, neighbour in zip(neighbours.owners()[close].tolist(), neighbours.others[close].tolist(), strict=True):
        rank, other = around.ranks[number], around.entries[neighbour]
        # An arrival is new evidence on each neighbour, unless that was judged with the arrival in view.
        if other.rank > rank and other.rank not in batch:
            seen.add(hash((rank, other.rank)))
        if rank in arrivals and (pair := hash((other.rank, rank))) in seen:
            seen.remove(pair)
        elif rank in arrivals:
            marks.add(other.rank)
        # A shorter text's verdict rests on this one's placement, and may take it from its core.
        if rank < other.rank and (rank in arrivals or rank in changed):
            marks.update((other.rank, max(other.placement.core, rank)))
        # Its core has joined another.
        if other.rank not in batch and around.core(other.rank) != other.placement.core:
            marks.add(other.rank)

    # Stray members are sought for every former core, not only at the change, so that a crash cannot strand them.
    marks.update(member.rank for member in followers(store, [entry for entry in judged if entry.group]))
    return around, judged, marks - batch
