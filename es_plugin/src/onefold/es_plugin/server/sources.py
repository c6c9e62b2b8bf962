"""The forms in which a server keeps ids, hashes and fields, and how its hits are read."""

from binascii import a2b_base64, b2a_base64
from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray
from xxhash import xxh3_64_hexdigest, xxh3_128_hexdigest

from onefold.dedup_core.document import Document
from onefold.es_plugin.query.fields import Column
from onefold.es_plugin.server.connection import Json

MAX_ID_BYTES = 512  # a longer one fails the whole bulk request

_HASH = np.dtype([("low", "<u4"), ("high", "<u2")])
AT_THE_TOP = "text", "title", "url"
DETAILS = [name for name in Document.__struct_fields__ if name not in ("id", *AT_THE_TOP)]

DOCUMENT_SOURCE = {"_source": [*AT_THE_TOP, *(f"onefold.{name}" for name in (*DETAILS, "long_id"))]}  # of a search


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


def column(hit: Json, name: str) -> str:
    return str(hit["fields"].get(f"onefold.{name}", [""])[0]) if "fields" in hit else ""


def id_of(hit: Json) -> str:
    """From the columns `order`, which ends with the `_id`, and `long_id`."""
    return decoded(column(hit, "long_id")).decode() or column(hit, "order").partition("\t")[2]


def version_of(hit: Json) -> tuple[int, int]:
    return hit["_seq_no"], hit["_primary_term"]


def decoded(encoded: str) -> bytes:
    return a2b_base64(encoded + "==")  # OpenSearch leaves the padding out


def document_of(hit: Json) -> Document:
    """It may be another tool's."""
    source = hit.get("_source", {})
    fields = texts_of(source)
    ours = source.get("onefold")
    if not isinstance(ours, dict):
        return Document(hit["_id"], **fields)
    id = decoded(ours.get("long_id") or "").decode() or hit["_id"]
    return Document(id, **fields, **{name: ours[name] for name in DETAILS if ours.get(name)})


def texts_of(source: Json) -> dict[str, Any]:
    """The text, title and URL."""
    return {name: as_plain_text(source.get(name)) for name in AT_THE_TOP}


def as_plain_text(value: Any) -> str:
    if isinstance(value, list):
        return "\n".join(filter(None, map(as_plain_text, value)))
    return "" if value is None else str(value)
