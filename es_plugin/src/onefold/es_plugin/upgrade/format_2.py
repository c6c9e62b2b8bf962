"""Makes the corrections of format 2 mean what they did. Its log has today's events, but was read by other rules."""

from collections.abc import Mapping, Sequence
from itertools import islice

from msgspec.structs import replace

from onefold.es_plugin.storage.encoding import as_json
from onefold.es_plugin.storage.log import Event, Log, read_log, rewrite_events
from onefold.es_plugin.storage.protocol import Store
from onefold.es_plugin.storage.tombstones import TOMBSTONES, read_deleted, read_tombstones
from onefold.es_plugin.write.records import new_entries
from onefold.es_plugin.write.writer import DOCUMENTS_AT_ONCE, Writer


def carry_over_corrections(store: Store, writer: Writer) -> None:
    """Call it when all documents are stored and none is judged, so that they still have their old cluster ids."""
    log = read_log(store)
    successors = _last_stand_ins(log.events)
    names = sorted({*log.named, *successors.values()} - {""})
    cluster_of = {entry.id: entry.placement.cluster for entry in store.entries("id", names)} if names else {}

    absent = tuple(sorted(log.named & successors.keys() - cluster_of.keys()))
    if absent:
        with writer.transaction(judge=False) as transaction:
            transaction.append(Event("returned", absent))
            stand_ins = tuple(_first_stored(name, successors, cluster_of) for name in absent)
            transaction.append(Event("replaced", absent, stand_ins))
    rewrite_events(store, _merges_over_splits(read_log(store), cluster_of))
    _fingerprint_deleted(writer, log)


def _last_stand_ins(events: Sequence[Event]) -> dict[str, str]:
    """Format 2 kept one stand-in for each document, and did not log it again when the document left a second time."""
    stand_ins: dict[str, str] = {}
    for event in events:
        pairs = dict(zip(event.documents, event.others, strict=False))
        if event.kind == "replaced":
            stand_ins |= pairs
        elif event.kind == "moved":
            stand_ins = {pairs.get(name, name): pairs.get(other, other) for name, other in stand_ins.items()}
    return stand_ins


def _first_stored(name: str, successors: Mapping[str, str], stored: Mapping[str, str]) -> str:
    """A stand-in that left had a stand-in of its own. Gives "" if all are gone."""
    passed = set()
    while name and name not in stored:
        passed.add(name)
        name = "" if successors.get(name) in passed else successors.get(name, "")
    return name


def _merges_over_splits(log: Log, cluster_of: Mapping[str, str]) -> dict[str, Event]:
    """A merge joined whole clusters, and so overruled older splits. Now it must name all whom it rejoined."""
    corrections = list(map(log.applied, log.corrections.values()))
    merges: dict[str, list[tuple[str, tuple[str, ...]]]] = {}  # the id and the documents of each, by cluster
    rewritten: dict[str, Event] = {}
    for one in reversed(corrections):
        clusters = {cluster_of[name] for name in one.documents if name in cluster_of}
        for cluster in clusters if one.kind == "same" else ():
            merges.setdefault(cluster, []).append((one.id, one.documents))
        for cluster in sorted(clusters & merges.keys()) if one.kind == "different" else ():
            if any(cluster_of.get(name) == cluster for name in one.others):
                # Undoing the merge that brought the pages back must let the split hold again.
                number, _ = max(merges[cluster], key=lambda merge: not set(one.documents).isdisjoint(merge[1]))
                event = rewritten.get(number, log.events[int(number) - 1])
                rejoined = (name for name in one.names if cluster_of.get(name) == cluster)
                others = dict.fromkeys(name for name in (*event.others, *rejoined) if name not in event.documents)
                rewritten[number] = replace(event, others=tuple(others))
    return rewritten


def _fingerprint_deleted(writer: Writer, log: Log) -> None:
    """Format 2's tombstones have no fingerprints, by which a deleted page is known when it moves."""
    deleted = iter(log.deleted)
    while ids := list(islice(deleted, DOCUMENTS_AT_ONCE)):
        with writer.transaction(judge=False) as transaction:
            tombstones = read_tombstones(transaction, ids)
            documents = list(read_deleted(transaction, list(tombstones)).values())
            for entry in new_entries(documents, transaction.settings):
                tombstone = replace(tombstones[entry.id], fingerprint=entry.fingerprint)
                transaction.write_rows(TOMBSTONES, {entry.id: as_json(tombstone)})
