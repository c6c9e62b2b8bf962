"""Reads entries and documents from the embedded store's tables."""

from collections.abc import Sequence
from typing import Any

import msgspec
from msgspec.structs import replace

from onefold.dedup_core.document import Document
from onefold.es_plugin.embedded.connection import Connection
from onefold.es_plugin.storage.entry import Entry

ENTRIES_AT_ONCE = 500
DOCUMENTS_AT_ONCE = 12  # of the largest size, they still fit SQLite's limit of 1 GB on a joined value

_ENTRY = msgspec.json.Decoder(Entry)
_DOCUMENTS = msgspec.json.Decoder(list[Document])


def read_entries(db: Connection, column: str, values: Sequence[Any], *, fingerprints: bool = True) -> dict[int, Entry]:
    """By number, the entries that have one of these values in this column."""
    # Row by row: joining fingerprints as text takes three times as long.
    fingerprint = "SELECT fingerprint FROM contents WHERE number = entries.number" if fingerprints else "x''"
    rows = db.among(f'SELECT number, entry, ({fingerprint}) FROM entries WHERE "{column}" IN ({{}})', values)
    return {number: replace(_ENTRY.decode(entry), fingerprint=sketch) for number, entry, sketch in rows}


def read_documents(db: Connection, ids: Sequence[str]) -> dict[str, Document]:
    statement = """
        SELECT CAST('[' || ifnull(group_concat(document), '') || ']' AS BLOB)
        FROM entries JOIN contents USING (number) WHERE id IN ({})
    """
    rows = db.among(statement, ids, DOCUMENTS_AT_ONCE)
    return {document.id: document for (joined,) in rows for document in _DOCUMENTS.decode(joined)}
