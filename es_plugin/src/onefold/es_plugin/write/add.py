"""Writes a batch of documents to a store, and says what became of each."""

from collections.abc import Collection, Mapping, Sequence
from itertools import islice
from typing import Any

from msgspec.structs import replace

from onefold.dedup_core.document import Document
from onefold.dedup_core.fingerprint.likeness import digest
from onefold.dedup_core.judge.profile import Genre
from onefold.dedup_core.settings import Settings
from onefold.es_plugin.results import Added
from onefold.es_plugin.storage.entry import Entry, Record
from onefold.es_plugin.storage.file_store import damaged_among
from onefold.es_plugin.storage.log import Event, append, read_log
from onefold.es_plugin.storage.protocol import Store, tries
from onefold.es_plugin.write.absent import erase_deleted, keep_deleted, read_deleted
from onefold.es_plugin.write.arrival import Arrival
from onefold.es_plugin.write.conditional_writes import amend, put_records
from onefold.es_plugin.write.dropped import (
    Dropped,
    dropped_for,
    forget_dropped,
    keepers_among,
    read_dropped,
    write_dropped,
)
from onefold.es_plugin.write.first_ids import first_ids
from onefold.es_plugin.write.marks import dependents
from onefold.es_plugin.write.records import content_hash, make_records, ordered

_COPIES_AT_ONCE = 500  # whole documents


def add(
    store: Store, settings: Settings, documents: Sequence[Document],
    *, judge: bool = True, drop_copies: bool = False, skip_deleted: bool = False,
) -> list[Added]:  # fmt: skip
    latest, log = {document.id: document for document in documents}, read_log(store)
    deleted = [name for name in latest if name in log.deleted]
    outcomes: dict[str, Added] = {}
    if deleted and skip_deleted:
        # `undo` then restores the page as it is now. One whose text was erased stays erased.
        kept = read_deleted(store, deleted)
        keep_deleted(store, (latest[name] for name in kept if latest[name] != kept[name]))
        outcomes = {name: Added(name, "", deleted=True) for name in deleted}
    elif deleted:
        append(store, Event("restored", tuple(deleted)))
    arriving = [document for name, document in latest.items() if name not in outcomes]
    outcomes |= _Addition(store, settings, judge=judge, drop_copies=drop_copies).write(arriving)
    if not skip_deleted:
        erase_deleted(store, deleted)
    note_rejections(store, {name: outcome.rejected for name, outcome in outcomes.items() if outcome.rejected})
    return [outcomes[document.id] for document in documents]


def note_rejections(store: Store, reasons: Mapping[str, str]) -> None:
    if reasons:
        store.add_notes("rejected", reasons)


def reconsider_dropped(store: Store, settings: Settings, ids: Sequence[str], *, leaving: bool = False) -> None:
    """Store these documents' dropped copies, but for those that may be dropped again; if `leaving`, for others."""
    copies = (copy.document for keeper in keepers_among(store, ids) for copy in dropped_for(store, keeper))
    addition = _Addition(store, settings, drop_copies=True, fetched=False, leaving=set(ids) if leaving else ())
    while batch := list(islice(copies, _COPIES_AT_ONCE)):
        addition.write(batch)


def store_dropped(store: Store, settings: Settings, ids: Sequence[str]) -> bool:
    """Store those of these documents that were dropped. Says whether there were any."""
    copies = [copy.document for copy in read_dropped(store, ids).values() if copy.crawled]
    _Addition(store, settings, fetched=False).write(copies)
    return bool(copies)


def _added(entry: Entry, **outcome: Any) -> Added:
    outcome = {"copy": bool(entry.group), "cluster": entry.placement.cluster, **outcome}
    return Added(entry.id, no_text=entry.placement.genre == Genre.NO_TEXT, **outcome)


