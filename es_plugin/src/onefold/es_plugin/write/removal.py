"""Takes documents out of a store, and leaves their ids, corrections and dropped copies to those that remain."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from functools import partial

from msgspec.structs import replace

from onefold.dedup_core.clusters.membership import cluster_name
from onefold.dedup_core.document import Document
from onefold.dedup_core.fingerprint.likeness import resemblance
from onefold.dedup_core.settings import Settings
from onefold.es_plugin.storage.aliases import Alias, write_aliases
from onefold.es_plugin.storage.entry import Entry
from onefold.es_plugin.storage.log import Event, append, read_log
from onefold.es_plugin.storage.protocol import Store
from onefold.es_plugin.write.absent import Removed, erase_deleted, keep_deleted, read_deleted, write_removed
from onefold.es_plugin.write.add import reconsider_dropped
from onefold.es_plugin.write.conditional_writes import amend
from onefold.es_plugin.write.dropped import forget_dropped, read_dropped, write_dropped
from onefold.es_plugin.write.first_ids import ANOTHER_TEXT
from onefold.es_plugin.write.marks import dependents, mark_concerned
from onefold.es_plugin.write.partition import likeness
from onefold.es_plugin.write.records import make_records


def remove(store: Store, settings: Settings, ids: Sequence[str]) -> list[str]:
    """Returns the ids that were there, stored or dropped."""
    dropped = read_dropped(store, ids)
    forget_dropped(store, list(dropped.values()))
    entries = store.entries("id", ids) if ids else []
    remove_entries(store, settings, entries)
    return sorted({*dropped, *(entry.id for entry in entries)})


def remove_entries(store: Store, settings: Settings, entries: Sequence[Entry]) -> None:
    if not entries:
        return
    ids = [entry.id for entry in entries]
    reconsider_dropped(store, settings, ids, leaving=True)
    _appoint_stand_ins(store, entries)
    write_aliases(store, {entry.alias: Alias((), entry.placement.cluster) for entry in entries if entry.alias})
    write_removed(store, {entry.id: Removed.of(entry) for entry in entries})
    store.delete(ids, dependents(store, entries))


def _appoint_stand_ins(store: Store, entries: Sequence[Entry]) -> None:
    """A merge or a split is about a story, so the closest remaining copy carries it while the named page is absent."""
    log, leaving = read_log(store), {entry.id for entry in entries}
    named = [entry for entry in entries if any(found.kind in ("same", "different") for found in log.about([entry.id]))]
    if not named:
        return
    mates = defaultdict(list)
    for mate in sorted(store.entries("cluster", [entry.placement.cluster for entry in named]), key=lambda e: e.rank):
        if mate.id not in leaving:
            mates[_story(mate)].append(mate)
    closest = {entry.id: max(mates[_story(entry)], key=partial(likeness, entry), default=None) for entry in named}
    chosen = {name: mate.id if mate else "" for name, mate in closest.items()}
    if changed := {name: mate for name, mate in chosen.items() if log.stand_ins.get(name, "") != mate}:
        append(store, Event("replaced", tuple(changed), tuple(changed.values())))


def _story(entry: Entry) -> tuple[str, str]:
    return entry.placement.cluster, entry.group or cluster_name(entry.id)


def mark_missing(store: Store, settings: Settings, ids: Sequence[str], missing: bool) -> None:
    amend(store, settings, ids, lambda entry: replace(entry, missing=missing))
    dropped = [copy for copy in read_dropped(store, ids).values() if copy.crawled and copy.missing != missing]
    write_dropped(store, [replace(copy, missing=missing) for copy in dropped])
    reconsider_dropped(store, settings, ids if missing else [copy.keeper for copy in dropped])


def move(store: Store, settings: Settings, moves: Mapping[str, str]) -> list[str]:
    """Remove each old id, and let the new one take its place. Returns the old ids that were there."""
    moves = {old: new for old, new in moves.items() if old != new}
    if not moves:
        return []
    stored = {entry.id: entry for entry in store.entries("id", [*moves, *moves.values()])}
    log = read_log(store)
    deleted = read_deleted(store, [old for old in moves if old in log.deleted])
    texts = stored | {record.entry.id: record.entry for record in make_records(list(deleted.values()), settings, {})}
    # Sites send the addresses of withdrawn pages to their front page, which is not the page under a new address.
    heirs = {
        old: new
        for old, new in moves.items()
        if not {old, new} <= texts.keys() or resemblance(texts[old].fingerprint, texts[new].fingerprint) >= ANOTHER_TEXT
    }
    taken = {new: stored[old] for old, new in heirs.items() if old in stored}
    write_aliases(store, {old.placement.cluster: Alias((new,), old.placement.cluster) for new, old in taken.items()})
    write_removed(store, {new: Removed.of(old) for new, old in taken.items() if new not in stored})
    amend(store, settings, list(taken), lambda new: replace(new, crawled=min(new.crawled, taken[new.id].crawled)))

    if named := {old: new for old, new in heirs.items() if log.names(old)}:
        keep_deleted(store, (_moved(deleted[old], new) for old, new in named.items() if old in deleted))
        event = Event("moved", tuple(named), tuple(named.values()))
        mark_concerned(store, log, [event])
        append(store, event)
        erase_deleted(store, [old for old in named if old in deleted])
    return remove(store, settings, list(moves))


def _moved(document: Document, name: str) -> Document:
    return replace(document, id=name, url=name if document.url == document.id else document.url)
