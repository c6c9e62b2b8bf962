"""The side index that says where each document stands in the owner's indexes, and how it stood when it was read."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Any

import msgspec
from xxhash import xxh3_64_hexdigest

from onefold.dedup_core.document import well_formed
from onefold.es_plugin.foreign.schema import Fields, text_at
from onefold.es_plugin.server.bulk import OVERTAKEN, action, write
from onefold.es_plugin.server.connection import Connection, Json
from onefold.es_plugin.server.locations import Location
from onefold.es_plugin.server.mapping import create_index
from onefold.es_plugin.server.reading import PAGE, chunked, hits_of
from onefold.es_plugin.server.sources import short, version_of

REFUSED: Json = {"exists": {"field": "refused"}}
_KEYWORD = {"type": "keyword"}
_MAPPING = {
    "dynamic": False,
    "properties": {
        "key": _KEYWORD,
        "index": _KEYWORD,
        "shard": _KEYWORD,
        "sequence": {"type": "long"},
        "pending": {"type": "boolean"},
        "refused": _KEYWORD,
    },
}


class Source(msgspec.Struct, frozen=True, kw_only=True, omit_defaults=True):
    id: str  # in Onefold
    location: Location
    shard: str = ""  # empty if the next run must read it, as when Onefold wrote the document
    sequence: int = 0  # its `_seq_no`, which every write changes
    digest: str  # of its text and title; empty if they were gone when the judge needed them
    label: Any = None  # the object `onefold` that it carries
    pending: bool = False  # whether its label may be out of date
    refused: str = ""  # why it cannot be clustered
    details: Json = {}  # of a document that Onefold wrote: what the owner's index has no field for
    version: tuple[int, int] | None = None  # of this row; set on reading

    def is_current(self, hit: Json) -> bool:
        """Whether the hit is the document as it was read."""
        return bool(self.shard) and (self.location, self.sequence) == (Location.of(hit), hit["_seq_no"])


def digest(source: Json, fields: Fields) -> str:
    """A hash of the part of a source that decides its cluster."""
    return digest_of(text_at(source, fields.text), text_at(source, fields.title))


def digest_of(text: str, title: str) -> str:
    return xxh3_64_hexdigest(well_formed(f"{title}\0{text}").encode())


class Sources:
    """One row for each of the owner's documents, by its id in Onefold."""

    def __init__(self, connection: Connection) -> None:
        self.connection = connection

    def create(self) -> None:
        create_index(self.connection, self.connection.index, {}, _MAPPING)

    def get(self, ids: Iterable[str]) -> dict[str, Source]:
        """Every write of rows ends with a refresh, and a search reads many of them faster than a get."""
        bodies = map(search_for_rows, chunked(ids, PAGE))
        answers = (self.connection.search(body, ignore_unavailable="true") for body in bodies)
        return {row.id: row for answer in answers for row in rows_in(answer)}

    def at(self, locations: Sequence[Location]) -> dict[Location, Source]:
        return rows_at(locations, self.get(ids_at(locations)).values())

    def indexes(self) -> set[str]:
        """Those that the documents are in."""
        body = {"size": 0, "aggs": {"indexes": {"terms": {"field": "index", "size": PAGE}}}}
        return {bucket["key"] for bucket in self.connection.search(body)["aggregations"]["indexes"]["buckets"]}

    def matching(self, query: Json) -> Iterator[Source]:
        return map(_row, hits_of(self.connection, {"query": query, "sort": ["key"], "seq_no_primary_term": True}))

    def put(self, rows: Iterable[Source]) -> None:
        """A row that has a `version` is left out if it has changed since it was read."""
        write(self.connection, (action("index", short(row.id), _stored(row), row.version) for row in rows), OVERTAKEN)

    def set_pending(self, ids: Iterable[str]) -> None:
        self.put(msgspec.structs.replace(row, pending=True) for row in self.get(ids).values() if not row.pending)

    def set_unread(self, ids: Iterable[str]) -> None:
        self.put(msgspec.structs.replace(row, shard="", digest="") for row in self.get(ids).values())

    def forget_labels(self, index: str) -> None:
        rows = self.matching({"term": {"index": index}})
        self.put(msgspec.structs.replace(row, label=None, pending=True) for row in rows)

    def remove(self, ids: Iterable[str]) -> None:
        write(self.connection, (action("delete", short(id)) for id in dict.fromkeys(ids)))


def ids_at(locations: Iterable[Location]) -> list[str]:
    """The ids that the documents at these locations may have in Onefold."""
    return [id for location in locations for id in (location.id, location.qualified)]


def possible_ids(ids: Iterable[str]) -> list[str]:
    """The `_id`s that documents may have. An id in Onefold may be a `Location.qualified`, with or without a routing."""
    return list({short(id.split("/", parts)[-1]): None for id in ids for parts in (0, 1, 2)})


def search_for_rows(ids: Sequence[str]) -> Json:
    query = {"ids": {"values": list(map(short, ids))}}
    return {"query": query, "size": len(ids), "sort": ["_doc"], "seq_no_primary_term": True}


def rows_in(answer: Json) -> Iterator[Source]:
    return map(_row, answer["hits"]["hits"])


def rows_at(locations: Sequence[Location], rows: Iterable[Source]) -> dict[Location, Source]:
    """For each location its own row, or else the row of another document that has its `_id`."""
    by_id = {short(row.id): row for row in rows}
    by_location = {row.location: row for row in by_id.values()}
    return {place: row for place in locations if (row := by_location.get(place) or by_id.get(place.id))}


def _stored(row: Source) -> Json:
    fields = msgspec.to_builtins(msgspec.structs.replace(row, version=None))
    return {**fields, "key": short(row.id), "index": row.location.in_index, "sequence": row.sequence}


def _row(hit: Json) -> Source:
    return msgspec.convert(hit["_source"] | {"version": version_of(hit)}, Source)
