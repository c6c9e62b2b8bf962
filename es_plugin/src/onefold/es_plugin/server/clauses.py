"""The query DSL of a query's words and phrases."""

from collections.abc import Callable, Iterator, Sequence
from typing import Any

from onefold.es_plugin.query.analysis import Term, index_tokens
from onefold.es_plugin.query.clauses import Clause, Query
from onefold.es_plugin.server.connection import Json
from onefold.es_plugin.server.dictionary import KEYWORDS, LONGEST_TOKEN, SUPPLEMENT, TEXT, TITLE, Counts, idf
from onefold.es_plugin.server.sources import among
from onefold.es_plugin.server.standard_analyser import standard_tokens, windows
from onefold.es_plugin.storage.backend import TITLE_WEIGHT

MAX_LEAVES = 900  # a server may refuse a query of over 1,024 terms and phrases, filters included
MAX_WINDOWS = 60  # of a longer phrase, a sample of the parts is checked
FURTHER_MATCHES = 0.3  # about what BM25 adds for a second occurrence: what other forms and fields add to the best one
_K1 = 1.2  # the servers' BM25
TITLE_BOOST = TITLE_WEIGHT * (_K1 + 1) / (TITLE_WEIGHT + _K1)  # the score of so many occurrences, over that of one

NOTHING: Json = {"match_none": {}}


def tokens_of(query: Query) -> set[str]:
    return {token for clauses in query for clause in clauses for form in clause.forms for token in form.term.tokens}


