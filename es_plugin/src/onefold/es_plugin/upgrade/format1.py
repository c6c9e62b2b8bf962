"""Reads what format 1 kept in either store: an entry for each document, as JSON, and the settings."""

from collections.abc import Mapping
from typing import Any

import msgspec

from onefold.dedup_core.document import Document
from onefold.dedup_core.errors import InputError
from onefold.dedup_core.settings import Settings
from onefold.es_plugin.write.restore import FormerEntry

NOTE_KINDS = ("dropped", "rejected")
# On a server, the parts of each document's object `onefold` that can be derived again, and so need not be read.
DERIVED_FIELDS = [
    f"onefold.{name}" for name in ("text", "title", "keys", "sentences", "packed_keys", "segments", "fingerprint")
]
_FORMER_DEFAULTS = {"length_filter": "run"}  # a store recorded every setting, also those that nobody chose


class _Placement(msgspec.Struct):
    cluster: str


class _Override(msgspec.Struct, frozen=True):
    group: str = ""
    split_from: str = ""
    pinned: bool = False


class _Entry(msgspec.Struct):
    id: str
    url: str
    title: str
    published: str
    crawled: str
    placement: _Placement
    provisional: str
    override: _Override = _Override()


_ENTRY = msgspec.json.Decoder(_Entry)


def former_entry(entry_json: str | bytes, **parts: Any) -> FormerEntry:
    """`parts` are the document's `text`, and any other of its fields that the store kept outside the entry."""
    entry = _ENTRY.decode(entry_json)
    fields: dict[str, Any] = {"id": entry.id, "url": entry.url, "title": entry.title, "published": entry.published}
    fields |= parts
    try:
        document = Document(**fields)
    except InputError:  # format 1 took any text for a date; it is kept as the file readers keep one
        extra = {"published": fields.pop("published")} | fields.pop("extra", {})
        document = Document(**fields, extra=extra)
    override = entry.override
    return FormerEntry(
        document, entry.crawled, entry.placement.cluster, entry.provisional,
        override.group, override.split_from, override.pinned,
    )  # fmt: skip


def former_details(ours: Mapping[str, Any]) -> dict[str, Any]:
    """The document's fields that a server kept in its object `onefold`, beside the entry."""
    return {name: ours[name] for name in ("canonical", "next", "extra") if ours.get(name)}


def former_side_index(index_name: str) -> str:
    """Where a server kept the notes."""
    return f"{index_name}.onefold"


def former_settings(meta: Mapping[str, Any]) -> Settings:
    recorded = meta.get("settings", {})
    return Settings().changed({name: value for name, value in recorded.items() if _FORMER_DEFAULTS.get(name) != value})
