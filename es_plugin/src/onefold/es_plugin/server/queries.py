"""The query DSL of a search plan's filters, and how a search is sent."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from onefold.dedup_core.errors import InputError
from onefold.es_plugin.query.fields import Range
from onefold.es_plugin.server.connection import Json, RefusedError
from onefold.es_plugin.server.ranges import within
from onefold.es_plugin.server.sources import among, packed, short, terms
from onefold.es_plugin.storage.backend import Plan

SITE = ""  # among the facets, the name of the one on sites: no field of a user's has it


def all_of(*filters: Json) -> Json:
    return {"bool": {"filter": list(filters)}}


def any_of(queries: Sequence[Json]) -> Json:
    if len(queries) == 1:
        return queries[0]
    return {"bool": {"should": queries}} if queries else {"match_none": {}}


def any_match(query: Json) -> Json:
    """A search whose total is 0 only if nothing matches."""
    return {"query": query, "size": 0, "terminate_after": 1, "track_total_hits": True}


def total_of(answer: Json) -> int:
    """A search of no index, as of a side index that is not made yet, may give none."""
    return int(answer["hits"].get("total", {}).get("value", 0))


def filters_of(plan: Plan) -> list[Json]:
    """All that leaves documents out but the query's words, on Onefold's own fields."""
    search = plan.search
    filters = own_filters(plan) + [{"term": {"onefold.sentences": term}} for term in terms(packed(plan.sentences))]
    filters += [_in_any(ranges) for conditions in plan.filters.values() for ranges in conditions]
    if plan.names_sites:
        either = [among("site", list(map(short, search.sites))), among("domains", list(map(short, plan.domains)))]
        filters.append(any_of(either))
    if plan.excluded_domains:
        filters.append({"bool": {"must_not": among("domains", list(map(short, plan.excluded_domains)))}})
    if search.since or search.until:
        filters.append(published_within(plan, "onefold.published"))
    if search.changed_since:
        filters.append({"range": {"onefold.changed": {"gte": search.changed_since}}})
    return filters


def published_within(plan: Plan, field: str) -> Json:
    days = {bound: f"{day}||/d" for bound, day in (("gte", plan.search.since), ("lte", plan.search.until)) if day}
    return {"range": {field: days | {"format": "strict_date"}}}


def own_filters(plan: Plan) -> list[Json]:
    """The caller's query DSL."""
    return [dict(one) for one in plan.search.filters if not isinstance(one, str)]


def top_values(name: str, size: int) -> Json:
    """An aggregation of few documents. The usual way first numbers all of the field's values, after every write."""
    return {"terms": {"field": f"onefold.{name}", "size": size, "execution_hint": "map"}}


def ranking_alike(plan: Plan) -> Json:
    """Parameters that make scores alike on all shards, and ties alike on every page, as the same replicas answer."""
    return {"preference": f"onefold-{len(str(plan.search.query))}", "search_type": "dfs_query_then_fetch"}


@contextmanager
def blaming_the_query() -> Iterator[None]:
    """Around a request that has the caller's query DSL in it."""
    try:
        yield
    except RefusedError as error:
        if error.status == 400:
            raise InputError(f"the server refused the query ({error.reason}): correct it") from None
        raise


def _in_any(ranges: Sequence[Range]) -> Json:
    return any_of([query for keys in ranges for query in within(keys)])
