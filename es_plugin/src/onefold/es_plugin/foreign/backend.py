"""Onefold's search on another tool's index. The server ranks documents, and `Ranking` groups them by cluster."""

from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Mapping, Sequence
from functools import partial
from typing import Any

from msgspec.structs import replace

from onefold.dedup_core.document import Document
from onefold.dedup_core.errors import InputError
from onefold.dedup_core.urls import site_of
from onefold.es_plugin.foreign import queries
from onefold.es_plugin.foreign.labels import SITE
from onefold.es_plugin.foreign.schema import DATES, NUMBERS, Schema, text_at
from onefold.es_plugin.foreign.vocabulary import Vocabulary
from onefold.es_plugin.query.clauses import Query
from onefold.es_plugin.query.fields import Column, field_values
from onefold.es_plugin.results import Facet, Search
from onefold.es_plugin.server.connection import Connection, Json
from onefold.es_plugin.server.folding.counts import ByLabels, total_of, with_counters
from onefold.es_plugin.server.folding.ranking import ROUND, Clusters, Match, Ranking
from onefold.es_plugin.server.queries import ask
from onefold.es_plugin.storage.backend import Candidate, Fetched, Frequencies, Plan, Top, demoted

FIRST_ROUND = 150  # hits: usually enough for a first page. It is fixed, so that every page sees one order


class ForeignBackend(ABC):
    """The part of `Backend` that is the same whether or not the index was backfilled."""

    def __init__(self, connection: Connection, schema: Schema, vocabulary: Vocabulary) -> None:
        self.connection, self.schema, self._vocabulary = connection, schema, vocabulary

    @abstractmethod
    def clusters(self) -> Clusters: ...

    @abstractmethod
    def documents(self, ids: Sequence[str]) -> dict[str, Document]: ...

    def request(self, plan: Plan, *, labelled: bool, patterns: bool) -> Json:
        """The search that ranks the plan's matches, and perhaps some more, which `adjust` takes out."""
        body: Json = {"query": queries.matching(self.schema, plan, labelled=labelled, patterns=patterns)}
        if sort := queries.sorting(self.schema, plan):
            body["sort"] = sort
        return body | ({} if plan.search.rescore is None else {"rescore": dict(plan.search.rescore)})

    def adjust(self, plan: Plan, matches: list[Match]) -> list[Match]:
        """Does for a round's matches what the server cannot."""
        return [match for match in matches if plan.allows(match.site)]

    def languages(self) -> dict[str, int]:
        return self._vocabulary.languages

    def words(self, prefixes: Mapping[str, int], limit: int) -> dict[str, list[str]]:
        return self._vocabulary.words(prefixes, limit)

    def similar(self, words: Sequence[str]) -> dict[str, list[str]]:
        return self._vocabulary.similar(words)

    def frequencies(self, tokens: Sequence[str]) -> Frequencies | None:
        return None

    def columns(self) -> dict[Column, int]:
        schema = self.schema
        names = (name for name in schema.own_fields() if name != schema.fields.text)
        return {Column(name, numeric=schema.type_of(name) in NUMBERS): 1 for name in names}

    def sample(self, query: Query, count: int) -> list[Document]:
        body = self.schema.fetching() | {"query": queries.holding(self.schema, query), "size": count}
        return list(map(self.schema.document, ask(self.connection, Plan(Search(), query), body)["hits"]["hits"]))

    def top(self, plan: Plan, count: int) -> Top:
        search, count = plan.search, count + plan.spare
        ranking = self._rank(plan)
        ranking.read(count, fixed_rounds=True)
        total, documents, estimated = _totals(plan, ranking)
        matches = [best for best, *_ in ranking.results.values()] if search.collapse else ranking.matches
        sites: Mapping[str, int] = {}
        if search.facets:
            anywhere = replace(plan, search=replace(search, sites=()), domains=())
            sites, rough = self._site_counts(anywhere, self._rank(anywhere) if plan.names_sites else ranking)
            estimated |= rough
        by_field = {}
        for name in search.facet_fields:
            others = replace(plan, filters={field: ranges for field, ranges in plan.filters.items() if field != name})
            counts, rough = self._value_counts(others, self._rank(others) if name in plan.filters else ranking, name)
            by_field[name] = dict(_largest(counts, search.facet_size))
            estimated |= rough
        facets = [Facet(*pair) for pair in _largest(sites, search.facet_size)]
        return Top(list(map(_candidate, matches[:count])), total, documents, facets, estimated, ranking, by_field)

    def fetch(self, plan: Plan, top: Top, candidates: Sequence[Candidate]) -> Fetched:
        return Fetched(self.documents([candidate.id for candidate in candidates]))

    def _rank(self, plan: Plan, *, patterns: bool = True) -> Ranking:
        """A short list of hits is read to its end if there are facets to count."""
        search, clusters = plan.search, self.clusters()
        body = self.request(plan, labelled=clusters.labelled, patterns=patterns) | {"track_total_hits": True}
        body["docvalue_fields"] = [self._column(name) for name in search.facet_fields]
        body = with_counters(body, clusters.labelled, total=True)
        send, adjust = partial(ask, self.connection, plan), partial(self.adjust, plan)
        try:
            ranking = Ranking(send, clusters, body, FIRST_ROUND, adjust, search.collapse)
        except InputError as error:
            if patterns and "allow_expensive_queries" in str(error):
                return self._rank(plan, patterns=False)
            raise
        if ranking.documents <= ROUND and (search.facets or search.facet_fields):
            ranking.read(fixed_rounds=True)
        return ranking

    def _site_counts(self, plan: Plan, ranking: Ranking) -> tuple[Mapping[str, int], bool]:
        """Without labels the server knows no sites, and only the hits that were read count."""
        counts = Counter(site for site, _ in {(match.site, _result(plan, match)) for match in ranking.matches})
        if ranking.complete or not ranking.clusters.labelled:
            return counts, not ranking.complete
        url = self.schema.fields.url
        buckets, rough = _buckets(plan, ranking, {"field": SITE}, {"one": {"top_hits": {"size": 1, "_source": [url]}}})
        for bucket, count in buckets:
            if plan.allows(site := site_of(text_at(bucket["one"]["hits"]["hits"][0].get("_source", {}), url))):
                counts[site] = max(counts[site], count)
        return counts, rough

    def _value_counts(self, plan: Plan, ranking: Ranking, name: str) -> tuple[Mapping[str, int], bool]:
        column = self._column(name)
        key = partial(_key, self.schema.type_of(column["field"]))
        if not ranking.complete:
            buckets, rough = _buckets(plan, ranking, column, {})
            return {key(bucket.get("key_as_string", bucket["key"])): count for bucket, count in buckets}, rough
        values = ((match, match.hit.get("fields", {}).get(column["field"], ())) for match in ranking.matches)
        pairs = {(key(value), _result(plan, match)) for match, found in values for value in found}
        return Counter(value for value, _ in pairs), False

    def _column(self, name: str) -> Json:
        field = queries.column(self.schema, name)
        return {"field": field} | ({"format": queries.DATE_FORMAT} if self.schema.type_of(field) in DATES else {})


