"""Counts and samples of a whole store on a server."""

from collections import Counter
from collections.abc import Sequence

from onefold.dedup_core.judge.profile import Genre
from onefold.es_plugin.results import Member, Overview, SiteShare
from onefold.es_plugin.server.connection import Connection, Json
from onefold.es_plugin.server.mapping import CLUSTERED
from onefold.es_plugin.server.queries import all_of
from onefold.es_plugin.server.side_index import SideIndex
from onefold.es_plugin.server.sources import among, bare_entry, column, from_columns
from onefold.es_plugin.storage.backend import FACETS, SAMPLE, as_member
from onefold.es_plugin.storage.entry import Entry

SIZED_CLUSTERS = 10_000  # the largest are sized, and the rest estimated

_DIVIDED = among("divided", [True])
_HAS_CORE = {"exists": {"field": "onefold.group"}}
_JOINED = {"bool": {"filter": _HAS_CORE, "must_not": _DIVIDED}}
_PLAIN_CORE = {"bool": {"must_not": [_HAS_CORE, _DIVIDED]}}
_NO_TEXT = among("genre", [Genre.NO_TEXT])
_DOUBTFUL = {"range": {"onefold.doubt": {"gt": 0}}}
_BY_DOUBT: list[str | Json] = [{"onefold.doubt": "desc"}, "onefold.rank"]


def read_overview(connection: Connection, side_index: SideIndex) -> Overview:
    """A plain cluster is its core and the members that joined it, so only those, the few, need grouping.

    A cluster that corrections or distinct values bear on may have any number of cores, but all its members are flagged.
    """
    clusters = {"clusters": {"terms": {"field": "onefold.cluster", "size": SIZED_CLUSTERS}}}
    sites = {"field": "onefold.site", "size": FACETS, "missing": ""}
    aggregations = {
        "joined": {"filter": _JOINED, "aggs": clusters},
        "divided": {"filter": _DIVIDED, "aggs": clusters | {"count": {"cardinality": {"field": "onefold.cluster"}}}},
        "no_text": {"filter": _NO_TEXT},
        "doubtful": {"filter": _DOUBTFUL},
        "sites": {"terms": sites, "aggs": {"joined": {"filter": _JOINED}}},
    }
    body = {"query": CLUSTERED, "size": 0, "track_total_hits": True, "aggs": aggregations}
    answer = connection.search(body, brief=True)
    documents, counts = answer["hits"]["total"]["value"], answer["aggregations"]
    joined, divided = counts["joined"]["clusters"], counts["divided"]["clusters"]
    total = documents - counts["joined"]["doc_count"] - counts["divided"]["doc_count"]
    total += counts["divided"]["count"]["value"] if divided["sum_other_doc_count"] else len(divided["buckets"])
    sizes = Counter(bucket["doc_count"] + 1 for bucket in joined["buckets"])
    sizes.update(bucket["doc_count"] for bucket in divided["buckets"] if bucket["doc_count"] > 1)
    sizes[2] += joined["sum_other_doc_count"]
    sizes[1] = total - sizes.total()
    copies = Counter({bucket["key"]: bucket["joined"]["doc_count"] for bucket in counts["sites"]["buckets"]})
    largest = list(copies)
    for found, uncounted in (joined, _PLAIN_CORE), (divided, _DIVIDED):
        if sized := [bucket["key"] for bucket in found["buckets"]]:
            copies.update(_less_representatives(connection, sized, uncounted, largest))
    return Overview(
        documents=documents,
        clusters=total,
        unsettled=min(side_index.count_marks(), documents),
        no_text=counts["no_text"]["doc_count"],
        cluster_sizes=dict(sorted((+sizes).items())),
        sites=tuple(SiteShare(b["key"], b["doc_count"], copies[b["key"]]) for b in counts["sites"]["buckets"]),
        no_text_pages=_sample(connection, _NO_TEXT, ["onefold.rank"]),
        weakest_merges=_sample(connection, all_of(_DOUBTFUL, _HAS_CORE), _BY_DOUBT),
        estimated=joined["sum_other_doc_count"] + divided["sum_other_doc_count"] > 0,
        to_review=counts["doubtful"]["doc_count"],
    )


def read_doubtful(connection: Connection, start: int, count: int) -> tuple[int, list[Entry]]:
    body = {"query": _DOUBTFUL, "sort": _BY_DOUBT, "from": start, "size": count, "track_total_hits": True}
    hits = connection.search(from_columns("entry") | body, brief=True)["hits"]
    return hits["total"]["value"], [bare_entry(column(hit, "entry")) for hit in hits["hits"]]


def _less_representatives(connection: Connection, clusters: list[str], members: Json, sites: list[str]) -> Counter[str]:
    """By site: these `members` of the clusters, less the clusters' representatives."""
    by_site = {"terms": {"field": "onefold.site", "size": FACETS, "missing": "", "include": sites}}
    body = from_columns("site") | {
        "query": among("cluster", clusters),
        "collapse": {"field": "onefold.cluster"},
        "sort": ["onefold.order"],
        "size": len(clusters),
        "aggs": {"members": {"filter": members, "aggs": {"sites": by_site}}},
    }
    answer = connection.search(body, brief=True)
    difference = Counter({b["key"]: b["doc_count"] for b in answer["aggregations"]["members"]["sites"]["buckets"]})
    difference.subtract(hit.get("fields", {}).get("onefold.site", [""])[0] for hit in answer["hits"]["hits"])
    return difference


def _sample(connection: Connection, query: Json, sort: Sequence[str | Json]) -> tuple[Member, ...]:
    entries = _entries(connection, {"query": query, "sort": sort})
    if not entries:
        return ()
    clusters = among("cluster", [entry.placement.cluster for entry in entries])
    firsts = _entries(
        connection, {"query": clusters, "sort": ["onefold.order"], "collapse": {"field": "onefold.cluster"}}
    )
    return tuple(as_member(entry, representative=entry in firsts) for entry in entries)


def _entries(connection: Connection, body: Json) -> list[Entry]:
    hits = connection.search(from_columns("entry") | body | {"size": SAMPLE}, brief=True)["hits"]["hits"]
    return [bare_entry(column(hit, "entry")) for hit in hits]
