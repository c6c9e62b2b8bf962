"""Reads the index's own term dictionary: how common tokens are, and which words begin with or resemble others."""

import math
import re
from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from onefold.es_plugin.query.analysis import index_tokens, is_word
from onefold.es_plugin.server.connection import Connection, Json
from onefold.es_plugin.server.mapping import Index
from onefold.es_plugin.server.queries import any_match, total_of
from onefold.es_plugin.server.standard_analyser import standard_tokens

TEXT, SUPPLEMENT, TITLE, KEYWORDS = "text", "onefold.text", "onefold.title", "onefold.keywords"
RAW_TITLE = "title"  # only for the words of other tools' documents

LONGEST_TOKEN = 120  # characters; a server cuts tokens at 255 UTF-16 units, so a longer one cannot be looked up
LONG_PREFIX = 5  # so few words begin with one that all are listed, which spares the server a pattern to compile
SIMILAR_WORDS = 5  # from each field


class Counts(NamedTuple):
    """By field, the number of documents that have the field, and that have each token in it."""

    documents: Mapping[str, int]
    tokens: Mapping[str, Mapping[str, int]]
    counted: frozenset[str]  # Onefold's tokens

    @property
    def total(self) -> int:
        return max(self.documents.values(), default=0)

    def lacks(self, field: str, tokens: Iterable[str]) -> bool:
        """Whether the field is sure to lack one of these. They must have been counted."""
        found = self.tokens.get(field, {})
        return any(token not in found and len(token) <= LONGEST_TOKEN for token in tokens)

    def idf(self, field: str, tokens: Iterable[str]) -> float:
        """What the server's BM25 takes as the rarity of these tokens in a row."""
        found = self.tokens.get(field, {})
        return sum(idf(found.get(token, 1), self.documents.get(field, 1)) for token in tokens)

    def frequency(self, token: str) -> int:
        """An estimate for a pair of Han characters, which `text` holds one by one."""
        units = standard_tokens([token]) or [token]
        raw = [
            self.in_a_row([self.tokens.get(field, {}).get(unit, 0) for unit in units]) for field in (TEXT, RAW_TITLE)
        ]
        ours = [self.tokens.get(field, {}).get(token, 0) for field in (SUPPLEMENT, TITLE, KEYWORDS)]
        return max(*raw, *ours, len(token) > LONGEST_TOKEN)

    def in_a_row(self, frequencies: Sequence[int]) -> int:
        """A guess at how many have these tokens in a row: between the rarest one's number and mere chance."""
        rarest, *others = sorted(frequencies)
        return math.ceil(rarest * math.prod(math.sqrt(other / max(self.total, 1)) for other in others))


def idf(having: int, documents: int) -> float:
    return math.log(1 + (max(documents - having, 0) + 0.5) / (having + 0.5))


