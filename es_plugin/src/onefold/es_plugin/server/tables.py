"""A store's key-value tables and its queue, in a hidden index.

Writes are not refreshed: rows are mostly read by key, which needs no refresh, and whoever lists them refreshes first.
A reader without that right sees them within a second.
"""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import islice

from onefold.es_plugin.server.bulk import CONFLICT, Action, action, write
from onefold.es_plugin.server.connection import Connection, Json, RefusedError
from onefold.es_plugin.server.queries import any_match
from onefold.es_plugin.server.reading import get, hits_of
from onefold.es_plugin.server.sources import short
from onefold.es_plugin.storage.protocol import QueueItem, RowKey

ROWS_AT_ONCE = 500  # bounds an answer: a row may hold a whole document
SORTED_BYTES = 400  # of a row's key, which fit in its `_id` before that is cut
START_BYTES = 7  # of a key, as a number: servers may forbid ranges of keywords, as too expensive

# `note` is the row's `_id`, by which rows are sorted. In the queue, `start` is the sort key.
MAPPING = {
    "dynamic": False,
    "properties": {"table": {"type": "keyword"}, "start": {"type": "long"}, "note": {"type": "keyword"}},
}
_QUEUE = "queue"
# An index that the user has made has no mapping until the first write.
_BY_ID, _BY_START = [{"note": {"unmapped_type": "keyword"}}], [{"start": {"unmapped_type": "long"}}]


class Tables:
    """`store` is the store's id, which every row carries: an index that was deleted may have left its rows behind."""

    def __init__(self, connection: Connection, store: str) -> None:
        self.connection, self.store = connection, store
        self._may_refresh = True

    def read(self, table: str, keys: Sequence[str]) -> dict[str, str]:
        return {row["id"]: row["text"] for row in self._get([self._id(table, key) for key in keys])}

    def scan(self, table: str, prefix: str = "") -> Iterator[tuple[str, str]]:
        self.refresh()
        start = {"range": {"start": {"gte": _start(prefix), "lte": _start(prefix, b"\xff")}}}
        body = {"query": {"bool": {"filter": [self._in(table), start]}}, "sort": _BY_ID, "size": ROWS_AT_ONCE}
        first = self._id(table, prefix.encode()[:SORTED_BYTES].decode(errors="ignore"))
        for hit in self._hits(body | {"search_after": [first[:-1]]}):
            if (row := hit["_source"])["id"].startswith(prefix):
                yield row["id"], row["text"]
            elif row["note"] > first and not row["note"].startswith(first):
                return

    def write(self, rows: Mapping[RowKey, str]) -> None:
        ids = {row: self._id(*row) for row in rows}
        sources = (self._place(*row) | {"note": ids[row], "id": row[1], "text": value} for row, value in rows.items())
        self._write(action("index", source["note"], source) for source in sources)

    def delete(self, rows: Iterable[RowKey]) -> None:
        self._write(action("delete", self._id(*row)) for row in dict.fromkeys(rows))

    def all_rows(self) -> Iterator[tuple[RowKey, str]]:
        """Those of every table, also as format 2 wrote them."""
        self.refresh()
        body = {"query": {"exists": {"field": "note"}}, "sort": _BY_ID, "size": ROWS_AT_ONCE}
        for hit in self._hits(body):
            store, table, _ = (row := hit["_source"])["note"].split(" ", 2)
            if store == self.store:
                yield (table, row["id"]), row["text"]

    def queue(self, limit: int) -> list[QueueItem]:
        body = {"query": self._in(_QUEUE), "sort": _BY_START, "size": min(limit, 2 * ROWS_AT_ONCE)}
        return [QueueItem(hit["sort"][0], hit["_source"]["arrived"]) for hit in islice(self._hits(body), limit)]

    def enqueue(self, items: Iterable[QueueItem]) -> None:
        """An item that has not `arrived` does not replace one that has."""
        self._write(
            action(
                "index" if item.arrived else "create",
                self._id(_QUEUE, str(item.sort_key)),
                self._place(_QUEUE, "") | {"start": item.sort_key, "arrived": item.arrived},
            )
            for item in items
        )

    def dequeue(self, sort_keys: Iterable[int]) -> None:
        self.delete((_QUEUE, str(sort_key)) for sort_key in sort_keys)

    def queued_among(self, sort_keys: Sequence[int]) -> set[int]:
        return {item["start"] for item in self._get([self._id(_QUEUE, str(sort_key)) for sort_key in sort_keys])}

    def count_queued(self) -> int:
        return self.connection.count(self._in(_QUEUE))

    def any_queued(self) -> tuple[Json, Json]:
        """For `Connection.searches`: a search whose total is 0 if the queue is empty."""
        return {"index": self.connection.index, "ignore_unavailable": True}, any_match(self._in(_QUEUE))

    def refresh(self) -> None:
        try:
            if self._may_refresh:
                self.connection.request("POST", f"/{self.connection.index}/_refresh", ignore_unavailable="true")
        except RefusedError:
            self._may_refresh = False

    def _id(self, table: str, key: str) -> str:
        return short(f"{self.store} {table} {key}")

    def _place(self, table: str, key: str) -> Json:
        return {"table": f"{self.store} {table}", "start": _start(key)}

    def _in(self, table: str) -> Json:
        return {"term": {"table": f"{self.store} {table}"}}

    def _hits(self, body: Json) -> Iterator[Json]:
        return hits_of(self.connection, body, ignore_unavailable="true")

    def _get(self, ids: Sequence[str]) -> Iterator[Json]:
        return (hit["_source"] for hit in get(self.connection, ids))

    def _write(self, actions: Iterable[Action]) -> None:
        write(self.connection, actions, [CONFLICT], refresh=False)


def _start(key: str, padding: bytes = b"\0") -> int:
    return int.from_bytes(key.encode()[:START_BYTES].ljust(START_BYTES, padding))
