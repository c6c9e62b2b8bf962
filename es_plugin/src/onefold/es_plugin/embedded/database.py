"""The store's file: creates and checks it, lends connections inside transactions, and makes checkpoints."""

import os
import sqlite3
import time
from collections.abc import Iterator
from contextlib import AbstractContextManager, closing, contextmanager, suppress
from pathlib import Path
from threading import Thread

from onefold.dedup_core.errors import StoreError, StoreUnavailableError
from onefold.es_plugin.embedded import errors
from onefold.es_plugin.embedded.checksums import DamagedValueError
from onefold.es_plugin.embedded.connection import Connection, error_code
from onefold.es_plugin.embedded.integrity import SYMPTOMS, find_damage
from onefold.es_plugin.embedded.schema import APPLICATION_ID, SCHEMA
from onefold.es_plugin.embedded.wal import WriteAheadLog, inode
from onefold.es_plugin.storage.protocol import FORMAT_VERSION

PATIENCE_SECONDS = 60.0  # to wait for another writer: many times the longest write
RETRY_SECONDS = 0.1  # while readers keep the log from being emptied
CACHE_KIBIBYTES = 16 << 10  # for each connection: more does not speed up a search
IDLE_CONNECTIONS = 4  # kept for later transactions, each with its cache
CHECKPOINT_BYTES = 8 << 20  # a longer write-ahead log is copied into the store, and then begins again at this size
PAGE_BYTES = 16384  # texts leave less of them empty, and keys are inserted faster; larger ones make small writes dear
CACHED_STATEMENTS = 32  # compiled VALUES lists are large


def _diagnose(db: Connection) -> str:
    """Only a look at the whole file tells damage from a fault in the program."""
    db.execute("BEGIN")
    try:
        return find_damage(db)
    finally:
        db.rollback()


def _lock(db: Connection) -> None:
    """SQLite's lock is not fair, so a writer waits again and again, for as long as the others go on committing."""
    seen = db.row("SELECT clock FROM state")
    while True:
        try:
            db.execute("BEGIN IMMEDIATE")
            return
        except sqlite3.OperationalError as error:
            if error_code(error) != sqlite3.SQLITE_BUSY or seen == (seen := db.row("SELECT clock FROM state")):
                raise


