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
        ("published", "<i8"),  # seconds since the year 1, as the next two are
        ("added", "<i8"),
        ("changed", "<i8"),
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
    times = map(seconds_of, (entry.published, entry.crawled, entry.changed or entry.crawled))
    return number, *hashes, *times, length, demoted(entry), language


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


def instants_of(seconds: NDArray[np.int64]) -> list[str]:
    """The reverse of `seconds_of`."""
    moments = np.datetime64("0000-12-31", "s") + seconds.astype("timedelta64[s]")
    return [f"{moment}Z" if known else "" for moment, known in zip(moments.astype(str).tolist(), seconds, strict=True)]


def seconds_of(time: str) -> int:
    """Of a year, a month, a day or an instant in UTC."""
    if not time:
        return 0
    moment = datetime.fromisoformat(time + "0000-01-01"[len(time) :])
    return moment.toordinal() * DAY_SECONDS + moment.hour * 3600 + moment.minute * 60 + moment.second
