"""Adds, changes and removes documents in all the tables at once, inside a writer's transaction."""

from collections import Counter
from collections.abc import Mapping, Sequence
from contextlib import nullcontext

from msgspec.structs import replace

from onefold.es_plugin.embedded import indexing, postings, texts
from onefold.es_plugin.embedded.checksums import DamagedValueError, sealed
from onefold.es_plugin.embedded.connection import Connection, packed
from onefold.es_plugin.embedded.entries import read_entries, write_entries
from onefold.es_plugin.embedded.hashes import hashes_row
from onefold.es_plugin.embedded.vocabulary import VocabularyWriter
from onefold.es_plugin.storage.entry import Entry, Record
from onefold.es_plugin.storage.protocol import Rejection


def put_records(db: Connection, records: Sequence[Record], clock: int, vocabulary: VocabularyWriter) -> list[Rejection]:
    admitted, rejections = _admit(db, {record.entry.id: record for record in records})
    remove_documents(db, [record.entry.id for record in admitted])
    numbered, documents_by_word = _numbered(db, admitted), Counter[str]()
    with db.inserting_behind() if indexing.is_large(admitted) else nullcontext():
        values = indexing.add_words(db, numbered, documents_by_word)  # first, as it takes SQLite longest
        _insert(db, numbered, clock)
        vocabulary.add(db, documents_by_word)
    indexing.add_fields(db, values)
    if postings.count_waiting(db) > postings.WAITING_IN_A_LOAD:
        postings.file_waiting(db)
    return rejections


def change_entries(db: Connection, entries: Sequence[Entry], clock: int) -> list[str]:
    """Returns the ids of those that have changed or gone since they were read."""
    found = read_entries(db, "id", [entry.id for entry in entries], fingerprints=False)
    stored = {entry.id: (number, entry) for number, entry in found.items()}
    current, stale = {}, []
    for new in entries:
        number, old = stored.get(new.id, (0, None))
        if old is None or old.version != new.version:
            stale.append(new.id)
        else:
            current[number] = replace(new, rank=old.rank, url=old.url, site=old.site, published=old.published)
    _check_gone(db, [entry for entry in entries if entry.id not in stored])
    write_entries(db, current, clock)
    indexing.update(db, current)
    return stale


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


def _admit(db: Connection, records: Mapping[str, Record]) -> tuple[list[Record], list[Rejection]]:
    """Leaves out those whose versions are out of date, and rejects those whose ranks are taken."""
    versioned = [id for id, record in records.items() if record.entry.version is not None]
    versions = {entry.id: entry.version for entry in read_entries(db, "id", versioned, fingerprints=False).values()}
    owners = _ids_by_rank(db, [record.entry for record in records.values()])
    admitted, rejections = [], []
    for id, record in records.items():
        if record.entry.version != versions.get(id):
            continue
        if (owner := owners.setdefault(record.entry.rank, id)) == id:
            admitted.append(record)
        else:
            rejections.append(Rejection(id, f"its rank is that of the document {owner!r}: give it another id"))
    return admitted, rejections


def _numbered(db: Connection, records: Sequence[Record]) -> dict[int, Record]:
    """A replacement gets a new number, so that the word index is appended to."""
    (last,) = db.row("SELECT last_number FROM state")
    db.execute("UPDATE state SET last_number = ?", [last + len(records)])
    return dict(enumerate(records, last + 1))


def _insert(db: Connection, records: Mapping[int, Record], clock: int) -> None:
    numbered, compressed = records.items(), texts.pack(record.document for record in records.values())
    write_entries(db, {n: one.entry for n, one in numbered}, clock)
    db.insert("INSERT INTO texts VALUES {}", list(zip(records, compressed, strict=True)))
    db.insert("INSERT INTO fingerprints VALUES {}", [(n, sealed(one.entry.fingerprint)) for n, one in numbered])
    db.insert("INSERT INTO hashes VALUES {}", [(n, *hashes_row(one)) for n, one in numbered])
    db.insert("INSERT INTO waiting VALUES {}", [(n, one.entry.rank, packed(one.keys)) for n, one in numbered])


def _check_gone(db: Connection, entries: Sequence[Entry]) -> None:
    """Settling would try for ever to change an entry that only a damaged index of ids lacks."""
    owners = _ids_by_rank(db, entries)
    for entry in entries:
        if owners.get(entry.rank) == entry.id:
            raise DamagedValueError(f"the index of ids lacks {entry.id!r:.200}")


def _ids_by_rank(db: Connection, entries: Sequence[Entry]) -> dict[int, str]:
    return dict(db.among("SELECT rank, id FROM entries WHERE rank IN ({})", [entry.rank for entry in entries]))
