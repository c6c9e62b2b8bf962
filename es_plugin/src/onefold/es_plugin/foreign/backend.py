"""Search on another tool's index. The engine ranks documents, and they are folded here, a round of hits at a time.

The engine's own collapse would go by labels, which a document lacks or has wrong from the moment that its owner writes
it, and which some indexes never get. Labels serve only to count, and to skip the rest of a large cluster.
"""

from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Mapping, Sequence
from functools import partial
from typing import Any, NamedTuple

import msgspec
from msgspec.structs import replace

from onefold.dedup_core.document import Document
from onefold.dedup_core.urls import site_of
from onefold.es_plugin.foreign import queries
from onefold.es_plugin.foreign.labels import CLUSTER, SITE
from onefold.es_plugin.foreign.reading import among, within_window
from onefold.es_plugin.foreign.schema import DATES, NUMBERS, Schema, text_at
from onefold.es_plugin.foreign.sources import Location
from onefold.es_plugin.foreign.vocabulary import Vocabulary
from onefold.es_plugin.query.clauses import Query
from onefold.es_plugin.query.fields import Column, field_values
from onefold.es_plugin.results import Facet, Search
from onefold.es_plugin.server.connection import Connection, Json
from onefold.es_plugin.server.facets import SURELY_EXACT
from onefold.es_plugin.server.queries import ask
from onefold.es_plugin.storage.backend import DEMOTION, Candidate, Fetched, Frequencies, Plan, Top

ROUND = 1_000  # hits, in each round but the first
MOST_READ = 20_000  # hits for one search: a few seconds' work
CROWDED = 50  # hits of one cluster, after which its other members are skipped by their label

_COUNTS = {
    "labelled": {"cardinality": {"field": CLUSTER, "precision_threshold": 10_000}},
    "unlabelled": {"missing": {"field": CLUSTER}},
}


class Match(NamedTuple):
    candidate: Candidate
    order: str  # in its cluster
    hit: Json


class Scan(msgspec.Struct):
    """The first hits of a query."""

    query: Json
    documents: int = 0  # that the engine found
    hits: list[Json] = []
    matches: list[Match] = []  # those of the hits that pass the filters which the engine cannot apply

    @property
    def complete(self) -> bool:
        return len(self.hits) >= self.documents


