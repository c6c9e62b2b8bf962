"""The query DSL of a search plan's filters, and how a search is sent."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from onefold.dedup_core.errors import InputError
from onefold.es_plugin.query.fields import Range
from onefold.es_plugin.server.connection import Connection, Json, RefusedError
from onefold.es_plugin.server.ranges import within
from onefold.es_plugin.server.sources import among, packed, short, terms
from onefold.es_plugin.storage.backend import Plan

SITE = ""  # among the filters by field, the name of the one on sites: no field of a user's has it


def all_of(*filters: Json) -> Json:
    return {"bool": {"filter": list(filters)}}


def any_match(query: Json) -> Json:
    """A search whose total is 0 only if nothing matches."""
    return {"query": query, "size": 0, "terminate_after": 1, "track_total_hits": True}


def total_of(answer: Json) -> int:
    """A search of no index, as of a side index that is not made yet, may give none."""
    return int(answer["hits"].get("total", {}).get("value", 0))


def plain_filters(plan: Plan) -> list[Json]:
    """Those that no facet leaves out: sentences, dates and the query's `-site:`."""
    search = plan.search
    unwanted = among("domains", list(map(short, plan.excluded_domains)))
    days = {"gte": search.since, "lte": search.until}
    published = {bound: f"{day}||/d" for bound, day in days.items() if day}
    return [
        *([{"bool": {"must_not": unwanted}}] if plan.excluded_domains else []),
        *({"term": {"onefold.sentences": term}} for term in terms(packed(plan.sentences))),
        *([{"range": {"onefold.published": published | {"format": "strict_date"}}}] if published else []),
        *([{"range": {"onefold.changed": {"gte": search.changed_since}}}] if search.changed_since else []),
    ]


def field_filters(plan: Plan) -> dict[str, Json]:
    """By the user's field, and `SITE`."""
    either = [among("site", list(map(short, plan.search.sites))), among("domains", list(map(short, plan.domains)))]
    sites = {SITE: {"bool": {"should": either}}} if plan.names_sites else {}
    return sites | {field: all_of(*map(_in_any, alternatives)) for field, alternatives in plan.filters.items()}


def own_filters(plan: Plan) -> list[Json]:
    """The caller's query DSL."""
    return [dict(one) for one in plan.search.filters if not isinstance(one, str)]


def top_values(name: str, size: int) -> Json:
    """An aggregation of few documents. The usual way first numbers all of the field's values, after every write."""
    return {"terms": {"field": f"onefold.{name}", "size": size, "execution_hint": "map"}}


def ranking_alike(plan: Plan) -> Json:
    """Parameters that make scores alike on all shards, and ties alike on every page, as the same replicas answer."""
    return {"preference": f"onefold-{len(str(plan.search.query))}", "search_type": "dfs_query_then_fetch"}


def ask(connection: Connection, plan: Plan, body: Json) -> Json:
    with blaming_the_query():
        return connection.search(body, brief=True, **ranking_alike(plan))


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
    return {"bool": {"should": [query for keys in ranges for query in within(keys)] or [{"match_none": {}}]}}
