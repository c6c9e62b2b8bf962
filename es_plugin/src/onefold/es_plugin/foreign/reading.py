"""Reads hits from another tool's index, within the limit that its owner has set on the size of an answer."""

from collections.abc import Iterable, Iterator

from onefold.es_plugin.foreign.indexes import Index
from onefold.es_plugin.server.connection import Connection, Json
from onefold.es_plugin.server.folding.ranking import within_window
from onefold.es_plugin.server.locations import Location, located_at
from onefold.es_plugin.server.paging import hits_of
from onefold.es_plugin.server.reading import TEXTS_AT_ONCE


def every_hit(connection: Connection, index: Index, body: Json) -> Iterator[Json]:
    """In the order of writing, shard by shard. A document that is written meanwhile may come twice."""
    filters = [{"term": {"_index": index.name}}, body.get("query", {"match_all": {}})]
    body = body | {
        "query": {"bool": {"filter": filters}},
        "sort": ["_seq_no"],
        "size": min(TEXTS_AT_ONCE, index.window),
    }
    for shard in range(index.shards):
        yield from hits_of(connection, body, preference=f"_shards:{shard}")


def hits_with_ids(connection: Connection, ids: Iterable[str], body: Json) -> Iterator[Json]:
    """Every document that the address shows under these `_id`s. A get would pass by an alias's filter."""
    wanted = list(dict.fromkeys(ids))
    for at in range(0, len(wanted), TEXTS_AT_ONCE):
        query, seen = {"terms": {"_id": wanted[at : at + TEXTS_AT_ONCE]}}, list[Location]()
        while True:
            rest = {"query": {"bool": {"filter": query, "must_not": located_at(seen)}}, "track_total_hits": True}
            found = within_window(connection.search, body | rest | {"size": TEXTS_AT_ONCE})[0]["hits"]
            yield from found["hits"]
            if len(found["hits"]) == found["total"]["value"]:
                break
            seen += map(Location.of, found["hits"])


def read_at(connection: Connection, locations: Iterable[Location], body: Json) -> dict[Location, Json]:
    """The hits of those that are still there."""
    wanted = set(locations)
    hits = hits_with_ids(connection, sorted(location.id for location in wanted), body)
    return {location: hit for hit in hits if (location := Location.of(hit)) in wanted}
