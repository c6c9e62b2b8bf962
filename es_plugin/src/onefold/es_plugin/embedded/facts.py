"""What scoring, collapsing and filtering need to know of each match: one short record, which numpy reads in bulk."""

from collections import Counter
from collections.abc import Mapping, Sequence
from datetime import date, datetime
from functools import lru_cache
from typing import Any

import numpy as np
from numpy.typing import NDArray
from xxhash import xxh3_64_intdigest

from onefold.es_plugin.embedded.connection import Connection
from onefold.es_plugin.storage.backend import demoted
from onefold.es_plugin.storage.encoding import as_json
from onefold.es_plugin.storage.entry import Entry

DAY_SECONDS = 86_400
DOCUMENTS, TOKENS, LANGUAGE = "documents", "tokens", "language "  # names of totals; a code follows the last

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


def add_facts(db: Connection, rows: Sequence[tuple[Any, ...]]) -> None:
    """`rows` are from `facts_of`."""
    _write(db, facts := np.array(rows, FACTS))
    _add_to_totals(db, facts, 1)


def update_facts(db: Connection, entries: Mapping[int, Entry]) -> None:
    """For entries that changed while their documents did not."""
    old = read_facts(db, list(entries))
    kept = old[["number", "length", "language"]].tolist()
    new = np.array([facts_of(number, entries[number], *of_text) for number, *of_text in kept], FACTS)
    _write(db, new[new != old])


def remove_facts(db: Connection, numbers: Sequence[int]) -> None:
    _add_to_totals(db, read_facts(db, numbers), -1)
    db.among("DELETE FROM facts WHERE number IN ({})", numbers)


def totals_of(facts: Facts) -> Counter[str]:
    totals = Counter(LANGUAGE + language.decode() for language in facts["language"].tolist())
    totals.update({DOCUMENTS: len(facts), TOKENS: int(facts["length"].sum())})
    return totals


def _write(db: Connection, facts: Facts) -> None:
    rows = zip(facts["number"].tolist(), facts.view(f"V{FACTS.itemsize}").tolist(), strict=True)
    db.insert("INSERT OR REPLACE INTO facts VALUES {}", list(rows))


def _add_to_totals(db: Connection, facts: Facts, sign: int) -> None:
    statement = "INSERT INTO totals VALUES {} ON CONFLICT (name) DO UPDATE SET count = count + excluded.count"
    db.insert(statement, [(name, sign * count) for name, count in totals_of(facts).items()])


def read_facts(db: Connection, numbers: Sequence[int]) -> Facts:
    """Of those that exist. A range is scanned, which is three times as fast as seeking each."""
    values: Sequence[Any]
    if isinstance(numbers, range):
        source, values = "facts WHERE number >= ? AND number < ?", [numbers.start, numbers.stop]
    else:
        source, values = "json_each(?) CROSS JOIN facts ON number = value", [as_json(numbers)]
    (joined,) = db.row(f"SELECT group_concat(hex(facts), '') FROM {source}", values)
    return np.frombuffer(bytes.fromhex(joined or ""), FACTS)


def instants_of(seconds: NDArray[np.int64]) -> list[str]:
    """The reverse of `seconds_of`."""
    moments = np.datetime64("0000-12-31", "s") + seconds.astype("timedelta64[s]")
    return [f"{moment}Z" if known else "" for moment, known in zip(moments.astype(str).tolist(), seconds, strict=True)]


@lru_cache(maxsize=1_000)  # the documents of a batch have few different times
def seconds_of(time: str) -> int:
    """Of a year, a month, a day or an instant in UTC."""
    if not time:
        return 0
    moment = datetime.fromisoformat(time + "0000-01-01"[len(time) :])
    return moment.toordinal() * DAY_SECONDS + moment.hour * 3600 + moment.minute * 60 + moment.second
