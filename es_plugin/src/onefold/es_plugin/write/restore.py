"""Fills a store from one of format 1, with that store's cluster ids and corrections."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from msgspec.structs import replace

from onefold.dedup_core.clusters.membership import cluster_name
from onefold.dedup_core.document import Document
from onefold.dedup_core.errors import StoreError
from onefold.dedup_core.settings import Settings
from onefold.es_plugin.storage.aliases import Alias, write_aliases
from onefold.es_plugin.storage.log import Event, append
from onefold.es_plugin.storage.protocol import Store
from onefold.es_plugin.write.marks import mark_new_events
from onefold.es_plugin.write.naming import renamed
from onefold.es_plugin.write.records import make_records, ordered


class FormerEntry(NamedTuple):
    """A document, and what format 1 knew of it. `group`, `split_from` and `pinned` were its override."""

    document: Document
    crawled: str
    cluster: str
    provisional: str = ""
    group: str = ""
    split_from: str = ""
    pinned: bool = False


def restore(store: Store, settings: Settings, batches: Iterable[Sequence[FormerEntry]]) -> None:
    """Store all, unsettled. If it is cut short, call it again with the same batches, before the store is settled."""
    groups: dict[str, list[str]] = defaultdict(list)
    split_from: dict[str, str] = {}  # by group
    pinned: list[str] = []
    for batch in batches:
        _store(store, settings, batch)
        for old in batch:
            pinned += [old.document.id] if old.pinned else []
            groups[old.group] += [old.document.id] if old.group else []
            split_from |= {old.group: old.split_from} if old.split_from else {}

    events = [Event("same", tuple(sorted(names))) for _, names in sorted(groups.items()) if len(names) > 1]
    left = {entry.id: entry.placement.cluster for entry in store.entries("id", sorted(set(split_from.values())))}
    parted = defaultdict(list)  # the groups that left each cluster
    for group, other in sorted(split_from.items()):
        parted[left.get(other, other)].append(group)
    for cluster, leavers in parted.items():
        members = {entry.id for entry in store.entries("cluster", [cluster])}
        members.update(split_from[group] for group in leavers)
        members.update(name for group in leavers for name in groups[group])
        for group in leavers:
            events.append(Event("different", tuple(sorted(groups[group])), tuple(sorted(members - {*groups[group]}))))
    events += [Event("represents", (name,)) for name in sorted(pinned)]
    for event in events:
        append(store, replace(event, token=cluster_name(repr(event))))
    mark_new_events(store)


def _store(store: Store, settings: Settings, batch: Sequence[FormerEntry]) -> None:
    given = defaultdict(list)  # the documents that were reported under each provisional id
    for old in batch:
        if old.provisional not in ("", old.cluster):
            given[old.provisional].append(old)
    write_aliases(store, {name: Alias((olds[0].document.id,), olds[0].cluster) for name, olds in given.items()})

    stored = {entry.id for entry in store.entries("id", [old.document.id for old in batch])}
    batch = [old for old in batch if old.document.id not in stored]
    records = []
    for old, record in zip(batch, make_records([old.document for old in batch], settings, {}), strict=True):
        entry = renamed(replace(record.entry, crawled=old.crawled, changed=old.crawled), old.cluster, named_in=0)
        records.append(replace(record, entry=ordered(entry, settings)))
    for rejection in store.put(records, [record.entry.rank for record in records]):
        raise StoreError(f"{store.address} refused the document {rejection.id!r}: {rejection.reason}")
