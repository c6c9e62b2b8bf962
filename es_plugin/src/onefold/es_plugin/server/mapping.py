"""The index: its mapping, its `_meta`, and how one is made or taken into use."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from onefold.dedup_core.errors import SettingError, StoreError
from onefold.es_plugin.server.connection import Connection, Json, MissingIndexError, RefusedError
from onefold.es_plugin.storage.protocol import FORMAT_VERSION

REFRESH_INTERVAL = "15s"  # each write ends with a refresh of its own, and more only make more segments to merge

_KEYWORD = {"type": "keyword"}
_TOKENS = {"type": "text", "analyzer": "whitespace"}
_HASHES = _TOKENS | {"index_options": "docs", "norms": False}  # one string is indexed faster than a list of keywords
_PACKED = {"type": "binary", "doc_values": True}  # read without unpacking the source, which holds the text
_EXTRA = {"type": "flattened", "ignore_above": 256, "depth_limit": 1000}  # no field of a user's can upset the mapping

# All under one object, so that another tool's index can take them.
PROPERTIES = {
    "cluster": _KEYWORD,
    "order": _KEYWORD,
    "site": _KEYWORD,
    "published": {"type": "date"},
    "title": _TOKENS,
    "text": _TOKENS,
    "url": _KEYWORD | {"doc_values": False},
    "group": _KEYWORD | {"doc_values": False},
    "rank": {"type": "long"},
    "reason": {"type": "byte"},
    "nature": {"type": "byte"},
    "share": {"type": "float"},
    "keys": _HASHES,
    "sentences": _HASHES,
    "packed_keys": _PACKED,
    "segments": _PACKED,
    "fingerprint": _PACKED,
    "entry": _PACKED,
}
CLUSTERED: Json = {"exists": {"field": "onefold.cluster"}}
UNCLUSTERED: Json = {"bool": {"must_not": CLUSTERED}}


class Fields(NamedTuple):
    """Where a document's own fields stand in the source. Dots lead into objects."""

    text: str = "text"
    title: str = "title"
    url: str = "url"


class NotAStoreError(StoreError):
    """The index is there, but Onefold has never written to it."""


class Index(NamedTuple):
    name: str  # its own, where the address gives an alias
    created: str  # tells it from an earlier index of that name
    mappings: Json

    @property
    def meta(self) -> Json:
        return dict(self.mappings.get("_meta", {}).get("onefold", {}))


def read_index(connection: Connection, brief: bool = False) -> Index:
    found = connection.request("GET", f"/{connection.index}", brief=brief)
    indexes = [(name, index) for name, index in found.items() if isinstance(index, dict) and "mappings" in index]
    if len(indexes) != 1 or "data_stream" in indexes[0][1]:
        raise NotAStoreError(f"{connection.address} is not one plain index, so it can only be searched: name one")
    name, index = indexes[0]
    return Index(name, index["settings"]["index"]["creation_date"], index["mappings"])


def open_index(connection: Connection, *, create: bool, fields: Fields | None = None) -> Index:
    """`create` makes a missing index, and adds Onefold's fields to one that lacks them. Several may do so at once."""
    try:
        index = read_index(connection, brief=True)
    except MissingIndexError:
        if not create:
            raise
        options = connection.options
        settings = {"number_of_shards": options.shards, "refresh_interval": REFRESH_INTERVAL}
        create_index(connection, connection.index, settings, _additions(connection, {}, Fields()))
        index = read_index(connection)
    if not index.meta:
        if not create:
            raise NotAStoreError(f"{connection.address} has no Onefold fields: add them with `onefold backfill`")
        if (source := index.mappings.get("_source", {})) not in ({}, {"mode": "stored"}):
            raise StoreError(
                f"{connection.address} does not keep whole documents (its _source is {source}), so an update would "
                "erase fields: search it as it is, or copy it into an index that does"
            )
        connection.request("PUT", f"/{index.name}/_mapping", _additions(connection, index.mappings, fields or Fields()))
        index = read_index(connection)
    if (format := index.meta["format"]) != FORMAT_VERSION:
        raise StoreError(f"{connection.address} has format {format}, and this release reads {FORMAT_VERSION}: upgrade")
    return index


def create_index(connection: Connection, name: str, settings: Mapping[str, Any], mappings: Json) -> None:
    replicas = connection.options.replicas
    copies = {"auto_expand_replicas": "0-1"} if replicas is None else {"number_of_replicas": replicas}
    try:
        connection.request("PUT", f"/{name}", {"settings": {**settings, **copies}, "mappings": mappings})
    except RefusedError as error:
        if "invalid_index_name" in error.reason:
            raise SettingError(f"bad name for an index in {connection.address}: {error.reason}") from None
        if "resource_already_exists" not in error.reason:
            raise


def update_meta(connection: Connection, **changes: Any) -> None:
    """A server replaces the whole of `_meta`, so another tool's part of it is sent again."""
    index = read_index(connection)
    meta = index.mappings.get("_meta", {}) | {"onefold": index.meta | changes}
    connection.request("PUT", f"/{index.name}/_mapping", {"_meta": meta})


def _additions(connection: Connection, present: Json, fields: Fields) -> Json:
    """What `present` lacks. A field that the user has mapped stays as it is."""
    properties = present.get("properties", {})
    ours: Json = dict(PROPERTIES)
    if "extra" not in properties.get("onefold", {}).get("properties", {}):
        ours["extra"] = _EXTRA if connection.elasticsearch else {"type": "object", "enabled": False}
    usual = {"text": {"type": "text"}, "title": {"type": "text"}, "url": _KEYWORD | {"ignore_above": 2048}}
    missing = {name: mapping for name, mapping in usual.items() if name in fields and name not in properties}
    return {
        "_meta": present.get("_meta", {}) | {"onefold": {"format": FORMAT_VERSION, "fields": list(fields)}},
        "properties": missing | {"onefold": {"dynamic": False, "properties": ours}},
    }
