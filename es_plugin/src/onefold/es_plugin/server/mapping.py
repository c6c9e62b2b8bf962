"""The index: its mapping, its `_meta`, and how one is made or taken into use."""

from collections.abc import Mapping
from contextlib import suppress
from typing import Any, NamedTuple
from uuid import uuid4

from xxhash import xxh3_64_hexdigest

from onefold.dedup_core.errors import SettingError, StoreError
from onefold.es_plugin.server.connection import Connection, Json, MissingIndexError, RefusedError
from onefold.es_plugin.storage.protocol import FORMAT_VERSION

# Each write ends with a refresh of its own, and more would only make more segments to merge. The codec stays the
# default one: `best_compression` saves a fifth of the disk, but then a page of results takes half as long again.
SETTINGS: Json = {"refresh_interval": "15s"}
_HIDDEN = {"hidden": True, "max_result_window": 10_000}  # whatever a template says

KEYWORD = {"type": "keyword"}
LOOK_UP = KEYWORD | {"doc_values": False}
_TOKENS = {"type": "text", "analyzer": "whitespace"}
HASHES = _TOKENS | {"index_options": "docs", "norms": False}  # one string is indexed faster than a list of keywords
BINARY = {"type": "binary"}
COLUMN = BINARY | {"doc_values": True}  # read without unpacking the source
_EXTRA = {"type": "flattened", "ignore_above": 256, "depth_limit": 1000}  # no field of a user's can upset the mapping

_DOCUMENT = {"text": {"type": "text"}, "title": {"type": "text"}, "url": KEYWORD | {"ignore_above": 2048}}
LABEL_FIELDS: Json = {
    "cluster": KEYWORD,
    "cluster_hash": {"type": "long", "index": False},  # the server counts distinct numbers far faster than keywords
    "order": KEYWORD | {"index": False},
    "long_id": COLUMN,  # the id, where it is too long to be the `_id`
    "rank": {"type": "long"},  # the sort key, under the name that released indexes have
    "site": KEYWORD,
    "domains": LOOK_UP,  # the site and those above it
    "published": {"type": "date"},
    "added": {"type": "date"},
    "changed": {"type": "date"},
    "demoted": {"type": "boolean"},
}
_PROPERTIES = LABEL_FIELDS | {
    "text": _TOKENS,
    "stems": _TOKENS | {"index_options": "freqs"},
    "headings": _TOKENS | {"norms": False},  # a heading is not made cheaper by a long text
    "written_in": KEYWORD,
    "columns": KEYWORD,
    "values": KEYWORD,
    "points": {"type": "ip", "doc_values": False},  # see ranges.py
    "sentences": HASHES,
}
CLUSTERED: Json = {"exists": {"field": "onefold.cluster"}}
CURRENT: Json = {"exists": {"field": "onefold.added"}}  # a label that earlier formats lack
UNCLUSTERED: Json = {"bool": {"must_not": CLUSTERED}}


class NotAStoreError(StoreError):
    """The index is there, but it is another tool's."""


class Index(NamedTuple):
    name: str  # its own, where the address gives an alias
    settings: Json  # flat, without "index."
    mappings: Json
    data_stream: bool
    aliases: tuple[str, ...]

    @property
    def meta(self) -> Json:
        return dict(self.mappings.get("_meta", {}).get("onefold") or {})

    @property
    def uuid(self) -> str:
        """Tells it from an earlier index of that name, and from the one whose snapshot it is."""
        return str(self.settings.get("uuid", ""))

    @property
    def shards(self) -> int:
        return int(self.settings["number_of_shards"])

    @property
    def is_a_store(self) -> bool:
        """Whether it is Onefold's own."""
        return "format" in self.meta and "backfill" not in self.meta

    def field(self, path: str) -> Json:
        """Its mapping, which is empty if there is none."""
        field = self.mappings
        for step in path.split("."):
            field = field.get("properties", {}).get(step, {})
        return field


def side_name(index: str, kind: str = "notes") -> str:
    """The name of an index that is kept beside another. It has no part of that one's, so as to miss its templates."""
    return f"onefold-{kind}-{xxh3_64_hexdigest(index.encode())}"


def read_indexes(connection: Connection, brief: bool = False) -> dict[str, Index]:
    """By name. An alias, a pattern or a data stream gives several."""
    found, indexes = connection.request("GET", f"/{connection.index}", brief=brief, flat_settings="true"), {}
    for name, about in sorted(found.items()):
        if not isinstance(about, dict) or "mappings" not in about:
            raise StoreError(f"{connection.address} is no Elasticsearch or OpenSearch server: check the host and port")
        settings = {key.removeprefix("index."): value for key, value in about["settings"].items()}
        indexes[name] = Index(name, settings, about["mappings"], "data_stream" in about, tuple(about["aliases"]))
    return indexes


def read_index(connection: Connection, brief: bool = False) -> Index:
    indexes = list(read_indexes(connection, brief).values())
    if len(indexes) != 1 or indexes[0].data_stream:
        raise NotAStoreError(f"{connection.address} is not one plain index, so it can only be searched: name one")
    return indexes[0]


