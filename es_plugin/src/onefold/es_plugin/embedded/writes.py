"""Adds, changes and removes documents in all the tables at once, inside a writer's transaction."""

from collections.abc import Mapping, Sequence
from contextlib import nullcontext

from onefold.es_plugin.embedded import facts, fields, postings, texts, words
from onefold.es_plugin.embedded.checksums import DamagedValueError, sealed
from onefold.es_plugin.embedded.connection import Connection
from onefold.es_plugin.embedded.entries import read_entries, write_entries
from onefold.es_plugin.embedded.sentences import write_sentences
from onefold.es_plugin.embedded.vocabulary import VocabularyWriter
from onefold.es_plugin.query.fields import field_values
from onefold.es_plugin.query.languages import language_of
from onefold.es_plugin.storage.entry import Entry, Record
from onefold.es_plugin.storage.protocol import Rejection

LARGE_BATCH = 500_000  # characters, from which a second thread pays


def put_records(db: Connection, records: Sequence[Record], vocabulary: VocabularyWriter) -> list[Rejection]:
    admitted, rejections = _admit(db, records)
    if not admitted:
        return rejections
    remove_documents(db, [record.entry.id for record in admitted])
    numbered = _numbered(db, admitted)
    is_large = sum(len(record.document.text) for record in admitted) > LARGE_BATCH
    with db.inserting_behind() if is_large else nullcontext():
        # First what is quick to make and slow to insert, so that SQLite never waits for rows.
        _insert_entries(db, {number: record.entry for number, record in numbered.items()})
        _index_texts(db, numbered, vocabulary)
        write_sentences(db, numbered)
        texts.write_documents(db, {number: record.document for number, record in numbered.items()})
        values = {number: field_values(record.document) for number, record in numbered.items()}
    fields.add_fields(db, values)
    return rejections


def update_entries(db: Connection, entries: Sequence[Entry]) -> None:
    numbers = dict(db.among("SELECT id, number FROM entries WHERE id IN ({})", [entry.id for entry in entries]))
    for entry in entries:
        if entry.id not in numbers:  # it was read under the same lock, by its sort key or its cluster
            raise DamagedValueError(f"the index of ids lacks {entry.id!r:.200}")
    write_entries(db, numbered := {numbers[entry.id]: entry for entry in entries})
    facts.update_facts(db, numbered)


def remove_documents(db: Connection, ids: Sequence[str]) -> None:
    if not (entries := read_entries(db, "id", ids)):
        return
    documents = texts.read_documents(db, [entry.id for entry in entries.values()])
    known = fields.remove_fields(db, {number: documents.get(entry.id) for number, entry in entries.items()})
    words.remove_words(db, known, entries.keys() - known.keys())
    facts.remove_facts(db, list(entries))
    postings.remove_keys(db, entries)
    for table in "texts", "fingerprints", "sentences", "entries":
        db.among(f"DELETE FROM {table} WHERE number IN ({{}})", list(entries))


def _admit(db: Connection, records: Sequence[Record]) -> tuple[list[Record], list[Rejection]]:
    """Rejects those whose sort keys are taken."""
    owners = dict(
        db.among("SELECT sort_key, id FROM entries WHERE sort_key IN ({})", [one.entry.sort_key for one in records])
    )
    admitted, rejections = [], []
    for record in records:
        if (owner := owners.setdefault(record.entry.sort_key, record.entry.id)) == record.entry.id:
            admitted.append(record)
        else:
            reason = f"its sort key is that of the document {owner!r}: give it another id"
            rejections.append(Rejection(record.entry.id, reason))
    return admitted, rejections


def _numbered(db: Connection, records: Sequence[Record]) -> dict[int, Record]:
    """A replacement gets a new number, so that the word index is appended to."""
    (last,) = db.row("SELECT last_number FROM state")
    db.execute("UPDATE state SET last_number = ?", [last + len(records)])
    return dict(enumerate(records, last + 1))


def _insert_entries(db: Connection, entries: Mapping[int, Entry]) -> None:
    write_entries(db, entries)
    db.insert("INSERT INTO fingerprints VALUES {}", [(n, sealed(entry.fingerprint)) for n, entry in entries.items()])
    postings.add_keys(db, entries)


def _index_texts(db: Connection, records: Mapping[int, Record], vocabulary: VocabularyWriter) -> None:
    lengths, documents_by_word = words.add_words(db, {number: record.document for number, record in records.items()})
    vocabulary.add(db, documents_by_word)
    rows = [
        facts.facts_of(number, record.entry, length, language_of(record.document).encode("ascii", "ignore"))
        for (number, record), length in zip(records.items(), lengths, strict=True)
    ]
    facts.add_facts(db, rows)
