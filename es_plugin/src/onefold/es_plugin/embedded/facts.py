"""What scoring, collapsing and filtering need to know of each match: one short record, which numpy reads in bulk."""

from collections.abc import Sequence
from datetime import date, datetime
from typing import Any

import numpy as np
from numpy.typing import NDArray
from xxhash import xxh3_64_intdigest

from onefold.es_plugin.embedded.connection import Connection
from onefold.es_plugin.storage.backend import demoted
from onefold.es_plugin.storage.encoding import as_json
from onefold.es_plugin.storage.entry import Entry

DAY_SECONDS = 86_400

# A change here is a new store format. An unknown site or time is 0.
FACTS = np.dtype(
    [
        ("number", "<i8"),
        ("cluster", "<i8"),  # a hash, as the site is
        ("site", "<i8"),
        ("published", "<i8"),  # seconds since the year 1
        ("changed", "<i4"),  # days since then
        ("length", "<i4"),  # tokens
        ("demoted", "?"),
        ("language", "S3"),
    ]
)
Facts = NDArray[np.void]


def name_hash(name: str) -> int:
    return xxh3_64_intdigest(name.encode()) >> 1 if name else 0


def day_number(day: str) -> int:
    return date.fromisoformat(day).toordinal() if day else 0


def facts_of(number: int, entry: Entry, length: int, language: bytes) -> tuple[Any, ...]:
    hashes = name_hash(entry.placement.cluster), name_hash(entry.site)
    changed = day_number((entry.changed or entry.crawled)[:10])
    return number, *hashes, _seconds(entry.published), changed, length, demoted(entry), language


def write_facts(db: Connection, rows: Sequence[tuple[Any, ...]]) -> None:
    packed, size = np.array(rows, FACTS).tobytes(), FACTS.itemsize
    records = [(row[0], packed[at * size : (at + 1) * size]) for at, row in enumerate(rows)]
    db.insert("INSERT OR REPLACE INTO facts VALUES {}", records)


def read_facts(db: Connection, numbers: Sequence[int] | None = None) -> Facts:
    """Of those that exist; with no numbers, of all."""
    source, values = "facts", []
    if numbers is not None:
        source, values = "json_each(?) CROSS JOIN facts ON number = value", [as_json(numbers)]
    (joined,) = db.row(f"SELECT group_concat(hex(facts), '') FROM {source}", values)
    return np.frombuffer(bytes.fromhex(joined or ""), FACTS)


def _seconds(published: str) -> int:
    if not published:
        return 0
    moment = datetime.fromisoformat(published + "0000-01-01"[len(published) :])  # it may be only a year or a month
    return moment.toordinal() * DAY_SECONDS + moment.hour * 3600 + moment.minute * 60 + moment.second