def open_index(connection: Connection, *, create: bool) -> Index:
    """`create` makes a missing index, and adds Onefold's fields to one that lacks them. Several may do so at once."""
    try:
        index = read_index(connection, brief=True)
    except MissingIndexError:
        if not create:
            raise
        shards = connection.options.shards
        settings = SETTINGS | ({"number_of_shards": shards} if shards else {})
        meta = {"format": FORMAT_VERSION, "id": uuid4().hex, "index": connection.index}
        mappings = additions(connection, {}) | {"_meta": {"onefold": meta}}
        create_index(connection, connection.index, settings, mappings, hidden=False)
        index = read_index(connection)
    if "backfill" in index.meta:
        raise NotAStoreError(f"{connection.address} is another tool's index: run `onefold backfill` on it")
    if "format" not in index.meta:
        _check_can_be_taken(connection, index, create)
        connection.request("PUT", f"/{index.name}/_mapping", additions(connection, index.mappings))
        update_meta(connection, format=FORMAT_VERSION, id=index.uuid, index=index.name)
        index = read_index(connection)
    if index.meta.get("upgrading"):
        raise StoreError(f"{connection.address} is being upgraded: wait, or finish that with `onefold upgrade`")
    if index.meta["format"] != FORMAT_VERSION:
        raise other_format(connection, index.meta["format"])
    return index


def other_format(connection: Connection, format: int) -> StoreError:
    remedy = "run `onefold upgrade` on it" if format < FORMAT_VERSION else "install a newer Onefold"
    return StoreError(f"{connection.address} has format {format}, and this release reads {FORMAT_VERSION}: {remedy}")


def create_index(
    connection: Connection, name: str, settings: Mapping[str, Any], mappings: Json, *, hidden: bool = True
) -> None:
    """Unless it is there. A hidden index loses any alias that a template gave it: the alias is for other indexes."""
    replicas = connection.options.replicas
    settings = {**settings, **({} if replicas is None else {"number_of_replicas": replicas})}
    try:
        body = {"settings": settings | (_HIDDEN if hidden else {}), "mappings": mappings}
        connection.request("PUT", f"/{name}", body)
    except RefusedError as error:
        if "invalid_index_name" in error.reason:
            raise SettingError(f"bad name for an index in {connection.address}: {error.reason}") from None
        if "resource_already_exists" not in error.reason:
            raise
    if hidden and (aliases := connection.request("GET", f"/{name}/_alias")[name]["aliases"]):
        removals = [{"remove": {"index": name, "alias": alias}} for alias in aliases]
        with suppress(RefusedError):  # another process was first
            connection.request("POST", "/_aliases", {"actions": removals})


def index_exists(connection: Connection, name: str) -> bool:
    """As far as this user may know."""
    return bool(connection.request("GET", f"/{name}/_mapping", ignore_unavailable="true"))


def delete_indexes(connection: Connection, *names: str) -> None:
    connection.request("DELETE", f"/{','.join(names)}", ignore_unavailable="true")


def update_meta(connection: Connection, **changes: Any) -> None:
    """A server replaces the whole of `_meta`, so another tool's part of it is sent again. None removes a key."""
    index = read_index(connection)
    ours = {name: value for name, value in (index.meta | changes).items() if value is not None}
    if ours != index.meta:
        meta = index.mappings.get("_meta", {}) | {"onefold": ours}
        connection.request("PUT", f"/{index.name}/_mapping", {"_meta": meta})


def additions(connection: Connection, present: Json) -> Json:
    """The fields that a mapping lacks. One that the user has mapped stays as it is."""
    properties = present.get("properties", {})
    extra = _EXTRA if connection.elasticsearch else {"type": "object", "enabled": False}
    ours = _lacking(_PROPERTIES | {"extra": extra}, properties.get("onefold", {}).get("properties", {}))
    return {"properties": _lacking(_DOCUMENT, properties) | {"onefold": {"dynamic": False, "properties": ours}}}


def _lacking(wanted: Json, present: Json) -> Json:
    return {name: mapping for name, mapping in wanted.items() if name not in present}


def _check_can_be_taken(connection: Connection, index: Index, create: bool) -> None:
    order = index.field("onefold.order")
    if order not in ({}, LABEL_FIELDS["order"]) and order.get("type") != "long":  # a backfill's labels are numbers
        raise StoreError(
            f"{connection.address} holds a store's documents, but lacks its mapping: create an index with the "
            "mappings of the original, `_meta` included, and reindex into that"
        )
    if not create or index_exists(connection, side_name(index.name, "sources")):
        raise NotAStoreError(f"{connection.address} has no Onefold fields: add them with `onefold backfill`")
    if order == LABEL_FIELDS["order"] and connection.count(CLUSTERED) and "format" not in read_index(connection).meta:
        raise StoreError(
            f"{connection.address} holds a store's documents, but lacks `_meta.onefold`, which names its settings and "
            "notes: copy it from the mapping of the original"
        )
    if (source := index.mappings.get("_source", {})) not in ({}, {"mode": "stored"}):
        raise StoreError(
            f"{connection.address} does not keep whole documents (its _source is {source}), so an update would "
            "erase fields: search it as it is, or copy it into an index that does"
        )