class Translator:
    """`counts` must cover the query's tokens. They drop what the index lacks, and undo each field's own idf.

    `texts` gives, by `_id`, the texts of the first few documents that match a query.
    """

    def __init__(self, counts: Counts, texts: Callable[[Json], dict[str, str]], *, standard_text: bool) -> None:
        self._counts, self._texts, self._standard_text = counts, texts, standard_text

    def query(self, query: Query) -> Json:
        """The clauses of a `bool`. A query too large for a server loses the bonus, then its words' rarer forms."""
        smaller = [query, query._replace(bonus=()), _with_fewer_forms(query, 3), _with_fewer_forms(query, 1)]
        for attempt in smaller:
            required, optional, excluded = (
                [self._clause(one) for one in some] for some in (attempt.required, attempt.optional, attempt.excluded)
            )
            bonus = [self._clause(one, strict=False) for one in attempt.bonus]
            any_optional = [{"bool": {"should": optional}}] if optional else []
            clauses = {"must": required + any_optional or [{"match_all": {}}], "should": bonus, "must_not": excluded}
            if _count_leaves(clauses) <= MAX_LEAVES:
                break
        return clauses

    def in_title(self, clause: Clause) -> Json:
        return {"bool": {"should": [self._leaf(TITLE, form.term) or NOTHING for form in clause.forms]}}

    def _clause(self, clause: Clause, *, strict: bool = True) -> Json:
        counts = self._counts
        everywhere = [form for form in clause.forms if not form.languages]
        having = sum(counts.in_a_row(list(map(counts.frequency, form.term.tokens))) for form in everywhere)
        score = clause.weight * idf(min(having, counts.total), counts.total)
        places = [
            {"bool": {"must": place, "filter": among("written_in", form.languages)}} if form.languages else place
            for form in clause.forms
            for place in self._places(form.term, score * form.weight, strict)
        ]
        if len(places) > 1:
            return {"dis_max": {"queries": places, "tie_breaker": FURTHER_MATCHES}}
        return places[0] if places else NOTHING

    def _places(self, term: Term, score: float, strict: bool) -> Iterator[Json]:
        raw, supplement = self._in_text(term, score), self._leaf(SUPPLEMENT, term, score)
        if strict and (across := self._across_fields(term)):  # too slow for a mere bonus
            wanted = {"filter": across, "must_not": [place for place in (raw, supplement) if place]}
            wanted["must_not"].append(among("_id", self._lacking(term, {"bool": wanted})))
            yield {"constant_score": {"filter": {"bool": wanted}, "boost": score}}
        if raw and supplement:  # which also repeats the words around its own
            supplement = {"bool": {"must": supplement, "must_not": raw}}
        title, keywords = self._leaf(TITLE, term, score * TITLE_BOOST), self._leaf(KEYWORDS, term, score)
        yield from filter(None, (raw, supplement, title, keywords))

    def _lacking(self, term: Term, query: Json) -> list[str]:
        """Of the documents that have all the parts of a phrase, those in which they do not stand in a row."""
        phrase = f" {' '.join(term.tokens)} "
        return [
            id for id, text in self._texts(query).items() if phrase not in f" {' '.join(index_tokens(text).split())} "
        ]

    def _across_fields(self, term: Term) -> list[Json]:
        """Filters for the parts of a long phrase, of which some are in the supplement and others only in the text."""
        parts = windows(term.tokens) if self._standard_text else []
        if len(parts) < 2:
            return []
        sample = [Term(tuple(part)) for part in [*parts[: -1 : len(parts) // MAX_WINDOWS + 1], parts[-1]]]
        raw, supplement = [self._in_text(part) for part in sample], [self._leaf(SUPPLEMENT, part) for part in sample]
        either = [list(filter(None, places)) for places in zip(raw, supplement, strict=True)]
        if not (any(raw) and any(supplement) and all(either)):
            return []
        return [{"bool": {"should": places}} for places in (*either, list(filter(None, supplement)))]

    def _in_text(self, term: Term, score: float = 1.0) -> Json | None:
        units = standard_tokens(term.tokens) if self._standard_text else None
        return self._leaf(TEXT, Term(tuple(units), term.prefix), score) if units else None

    def _leaf(self, field: str, term: Term, score: float = 1.0) -> Json | None:
        if term.prefix:
            return {"prefix": {field: {"value": term.tokens[0], "boost": score}}}
        if self._counts.lacks(field, term.tokens):
            return None
        boost = round(score / self._counts.idf(field, term.tokens), 4)
        if len(term.tokens) == 1 and len(term.tokens[0]) <= LONGEST_TOKEN:
            return {"term": {field: {"value": term.tokens[0], "boost": boost}}}
        return {"match_phrase": {field: {"query": " ".join(term.tokens), "boost": boost}}}


def as_typed(query: Query) -> Json:
    """The clauses of a `bool` for documents that have no tokens of ours, by the index's own analysis."""

    def typed(clauses: Sequence[Clause], if_no_terms: str) -> list[Json]:
        options = {"fields": [f"title^{TITLE_BOOST}", "text"], "type": "phrase", "zero_terms_query": if_no_terms}
        return [
            {"multi_match": {"query": clause.typed, "boost": clause.weight, "lenient": True, **options}}
            for clause in clauses
            if clause.typed
        ]

    # A stop word, which an analyser may drop, neither finds nor excludes.
    any_optional = [{"bool": {"should": typed(query.optional, "none") or [NOTHING]}}] if query.optional else []
    return {"must": typed(query.required, "all") + any_optional, "must_not": typed(query.excluded, "none")}


def _with_fewer_forms(query: Query, most: int) -> Query:
    def cut(clause: Clause) -> Clause:
        return clause._replace(
            forms=tuple(sorted(clause.forms, key=lambda f: (-f.weight, bool(f.languages), -f.documents))[:most])
        )

    return Query(tuple(map(cut, query.required)), tuple(map(cut, query.optional)), (), query.excluded)


def _count_leaves(value: Any) -> int:
    if isinstance(value, list):
        return sum(map(_count_leaves, value))
    if not isinstance(value, dict):
        return 0
    return 1 if value.keys() & {"term", "terms", "match_phrase", "prefix"} else sum(map(_count_leaves, value.values()))
