"""Words what can go wrong with a store's file, each with its remedy."""

import sqlite3

from onefold.dedup_core.errors import NoStoreError, StoreError, StoreUnavailableError
from onefold.es_plugin.embedded.connection import error_code

_PASSING = {
    sqlite3.SQLITE_BUSY: "another process has long been writing to it; try again when that is done",
    sqlite3.SQLITE_PROTOCOL: "other processes are contending for it; try again",
    sqlite3.SQLITE_FULL: "free some disk space, and try again",
    sqlite3.SQLITE_IOERR: "check that its disk is there and has room, and try again",
}
_LASTING = {
    sqlite3.SQLITE_NOTADB: "this is not an Onefold store; name another file",
    sqlite3.SQLITE_CANTOPEN: "name a file in a folder that exists and that you may write to",
    sqlite3.SQLITE_READONLY: "you need the right to write to the file and to its folder",
}


class OldFormatError(StoreError):
    """An earlier release wrote the file."""


class DamagedStoreError(StoreError):
    """The file is cut short, or some of its pages make no sense."""


def is_understood(error: Exception) -> bool:
    """Whether SQLite has said what is wrong."""
    return error_code(error) in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_CONSTRAINT, *_PASSING, *_LASTING)


def missing(name: str) -> NoStoreError:
    return NoStoreError(
        f"there is no store at {name!r}: check the path, or fill one with `onefold crawl` or `onefold index`"
    )


def damaged(name: str, cause: object) -> DamagedStoreError:
    return DamagedStoreError(
        f"the store {name!r} is damaged or cut short ({cause}): restore it from a backup, or let "
        "`onefold upgrade` rebuild it from what can still be read"
    )


def worded(name: str, error: sqlite3.DatabaseError) -> StoreError:
    code, message = error_code(error), f"cannot use the store {name!r} ({error})"
    if getattr(error, "sqlite_errorcode", 0) == sqlite3.SQLITE_CONSTRAINT_TRIGGER:
        return StoreUnavailableError(f"the store {name!r} was rebuilt while this write waited: try again")
    if code in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_CONSTRAINT):  # every write checks its keys first
        return damaged(name, error)
    if str(error).startswith("Could not decode"):  # Python's own error, which has no code
        return damaged(name, "a value is not UTF-8")
    if code in _PASSING:
        return StoreUnavailableError(f"{message}: {_PASSING[code]}")
    return StoreError(f"{message}: {_LASTING[code]}" if code in _LASTING else message)
