"""Reads a store's file row by row, and passes over what is damaged."""

import sqlite3
from collections.abc import Iterator
from typing import Any

from onefold.es_plugin.embedded.connection import Connection

_LONGEST_GAP = 100_000  # in a table whose end is lost, so many numbers in a row without a row are its end


class Salvage:
    """`damaged` says whether any read has failed."""

    def __init__(self, db: Connection) -> None:
        self._db = db
        self.damaged = False
        db.text_factory = lambda text: text.decode(errors="replace")

    def value(self, statement: str, *values: Any) -> Any:
        """The first column of the first row; None if there is none, or it cannot be read."""
        return next(self._rows(statement, *values), [None])[0]

    def numbers(self, *tables: str) -> Iterator[int]:
        """The numbers that have a row in any of these tables, in order, and perhaps some that have none."""
        found = {number for table in tables for (number,) in self._rows(f"SELECT number FROM {table} NOT INDEXED")}
        if not self.damaged:
            yield from sorted(found)
            return
        # A scan ends at the first bad page, but the rows behind it can still be sought one by one.
        number = last = 0
        while (number := number + 1) <= max(last + _LONGEST_GAP, len(found)):
            if any(self.value(f"SELECT 1 FROM {table} WHERE number = ?", number) for table in tables):
                yield (last := number)

    def notes(self) -> Iterator[tuple[str, str, str]]:
        """(kind, key, note). After a bad page the table is read from its other end too, so some come twice."""
        yield from self._rows("SELECT kind, id, note FROM notes")
        if self.damaged:
            yield from self._rows("SELECT kind, id, note FROM notes ORDER BY kind DESC, id DESC")

    def _rows(self, statement: str, *values: Any) -> Iterator[Any]:
        try:
            yield from self._db.execute(statement, values)
        except sqlite3.DatabaseError as error:
            # The second is for a table whose definition is lost.
            if error.sqlite_errorcode & 0xFF not in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_ERROR):
                raise
            self.damaged = True
