"""The query DSL of a search plan."""

from collections.abc import Callable, Iterable, Sequence

from onefold.dedup_core.errors import InputError
from onefold.es_plugin.query.analysis import Term
from onefold.es_plugin.query.parser import parts
from onefold.es_plugin.server.connection import Connection, Json, RefusedError
from onefold.es_plugin.server.mapping import CLUSTERED, Fields
from onefold.es_plugin.server.sources import among, packed, terms
from onefold.es_plugin.storage.backend import PHRASE_WEIGHT, TITLE_WEIGHT, WINDOW, Plan


def holds(term: Term) -> Json:
    def within(field: str, boost: float) -> Json:
        if term.prefix:
            return {"prefix": {field: {"value": term.tokens[0], "boost": boost}}}
        return {"match_phrase": {field: {"query": " ".join(term.tokens), "boost": boost}}}

    return {"bool": {"should": [within("onefold.title", TITLE_WEIGHT), within("onefold.text", 1.0)]}}


def matching(plan: Plan, *, phrase: bool = False) -> Json:
    """Clustered documents that match, on any site. With `phrase`, the words in a row score more."""
    query = plan.query
    filters = [CLUSTERED, *({"term": {"onefold.sentences": term}} for term in terms(packed(plan.sentences)))]
    clauses = _clauses(plan, map(holds, query.required), map(holds, query.excluded), "onefold.published", filters)
    if phrase and query.phrase:
        clauses["should"] = {"bool": {"must": holds(query.phrase), "boost": PHRASE_WEIGHT}}
    return {"bool": clauses}


def matching_raw(plan: Plan, fields: Fields, published: str, filters: Sequence[Json] = ()) -> Json:
    """The same of documents that have no tokens of ours, by the index's own analysis of their fields."""

    def held(nothing_left: str) -> Callable[[str], Json]:
        names = [f"{fields.title}^{TITLE_WEIGHT}", fields.text]
        options = {"fields": names, "type": "phrase", "lenient": True, "zero_terms_query": nothing_left}
        return lambda words: {"multi_match": {"query": words, **options}}

    # A stop word, which the analyser drops, neither finds nor excludes.
    wanted, excluded = parts(plan.search.query) if isinstance(plan.search.query, str) else ([], [])
    return {"bool": _clauses(plan, map(held("all"), wanted), map(held("none"), excluded), published, filters)}


def on_sites(plan: Plan) -> list[Json]:
    return [among("site", plan.search.sites)] if plan.search.sites else []


def phrase_rescore(phrase: Term) -> Json:
    return {"window_size": WINDOW, "query": {"rescore_query": holds(phrase), "rescore_query_weight": PHRASE_WEIGHT}}


def ask(connection: Connection, plan: Plan, body: Json) -> Json:
    """Scores are made alike on all shards, and ties fall alike on every page, as the same replicas answer."""
    preference = f"onefold-{len(str(plan.search.query))}"
    try:
        return connection.search(body, brief=True, preference=preference, search_type="dfs_query_then_fetch")
    except RefusedError as error:
        if error.status == 400:
            raise InputError(f"the server refused the query ({error.reason}): correct it") from None
        raise


def _clauses(
    plan: Plan, wanted: Iterable[Json], excluded: Iterable[Json], published: str, filters: Sequence[Json]
) -> Json:
    search = plan.search
    days = {bound: f"{day}||/d" for bound, day in (("gte", search.since), ("lte", search.until)) if day}
    dated = [{"range": {published: days | {"format": "strict_date"}}}] if days else []
    return {
        "must": list(wanted) if isinstance(search.query, str) else [dict(search.query)],
        "must_not": list(excluded),
        "filter": [*filters, *dated, *map(dict, search.filters)],
    }
