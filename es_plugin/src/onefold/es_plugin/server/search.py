"""Search on Onefold's own index. One request counts the words, one matches and collapses, and one fetches the page."""

from collections.abc import Mapping, Sequence
from functools import partial
from heapq import merge

from onefold.dedup_core.document import Document
from onefold.dedup_core.errors import InputError
from onefold.es_plugin.query.clauses import Query
from onefold.es_plugin.query.fields import Column
from onefold.es_plugin.results import Facet
from onefold.es_plugin.server.cache import Cache, size_of
from onefold.es_plugin.server.candidates import ranked
from onefold.es_plugin.server.clauses import HEADINGS, TOKENS, as_typed, holding, matching_words
from onefold.es_plugin.server.clusters import ServerClusters
from onefold.es_plugin.server.connection import Connection, Json
from onefold.es_plugin.server.dictionary import Dictionary
from onefold.es_plugin.server.facets import SURELY_EXACT, count_clusters, facet_aggregations, faceted, read_facets
from onefold.es_plugin.server.folding.labelled import LabelledClusters
from onefold.es_plugin.server.folding.ranking import ROUND, Ranking
from onefold.es_plugin.server.mapping import CLUSTERED, UNCLUSTERED
from onefold.es_plugin.server.ordering import by_cluster_size, by_column, newest_first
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
from onefold.es_plugin.server.sources import DOCUMENT_SOURCE, among, column_named, document_of, short, version_of
from onefold.es_plugin.storage.backend import DEMOTION, MAX_DEPTH, Candidate, Fetched, Frequencies, Plan, Shown, Top

FETCHED_PARTS = 2  # the server takes long to unpack sources, and runs a request's searches side by side
CACHED_CHARACTERS = 5_000_000  # of results' documents: the next page, or another filter, needs most of them again


