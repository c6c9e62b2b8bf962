"""Search on a server: one request matches and collapses, and the next gets texts, representatives and sizes."""

import time
from collections.abc import Mapping, Sequence
from heapq import merge

from onefold.dedup_core.clusters.membership import cluster_name
from onefold.dedup_core.document import Document
from onefold.dedup_core.errors import InputError
from onefold.dedup_core.urls import site_of
from onefold.es_plugin.query.clauses import Query
from onefold.es_plugin.query.fields import Column
from onefold.es_plugin.results import Facet
from onefold.es_plugin.server.cache import Cache, size_of
from onefold.es_plugin.server.clauses import Translator, as_typed, tokens_of
from onefold.es_plugin.server.clusters import ServerClusters
from onefold.es_plugin.server.connection import Connection, Json
from onefold.es_plugin.server.dictionary import Counts, Dictionary
from onefold.es_plugin.server.facets import SURELY_EXACT, count_clusters, facet_aggregations, faceted, read_facets
from onefold.es_plugin.server.labels import LABELS, candidate_of
from onefold.es_plugin.server.mapping import CLUSTERED, UNCLUSTERED, Index
from onefold.es_plugin.server.ordering import COLLAPSE, NEWEST, by_cluster_size, by_column
from onefold.es_plugin.server.queries import (
    SITE,
    all_of,
    any_match,
    ask,
    blaming_the_query,
    field_filters,
    own_filters,
    plain_filters,
    ranking_alike,
    total_of,
)
from onefold.es_plugin.server.representatives import read_representatives, representatives_search
from onefold.es_plugin.server.side_indexes import SideIndexes
from onefold.es_plugin.server.sources import (
    DERIVED,
    among,
    column_named,
    document_of,
    short,
    version_of,
)
from onefold.es_plugin.storage.backend import (
    DEMOTION,
    MAX_DEPTH,
    Candidate,
    Fetched,
    Frequencies,
    Plan,
    Shown,
    Top,
)

FETCHED_PARTS = 2  # the server takes long to unpack sources, and runs a request's searches side by side
CACHED_CHARACTERS = 5_000_000  # of results' documents: the next page, or another filter, needs most of them again
VERIFIED_TEXTS = 100  # read to see whether a phrase's parts stand in a row; any more are taken to have it
MANY_DOCUMENTS = 500  # from here on, the shares of languages change slowly
LANGUAGES_SECONDS = 60  # and are counted only this often

_DOCUMENTS = {"_source": {"excludes": DERIVED}}
_VERSIONS = {"seq_no_primary_term": True}