def _candidate(match: Match) -> Candidate:
    candidate = Candidate(match.id, match.cluster, match.site, None, match.hit["_score"] or 0.0)
    if entry := match.entry:
        return candidate._replace(sort_key=entry.sort_key, demoted=demoted(entry), added=entry.crawled)
    return candidate


def _result(plan: Plan, match: Match) -> str:
    return match.cluster if plan.search.collapse else match.id


def _totals(plan: Plan, ranking: Ranking) -> tuple[int, int, bool]:
    """The results, the documents, and whether those are estimates: the unread hits are taken to be like the others."""
    total, exact = total_of(ranking, 0 if ranking.clusters.window else ROUND)
    unfiltered = len(ranking.matches) == len(ranking.hits)
    scale = 1.0 if ranking.complete else ranking.documents / len(ranking.hits)
    documents = round(len(ranking.matches) * scale)
    if not plan.search.collapse:
        return documents, documents, not (ranking.complete or unfiltered)
    if unfiltered and (ranking.clusters.labelled or ranking.clusters.window):
        return total, documents, not (ranking.complete or (exact and ranking.clusters.labelled))
    return round(len(ranking.results) * scale), documents, not ranking.complete


def _buckets(plan: Plan, ranking: Ranking, column: Json, more: Json) -> tuple[list[tuple[Json, int]], bool]:
    """The values with the most results are sought among those with the most documents."""
    counter = ByLabels(reliable=False) if plan.search.collapse and ranking.clusters.labelled else None
    terms = {
        "terms": column | {"size": 3 * plan.search.facet_size},
        "aggs": more | (counter.aggregations if counter else {}),
    }
    found = ranking.send({"query": ranking.body["query"], "size": 0, "aggs": {"values": terms}})["aggregations"][
        "values"
    ]
    counts = [
        counter.take(one) if counter else (one["doc_count"], not plan.search.collapse) for one in found["buckets"]
    ]
    exact = all(exact for _, exact in counts) and len(ranking.matches) == len(ranking.hits)
    pairs = [(bucket, count) for bucket, (count, _) in zip(found["buckets"], counts, strict=True)]
    return pairs, not exact or found["doc_count_error_upper_bound"] != 0


def _key(kind: str, value: Any) -> str:
    """The `Value.key` of a value as the server gives it."""
    if kind in ("float", "half_float"):
        value = float(f"{value:.7g}")  # the server widens 0.1 to 0.10000000149
    if isinstance(value, float) and value.is_integer():
        value = int(value)
    if kind in DATES:
        value = value.removesuffix("T00:00:00.000Z")
    return next((found.key for found in field_values(Document("", "", extra={"value": value}))), "")


def _largest(counts: Mapping[str, int], size: int) -> list[tuple[str, int]]:
    return sorted(((key, count) for key, count in counts.items() if key), key=lambda pair: (-pair[1], pair[0]))[:size]
