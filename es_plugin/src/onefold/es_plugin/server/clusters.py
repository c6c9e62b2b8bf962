"""The part of a server's `Backend` that reads entries: clusters' members, the queue, hashes and the overview."""

from collections.abc import Sequence
from typing import Literal

from onefold.es_plugin.results import Overview
from onefold.es_plugin.server.connection import Connection
from onefold.es_plugin.server.mapping import CLUSTERED
from onefold.es_plugin.server.overview import read_doubtful, read_overview
from onefold.es_plugin.server.queries import all_of, top_values
from onefold.es_plugin.server.side_index import SideIndex
from onefold.es_plugin.server.sources import among, bare_entry, column, from_columns, short, unpacked
from onefold.es_plugin.storage.entry import Entry

HITS_IN_A_BUCKET = 100  # servers give no more


class ServerClusters:
    def __init__(self, connection: Connection, side_index: SideIndex) -> None:
        self._connection, self._side_index = connection, side_index

    def marked(self, ranks: Sequence[int]) -> set[int]:
        return self._side_index.marked(ranks)

    def hashes(self, ids: Sequence[str]) -> dict[str, Sequence[int]]:
        body = {
            "query": all_of(CLUSTERED, among("_id", list(map(short, ids)))),
            "size": len(ids),
            "_source": ["onefold.entry", "onefold.packed_keys", "onefold.segments"],
        }
        sources = (hit["_source"]["onefold"] for hit in self._connection.search(body, brief=True)["hits"]["hits"])
        return {
            bare_entry(ours["entry"]).id: unpacked(ours.get("packed_keys", "") + ours.get("segments", "")).tolist()
            for ours in sources
        }

    def members(
        self, clusters: Sequence[str], by: Literal["order", "published"], start: int, count: int
    ) -> dict[str, tuple[int, list[Entry]]]:
        earliest = [{"onefold.published": {"missing": "_last"}}] if by == "published" else []
        body = from_columns("entry") | {"sort": [*earliest, "onefold.order"], "from": start, "size": count}
        if len(clusters) > 1 and 0 < start + count <= HITS_IN_A_BUCKET:
            each = {"clusters": top_values("cluster", len(clusters)) | {"aggs": {"slice": {"top_hits": body}}}}
            answer = self._connection.search({"query": among("cluster", clusters), "size": 0, "aggs": each}, brief=True)
            found = {bucket["key"]: bucket["slice"]["hits"] for bucket in answer["aggregations"]["clusters"]["buckets"]}
        else:
            queries = {name: body | {"query": among("cluster", [name]), "track_total_hits": True} for name in clusters}
            found = {name: self._connection.search(query, brief=True)["hits"] for name, query in queries.items()}
        return {
            name: (hits["total"]["value"], [bare_entry(column(hit, "entry")) for hit in hits["hits"]])
            for name, hits in found.items()
            if hits["total"]["value"]
        }

    def overview(self) -> Overview:
        return read_overview(self._connection, self._side_index)

    def doubtful(self, start: int, count: int) -> tuple[int, list[Entry]]:
        return read_doubtful(self._connection, start, count)
