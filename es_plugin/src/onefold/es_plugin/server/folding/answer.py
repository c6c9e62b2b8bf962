"""Answers the body of a `_search` in the server's own shape, with one hit for each cluster."""

import time
from collections.abc import Sequence
from typing import Any

from onefold.dedup_core.errors import InputError
from onefold.es_plugin.server.connection import Json
from onefold.es_plugin.server.folding.counts import aggregations_of, total_of, with_counters
from onefold.es_plugin.server.folding.labelled import LISTED_COPIES
from onefold.es_plugin.server.folding.ranking import (
    MATCHING,
    MOST_READ,
    ROUND,
    Clusters,
    Match,
    Members,
    Ranking,
    as_list,
    narrowed,
    parts,
)
from onefold.es_plugin.server.locations import Location, located_at
from onefold.es_plugin.server.reading import Send, within_window
from onefold.es_plugin.storage.backend import MAX_DEPTH

ALWAYS_COUNTED = 100  # matches; more are read for an exact total only if `track_total_hits` asks for one
TRIES = 3  # where the owner deletes or changes a result's document between two requests

_RANKING = *MATCHING, "sort", "rescore", "track_scores", "aggs", "suggest", "track_total_hits"
_FETCHING = (
    "_source", "fields", "docvalue_fields", "stored_fields", "script_fields", "highlight", "explain", "version",
    "seq_no_primary_term",
)  # fmt: skip


class UnfoldableError(InputError):
    """A search that only the server itself can answer. The message says why."""


def fold(send: Send, clusters: Clusters, body: Json) -> Json:
    """Each hit is the representative among its cluster's matches, with the score and sort values of the best one."""
    try:
        body = _checked(body)
        ranked = with_counters(parts(body, *_RANKING), clusters, total=body.get("track_total_hits") is not False)
        first_round = _first_round(clusters, body)
    except (AttributeError, RecursionError, StopIteration, TypeError, ValueError):
        raise UnfoldableError("its body is not well-formed") from None  # the server will say what is wrong with it
    started = time.perf_counter()
    start, size = body.get("from", 0), body.get("size", 10)
    tracked = body.get("track_total_hits", ALWAYS_COUNTED if size else ROUND)
    always_lost = set[str]()
    for attempt in range(TRIES):
        ranking = Ranking(send, clusters, ranked, first_round)
        ranking.read(start + size + 1)  # one more, so that even a lower bound shows that there is a next page
        if len(ranking.results) < start + size and not (ranking.ended or ranking.complete):
            raise UnfoldableError(f"its first {MOST_READ:,} hits do not fill the page")
        page = list(ranking.results)[start : start + size]
        members = clusters.members(ranking, page)
        fetched = _fetch(send, body, [members[cluster].first[0] for cluster in page])
        lost = {cluster for cluster, hit in zip(page, fetched, strict=True) if not hit}
        if not lost:
            break
        always_lost = lost if attempt == 0 else always_lost & lost
    else:
        if always_lost:
            raise UnfoldableError("its query matches other documents each time")
    hits = [
        hit | parts(ranking.results[cluster][0].hit, "_score", "sort") | {"onefold": _about(cluster, members[cluster])}
        for cluster, hit in zip(page, fetched, strict=True)
        if hit
    ]
    found = {"max_score": ranking.answer["hits"].get("max_score") if size else None, "hits": hits}
    answer = {name: part for name, part in ranking.answer.items() if name != "aggregations"}
    answer["onefold"] = {"folded": True, "by": clusters.source}
    if body.get("aggs"):
        answer["aggregations"], answer["onefold"]["aggregations"] = aggregations_of(ranking, body["aggs"])
    if tracked is not False:
        if not (clusters.labelled or clusters.window) and "track_total_hits" in body and tracked is not True:
            ranking.read(min(tracked, MAX_DEPTH))  # as on the server, a lower bound is at least this number
        total = total_of(ranking, MAX_DEPTH if tracked is True else tracked)
        found = {"total": _as_total(total.value, total.exact)} | found
        answer["onefold"]["documents"] = _as_total(ranking.documents, ranking.counted_all)
    return answer | {"took": round(1000 * (time.perf_counter() - started)), "hits": found}


def _checked(body: Json) -> Json:
    """With one spelling for what has several. A part that is not known here might not survive folding."""
    body = {"aggs" if name == "aggregations" else name: part for name, part in body.items()}
    if unknown := [name for name in body if name not in (*_RANKING, *_FETCHING, "from", "size")]:
        raise UnfoldableError(f"it has `{unknown[0]:.40}`")
    if body.get("stored_fields") in ("_none_", ["_none_"]):
        raise UnfoldableError("its hits have no ids")
    for name in body.keys() & {"from", "size", "track_total_hits"}:
        spelt = str(body[name]).lower()
        if name == "track_total_hits" and spelt in ("true", "false", "-1"):
            body[name] = spelt == "true"
        elif spelt.isascii() and spelt.isdigit():
            body[name] = int(spelt)
        else:
            raise UnfoldableError(f"its `{name}` is not a count")
    if body.get("from", 0) + body.get("size", 10) > MAX_DEPTH:
        raise UnfoldableError(f"it goes past result {MAX_DEPTH:,}")
    for name in body.keys() & {"query", "knn"}:
        body |= _with_k({name: body[name]}, max(body.get("size", 10), 1))
    return body


def _with_k(clause: Any, k: int) -> Any:
    """Elasticsearch takes the number of a vector's neighbours from `size`, which differs between our requests."""
    if isinstance(clause, list):
        return [_with_k(one, k) for one in clause]
    if not isinstance(clause, dict):
        return clause
    inner = {name: _with_k(one, k) for name, one in clause.items()}
    return {"k": k} | inner if "field" in clause and clause.keys() & {"query_vector", "query_vector_builder"} else inner


def _first_round(clusters: Clusters, body: Json) -> int:
    """Usually enough hits for the page. With `rescore` it must be the same for every page."""
    if "rescore" in body:
        return max(ALWAYS_COUNTED, *(int(one.get("window_size", 0)) for one in as_list(body["rescore"])))
    wanted: int = body.get("from", 0) + body.get("size", 10)
    return wanted + 1 if clusters.collapsible else wanted + wanted // 2 + 5


def _fetch(send: Send, body: Json, matches: Sequence[Match]) -> list[Json | None]:
    """The hits as the caller wants them, with highlights and inner hits. None for one that no longer matches."""
    locations, found = [Location.of(match.hit) for match in matches], dict[Location, Json]()
    while lacking := [location for location in locations if location not in found]:
        asked = narrowed(body, located_at(lacking)) | parts(body, *_FETCHING) | {"size": len(lacking)}
        answer, size = within_window(send, asked)
        found |= {Location.of(hit): hit for hit in answer["hits"]["hits"]}
        if size == len(lacking) or found.keys().isdisjoint(lacking):
            break
    return [found.get(location) for location in locations]


def _about(cluster: str, members: Members) -> Json:
    """Only copies that match are named: the query's filters may be what keeps this user from the others."""
    copies = [parts(match.hit, "_index", "_id") for match in members.first[1 : 1 + LISTED_COPIES]]
    return {"cluster": cluster, "copies": {"total": _as_total(members.total - 1, members.exact), "hits": copies}}


def _as_total(value: int, exact: bool) -> Json:
    return {"value": value, "relation": "eq" if exact else "gte"}
