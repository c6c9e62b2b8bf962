"""Reads all that a query matches, a page at a time."""

from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from onefold.dedup_core.errors import StoreError
from onefold.es_plugin.server.connection import Connection, Json

PAGE = 5_000  # hits; servers give at most 10,000
SNAPSHOT_LIFE = "1h"  # between two pages: the reader may be a person at `less`


def hits_of(connection: Connection, body: Json, index: str = "", **params: Any) -> Iterator[Json]:
    """`body` sorts by something that is unique and does not change."""
    body = {"size": PAGE, **body}
    while True:
        answer = connection.search(body, index, **params)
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
