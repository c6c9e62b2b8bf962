"""The embedded store: documents, keys, clusters and the search index in one SQLite file, changed in one transaction."""

import os
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, nullcontext
from typing import Any, Literal

import msgspec
from msgspec.structs import replace

from onefold.dedup_core.document import Document
from onefold.es_plugin.embedded import indexing, postings, texts
from onefold.es_plugin.embedded.checksums import DamagedValueError, sealed
from onefold.es_plugin.embedded.connection import Connection, integers, packed, slots
from onefold.es_plugin.embedded.database import PATIENCE_SECONDS, Database
from onefold.es_plugin.embedded.entries import ENTRIES_AT_ONCE, read_entries, write_entries
from onefold.es_plugin.embedded.hashes import hashes_row
from onefold.es_plugin.embedded.notes import notes_with_prefix, read_meta, read_notes, write_meta, write_notes
from onefold.es_plugin.embedded.scrubbing import forget_deleted
from onefold.es_plugin.embedded.search import EmbeddedBackend
from onefold.es_plugin.embedded.vocabulary import VocabularyWriter
from onefold.es_plugin.storage.encoding import as_json
from onefold.es_plugin.storage.entry import Entry, Record
from onefold.es_plugin.storage.protocol import Lookup, Rejection, Work


class EmbeddedStore:
    """Implements `Store` and `FileStore`. `patience` is how many seconds a write waits for another process's."""

    def __init__(
        self, path: str | os.PathLike[str], *, create: bool = False, patience: float = PATIENCE_SECONDS
    ) -> None:
        self._database = Database(path, create=create, patience=patience)
        self._writer = False
        self._own_changes = 0  # each moves the clock by one
        self._vocabulary = VocabularyWriter()

    @property
    def address(self) -> str:
        return self._database.name

    def backend(self) -> EmbeddedBackend:
        return EmbeddedBackend(self._database)

    def meta(self, initial: Mapping[str, Any] | None = None) -> dict[str, Any]:
        with self._database.reading() as db:
            meta = read_meta(db)
        if meta is None and initial is not None:
            with self._database.writing() as db:
                write_meta(db, meta := read_meta(db) or as_json(dict(initial)))
        return msgspec.json.decode(meta or "{}", type=dict[str, Any])

    def set_meta(self, meta: Mapping[str, Any]) -> None:
        with self._database.writing() as db:
            write_meta(db, as_json(dict(meta)))

    def put(self, records: Sequence[Record], marks: Sequence[int]) -> list[Rejection]:
        latest = {record.entry.id: record for record in records}
        documents, documents_by_word = [record.document for record in latest.values()], Counter[str]()
        with indexing.preparing(documents, documents_by_word) as parts:
            compressed = dict(zip(latest, texts.pack(documents), strict=True))
            with self._change(marks) as (db, clock):
                admitted, rejections = _admit(db, latest)
                _remove(db, [record.entry.id for record in admitted])
                numbers = _insert(db, admitted, compressed, clock)
                for part in parts:
                    indexing.add(db, [(numbers[id], latest[id].entry, part[id]) for id in part if id in numbers])
                self._vocabulary.add(db, documents_by_word)
                if postings.count_waiting(db) > postings.WAITING_IN_A_LOAD:
                    postings.file_waiting(db)
        return rejections

    def delete(self, ids: Sequence[str], marks: Sequence[int]) -> None:
        with self._change(marks) as (db, _):
            _remove(db, ids)

    def commit(self, entries: Sequence[Entry], marks: Sequence[int], done: Work | None = None) -> list[str]:
        with self._change(marks) as (db, clock):
            found = read_entries(db, "id", [entry.id for entry in entries], fingerprints=False)
            stored = {entry.id: (number, entry) for number, entry in found.items()}
            current, stale = {}, []
            for new in entries:
                number, old = stored.get(new.id, (0, None))
                if old is None or old.version != new.version:
                    stale.append(new.id)
                else:
                    current[number] = replace(new, rank=old.rank, url=old.url, site=old.site, published=old.published)
            # Settling would try such an entry again for ever.
            unfound = {entry.rank: entry.id for entry in entries if entry.id not in stored}
            for rank, id in db.among("SELECT rank, id FROM entries WHERE rank IN ({})", list(unfound)):
                if unfound.get(rank) == id:
                    raise DamagedValueError(f"the index of ids lacks {id!r:.200}")
            write_entries(db, current, clock)
            indexing.update(db, current)
            if done:
                db.among(f"DELETE FROM marks WHERE stamp <= {done.receipt:d} AND rank IN ({{}})", _plain(done.ranks))
        return stale

    def unsettled(self, limit: int) -> Work:
        self._writer = True
        with self._database.reading() as db:
            clock, ranks = db.row(
                "SELECT clock, (SELECT group_concat(rank) FROM (SELECT rank FROM marks ORDER BY rank LIMIT ?)) "
                "FROM state",
                [limit],
            )
        return Work(sorted(integers(ranks).tolist()), clock)

    def outside_writes(self) -> int:
        with self._database.reading() as db:
            return int(db.row("SELECT clock FROM state")[0]) - self._own_changes

    def postings(self, keys: Sequence[int], limit: int, lone: bool = False) -> tuple[Sequence[int], Sequence[int]]:
        with self._database.reading() as db:
            # A store that is only searched stays unwritten, and never waits for a writer.
            if not self._writer or postings.count_waiting(db) <= postings.WAITING_AT_A_LOOK_UP:
                return postings.look_up(db, keys, limit, lone)
        with self._database.writing() as db:
            postings.file_waiting(db)
        with self._database.reading() as db:
            return postings.look_up(db, keys, limit, lone)

    def entries(self, by: Lookup, values: Sequence[str] | Sequence[int]) -> list[Entry]:
        with self._database.reading() as db:
            if by == "cores":
                return list(read_entries(db, "cluster", values, condition='"group" IS NULL').values())
            return list(read_entries(db, by, _plain(values) if by == "rank" else values).values())

    def cluster_sizes(self, clusters: Sequence[str]) -> dict[str, int]:
        with self._database.reading() as db:
            return dict(db.among("SELECT cluster, count(*) FROM entries WHERE cluster IN ({}) GROUP BY 1", clusters))

    def urls(self, site: str) -> Iterator[str]:
        last = 0
        statement = f"SELECT number, url FROM entries WHERE site = ? AND number > ? ORDER BY 1 LIMIT {ENTRIES_AT_ONCE}"
        while True:
            with self._database.reading() as db:
                rows = db.execute(statement, [site, last]).fetchall()
            if not rows:
                return
            last = rows[-1][0]
            yield from (url for _, url in rows)

    def documents(self, ids: Sequence[str]) -> dict[str, Document]:
        with self._database.reading() as db:
            return texts.read_documents(db, ids)

    def scan(self, by: Literal["rank", "cluster"]) -> Iterator[Entry]:
        # Documents move between clusters, so that order needs one snapshot; but a snapshot makes the log grow.
        columns = "rank" if by == "rank" else 'cluster, "order", id'
        with self._database.reading() if by == "cluster" else nullcontext() as snapshot:
            condition, last = "", ()
            while True:
                with nullcontext(snapshot) if snapshot else self._database.reading() as db:
                    page = f"SELECT number FROM entries {condition} ORDER BY {columns} LIMIT {ENTRIES_AT_ONCE}"
                    numbers = [number for (number,) in db.execute(page, last)]
                    if not numbers:
                        return
                    entries = list(map(read_entries(db, "number", numbers).__getitem__, numbers))
                    before, last = last, db.row(f"SELECT {columns} FROM entries WHERE number = ?", numbers[-1:])
                    if last <= before:  # the scan would never end
                        raise DamagedValueError(f"the order of its entries by {by}")
                condition = f"WHERE ({columns}) > ({slots(len(last))})"
                yield from entries

    def count(self) -> int:
        with self._database.reading() as db:
            return int(db.row("SELECT count(*) FROM entries")[0])

    def add_notes(self, kind: str, notes: Mapping[str, str]) -> None:
        with self._database.writing() as db:
            write_notes(db, kind, notes)

    def add_note_once(self, kind: str, key: str, note: str) -> str:
        with self._database.writing() as db:
            if not (first := read_notes(db, kind, [key])):
                write_notes(db, kind, {key: note})
        return first.get(key, note)

    def read_notes(self, kind: str, keys: Sequence[str]) -> dict[str, str]:
        with self._database.reading() as db:
            return read_notes(db, kind, keys)

    def notes(self, kind: str, prefix: str = "") -> Iterator[tuple[str, str]]:
        with self._database.reading() as db:
            yield from notes_with_prefix(db, kind, prefix)

    def remove_notes(self, kind: str, keys: Sequence[str]) -> None:
        with self._database.writing() as db:
            db.among("DELETE FROM notes WHERE kind = ? AND id IN ({})", keys, before=[kind])

    def damaged(self, ids: Sequence[str]) -> set[str]:
        with self._database.reading() as db:
            return texts.damaged(db, ids)

    def scrub(self) -> None:
        self._vocabulary.forget()
        with self._change([]) as (db, _):
            forget_deleted(db)
        self._database.scrub()

    def close(self) -> None:
        self._database.close()

    @contextmanager
    def _change(self, marks: Sequence[int]) -> Iterator[tuple[Connection, int]]:
        """A write that sets `marks`, and its reading of the clock."""
        self._writer = True
        try:
            with self._database.writing() as db:
                db.execute("UPDATE state SET clock = clock + 1, stamp = random()")
                (clock,) = db.row("SELECT clock FROM state")
                statement = "INSERT OR REPLACE INTO marks SELECT value, ? FROM json_each(?)"
                db.execute(statement, [clock, as_json(_plain(marks))])
                yield db, clock
        except BaseException:
            self._vocabulary.forget()
            raise
        self._own_changes += 1


