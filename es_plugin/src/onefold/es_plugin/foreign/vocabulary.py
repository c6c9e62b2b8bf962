"""The words of another tool's index, as its own analyser made them: for word forms and for spelling."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from functools import cached_property

from onefold.dedup_core.document import Document
from onefold.es_plugin.foreign.queries import MOST_CLAUSES, holding
from onefold.es_plugin.foreign.schema import TEXTS, Schema, text_at
from onefold.es_plugin.query.analysis import Term
from onefold.es_plugin.query.clauses import Query, exact
from onefold.es_plugin.query.languages import language_of
from onefold.es_plugin.server.connection import Connection, Json, RefusedError

SAMPLE = 30  # documents that stand for the index's languages
SAMPLED_CHARACTERS = 2_000  # of each
CANDIDATES = 5  # corrections of one word


class Vocabulary:
    def __init__(self, connection: Connection, schema: Schema) -> None:
        self._connection, self._schema, self._text = connection, schema, schema.fields.text
        self._readable = True

    @cached_property
    def languages(self) -> dict[str, int]:
        hits = self._connection.search({"size": SAMPLE, "_source": [self._text]}, brief=True)["hits"]["hits"]
        texts = (text_at(hit.get("_source", {}), self._text)[:SAMPLED_CHARACTERS] for hit in hits)
        return Counter(language_of(Document("", text)) for text in texts)

    def words(self, prefixes: Mapping[str, int], limit: int) -> dict[str, list[str]]:
        """A server has no request that lists a text field's terms, but it shows those that a query is rewritten to."""
        if not (self._readable and prefixes):
            return {}
        rewrite = f"top_terms_{max(min(limit, MOST_CLAUSES // len(prefixes)), 1)}"
        patterns = (f'"{prefix}".{{0,{ending}}}' for prefix, ending in prefixes.items())
        query = {"bool": {"should": [{"regexp": {self._text: {"value": one, "rewrite": rewrite}}} for one in patterns]}}
        path = f"/{self._connection.index}/_validate/query"
        try:
            answer = self._connection.request("POST", path, {"query": query}, True, rewrite="true", all_shards="true")
        except RefusedError:
            self._readable = False  # it takes the privilege `view_index_metadata`
            return {}
        rewritten = " ".join(shard.get("explanation", "") for shard in answer.get("explanations", ()))
        found = sorted(set(re.findall(rf"{re.escape(self._text)}:([^\s()^]+)", rewritten)))
        return {prefix: [word for word in found if word.startswith(prefix)][:limit] for prefix in prefixes}

    def similar(self, words: Sequence[str]) -> dict[str, list[str]]:
        """For each word that no document has, the nearest terms."""
        if not words or self._schema.type_of(self._text) not in TEXTS:
            return {}
        near = {"field": self._text, "size": CANDIDATES, "suggest_mode": "missing"}
        body = {"size": 0, "suggest": {str(at): {"text": word, "term": near} for at, word in enumerate(words)}}
        found: Json = self._connection.search(body, brief=True).get("suggest", {})
        options = {words[int(at)]: tokens[0]["options"] for at, tokens in found.items() if len(tokens) == 1}
        # A word that one shard's texts lack may be in another shard, or in another field.
        return {word: [one["text"] for one in some] for word, some in options.items() if some and not self._has(word)}

    def _has(self, word: str) -> bool:
        query = holding(self._schema, Query((exact(word, Term((word,))),)))
        body = {"query": query, "size": 0, "terminate_after": 1, "track_total_hits": 1}
        return bool(self._connection.search(body, brief=True)["hits"]["total"]["value"])
