"""Reads entries and documents from the embedded store's tables."""

import logging
from collections.abc import Sequence
from functools import lru_cache
from typing import Any

import msgspec
from msgspec.structs import replace

from onefold.dedup_core.document import Document
from onefold.es_plugin.embedded import texts
from onefold.es_plugin.embedded.connection import Connection
from onefold.es_plugin.storage.entry import Entry

ENTRIES_AT_ONCE = 500

logger = logging.getLogger(__name__)
_ENTRY = msgspec.json.Decoder(Entry)


def read_entries(
    db: Connection, column: str, values: Sequence[Any], *, fingerprints: bool = True, condition: str = "TRUE"
) -> dict[int, Entry]:
    """By number, the entries that have one of these values in this column."""
    # Row by row: joining fingerprints as text takes three times as long.
    fingerprint = "SELECT fingerprint FROM fingerprints WHERE number = entries.number" if fingerprints else "x''"
    statement = f'SELECT number, entry, ({fingerprint}) FROM entries WHERE "{column}" IN ({{}}) AND {condition}'
    rows = db.among(statement, values)
    return {number: replace(_ENTRY.decode(entry), fingerprint=sketch) for number, entry, sketch in rows}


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