class ServerBackend(ServerClusters):
    """Implements `Backend`. Its own methods read only documents, their searched fields and their labels."""

    def __init__(self, connection: Connection, side: SideIndexes) -> None:
        super().__init__(connection, side)
        self._dictionary = Dictionary(connection)
        self._documents = Cache[Document](CACHED_CHARACTERS)  # by id and version
        self._settled = True

    def words(self, prefixes: Mapping[str, int], limit: int) -> dict[str, list[str]]:
        return {}

    def similar(self, words: Sequence[str]) -> dict[str, list[str]]:
        return self._dictionary.similar(words)

    def frequencies(self, tokens: Sequence[str]) -> Frequencies:
        return self._dictionary.frequencies(tokens)

    def languages(self) -> dict[str, int]:
        return self._dictionary.languages()

    def columns(self) -> dict[Column, int]:
        return {column_named(name): count for name, count in self._dictionary.count_values("columns").items()}

    def top(self, plan: Plan, count: int) -> Top:
        """The spare results are asked for at once if the last search met unsettled documents."""
        if plan.search.rescore is not None and plan.search.sort != "relevance":
            raise InputError("`rescore` needs the order by relevance: drop one of them")
        spare = 0 if self._settled else plan.spare
        top = self._top(plan, count + spare)
        self._settled = top.settled
        return top if top.settled or spare == plan.spare else self._top(plan, count + plan.spare)

    def show(self, plan: Plan, top: Top, candidates: Sequence[Candidate]) -> dict[str, Shown]:
        return self._fetch(plan, top, candidates, []).shown or {}

    def fetch(self, plan: Plan, top: Top, candidates: Sequence[Candidate]) -> Fetched:
        cached = {one.id: document for one in candidates if (document := self._documents.get((one.id, one.version)))}
        documents, shown = self._fetch(plan, top, candidates, [one.id for one in candidates if one.id not in cached])
        return Fetched(cached | documents, shown)

    def documents(self, ids: Sequence[str]) -> dict[str, Document]:
        return self._read(self._search_all(_documents_searches(ids)))

    def sample(self, query: Query, count: int) -> list[Document]:
        terms, found = [clause.forms[0].term for clause in query.required], list[Json]()
        for field in HEADINGS, TOKENS:
            if lacking := count - len(found):
                words = [
                    self._dictionary.beginning(term.tokens[0], field) if term.prefix else holding(term, field=field)
                    for term in terms
                ]
                others = {"bool": {"filter": words, "must_not": among("_id", [hit["_id"] for hit in found])}}
                body = DOCUMENT_SOURCE | {"query": others, "size": lacking, "terminate_after": lacking}
                found += self._connection.search(body, brief=True)["hits"]["hits"]
        return list(map(document_of, found))

    def _matching(self, plan: Plan, filters: Sequence[Json]) -> Json:
        """The documents that match and have a cluster."""
        filters = [CLUSTERED, *plain_filters(plan), *own_filters(plan), *filters]
        if not isinstance(plan.search.query, str):
            return {"bool": {"must": dict(plan.search.query), "filter": filters}}
        query = {"bool": matching_words(plan.query, self._dictionary.beginning) | {"filter": filters}}
        if plan.browses:
            return query
        return {"boosting": {"positive": query, "negative": among("demoted", [True]), "negative_boost": DEMOTION}}

    def _top(self, plan: Plan, count: int) -> Top:
        search = plan.search
        # A facet is counted without the filter on its own field, so that one is applied after the query.
        filters = field_filters(plan)
        later = {field: filters.pop(field) for field in faceted(search) if field in filters}
        query = self._matching(plan, list(filters.values()))
        narrowed, body = all_of(query, *later.values()), _ranking_search(plan, query, later)
        has = {}

        def send(body: Json) -> Json:
            """The same request learns whether any document is another tool's, or unsettled."""
            searches = [(ranking_alike(plan), body), ({}, any_match(UNCLUSTERED)), self._side.tables.any_queued()]
            with blaming_the_query():
                answer, has["unclustered"], has["unsettled"] = self._connection.searches(*searches)
            return answer

        if plan.by_size or plan.sort_column:
            answer = send(body | {"size": 0})
            candidates = (by_cluster_size if plan.by_size else by_column)(self._connection, plan, narrowed, count)
        else:
            candidates, answer = ranked(send, body, count, collapse=search.collapse)

        aggregations = answer.get("aggregations", {})
        total = documents = total_of(answer)
        facets, estimated = read_facets(search, aggregations)
        if search.collapse and len(candidates) < count:
            total = len(candidates)
        elif search.collapse:
            total = min(max(aggregations.get("narrowed", aggregations)["clusters"]["value"], count), documents)
            estimated |= total > SURELY_EXACT
        loose, others = self._unclustered(plan, count) if total_of(has["unclustered"]) else ([], 0)
        by_score = search.sort == "relevance" and not plan.browses
        merged = merge(candidates, loose, key=lambda candidate: -candidate.score) if by_score else candidates + loose
        sites = [Facet(*pair) for pair in facets.pop(SITE, {}).items()]
        totals = total + others, documents + others
        return Top(list(merged)[:count], *totals, sites, estimated, narrowed, facets, not total_of(has["unsettled"]))

    def _unclustered(self, plan: Plan, count: int) -> tuple[list[Candidate], int]:
        """Other tools' documents, each a result of its own, and how many match. They have no site, date or fields."""
        query = plan.search.query
        words = as_typed(plan.query) if isinstance(query, str) else {"must": dict(query)}
        filters = [UNCLUSTERED, *plain_filters(plan), *own_filters(plan), *field_filters(plan).values()]
        body = {"query": {"bool": words | {"filter": filters}}, "track_total_hits": True}
        ranking = Ranking(partial(ask, self._connection, plan), LabelledClusters(), body, count, collapse=False)
        ranking.read(count)
        matches = (match for match, *_ in ranking.results.values())
        return [Candidate(one.id, one.cluster, "", None, one.hit["_score"]) for one in matches], ranking.documents

    def _fetch(self, plan: Plan, top: Top, candidates: Sequence[Candidate], ids: Sequence[str]) -> Fetched:
        """What `show` gives for the candidates, and the documents of these ids, in one request."""
        parts = [candidates[at : at + ROUND] for at in range(0, len(candidates), ROUND)]
        answers = self._search_all(
            [*(representatives_search(plan, top, part) for part in parts), *_documents_searches(ids)]
        )
        shown: dict[str, Shown] = {}
        for part, answer in zip(parts, answers, strict=False):
            shown |= read_representatives(plan, part, answer)
        return Fetched(self._read(answers[len(parts) :]), shown)

    def _search_all(self, bodies: Sequence[Json]) -> list[Json]:
        return self._connection.searches(*(({}, body) for body in bodies)) if bodies else []

    def _read(self, answers: Sequence[Json]) -> dict[str, Document]:
        documents = {}
        for hit in (hit for answer in answers for hit in answer["hits"]["hits"]):
            document = document_of(hit)
            documents[document.id] = document
            self._documents.add((document.id, version_of(hit)), document, size_of(document))
        return documents


def _ranking_search(plan: Plan, query: Json, later: Mapping[str, Json]) -> Json:
    """Goes by score or date, and has all counts."""
    search = plan.search
    clusters = count_clusters(MAX_DEPTH) if search.collapse else {}
    body: Json = {"query": query, "track_total_hits": True}
    if later:
        body["post_filter"] = all_of(*later.values())
        clusters = {"narrowed": {"filter": body["post_filter"], "aggs": clusters}}
    body["aggs"] = clusters | facet_aggregations(search, later)
    if search.rescore is not None:
        body["rescore"] = dict(search.rescore)
    elif search.sort != "relevance" or plan.browses:
        body["sort"] = newest_first(search.sort)
    return body


def _documents_searches(ids: Sequence[str]) -> list[Json]:
    """No search is larger than `ROUND`, which an index's `max_result_window` is taken to allow."""
    count = max(FETCHED_PARTS, len(ids) // ROUND + 1)
    parts = (list(map(short, ids[at::count])) for at in range(min(count, len(ids))))
    return [
        DOCUMENT_SOURCE | {"query": among("_id", part), "size": len(part), "seq_no_primary_term": True}
        for part in parts
    ]