class ForeignBackend(ABC):
    """The part of `Backend` that is the same whether or not the index was backfilled."""

    first_round: int  # hits; fixed, so that every page sees one order

    def __init__(self, connection: Connection, schema: Schema, vocabulary: Vocabulary) -> None:
        self.connection, self.schema, self._vocabulary = connection, schema, vocabulary

    @property
    @abstractmethod
    def labelled(self) -> bool:
        """Whether the labels that documents carry are this store's."""

    @abstractmethod
    def fetching(self, first: bool) -> Json:
        """What `identify` needs of a round's hits."""

    @abstractmethod
    def identify(self, plan: Plan, hits: Sequence[Json], first: bool) -> list[Match]:
        """The cluster of each of a round's hits, in their order."""

    def query(self, plan: Plan) -> Json:
        return queries.matching(self.schema, plan, labelled=self.labelled)

    def sorting(self, plan: Plan) -> list[Json]:
        return queries.sorting(self.schema, plan)

    def reads_few_whole(self, plan: Plan) -> bool:
        """Whether to read on to the end of a short list of hits, for the sake of exact counts."""
        return plan.search.facets or bool(plan.search.facet_fields)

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
        return list(map(self.schema.document, self._ask(Plan(Search(), query), body)["hits"]["hits"]))

    def top(self, plan: Plan, count: int) -> Top:
        count += plan.spare
        search, scan = plan.search, self.scan(plan, count)
        firsts = {_result(plan, match): match.candidate for match in reversed(scan.matches)}
        candidates = [firsts[result] for result in dict.fromkeys(_result(plan, match) for match in scan.matches)]
        results, documents, estimated = self._unread(plan, scan)
        sites: Mapping[str, int] = {}
        if search.facets:
            anywhere = replace(plan, search=replace(search, sites=()), domains=())
            sites, rough = self._site_counts(anywhere, self.scan(anywhere, 0) if plan.names_sites else scan)
            estimated |= rough
        by_field = {}
        for name in search.facet_fields:
            others = replace(plan, filters={field: ranges for field, ranges in plan.filters.items() if field != name})
            counts, rough = self._value_counts(others, self.scan(others, 0) if name in plan.filters else scan, name)
            by_field[name] = dict(_largest(counts, search.facet_size))
            estimated |= rough
        facets = [Facet(*pair) for pair in _largest(sites, search.facet_size)]
        totals = len(candidates) + results, len(scan.matches) + documents
        return Top(candidates[:count], *totals, facets, estimated, scan, by_field)

    @abstractmethod
    def documents(self, ids: Sequence[str]) -> dict[str, Document]: ...

    def fetch(self, plan: Plan, top: Top, candidates: Sequence[Candidate]) -> Fetched:
        return Fetched(self.documents([candidate.id for candidate in candidates]))

    def scan(self, plan: Plan, count: int, only: Json | None = None) -> Scan:
        """Reads until there are `count` results. With `only`, it reads all the matches among some documents."""
        search, sort, query = plan.search, self.sorting(plan), self.query(plan)
        scan = Scan({"bool": {"must": query, "filter": only}} if only else query)
        columns = [self._column(name) for name in search.facet_fields] + [CLUSTER] * self.labelled
        while True:
            first = not scan.hits
            body: Json = self.fetching(first) | {"size": self.first_round if first else ROUND, "track_total_hits": True}
            body["docvalue_fields"] = body.get("docvalue_fields", []) + columns
            crowded = [label for label, hits in Counter(_labels(scan.hits)).items() if hits >= CROWDED]
            body["query"] = _without(scan, crowded if search.collapse and not only else [])
            if sort:
                body["sort"] = sort
            if first and not only and search.rescore is not None:
                body["rescore"] = dict(search.rescore)
            found = self._ask(plan, body)["hits"]
            matches = self.identify(plan, found["hits"], first)
            if not sort:
                matches = sorted(map(_demoted, matches), key=lambda match: -match.candidate.score)
            scan.documents = found["total"]["value"] if first else scan.documents
            scan.hits += found["hits"]
            scan.matches += (match for match in matches if plan.allows(match.candidate.site))
            reads_on = only or (scan.documents <= ROUND and self.reads_few_whole(plan))
            enough = not reads_on and len({_result(plan, match) for match in scan.matches}) >= count
            if enough or len(found["hits"]) == found["total"]["value"] or len(scan.hits) >= MOST_READ:
                return scan

    def _ask(self, plan: Plan, body: Json) -> Json:
        return within_window(partial(ask, self.connection, plan), body)

    def _aggregate(self, plan: Plan, query: Json, aggregations: Json) -> Json:
        return dict(self._ask(plan, {"query": query, "size": 0, "aggs": aggregations})["aggregations"])

    def _unread(self, plan: Plan, scan: Scan) -> tuple[int, int, bool]:
        """The further results and documents beyond the hits that were read, and whether those are estimates."""
        if scan.complete:
            return 0, 0, False
        results = documents = scan.documents - len(scan.hits)
        rough = plan.search.collapse
        if plan.search.collapse and self.labelled:
            results, rough = _results(self._aggregate(plan, _without(scan, _labels(scan.hits)), _COUNTS))
            rough |= len(_labels(scan.hits)) < len(scan.hits)
        kept = len(scan.matches) / len(scan.hits)
        return round(results * kept), round(documents * kept), rough or kept < 1

    def _site_counts(self, plan: Plan, scan: Scan) -> tuple[Mapping[str, int], bool]:
        """Without labels the engine knows no sites, and only the hits that were read count."""
        seen = Counter(site for site, _ in {(match.candidate.site, _result(plan, match)) for match in scan.matches})
        del seen[""]
        if scan.complete or not self.labelled:
            return seen, not scan.complete
        url = self.schema.fields.url
        example = {"example": {"top_hits": {"size": 1, "_source": [url]}}}
        buckets, rough = self._buckets(plan, scan, {"field": SITE}, example)
        sources = ((bucket["example"]["hits"]["hits"][0].get("_source", {}), count) for bucket, count in buckets)
        counts = Counter({site: count for source, count in sources if (site := site_of(text_at(source, url)))})
        counts = Counter({site: count for site, count in counts.items() if plan.allows(site)})
        return counts | seen, rough or len(_labels(scan.hits)) < len(scan.hits)

    def _value_counts(self, plan: Plan, scan: Scan, name: str) -> tuple[Mapping[str, int], bool]:
        column = self._column(name)
        key = partial(_key, self.schema.type_of(column["field"]))
        if not scan.complete:
            buckets, rough = self._buckets(plan, scan, column, {})
            return {key(bucket.get("key_as_string", bucket["key"])): count for bucket, count in buckets}, rough
        values = ((match, match.hit.get("fields", {}).get(column["field"], ())) for match in scan.matches)
        pairs = {(key(value), _result(plan, match)) for match, found in values for value in found}
        return Counter(value for value, _ in pairs), False

    def _buckets(self, plan: Plan, scan: Scan, column: Json, more: Json) -> tuple[list[tuple[Json, int]], bool]:
        """The values with the most results are sought among those with the most documents."""
        by_label = plan.search.collapse and self.labelled
        terms = {"terms": column | {"size": 3 * plan.search.facet_size}, "aggs": more | (_COUNTS if by_label else {})}
        found = self._aggregate(plan, scan.query, {"values": terms})["values"]
        counted = [_results(one) if by_label else (one["doc_count"], plan.search.collapse) for one in found["buckets"]]
        rough = any(rough for _, rough in counted) or len(scan.matches) < len(scan.hits)
        pairs = [(bucket, count) for bucket, (count, _) in zip(found["buckets"], counted, strict=True)]
        return pairs, rough or found["doc_count_error_upper_bound"] != 0

    def _column(self, name: str) -> Json:
        field = queries.column(self.schema, name)
        return {"field": field} | ({"format": queries.DATE_FORMAT} if self.schema.type_of(field) in DATES else {})


