"""Finds and scores a query's matches. FTS5 gives the postings, and numpy computes BM25 with a word's forms as one."""

from collections.abc import Sequence
from functools import partial
from math import log
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from onefold.es_plugin.embedded.connection import Connection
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


_NO_POSTINGS = Postings(np.zeros(0, np.int64), np.zeros(0, np.float32), np.zeros(0, np.float32))


def expression(term: Term) -> str:
    """In FTS5's syntax, of which nothing is in a token."""
    return f'"{" ".join(term.tokens)}"{"*" * term.prefix}'


def matches(db: Connection, snapshot: Snapshot, query: Query) -> tuple[Numbers, NDArray[np.floating]]:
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
        if not len(having):
            continue
        rarity = log(1 + (max(documents - len(having), 0) + 0.5) / (len(having) + 0.5))
        # A title's words are not made cheaper by a long text.
        count = in_text / (1 - B + B / mean_length * snapshot.facts["length"][having]) + TITLE_WEIGHT * in_title
        scores[having] += clause.weight * rarity * count / (count + K1)
    return numbers, scores[numbers] * np.where(snapshot.facts["demoted"][numbers], DEMOTION, 1)


def _postings(db: Connection, snapshot: Snapshot, forms: Sequence[Form]) -> Postings:
    if not (found := [one for form in forms if (one := _counted(db, snapshot, form))]):
        return _NO_POSTINGS
    signed, counts = map(np.concatenate, zip(*found, strict=True))
    order = np.abs(signed).argsort(kind="stable")  # which is quick on runs that are in order already
    signed, counts = signed.take(order), counts.take(order)
    starts = run_bounds(numbers := np.abs(signed))[:-1]
    in_title = np.add.reduceat(counts * (signed < 0), starts)
    return Postings(numbers.take(starts).astype(np.int64), np.add.reduceat(counts, starts) - in_title, in_title)


def _counted(db: Connection, snapshot: Snapshot, form: Form) -> tuple[NDArray[np.int32], NDArray[np.float32]] | None:
    """The form's occurrences, with those that repeat counted and weighted: a common word has millions."""
    if not len(occurrences := _occurrences(db, form.term)):
        return None
    bounds = run_bounds(occurrences)
    signed, counts = occurrences.take(bounds[:-1]), (bounds[1:] - bounds[:-1]).astype(np.float32)
    if form.languages:
        snapshot.existing(db, numbers := np.abs(signed).astype(np.int64))
        in_language = (snapshot.facts["language"][numbers, None] == np.array(form.languages, "S")).any(axis=1)
        signed, counts = signed[in_language], counts[in_language]
    return signed, counts * form.weight


def run_bounds(values: NDArray[np.integer]) -> NDArray[np.intp]:
    """Where each run of equal values starts, and where the last ends."""
    changes = np.empty(len(values) + 1, bool)
    changes[0] = changes[-1] = True
    changes[1:-1] = values[1:] != values[:-1]
    return changes.nonzero()[0]


def _occurrences(db: Connection, term: Term) -> NDArray[np.int32]:
    """A document's number for each, negative for one in a title.

    FTS5 does not say how often a document has a phrase, so that counts once.
    """

    def read(statement: str, *values: str | int) -> NDArray[np.int32]:
        return np.fromstring(db.row(statement, values)[0] or "", np.int32, sep=",")

    if len(term.tokens) > 1:
        statement = "SELECT group_concat(rowid) FROM words WHERE words MATCH ?"
        if not len(anywhere := read(statement, expression(term))):
            return anywhere
        statement += " AND rowid BETWEEN ? AND ?"
        return np.append(anywhere, -read(statement, f"title: {expression(term)}", anywhere.item(0), anywhere.item(-1)))
    (token,) = term.tokens
    statement = "SELECT group_concat(iif(col = 'title', -doc, doc)) FROM word_instances WHERE "
    if term.prefix:
        return read(f"{statement} term >= ? AND term < ?", token, token + LAST_CHARACTER)
    return read(f"{statement} term = ?", token)
