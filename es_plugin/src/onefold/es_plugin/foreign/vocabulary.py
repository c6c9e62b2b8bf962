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
from onefold.es_plugin.server.queries import any_match, total_of

SAMPLE = 30  # documents that stand for the index's languages, or for its words
SAMPLED_CHARACTERS = 2_000  # of each, for its language
SEARCHED_CHARACTERS = 20_000  # of each, for its words
COMPLETIONS = 100  # of one prefix, in alphabetical order
CANDIDATES = 5  # corrections of one word

_WORD = re.compile(r"\w+")


class Vocabulary:
    def __init__(self, connection: Connection, schema: Schema) -> None:
        self._connection, self._schema, self._text = connection, schema, schema.fields.text

    @cached_property
    def languages(self) -> dict[str, int]:
        return Counter(language_of(Document("", text)) for text in self._texts({"match_all": {}}, SAMPLED_CHARACTERS))

    def words(self, prefixes: Mapping[str, int], limit: int) -> dict[str, list[str]]:
        """Those of the documents that have most of the prefixes: a server has no call that lists an index's terms."""
        completions = min(COMPLETIONS, MOST_CLAUSES // len(prefixes))
        if not completions or self._schema.type_of(self._text) not in TEXTS:
            return {}
        each = [
            {"match_phrase_prefix": {self._text: {"query": one, "max_expansions": completions}}} for one in prefixes
        ]
        texts = self._texts({"bool": {"should": each}}, SEARCHED_CHARACTERS)
        words = {word for text in texts for word in _WORD.findall(text.lower())}
        wanted = tuple(prefixes)
        found = sorted((word for word in words if word.startswith(wanted)), key=lambda word: (len(word), word))
        return {prefix: [word for word in found if word.startswith(prefix)][:limit] for prefix in prefixes}

    def similar(self, words: Sequence[str]) -> dict[str, list[str]]:
        """For each word that no document has, the nearest terms."""
        if not words or self._schema.type_of(self._text) not in TEXTS:
            return {}
        near = {"field": self._text, "size": CANDIDATES, "suggest_mode": "missing"}
        body = {"size": 0, "suggest": {str(at): {"text": word, "term": near} for at, word in enumerate(words)}}
        try:
            found: Json = self._connection.search(body, brief=True).get("suggest", {})
        except RefusedError:  # one of the indexes has not mapped the field yet, as after a rollover
            return {}
        options = {words[int(at)]: tokens[0]["options"] for at, tokens in found.items() if len(tokens) == 1}
        # A word that one shard's texts lack may be in another shard, or in another field.
        return {word: [one["text"] for one in some] for word, some in options.items() if some and not self._has(word)}

    def _texts(self, query: Json, characters: int) -> list[str]:
        body = {"query": query, "size": SAMPLE, "_source": [self._text]}
        hits = self._connection.search(body, brief=True)["hits"]["hits"]
        return [text_at(hit.get("_source", {}), self._text)[:characters] for hit in hits]

    def _has(self, word: str) -> bool:
        query = holding(self._schema, Query((exact(word, Term((word,))),)))
        return bool(total_of(self._connection.search(any_match(query), brief=True)))
