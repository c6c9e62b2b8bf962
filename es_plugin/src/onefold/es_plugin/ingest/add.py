"""Writes a batch of documents to a store, and says what became of each."""

from collections.abc import Sequence
from typing import Any

from onefold.dedup_core.clusters.membership import cluster_name
from onefold.dedup_core.document import Document
from onefold.dedup_core.judge.profile import Nature
from onefold.dedup_core.settings import Settings
from onefold.es_plugin.ingest.provisional import Arrival
from onefold.es_plugin.ingest.records import content_hash, make_records, put_records
from onefold.es_plugin.ingest.settle import dependents
from onefold.es_plugin.results import Added
from onefold.es_plugin.storage.entry import Entry
from onefold.es_plugin.storage.protocol import Store, tries


def _added(entry: Entry, **outcome: Any) -> Added:
    outcome = {"copy": entry.provisional != cluster_name(entry.id)} | outcome
    return Added(entry.id, entry.provisional, no_text=entry.placement.nature == Nature.NO_TEXT, **outcome)


def add(
    store: Store, settings: Settings, documents: Sequence[Document], *, judge: bool, drop_copies: bool
) -> list[Added]:
    waiting = {document.id: document for document in documents}
    outcomes: dict[str, Added] = {}
    # A stored document is replaced only as it was read, or a correction made meanwhile would be lost.
    for _ in tries():
        previous = {entry.id: entry for entry in store.entries("id", list(waiting))}
        for name, entry in previous.items():
            if entry.content == content_hash(waiting[name]):
                outcomes[name] = _added(entry, unchanged=True)
                del waiting[name]
        if not waiting:
            break
        records = make_records(list(waiting.values()), settings, previous)
        outcomes |= {record.entry.id: _added(record.entry) for record in records}
        if judge or drop_copies:
            arrival, arriving, records = Arrival(store, records, settings), records, []
            for record in arriving:
                name, copies = record.entry.id, arrival.earlier_copies(record)
                if drop_copies and name not in previous and (original := arrival.original(record)):
                    outcomes[name] = Added(name, copies[0].provisional, copy=True, dropped_for=original)
                else:
                    records.append(arrival.admit(record))
                    outcomes[name] = _added(records[-1].entry, copy=len(copies) > 1)
        replaced = [previous[name] for name in waiting if name in previous]
        marks = [record.entry.rank for record in records] + dependents(store, replaced)
        rejected, overtaken = put_records(store, records, marks)
        outcomes |= {name: Added(name, "", rejected=reason) for name, reason in rejected.items()}
        if not (waiting := {name: waiting[name] for name in overtaken}):
            break
    if rejected := {name: outcome.rejected for name, outcome in outcomes.items() if outcome.rejected}:
        store.add_notes("rejected", rejected)
    if dropped := {name: outcome.dropped_for for name, outcome in outcomes.items() if outcome.dropped_for}:
        store.add_notes("dropped", dropped)
    return [outcomes[document.id] for document in documents]
