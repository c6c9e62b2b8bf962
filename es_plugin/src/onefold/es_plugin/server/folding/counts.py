"""Makes a search's total and the buckets of its aggregations count clusters instead of documents.

Each bucket gains a sub-aggregation, a *counter*, from whose answer its number of clusters follows.
"""

from collections.abc import Iterator, Sequence
from typing import Literal, NamedTuple, Protocol

from onefold.es_plugin.server.connection import Json
from onefold.es_plugin.server.folding.ranking import (
    MATCHING,
    ROUND,
    Clusters,
    Ranking,
    aggregated,
    as_list,
    key_of,
    parts,
)
from onefold.es_plugin.server.locations import Location, located_at

SURELY_EXACT = 1_000  # clusters; the engine counts them by 25-bit hashes, which beyond this begin to collide
SURE_SHARE = 0.98  # of the server's estimate of many clusters, which errs by about 0.4%
# Their buckets are plain sets of the documents that their parent has.
_BUCKETED = {
    "terms", "multi_terms", "composite", "range", "date_range", "ip_range", "geo_distance", "histogram",
    "date_histogram", "filter", "filters", "missing",
}  # fmt: skip
_TOTAL, _DOCUMENTS = "onefold-total", "onefold-documents"

Unit = Literal["clusters", "estimate", "documents"]  # what an aggregation's `doc_count` counts


class Count(NamedTuple):
    value: int
    exact: bool


class Counter(Protocol):
    kinds: set[str]  # of the aggregations in which it can count
    aggregations: Json

    def take(self, bucket: Json) -> Count:
        """Removes its aggregations from the bucket."""


class ByLabels:
    """A document without a label counts as one result. If the catalog may know better, that is an estimate."""

    kinds = _BUCKETED | {"global"}

    def __init__(self, clusters: Clusters, precision: int = 3 * SURELY_EXACT) -> None:
        self._reliable, field = clusters.collapsible, clusters.counted_by
        self.aggregations: Json = {
            "onefold-labelled": {"cardinality": {"field": field, "precision_threshold": precision}},
            "onefold-unlabelled": {"missing": {"field": field}},
        }

    def take(self, bucket: Json) -> Count:
        labelled, unlabelled = (bucket.pop(key_of(name, bucket)) for name in self.aggregations)
        clusters, others = labelled["value"], unlabelled["doc_count"]
        return Count(clusters + others, clusters <= SURELY_EXACT and (self._reliable or not others))


class ByMembers:
    """For when all matches have been read: of each cluster's documents in a bucket, only one counts."""

    kinds = _BUCKETED

    def __init__(self, ranking: Ranking) -> None:
        self._exact = ranking.complete
        groups = (matches for matches in ranking.results.values() if len(matches) > 1)
        filters = [located_at(Location.of(match.hit) for match in matches) for matches in groups]
        self.aggregations: Json = {"onefold-copies": {"filters": {"filters": filters}}} if filters else {}

    def take(self, bucket: Json) -> Count:
        clusters = bucket.pop(key_of("onefold-copies", bucket), {}).get("buckets", ())
        return Count(bucket["doc_count"] - sum(max(one["doc_count"] - 1, 0) for one in clusters), self._exact)


def with_counters(body: Json, clusters: Clusters, *, total: bool) -> Json:
    """The search with all that `total_of` and `aggregations_of` need of its first answer."""
    wanted = body.get("aggs", {})
    aggregations = _counting(wanted, ByLabels(clusters)) if clusters.labelled else dict(wanted)
    if wanted and "post_filter" in body:
        aggregations[_DOCUMENTS] = {"filter": {"match_all": {}}}
    if clusters.labelled and total:
        counter = ByLabels(clusters, precision=10 * SURELY_EXACT).aggregations
        # Always inside a filter: at the top, OpenSearch's `cardinality` ignores `min_score`.
        aggregations[_TOTAL] = {"filter": body.get("post_filter", {"match_all": {}}), "aggs": counter}
    return body | ({"aggs": aggregations} if aggregations else {})


def total_of(ranking: Ranking, read_up_to: int, sure_share: float = SURE_SHARE) -> Count:
    """The number of results, or a lower bound. If no more documents match than `read_up_to`, it is exact."""
    clusters, lower_bound = ranking.clusters, 0
    if clusters.window:
        return Count(ranking.documents - len(ranking.hits) + len(ranking.results), ranking.counted_all)
    if clusters.labelled:
        counted = aggregated(ranking.answer["aggregations"], _TOTAL)
        unsure = 0 if clusters.collapsible else aggregated(counted, "onefold-unlabelled")["doc_count"]
        count = ByLabels(clusters).take(counted)
        if count.exact and not (ranking.ended or ranking.complete):
            return Count(max(count.value, len(ranking.results)), exact=True)
        lower_bound = int(sure_share * (count.value - unsure))
    if ranking.counted_all and ranking.documents <= read_up_to:
        ranking.read()
    if ranking.ended or ranking.complete:
        return Count(len(ranking.results), exact=True)
    lower_bound = lower_bound or ranking.documents - clusters.most_copies(ranking)
    return Count(max(lower_bound, len(ranking.results)), exact=False)


