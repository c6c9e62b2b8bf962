"""What people decide over the method: splits, merges and pins. Each is kept on the documents that it concerns."""

from collections.abc import Callable, Sequence

from msgspec.structs import replace

from onefold.dedup_core.clusters.membership import Override, cluster_name
from onefold.dedup_core.errors import InputError
from onefold.dedup_core.settings import Settings
from onefold.es_plugin.ingest.records import placed
from onefold.es_plugin.ingest.settle import dependents
from onefold.es_plugin.storage.entry import Entry
from onefold.es_plugin.storage.protocol import Store, tries

Overrides = dict[str, Override]
Correction = Callable[[Sequence[Entry], Sequence[Entry]], Overrides]  # (the named, all members of their clusters)


def _group(act: str, entries: Sequence[Entry]) -> str:
    """A name that differs from each group that these entries are in now."""
    return cluster_name(repr([act, *sorted((entry.id, entry.override.group) for entry in entries)]))


def split(named: Sequence[Entry], members: Sequence[Entry]) -> Overrides:
    """The named documents leave together, as a cluster that nothing else joins."""
    if len({entry.placement.cluster for entry in named}) > 1:
        raise InputError("these documents are in different clusters already: split one cluster's members at a time")
    staying = sorted({member.id for member in members} - {entry.id for entry in named})
    if not staying:
        raise InputError(f"the cluster of {named[0].id!r} has no other member: there is nothing to split from")
    group = _group("split", named)
    return {entry.id: replace(entry.override, group=group, split_from=staying[0]) for entry in named}


def merge(named: Sequence[Entry], members: Sequence[Entry]) -> Overrides:
    """All present members stay together. A split stays in force unless this merge undoes it."""
    if len(named) < 2:
        raise InputError("a merge needs two different documents")
    group = _group("merge", members)
    split_from = min({member.override.split_from for member in members} - {"", *(m.id for m in members)}, default="")
    return {member.id: replace(member.override, group=group, split_from=split_from) for member in members}


def pin(named: Sequence[Entry], members: Sequence[Entry]) -> Overrides:
    return {member.id: replace(member.override, pinned=member.id == named[0].id) for member in members}


def unpin(named: Sequence[Entry], members: Sequence[Entry]) -> Overrides:
    return {entry.id: replace(entry.override, pinned=False) for entry in named}


def release(named: Sequence[Entry], members: Sequence[Entry]) -> Overrides:
    """Hand the named documents' clusters back to the method."""
    return {member.id: Override(pinned=member.override.pinned) for member in members}


def correct(store: Store, settings: Settings, named: Sequence[Entry], correction: Correction) -> None:
    """Write the correction's overrides and mark all that they bear on."""
    members = store.entries("cluster", sorted({entry.placement.cluster for entry in named}))
    overrides = correction(named, members)
    for _ in tries():
        changing = [member for member in members if overrides.get(member.id, member.override) != member.override]
        marks = [member.rank for member in members] + dependents(store, changing)
        changed = [placed(replace(m, override=overrides[m.id]), m.placement, settings) for m in changing]
        if not (lost := store.commit(changed, marks)):
            return
        members = store.entries("id", lost)
