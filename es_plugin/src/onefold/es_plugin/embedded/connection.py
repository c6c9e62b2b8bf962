"""A SQLite connection that moves many rows in one step.

Each step of a statement gives up the interpreter lock, and beside a busy thread, such as a crawl's, getting it back
takes milliseconds. So rows go in as one long VALUES list, and small ones come out joined by `group_concat`.
"""

import sqlite3
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from itertools import chain
from typing import Any

import numpy as np
from numpy.typing import NDArray

VALUES_AT_ONCE = 4_000  # longer statements take more to compile than they save


class Connection(sqlite3.Connection):
    inode = 0  # of the file that it has open
    wrote_much = False  # whether its last commit left a long write-ahead log
    _enqueue: Callable[[str, Sequence[Any]], None] | None = None

    def row(self, statement: str, values: Sequence[Any] = ()) -> Any:
        return self.execute(statement, values).fetchone()

    def among(
        self, statement: str, values: Sequence[Any], at_once: int = VALUES_AT_ONCE, *, before: Sequence[Any] = ()
    ) -> list[Any]:
        """The rows of a statement that holds `IN ({})`, for all the distinct values. `before` fills earlier slots."""
        batches = _batches(list(dict.fromkeys(values)), at_once)
        return [
            row for batch in batches for row in self.execute(statement.format(slots(len(batch))), [*before, *batch])
        ]

    def insert(self, statement: str, rows: Sequence[Sequence[Any]] | NDArray[np.int64]) -> None:
        """Run a statement that holds `VALUES {}` for all the rows."""
        if len(rows):
            width = len(rows[0])
            for batch in _batches(rows, VALUES_AT_ONCE // width):
                values = batch.ravel().tolist() if isinstance(batch, np.ndarray) else list(chain.from_iterable(batch))
                (self._enqueue or self.execute)(statement.format(",".join([f"({slots(width)})"] * len(batch))), values)

    @contextmanager
    def inserting_behind(self) -> Iterator[None]:
        """Inside, `insert` only hands its rows to a second thread, and nothing else may use the connection.

        SQLite works without the interpreter lock, so the caller makes the next rows meanwhile, on another core.
        """
        from concurrent.futures import Future, ThreadPoolExecutor  # which a search need not load

        last: Future[None] | None = None

        def run(before: "Future[None] | None", statement: str, values: Sequence[Any]) -> None:
            if before:
                before.result()  # a failure may have ended the transaction, so nothing must follow it
            self.execute(statement, values)

        def enqueue(statement: str, values: Sequence[Any]) -> None:
            nonlocal last
            last = thread.submit(run, last, statement, values)

        self._enqueue = enqueue
        try:
            with ThreadPoolExecutor(1) as thread:
                yield
        finally:
            self._enqueue = None
        if last:
            last.result()


def error_code(error: Exception) -> int:
    """SQLite's primary result code; 0 for an error of Python's own."""
    return getattr(error, "sqlite_errorcode", 0) & 0xFF


def slots(count: int) -> str:
    return ",".join("?" * count)


def integers(joined: str | None) -> NDArray[np.int64]:
    """What `group_concat` made of a column of integers."""
    return np.fromstring(joined or "", np.int64, sep=",")


def _batches(items: Any, size: int) -> Iterator[Any]:
    return (items[at : at + size] for at in range(0, len(items), size))
