"""Turns the method's placements into the clusters that search shows, with their ids, pins and doubts.

Nearly every document simply has its core's id, which takes no more than the core to check. Whole clusters are loaded
only where they join or divide, or where corrections or distinct values bear on them.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence, Set
from typing import Any, NamedTuple

from msgspec.structs import replace

from onefold.dedup_core.clusters.membership import cluster_name
from onefold.dedup_core.fingerprint.likeness import distinct_values
from onefold.dedup_core.settings import Settings
from onefold.es_plugin.storage.entry import Entry
from onefold.es_plugin.storage.log import Log
from onefold.es_plugin.storage.protocol import Lookup, Store
from onefold.es_plugin.write.naming import Naming, current_round, renamed
from onefold.es_plugin.write.partition import Partition
from onefold.es_plugin.write.records import ordered


class Arranged(NamedTuple):
    changes: list[Entry]  # to be written
    postponed: set[int]  # the ranks of those whose clusters await another verdict
    moved: set[int]  # the ranks of those that have another core, cluster or pin


def arrange(
    store: Store, settings: Settings, log: Log, known: Sequence[Entry], judged: Sequence[Entry], unjudged: Set[int]
) -> Arranged:
    """`known` are stored entries, among them the batch and its cores. `judged` is the batch as the method places it.

    `unjudged` are the ranks that the next batch will judge.
    """
    stored = {entry.id: entry for entry in known}
    entries = {entry.id: entry for entry in judged}
    by_rank = {entry.rank: entry for entry in [*known, *judged]}
    cores = {entry.id: by_rank[entry.placement.core] for entry in judged}
    seeds = {entry.id for entry in judged if _is_divided(entry, cores[entry.id], log)}
    strays = [
        entry
        for entry in judged
        if entry.id not in seeds and entry.placement.cluster != cores[entry.id].placement.cluster
    ]
    round_number = current_round(store)
    sizes = store.cluster_sizes(_clusters(strays))
    for entry in strays:
        core, left = cores[entry.id], entry.placement.cluster
        if sizes.get(left) == 1 and not entry.alias and core.named_in <= entry.named_in:
            aliased = replace(entry, alias=left)
            entries[entry.id] = renamed(aliased, core.placement.cluster, core.named_in, round_number)
        else:
            seeds.add(entry.id)
    seeds |= _sharing_an_id(store, judged, stored)

    waiting: set[int] = set()
    if seeds:
        involved = _Closure(store, log, entries, stored).around([entries[name] for name in seeds])
        partition = Partition(involved, log)
        parts, postponed = Naming(store, partition, round_number).name(unjudged)
        entries |= {entry.id: entry for entry in _described(parts, partition, log, settings)}
        waiting = {entry.rank for part in postponed for entry in part if entry.id in seeds or not entry.group}
    changes = [entry for entry in entries.values() if entry != stored[entry.id]]
    moved = {entry.rank for entry in changes if _position(entry) != _position(stored[entry.id])}
    return Arranged(changes, waiting, moved)


def _position(entry: Entry) -> tuple[object, ...]:
    return entry.placement.core, entry.placement.cluster, entry.pinned, entry.divided


def _clusters(entries: Iterable[Entry]) -> list[str]:
    return sorted({entry.placement.cluster for entry in entries})


def _adds_a_value(entry: Entry, core: Entry) -> bool:
    pairs = zip(distinct_values(entry.fingerprint), distinct_values(core.fingerprint), strict=True)
    return any(value and value != of_core for value, of_core in pairs)


def _is_divided(entry: Entry, core: Entry, log: Log) -> bool:
    return entry.divided or core.divided or log.names(entry.id) or (entry is not core and _adds_a_value(entry, core))


def _sharing_an_id(store: Store, judged: Sequence[Entry], stored: Mapping[str, Entry]) -> set[str]:
    """The batch's cores that have another core's id.

    Of two such, one has an id that is not its own name, or has just become a core; so most need no look-up.
    """
    cores = [entry for entry in judged if not entry.group]
    suspects = [core for core in cores if stored[core.id].group or core.placement.cluster != cluster_name(core.id)]
    if not suspects:
        return set()
    batch = {entry.id for entry in judged}
    others = [core for core in store.entries("cores", _clusters(suspects)) if core.id not in batch]
    counts = Counter(core.placement.cluster for core in [*cores, *others])
    return {core.id for core in suspects if counts[core.placement.cluster] > 1}


class _Closure:
    """Gathers all that shares a group, an id or a correction. `fresh` entries take the place of the stored ones."""

    def __init__(self, store: Store, log: Log, fresh: Mapping[str, Entry], stored: dict[str, Entry]) -> None:
        self._store, self._log, self._fresh = store, log, fresh
        self._stored = stored  # is given the entries that are loaded
        self._fresh_by: dict[tuple[str, str], list[Entry]] = defaultdict(list)
        for entry in fresh.values():
            self._fresh_by["cluster", entry.placement.cluster].append(entry)
            self._fresh_by["group", entry.group].append(entry)
        self._looked_up: set[tuple[str, str | int]] = set()

    def around(self, entries: Sequence[Entry]) -> list[Entry]:
        found = {entry.id: entry for entry in entries}
        while entries:
            ranks = {entry.rank for entry in found.values()}
            loaded = [
                *self._load("cluster", _clusters(entries)),
                *self._load("group", {entry.group or cluster_name(entry.id) for entry in entries}),
                *self._load("rank", {entry.placement.core for entry in entries} - ranks),
                *self._load("id", self._tied(entry.id for entry in entries) - found.keys()),
            ]
            entries = list({entry.id: entry for entry in loaded if entry.id not in found}.values())
            found |= {entry.id: entry for entry in entries}
        return list(found.values())

    def _tied(self, names: Iterable[str]) -> set[str]:
        """Through absent documents too."""
        tied = self._log.tied_to(names)
        while more := self._log.tied_to(tied) - tied:
            tied |= more
        return tied

    def _load(self, by: Lookup, values: Iterable[Any]) -> list[Entry]:
        wanted = sorted(value for value in values if (by, value) not in self._looked_up)
        self._looked_up.update((by, value) for value in wanted)
        loaded = [entry for value in wanted for entry in self._fresh_by.get((by, value), ())]
        for entry in self._store.entries(by, wanted) if wanted else ():
            if entry.id not in self._fresh:
                self._stored[entry.id] = entry
            loaded.append(self._fresh.get(entry.id, entry))
        return loaded


def _described(parts: Sequence[Sequence[Entry]], partition: Partition, log: Log, settings: Settings) -> list[Entry]:
    """The members with their pins and doubts, and with the flag that brings their groups here again."""
    firsts: dict[str, Entry] = {}
    divided = set()
    for entry in partition.entries.values():
        group = partition.group_of[entry.id]
        if _adds_a_value(entry, firsts.setdefault(group, entry)) or log.about([entry.id]):
            divided.add(group)
    described = []
    for part in parts:
        pinned = partition.pinned(part)
        for entry in part:
            nearest = entry.placement.nearest
            # A verdict needs no review once a person has confirmed it, or something has overruled it.
            answered = partition.together(entry.id, nearest) != bool(entry.group) or log.decided(entry.id, nearest)
            flagged = replace(entry, pinned=entry.id == pinned, divided=partition.group_of[entry.id] in divided)
            described.append(ordered(flagged, settings, answered=bool(answered)))
    return described
