"""Which documents have a key.

Keys are hashes, so inserting each batch's into the table `postings` would rewrite most of its pages every time. They
are appended to the table `waiting` instead, which is flushed in the order of the keys. A look-up reads both.
"""

from collections.abc import Mapping

import numpy as np
from numpy.typing import ArrayLike, NDArray

from onefold.dedup_core.fingerprint.layout import keys_of, packed_keys
from onefold.es_plugin.embedded.connection import Connection, integers
from onefold.es_plugin.storage.encoding import as_json
from onefold.es_plugin.storage.entry import Entry

WAITING_IN_A_LOAD = 1_000_000  # keys; sorting them takes about 50 MB
WAITING_OTHERWISE = 10_000  # keys; reading them takes about a millisecond

# The first ?2 postings of each of the keys ?1 that has at least ?3.
_FLUSHED = """
    SELECT group_concat(postings.key), group_concat(sort_key)
    FROM json_each(?1) AS wanted CROSS JOIN postings ON postings.key = value AND sort_key <= ifnull(
        (SELECT sort_key FROM postings WHERE key = value ORDER BY sort_key LIMIT 1 OFFSET ?2 - 1), 0x7FFFFFFFFFFFFFFF
    )
    WHERE (SELECT 1 FROM postings WHERE key = value LIMIT 1 OFFSET ?3 - 1)
"""


def flush_if_many(db: Connection, *, in_a_load: bool) -> None:
    """Waiting keys slow every look-up, but a load that only queues its documents makes none."""
    (count,) = db.row("SELECT total(length(keys)) / 8 FROM waiting")
    if count > (WAITING_IN_A_LOAD if in_a_load else WAITING_OTHERWISE):
        db.insert("INSERT OR IGNORE INTO postings VALUES {}", _waiting(db))
        db.execute("DELETE FROM waiting")


def add_keys(db: Connection, entries: Mapping[int, Entry]) -> None:
    """By number."""
    rows = [(n, entry.sort_key, packed_keys(entry.fingerprint)) for n, entry in entries.items()]
    db.insert("INSERT INTO waiting VALUES {}", rows)


def remove_keys(db: Connection, entries: Mapping[int, Entry]) -> None:
    pairs = [(key, entry.sort_key) for entry in entries.values() for key in keys_of(entry.fingerprint)]
    db.insert("DELETE FROM postings WHERE (key, sort_key) IN (SELECT * FROM (VALUES {}))", pairs)
    db.among("DELETE FROM waiting WHERE number IN ({})", list(entries))


def look_up(db: Connection, keys: ArrayLike, limit: int, lone: bool) -> tuple[ArrayLike, ArrayLike]:
    wanted = np.sort(np.asarray(keys, np.int64))
    wanted = wanted[np.diff(wanted, prepend=-1) != 0]  # `np.unique` and `np.isin` hash, which is many times slower
    waiting = _waiting(db)
    places = wanted.searchsorted(waiting[:, 0])
    is_wanted = np.append(wanted, -1)[places] == waiting[:, 0]
    found, one_is_enough = [waiting[is_wanted]], np.full(len(wanted), lone)
    one_is_enough[places[is_wanted]] = True
    # Most keys have one document, and are left out at the cost of one seek.
    for some, fewest in (wanted[one_is_enough], 1), (wanted[~one_is_enough], 2):
        if len(some):
            found.append(np.column_stack([*map(integers, db.row(_FLUSHED, (as_json(some.tolist()), limit, fewest)))]))
    pairs = np.concatenate(found)
    return pairs[:, 0], pairs[:, 1]


def _waiting(db: Connection) -> NDArray[np.int64]:
    """Rows of (key, sort key), in the order of the keys."""
    joined, counts, sort_keys = db.row(
        "SELECT group_concat(hex(keys), ''), group_concat(length(keys) / 8), group_concat(sort_key) FROM waiting"
    )
    keys = np.frombuffer(bytes.fromhex(joined or ""), "<i8")
    order = keys.argsort()
    return np.column_stack([keys[order], integers(sort_keys).repeat(integers(counts))[order]])
