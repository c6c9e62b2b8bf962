"""Search on a server: the engine collapses and rescores, and one more request gets representatives and sizes."""

from collections.abc import Sequence
from heapq import merge
from typing import Literal

from onefold.dedup_core.clusters.membership import cluster_name
from onefold.dedup_core.errors import InputError
from onefold.dedup_core.urls import site_of
from onefold.es_plugin.results import Facet, Overview
from onefold.es_plugin.server.connection import Connection, Json
from onefold.es_plugin.server.mapping import CLUSTERED, UNCLUSTERED, Fields
from onefold.es_plugin.server.overview import read_overview
from onefold.es_plugin.server.queries import ask, matching, matching_raw, on_sites, phrase_rescore
from onefold.es_plugin.server.side_index import SideIndex
from onefold.es_plugin.server.sources import (
    DOCUMENTS,
    among,
    bare_entry,
    column,
    document_of,
    from_columns,
    short,
    text_at,
    unpacked,
)
from onefold.es_plugin.storage.backend import FACETS, MAX_DEPTH, Candidate, Plan, Shown, Top
from onefold.es_plugin.storage.entry import Entry

HITS_IN_A_BUCKET = 100  # servers give no more
SURELY_EXACT = 1_000  # clusters; the engine counts them by 25-bit hashes, which beyond this begin to collide
SITES_IN_A_CLUSTER = 1_000  # beyond this, a result's number of sites is too low

_COLLAPSE = {"collapse": {"field": "onefold.cluster"}}
_CLUSTERS = {"clusters": {"cardinality": {"field": "onefold.cluster", "precision_threshold": 10_000}}}
_NEWEST = [{"onefold.published": {"order": "desc", "missing": "_last"}}, "onefold.rank"]


