"""Reads many documents: all that a query matches, or those with given ids."""

import re
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from functools import partial
from typing import Any, TypeVar

from onefold.dedup_core.batches import batches
from onefold.dedup_core.errors import InputError, StoreError
from onefold.es_plugin.server.connection import Connection, Json, RefusedError
from onefold.es_plugin.server.locations import Location, located_at
from onefold.es_plugin.server.mapping import Index

PAGE = 5_000  # hits from one of Onefold's side indexes; servers give at most 10,000
TEXTS_AT_ONCE = 200  # bounds an answer that holds whole documents
SNAPSHOT_LIFE = "1h"  # between two pages: the reader may be a person at `less`

_RESULT_WINDOW = re.compile(r"Result window is too large.*?\[(\d+)\]")

Item = TypeVar("Item")
Send = Callable[[Json], Json]  # takes the body of a search, and returns the server's answer


def chunked(items: Iterable[Item], size: int) -> Iterator[list[Item]]:
    return batches(items, lambda _: 1, size)


def hits_of(connection: Connection, body: Json, index: str = "", **params: Any) -> Iterator[Json]:
    """`body` sorts by something that is unique and does not change."""
    body = {"size": PAGE, **body}
    while True:
        answer, body["size"] = within_window(lambda body: connection.search(body, index, **params), body)
        hits = answer["hits"]["hits"]
        if "pit_id" in answer:
            body["pit"]["id"] = answer["pit_id"]
        yield from hits
        if len(hits) < body["size"]:
            return
        body["search_after"] = hits[-1]["sort"]


def snapshot_hits(connection: Connection, body: Json) -> Iterator[Json]:
    """The hits as they stood at the start, whatever is written meanwhile."""
    path, name = ("_pit", "id") if connection.elasticsearch else ("_search/point_in_time", "pit_id")
    opened = connection.request("POST", f"/{connection.index}/{path}", keep_alive=SNAPSHOT_LIFE)
    snapshot = {"id": opened[name], "keep_alive": SNAPSHOT_LIFE}
    try:
        yield from hits_of(connection, {**body, "pit": snapshot})
    finally:
        with suppress(StoreError):  # it expires by itself
            id = snapshot["id"]
            connection.request("DELETE", f"/{path}", {name: id if connection.elasticsearch else [id]}, brief=True)


def every_hit(connection: Connection, index: Index, body: Json) -> Iterator[Json]:
    """In the order of writing, shard by shard. A document that is written meanwhile may come twice."""
    filters = [{"term": {"_index": index.name}}, body.get("query", {"match_all": {}})]
    body = body | {"query": {"bool": {"filter": filters}}, "sort": ["_seq_no"], "size": TEXTS_AT_ONCE}
    for shard in range(index.shards):
        yield from hits_of(connection, body, preference=f"_shards:{shard}")


def hits_with_ids(connection: Connection, ids: Iterable[str], body: Json, brief: bool = False) -> Iterator[Json]:
    """The documents that have these `_id`s and match `body`, as of the last refresh.

    Unlike a get, a search respects an alias's filter, and unpacks each block of sources only once.
    """
    for some in chunked(dict.fromkeys(ids), TEXTS_AT_ONCE):
        filters, seen = [{"terms": {"_id": some}}, body.get("query", {"match_all": {}})], list[Location]()
        while True:  # behind an alias, several documents may have one `_id`
            rest = {"query": {"bool": {"filter": filters, "must_not": located_at(seen)}}, "track_total_hits": True}
            answer, _ = within_window(partial(connection.search, brief=brief), body | rest | {"size": TEXTS_AT_ONCE})
            found = answer["hits"]
            yield from found["hits"]
            if len(found["hits"]) == found["total"]["value"]:
                break
            seen += map(Location.of, found["hits"])


def read_at(connection: Connection, locations: Iterable[Location], body: Json) -> dict[Location, Json]:
    """The hits of those that are still there."""
    wanted = set(locations)
    hits = hits_with_ids(connection, sorted(location.id for location in wanted), body)
    return {location: hit for hit in hits if (location := Location.of(hit)) in wanted}


def get(connection: Connection, targets: Iterable[str | Location], **options: Any) -> Iterator[Json]:
    """The documents that are there, by `_id` or location, as they are now, refreshed or not."""
    for some in chunked(targets, TEXTS_AT_ONCE):
        body = {"docs": [{"_id": one} if isinstance(one, str) else one.target() for one in some]}
        answer = connection.request("POST", f"/{connection.index}/_mget", body, **options)
        yield from (hit for hit in answer["docs"] if hit.get("found"))


def within_window(send: Send, body: Json) -> tuple[Json, int]:
    """The answer, and the `size` that the index's `max_result_window` allowed. Its settings may be unreadable."""
    while True:
        try:
            return send(body), body["size"]
        except (RefusedError, InputError) as error:
            limit = _RESULT_WINDOW.search(str(error))
            if not limit or int(limit[1]) >= body["size"]:
                raise
            body = body | {"size": int(limit[1])}
