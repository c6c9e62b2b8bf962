"""Entries and documents as rows of the embedded store's tables."""

import logging
from collections.abc import Mapping, Sequence
from functools import lru_cache
from typing import Any

import msgspec
from msgspec.structs import replace

from onefold.dedup_core.document import Document
from onefold.es_plugin.embedded import texts
from onefold.es_plugin.embedded.connection import Connection
from onefold.es_plugin.storage.encoding import as_json
from onefold.es_plugin.storage.entry import Entry

ENTRIES_AT_ONCE = 500

logger = logging.getLogger(__name__)
_ENTRY = msgspec.json.Decoder(Entry)
_SETTLED_COLUMNS = ("cluster", '"order"', '"group"', "alias", "doubt", "genre", "entry")
_WRITE_ENTRIES = "INSERT INTO entries VALUES {} ON CONFLICT (number) DO UPDATE SET " + ", ".join(
    f"{column} = excluded.{column}" for column in _SETTLED_COLUMNS
)


def write_entries(db: Connection, entries: Mapping[int, Entry], version: int) -> None:
    """By number."""
    rows = []
    for number, entry in entries.items():
        placed = entry.placement
        rest = replace(entry, id="", rank=0, url="", site="", published="", order="", fingerprint=b"", version=version)
        rows.append((
            number, entry.id, entry.rank, entry.url, entry.site, entry.published,
            placed.cluster, entry.order, entry.group or None, entry.alias or None, entry.doubt,
            int(placed.genre), as_json(rest),
        ))  # fmt: skip
    db.insert(_WRITE_ENTRIES, rows)


def read_entries(
    db: Connection, column: str, values: Sequence[Any], *, fingerprints: bool = True, condition: str = "TRUE"
) -> dict[int, Entry]:
    """By number, the entries that have one of these values in this column."""
    # Row by row: joining fingerprints as text takes three times as long.
    fingerprint = "SELECT fingerprint FROM fingerprints WHERE number = entries.number" if fingerprints else "x''"
    statement = f"""
        SELECT number, entry, id, rank, url, site, published, "order", ({fingerprint})
        FROM entries WHERE "{column}" IN ({{}}) AND {condition}
    """
    return {
        number: replace(
            _ENTRY.decode(rest), id=id, rank=rank, url=url, site=site, published=day, order=order, fingerprint=sketch
        )
        for number, rest, id, rank, url, site, day, order, sketch in db.among(statement, values)
    }


def check_entries(db: Connection) -> None:
    """Fails, as any reader would, on an entry that is damaged."""
    for entry, *_ in db.execute('SELECT entry, id, url, site, published, cluster, "order" FROM entries'):
        _ENTRY.decode(entry)


def read_documents(db: Connection, ids: Sequence[str]) -> dict[str, Document]:
    """One that is damaged is named in a warning, and left out."""
    documents = {}
    for id, packed in db.among("SELECT id, document FROM entries LEFT JOIN texts USING (number) WHERE id IN ({})", ids):
        if document := texts.unpack(packed):
            documents[id] = document
        else:
            _warn_of_damage(id)
    return documents


def damaged(db: Connection, numbers: Sequence[int]) -> set[int]:
    rows = db.among("SELECT number, document FROM texts WHERE number IN ({})", numbers)
    return set(numbers) - {number for number, packed in rows if texts.is_whole(packed)}


@lru_cache(maxsize=1_000)  # so that each is named once
def _warn_of_damage(id: str) -> None:
    logger.warning("The stored text of %r is damaged: index that document again to mend it.", id)
