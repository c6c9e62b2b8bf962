"""The forms in which a server keeps entries, hashes and fields, and how its hits are read."""

import zlib
from binascii import a2b_base64, b2a_base64
from collections.abc import Sequence
from typing import Any

import msgspec
import numpy as np
from msgspec.structs import replace
from numpy.typing import ArrayLike, NDArray
from xxhash import xxh3_64_digest, xxh3_64_hexdigest, xxh3_128_hexdigest

from onefold.dedup_core.document import Document
from onefold.es_plugin.query.fields import Column
from onefold.es_plugin.server.connection import Json
from onefold.es_plugin.storage.backend import demoted
from onefold.es_plugin.storage.encoding import json_bytes
from onefold.es_plugin.storage.entry import Entry

MAX_ID_BYTES = 512  # a longer one fails the whole bulk request

_ENTRY = msgspec.json.Decoder(Entry)
# A server does not compress a binary column, and half of an entry's JSON is the same in all. This text, which deflate
# may refer to, is part of the format.
_COMMON_JSON = (
    b'"alias":"","former":"","divided":true,"pinned":true,"missing":true,"group":"","doubt":0.0,"reason":,"genre":,'
    b'"extent":,"nearest":"https://","probability":0.9,"page_type":"content","language":"en",{"id":"https://www.",'
    b'"url":"","title":"","site":"","published":"","crawled":"2027-0","changed":"2027-0","content":"","rank":,'
    b'"fingerprint":"=","placement":{"cluster":"","core":,"share":0.0,"content_percent":},"named_in":1,'
    b'"order":"1.0.0.0000000000000000.0.0.9999.1.99999999999999.20270.9999"}'
)
_DEFLATE_WINDOW = -11  # 2 KB, with no header: a larger one takes longer to set up than an entry to compress
_HASH = np.dtype([("low", "<u4"), ("high", "<u2")])
AT_THE_TOP = "text", "title", "url"
DETAILS = [name for name in Document.__struct_fields__ if name not in ("id", *AT_THE_TOP)]

WHOLE_ENTRY = ["onefold.entry", "onefold.fingerprint", "onefold.keys_at", "onefold.packed_keys"]
# The large parts of a source that a `Document` does not need.
DERIVED = [f"onefold.{name}" for name in ("text", "keywords", "values", "sentences", "segments", "fingerprint")]


def from_columns(*names: str) -> Json:
    """Asks for these fields from their columns, so that no source is unpacked."""
    return {"stored_fields": "_none_", "docvalue_fields": [f"onefold.{name}" for name in names]}


def among(name: str, values: Sequence[Any]) -> Json:
    return {"terms": {name if name == "_id" else f"onefold.{name}": list(values)}}


def short(value: str) -> str:
    """A value that is fit to be an id or a keyword: itself, or its beginning and a hash."""
    encoded = value.encode()
    if 0 < len(encoded) <= MAX_ID_BYTES:
        return value
    return encoded[: MAX_ID_BYTES - 32].decode(errors="ignore") + xxh3_128_hexdigest(encoded)


def packed(hashes: ArrayLike) -> str:
    """Six bytes for each hash, which base64 writes as eight characters."""
    return b2a_base64(np.asarray(hashes, "<i8").view("u1").reshape(-1, 8)[:, :6].tobytes(), newline=False).decode()


def unpacked(hashes: str) -> NDArray[np.int64]:
    parts = np.frombuffer(a2b_base64(hashes), _HASH)
    return np.asarray(parts["low"] | parts["high"].astype(np.int64) << 32)


def terms(hashes: str) -> list[str]:
    """Packed hashes, one by one."""
    return [hashes[at : at + 8] for at in range(0, len(hashes), 8)]


def field_prefix(field: str) -> str:
    """All the user's fields share `onefold.values`, so that the mapping never grows. This begins a field's values."""
    return xxh3_64_hexdigest(field.encode())


def column_prefix(column: Column) -> str:
    return field_prefix(column.field) + type_letter(column)


def column_named(name: str) -> Column:
    """From a value of `onefold.columns`."""
    return Column(name[1:], numeric=name[0] == "n")


def type_letter(column: Column) -> str:
    return "n" if column.numeric else "t"


def entry_fields(entry: Entry) -> Json:
    """The fields that settling changes. What is empty is null, so that as an update it leaves nothing stale."""
    placement = entry.placement
    return {
        "cluster": placement.cluster,
        "order": f"{entry.order}\t{short(entry.id)}",  # a tab sorts before any character of an order
        "group": short(entry.group) if entry.group else None,
        "alias": entry.alias or None,
        "genre": placement.genre,
        "doubt": entry.doubt or None,
        "divided": entry.divided or None,
        "demoted": demoted(entry) or None,
        "changed": entry.changed or entry.crawled or None,
        "entry": _deflated(replace(entry, fingerprint=digest_of(entry.fingerprint), version=None)),
    }


def is_ours(hit: Json) -> bool:
    ours = hit.get("_source", {}).get("onefold")
    return isinstance(ours, dict) and "entry" in ours


def column(hit: Json, name: str) -> str:
    return str(hit["fields"].get(f"onefold.{name}", [""])[0]) if "fields" in hit else ""


def version_of(hit: Json) -> tuple[int, int]:
    return hit["_seq_no"], hit["_primary_term"]


def decoded(encoded: str) -> bytes:
    return a2b_base64(encoded + "==")  # OpenSearch leaves the padding out


def digest_of(fingerprint: bytes) -> bytes:
    return xxh3_64_digest(fingerprint)


def _deflated(entry: Entry) -> bytes:
    deflate = zlib.compressobj(wbits=_DEFLATE_WINDOW, memLevel=4, zdict=_COMMON_JSON)
    return deflate.compress(json_bytes(entry)) + deflate.flush()


def stored_entry(encoded: str) -> Entry:
    """It has no version, and in place of the fingerprint its digest."""
    return _ENTRY.decode(zlib.decompressobj(_DEFLATE_WINDOW, _COMMON_JSON).decompress(decoded(encoded)))


def bare_entry(encoded: str) -> Entry:
    """Without fingerprint and version."""
    return replace(stored_entry(encoded), fingerprint=b"")


def whole_entry(hit: Json) -> Entry:
    """From a hit that has `WHOLE_ENTRY` of its source, and its version."""
    ours = hit["_source"]["onefold"]
    fingerprint = decoded(ours.get("fingerprint", ""))
    if at := ours.get("keys_at"):
        fingerprint = fingerprint[:at] + unpacked(ours["packed_keys"]).astype("<i8").tobytes() + fingerprint[at:]
    return replace(stored_entry(ours["entry"]), fingerprint=fingerprint, version=version_of(hit))


def document_of(hit: Json) -> Document:
    """It may be another tool's."""
    source = hit.get("_source", {})
    fields = texts_of(source)
    ours = source.get("onefold")
    if not isinstance(ours, dict):
        return Document(hit["_id"], **fields)
    id = decoded(ours.get("long_id", "")).decode() or hit["_id"]
    return Document(id, **fields, **{name: ours[name] for name in DETAILS if name in ours})


def texts_of(source: Json) -> dict[str, Any]:
    """The text, title and URL."""
    return {name: as_plain_text(source.get(name)) for name in AT_THE_TOP}


def as_plain_text(value: Any) -> str:
    if isinstance(value, list):
        return "\n".join(filter(None, map(as_plain_text, value)))
    return "" if value is None else str(value)
