"""Documents as the embedded store keeps them: compressed JSON, with a checksum."""

import logging
import sys
from collections.abc import Mapping, Sequence
from functools import lru_cache

import msgspec
from msgspec.structs import asdict, fields

from onefold.dedup_core.document import Document
from onefold.es_plugin.embedded.checksums import sealed, unsealed
from onefold.es_plugin.embedded.connection import Connection
from onefold.es_plugin.storage.encoding import json_bytes

if sys.version_info >= (3, 14):
    from compression import zstd
else:
    from backports import zstd

LEVEL = 3  # higher levels save 3% and take twice as long

logger = logging.getLogger(__name__)
# A bad byte can turn a blob into a text, which Python would fail to decode.
_BY_ID = "SELECT id, CAST(document AS BLOB) FROM entries LEFT JOIN texts USING (number) WHERE id IN ({})"
_DOCUMENT = msgspec.json.Decoder(Document)
_KEPT = {field.name: field.required for field in fields(Document)}  # the others are left out when empty


def write_documents(db: Connection, documents: Mapping[int, Document]) -> None:
    """By number."""
    compressor, rows = zstd.ZstdCompressor(LEVEL), []
    for number, document in documents.items():
        known = {name: value for name, value in asdict(document).items() if name in _KEPT and (value or _KEPT[name])}
        rows.append((number, sealed(compressor.compress(json_bytes(known), compressor.FLUSH_FRAME))))
    db.insert("INSERT INTO texts VALUES {}", rows)


def unpack(packed: object) -> Document | None:
    """None if it is damaged."""
    return _DOCUMENT.decode(zstd.decompress(compressed)) if (compressed := unsealed(packed)) else None


def read_documents(db: Connection, ids: Sequence[str]) -> dict[str, Document]:
    """One that is damaged is named in a warning, and left out."""
    documents = {}
    for id, packed in db.among(_BY_ID, ids):
        if (document := unpack(packed)) and document.id == id:
            documents[id] = document
        else:
            _warn_of_damage(id)
    return documents


def damaged(db: Connection, ids: Sequence[str]) -> set[str]:
    return {id for id, packed in db.among(_BY_ID, ids) if not unsealed(packed)}


@lru_cache(maxsize=1_000)  # so that each is named once
def _warn_of_damage(id: str) -> None:
    logger.warning("The stored text of %r is damaged: index that document again to mend it.", id)
