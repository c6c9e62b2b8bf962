"""Keeps a store's write-ahead log with the file that it was written for.

SQLite finds the log by name. After `mv new.db store.db` it would apply the old store's log to the new store, and ruin
it. So a small file beside the log records which store and which log belong together, by their inode numbers.
"""

import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

if sys.platform != "win32":
    import fcntl


def inode(path: Path) -> int:
    """0 if there is no such file."""
    try:
        return path.stat().st_ino
    except OSError:
        return 0


@contextmanager
def locked(path: Path) -> Iterator[None]:
    """Waits until no other thread or process has locked this file or folder."""
    if sys.platform == "win32":  # which lets nobody replace a file that is open
        yield
        return
    descriptor = os.open(path, os.O_RDONLY)
    try:
        fcntl.flock(descriptor, fcntl.LOCK_EX)
        yield
    finally:
        os.close(descriptor)


class Log:
    def __init__(self, store: Path) -> None:
        self._folder = store.parent
        self._file, self._index, self._record = (Path(f"{store}-{suffix}") for suffix in ("wal", "shm", "owner"))

    def size(self) -> int:
        try:
            return self._file.stat().st_size
        except FileNotFoundError:
            return 0

    @contextmanager
    def attaching(self, store_inode: int) -> Iterator[None]:
        """Around a connection's first read, at which SQLite opens the log or makes one."""
        with locked(self._folder):
            owner, log = self._recorded()
            # Where both numbers differ, the store was copied together with its log, which is still its own.
            if owner != store_inode and log == inode(self._file):
                # Processes that have the old store open keep these files, though without a name.
                self._index.unlink(missing_ok=True)
                self._file.unlink(missing_ok=True)
            try:
                yield
            finally:
                if (pair := (store_inode, inode(self._file))) != (owner, log) and pair[1]:
                    with suppress(PermissionError):  # another user's record, in a folder that both may write to
                        self._record.unlink(missing_ok=True)
                        self._record.write_text(" ".join(map(str, pair)))

    def tidy(self) -> None:
        """The last connection to close takes the log away; the record goes with it."""
        with suppress(OSError), locked(self._folder):
            if not self._file.exists():
                self._record.unlink(missing_ok=True)

    def _recorded(self) -> tuple[int, int]:
        try:
            owner, log = map(int, self._record.read_text().split())
        except (OSError, ValueError):
            return -1, -1
        return owner, log