class Database:
    """Each transaction borrows a connection, so that any thread may begin one at any time.

    If another file takes the store's name, later transactions use that one. Without `check`, the file is opened as it
    is, whatever its format, and as far as it can be read.
    """

    def __init__(
        self, path: str | os.PathLike[str], *, create: bool = False, patience: float = PATIENCE_SECONDS,
        check: bool = True,
    ) -> None:  # fmt: skip
        self.name = os.fspath(path)
        self.file = Path(os.path.realpath(Path(path).expanduser()))  # SQLite keeps the log beside a link's target
        self._create, self._patience, self._check = create, patience, check
        self._log = WriteAheadLog(self.file)
        self._idle: list[Connection] = []
        self._written = False
        self._checkpointer: Thread | None = None
        try:
            with self._connection():
                self._create = False  # a store that is deleted later is an error, not a new store
        except BaseException:
            self.close()
            raise

    def reading(self) -> AbstractContextManager[Connection]:
        """One snapshot, which no writer blocks."""
        return self._transaction("BEGIN")

    @contextmanager
    def writing(self) -> Iterator[Connection]:
        self._await_checkpoint()
        with self._connection() as db:
            with db:
                _lock(db)
                yield db
            db.wrote_much = self._log.size() > CHECKPOINT_BYTES
        self._written = True
        if db.wrote_much:  # a checkpoint mostly waits for the disk, so the caller need not
            thread = Thread(target=self._checkpoint, name="checkpoint")
            thread.start()
            self._checkpointer = thread

    def copy_to(self, new_file: Path) -> None:
        with self._connection() as source, closing(sqlite3.connect(new_file)) as copy:
            source.backup(copy)

    def scrub(self) -> None:
        """Writes the file anew without its free space, and empties the log, which has earlier states of its pages."""
        self._await_checkpoint()
        with self._connection() as db:
            db.execute("VACUUM")
        deadline = time.monotonic() + self._patience
        while not self._empty_log():
            if time.monotonic() > deadline:
                raise StoreUnavailableError(
                    f"another process has long been reading {self.name!r}, so its log still has what was erased: "
                    "try again when that is done"
                )
            time.sleep(RETRY_SECONDS)

    def _empty_log(self) -> bool:
        """A write after a whole checkpoint begins the log again. A TRUNCATE checkpoint may run without the lock."""
        self._checkpoint()
        with self._connection() as db:
            db.row("PRAGMA journal_size_limit = 0")
            try:
                db.execute("UPDATE state SET stamp = random()")
            finally:
                db.row(f"PRAGMA journal_size_limit = {CHECKPOINT_BYTES}")
        return self._log.size() < 2 * PAGE_BYTES

    def close(self) -> None:
        self._await_checkpoint()
        if self._written:
            self._written = False
            self._checkpoint()  # so that the file alone is the whole store, even while a reader keeps it open
        self._close_idle()
        self._log.tidy()

    def _await_checkpoint(self) -> None:
        if thread := self._checkpointer:
            thread.join()

    def _checkpoint(self) -> None:
        """Copies the log into the store, while holding the writers' lock.

        Before 3.51.3, SQLite can lose a commit that restarts the log during another connection's checkpoint. Its own
        checkpoints run without that lock, so they are turned off. One that fails loses nothing: the log stays.
        """
        with suppress(StoreError), self._transaction("BEGIN IMMEDIATE"), self._connection() as other:
            other.row("PRAGMA wal_checkpoint(PASSIVE)")

    @contextmanager
    def _transaction(self, begin: str) -> Iterator[Connection]:
        with self._connection() as db, db:
            db.execute(begin)
            yield db

    @contextmanager
    def _connection(self) -> Iterator[Connection]:
        try:
            db = self._borrow()
            try:
                yield db
            except SYMPTOMS as error:
                if self._check and not errors.is_understood(error) and (damage := _diagnose(db)):
                    raise errors.damaged(self.name, damage) from error
                raise
            finally:
                # Cached statements keep their last values, which after a large write are up to 100 MB of text.
                if len(self._idle) < IDLE_CONNECTIONS and not db.wrote_much:
                    self._idle.append(db)
                else:
                    db.close()
        except (DamagedValueError, UnicodeDecodeError) as error:  # SQLite's message may quote the bad bytes
            raise errors.damaged(self.name, error) from error
        except sqlite3.DatabaseError as error:
            raise errors.worded(self.name, error) from error

    def _borrow(self) -> Connection:
        current = inode(self.file)
        with suppress(IndexError):
            while (db := self._idle.pop()).inode != current:
                db.close()
            return db
        if not (current or self._create):
            raise errors.missing(self.name)
        return self._connect()

    def _close_idle(self) -> None:
        while self._idle:
            self._idle.pop().close()

    def _connect(self) -> Connection:
        before = inode(self.file)
        db = sqlite3.connect(
            f"{self.file.as_uri()}?mode={'rwc' if self._create else 'rw'}",
            timeout=self._patience,
            isolation_level=None,
            check_same_thread=False,
            factory=Connection,
            cached_statements=CACHED_STATEMENTS,
            uri=True,
        )
        db.inode = inode(self.file)
        if db.inode != before:  # it was made or replaced just now, so which file is open is not known
            db.close()
            return self._connect()
        try:
            self._prepare(db)
        except BaseException:
            db.close()
            raise
        return db

    def _prepare(self, db: Connection) -> None:
        # With a writable schema, SQLite reads what there is of a file that is cut short.
        db.execute(f"PRAGMA writable_schema = {not self._check}")
        with self._log.attaching(db.inode):
            application, version, tables = db.row(
                "SELECT *, (SELECT count(*) FROM sqlite_master) FROM pragma_application_id, pragma_user_version"
            )
            # Some builds of SQLite blank every freed page, which would double the writes of merging the word index.
            db.executescript(
                f"PRAGMA synchronous = FULL; PRAGMA cache_size = -{CACHE_KIBIBYTES}; PRAGMA secure_delete = FAST;"
                f"PRAGMA wal_autocheckpoint = 0; PRAGMA journal_size_limit = {CHECKPOINT_BYTES}"
            )
            if not (application or tables):
                if not self._create:
                    raise errors.missing(self.name)
                self._create_tables(db)
            elif application != APPLICATION_ID:
                raise StoreError(f"{self.name!r} is another program's database, not an Onefold store: name another")
            elif version > FORMAT_VERSION:
                raise StoreError(
                    f"the store {self.name!r} has format {version}, and this Onefold reads up to {FORMAT_VERSION}: "
                    "upgrade Onefold"
                )
            elif version < FORMAT_VERSION and self._check:
                raise errors.OldFormatError(f"the store {self.name!r} has format {version}: run `onefold upgrade`")

    def _create_tables(self, db: Connection) -> None:
        db.execute(f"PRAGMA page_size = {PAGE_BYTES}")
        db.row("PRAGMA journal_mode = WAL")
        with db:
            db.execute("BEGIN IMMEDIATE")
            for statement in SCHEMA:
                db.execute(statement)
            db.execute(f"PRAGMA application_id = {APPLICATION_ID}")
            db.execute(f"PRAGMA user_version = {FORMAT_VERSION}")
        self._written = True
