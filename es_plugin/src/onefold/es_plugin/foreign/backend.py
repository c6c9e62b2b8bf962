"""Search on another tool's index, by its own fields: the part that is the same whether or not it was backfilled."""

from collections import Counter
from collections.abc import Sequence
from functools import partial
from typing import Any

from onefold.dedup_core.document import Document
from onefold.dedup_core.errors import InputError
from onefold.dedup_core.urls import site_of
from onefold.es_plugin.foreign import labels, queries
from onefold.es_plugin.foreign.schema import DATES, NUMBERS, text_at
from onefold.es_plugin.foreign.vocabulary import Vocabulary
from onefold.es_plugin.query.clauses import Query
from onefold.es_plugin.query.fields import Column, field_values
from onefold.es_plugin.results import Search
from onefold.es_plugin.server.connection import Json
from onefold.es_plugin.server.folding.ranking import ROUND, Match, Ranking
from onefold.es_plugin.server.queries import SITE
from onefold.es_plugin.server.search.backend import Counts, ServerBackend
from onefold.es_plugin.storage.backend import Plan, Top

FIRST_ROUND = 150  # hits: usually enough for a first page. It is fixed, so that every page sees one order


class ForeignBackend(ServerBackend):
    def __init__(self, vocabulary: Vocabulary) -> None:
        super().__init__(vocabulary.connection)
        self.schema = vocabulary.schema
        self.languages, self.words, self.similar = vocabulary.languages, vocabulary.words, vocabulary.similar

    def request(self, plan: Plan, *, labelled: bool, patterns: bool) -> Json:
        """The search that ranks the plan's matches, and perhaps some more, which `adjust` takes out."""
        query = queries.matching(self.schema, plan, labelled=labelled, patterns=patterns)
        return {"query": query} | queries.sorting(self.schema, plan)

    def adjust(self, plan: Plan, matches: list[Match]) -> list[Match]:
        """Does for a round's matches what the server cannot."""
        return [match for match in matches if plan.allows(match.site)]

    def frequencies(self, tokens: Sequence[str]) -> None:
        return None

    def columns(self) -> dict[Column, int]:
        schema = self.schema
        names = (name for name in schema.own_fields() if name != schema.fields.text)
        return {Column(name, numeric=schema.type_of(name) in NUMBERS): 1 for name in names}

    def sample(self, query: Query, count: int) -> list[Document]:
        body = self.schema.fetching() | {"query": queries.holding(self.schema, query), "size": count}
        return list(map(self.schema.document, self.send(Plan(Search()), body)["hits"]["hits"]))

    def top(self, plan: Plan, count: int) -> Top:
        return super().top(plan, count + plan.spare)

    def rank(self, plan: Plan, count: int, facets: Sequence[str], *, patterns: bool = True) -> Ranking:
        """A short list of hits is read to its end, where that makes counts exact."""
        clusters, fields = self.clusters(), [field for field in facets if field != SITE]
        body = self.request(plan, labelled=clusters.labelled, patterns=patterns)
        body["docvalue_fields"] = [self.facet(field)["terms"] for field in fields]
        body = self.counting(plan, body, facets if clusters.labelled else fields, clusters)
        send, adjust = partial(self.send, plan), partial(self.adjust, plan)
        try:
            ranking = Ranking(send, clusters, body, FIRST_ROUND, adjust, plan.search.collapse)
        except InputError as error:
            if patterns and "allow_expensive_queries" in str(error):
                return self.rank(plan, count, facets, patterns=False)
            raise
        if ranking.documents <= ROUND and (facets or not (clusters.labelled or clusters.window)):
            ranking.read()
        return ranking

    def facet(self, field: str) -> Json:
        if field == SITE:  # the label is a hash, so one document has to show which site it stands for
            one = {"top_hits": {"size": 1, "_source": [self.schema.fields.url]}}
            return {"terms": {"field": labels.SITE}, "aggs": {"one": one}}
        name = queries.column(self.schema, field)
        dates = {"format": queries.DATE_FORMAT} if self.schema.type_of(name) in DATES else {}
        return {"terms": {"field": name} | dates}

    def value_of(self, field: str, bucket: Json) -> str:
        if field == SITE:
            return site_of(text_at(bucket["one"]["hits"]["hits"][0].get("_source", {}), self.schema.fields.url))
        return self._key(queries.column(self.schema, field), bucket.get("key_as_string", bucket["key"]))

    def count(self, plan: Plan, ranking: Ranking, field: str) -> Counts:
        """From the hits, if all were read. Without labels the server knows no sites, and those that were read count."""
        if not ranking.complete and (field != SITE or ranking.clusters.labelled):
            counts, estimated = super().count(plan, ranking, field)
            return Counts({key: counts[key] for key in counts if field != SITE or plan.allows(key)}, estimated)
        name, counted = "" if field == SITE else queries.column(self.schema, field), Counter[str]()
        for matches in ranking.results.values():
            values = (self._key(name, value) for one in matches for value in one.hit.get("fields", {}).get(name, ()))
            counted.update({one.site for one in matches} if field == SITE else set(values))
        return Counts(counted, not ranking.complete)

    def _key(self, name: str, value: Any) -> str:
        """The `Value.key` of a value as the server gives it."""
        kind = self.schema.type_of(name)
        if kind in ("float", "half_float"):
            value = float(f"{value:.7g}")  # the server widens 0.1 to 0.10000000149
        if isinstance(value, float) and value.is_integer():
            value = int(value)
        if kind in DATES:
            value = value.removesuffix("T00:00:00.000Z")
        return next((found.key for found in field_values(Document("", "", extra={"value": value}))), "")
