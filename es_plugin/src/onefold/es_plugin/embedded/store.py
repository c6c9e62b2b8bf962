"""The embedded store: documents, keys, clusters and the search index in one SQLite file, changed in one transaction."""

import os
from collections.abc import Iterator, Mapping, Sequence
from contextlib import ExitStack, contextmanager, suppress
from typing import Any, Literal

import msgspec
from numpy.typing import ArrayLike

from onefold.dedup_core.document import Document
from onefold.dedup_core.errors import StoreError
from onefold.es_plugin.embedded import postings, texts
from onefold.es_plugin.embedded.connection import Connection, integers
from onefold.es_plugin.embedded.database import PATIENCE_SECONDS, Database
from onefold.es_plugin.embedded.entries import ENTRIES_AT_ONCE, read_entries
from onefold.es_plugin.embedded.search import EmbeddedBackend
from onefold.es_plugin.embedded.tables import (
    delete_rows,
    read_meta,
    read_rows,
    rows_with_prefix,
    write_meta,
    write_rows,
)
from onefold.es_plugin.embedded.vocabulary import VocabularyWriter
from onefold.es_plugin.embedded.words import merge_segments, scrub_words
from onefold.es_plugin.embedded.writes import put_records, remove_documents, update_entries
from onefold.es_plugin.storage.encoding import as_json
from onefold.es_plugin.storage.entry import Entry
from onefold.es_plugin.storage.protocol import Changes, Commit, Lookup, QueueItem, Rejection

_TICK = "UPDATE state SET clock = clock + 1, stamp = random()"
_ENQUEUE = "INSERT INTO queue VALUES {} ON CONFLICT (sort_key) DO UPDATE SET arrived = max(arrived, excluded.arrived)"