class Dictionary:
    def __init__(self, connection: Connection, index: Index) -> None:
        self._connection, self._standard_text = connection, index.has_standard_text
        self._fields = [*([TEXT] if self._standard_text else []), SUPPLEMENT, TITLE, KEYWORDS]
        self._shards = int(index.settings.get("number_of_shards", 1))
        self._routes: dict[int, str] = {}

    def count(self, tokens: Iterable[str]) -> Counts:
        """The term vectors of a made-up document come with these counts, and visit no postings."""
        counted = frozenset(tokens)
        line = " ".join(["a", *sorted(counted)])  # a field's own count comes only with some token
        document: Json = {"onefold": {"text": line, "title": line, "keywords": line}}
        if self._standard_text:
            units = sorted({unit for token in counted for unit in standard_tokens([token]) or ()})
            document |= dict.fromkeys((TEXT, RAW_TITLE), " ".join(["a", *units]))
        options = {"term_statistics": True, "positions": False, "offsets": False, "payloads": False}
        body = {"docs": [{"doc": document, **options, **route} for route in self._to_each_shard()]}
        path = f"/{self._connection.index}/_mtermvectors"
        answer = self._connection.request("POST", path, body, brief=True, realtime="false", preference="onefold")
        documents: dict[str, int] = {}
        found: dict[str, dict[str, int]] = {}
        for shard in answer["docs"]:
            for field, vector in shard.get("term_vectors", {}).items():
                documents[field] = documents.get(field, 0) + vector["field_statistics"]["doc_count"]
                in_field = found.setdefault(field, {})
                for token, statistics in vector["terms"].items():
                    if having := statistics.get("doc_freq"):
                        in_field[token] = in_field.get(token, 0) + having
        return Counts(documents, found, counted)

    def words(self, prefixes: Mapping[str, int], limit: int) -> dict[str, list[str]]:
        """`prefixes` gives the most letters that may follow each."""
        terms = list_terms(self._connection, self._fields, list(prefixes.items()), limit)
        listed = sorted(_as_words(terms), key=lambda word: (len(word), word))
        return {
            prefix: [word for word in listed if word.startswith(prefix) and len(word) <= len(prefix) + more][:limit]
            for prefix, more in prefixes.items()
        }

    def similar(self, words: Sequence[str]) -> dict[str, list[str]]:
        """Within two edits."""
        options = {"size": SIMILAR_WORDS, "prefix_length": 0, "min_word_length": 3, "suggest_mode": "always"}
        suggesters = {
            f"in {field}": {"text": " ".join(words), "term": {"field": field, "analyzer": "whitespace", **options}}
            for field in self._fields
        }
        answer = self._connection.search({"size": 0, "query": {"match_none": {}}, "suggest": suggesters}, brief=True)
        found = [
            (entry["text"], name.removeprefix("in "), option["text"])
            for name, entries in answer.get("suggest", {}).items()
            for entry in entries
            for option in entry["options"]
        ]
        present = self._present(sorted({(field, term) for _, field, term in found}))
        return {
            word: sorted(
                _as_words(term for of, field, term in found if of == word and (field, term) in present) - {word}
            )
            for word in words
        }

    def _present(self, terms: Sequence[tuple[str, str]]) -> set[tuple[str, str]]:
        """Of these (field, term) pairs. The dictionary keeps a deleted document's words until a merge."""
        if not terms:
            return set()
        answers = self._connection.searches(*(({}, any_match({"term": {field: term}})) for field, term in terms))
        return {pair for pair, answer in zip(terms, answers, strict=True) if total_of(answer)}

    def _to_each_shard(self) -> list[Json]:
        """Term vectors come from one shard. The id of any document in a shard routes a request to it."""
        if self._shards == 1:
            return [{}]
        for shard in set(range(self._shards)) - self._routes.keys():
            answer = self._connection.search({"size": 1, "_source": False}, brief=True, preference=f"_shards:{shard}")
            for hit in answer["hits"]["hits"]:
                self._routes[shard] = hit.get("_routing", hit["_id"])
        return [{"routing": route} for _, route in sorted(self._routes.items())] or [{}]


def list_terms(
    connection: Connection, fields: Sequence[str], prefixes: Sequence[tuple[str, int]], limit: int
) -> set[str]:
    """Up to `limit` terms of each field for each (prefix, most letters after it).

    A server has no call that lists terms, but it shows what a query on several terms is rewritten to.
    """
    if not prefixes:
        return set()
    queries = [_beginning(field, prefix, more, limit) for prefix, more in prefixes for field in fields]
    path, body = f"/{connection.index}/_validate/query", {"query": {"bool": {"should": queries}}}
    answer = connection.request("POST", path, body, brief=True, rewrite="true", all_shards="true")
    if answer["valid"] and "too_many" not in str(answer.get("_shards")):
        term = re.compile(rf"(?<![^\s(])(?:{'|'.join(map(re.escape, fields))}):([^\s()^]+)")
        return {found for shard in answer.get("explanations", ()) for found in term.findall(shard["explanation"])}
    # There are more terms than one query may have, which OpenSearch reports as a failed shard.
    if half := len(prefixes) // 2:
        parts = prefixes[:half], prefixes[half:]
        return {found for part in parts for found in list_terms(connection, fields, part, limit)}
    return list_terms(connection, fields, prefixes, limit // 2) if limit > 1 else set()


def _beginning(field: str, prefix: str, more: int, limit: int) -> Json:
    rewrite = {"rewrite": f"top_terms_{limit}"}
    if len(prefix) >= LONG_PREFIX:
        return {"prefix": {field: {"value": prefix, **rewrite}}}
    return {"regexp": {field: {"value": f'"{prefix}"[^!-@]{{0,{more}}}', **rewrite}}}  # no digits or punctuation


def _as_words(terms: Iterable[str]) -> set[str]:
    """The standard analyser's terms may have accents, or be several of Onefold's."""
    return set(filter(is_word, index_tokens(" ".join(terms)).split()))
