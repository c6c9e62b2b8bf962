"""Which documents have a key.

Keys are hashes, so adding each batch's to a large tree would rewrite most of its pages every time. They wait in a list
instead, and are filed many at once, in order. A look-up reads both.
"""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from onefold.es_plugin.embedded.connection import Connection, integers, unpacked
from onefold.es_plugin.storage.encoding import as_json

WAITING_IN_A_LOAD = 1_000_000  # keys; sorting them takes about 50 MB
WAITING_AT_A_LOOK_UP = 10_000  # keys; reading them takes about a millisecond

_FILED = """
    SELECT group_concat(postings.key), group_concat(rank)
    FROM json_each(?1) AS wanted CROSS JOIN postings ON postings.key = value AND rank <= ifnull(
        (SELECT rank FROM postings WHERE key = value ORDER BY rank LIMIT 1 OFFSET ?2 - 1), 0x7FFFFFFFFFFFFFFF
    )
    WHERE (SELECT 1 FROM postings WHERE key = value LIMIT 1 OFFSET ?3 - 1)
"""


def count_waiting(db: Connection) -> int:
    return int(db.row("SELECT total(length(keys)) / 8 FROM waiting")[0])


def file_waiting(db: Connection) -> None:
    pairs = _pairs(db, "waiting")
    db.insert("INSERT OR IGNORE INTO postings VALUES {}", pairs[pairs[:, 0].argsort()])
    db.execute("DELETE FROM waiting")


def forget(db: Connection, numbers: Sequence[int]) -> None:
    """Take out these documents' keys, while their entries and hashes are still there."""
    chosen = f"number IN (SELECT value FROM json_each('{as_json(numbers)}'))"
    pairs = _pairs(db, f"entries JOIN hashes USING (number) WHERE {chosen}")
    db.insert("DELETE FROM postings WHERE (key, rank) IN (SELECT * FROM (VALUES {}))", pairs)
    db.execute(f"DELETE FROM waiting WHERE {chosen}")


def look_up(db: Connection, keys: Sequence[int], limit: int, lone: bool) -> tuple[list[int], list[int]]:
    wanted = np.unique(np.asarray(keys, np.int64))
    waiting = _pairs(db, "waiting")
    found = [waiting[np.isin(waiting[:, 0], wanted)]]
    one_is_enough = np.isin(wanted, found[0][:, 0]) | lone
    # Most keys have one document, and are left out at the cost of one seek.
    for some, fewest in (wanted[one_is_enough], 1), (wanted[~one_is_enough], 2):
        found.append(np.column_stack([*map(integers, db.row(_FILED, (as_json(some.tolist()), limit, fewest)))]))
    pairs = np.concatenate(found)
    return pairs[:, 0].tolist(), pairs[:, 1].tolist()


def _pairs(db: Connection, source: str) -> NDArray[np.int64]:
    """Rows of (key, rank)."""
    keys, counts, ranks = db.row(
        f"SELECT group_concat(hex(keys), ''), group_concat(length(keys) / 8), group_concat(rank) FROM {source}"
    )
    return np.column_stack([unpacked(bytes.fromhex(keys or "")), integers(ranks).repeat(integers(counts))])
