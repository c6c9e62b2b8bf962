"""Rows that wait in a temporary file: a table's header must name the columns of all of them."""

import json
import pickle
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from tempfile import TemporaryFile
from typing import Any
from weakref import finalize

import msgspec

from onefold.dedup_core.document import well_formed

BATCH_ROWS = 512


class SpooledRows:
    """`columns` are those given, and then the rows' others in the order in which they appear."""

    def __init__(self, rows: Iterable[dict[str, Any]], columns: Sequence[str] = ()) -> None:
        self._file = TemporaryFile()  # noqa: SIM115 (closed by `finalize`)
        finalize(self, self._file.close)
        names, waiting = dict.fromkeys(columns), iter(rows)
        self.count = 0
        while batch := list(islice(waiting, BATCH_ROWS)):
            for row in batch:
                if not row.keys() <= names.keys():
                    names |= dict.fromkeys(row)
            pickle.dump(batch, self._file)
            self.count += len(batch)
        self.columns = list(names)

    def __iter__(self) -> Iterator[list[Any]]:
        """Each row's cells, with None for those that it lacks."""
        return (list(map(row.get, self.columns)) for batch in self.batches() for row in batch)

    def batches(self) -> Iterator[list[dict[str, Any]]]:
        self._file.seek(0)
        for _ in range(0, self.count, BATCH_ROWS):
            yield pickle.load(self._file)


def as_cell_text(value: Any) -> str:
    """Any value as the text of one cell: dates in ISO 8601, lists and objects as JSON."""
    if not isinstance(value, str):
        value = msgspec.to_builtins(value, str_keys=True, enc_hook=str)
    if not isinstance(value, str):
        value = "" if value is None or value != value else json.dumps(value, ensure_ascii=False)
    return well_formed(value)
