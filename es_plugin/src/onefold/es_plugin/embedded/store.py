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
from onefold.es_plugin.embedded.connection import Connection, integers, packed, slots
from onefold.es_plugin.embedded.database import PATIENCE_SECONDS, Database
from onefold.es_plugin.embedded.hashes import hashes_row
from onefold.es_plugin.embedded.rows import ENTRIES_AT_ONCE, damaged, read_documents, read_entries, write_entries
from onefold.es_plugin.embedded.search import EmbeddedBackend
from onefold.es_plugin.embedded.vocabulary import VocabularyWriter
from onefold.es_plugin.storage.encoding import as_json
from onefold.es_plugin.storage.entry import Entry, Record
from onefold.es_plugin.storage.protocol import Lookup, Rejection, Work


class EmbeddedStore:
    """Implements `Store`. `patience` is how many seconds a write waits for another process's."""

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
            (meta,) = db.row("SELECT meta FROM state")
        if meta is None and initial is not None:
            with self._database.writing() as db:
                db.execute("UPDATE state SET meta = ifnull(meta, ?)", [as_json(dict(initial))])
            return self.meta()
        return msgspec.json.decode(meta or "{}", type=dict[str, Any])

    def set_meta(self, meta: Mapping[str, Any]) -> None:
        with self._database.writing() as db:
            db.execute("UPDATE state SET meta = ?", [as_json(dict(meta))])

    def put(self, records: Sequence[Record], marks: Sequence[int]) -> list[Rejection]:
        latest = {record.entry.id: record for record in records}
        # Made before the lock is taken, so that other writers need not wait for it.
        documents_by_word: Counter[str] = Counter()
        prepared = {id: indexing.prepare(record.document, documents_by_word) for id, record in latest.items()}
        compressed = dict(zip(latest, texts.pack(record.document for record in latest.values()), strict=True))
        with self._change(marks) as (db, clock):
            versions = {id: record.entry.version for id, record in latest.items() if record.entry.version is not None}
            stored = read_entries(db, "id", list(versions), fingerprints=False).values()
            for id, _ in versions.items() - {(entry.id, entry.version) for entry in stored}:
                del latest[id]
            ranks = [record.entry.rank for record in latest.values()]
            owners = dict(db.among("SELECT rank, id FROM entries WHERE rank IN ({})", ranks))
            rejections = [
                Rejection(record.entry.id, f"its rank is that of the document {owner!r}: give it another id")
                for id, record in latest.items()
                if (owner := owners.setdefault(record.entry.rank, id)) != id
            ]
            ids = [id for id, record in latest.items() if owners[record.entry.rank] == id]
            _remove(db, ids)
            # A replacement gets a new number, so that the word index is appended to.
            (last,) = db.row("SELECT last_number FROM state")
            db.execute("UPDATE state SET last_number = ?", [last + len(ids)])
            numbered = [(number, latest[id]) for number, id in enumerate(ids, last + 1)]
            write_entries(db, {n: one.entry for n, one in numbered}, clock)
            db.insert("INSERT INTO texts VALUES {}", [(n, compressed[one.entry.id]) for n, one in numbered])
            db.insert("INSERT INTO fingerprints VALUES {}", [(n, one.entry.fingerprint) for n, one in numbered])
            db.insert("INSERT INTO hashes VALUES {}", [(n, *hashes_row(one)) for n, one in numbered])
            db.insert("INSERT INTO waiting VALUES {}", [(n, one.entry.rank, packed(one.keys)) for n, one in numbered])
            indexing.add(db, [(n, one.entry, prepared[one.entry.id]) for n, one in numbered])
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
                    current[number] = new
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
            found = read_entries(db, by, _plain(values) if by == "rank" else values)
            # A damaged document must not pass for unchanged when it is added again.
            for number in damaged(db, list(found)) if by == "id" else ():
                found[number] = replace(found[number], content="")
        return list(found.values())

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
            return read_documents(db, ids)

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
                    entries = read_entries(db, "number", numbers)
                    last = db.row(f"SELECT {columns} FROM entries WHERE number = ?", numbers[-1:])
                condition = f"WHERE ({columns}) > ({slots(len(last))})"
                yield from (entries[number] for number in numbers)

    def count(self) -> int:
        with self._database.reading() as db:
            return int(db.row("SELECT count(*) FROM entries")[0])

    def add_notes(self, kind: str, notes: Mapping[str, str]) -> None:
        with self._database.writing() as db:
            db.insert("INSERT OR REPLACE INTO notes VALUES {}", [(kind, id, note) for id, note in notes.items()])

    def add_note_once(self, kind: str, key: str, note: str) -> str:
        with self._database.writing() as db:
            db.execute("INSERT OR IGNORE INTO notes VALUES (?, ?, ?)", [kind, key, note])
            return str(db.row("SELECT note FROM notes WHERE kind = ? AND id = ?", [kind, key])[0])

    def read_notes(self, kind: str, keys: Sequence[str]) -> dict[str, str]:
        with self._database.reading() as db:
            return dict(db.among("SELECT id, note FROM notes WHERE kind = ? AND id IN ({})", keys, before=[kind]))

    def notes(self, kind: str, prefix: str = "") -> Iterator[tuple[str, str]]:
        statement = "SELECT id, note FROM notes WHERE kind = ?1 AND id >= ?2 AND id < ?2 || x'F5' ORDER BY id"
        with self._database.reading() as db:
            yield from db.execute(statement, [kind, prefix])  # no character of UTF-8 begins as high as F5

    def remove_notes(self, kind: str, keys: Sequence[str]) -> None:
        with self._database.writing() as db:
            db.among("DELETE FROM notes WHERE kind = ? AND id IN ({})", keys, before=[kind])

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


def _remove(db: Connection, ids: Sequence[str]) -> None:
    numbers = dict(db.among("SELECT id, number FROM entries WHERE id IN ({})", ids))
    if not numbers:
        return
    documents = read_documents(db, list(numbers))
    indexing.remove(db, {number: documents.get(id) for id, number in numbers.items()})
    gone = list(numbers.values())
    postings.forget(db, numbers)
    for table in "texts", "fingerprints", "hashes", "entries":
        db.among(f"DELETE FROM {table} WHERE number IN ({{}})", gone)
