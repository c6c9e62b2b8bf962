"""How common words are in an index, and which resemble others."""

import time
from collections.abc import Sequence
from typing import Any

from onefold.es_plugin.query.analysis import Term
from onefold.es_plugin.server.connection import Connection, Json, RefusedError
from onefold.es_plugin.server.queries import total_of
from onefold.es_plugin.server.search.clauses import NOTHING, TOKENS, holding
from onefold.es_plugin.storage.backend import MAX_DEPTH, Frequencies

SIMILAR_WORDS = 10  # for each word
COMPLETIONS = 500  # of a prefix, in alphabetical order
MANY_DOCUMENTS = 100  # a count that is so large changes slowly, and is remembered
REMEMBERED_SECONDS = 60


def suggestions(connection: Connection, field: str, words: Sequence[str], **options: Any) -> dict[str, list[str]]:
    """For each word, the field's terms within two edits of it. Under document-level security there are none."""
    near = {"field": field, "size": SIMILAR_WORDS, **options}
    body = {"size": 0, "query": NOTHING, "suggest": {word: {"text": word, "term": near} for word in words}}
    try:
        found = connection.search(body, brief=True).get("suggest", {})
    except RefusedError:  # also if one of the indexes has not mapped the field yet, as after a rollover
        return {}
    return {word: [one["text"] for one in tokens[0]["options"]] for word, tokens in found.items() if len(tokens) == 1}


class Dictionary:
    """It counts by searching, so it tells nothing of documents that are deleted or that the user may not read."""

    def __init__(self, connection: Connection) -> None:
        self._connection = connection
        self._expiry, self.documents = 0.0, 0
        self._common: dict[str, int] = {}
        self._languages: dict[str, int] = {}

    def frequencies(self, tokens: Sequence[str]) -> Frequencies:
        self._forget_old_counts()
        common = self._common
        counts = {token: common[token] for token in tokens if token in common}
        if unknown := {token: holding(Term((token,))) for token in tokens if token not in counts}:
            body = {"size": 0, "track_total_hits": True, "aggs": {"tokens": {"filters": {"filters": unknown}}}}
            answer = self._connection.search(body, brief=True)
            self.documents, buckets = total_of(answer), answer["aggregations"]["tokens"]["buckets"]
            counts |= {token: bucket["doc_count"] for token, bucket in buckets.items() if bucket["doc_count"]}
            common |= {token: count for token, count in counts.items() if count >= MANY_DOCUMENTS}
        return Frequencies(self.documents, counts)

    def languages(self) -> dict[str, int]:
        self._forget_old_counts()
        if sum(self._languages.values()) < MANY_DOCUMENTS:
            self._languages = self.count_values("written_in", missing="")
        return self._languages

    def count_values(self, name: str, **options: str) -> dict[str, int]:
        """The documents that have each value of a keyword field."""
        values = {"values": {"terms": {"field": f"onefold.{name}", "size": MAX_DEPTH, **options}}}
        buckets = self._connection.search({"size": 0, "aggs": values}, brief=True)["aggregations"]["values"]["buckets"]
        return {bucket["key"]: bucket["doc_count"] for bucket in buckets}

    def beginning(self, prefix: str, field: str = TOKENS) -> Json:
        """The query for the tokens with this prefix. Where expensive queries are off, it finds only the first ones."""
        try:
            self._connection.search({"size": 0, "query": {"prefix": {"onefold.written_in": "-"}}}, brief=True)
        except RefusedError:
            return {"match_phrase_prefix": {field: {"query": prefix, "max_expansions": COMPLETIONS}}}
        return {"prefix": {field: prefix}}

    def _forget_old_counts(self) -> None:
        if time.monotonic() > self._expiry:
            self._expiry, self._common, self._languages = time.monotonic() + REMEMBERED_SECONDS, {}, {}
