"""The words of another tool's index, as its own analyser made them: for word forms and for spelling."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence

from onefold.dedup_core.document import Document
from onefold.es_plugin.foreign.queries import MOST_CLAUSES, holding
from onefold.es_plugin.foreign.schema import TEXTS, Schema, text_at
from onefold.es_plugin.query.analysis import Term
from onefold.es_plugin.query.clauses import Query, exact
from onefold.es_plugin.query.languages import language_of
from onefold.es_plugin.server.connection import Connection, Json
from onefold.es_plugin.server.queries import any_match, total_of
from onefold.es_plugin.server.search.dictionary import suggestions

SAMPLE = 30  # documents that stand for the index's languages, or for its words
SAMPLED_CHARACTERS = 2_000  # of each, for its language
SEARCHED_CHARACTERS = 20_000  # of each, for its words
COMPLETIONS = 100  # of one prefix, in alphabetical order

_WORD = re.compile(r"\w+")


class Vocabulary:
    def __init__(self, connection: Connection, schema: Schema) -> None:
        self.connection, self.schema, self._text = connection, schema, schema.fields.text
        self._languages: dict[str, int] = {}

    def languages(self) -> dict[str, int]:
        if not self._languages:
            texts = self._texts({"match_all": {}}, SAMPLED_CHARACTERS)
            self._languages = Counter(language_of(Document("", text)) for text in texts)
        return self._languages

    def words(self, prefixes: Mapping[str, int], limit: int) -> dict[str, list[str]]:
        """Those of the documents that have most of the prefixes: a server has no call that lists an index's terms."""
        completions = min(COMPLETIONS, MOST_CLAUSES // len(prefixes))
        if not completions or self.schema.type_of(self._text) not in TEXTS:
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
        if self.schema.type_of(self._text) not in TEXTS:
            return {}
        found = suggestions(self.connection, self._text, words, suggest_mode="missing")
        # A word that one shard's texts lack may be in another shard, or in another field.
        return {word: terms for word, terms in found.items() if terms and not self._has(word)}

    def _texts(self, query: Json, characters: int) -> list[str]:
        body = {"query": query, "size": SAMPLE, "_source": [self._text]}
        hits = self.connection.search(body, brief=True)["hits"]["hits"]
        return [text_at(hit.get("_source", {}), self._text)[:characters] for hit in hits]

    def _has(self, word: str) -> bool:
        query = holding(self.schema, Query((exact(word, Term((word,))),)))
        return bool(total_of(self.connection.search(any_match(query), brief=True)))