def _result(plan: Plan, match: Match) -> str:
    return match.candidate.result(plan.search)


def _demoted(match: Match) -> Match:
    candidate = match.candidate
    return (
        match._replace(candidate=candidate._replace(score=candidate.score * DEMOTION)) if candidate.demoted else match
    )


def _labels(hits: Sequence[Json]) -> list[Any]:
    return [label for hit in hits for label in hit.get("fields", {}).get(CLUSTER, ())]


def _without(scan: Scan, labels: Sequence[Any]) -> Json:
    """The scan's query, less the hits that were read and the documents that have these labels."""
    if not scan.hits:
        return scan.query
    by_label = [{"terms": {CLUSTER: list(set(labels))}}] if labels else []
    return {"bool": {"must": scan.query, "must_not": [among(map(Location.of, scan.hits)), *by_label]}}


def _results(counts: Json) -> tuple[int, bool]:
    """From the answer to `_COUNTS`: how many results there are, and whether that is an estimate."""
    clusters, others = counts["labelled"]["value"], counts["unlabelled"]["doc_count"]
    return clusters + others, clusters > SURELY_EXACT or others > 0


def _key(kind: str, value: Any) -> str:
    """The `Value.key` of a value as the engine gives it."""
    if kind in ("float", "half_float"):
        value = float(f"{value:.7g}")  # the engine widens 0.1 to 0.10000000149
    if isinstance(value, float) and value.is_integer():
        value = int(value)
    if kind in DATES:
        value = value.removesuffix("T00:00:00.000Z")
    return next((found.key for found in field_values(Document("", "", extra={"value": value}))), "")


def _largest(counts: Mapping[str, int], size: int) -> list[tuple[str, int]]:
    return sorted(((key, count) for key, count in counts.items() if key), key=lambda pair: (-pair[1], pair[0]))[:size]
