"""Entries as rows: columns for what is looked up or sorted by, JSON for the rest, and a checksum of both."""

from collections.abc import Mapping, Sequence
from typing import Any

import msgspec
from msgspec.structs import replace
from xxhash import xxh32_intdigest

from onefold.es_plugin.embedded.checksums import DamagedValueError, intact
from onefold.es_plugin.embedded.connection import Connection
from onefold.es_plugin.storage.encoding import as_json
from onefold.es_plugin.storage.entry import Entry

ENTRIES_AT_ONCE = 500

_ENTRY = msgspec.json.Decoder(Entry)
_CHECKED = 'number, id, sort_key, url, site, published, cluster, "order", "group", doubt, genre, entry'
_WRITE = f"INSERT INTO entries ({_CHECKED}, checksum) VALUES {{}} ON CONFLICT (number) DO UPDATE SET " + ", ".join(
    f"{column} = excluded.{column}"
    for column in ("cluster", '"order"', '"group"', "doubt", "genre", "entry", "checksum")
)


def write_entries(db: Connection, entries: Mapping[int, Entry]) -> None:
    """By number. An entry that is there keeps its id, sort key, URL, site and date, and must be given with them."""
    rows = []
    for number, entry in entries.items():
        placed = entry.placement
        rest = replace(entry, id="", sort_key=0, url="", site="", published="", order="", fingerprint=b"")
        row = (
            number, entry.id, entry.sort_key, entry.url, entry.site, entry.published,
            placed.cluster, entry.order, entry.group or None, float(entry.doubt),
            int(placed.genre), as_json(rest),
        )  # fmt: skip
        rows.append((*row, checksum_of(row)))
    db.insert(_WRITE, rows)


def read_entries(db: Connection, column: str, values: Sequence[Any], *, fingerprints: bool = True) -> dict[int, Entry]:
    """By number, the entries that have one of these values in this column."""
    if column != "number":  # in the order of the file, each page is read once
        values = sorted(
            number for (number,) in db.among(f'SELECT number FROM entries WHERE "{column}" IN ({{}})', values)
        )
    # Row by row: joining fingerprints as text takes three times as long.
    fingerprint = "SELECT fingerprint FROM fingerprints WHERE number = entries.number" if fingerprints else "NULL"
    statement = f"SELECT {_CHECKED}, checksum, ({fingerprint}) FROM entries WHERE number IN ({{}})"
    entries = {}
    for *row, checksum, sketch in db.among(statement, values):
        number, id, sort_key, url, site, day, _, order, *_, rest = row
        if checksum != checksum_of(row):
            raise DamagedValueError(f"the entry of {id!r:.200}")
        sketch = intact(sketch, "fingerprint", id) if fingerprints else b""
        entries[number] = replace(
            _ENTRY.decode(rest),
            id=id,
            sort_key=sort_key,
            url=url,
            site=site,
            published=day,
            order=order,
            fingerprint=sketch,
        )
    return entries


def checksum_of(row: Sequence[Any]) -> int:
    return xxh32_intdigest(msgspec.msgpack.encode(row))
