"""Onefold's search on any index of a server. The server ranks documents, and `Ranking` groups them by cluster."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from msgspec.structs import replace

from onefold.dedup_core.document import Document
from onefold.dedup_core.errors import InputError
from onefold.es_plugin.results import Facet
from onefold.es_plugin.server.connection import Connection, Json
from onefold.es_plugin.server.folding.counts import counted_by_labels, total_of, with_counters
from onefold.es_plugin.server.folding.ranking import ROUND, Clusters, Match, Ranking
from onefold.es_plugin.server.queries import SITE, blaming_the_query, ranking_alike
from onefold.es_plugin.server.sources import column
from onefold.es_plugin.storage.backend import MAX_DEPTH, Candidate, Plan, Shown, Top, demoted

OFFERED = 3  # a facet's values with the most clusters are sought among this many times as many with the most documents


class Counts(NamedTuple):
    by_value: Mapping[str, int]
    estimated: bool


class ServerBackend(ABC):
    """The part of `Backend` that finds, counts and shows results. A subclass knows the index's fields."""

    def __init__(self, connection: Connection) -> None:
        self.connection = connection

    @abstractmethod
    def clusters(self) -> Clusters: ...

    @abstractmethod
    def documents(self, ids: Sequence[str]) -> dict[str, Document]: ...

    @abstractmethod
    def rank(self, plan: Plan, count: int, facets: Sequence[str]) -> Ranking:
        """Ranks the plan's matches, of which the first `count` are wanted, and counts these fields."""

    @abstractmethod
    def facet(self, field: str) -> Json:
        """The `terms` aggregation on a user's field or on `SITE`."""

    @abstractmethod
    def value_of(self, field: str, bucket: Json) -> str:
        """The `Value.key`, or the site, that a bucket of the `facet` stands for."""

    def top(self, plan: Plan, count: int) -> Top:
        search = plan.search
        if search.rescore is not None and search.sort != "relevance":
            raise InputError("`rescore` needs the order by relevance: drop one of them")
        unfiltered = {field: _without(plan, field) for field in (*[SITE] * search.facets, *search.facet_fields)}
        ranking = self.rank(plan, count, [field for field, other in unfiltered.items() if other == plan])
        candidates = list(map(_candidate, self.first(plan, ranking, count)))
        total, documents, estimated = _totals(plan, ranking)
        facets = {}
        for field, other in unfiltered.items():
            counts = self.count(other, ranking if other == plan else self.rank(other, 0, [field]), field)
            largest = sorted((-count, value) for value, count in counts.by_value.items() if value)
            facets[field] = {value: -count for count, value in largest[: search.facet_size]}
            estimated |= counts.estimated
        sites = [Facet(*pair) for pair in facets.pop(SITE, {}).items()]
        return Top(candidates, total, documents, sites, estimated, ranking, facets)

    def show(self, plan: Plan, top: Top, candidates: Sequence[Candidate]) -> dict[str, Shown]:
        ranking: Ranking = top.matches
        clusters, read = ranking.clusters, {match.id: match for match in ranking.matches}
        sites = clusters.sites(ranking, [one.cluster for one in candidates])
        # A candidate may come from an earlier ranking, of the documents that have every word.
        unsure = [one for one in candidates if sum(sites.get(one.cluster, {}).values()) > 1 or one.id not in read]
        has_representatives = plan.search.collapse and not clusters.window
        members = clusters.members(ranking, [one.cluster for one in unsure]) if has_representatives else {}
        shown = {}
        for one in candidates:
            first = members[one.cluster].first[0] if one.cluster in members else read.get(one.id)
            counts = sites.get(one.cluster, {one.site: 1})
            shown[one.id] = Shown((first or one).id, first.order if first else "", sum(counts.values()), counts)
        return shown

    def first(self, plan: Plan, ranking: Ranking, count: int) -> list[Match]:
        return ranking.first(count)

    def count(self, plan: Plan, ranking: Ranking, field: str) -> Counts:
        """From the buckets, which count documents where there are no labels."""
        by_labels, name = plan.search.collapse and ranking.clusters.labelled, _name_of(field)
        answers, units = counted_by_labels(ranking, {name: self.facet(field)}, by_labels)
        counts = {self.value_of(field, bucket): bucket["doc_count"] for bucket in answers[name]["buckets"]}
        exact = units[name] == ("clusters" if plan.search.collapse else "documents") and not ranking.adjusted
        return Counts(counts, not exact or answers[name]["doc_count_error_upper_bound"] != 0)

    def counting(self, plan: Plan, body: Json, facets: Sequence[str], clusters: Clusters) -> Json:
        """The search with the plan's `rescore`, and with all that is needed for totals and facets."""
        search, size = plan.search, min(OFFERED * plan.search.facet_size, MAX_DEPTH)
        terms = {_name_of(field): self.facet(field) for field in facets}
        body = body | {
            "aggs": {name: one | {"terms": one["terms"] | {"size": size}} for name, one in terms.items()},
            "track_total_hits": True,
        }
        body |= {} if search.rescore is None else {"rescore": dict(search.rescore)}
        return with_counters(body, clusters, total=True) if search.collapse else body

    def send(self, plan: Plan, body: Json) -> Json:
        with blaming_the_query():
            return self.connection.search(body, brief=True, **ranking_alike(plan))


def _name_of(field: str) -> str:
    """Not every character may stand in an aggregation's name."""
    return f"facet-{field.encode().hex()}"


def _without(plan: Plan, field: str) -> Plan:
    """A facet is counted without the filter on its own field."""
    if field == SITE:
        return replace(plan, search=replace(plan.search, sites=()), domains=())
    return replace(plan, filters={name: ranges for name, ranges in plan.filters.items() if name != field})


def _candidate(match: Match) -> Candidate:
    hit, candidate = match.hit, Candidate(match.id, match.cluster, match.site, None, match.hit["_score"] or 0.0)
    if entry := match.entry:
        return candidate._replace(sort_key=entry.sort_key, demoted=demoted(entry), added=entry.crawled)
    if sort_key := column(hit, "rank"):
        added = column(hit, "added").replace(".000", "")
        return candidate._replace(sort_key=int(sort_key), demoted=column(hit, "demoted") == "True", added=added)
    return candidate


def _totals(plan: Plan, ranking: Ranking) -> tuple[int, int, bool]:
    """The results, the documents, and whether those are estimates: the unread hits are taken to be like the others."""
    clusters = ranking.clusters
    if not (ranking.adjusted or plan.search.collapse):
        return ranking.documents, ranking.documents, False
    if not ranking.adjusted and (clusters.labelled or clusters.window):
        total, exact = total_of(ranking, ROUND, sure_share=1)
        return total, ranking.documents, not (ranking.complete or (exact and clusters.labelled))
    scale = 1.0 if ranking.complete else ranking.documents / len(ranking.hits)
    return round(len(ranking.results) * scale), round(len(ranking.matches) * scale), not ranking.complete