class ServerBackend:
    def __init__(self, connection: Connection, side_index: SideIndex, fields: Fields) -> None:
        self._connection, self._side_index, self._fields = connection, side_index, fields
        self._rescores_collapsed = connection.elasticsearch  # until one before 8.15 refuses

    def top(self, plan: Plan, count: int) -> Top:
        search = plan.search
        by_size = plan.browses and search.collapse and search.sort == "relevance" and search.rescore is None
        answer = self._ranked(plan, 0 if by_size else count, _counting(plan, count if by_size else 0))
        counted = answer["aggregations"]["shown"]
        if by_size:
            candidates = self._largest(plan, counted["largest"]["buckets"])
        else:
            candidates = [_candidate(hit) for hit in answer["hits"]["hits"]]
        total = documents = counted["doc_count"]
        estimated = False
        if search.collapse and len(candidates) < count:
            total = len(candidates)
        elif search.collapse:
            total = min(max(counted["clusters"]["value"], count), documents)
            estimated = total > SURELY_EXACT
        facets, rough = _facets(answer["aggregations"]["sites"]) if search.facets else ([], False)
        # The engine would collapse documents that have no cluster into one, so they are asked for apart.
        loose: list[Candidate] = []
        if others := answer["aggregations"]["loose"]["doc_count"]:
            body = {"query": self._loose(plan), "size": count, "_source": [self._fields.url]}
            loose = [self._loose_candidate(hit) for hit in ask(self._connection, plan, body)["hits"]["hits"]]
        by_score = search.sort == "relevance" and not plan.browses
        merged = merge(candidates, loose, key=lambda candidate: -candidate.score) if by_score else candidates + loose
        return Top(list(merged)[:count], total + others, documents + others, facets, estimated or rough)

    def show(self, plan: Plan, top: Top, candidates: Sequence[Candidate]) -> dict[str, Shown]:
        clustered = [candidate for candidate in candidates if candidate.rank is not None]
        loose = [candidate.id for candidate in candidates if candidate.rank is None]
        return (self._show_clustered(plan, clustered) if clustered else {}) | (self._show_loose(loose) if loose else {})

    def marked(self, ranks: Sequence[int]) -> set[int]:
        return self._side_index.marked(ranks)

    def hashes(self, ids: Sequence[str]) -> dict[str, Sequence[int]]:
        query = {"bool": {"filter": [CLUSTERED, among("_id", list(map(short, ids)))]}}
        body = from_columns("entry", "packed_keys", "segments") | {"query": query, "size": len(ids)}
        return {
            _candidate(hit).id: unpacked(column(hit, "packed_keys") + column(hit, "segments")).tolist()
            for hit in self._connection.search(body, brief=True)["hits"]["hits"]
        }

    def members(
        self, clusters: Sequence[str], by: Literal["order", "published"], start: int, count: int
    ) -> dict[str, tuple[int, list[Entry]]]:
        earliest = [{"onefold.published": {"missing": "_last"}}] if by == "published" else []
        body = from_columns("entry") | {"sort": [*earliest, "onefold.order"], "from": start, "size": count}
        if len(clusters) > 1 and 0 < start + count <= HITS_IN_A_BUCKET:
            each = {"clusters": _terms("cluster", len(clusters)) | {"aggs": {"slice": {"top_hits": body}}}}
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

    def _ranked(self, plan: Plan, count: int, aggregations: Json) -> Json:
        search = plan.search
        by_date = search.sort == "date" or (plan.browses and search.rescore is None)
        rescores = not by_date and (self._rescores_collapsed or not search.collapse)
        if search.rescore is not None and not rescores:
            raise InputError(
                "`rescore` needs the order by relevance: drop one of them"
                if by_date
                else f"the server of {self._connection.address} refuses `rescore` with collapse, which Elasticsearch "
                "allows from 8.15: drop `rescore`, or turn collapse off"
            )
        ours = phrase_rescore(plan.query.phrase) if rescores and plan.query.phrase else None
        rescore = ours if search.rescore is None else dict(search.rescore)
        either = [matching(plan, phrase=not (rescores or by_date)), self._loose(plan)]
        body = from_columns("entry") | {
            "query": {"bool": {"should": either}},
            "post_filter": _shown(plan),
            "size": count,
            "aggs": aggregations,
        }
        if rescore is not None:
            body["rescore"] = rescore  # which allows no sort
        elif by_date:
            body["sort"] = _NEWEST
        try:
            return ask(self._connection, plan, body | (_COLLAPSE if search.collapse else {}))
        except InputError as error:
            if not (rescores and "`collapse` in conjunction with `rescore`" in str(error)):
                raise
        self._rescores_collapsed = False
        return self._ranked(plan, count, aggregations)

    def _loose(self, plan: Plan) -> Json:
        """Documents with no cluster have no site, date or sentence hashes either, so such filters leave them out."""
        if plan.search.sites or plan.sentences:
            return {"match_none": {}}
        return matching_raw(plan, self._fields, "onefold.published", [UNCLUSTERED])

    def _loose_candidate(self, hit: Json) -> Candidate:
        site = site_of(text_at(hit["_source"], self._fields.url))
        return Candidate(hit["_id"], cluster_name(hit["_id"]), site, None, hit["_score"])

    def _largest(self, plan: Plan, buckets: Sequence[Json]) -> list[Candidate]:
        sizes = {bucket["key"]: bucket["doc_count"] for bucket in buckets}
        query = {"bool": {"filter": [among("cluster", list(sizes)), matching(plan), *on_sites(plan)]}}
        body = from_columns("entry") | _COLLAPSE | {"query": query, "size": len(sizes), "sort": ["onefold.order"]}
        found = {one.cluster: one for one in map(_candidate, ask(self._connection, plan, body)["hits"]["hits"])}
        return [found[cluster]._replace(score=float(size)) for cluster, size in sizes.items() if cluster in found]

    def _show_clustered(self, plan: Plan, candidates: Sequence[Candidate]) -> dict[str, Shown]:
        clusters = list(dict.fromkeys(candidate.cluster for candidate in candidates))
        sites = {"sites": _terms("site", SITES_IN_A_CLUSTER)}
        body = DOCUMENTS | {
            "query": among("cluster", clusters),
            "size": len(candidates),
            "sort": ["onefold.order"],
            "aggs": {"clusters": _terms("cluster", len(clusters)) | {"aggs": sites}},
        }
        if collapse := plan.search.collapse:
            body |= _COLLAPSE | {"post_filter": {"bool": {"filter": [matching(plan), *on_sites(plan)]}}}
        else:
            body["post_filter"] = among("_id", [short(candidate.id) for candidate in candidates])
        answer = self._connection.search(body, brief=True)
        buckets = {bucket["key"]: bucket for bucket in answer["aggregations"]["clusters"]["buckets"]}
        shown = {}
        for hit in answer["hits"]["hits"]:
            entry, text = bare_entry(hit["_source"]["onefold"]["entry"]), document_of(hit["_source"]).text
            whole = buckets[entry.placement.cluster]
            by_site = {bucket["key"]: bucket["doc_count"] for bucket in whole["sites"]["buckets"]}
            about = entry.site, entry.published, entry.order, whole["doc_count"], by_site
            shown[whole["key"] if collapse else entry.id] = Shown(entry.id, entry.url, entry.title, text, *about)
        return {one.id: shown[key] for one in candidates if (key := one.cluster if collapse else one.id) in shown}

    def _show_loose(self, ids: Sequence[str]) -> dict[str, Shown]:
        body = {"query": among("_id", ids), "size": len(ids), "_source": list(self._fields)}
        shown = {}
        for hit in self._connection.search(body, brief=True)["hits"]["hits"]:
            text, title, url = (text_at(hit["_source"], path) for path in self._fields)
            shown[hit["_id"]] = Shown(hit["_id"], url, title, text, site_of(url), "", "", 1, {site_of(url): 1})
        return shown


