"""The part of a server's `Backend` that reads the catalog: clusters' members, the queue, hashes and the overview."""

from collections.abc import Sequence
from typing import Literal

from onefold.es_plugin.results import Overview
from onefold.es_plugin.server.catalog import buckets_of
from onefold.es_plugin.server.connection import Connection
from onefold.es_plugin.server.overview import read_doubtful, read_overview
from onefold.es_plugin.server.queries import top_values
from onefold.es_plugin.server.side_indexes import SideIndexes
from onefold.es_plugin.server.sources import among, from_columns
from onefold.es_plugin.storage.entry import Entry

HITS_IN_A_BUCKET = 100  # servers give no more


class ServerClusters:
    def __init__(self, connection: Connection, side: SideIndexes) -> None:
        self._connection, self._side = connection, side

    def queued_among(self, sort_keys: Sequence[int]) -> set[int]:
        return self._side.tables.queued_among(sort_keys)

    def hashes(self, ids: Sequence[str]) -> dict[str, Sequence[int]]:
        return self._side.catalog.hashes(ids)

    def members(
        self, clusters: Sequence[str], by: Literal["order", "published", "added"], start: int, count: int
    ) -> dict[str, tuple[int, list[Entry]]]:
        catalog, earliest = self._side.catalog, [] if by == "order" else [{f"onefold.{by}": {"missing": "_last"}}]
        body = from_columns("entry") | {"sort": [*earliest, "onefold.order"], "from": start, "size": count}
        if len(clusters) > 1 and 0 < start + count <= HITS_IN_A_BUCKET:
            each = {"clusters": top_values("cluster", len(clusters)) | {"aggs": {"slice": {"top_hits": body}}}}
            answer = catalog.search({"query": among("cluster", clusters), "size": 0, "aggs": each})
            found = {bucket["key"]: bucket["slice"]["hits"] for bucket in buckets_of(answer, "clusters")}
        else:
            queries = {name: body | {"query": among("cluster", [name]), "track_total_hits": True} for name in clusters}
            found = {name: catalog.search(query)["hits"] for name, query in queries.items()}
        return {
            name: (hits["total"]["value"], catalog.entries_of(hits["hits"]))
            for name, hits in found.items()
            if hits["total"]["value"]
        }

    def overview(self) -> Overview:
        return read_overview(self._side.catalog, self._side.tables.count_queued())

    def doubtful(self, start: int, count: int) -> tuple[int, list[Entry]]:
        return read_doubtful(self._side.catalog, start, count)
