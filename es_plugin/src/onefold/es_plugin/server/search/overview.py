"""What search reads from a store's side indexes, above all the overview's counts and samples."""

from collections import Counter
from collections.abc import Sequence
from typing import Literal

from onefold.es_plugin.results import Member, Overview, SiteShare
from onefold.es_plugin.server.catalog import Catalog, buckets_of
from onefold.es_plugin.server.connection import Json
from onefold.es_plugin.server.queries import all_of
from onefold.es_plugin.server.side_indexes import SideIndexes
from onefold.es_plugin.server.sources import among, column, from_columns
from onefold.es_plugin.storage.backend import FACETS, SAMPLE, as_member
from onefold.es_plugin.storage.entry import Entry

SIZED_CLUSTERS = 10_000  # the largest are sized, and the rest estimated

_COLLAPSE = {"collapse": {"field": "onefold.cluster"}}
_HEAD, _NOT_HEAD, _NO_TEXT = among("head", [True]), among("head", [False]), among("no_text", [True])
_DOUBTFUL = {"range": {"onefold.doubt": {"gt": 0}}}
_BY_DOUBT: list[str | Json] = [{"onefold.doubt": "desc"}, "onefold.rank"]
_SITES = {"field": "onefold.site", "size": FACETS, "missing": ""}


class CatalogBackend:
    """The part of `Backend` that needs no text index."""

    side: SideIndexes

    def hashes(self, ids: Sequence[str]) -> dict[str, Sequence[int]]:
        return self.side.catalog.hashes(ids)

    def members(
        self, clusters: Sequence[str], by: Literal["order", "published", "added"], start: int, count: int
    ) -> dict[str, tuple[int, list[Entry]]]:
        return self.side.catalog.members(clusters, by, start, count)

    def overview(self) -> Overview:
        return _overview(self.side.catalog, self.side.tables.count_queued())

    def doubtful(self, start: int, count: int) -> tuple[int, list[Entry]]:
        body = {"query": _DOUBTFUL, "sort": _BY_DOUBT, "from": start, "size": count, "track_total_hits": True}
        hits = self.side.catalog.search(from_columns("entry") | body)["hits"]
        return hits["total"]["value"], self.side.catalog.entries_of(hits["hits"])


def _overview(catalog: Catalog, unsettled: int) -> Overview:
    """Each cluster has one head, so only the other members, which are the few, need grouping."""
    clusters = {"clusters": {"terms": {"field": "onefold.cluster", "size": SIZED_CLUSTERS}}}
    aggregations = {
        "others": {"filter": _NOT_HEAD, "aggs": clusters},
        "no_text": {"filter": _NO_TEXT},
        "doubtful": {"filter": _DOUBTFUL},
        "sites": {"terms": _SITES, "aggs": {"others": {"filter": _NOT_HEAD}}},
    }
    answer = catalog.search({"size": 0, "track_total_hits": True, "aggs": aggregations})
    if not (documents := answer["hits"]["total"]["value"]):
        return Overview(
            documents=0, clusters=0, unsettled=0, no_text=0, cluster_sizes={}, sites=(), no_text_pages=(),
            weakest_merges=(),
        )  # fmt: skip
    counts, sites = answer["aggregations"], buckets_of(answer, "sites")
    sized, total = counts["others"]["clusters"], documents - counts["others"]["doc_count"]
    sizes = Counter(bucket["doc_count"] + 1 for bucket in sized["buckets"])
    sizes[2] += sized["sum_other_doc_count"]
    sizes[1] = total - sizes.total()
    copies = Counter({bucket["key"]: bucket["others"]["doc_count"] for bucket in sites})
    if sized["buckets"]:
        copies.update(_heads_less_representatives(catalog, [one["key"] for one in sized["buckets"]], list(copies)))
    return Overview(
        documents=documents,
        clusters=total,
        unsettled=min(unsettled, documents),
        no_text=counts["no_text"]["doc_count"],
        cluster_sizes=dict(sorted((+sizes).items())),
        sites=tuple(SiteShare(site["key"], site["doc_count"], copies[site["key"]]) for site in sites),
        no_text_pages=_sample(catalog, _NO_TEXT, ["onefold.rank"]),
        weakest_merges=_sample(catalog, all_of(_DOUBTFUL, {"exists": {"field": "onefold.group"}}), _BY_DOUBT),
        estimated=sized["sum_other_doc_count"] > 0,
        to_review=counts["doubtful"]["doc_count"],
    )


def _heads_less_representatives(catalog: Catalog, clusters: list[str], sites: list[str]) -> Counter[str]:
    """By site, for these clusters: a head need not be the representative."""
    heads = {"heads": {"filter": _HEAD, "aggs": {"sites": {"terms": _SITES | {"include": sites}}}}}
    body = {"query": among("cluster", clusters), "sort": ["onefold.order"], "size": len(clusters), "aggs": heads}
    answer = catalog.search(from_columns("site") | _COLLAPSE | body)
    difference = Counter({one["key"]: one["doc_count"] for one in answer["aggregations"]["heads"]["sites"]["buckets"]})
    difference.subtract(column(hit, "site") for hit in answer["hits"]["hits"])
    return difference


def _sample(catalog: Catalog, query: Json, sort: Sequence[str | Json]) -> tuple[Member, ...]:
    if not (entries := _entries(catalog, {"query": query, "sort": sort})):
        return ()
    clusters = among("cluster", [entry.placement.cluster for entry in entries])
    firsts = _entries(catalog, _COLLAPSE | {"query": clusters, "sort": ["onefold.order"]})
    return tuple(as_member(entry, representative=entry in firsts) for entry in entries)


def _entries(catalog: Catalog, body: Json) -> list[Entry]:
    return catalog.entries_of(catalog.search(from_columns("entry") | body | {"size": SAMPLE})["hits"]["hits"])
