"""Finds and scores a query's matches. FTS5 gives the postings, and numpy computes BM25 with a word's forms as one."""

from collections.abc import Sequence
from math import log
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from onefold.es_plugin.embedded.connection import Connection, integers
from onefold.es_plugin.embedded.indexing import DOCUMENTS, TOKENS
from onefold.es_plugin.embedded.snapshot import Numbers, Snapshot
from onefold.es_plugin.embedded.vocabulary import LAST_CHARACTER
from onefold.es_plugin.query.analysis import Term
from onefold.es_plugin.query.clauses import Clause, Query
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
    scored = [(clause, _clause(db, snapshot, clause)) for clause in (*query.required, *query.optional)]
    needed = len(query.required) + bool(query.optional)
    met = np.zeros(snapshot.size, np.int16)
    for _, postings in scored[len(query.required) :]:
        met[postings.numbers] = 1
    for _, postings in scored[: len(query.required)]:
        met[postings.numbers] += 1
    for clause in query.excluded:
        met[_clause(db, snapshot, clause).numbers] = -1
    numbers = snapshot.existing(db, np.flatnonzero(met == needed))
    if not (scored and len(numbers)):
        return numbers, np.zeros(len(numbers))
    scored += [(clause, _clause(db, snapshot, clause)) for clause in query.bonus]
    documents = snapshot.totals[DOCUMENTS]
    mean_length = snapshot.totals.get(TOKENS, 1) / documents
    scores = np.zeros(snapshot.size)
    for clause, (having, in_text, in_title) in scored:
        rarity = log(1 + (max(documents - len(having), 0) + 0.5) / (len(having) + 0.5))
        # A title's words are not made cheaper by a long text.
        count = in_text / (1 - B + B / mean_length * snapshot.facts["length"][having]) + TITLE_WEIGHT * in_title
        scores[having] += clause.weight * rarity * count / (count + K1)
    return numbers, scores[numbers] * np.where(snapshot.facts["demoted"][numbers], DEMOTION, 1)


def _clause(db: Connection, snapshot: Snapshot, clause: Clause) -> Postings:
    forms = [(snapshot.kept(form.term, lambda term=form.term: _read(db, term)), form.weight) for form in clause.forms]  # type: ignore[misc]
    if len(forms) == 1 and forms[0][1] == 1:
        return forms[0][0]
    return _summed(
        np.concatenate([postings.numbers for postings, _ in forms]),
        np.concatenate([postings.in_text * weight for postings, weight in forms]),
        np.concatenate([postings.in_title * weight for postings, weight in forms]),
    )


def _read(db: Connection, term: Term) -> Postings:
    """FTS5 does not say how often a document has a phrase, so that counts once."""
    if len(term.tokens) > 1:
        statement = "SELECT group_concat(rowid) FROM words WHERE words MATCH ?"
        anywhere = integers(db.row(statement, [expression(term)])[0])
        titled = integers(db.row(statement, [f"title: {expression(term)}"])[0] if len(anywhere) else None)
        signed = np.concatenate([anywhere, -titled])
    else:
        (token,) = term.tokens
        condition, values = (
            ("term >= ? AND term < ?", [token, token + LAST_CHARACTER]) if term.prefix else ("term = ?", [token])
        )
        statement = f"SELECT group_concat(iif(col = 'title', -doc, doc)) FROM word_instances WHERE {condition}"
        signed = integers(db.row(statement, values)[0])
    return _summed(np.abs(signed), signed > 0, signed < 0)


def _summed(numbers: Numbers, *counts: Sequence[float] | NDArray[np.generic]) -> Postings:
    order = numbers.argsort(kind="stable")  # which is quick on runs that are in order already
    numbers = numbers[order]
    starts = np.flatnonzero(np.diff(numbers, prepend=0))
    in_text, in_title = (np.add.reduceat(np.asarray(some, np.float32)[order], starts) for some in counts)
    return Postings(numbers[starts], in_text, in_title)
