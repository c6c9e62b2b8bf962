"""Finds and scores a query's matches. FTS5 gives the postings, and numpy computes BM25 with a word's forms as one."""

from collections.abc import Sequence
from functools import partial
from math import log
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from onefold.es_plugin.embedded.connection import Connection, integers
from onefold.es_plugin.embedded.facts import DOCUMENTS, TOKENS
from onefold.es_plugin.embedded.snapshot import Numbers, Snapshot
from onefold.es_plugin.embedded.vocabulary import LAST_CHARACTER
from onefold.es_plugin.query.analysis import Term
from onefold.es_plugin.query.clauses import Clause, Form, Query
from onefold.es_plugin.storage.backend import DEMOTION, K1, TITLE_WEIGHT, B


class Postings(NamedTuple):
    """Parallel arrays, in the order of the numbers."""

    numbers: Numbers
    in_text: NDArray[np.float32]  # occurrences, those in the keywords included
    in_title: NDArray[np.float32]


def expression(term: Term) -> str:
    """In FTS5's syntax, of which nothing is in a token."""
    return f'"{" ".join(term.tokens)}"{"*" * term.prefix}'


def matches(db: Connection, snapshot: Snapshot, query: Query) -> tuple[Numbers, NDArray[np.float64]]:
    """The numbers of the matches, ascending, and their scores. Without words to find, everything matches."""

    def postings_of(clause: Clause) -> Postings:
        return snapshot.kept(("forms", clause.forms), partial(_postings, db, snapshot, clause.forms))

    scored = [(clause, postings_of(clause)) for clause in (*query.required, *query.optional)]
    needed = len(query.required) + bool(query.optional)
    met = np.zeros(snapshot.size, np.int16)
    for _, postings in scored[len(query.required) :]:
        met[postings.numbers] = 1
    for _, postings in scored[: len(query.required)]:
        met[postings.numbers] += 1
    for clause in query.excluded:
        met[postings_of(clause).numbers] = -1
    numbers = snapshot.existing(db, np.flatnonzero(met == needed))
    if not (scored and len(numbers)):
        return numbers, np.zeros(len(numbers))
    scored += [(clause, postings_of(clause)) for clause in query.bonus]
    documents = snapshot.totals[DOCUMENTS]
    mean_length = snapshot.totals.get(TOKENS, 1) / documents
    scores = np.zeros(snapshot.size)
    for clause, (having, in_text, in_title) in scored:
        rarity = log(1 + (max(documents - len(having), 0) + 0.5) / (len(having) + 0.5))
        # A title's words are not made cheaper by a long text.
        count = in_text / (1 - B + B / mean_length * snapshot.facts["length"][having]) + TITLE_WEIGHT * in_title
        scores[having] += clause.weight * rarity * count / (count + K1)
    return numbers, scores[numbers] * np.where(snapshot.facts["demoted"][numbers], DEMOTION, 1)


def _postings(db: Connection, snapshot: Snapshot, forms: Sequence[Form]) -> Postings:
    found = [_in_languages(db, snapshot, _occurrences(db, form.term), form.languages) for form in forms]
    signed = np.concatenate(found)
    weights = np.array([form.weight for form in forms], np.float32).repeat([len(some) for some in found])
    if len(forms) > 1 or len(forms[0].term.tokens) > 1 or forms[0].term.prefix:
        order = np.abs(signed).argsort(kind="stable")  # which is quick on runs that are in order already
        signed, weights = signed[order], weights[order]
    numbers = np.abs(signed)
    first = np.ones(len(numbers), bool)
    first[1:] = numbers[1:] != numbers[:-1]
    starts = np.flatnonzero(first)
    in_title = np.add.reduceat(weights * (signed < 0), starts)
    return Postings(numbers[starts], np.add.reduceat(weights, starts) - in_title, in_title)


def _in_languages(db: Connection, snapshot: Snapshot, occurrences: Numbers, languages: Sequence[str]) -> Numbers:
    if not languages:
        return occurrences
    numbers = np.abs(occurrences)
    snapshot.existing(db, np.unique(numbers))
    return occurrences[np.isin(snapshot.facts["language"][numbers], np.array(languages, "S"))]


def _occurrences(db: Connection, term: Term) -> Numbers:
    """A document's number for each, negative for one in a title.

    FTS5 does not say how often a document has a phrase, so that counts once.
    """
    if len(term.tokens) > 1:
        statement = "SELECT group_concat(rowid) FROM words WHERE words MATCH ?"
        anywhere = integers(db.row(statement, [expression(term)])[0])
        titled = integers(db.row(statement, [f"title: {expression(term)}"])[0] if len(anywhere) else None)
        return np.concatenate([anywhere, -titled])
    (token,) = term.tokens
    statement = "SELECT group_concat(iif(col = 'title', -doc, doc)) FROM word_instances WHERE "
    if term.prefix:
        return integers(db.row(f"{statement} term >= ? AND term < ?", [token, token + LAST_CHARACTER])[0])
    return integers(db.row(f"{statement} term = ?", [token])[0])
