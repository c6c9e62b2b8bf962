"""The catalog's small tables and the store's settings, all in one SQL table. A damaged row counts as absent."""

import logging
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import lru_cache
from typing import Any

from xxhash import xxh32_intdigest

from onefold.es_plugin.embedded.checksums import DamagedValueError, sealed, unsealed
from onefold.es_plugin.embedded.connection import Connection
from onefold.es_plugin.storage.protocol import RowKey

# As bytes, since a damaged text may not be UTF-8.
ROW_COLUMNS = "CAST(kind AS BLOB), CAST(id AS BLOB), CAST(note AS BLOB), checksum"
SPARE_META = "meta", "spare"  # a kind and a key: nothing works without the settings, so they are kept on two pages

logger = logging.getLogger(__name__)


def write_rows(db: Connection, rows: Mapping[RowKey, str]) -> None:
    values = [(*row, value, _checksum(*(part.encode() for part in (*row, value)))) for row, value in rows.items()]
    db.insert("INSERT OR REPLACE INTO notes VALUES {}", values)


def delete_rows(db: Connection, rows: Sequence[RowKey]) -> None:
    db.insert("DELETE FROM notes WHERE (kind, id) IN (SELECT * FROM (VALUES {}))", rows)


def read_rows(db: Connection, kind: str, keys: Sequence[str]) -> dict[str, str]:
    rows = db.among(f"SELECT {ROW_COLUMNS} FROM notes WHERE kind = ? AND id IN ({{}})", keys, before=[kind])
    return {key: value for _, key, value in whole_rows(rows)}


def rows_with_prefix(db: Connection, kind: str, prefix: str) -> Iterator[tuple[str, str]]:
    # No character of UTF-8 begins as high as F5.
    statement = f"SELECT {ROW_COLUMNS} FROM notes WHERE kind = ?1 AND id >= ?2 AND id < ?2 || x'F5' ORDER BY id"
    return ((key, value) for _, key, value in whole_rows(db.execute(statement, [kind, prefix])))


def whole_rows(rows: Iterable[Sequence[Any]]) -> Iterator[tuple[str, str, str]]:
    """(table, key, value) from rows of `ROW_COLUMNS`."""
    for row in rows:
        if is_whole(row):
            yield row[0].decode(), row[1].decode(), row[2].decode()
        else:
            _warn_of_damage(row_name(row))


def is_whole(row: Sequence[Any]) -> bool:
    *parts, checksum = row
    return None not in parts and bool(checksum == _checksum(*parts))


def row_name(row: Sequence[Any]) -> str:
    kind, key = ((part or b"").decode(errors="replace") for part in row[:2])
    return f"entry {key!r:.20} of the corrections" if kind == "log" else f"the row {key!r:.200} of {kind!r:.40}"


def write_meta(db: Connection, meta: str) -> None:
    db.execute("UPDATE state SET meta = ?", [sealed(meta.encode())])
    write_rows(db, {SPARE_META: meta})


def read_meta(db: Connection) -> str | None:
    """None if the store has no settings yet."""
    (stored,) = db.row("SELECT CAST(meta AS BLOB) FROM state")
    if content := unsealed(stored):
        return content.decode()
    for spare in read_rows(db, SPARE_META[0], [SPARE_META[1]]).values():
        _warn_of_damage("one of the two copies of the settings")
        return spare
    if stored is not None:
        raise DamagedValueError("both copies of its settings")
    return None


def _checksum(*parts: bytes) -> int:
    return xxh32_intdigest(b"\0".join(parts))


@lru_cache(maxsize=1_000)  # so that each is named once
def _warn_of_damage(what: str) -> None:
    logger.warning("The store is damaged in %s, which is passed over: `onefold upgrade` clears that away.", what)