class EmbeddedStore:
    """Implements `Store`. A write gives up waiting when no other process has committed for `patience` seconds."""

    def __init__(
        self, path: str | os.PathLike[str], *, create: bool = False, patience: float = PATIENCE_SECONDS
    ) -> None:
        self._database = Database(path, create=create, patience=patience)
        self._has_written = False
        self._wrote_much = False  # in its last commit, which has left many segments to merge
        self._vocabulary = VocabularyWriter()

    @property
    def address(self) -> str:
        return self._database.name

    def for_reader(self) -> "EmbeddedStore":
        return self

    def backend(self) -> EmbeddedBackend:
        return EmbeddedBackend(self._database)

    def meta(self) -> dict[str, Any]:
        with self._database.reading() as db:
            return msgspec.json.decode(read_meta(db) or "{}", type=dict[str, Any])

    @contextmanager
    def writing(self) -> Iterator[Commit]:
        def commit(changes: Changes) -> list[Rejection]:
            merging.close()
            return self._commit(db, changes)

        try:
            with self._database.writing() as db, ExitStack() as merging:
                if self._wrote_much or not self._has_written:
                    # The caller reads through other connections, so until it commits, this one is free for upkeep.
                    merging.enter_context(db.inserting_behind())
                    merge_segments(db)
                yield commit
            self._wrote_much, self._has_written = db.wrote_much, True
        except BaseException:
            self._vocabulary.forget()
            raise

    def interrupted(self) -> list[str]:
        """A commit is whole, or is not there."""
        return []

    def queue(self, limit: int) -> list[QueueItem]:
        first = "SELECT sort_key, arrived FROM queue ORDER BY sort_key LIMIT ?"
        with self._database.reading() as db:
            sort_keys, arrived = map(
                integers, db.row(f"SELECT group_concat(sort_key), group_concat(arrived) FROM ({first})", [limit])
            )
        return [
            QueueItem(sort_key, bool(flag))
            for sort_key, flag in sorted(zip(sort_keys.tolist(), arrived.tolist(), strict=True))
        ]

    def queued_among(self, sort_keys: Sequence[int]) -> set[int]:
        with self._database.reading() as db:
            return {queued for (queued,) in db.among("SELECT sort_key FROM queue WHERE sort_key IN ({})", sort_keys)}

    def postings(self, keys: ArrayLike, limit: int, lone: bool = False) -> tuple[ArrayLike, ArrayLike]:
        with self._database.reading() as db:
            return postings.look_up(db, keys, limit, lone)

    def entries(self, by: Lookup, values: Sequence[str] | Sequence[int]) -> list[Entry]:
        with self._database.reading() as db:
            # SQLite would take a numpy integer for a blob.
            return list(read_entries(db, by, list(map(int, values)) if by == "sort_key" else values).values())

    def cluster_sizes(self, clusters: Sequence[str]) -> dict[str, int]:
        with self._database.reading() as db:
            return dict(db.among("SELECT cluster, count(*) FROM entries WHERE cluster IN ({}) GROUP BY 1", clusters))

    def urls(self, site: str) -> Iterator[str]:
        with self._database.reading() as db:
            return iter([url for (url,) in db.execute("SELECT url FROM entries WHERE site = ?", [site])])

    def documents(self, ids: Sequence[str]) -> dict[str, Document]:
        with self._database.reading() as db:
            return texts.read_documents(db, ids)

    def scan(self, by: Literal["any", "cluster"]) -> Iterator[Entry]:
        return self._by_cluster() if by == "cluster" else self._by_number()

    def _by_number(self) -> Iterator[Entry]:
        """A replaced document gets a new number, so those given out after the start are left out."""
        with self._database.reading() as db:
            (last,) = db.row("SELECT last_number FROM state")
        for start in range(1, last + 1, ENTRIES_AT_ONCE):
            with self._database.reading() as db:
                entries = read_entries(db, "number", range(start, min(start + ENTRIES_AT_ONCE, last + 1)))
            yield from entries.values()

    def _by_cluster(self) -> Iterator[Entry]:
        """Documents move between clusters, so this needs one snapshot, although that makes the log grow."""
        with self._database.reading() as db:
            ordered = db.execute('SELECT number FROM entries ORDER BY cluster, "order", id')
            while numbers := [number for (number,) in ordered.fetchmany(ENTRIES_AT_ONCE)]:
                yield from map(read_entries(db, "number", numbers, fingerprints=False).__getitem__, numbers)

    def count(self) -> int:
        with self._database.reading() as db:
            return int(db.row("SELECT count(*) FROM entries")[0])

    def write_rows(self, table: str, rows: Mapping[str, str]) -> None:
        with self._database.writing() as db:
            write_rows(db, {(table, key): value for key, value in rows.items()})

    def read_rows(self, table: str, keys: Sequence[str]) -> dict[str, str]:
        with self._database.reading() as db:
            return read_rows(db, table, keys)

    def rows(self, table: str, prefix: str = "") -> Iterator[tuple[str, str]]:
        with self._database.reading() as db:
            yield from rows_with_prefix(db, table, prefix)

    def delete_rows(self, table: str, keys: Sequence[str]) -> None:
        with self._database.writing() as db:
            delete_rows(db, [(table, key) for key in keys])

    def unreadable(self, ids: Sequence[str]) -> set[str]:
        with self._database.reading() as db:
            return texts.damaged(db, ids)

    def scrub(self) -> None:
        self._vocabulary.forget()
        with self._database.writing() as db:
            db.execute(_TICK)
            scrub_words(db)
            db.execute("DELETE FROM columns WHERE documents = 0")
        self._database.scrub()

    def close(self) -> None:
        if self._wrote_much:
            with suppress(StoreError), self.writing():  # it only makes searching faster
                pass
        self._database.close()

    def _commit(self, db: Connection, changes: Changes) -> list[Rejection]:
        db.execute(_TICK)
        remove_documents(db, changes.deleted)
        rejections = put_records(db, changes.records, self._vocabulary)
        update_entries(db, changes.updated)
        postings.flush_if_many(db, in_a_load=bool(changes.queued))
        db.among("DELETE FROM queue WHERE sort_key IN ({})", changes.dequeued)
        db.insert(_ENQUEUE, [(item.sort_key, item.arrived) for item in changes.queued])
        write_rows(db, changes.rows)
        delete_rows(db, changes.rows_to_delete(rejections))
        if changes.meta is not None:
            write_meta(db, as_json(dict(changes.meta)))
        return rejections
