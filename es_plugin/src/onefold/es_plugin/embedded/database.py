"""The store's file: creates and checks it, lends connections inside transactions, and words SQLite's errors."""

import os
import sqlite3
import time
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager
from pathlib import Path

from onefold.dedup_core.errors import NoStoreError, StoreError, StoreUnavailableError
from onefold.es_plugin.embedded.connection import Connection
from onefold.es_plugin.embedded.schema import APPLICATION_ID, SCHEMA
from onefold.es_plugin.storage.protocol import FORMAT_VERSION

PATIENCE_SECONDS = 60.0  # to wait for another writer: many times the longest write
CACHE_KIBIBYTES = 32 << 10  # holds what a search reads about a million documents
KEPT_LOG_BYTES = 64 << 20  # the write-ahead log shrinks to this after a large write
PAGE_BYTES = 8192  # keys are filed a third faster than with 4,096; larger pages make small writes dearer
CACHED_STATEMENTS = 32  # compiled VALUES lists are large

_PASSING = {
    sqlite3.SQLITE_BUSY: "another process has long been writing to it; try again when that is done",
    sqlite3.SQLITE_PROTOCOL: "other processes are contending for it; try again",
    sqlite3.SQLITE_FULL: "free some disk space, and try again",
    sqlite3.SQLITE_IOERR: "check that its disk is there and has room, and try again",
}
_LASTING = {
    sqlite3.SQLITE_NOTADB: "this is not an Onefold store; name another file",
    sqlite3.SQLITE_CORRUPT: "restore it from a backup, or index again into a new file",
    sqlite3.SQLITE_CANTOPEN: "name a file in a folder that exists and that you may write to",
    sqlite3.SQLITE_READONLY: "you need the right to write to the file and to its folder",
}


class Database:
    """Each transaction borrows a connection, so that any thread may begin one at any time."""

    def __init__(self, path: str | os.PathLike[str], *, create: bool, patience: float) -> None:
        self.name = os.fspath(path)
        file = Path(path).expanduser().absolute()
        self._uri = f"{file.as_uri()}?mode={'rwc' if create else 'rw'}"
        self._patience = patience
        self._idle: list[Connection] = []
        try:
            if not ((create or file.exists()) and self._exists()):
                if not create:
                    raise NoStoreError(
                        f"there is no store at {self.name!r}: check the path, or fill one with `onefold crawl` or "
                        "`onefold index`"
                    )
                self._create()
        except BaseException:
            self.close()
            raise

    def reading(self) -> AbstractContextManager[Connection]:
        """One snapshot, which no writer blocks."""
        return self._transaction("BEGIN")

    def writing(self) -> AbstractContextManager[Connection]:
        return self._transaction("BEGIN IMMEDIATE")

    def close(self) -> None:
        while self._idle:
            self._idle.pop().close()

    def _exists(self) -> bool:
        """False for an empty file; a file that holds anything else is refused before a byte is written."""
        with self.reading() as db:
            application, version, tables = db.row(
                "SELECT *, (SELECT count(*) FROM sqlite_master) FROM pragma_application_id, pragma_user_version"
            )
        if not (application or tables):
            return False
        if application != APPLICATION_ID:
            raise StoreError(f"{self.name!r} is another program's database, not an Onefold store: name another file")
        if version > FORMAT_VERSION:
            raise StoreError(
                f"the store {self.name!r} has format {version}, and this Onefold reads up to {FORMAT_VERSION}: "
                "upgrade Onefold"
            )
        return True

    def _create(self) -> None:
        deadline = time.monotonic() + self._patience
        with self._connection() as db:
            db.execute(f"PRAGMA page_size = {PAGE_BYTES}")
            while True:  # SQLite does not wait for this one lock, which another creator may hold
                try:
                    db.row("PRAGMA journal_mode = WAL")
                    break
                except sqlite3.OperationalError as error:
                    if error.sqlite_errorcode != sqlite3.SQLITE_BUSY or time.monotonic() > deadline:
                        raise
                    time.sleep(0.01)
        with self.writing() as db:
            if not db.row("PRAGMA application_id")[0]:
                for statement in SCHEMA:
                    db.execute(statement)
                db.execute(f"PRAGMA application_id = {APPLICATION_ID}")
                db.execute(f"PRAGMA user_version = {FORMAT_VERSION}")

    @contextmanager
    def _transaction(self, begin: str) -> Iterator[Connection]:
        with self._connection() as db, db:
            db.execute(begin)
            yield db

    @contextmanager
    def _connection(self) -> Iterator[Connection]:
        try:
            try:
                db = self._idle.pop()
            except IndexError:
                db = self._connect()
            try:
                yield db
            finally:
                self._idle.append(db)
        except sqlite3.DatabaseError as error:
            code = getattr(error, "sqlite_errorcode", 0) & 0xFF
            message = f"cannot use the store {self.name!r} ({error})"
            if code in _PASSING:
                raise StoreUnavailableError(f"{message}: {_PASSING[code]}") from error
            raise StoreError(f"{message}: {_LASTING[code]}" if code in _LASTING else message) from error

    def _connect(self) -> Connection:
        db = sqlite3.connect(
            self._uri,
            timeout=self._patience,
            isolation_level=None,
            check_same_thread=False,
            factory=Connection,
            cached_statements=CACHED_STATEMENTS,
            uri=True,
        )
        try:
            # Some builds of SQLite blank every freed page, which would double the writes of merging the word index.
            db.executescript(
                f"PRAGMA synchronous = FULL; PRAGMA cache_size = -{CACHE_KIBIBYTES};"
                f"PRAGMA journal_size_limit = {KEPT_LOG_BYTES}; PRAGMA secure_delete = FAST"
            )
        except sqlite3.DatabaseError:
            db.close()
            raise
        return db
