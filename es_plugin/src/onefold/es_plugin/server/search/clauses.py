"""The query DSL of a query's words and phrases."""

from collections.abc import Callable, Sequence
from math import log

from onefold.es_plugin.query.analysis import Term
from onefold.es_plugin.query.clauses import Clause, Query
from onefold.es_plugin.server.connection import Json
from onefold.es_plugin.server.queries import any_of
from onefold.es_plugin.server.sources import among
from onefold.es_plugin.storage.backend import TITLE_WEIGHT

TOKENS, STEMS, HEADINGS = "onefold.text", "onefold.stems", "onefold.headings"

MAX_LEAVES = 900  # a server may refuse a query of over 1,024 terms and phrases, filters included
LONGEST_TOKEN = 120  # characters; a server cuts tokens at 255 UTF-16 units, so a longer one must be analysed
FURTHER_FORMS = 0.3  # about what BM25 adds for a second occurrence: what other forms add to the best one
TYPED_SHARE = 0.1  # of a word's score is for the very form that was typed, and the rest for its stem
HEADING_BOOST = 0.1  # of a word's score among the title and the headings, which is added to that in the text
PHRASE_TOKENS = 2  # a server adds up the rarity of a phrase's tokens; no phrase is to outweigh about so many

NOTHING: Json = {"match_none": {}}


def matching_words(query: Query, beginning: Callable[[str], Json], documents: int) -> Json:
    """The clauses of a `bool`. In a query that would be too large for a server, each word has only its best form.

    `beginning` gives the query for the tokens that have a prefix, and `documents` is the number of all.
    """
    whole = sum(_count_leaves(clause) for clauses in query for clause in clauses) <= MAX_LEAVES

    def translated(clause: Clause) -> Json:
        if _is_unfinished(term := clause.forms[0].term):
            return beginning(term.tokens[0])
        if not clause.typed:  # the key of a title or of a section's name
            return holding(term, clause.weight, HEADINGS)
        return _in_text(clause if whole else _with_few_forms(clause), documents)

    any_optional = [any_of([*map(translated, query.optional)])] if query.optional else []
    scored = (*query.required, *query.optional, *query.bonus) if whole else ()
    return {
        "must": [*map(translated, query.required), *any_optional] or [{"match_all": {}}],
        "should": [*map(translated, query.bonus), *filter(None, map(_in_headings, scored))],
        "must_not": [*map(translated, query.excluded)],
    }


def _is_unfinished(term: Term) -> bool:
    """Any other prefix is one character of a script without spaces, and those are indexed among the stems."""
    return term.prefix and len(term.tokens[0]) > 1


def holding(term: Term, boost: float = 1.0, field: str = TOKENS) -> Json:
    if len(term.tokens) == 1 and len(term.tokens[0]) <= LONGEST_TOKEN:
        return {"term": {STEMS if term.prefix else field: {"value": term.tokens[0], "boost": boost}}}
    boost *= min(PHRASE_TOKENS / len(term.tokens), 1)
    return {"match_phrase": {field: {"query": " ".join(term.tokens), "boost": boost}}}


def as_typed(query: Query) -> Json:
    """The clauses of a `bool` for documents that have no tokens of ours, by the index's own analysis."""

    def typed(clauses: Sequence[Clause], if_no_terms: str) -> list[Json]:
        options = {"fields": [f"title^{TITLE_WEIGHT}", "text"], "type": "phrase", "zero_terms_query": if_no_terms}
        return [
            any_of(
                [{"multi_match": {"query": one, "boost": clause.weight, "lenient": True, **options}} for one in words]
            )
            for clause in clauses
            if (words := list(filter(None, [clause.typed, *(form.typed for form in clause.forms[1:])])))
        ]

    # A stop word, which an analyser may drop, neither finds nor excludes.
    any_optional = [any_of(typed(query.optional, "none"))] if query.optional else []
    return {"must": typed(query.required, "all") + any_optional, "must_not": typed(query.excluded, "none")}


def _in_text(clause: Clause, documents: int) -> Json:
    """The form that was typed has the stem too, and so scores more than the others."""
    stemmed = bool(clause.stems) and not clause.word  # alternatives, of which only some may have stems, count in full
    forms = [holding(form.term, clause.weight * form.weight) for form in clause.forms[stemmed:]]
    weight, usual = clause.weight * (1 - TYPED_SHARE), next((one for one in clause.stems if not one.languages), None)
    for stem in clause.stems:
        found = holding(Term((stem.token,)), weight, STEMS)
        only = [among("written_in", stem.languages)] if stem.languages else []
        if stemmed and stem != usual:
            # The stem in a less common language is rare even if the word is not, so it must not score more than that.
            discount = _rarity(clause.forms[0].documents, documents) / _rarity(0, documents)
            either = [holding(clause.forms[0].term, weight), holding(Term((stem.token,)), weight * discount, STEMS)]
            found, only = {"dis_max": {"queries": either}}, [*only, found]
        forms.append({"bool": {"must": found, "filter": only}} if only else found)
    typed = [holding(clause.forms[0].term, clause.weight * TYPED_SHARE)] * stemmed
    return any_of([*typed, _best(forms)])


def _rarity(having: int, documents: int) -> float:
    """BM25's inverse document frequency."""
    return log((max(documents, having) + 1) / (having + 0.5))


def _in_headings(clause: Clause) -> Json | None:
    if not clause.typed or clause.forms[0].term.prefix:
        return None
    terms = [Term((stem.token,)) for stem in clause.stems if not stem.languages] or [clause.forms[0].term]
    return _best([holding(term, clause.weight * HEADING_BOOST, HEADINGS) for term in terms])


def _with_few_forms(clause: Clause) -> Clause:
    typed = [form for form in clause.forms if form.weight == 1]
    return clause._replace(forms=tuple(typed), stems=clause.stems[-1:])


def _count_leaves(clause: Clause) -> int:
    return len(clause.forms) + 5 * len(clause.stems[1:]) + 3


def _best(queries: Sequence[Json]) -> Json:
    return queries[0] if len(queries) == 1 else {"dis_max": {"queries": queries, "tie_breaker": FURTHER_FORMS}}
