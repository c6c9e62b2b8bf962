"""Counts and samples of a whole store on a server."""

from collections import Counter

from onefold.dedup_core.judge.profile import Nature
from onefold.dedup_core.verdict import Reason
from onefold.es_plugin.results import Member, Overview, SiteShare
from onefold.es_plugin.server.connection import Connection, Json
from onefold.es_plugin.server.mapping import CLUSTERED
from onefold.es_plugin.server.side_index import SideIndex
from onefold.es_plugin.server.sources import among, bare_entry, column, from_columns
from onefold.es_plugin.storage.backend import FACETS, SAMPLE, as_member
from onefold.es_plugin.storage.entry import Entry

SIZED_CLUSTERS = 10_000  # the largest are sized; past them, each further copy is taken to make a pair

_JOINED = {"range": {"onefold.reason": {"gte": Reason.SAME_TEXT}}}
_NO_TEXT = among("nature", [Nature.NO_TEXT])
# A person's merge needs no review, and the pages of a split article share no text by nature.
_JOINED_BY_TEXT = {"bool": {"filter": _JOINED, "must_not": among("reason", [Reason.MERGED, Reason.PART])}}


def read_overview(connection: Connection, side_index: SideIndex) -> Overview:
    """A cluster is its core and the members that joined it, so only those, the few, need grouping."""
    clusters = {"clusters": {"terms": {"field": "onefold.cluster", "size": SIZED_CLUSTERS}}}
    sites = {"field": "onefold.site", "size": FACETS, "missing": ""}
    aggregations = {
        "joined": {"filter": _JOINED, "aggs": clusters},
        "no_text": {"filter": _NO_TEXT},
        "sites": {"terms": sites, "aggs": {"joined": {"filter": _JOINED}}},
    }
    body = {"query": CLUSTERED, "size": 0, "track_total_hits": True, "aggs": aggregations}
    answer = connection.search(body, brief=True)
    documents, counts = answer["hits"]["total"]["value"], answer["aggregations"]
    copied, cores = counts["joined"]["clusters"], documents - counts["joined"]["doc_count"]
    sizes = Counter(bucket["doc_count"] + 1 for bucket in copied["buckets"])
    sizes[2] += copied["sum_other_doc_count"]
    sizes[1] = cores - sizes.total()
    copies = Counter({bucket["key"]: bucket["joined"]["doc_count"] for bucket in counts["sites"]["buckets"]})
    if sized := [bucket["key"] for bucket in copied["buckets"]]:
        copies.update(_cores_less_representatives(connection, sized, list(copies)))
    return Overview(
        documents=documents,
        clusters=cores,
        unsettled=min(side_index.count_marks(), documents),
        no_text=counts["no_text"]["doc_count"],
        cluster_sizes=dict(sorted((+sizes).items())),
        sites=tuple(SiteShare(b["key"], b["doc_count"], copies[b["key"]]) for b in counts["sites"]["buckets"]),
        no_text_pages=_sample(connection, _NO_TEXT, "onefold.rank"),
        weakest_merges=_sample(connection, _JOINED_BY_TEXT, "onefold.share"),
        estimated=copied["sum_other_doc_count"] > 0,
    )


def _cores_less_representatives(connection: Connection, clusters: list[str], sites: list[str]) -> Counter[str]:
    """By site. A core is a copy too, unless it represents its cluster."""
    by_site = {"terms": {"field": "onefold.site", "size": FACETS, "missing": "", "include": sites}}
    body = from_columns("site") | {
        "query": among("cluster", clusters),
        "collapse": {"field": "onefold.cluster"},
        "sort": ["onefold.order"],
        "size": len(clusters),
        "aggs": {"cores": {"filter": {"bool": {"must_not": _JOINED}}, "aggs": {"sites": by_site}}},
    }
    answer = connection.search(body, brief=True)
    difference = Counter({b["key"]: b["doc_count"] for b in answer["aggregations"]["cores"]["sites"]["buckets"]})
    difference.subtract(hit.get("fields", {}).get("onefold.site", [""])[0] for hit in answer["hits"]["hits"])
    return difference


def _sample(connection: Connection, query: Json, sort: str) -> tuple[Member, ...]:
    entries = _entries(connection, {"query": query, "sort": [sort, "onefold.order"]})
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
