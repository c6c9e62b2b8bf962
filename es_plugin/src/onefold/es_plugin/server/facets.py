"""Counts the results by site and by the user's fields."""

from collections.abc import Mapping
from typing import NamedTuple

from onefold.es_plugin.query.fields import Column
from onefold.es_plugin.results import Search
from onefold.es_plugin.server.connection import Json
from onefold.es_plugin.server.queries import SITE, all_of
from onefold.es_plugin.server.sources import column_prefix, field_prefix
from onefold.es_plugin.storage.backend import MAX_DEPTH

SURELY_EXACT = 1_000  # clusters; the engine counts them by 25-bit hashes, which beyond this begin to collide
OFFERED = 3  # the values with the most clusters are sought among this many times as many with the most documents


class Counted(NamedTuple):
    by_field: dict[str, dict[str, int]]  # `SITE` too; the largest first
    estimated: bool


def faceted(search: Search) -> list[str]:
    return [SITE] * search.facets + list(search.facet_fields)


def count_clusters(exact_up_to: int) -> Json:
    return {"clusters": {"cardinality": {"field": "onefold.cluster", "precision_threshold": exact_up_to}}}


def facet_aggregations(search: Search, filters: Mapping[str, Json]) -> Json:
    """`filters`, by field, are not in the query: each facet applies all but its own."""
    aggregations = {}
    for number, field in enumerate(faceted(search)):
        own = {"field": "onefold.values", "include": f"{field_prefix(field)}.*"}
        values = ({"field": "onefold.site"} if field == SITE else own) | {
            "size": min(OFFERED * search.facet_size, MAX_DEPTH)
        }
        counting = {"terms": values, "aggs": count_clusters(3 * SURELY_EXACT) if search.collapse else {}}
        others = all_of(*(one for name, one in filters.items() if name != field))
        aggregations[f"facet{number}"] = {"filter": others, "aggs": {"values": counting}}
    return aggregations


def read_facets(search: Search, aggregations: Json) -> Counted:
    by_field, estimated = {}, False
    for number, field in enumerate(faceted(search)):
        values = aggregations[f"facet{number}"]["values"]
        skipped = 0 if field == SITE else len(column_prefix(Column(field, numeric=False)))
        counts = {
            bucket["key"][skipped:]: bucket["clusters"]["value"] if search.collapse else bucket["doc_count"]
            for bucket in values["buckets"]
        }
        by_field[field] = dict(sorted(counts.items(), key=lambda pair: (-pair[1], pair[0]))[: search.facet_size])
        estimated |= values["doc_count_error_upper_bound"] != 0
        estimated |= search.collapse and max(counts.values(), default=0) > SURELY_EXACT
    return Counted(by_field, estimated)