def counted_by_labels(ranking: Ranking, wanted: Json, by_labels: bool) -> tuple[Json, dict[str, Unit]]:
    """The answers to the aggregations that were `wanted`, and what each one counts, by its path."""
    first = ranking.answer.get("aggregations", {})
    answers = {key: first[key] for name in wanted if (key := key_of(name, first)) in first}
    return answers, _recount(wanted, [answers], ByLabels(ranking.clusters) if by_labels else None)


def aggregations_of(ranking: Ranking, wanted: Json) -> tuple[Json, dict[str, Unit]]:
    """As `counted_by_labels`, but where labels do not suffice and there are few matches, it reads and counts those."""
    clusters, first = ranking.clusters, ranking.answer.get("aggregations", {})
    answers, units = counted_by_labels(ranking, wanted, clusters.labelled)
    if clusters.labelled and (clusters.collapsible or "estimate" not in units.values()):
        return answers, units
    if first.get(key_of(_DOCUMENTS, first), {}).get("doc_count", ranking.documents) > ROUND and not clusters.window:
        return answers, units
    body = parts(ranking.body, *MATCHING)
    if body.pop("post_filter", None):  # which aggregations do not see
        ranking = Ranking(ranking.send, clusters, body | {"track_total_hits": True}, ROUND)
    if not clusters.window:
        ranking.read(ROUND + 1)
        if not ranking.complete:
            return answers, units
    by_members = ByMembers(ranking)
    if clusters.labelled or by_members.aggregations:
        again = body | {"size": 0, "track_total_hits": False, "aggs": _counting(wanted, by_members)}
        answers = ranking.send(again)["aggregations"]
    return answers, _recount(wanted, [answers], by_members)


def kind_of(aggregation: Json) -> str:
    return next(name for name in aggregation if name not in ("aggs", "aggregations", "meta"))


def inner_of(aggregation: Json) -> Json:
    return dict(aggregation.get("aggs") or aggregation.get("aggregations") or {})


def buckets_of(answer: Json) -> list[Json]:
    """An aggregation that has only one bucket is that bucket."""
    buckets = answer.get("buckets", [answer])
    return list(buckets.values() if isinstance(buckets, dict) else buckets)


def _counting(aggregations: Json, counter: Counter) -> Json:
    return {
        name: parts(one, kind_of(one), "meta") | {"aggs": _counting(inner_of(one), counter) | counter.aggregations}
        if kind_of(one) in counter.kinds
        else one
        for name, one in aggregations.items()
    }


def _recount(aggregations: Json, parents: Sequence[Json], counter: Counter | None, path: str = "") -> dict[str, Unit]:
    """Changes the counts in the answers to `_counting(aggregations, counter)`, which are in the `parents`."""
    units: dict[str, Unit] = {}
    for name, aggregation in aggregations.items():
        if not counter or kind_of(aggregation) not in counter.kinds:
            units[path + name] = "documents"
            continue
        answers = [parent[key] for parent in parents if (key := key_of(name, parent)) in parent]
        buckets = [bucket for answer in answers for bucket in buckets_of(answer)]
        units[path + name] = "clusters" if all(list(_take_counts(buckets, counter))) else "estimate"
        units |= _recount(inner_of(aggregation), buckets, counter, f"{path}{name}>")
        for answer in answers if "terms" in aggregation else ():
            _sort_terms(answer["buckets"], as_list(aggregation["terms"].get("order") or {"_count": "desc"})[0])
    return units


def _take_counts(buckets: Sequence[Json], counter: Counter) -> Iterator[bool]:
    for bucket in buckets:
        bucket["doc_count"], exact = counter.take(bucket)
        yield exact


def _sort_terms(buckets: list[Json], order: Json) -> None:
    """The server has sorted them by their numbers of documents."""
    if direction := order.get("_count"):
        if all(isinstance(bucket["key"], str | int) for bucket in buckets):
            buckets.sort(key=lambda bucket: bucket["key"])
        buckets.sort(key=lambda bucket: bucket["doc_count"], reverse=direction.lower() == "desc")
