"""Documents as the embedded store keeps them: a line of JSON and then the text, compressed, with a checksum."""

import logging
import sys
from collections.abc import Mapping, Sequence
from functools import lru_cache
from typing import Any

import msgspec
from msgspec.structs import asdict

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
_DETAILS = msgspec.json.Decoder(dict[str, msgspec.Raw])


def write_documents(db: Connection, documents: Mapping[int, Document]) -> None:
    """By number."""
    compressor, rows = zstd.ZstdCompressor(LEVEL), []
    for number, document in documents.items():
        details = {name: value for name, value in asdict(document).items() if value and name != "text"}
        content = b"%b\n%b" % (json_bytes(details), document.text.encode())
        rows.append((number, sealed(compressor.compress(content, compressor.FLUSH_FRAME))))
    db.insert("INSERT INTO texts VALUES {}", rows)


def unpack(packed: object) -> Document | None:
    """None if it is damaged. In format 2, the text is among the details."""
    if not (compressed := unsealed(packed)):
        return None
    line, _, text = zstd.decompress(compressed).partition(b"\n")
    fields: dict[str, Any] = {"id": "", "text": text.decode()}
    for name, value in _DETAILS.decode(line).items():
        fields[name] = value if name == "outline" else msgspec.json.decode(value)  # a document decodes its outline
    return Document(**fields)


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
