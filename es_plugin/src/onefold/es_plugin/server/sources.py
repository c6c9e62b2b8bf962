"""Turns records into the JSON that a server keeps, and its hits back into entries and documents."""

from binascii import a2b_base64, b2a_base64
from collections.abc import Sequence
from typing import Any

import msgspec
import numpy as np
from msgspec.structs import replace
from numpy.typing import ArrayLike, NDArray
from xxhash import xxh3_128_hexdigest

from onefold.dedup_core.document import Document
from onefold.es_plugin.query.analysis import index_tokens
from onefold.es_plugin.server.connection import Json
from onefold.es_plugin.server.mapping import Fields
from onefold.es_plugin.storage.encoding import as_json
from onefold.es_plugin.storage.entry import Entry, Record

MAX_ID_BYTES = 512  # a longer one fails the whole bulk request

_ENTRY = msgspec.json.Decoder(Entry)
_HASH = np.dtype([("low", "<u4"), ("high", "<u2")])


def from_columns(*names: str) -> Json:
    """Asks for these fields from their columns, so that no source is unpacked."""
    return {"stored_fields": "_none_", "docvalue_fields": [f"onefold.{name}" for name in names]}


WHOLE_ENTRIES = from_columns("entry", "fingerprint") | {"seq_no_primary_term": True}
# All but what is derived from the text, and as large.
DOCUMENTS: Json = {
    "_source": {
        "excludes": [
            f"onefold.{name}" for name in ("text", "keys", "sentences", "packed_keys", "segments", "fingerprint")
        ]
    }
}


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


def placed(entry: Entry) -> Json:
    """The fields that settling changes."""
    placement = entry.placement
    return {
        "cluster": placement.cluster,
        "order": f"{entry.order}\t{short(entry.id)}",  # a tab sorts before any character of an order
        "group": entry.group or None,
        "reason": placement.reason,
        "nature": placement.nature,
        "share": placement.share,
        "entry": as_json(replace(entry, fingerprint=b"", version=None)).encode(),
    }


def derived(record: Record, fields: Fields) -> Json:
    """The object `onefold`. What is empty is null, so that as an update it leaves nothing stale."""
    entry, document, keys = record.entry, record.document, packed(record.keys)
    optional = {
        "site": entry.site and short(entry.site),
        "published": entry.published,
        "url": entry.url and short(entry.url),
        "canonical": document.canonical,
        "next": document.next,
        "extra": document.extra,
        "fields": fields != Fields() and list(fields),
        "keys": " ".join(terms(keys)),
        "packed_keys": keys,
        "segments": packed(record.segments),
        "sentences": " ".join(terms(packed(record.sentences))),
        "fingerprint": entry.fingerprint,
        "title": index_tokens(document.title) if document.title else "-",  # so that a word's rarity counts all titles
        "text": index_tokens(document.text),
    }
    return placed(entry) | {"rank": entry.rank} | {name: value or None for name, value in optional.items()}


def source_of(record: Record, fields: Fields, old: Json | None = None) -> Json:
    """Over an `old` source, all stays as it was but `onefold` and those of the document's fields that changed."""
    source, document = old or {}, record.document
    for path, value in zip(fields, (document.text, document.title, document.url), strict=True):
        if value != text_at(source, path):
            parent = source
            *steps, last = [path] if path in source else path.split(".")
            for step in steps:
                if not isinstance(parent.get(step), dict):
                    parent[step] = {}
                parent = parent[step]
            parent[last] = value
    return source | {"onefold": derived(record, fields)}


def fields_of(source: Json) -> Fields:
    return Fields(*source["onefold"]["fields"] or ())


def is_ours(hit: Json) -> bool:
    ours = hit.get("_source", {}).get("onefold")
    return isinstance(ours, dict) and "entry" in ours


def text_at(value: Any, path: str) -> str:
    """A field as text, as the server reads it: names may hold dots, and any level may be a list."""
    if isinstance(value, list):
        return "\n".join(filter(None, (text_at(item, path) for item in value)))
    if not isinstance(value, dict):
        return "" if path or value is None else str(value)
    found = (text_at(item, path[len(name) + 1 :]) for name, item in value.items() if f"{path}.".startswith(f"{name}."))
    return "\n".join(filter(None, found))


def column(hit: Json, name: str) -> str:
    return str(hit["fields"].get(f"onefold.{name}", [""])[0]) if "fields" in hit else ""


def version_of(hit: Json) -> tuple[int, int]:
    return hit["_seq_no"], hit["_primary_term"]


def _decoded(encoded: str) -> bytes:
    return a2b_base64(encoded + "==")  # OpenSearch leaves the padding out


def bare_entry(encoded: str) -> Entry:
    """Without fingerprint and version."""
    return _ENTRY.decode(_decoded(encoded))


def entry_of(hit: Json) -> Entry:
    fingerprint = _decoded(column(hit, "fingerprint"))
    return replace(bare_entry(column(hit, "entry")), fingerprint=fingerprint, version=version_of(hit))


def document_of(source: Json) -> Document:
    ours = source["onefold"]
    entry = bare_entry(ours["entry"])
    text, title, url = (text_at(source, path) for path in fields_of(source))
    links = ours["canonical"] or "", ours["next"] or ""
    return Document(entry.id, text, url, title, entry.published, *links, ours.get("extra") or {})


def among(name: str, values: Sequence[Any]) -> Json:
    return {"terms": {name if name == "_id" else f"onefold.{name}": list(values)}}
