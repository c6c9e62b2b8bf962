"""The embedded store: documents, keys, clusters and the search index in one SQLite file, changed in one transaction."""

import os
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, nullcontext, suppress
from typing import Any, Literal

import msgspec

from onefold.dedup_core.document import Document
from onefold.dedup_core.errors import StoreError
from onefold.es_plugin.embedded import postings, texts
from onefold.es_plugin.embedded.checksums import DamagedValueError
from onefold.es_plugin.embedded.connection import Connection, integers, slots
from onefold.es_plugin.embedded.database import PATIENCE_SECONDS, Database
from onefold.es_plugin.embedded.entries import ENTRIES_AT_ONCE, read_entries
from onefold.es_plugin.embedded.indexing import is_large, merge_segments
from onefold.es_plugin.embedded.notes import notes_with_prefix, read_meta, read_notes, write_meta, write_notes
from onefold.es_plugin.embedded.scrubbing import forget_deleted
from onefold.es_plugin.embedded.search import EmbeddedBackend
from onefold.es_plugin.embedded.vocabulary import VocabularyWriter
from onefold.es_plugin.embedded.writes import change_entries, put_records, remove_documents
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
        self._loaded = False  # whether it has written a large batch
        self._own_changes = 0  # each moves the clock by one
        self._vocabulary = VocabularyWriter()
        self._last_look_up: tuple[object, list[Entry]] = None, []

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
        with self._change(marks) as (db, clock):
            rejections = put_records(db, records, clock, self._vocabulary)
        self._loaded = self._loaded or is_large(records)
        return rejections

    def delete(self, ids: Sequence[str], marks: Sequence[int]) -> None:
        with self._change(marks) as (db, _):
            remove_documents(db, ids)

    def commit(self, entries: Sequence[Entry], marks: Sequence[int], done: Work | None = None) -> list[str]:
        with self._change(marks) as (db, clock):
            stale = change_entries(db, entries, clock)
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
            if by == "id":
                return self._entries_by_id(db, values)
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
        if self._loaded:
            self._loaded = False
            with suppress(StoreError), self._database.writing() as db:  # it only makes searching faster
                merge_segments(db)
        self._database.close()

    def _entries_by_id(self, db: Connection, ids: Sequence[str] | Sequence[int]) -> list[Entry]:
        """A load asks twice for each batch: to choose the documents' ids, and to add them."""
        question, (asked, answer) = (db.row("SELECT stamp FROM state"), frozenset(ids)), self._last_look_up
        if question != asked:
            answer = list(read_entries(db, "id", ids).values())
            self._last_look_up = question, answer
        return answer.copy()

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
