"""Adds, changes and removes documents in all the tables at once, inside a writer's transaction."""

from collections import Counter
from collections.abc import Mapping, Sequence
from contextlib import nullcontext

from onefold.es_plugin.embedded import indexing, postings, texts
from onefold.es_plugin.embedded.checksums import DamagedValueError, sealed
from onefold.es_plugin.embedded.connection import Connection, packed
from onefold.es_plugin.embedded.entries import write_entries
from onefold.es_plugin.embedded.hashes import hashes_row
from onefold.es_plugin.embedded.vocabulary import VocabularyWriter
from onefold.es_plugin.storage.entry import Entry, Record
from onefold.es_plugin.storage.protocol import Rejection


def put_records(db: Connection, records: Sequence[Record], vocabulary: VocabularyWriter) -> list[Rejection]:
    admitted, rejections = _admit(db, records)
    remove_documents(db, [record.entry.id for record in admitted])
    numbered, documents_by_word = _numbered(db, admitted), Counter[str]()
    with db.inserting_behind() if indexing.is_large(admitted) else nullcontext():
        values = indexing.add_words(db, numbered, documents_by_word)  # first, as it takes SQLite longest
        _insert(db, numbered)
        vocabulary.add(db, documents_by_word)
    indexing.add_fields(db, values)
    return rejections


def update_entries(db: Connection, entries: Sequence[Entry]) -> None:
    numbers = dict(db.among("SELECT id, number FROM entries WHERE id IN ({})", [entry.id for entry in entries]))
    for entry in entries:
        if entry.id not in numbers:  # it was read under the same lock, by its sort key or its cluster
            raise DamagedValueError(f"the index of ids lacks {entry.id!r:.200}")
    write_entries(db, numbered := {numbers[entry.id]: entry for entry in entries})
    indexing.update(db, numbered)


def remove_documents(db: Connection, ids: Sequence[str]) -> None:
    numbers = dict(db.among("SELECT id, number FROM entries WHERE id IN ({})", ids))
    if not numbers:
        return
    documents = texts.read_documents(db, list(numbers))
    indexing.remove(db, {number: documents.get(id) for id, number in numbers.items()})
    gone = list(numbers.values())
    postings.forget(db, numbers)
    for table in "texts", "fingerprints", "hashes", "entries":
        db.among(f"DELETE FROM {table} WHERE number IN ({{}})", gone)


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


def _insert(db: Connection, records: Mapping[int, Record]) -> None:
    numbered, compressed = records.items(), texts.pack(record.document for record in records.values())
    write_entries(db, {n: one.entry for n, one in numbered})
    db.insert("INSERT INTO texts VALUES {}", list(zip(records, compressed, strict=True)))
    db.insert("INSERT INTO fingerprints VALUES {}", [(n, sealed(one.entry.fingerprint)) for n, one in numbered])
    db.insert("INSERT INTO hashes VALUES {}", [(n, *hashes_row(one)) for n, one in numbered])
    db.insert("INSERT INTO waiting VALUES {}", [(n, one.entry.sort_key, packed(one.keys)) for n, one in numbered])