class ServerBackend(ServerClusters):
    """Implements `Backend`. Its own methods read only documents, their searched fields and their labels."""

    def __init__(self, connection: Connection, side: SideIndexes, index: Index) -> None:
        super().__init__(connection, side)
        self._dictionary, self._standard_text = Dictionary(connection, index), index.has_standard_text
        self._languages: tuple[float, dict[str, int]] = 0.0, {}
        self._documents = Cache[Document](CACHED_CHARACTERS)  # by id and version
        self._settled = True

    def words(self, prefixes: Mapping[str, int], limit: int) -> dict[str, list[str]]:
        return self._dictionary.words(prefixes, limit)

    def similar(self, words: Sequence[str]) -> dict[str, list[str]]:
        return self._dictionary.similar(words)

    def frequencies(self, tokens: Sequence[str], also: Sequence[str] = ()) -> Frequencies:
        counts = self._dictionary.count([*tokens, *also])
        found = {token: having for token in tokens if (having := counts.frequency(token))}
        return Frequencies(counts.total, found, counts)

    def languages(self) -> dict[str, int]:
        counted_at, counts = self._languages
        if sum(counts.values()) < MANY_DOCUMENTS or time.monotonic() > counted_at + LANGUAGES_SECONDS:
            counts = self._count_values("written_in", missing="")
            self._languages = time.monotonic(), counts
        return counts

    def columns(self) -> dict[Column, int]:
        return {column_named(name): count for name, count in self._count_values("columns").items()}

    def top(self, plan: Plan, count: int) -> Top:
        """The spare results are asked for at once if the last search met unsettled documents."""
        spare = 0 if self._settled else plan.spare
        top = self._top(plan, count + spare)
        self._settled = top.settled
        return top if top.settled or spare == plan.spare else self._top(plan, count + plan.spare)

    def show(self, plan: Plan, top: Top, candidates: Sequence[Candidate]) -> dict[str, Shown]:
        answer = self._connection.search(representatives_search(plan, top, candidates), brief=True)
        return read_representatives(plan, candidates, answer)

    def fetch(self, plan: Plan, top: Top, candidates: Sequence[Candidate]) -> Fetched:
        cached = {one.id: document for one in candidates if (document := self._documents.get((one.id, one.version)))}
        unread = [one.id for one in candidates if one.id not in cached]
        parts = [_documents_search(part) for at in range(FETCHED_PARTS) if (part := unread[at::FETCHED_PARTS])]
        bodies = *parts, representatives_search(plan, top, candidates)
        *answers, representatives = self._connection.searches(*(({}, body) for body in bodies))
        return Fetched(cached | self._read(answers), read_representatives(plan, candidates, representatives))

    def documents(self, ids: Sequence[str]) -> dict[str, Document]:
        return self._read([self._connection.search(_documents_search(ids), brief=True)] if ids else [])

    def sample(self, query: Query, count: int) -> list[Document]:
        translator = self._translator(self._dictionary.count(tokens_of(query)))
        found: list[Json] = []
        for wanted in all_of(*map(translator.in_title, query.required)), all_of({"bool": translator.query(query)}):
            if lacking := count - len(found):
                others = {"bool": {"filter": wanted, "must_not": among("_id", [hit["_id"] for hit in found])}}
                body = _DOCUMENTS | {"query": others, "size": lacking, "terminate_after": lacking}
                found += self._connection.search(body, brief=True)["hits"]["hits"]
        return list(map(document_of, found))

    def _count_values(self, name: str, **options: str) -> dict[str, int]:
        values = {"values": {"terms": {"field": f"onefold.{name}", "size": MAX_DEPTH, **options}}}
        buckets = self._connection.search({"size": 0, "aggs": values}, brief=True)["aggregations"]["values"]["buckets"]
        return {bucket["key"]: bucket["doc_count"] for bucket in buckets}

    def _translator(self, counts: Counts) -> Translator:
        def texts(query: Json) -> dict[str, str]:
            body = {"query": query, "size": VERIFIED_TEXTS, "sort": ["onefold.rank"], "_source": ["text"]}
            return {
                hit["_id"]: document_of(hit).text for hit in self._connection.search(body, brief=True)["hits"]["hits"]
            }

        return Translator(counts, texts, standard_text=self._standard_text)

    def _check_rescore(self, plan: Plan) -> None:
        search = plan.search
        if search.rescore is not None and search.sort != "relevance":
            raise InputError("`rescore` needs the order by relevance: drop one of them")
        if search.rescore is not None and search.collapse and not self._connection.elasticsearch:
            raise InputError(
                f"the server of {self._connection.address} refuses `rescore` with collapse, which Elasticsearch "
                "allows from 8.15: drop `rescore`, or turn collapse off"
            )

    def _matching(self, plan: Plan, filters: Sequence[Json]) -> Json:
        """The documents that match and have a cluster."""
        filters = [CLUSTERED, *plain_filters(plan), *own_filters(plan), *filters]
        if not isinstance(plan.search.query, str):
            return {"bool": {"must": dict(plan.search.query), "filter": filters}}
        tokens, counts = tokens_of(plan.query), plan.receipt or Counts({}, {}, frozenset())
        if not tokens <= counts.counted:
            counts = self._dictionary.count(tokens)
        words = self._translator(counts).query(plan.query)
        query = {"bool": words | {"filter": filters}}
        if plan.browses:
            return query
        return {"boosting": {"positive": query, "negative": among("demoted", [True]), "negative_boost": DEMOTION}}

    def _top(self, plan: Plan, count: int) -> Top:
        search = plan.search
        self._check_rescore(plan)
        # A facet is counted without the filter on its own field, so that one is applied after the query.
        filters = field_filters(plan)
        later = {field: filters.pop(field) for field in faceted(search) if field in filters}
        query = self._matching(plan, list(filters.values()))
        narrowed = all_of(query, *later.values())
        ranking = _ranking_search(plan, query, later, 0 if plan.by_size or plan.sort_column else count)
        with blaming_the_query():
            answer, unclustered, marks = self._connection.searches(
                (ranking_alike(plan), ranking), ({}, any_match(UNCLUSTERED)), self._side.tables.any_queued()
            )
        if plan.by_size:
            candidates = by_cluster_size(self._connection, plan, narrowed, count)
        elif plan.sort_column:
            candidates = by_column(self._connection, plan, narrowed, count)
        else:
            candidates = [candidate_of(hit, hit["_score"]) for hit in answer["hits"]["hits"]]

        aggregations = answer.get("aggregations", {})
        total = documents = total_of(answer)
        facets, estimated = read_facets(search, aggregations)
        if search.collapse and len(candidates) < count:
            total = len(candidates)
        elif search.collapse:
            total = min(max(aggregations.get("narrowed", aggregations)["clusters"]["value"], count), documents)
            estimated |= total > SURELY_EXACT
        loose, others = self._loose(plan, count) if total_of(unclustered) else ([], 0)
        by_score = search.sort == "relevance" and not plan.browses
        merged = merge(candidates, loose, key=lambda candidate: -candidate.score) if by_score else candidates + loose
        sites = [Facet(*pair) for pair in facets.pop(SITE, {}).items()]
        totals = total + others, documents + others
        return Top(list(merged)[:count], *totals, sites, estimated, narrowed, facets, settled=not total_of(marks))

    def _read(self, answers: Sequence[Json]) -> dict[str, Document]:
        documents = {}
        for hit in (hit for answer in answers for hit in answer["hits"]["hits"]):
            document = document_of(hit)
            documents[document.id] = document
            self._documents.add((document.id, version_of(hit)), document, size_of(document))
        return documents

    def _loose(self, plan: Plan, count: int) -> tuple[list[Candidate], int]:
        """Other tools' documents, which the engine would collapse into one. They have no site, date or fields."""
        query = plan.search.query
        words = as_typed(plan.query) if isinstance(query, str) else {"must": dict(query)}
        filters = [UNCLUSTERED, *plain_filters(plan), *own_filters(plan), *field_filters(plan).values()]
        body = {"query": {"bool": words | {"filter": filters}}, "size": count, "track_total_hits": True}
        hits = ask(self._connection, plan, body | {"_source": ["url"]})["hits"]
        candidates = [
            Candidate(hit["_id"], cluster_name(hit["_id"]), site_of(document_of(hit).url), None, hit["_score"])
            for hit in hits["hits"]
        ]
        return candidates, hits["total"]["value"]


def _ranking_search(plan: Plan, query: Json, later: Mapping[str, Json], count: int) -> Json:
    """The first `count` by score or date, and all counts."""
    search = plan.search
    clusters = count_clusters(MAX_DEPTH) if search.collapse else {}
    body = LABELS | {"query": query, "size": count, "track_total_hits": True} | _VERSIONS
    if later:
        body["post_filter"] = all_of(*later.values())
        clusters = {"narrowed": {"filter": body["post_filter"], "aggs": clusters}}
    body["aggs"] = clusters | facet_aggregations(search, later)
    if search.rescore is not None:
        body["rescore"] = dict(search.rescore)
    elif search.sort == "date" or plan.browses:
        body["sort"] = NEWEST
    return body | (COLLAPSE if search.collapse and count else {})


def _documents_search(ids: Sequence[str]) -> Json:
    return _DOCUMENTS | _VERSIONS | {"query": among("_id", list(map(short, ids))), "size": len(ids)}