def _candidate(hit: Json) -> Candidate:
    entry = bare_entry(column(hit, "entry"))
    return Candidate(entry.id, entry.placement.cluster, entry.site, entry.rank, hit["_score"] or 0.0)


def _terms(name: str, size: int) -> Json:
    """For few documents. The usual way first numbers all of the field's values, again after every write."""
    return {"terms": {"field": f"onefold.{name}", "size": size, "execution_hint": "map"}}


def _shown(plan: Plan) -> Json:
    """Applied after the query, since facets count other sites too."""
    return {"bool": {"filter": [CLUSTERED, *on_sites(plan)]}}


def _counting(plan: Plan, largest: int) -> Json:
    clusters: Json = _CLUSTERS if plan.search.collapse else {}
    # Each shard offers as many whatever the page, so that every page sees one order.
    sizes = {"largest": {"terms": {"field": "onefold.cluster", "size": largest, "shard_size": MAX_DEPTH}}}
    # The sites with the most clusters are sought among those with the most documents.
    sites = {"sites": {"terms": {"field": "onefold.site", "size": 3 * FACETS}, "aggs": clusters}}
    return {
        "shown": {"filter": _shown(plan), "aggs": clusters | (sizes if largest else {})},
        "loose": {"filter": UNCLUSTERED},
    } | (sites if plan.search.facets else {})


def _facets(sites: Json) -> tuple[list[Facet], bool]:
    """The largest, and whether their counts are estimates."""
    facets = [Facet(b["key"], b["clusters"]["value"] if "clusters" in b else b["doc_count"]) for b in sites["buckets"]]
    rough = any("clusters" in bucket and bucket["clusters"]["value"] > SURELY_EXACT for bucket in sites["buckets"])
    facets.sort(key=lambda facet: (-facet.count, facet.site))
    return facets[:FACETS], rough or sites["doc_count_error_upper_bound"] != 0