def _plain(ranks: Sequence[Any]) -> list[int]:
    """SQLite would take a numpy integer for a blob."""
    return list(map(int, ranks))


def _admit(db: Connection, records: Mapping[str, Record]) -> tuple[list[Record], list[Rejection]]:
    """Leaves out those whose versions are out of date, and rejects those whose ranks are taken."""
    versioned = [id for id, record in records.items() if record.entry.version is not None]
    versions = {entry.id: entry.version for entry in read_entries(db, "id", versioned, fingerprints=False).values()}
    ranks = [record.entry.rank for record in records.values()]
    owners = dict(db.among("SELECT rank, id FROM entries WHERE rank IN ({})", ranks))
    admitted, rejections = [], []
    for id, record in records.items():
        if record.entry.version != versions.get(id):
            continue
        if (owner := owners.setdefault(record.entry.rank, id)) == id:
            admitted.append(record)
        else:
            rejections.append(Rejection(id, f"its rank is that of the document {owner!r}: give it another id"))
    return admitted, rejections


def _insert(db: Connection, records: Sequence[Record], compressed: Mapping[str, bytes], clock: int) -> dict[str, int]:
    """Returns their numbers by id. A replacement gets a new one, so that the word index is appended to."""
    (last,) = db.row("SELECT last_number FROM state")
    db.execute("UPDATE state SET last_number = ?", [last + len(records)])
    numbered = list(enumerate(records, last + 1))
    write_entries(db, {n: one.entry for n, one in numbered}, clock)
    db.insert("INSERT INTO texts VALUES {}", [(n, compressed[one.entry.id]) for n, one in numbered])
    db.insert("INSERT INTO fingerprints VALUES {}", [(n, sealed(one.entry.fingerprint)) for n, one in numbered])
    db.insert("INSERT INTO hashes VALUES {}", [(n, *hashes_row(one)) for n, one in numbered])
    db.insert("INSERT INTO waiting VALUES {}", [(n, one.entry.rank, packed(one.keys)) for n, one in numbered])
    return {one.entry.id: n for n, one in numbered}


def _remove(db: Connection, ids: Sequence[str]) -> None:
    numbers = dict(db.among("SELECT id, number FROM entries WHERE id IN ({})", ids))
    if not numbers:
        return
    documents = texts.read_documents(db, list(numbers))
    indexing.remove(db, {number: documents.get(id) for id, number in numbers.items()})
    gone = list(numbers.values())
    postings.forget(db, numbers)
    for table in "texts", "fingerprints", "hashes", "entries":
        db.among(f"DELETE FROM {table} WHERE number IN ({{}})", gone)
