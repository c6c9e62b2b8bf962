"""The search that gives each result the member to show, and the size and sites of its whole cluster."""

from collections.abc import Sequence

from onefold.es_plugin.server.candidates import place_of
from onefold.es_plugin.server.connection import Json
from onefold.es_plugin.server.ordering import COLLAPSE
from onefold.es_plugin.server.queries import all_of, top_values
from onefold.es_plugin.server.sources import among, column, from_columns, short
from onefold.es_plugin.storage.backend import Candidate, Plan, Shown, Top

SITES_IN_A_CLUSTER = 1_000  # beyond this, a result's number of sites is too low


def representatives_search(plan: Plan, top: Top, candidates: Sequence[Candidate]) -> Json:
    clusters = list(dict.fromkeys(candidate.cluster for candidate in candidates))
    sites = {"sites": top_values("site", SITES_IN_A_CLUSTER)}
    body = from_columns("order", "long_id", "cluster") | {
        "query": among("cluster", clusters),
        "size": len(candidates),
        "sort": ["onefold.order"],
        "aggs": {"clusters": top_values("cluster", len(clusters)) | {"aggs": sites}},
    }
    if plan.search.collapse:
        return body | COLLAPSE | {"post_filter": all_of(among("cluster", clusters), top.matches)}
    return body | {"post_filter": among("_id", [short(one.id) for one in candidates if one.sort_key is not None])}


def read_representatives(plan: Plan, candidates: Sequence[Candidate], answer: Json) -> dict[str, Shown]:
    """Another tool's document, which has no cluster, shows itself."""
    buckets = {bucket["key"]: bucket for bucket in answer["aggregations"]["clusters"]["buckets"]}
    shown = {}
    for hit in answer["hits"]["hits"]:
        order, id = place_of(hit)
        whole = buckets[column(hit, "cluster")]
        by_site = {bucket["key"]: bucket["doc_count"] for bucket in whole["sites"]["buckets"]}
        result = whole["key"] if plan.search.collapse else id
        shown[result] = Shown(id, order, whole["doc_count"], by_site)
    loose = {one.id: Shown(one.id, "", 1, {}) for one in candidates if one.sort_key is None}
    return {one.id: shown[key] for one in candidates if (key := one.result(plan.search)) in shown} | loose
