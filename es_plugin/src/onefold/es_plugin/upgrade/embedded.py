"""Rebuilds an embedded store that has an earlier format, or is damaged.

The new store is built beside the old one and then takes its name, so a kill at any moment leaves one of them whole.
"""

import os
import shutil
import sqlite3
import sys
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from itertools import count
from pathlib import Path

from onefold.dedup_core.errors import StoreError, StoreUnavailableError
from onefold.es_plugin.embedded.database import Database
from onefold.es_plugin.embedded.errors import DamagedStoreError, OldFormatError
from onefold.es_plugin.embedded.integrity import find_damage
from onefold.es_plugin.embedded.store import EmbeddedStore
from onefold.es_plugin.embedded.wal import locked
from onefold.es_plugin.storage.protocol import FORMAT_VERSION
from onefold.es_plugin.upgrade.copying import copy_store, say
from onefold.es_plugin.upgrade.salvage import Salvage

# Another process may keep the old file open. What it wrote there from now on would be lost.
_REFUSE_WRITES = """
    CREATE TRIGGER IF NOT EXISTS upgraded BEFORE UPDATE ON state
    BEGIN SELECT RAISE(ABORT, 'a newer Onefold has upgraded this store'); END
"""


def upgrade_file(path: str | os.PathLike[str], *, rebuild: bool = False) -> bool:
    """Returns whether there was anything to do. Of several processes, one does it and the others wait.

    `rebuild` is for damage that no check finds.
    """
    with closing(Database(path, check=False)) as old, _workspace(old.file) as folder:
        with old.reading() as db:
            (version,) = db.row("PRAGMA user_version")
        whole = _is_whole(old, version)
        if whole and version == FORMAT_VERSION and not rebuild:
            return False
        upgrading = whole and version < FORMAT_VERSION
        say(f"upgrading {old.name} to format {FORMAT_VERSION}, once" if upgrading else f"rebuilding {old.name}")
        draft = folder / "store.db"
        writable = whole or _opens(old.file)  # then others may be writing, and must wait
        with old.writing() if writable else old.reading() as db, closing(EmbeddedStore(draft, create=True)) as new:
            source = Salvage(db)
            lost = copy_store(source, version, new)
            stored = new.count()
            if writable:
                with suppress(*[sqlite3.DatabaseError] * (not whole)):
                    db.execute(_REFUSE_WRITES)
                    db.commit()
            db.rollback()  # SQLite commits no transaction that has met a bad page
        if Path(f"{draft}-wal").exists():
            raise StoreUnavailableError(f"cannot finish upgrading {old.name}: free some disk space, and try again")
        old.close()
        kept = _keep(old.file) if lost or not whole else None
        _replace(old.file, draft)
        Database(path).close()  # parts the new file from the old one's log
    if kept:
        say(
            f"{old.name} was damaged or cut short. It now holds the {stored:,} documents that could be read, and the "
            f"damaged file is kept as {kept}. Index or crawl again for the rest, and check `onefold corrections`"
        )
    return True


@contextmanager
def _workspace(file: Path) -> Iterator[Path]:
    """An empty folder beside the store, which one process has at a time."""
    folder, lock = Path(f"{file}.upgrade"), Path(f"{file}.upgrade.lock")
    if not os.access(file.parent, os.W_OK):
        raise StoreError(f"cannot upgrade {file}: you need the right to write to its folder")
    with locked(lock):
        try:
            shutil.rmtree(folder, ignore_errors=True)  # of a process that was killed
            folder.mkdir()
            yield folder
        finally:
            shutil.rmtree(folder, ignore_errors=True)
            lock.unlink()


def _opens(file: Path) -> bool:
    try:
        Database(file).close()
    except (DamagedStoreError, OldFormatError):
        return False
    return True


def _is_whole(database: Database, version: int) -> bool:
    try:
        if version < FORMAT_VERSION:
            with database.reading() as db:
                return bool(db.row("PRAGMA quick_check(1)") == ("ok",))
        with closing(Database(database.file)) as strict, strict.reading() as db:
            return not find_damage(db)
    except DamagedStoreError:
        return False


def _keep(file: Path) -> Path:
    names = (Path(f"{file}.damaged{f'-{number}' if number else ''}") for number in count())
    kept = next(name for name in names if not name.exists())
    shutil.copy2(file, kept)
    return kept


def _replace(file: Path, draft: Path) -> None:
    shutil.copymode(file, draft)
    if sys.platform != "win32":
        with suppress(PermissionError):  # only root may give a file away, and only root needs to
            os.chown(draft, file.stat().st_uid, file.stat().st_gid)
    draft.replace(file)
