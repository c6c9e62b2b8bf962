"""Puts judged documents into the clusters that search shows.

Nearly every document simply takes its core's cluster, or in a corrected group its leader's, which costs the same in a
cluster of any size. Whole clusters are loaded only where they may join or divide.
"""

from collections.abc import Sequence
from operator import attrgetter

from msgspec.structs import replace

from onefold.dedup_core.fingerprint.stored import distinct_values
from onefold.es_plugin.storage.entry import Entry
from onefold.es_plugin.write.cluster_ids import ClusterIds, leave_alias, renamed
from onefold.es_plugin.write.partition import Leaders, Partition, constraints_on, tied_by
from onefold.es_plugin.write.transaction import Transaction


def place(transaction: Transaction) -> None:
    entries = sorted(transaction.entries("id", list(transaction.to_place)), key=attrgetter("sort_key"))
    leaders = _leaders(transaction, entries)
    misplaced = [one for one in entries if one.id in leaders and _cluster(one) != _cluster(leaders[one.id])]
    sizes = transaction.cluster_sizes([_cluster(entry) for entry in misplaced])
    # A document that is alone in its cluster takes its leader's cluster id, unless its own is older.
    joining = {
        entry.id
        for entry in misplaced
        if entry.head and sizes[_cluster(entry)] == 1 and leaders[entry.id].named_in <= entry.named_in
    }
    unsure = [entry for entry in entries if entry.id not in leaders]
    unsure += [entry for entry in misplaced if entry.id not in joining]
    unsure += transaction.entries("id", sorted(transaction.to_check))
    unsure += transaction.entries("cluster", sorted(transaction.clusters_to_check))
    checked = _check_clusters(transaction, unsure)
    for entry in misplaced:
        if entry.id not in checked:
            leader = leaders[entry.id]
            leave_alias(transaction, [entry], _cluster(leader))
            transaction.update(replace(renamed(entry, _cluster(leader), leader.named_in), head=False))
    for done in transaction.to_place, transaction.to_check, transaction.clusters_to_check:
        done.clear()


def _cluster(entry: Entry) -> str:
    return entry.placement.cluster


def _leaders(transaction: Transaction, entries: Sequence[Entry]) -> dict[str, Entry]:
    """By id, a document whose cluster the entry belongs in, where that can be told without loading the cluster."""
    cores = {
        core.sort_key: core for core in transaction.entries("sort_key", [entry.placement.core for entry in entries])
    }
    named = transaction.by_id(name for core in cores.values() for name in core.corrected)
    of_groups = {
        sort_key: Leaders([named[id] for id in core.corrected if id in named], transaction.log)
        for sort_key, core in cores.items()
        if core.corrected
    }
    leaders = {}
    for entry in entries:
        core = cores.get(entry.placement.core)
        if not core or entry.pinned or entry.corrected or transaction.log.names(entry.id):
            continue
        if not entry.group:
            leader = entry if entry.head and not transaction.settings.distinct else None
        elif core.own_id != entry.group or not _has_values_of(entry, core, len(transaction.settings.distinct)):
            leader = None
        else:
            leader = of_groups[core.sort_key].of(entry) if core.corrected else core
        if leader:
            leaders[entry.id] = leader
    return leaders


def _has_values_of(entry: Entry, core: Entry, fields: int) -> bool:
    """Whether distinct values cannot part the two."""
    values = distinct_values(entry.fingerprint)[:fields]
    return all(values) and values == distinct_values(core.fingerprint)[:fields]


def _check_clusters(transaction: Transaction, entries: Sequence[Entry]) -> set[str]:
    """Work out afresh the clusters of these documents, and of all that they may affect. Returns all those documents."""
    involved = _involved(transaction, entries)
    waiting = transaction.queued_among([entry.sort_key for entry in involved])
    for entry in involved:
        if entry.sort_key in waiting:
            # It stays in its cluster until it is judged. As it is no head, that cluster is then checked again.
            transaction.update(replace(entry, head=False))
    partition = Partition((entry for entry in involved if entry.sort_key not in waiting), transaction.log)
    pins = [found for found in transaction.log.about(one.id for one in involved) if found.kind == "represents"]
    pinned_at = {pin.documents[0]: int(pin.id) for pin in pins}
    for part in ClusterIds(transaction, partition).named_parts():
        pinned = max((entry.id for entry in part if entry.id in pinned_at), key=pinned_at.__getitem__, default=None)
        for entry in part:
            corrected = () if entry.group else partition.corrected.get(entry.id, ())
            transaction.update(replace(entry, head=entry is part[0], pinned=entry.id == pinned, corrected=corrected))
    return {entry.id for entry in involved}


def _involved(transaction: Transaction, entries: Sequence[Entry]) -> list[Entry]:
    """These, and all that shares a cluster, a group or a tie with one of them, and so on."""
    found: dict[str, Entry] = {}
    while new := {entry.id: entry for entry in entries if entry.id not in found}:
        found |= new
        ties = constraints_on(new, transaction.log)
        entries = [
            *transaction.entries("cluster", [_cluster(entry) for entry in new.values()]),
            *transaction.entries("group", [entry.group_id for entry in new.values()]),
            *transaction.entries("sort_key", [entry.placement.core for entry in new.values()]),
            *transaction.entries("id", [name for correction in ties for name in tied_by(correction)]),
        ]
    return list(found.values())