class _Addition:
    """`fetched` says that the documents come from outside, not from the notes. None is dropped for one of `leaving`."""

    def __init__(
        self, store: Store, settings: Settings,
        *, judge: bool = True, drop_copies: bool = False, fetched: bool = True, leaving: Collection[str] = (),
    ) -> None:  # fmt: skip
        self._store, self._settings = store, settings
        self._judge, self._drop_copies, self._fetched, self._leaving = judge, drop_copies, fetched, leaving
        self._outcomes: dict[str, Added] = {}

    def write(self, documents: Sequence[Document]) -> dict[str, Added]:
        # A stored document is replaced only as it was read, or what settling wrote meanwhile would be lost.
        for _ in tries():
            if not documents:
                break
            documents = self._try(documents)
        return self._outcomes

    def _try(self, documents: Sequence[Document]) -> list[Document]:
        """Returns those that another process changed meanwhile."""
        store, settings = self._store, self._settings
        previous = {entry.id: entry for entry in store.entries("id", [document.id for document in documents])}
        if previous and not self._fetched:  # a crash left notes of copies that are stored, perhaps newer
            forget_dropped(store, list(read_dropped(store, list(previous)).values()))
            documents = [document for document in documents if document.id not in previous]
        if not (documents := self._without_unchanged(documents, previous)):
            return []
        records = make_records(documents, settings, previous)
        replaced = [previous[document.id] for document in documents if document.id in previous]
        keepers = keepers_among(store, [entry.id for entry in replaced])
        texts = {record.entry.id: digest(record.entry.fingerprint) for record in records} if keepers else {}
        edited = [name for name in keepers if texts[name] != digest(previous[name].fingerprint)]
        reconsider_dropped(store, settings, edited, leaving=True)

        was_dropped = read_dropped(store, [document.id for document in documents if document.id not in previous])
        records = [self._resumed(record, was_dropped) for record in first_ids(store, settings, records, previous)]
        dropped: list[Dropped] = []
        if self._judge or self._drop_copies:
            records, dropped = self._admit(records, previous)
        else:
            for record in records:
                self._outcomes[record.entry.id] = _added(record.entry, new=record.entry.id not in previous)
        marks = [record.entry.rank for record in records] + dependents(store, replaced)
        rejected, overtaken = put_records(store, records, marks) if records else ({}, [])
        self._outcomes |= {name: Added(name, "", rejected=reason) for name, reason in rejected.items()}

        write_dropped(store, [copy for copy in dropped if copy != was_dropped.get(copy.document.id)])
        keys = {copy.key for copy in dropped}
        outdated = [copy for name, copy in was_dropped.items() if copy.key not in keys and name not in rejected]
        forget_dropped(store, outdated, dropped_again=(copy.document.id for copy in dropped))
        reconsider_dropped(store, settings, sorted(set(keepers).difference(edited)))
        return [document for document in documents if document.id in overtaken]

    def _without_unchanged(self, documents: Sequence[Document], previous: Mapping[str, Entry]) -> list[Document]:
        unchanged = {
            document.id: entry
            for document in documents
            if (entry := previous.get(document.id)) and entry.content == content_hash(document)
        }
        for name in damaged_among(self._store, list(unchanged)):
            del unchanged[name]
        self._outcomes |= {name: _added(entry, unchanged=True) for name, entry in unchanged.items()}
        back = [name for name, entry in unchanged.items() if entry.missing]
        amend(self._store, self._settings, back, lambda entry: replace(entry, missing=False))
        return [document for document in documents if document.id not in unchanged]

    def _resumed(self, record: Record, was_dropped: Mapping[str, Dropped]) -> Record:
        """A copy that was dropped keeps what was known of it."""
        copy = was_dropped.get(record.entry.id)
        if copy is None or not copy.crawled:
            return record
        changed = copy.crawled if copy.document == record.document else record.entry.changed
        entry = replace(record.entry, crawled=copy.crawled, changed=changed, missing=copy.missing and not self._fetched)
        return replace(record, entry=ordered(entry, self._settings))

    def _admit(self, records: Sequence[Record], previous: Mapping[str, Entry]) -> tuple[list[Record], list[Dropped]]:
        staying = {
            entry.id
            for entry in (record.entry for record in records)
            if entry.id in previous and entry.placement.cluster == previous[entry.id].placement.cluster
        }
        arrival = Arrival(self._store, records, self._settings, read_log(self._store), staying)
        admitted, dropped = [], []
        for record in records:
            entry, copy = record.entry, arrival.earlier_copy(record.entry)
            new, cluster = entry.id not in previous, (copy or entry).placement.cluster
            if self._drop_copies and new and copy and (keeper := arrival.keeper(record, copy, self._leaving)):
                dropped.append(Dropped(record.document, keeper, entry.crawled, entry.missing))
                self._outcomes[entry.id] = Added(entry.id, cluster, copy=True, dropped_for=keeper, new=True)
            else:
                admitted.append(replace(record, entry=arrival.admit(entry, copy)))
                self._outcomes[entry.id] = _added(arrival.judged(entry), cluster=cluster, copy=bool(copy), new=new)
        return admitted, dropped
