"""The orders that a server cannot sort by: a user's field, and the size of the whole cluster."""

from collections.abc import Iterator

from onefold.es_plugin.server.connection import Json
from onefold.es_plugin.server.folding.labelled import LabelledClusters
from onefold.es_plugin.server.folding.ranking import Match, Ranking
from onefold.es_plugin.server.mapping import CLUSTERED
from onefold.es_plugin.server.queries import all_of
from onefold.es_plugin.server.reading import Send
from onefold.es_plugin.server.sources import among, column, column_prefix, type_letter
from onefold.es_plugin.storage.backend import MAX_DEPTH, Plan


def newest_first(sort: str) -> Json:
    """By the date of publication, unless `sort` is "added"."""
    field = "onefold.added" if sort == "added" else "onefold.published"
    return {"sort": [{field: {"order": "desc", "missing": "_last", "unmapped_type": "date"}}, "onefold.rank"]}


def in_order(send: Send, plan: Plan, query: Json, count: int) -> list[Match]:
    """The first results. Those without a value, or without a cluster, come last."""
    first = (_by_cluster_size if plan.by_size else _by_column)(send, plan, query, count)
    label = "cluster" if plan.search.collapse else "rank"
    rest = {"bool": {"filter": query, "must_not": among(label, [column(match.hit, label) for match in first])}}
    return first + _matches(send, rest, count - len(first), "onefold.rank", plan.search.collapse)


def _by_column(send: Send, plan: Plan, query: Json, count: int) -> list[Match]:
    assert plan.sort_column
    having = among("columns", [type_letter(plan.sort_column) + plan.sort_column.field])
    firsts: dict[str | int, int] = {}
    for cluster, sort_key in _in_value_order(send, plan, all_of(query, having), column_prefix(plan.sort_column), count):
        firsts.setdefault(cluster if plan.search.collapse else sort_key, sort_key)
        if len(firsts) == count:
            break
    places = {str(sort_key): place for place, sort_key in enumerate(firsts.values())}
    found = _matches(send, among("rank", list(places)), len(places), "_doc", collapse=False)
    return sorted(found, key=lambda match: places[column(match.hit, "rank")])


def _by_cluster_size(send: Send, plan: Plan, query: Json, count: int) -> list[Match]:
    """Each cluster's first matching member. Its score is the number of all the cluster's members."""
    if plan.search.query or plan.is_filtered:
        sizes, complete = _largest(send, query, MAX_DEPTH)
        # Where more match than can be listed, those with few matches may still be among the largest of all.
        scope = among("cluster", list(sizes)) if complete else CLUSTERED
        sizes |= _largest(send, scope, MAX_DEPTH, matching=query)[0]
    else:
        sizes = _largest(send, query, count)[0]
    clusters = sorted(sizes, key=lambda cluster: (-sizes[cluster], cluster))[:count]
    found = _matches(send, all_of(among("cluster", clusters), query), len(clusters), "onefold.order", collapse=True)
    return [
        one.scoring(sizes[one.cluster]) for one in sorted(found, key=lambda one: (-sizes[one.cluster], one.cluster))
    ]


def _in_value_order(send: Send, plan: Plan, query: Json, prefix: str, count: int) -> Iterator[tuple[str, int]]:
    """(cluster, sort key) for each value. All fields share one column, so this starts at the first of this field's."""
    sources = [
        {"value": {"terms": {"field": "onefold.values", "order": "desc" if plan.descending else "asc"}}},
        {"rank": {"terms": {"field": "onefold.rank"}}},
        {"cluster": {"terms": {"field": "onefold.cluster"}}},
    ]
    after = {"value": prefix + "\U0010ffff\U0010ffff" * plan.descending, "rank": 0, "cluster": ""}
    size = min(2 * count, MAX_DEPTH)  # some are further members of a cluster
    while True:
        page = {"page": {"composite": {"sources": sources, "size": size, "after": after}}}
        buckets = send({"query": query, "size": 0, "aggs": page})["aggregations"]["page"]["buckets"]
        for bucket in buckets:
            after = bucket["key"]
            if not str(after["value"]).startswith(prefix):
                return
            yield bucket["key"]["cluster"], bucket["key"]["rank"]
        if len(buckets) < size:
            return
        size = min(4 * size, MAX_DEPTH)


def _largest(send: Send, query: Json, count: int, matching: Json | None = None) -> tuple[dict[str, int], bool]:
    """The sizes of the largest clusters, and whether there are no others. `matching` keeps those with a match."""
    # Each shard offers as many whatever the page, so that every page sees one order.
    sizes: Json = {"terms": {"field": "onefold.cluster", "size": count, "shard_size": MAX_DEPTH}}
    if matching:
        sizes = {"terms": sizes["terms"] | {"min_doc_count": 2}, "aggs": {"matching": {"filter": matching}}}
    found = send({"query": query, "size": 0, "aggs": {"sizes": sizes}})["aggregations"]["sizes"]
    buckets = (bucket for bucket in found["buckets"] if bucket.get("matching", bucket)["doc_count"])
    return {bucket["key"]: bucket["doc_count"] for bucket in buckets}, not found["sum_other_doc_count"]


def _matches(send: Send, query: Json, count: int, sort: str, collapse: bool) -> list[Match]:
    body = {"query": query, "sort": [sort]}
    return Ranking(send, LabelledClusters(), body, count, collapse=collapse).first(count) if count else []
