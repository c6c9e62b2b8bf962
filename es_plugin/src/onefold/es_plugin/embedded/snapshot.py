"""What searches have read of one state of the store, kept for the next search until a write ends that state."""

import threading
from collections.abc import Callable, Hashable
from typing import Any, NamedTuple, TypeVar

import numpy as np
from numpy.typing import NDArray

from onefold.es_plugin.embedded.connection import Connection, integers
from onefold.es_plugin.embedded.facts import FACTS, read_facts

KEPT_BYTES = 40 << 20  # of postings, columns and lists of words; the least recently used go first
FACTS_AT_ONCE = 10_000  # on their way out of SQLite, they take five times their size
ITEM_BYTES = 500  # what keeping anything costs

Numbers = NDArray[np.int64]
Kept = TypeVar("Kept")


class ColumnValues(NamedTuple):
    """Each value of a column, in the order of the keys."""

    numbers: Numbers  # its document
    ordinals: Numbers  # its place among the distinct values


class Snapshot:
    """Several threads may share one. Each passes a connection whose transaction sees the state that `stamp` names."""

    def __init__(self, db: Connection) -> None:
        self.stamp, last = db.row("SELECT stamp, last_number FROM state")
        self.totals: dict[str, int] = dict(db.execute("SELECT CAST(name AS TEXT), count FROM totals WHERE count > 0"))
        # Indexed by a document's number, and read when a search first meets it. Untouched pages take no memory.
        self.facts = {name: np.zeros(last + 1, FACTS[name]) for name in FACTS.names or () if name != "number"}
        self._exists, self._read = np.zeros(last + 1, bool), np.zeros(last + 1, bool)
        self._kept: dict[Hashable, tuple[Any, int]] = {}
        self._kept_bytes = 0
        self._lock, self._reading_facts = threading.Lock(), threading.Lock()

    @property
    def size(self) -> int:
        """One more than the highest number of a document."""
        return len(self._read)

    def existing(self, db: Connection, numbers: Numbers | None = None) -> Numbers:
        """Those that are documents' numbers, or else all such. Their `facts` are then there."""
        numbers = np.arange(self.size) if numbers is None else numbers
        if not self._read[numbers].all():
            with self._reading_facts:  # the threads that wait mostly want the same ones
                self._read_facts(db, numbers[~self._read[numbers]])
        return numbers[self._exists[numbers]]

    def _read_facts(self, db: Connection, unread: Numbers) -> None:
        everything = 3 * len(unread) > self.size
        wanted = range(self.size) if everything else unread.tolist()
        for start in range(0, len(wanted), FACTS_AT_ONCE):
            records = read_facts(db, wanted[start : start + FACTS_AT_ONCE])
            for name, column in self.facts.items():
                column[records["number"]] = records[name]
            self._exists[records["number"]] = True
        self._read[slice(None) if everything else unread] = True

    def column(self, db: Connection, column: int) -> ColumnValues:
        def read() -> ColumnValues:
            statement = """
                SELECT group_concat(numbers), group_concat(count) FROM (
                    SELECT group_concat(number) AS numbers, count(*) AS count FROM fields WHERE column = ?
                    GROUP BY substr(key, 1, instr(key, char(1))) ORDER BY substr(key, 1, instr(key, char(1))) LIMIT -1
                )
            """
            numbers, counts = map(integers, db.row(statement, [column]))
            return ColumnValues(numbers, np.arange(len(counts)).repeat(counts))

        return self.kept(("column", column), read)

    def kept(self, key: Hashable, read: Callable[[], Kept]) -> Kept:
        """What `read` gives, which is not called if it has been before."""
        with self._lock:
            if key in self._kept:
                self._kept[key] = known = self._kept.pop(key)
                return known[0]  # type: ignore[no-any-return]
        value = read()
        parts = value if isinstance(value, tuple | list) else [value]
        size = ITEM_BYTES + sum(part.nbytes if isinstance(part, np.ndarray) else 64 for part in parts)
        with self._lock:
            self._kept_bytes += size - self._kept.get(key, (None, 0))[1]
            self._kept[key] = value, size
            while self._kept_bytes > KEPT_BYTES:
                self._kept_bytes -= self._kept.pop(next(iter(self._kept)))[1]
        return value
