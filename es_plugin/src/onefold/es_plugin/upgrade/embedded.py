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

from tqdm import tqdm

from onefold.dedup_core.errors import StoreError, StoreUnavailableError
from onefold.dedup_core.settings import Settings
from onefold.es_plugin.embedded.database import Database
from onefold.es_plugin.embedded.errors import DamagedStoreError, OldFormatError
from onefold.es_plugin.embedded.integrity import find_damage
from onefold.es_plugin.embedded.store import EmbeddedStore
from onefold.es_plugin.embedded.wal import locked
from onefold.es_plugin.storage.protocol import FORMAT_VERSION
from onefold.es_plugin.storage.settings import stored_settings
from onefold.es_plugin.upgrade.migration import copy_rows, migrate
from onefold.es_plugin.upgrade.reading import FormerFile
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
        _say(f"upgrading {old.name} to format {FORMAT_VERSION}, once" if upgrading else f"rebuilding {old.name}")
        draft = folder / "store.db"
        writable = whole or _opens(old.file)  # then others may be writing, and must wait
        with old.writing() if writable else old.reading() as db, closing(EmbeddedStore(draft, create=True)) as new:
            lost = _copy(FormerFile(Salvage(db), version), version, new)
            stored, is_damaged = new.count(), lost or not whole
            kept = (
                _keep(old, "damaged" if is_damaged else f"format{version}", whole) if is_damaged or upgrading else None
            )
            if writable:
                with suppress(*[sqlite3.DatabaseError] * (not whole)):
                    db.execute(_REFUSE_WRITES)
                    db.commit()
            db.rollback()  # SQLite commits no transaction that has met a bad page
        if Path(f"{draft}-wal").exists():
            raise StoreUnavailableError(f"cannot finish upgrading {old.name}: free some disk space, and try again")
        old.close()
        _replace(old.file, draft, like=old.file)
        Database(path).close()  # parts the new file from the old one's log
    if is_damaged:
        _say(
            f"{old.name} was damaged or cut short. It now holds the {stored:,} documents that could be read, and the "
            f"damaged file is kept as {kept}. Index or crawl again for the rest, and check `onefold corrections`"
        )
    elif kept:
        _say(f"the store as it was is kept as {kept}, for going back to the earlier release: delete it if you will not")
    return True


def _say(message: str) -> None:
    print(f"onefold: {message}", file=sys.stderr)


def _copy(old: FormerFile, version: int, new: EmbeddedStore) -> bool:
    """Says whether some documents had lost their texts."""
    if not (settings := old.settings()):
        _say("the settings are lost, and the defaults take their place: give any others to `onefold recluster`")
    stored_settings(new, settings or Settings())
    copy_rows(old.rows(), new)
    total = old.count()
    with tqdm(desc="Rebuilding", total=total and 2 * total, unit=" steps", leave=False, disable=None) as bar:
        migrate(new, old.documents(), version, bar.update)
    for name in old.lost:
        _say(f"the stored text of {name!r} is damaged: index that document again")
    return bool(old.lost)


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
            with suppress(PermissionError):  # Windows deletes no open file; an empty one that is left does no harm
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


def _keep(old: Database, suffix: str, whole: bool) -> Path:
    """A copy of the old store beside it, which appears only once it is complete. SQLite cannot copy a damaged one."""
    names = (Path(f"{old.file}.{suffix}{f'-{number}' if number else ''}") for number in count())
    draft = Path(f"{old.file}.upgrade", "kept.db")
    if whole:
        old.copy_to(draft)
    else:
        shutil.copyfile(old.file, draft)
    _replace(kept := next(name for name in names if not name.exists()), draft, like=old.file)
    return kept


def _replace(file: Path, draft: Path, *, like: Path) -> None:
    shutil.copymode(like, draft)
    if sys.platform != "win32":
        with suppress(PermissionError):  # only root may give a file away, and only root needs to
            os.chown(draft, like.stat().st_uid, like.stat().st_gid)
    draft.replace(file)
