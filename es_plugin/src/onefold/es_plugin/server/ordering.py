"""The orders that a server cannot sort by: a user's field, and the size of the whole cluster."""

from collections.abc import Iterator, Sequence
from functools import partial

from onefold.es_plugin.server.candidates import ranked
from onefold.es_plugin.server.connection import Connection, Json
from onefold.es_plugin.server.mapping import CLUSTERED
from onefold.es_plugin.server.queries import all_of, ask
from onefold.es_plugin.server.sources import among, column_prefix, type_letter
from onefold.es_plugin.storage.backend import MAX_DEPTH, Candidate, Plan

COLLAPSE = {"collapse": {"field": "onefold.cluster"}}


def newest_first(sort: str) -> list[Json | str]:
    """By the date of publication, unless `sort` is "added"."""
    field = "onefold.added" if sort == "added" else "onefold.published"
    return [{field: {"order": "desc", "missing": "_last", "unmapped_type": "date"}}, "onefold.rank"]


def by_column(connection: Connection, plan: Plan, query: Json, count: int) -> list[Candidate]:
    """The first matches by `plan.sort_column`, then those without a value."""
    assert plan.sort_column
    prefix, collapse = column_prefix(plan.sort_column), plan.search.collapse
    having = among("columns", [type_letter(plan.sort_column) + plan.sort_column.field])
    firsts: dict[str | int, int] = {}
    for cluster, sort_key in _in_value_order(connection, plan, all_of(query, having), prefix, count):
        firsts.setdefault(cluster if collapse else sort_key, sort_key)
        if len(firsts) == count:
            break
    sort_keys = list(firsts.values())
    found = {one.sort_key: one for one in _candidates(connection, plan, among("rank", sort_keys), len(sort_keys))}
    having_values = [found[sort_key] for sort_key in sort_keys if sort_key in found]
    placed = among("cluster" if collapse else "rank", list(firsts))
    rest = {"bool": {"filter": query, "must_not": placed}}
    return having_values + _candidates(connection, plan, rest, count - len(sort_keys), ["onefold.rank"], collapse)


def by_cluster_size(connection: Connection, plan: Plan, query: Json, count: int) -> list[Candidate]:
    """Each cluster's first matching member. Its score is the number of all the cluster's members."""
    if plan.search.query or plan.is_filtered:
        sizes, complete = _largest(connection, plan, query, MAX_DEPTH)
        # Where more match than can be listed, those with few matches may still be among the largest of all.
        scope = among("cluster", list(sizes)) if complete else CLUSTERED
        sizes |= _largest(connection, plan, scope, MAX_DEPTH, matching=query)[0]
    else:
        sizes = _largest(connection, plan, query, count)[0]
    clusters = sorted(sizes, key=lambda cluster: (-sizes[cluster], cluster))[:count]
    members = all_of(among("cluster", clusters), query)
    found = {one.cluster: one for one in _candidates(connection, plan, members, len(clusters), ["onefold.order"], True)}
    return [found[cluster]._replace(score=float(sizes[cluster])) for cluster in clusters if cluster in found]


def _in_value_order(
    connection: Connection, plan: Plan, query: Json, prefix: str, count: int
) -> Iterator[tuple[str, int]]:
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
        buckets = ask(connection, plan, {"query": query, "size": 0, "aggs": page})["aggregations"]["page"]["buckets"]
        for bucket in buckets:
            after = bucket["key"]
            if not str(after["value"]).startswith(prefix):
                return
            yield bucket["key"]["cluster"], bucket["key"]["rank"]
        if len(buckets) < size:
            return
        size = min(4 * size, MAX_DEPTH)


def _largest(
    connection: Connection, plan: Plan, query: Json, count: int, matching: Json | None = None
) -> tuple[dict[str, int], bool]:
    """The sizes of the largest clusters, and whether there are no others. `matching` keeps those with a match."""
    # Each shard offers as many whatever the page, so that every page sees one order.
    sizes: Json = {"terms": {"field": "onefold.cluster", "size": count, "shard_size": MAX_DEPTH}}
    if matching:
        sizes = {"terms": sizes["terms"] | {"min_doc_count": 2}, "aggs": {"matching": {"filter": matching}}}
    found = ask(connection, plan, {"query": query, "size": 0, "aggs": {"sizes": sizes}})["aggregations"]["sizes"]
    buckets = (bucket for bucket in found["buckets"] if bucket.get("matching", bucket)["doc_count"])
    return {bucket["key"]: bucket["doc_count"] for bucket in buckets}, not found["sum_other_doc_count"]


def _candidates(
    connection: Connection, plan: Plan, query: Json, count: int, sort: Sequence[str] = ("_doc",), collapse: bool = False
) -> list[Candidate]:
    body = {"query": query, "sort": sort}
    return ranked(partial(ask, connection, plan), body, count, collapse=collapse)[0] if count else []
