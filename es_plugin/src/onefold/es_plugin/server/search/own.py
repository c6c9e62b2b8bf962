"""Search on Onefold's own index, by the tokens and labels that it gave each document."""

from collections.abc import Mapping, Sequence
from functools import partial

from onefold.dedup_core.document import Document
from onefold.es_plugin.query.clauses import Query
from onefold.es_plugin.query.fields import Column
from onefold.es_plugin.server.connection import Connection, Json
from onefold.es_plugin.server.folding.labelled import LabelledClusters
from onefold.es_plugin.server.folding.ranking import Match, Ranking
from onefold.es_plugin.server.mapping import UNCLUSTERED
from onefold.es_plugin.server.queries import SITE, any_match, blaming_the_query, filters_of, ranking_alike, total_of
from onefold.es_plugin.server.reading import hits_with_ids
from onefold.es_plugin.server.search.backend import ServerBackend
from onefold.es_plugin.server.search.clauses import HEADINGS, TOKENS, as_typed, holding, matching_words
from onefold.es_plugin.server.search.dictionary import Dictionary, suggestions
from onefold.es_plugin.server.search.ordering import in_order, newest_first
from onefold.es_plugin.server.search.overview import CatalogBackend
from onefold.es_plugin.server.side_indexes import SideIndexes
from onefold.es_plugin.server.sources import (
    DOCUMENT_SOURCE,
    among,
    column_named,
    column_prefix,
    document_of,
    field_prefix,
    short,
)
from onefold.es_plugin.storage.backend import DEMOTION, WINDOW, Plan, Top


class OwnBackend(ServerBackend, CatalogBackend):
    """Implements `Backend`. It also searches a catalog, which has the same labels, if the plan needs no text."""

    def __init__(self, connection: Connection, side: SideIndexes) -> None:
        super().__init__(connection)
        self.side, dictionary = side, Dictionary(connection)
        self.frequencies, self.languages, self._dictionary = dictionary.frequencies, dictionary.languages, dictionary
        self._met = set[str]()  # what the last search found in the store: "unclustered" and "unsettled" documents

    def clusters(self) -> LabelledClusters:
        return LabelledClusters()

    def words(self, prefixes: Mapping[str, int], limit: int) -> dict[str, list[str]]:
        return {}

    def similar(self, words: Sequence[str]) -> dict[str, list[str]]:
        return suggestions(self.connection, TOKENS, words, prefix_length=0, min_word_length=3, suggest_mode="always")

    def columns(self) -> dict[Column, int]:
        return {column_named(name): count for name, count in self._dictionary.count_values("columns").items()}

    def top(self, plan: Plan, count: int) -> Top:
        """Other tools' documents and unsettled ones make a search slower. It is repeated if it meets them unawares."""
        expected = self._met
        top = super().top(plan, count + plan.spare * ("unsettled" in expected))
        self._met = met = top.matches.answer["met"]
        return top._replace(settled="unsettled" not in met) if met <= expected else self.top(plan, count)

    def send(self, plan: Plan, body: Json) -> Json:
        if not body.get("track_total_hits"):  # which only a ranking's first request has
            return super().send(plan, body)
        probes = {"unclustered": ({}, any_match(UNCLUSTERED)), "unsettled": self.side.tables.any_queued()}
        with blaming_the_query():
            answer, *found = self.connection.searches((ranking_alike(plan), body), *probes.values())
        return answer | {"met": {name for name, one in zip(probes, found, strict=True) if total_of(one)}}

    def rank(self, plan: Plan, count: int, facets: Sequence[str]) -> Ranking:
        search, clusters, body = plan.search, self.clusters(), {"query": self._matching(plan)}
        if plan.by_size or plan.sort_column:
            count = 0  # the server cannot sort so
        elif search.rescore is not None:  # what it applies to must not depend on the page
            count = max(WINDOW, int(search.rescore.get("window_size", 0)))
        elif search.sort != "relevance" or plan.browses:
            body |= newest_first(search.sort)
        body = self.counting(plan, body, facets, clusters)
        return Ranking(partial(self.send, plan), clusters, body, count, collapse=search.collapse)

    def first(self, plan: Plan, ranking: Ranking, count: int) -> list[Match]:
        if plan.by_size or plan.sort_column:
            return in_order(ranking.send, plan, ranking.body["query"], count)
        return ranking.first(count)

    def facet(self, field: str) -> Json:
        values = {"field": "onefold.values", "include": f"{field_prefix(field)}.*"}
        return {"terms": {"field": "onefold.site"} if field == SITE else values}

    def value_of(self, field: str, bucket: Json) -> str:
        return str(bucket["key"][0 if field == SITE else len(column_prefix(Column(field, numeric=False))) :])

    def documents(self, ids: Sequence[str]) -> dict[str, Document]:
        hits = hits_with_ids(self.connection, map(short, ids), DOCUMENT_SOURCE | {"sort": ["_doc"]}, brief=True)
        return {document.id: document for document in map(document_of, hits)}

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
                found += self.connection.search(body, brief=True)["hits"]["hits"]
        return list(map(document_of, found))

    def _matching(self, plan: Plan) -> Json:
        if not isinstance(plan.search.query, str):
            return {"bool": {"must": dict(plan.search.query), "filter": filters_of(plan)}}
        words: Json = {"bool": matching_words(plan.query, self._dictionary.beginning, self._dictionary.documents)}
        if "unclustered" in self._met:  # they lack our tokens
            theirs = {"bool": as_typed(plan.query) | {"filter": UNCLUSTERED}}
            words = {"bool": {"should": [{"bool": {"must": words, "must_not": UNCLUSTERED}}, theirs]}}
        query = {"bool": {"must": words, "filter": filters_of(plan)}}
        if plan.browses:
            return query
        return {"boosting": {"positive": query, "negative": among("demoted", [True]), "negative_boost": DEMOTION}}
