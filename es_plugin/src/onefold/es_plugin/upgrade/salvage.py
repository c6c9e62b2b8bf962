"""Reads a store's file row by row, and passes over what is damaged."""

import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from onefold.es_plugin.embedded.connection import Connection, error_code

_LONGEST_GAP = 100_000  # after a bad page, so many numbers are tried before the table is read from its other end


class Salvage:
    def __init__(self, db: Connection) -> None:
        self._db = db
        self._failures = 0
        db.text_factory = lambda text: text.decode(errors="replace")

    def value(self, statement: str, *values: Any) -> Any:
        """The first column of the first row; None if there is none, or it cannot be read."""
        return (self.row(statement, *values) or [None])[0]

    def row(self, statement: str, *values: Any) -> Any:
        return next(self._rows(statement, *values), None)

    def numbers(self, *tables: str) -> list[int]:
        """The numbers that have a row in any of these tables, in order."""
        return sorted({number for table in tables for number in self._numbers(table)})

    def _numbers(self, table: str) -> Iterator[int]:
        """A scan ends at a bad page. The rows behind that are sought one by one, and the next scan begins at one."""
        scan = f"SELECT number FROM {table} NOT INDEXED WHERE number > ? ORDER BY number"
        seek = f"SELECT 1 FROM {table} WHERE number = ?"
        last = 0
        while True:
            failures = self._failures
            for (number,) in self._rows(scan, last):
                last = max(last, number)
                yield number
            if self._failures == failures:
                return
            following = (number for number in range(last + 1, last + _LONGEST_GAP) if self.value(seek, number))
            if not (last := next(following, 0)):
                break
            yield last
        # One at a time, since a cursor reads ahead, and so loses the row before a bad page.
        before = 2**63 - 1
        while 0 < (number := self.value(f"SELECT max(number) FROM {table} WHERE number < ?", before) or 0) < before:
            yield (before := number)

    def rows(self, columns: str) -> Iterator[Any]:
        """After a bad page the table is read from its other end too, so some come twice."""
        yield from self._rows(f"SELECT {columns} FROM notes")
        if self._failures:
            yield from self._rows(f"SELECT {columns} FROM notes ORDER BY kind DESC, id DESC")

    def _rows(self, statement: str, *values: Any) -> Iterator[Any]:
        with self._passing_over_damage():
            yield from self._db.execute(statement, values)

    @contextmanager
    def _passing_over_damage(self) -> Iterator[None]:
        try:
            yield
        except UnicodeDecodeError:  # SQLite's message quotes the bad bytes
            self._failures += 1
        except sqlite3.DatabaseError as error:
            # The second is for a table whose definition is lost.
            if error_code(error) not in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_ERROR):
                raise
            self._failures += 1
