"""Reads the entries and settings that any release has stored, as far as they cannot be derived again."""

import zlib
from collections.abc import Mapping
from typing import Any, NamedTuple

import msgspec

from onefold.dedup_core.document import Document
from onefold.dedup_core.errors import InputError
from onefold.dedup_core.settings import Settings, recorded_settings

_FORMAT_1_DEFAULTS = {"length_filter": "run"}  # a store recorded every setting, also those that nobody chose
# On a server, format 2 deflated each entry's JSON with this dictionary.
_FORMAT_2_DICTIONARY = (
    b'"alias":"","former":"","divided":true,"pinned":true,"missing":true,"group":"","doubt":0.0,"reason":,"genre":,'
    b'"extent":,"nearest":"https://","probability":0.9,"page_type":"content","language":"en",{"id":"https://www.",'
    b'"url":"","title":"","site":"","published":"","crawled":"2027-0","changed":"2027-0","content":"","rank":,'
    b'"fingerprint":"=","placement":{"cluster":"","core":,"share":0.0,"content_percent":},"named_in":1,'
    b'"order":"1.0.0.0000000000000000.0.0.9999.1.99999999999999.20270.9999"}'
)
_FORMAT_2_WINDOW = -11


class _Placement(msgspec.Struct):
    cluster: str


class Override(msgspec.Struct, frozen=True):
    """How format 1 kept corrections: documents with one `group` were merged, or split off together."""

    group: str = ""
    split_from: str = ""
    pinned: bool = False


class FormerEntry(msgspec.Struct, frozen=True):
    """The fields of all formats together."""

    id: str
    url: str
    title: str
    published: str
    crawled: str
    placement: _Placement
    changed: str = ""
    story: int = 0
    named_in: int = 0
    former: str = ""
    missing: bool = False
    alias: str = ""  # in format 2, a cluster id that it once had alone
    provisional: str = ""  # the same in format 1
    override: Override = Override()


class Former(NamedTuple):
    document: Document
    entry: FormerEntry | None  # None if it is damaged


def former_entry(stored: str | bytes, *, deflated: bool = False) -> FormerEntry:
    if deflated and isinstance(stored, bytes):
        stored = zlib.decompressobj(_FORMAT_2_WINDOW, _FORMAT_2_DICTIONARY).decompress(stored)
    return msgspec.json.decode(stored, type=FormerEntry)


def format_1_document(entry: FormerEntry, **parts: Any) -> Document:
    """`parts` are its `text`, and any other of its fields that the store kept outside the entry."""
    fields: dict[str, Any] = {"id": entry.id, "url": entry.url, "title": entry.title, "published": entry.published}
    fields |= parts
    try:
        return Document(**fields)
    except InputError:  # format 1 took any text for a date; it is kept as the file readers keep one
        extra = {"published": fields.pop("published")} | fields.pop("extra", {})
        return Document(**fields, extra=extra)


def format_1_details(ours: Mapping[str, Any]) -> dict[str, Any]:
    """The document's fields that a server kept in its object `onefold`, beside the entry."""
    return {name: ours[name] for name in ("canonical", "next", "extra") if ours.get(name)}


def former_settings(meta: Mapping[str, Any], version: int) -> Settings:
    defaults = _FORMAT_1_DEFAULTS if version == 1 else {}
    chosen = {name: value for name, value in meta.get("settings", {}).items() if (name, value) not in defaults.items()}
    return recorded_settings(chosen)
