"""Keeps a store's write-ahead log with the file that it was written for.

SQLite finds the log by name. After `mv new.db store.db` it would apply the old store's log to the new store, and ruin
it. So a small file beside the log records which store and which log belong together, by their inode numbers.
"""

import io
import os
import shutil
import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import IO

if sys.platform != "win32":
    import fcntl


def inode(path: Path) -> int:
    """0 if there is no such file."""
    try:
        return path.stat().st_ino
    except OSError:
        return 0


@contextmanager
def locked(path: Path) -> Iterator[IO[str]]:
    """The file, made if need be, once no other thread or process has it. Whoever has it may delete it."""
    while True:
        with path.open("a+", errors="replace") as file:
            if sys.platform != "win32":  # which lets nobody replace a store that is open
                fcntl.flock(file, fcntl.LOCK_EX)
            if os.fstat(file.fileno()).st_ino == inode(path):
                yield file
                return


class WriteAheadLog:
    def __init__(self, store: Path) -> None:
        self._store = store
        self._file, self._index, self._record = (Path(f"{store}-{suffix}") for suffix in ("wal", "shm", "owner"))

    def size(self) -> int:
        try:
            return self._file.stat().st_size
        except FileNotFoundError:
            return 0

    @contextmanager
    def attaching(self, store_inode: int) -> Iterator[None]:
        """Around a connection's first read, at which SQLite opens the log or makes one."""
        with ExitStack() as stack:
            try:
                record = stack.enter_context(locked(self._record))
            except OSError:  # a folder that is not ours to write: SQLite says so, if it matters
                record = io.StringIO()
            record.seek(0)
            owner, _, log = record.read().partition(" ")
            # Where both numbers differ, the store was copied together with its log, which is still its own.
            if owner != str(store_inode) and log == str(inode(self._file)):
                # Processes that have the old store open keep these files, though without a name.
                self._index.unlink(missing_ok=True)
                self._file.unlink(missing_ok=True)
            try:
                yield
            finally:
                if (owner, log) != (pair := (str(store_inode), str(inode(self._file)))):
                    record.truncate(0)
                    record.write(" ".join(pair))
                    with suppress(OSError):  # whoever may write the store must be able to write this
                        shutil.copymode(self._store, self._record)

    def tidy(self) -> None:
        """The last connection to close takes the log away; the record goes with it."""
        with suppress(OSError), locked(self._record):
            if not self._file.exists():
                self._record.unlink()
