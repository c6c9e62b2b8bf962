"""Search on the embedded store: FTS5 finds and scores the matches in one pass, and numpy collapses them exactly."""

from collections.abc import Sequence
from typing import Any, Literal, NamedTuple

import numpy as np
from numpy.typing import NDArray

from onefold.dedup_core.errors import InputError
from onefold.es_plugin.embedded.connection import Connection, integers, packed, slots, unpacked
from onefold.es_plugin.embedded.database import Database
from onefold.es_plugin.embedded.overview import read_overview
from onefold.es_plugin.embedded.rows import read_documents, read_entries
from onefold.es_plugin.query.analysis import Term
from onefold.es_plugin.results import Facet, Overview
from onefold.es_plugin.storage.backend import FACETS, PHRASE_WEIGHT, TITLE_WEIGHT, Candidate, Plan, Shown, Top
from onefold.es_plugin.storage.entry import Entry

SCORE_UNITS = 10**12  # scores leave SQLite as integers, which print faster; a very common word scores only 1e-6

_SECONDS = "ifnull(strftime('%s', published), -1 << 62)"


class Matches(NamedTuple):
    """Parallel arrays about every matching document."""

    numbers: NDArray[np.int64]
    clusters: NDArray[np.int64]
    scores: NDArray[np.int64]  # or seconds, where the order is by date


class EmbeddedBackend:
    def __init__(self, database: Database) -> None:
        self._database = database

    def top(self, plan: Plan, count: int) -> Top:
        search = plan.search
        if not isinstance(search.query, str) or search.filters or search.rescore is not None:
            raise InputError(
                f"the embedded store {self._database.name!r} takes a query string, sites and dates; query DSL, "
                "`filters` and `rescore` need a store on a search server"
            )
        by_date = search.sort == "date" or (plan.browses and not search.collapse)
        with self._database.reading() as db:
            matches = _match(db, plan, by_date=by_date)
            numbers, scores = matches.numbers, matches.scores
            if search.collapse:
                numbers, scores, sizes = _collapse(matches)
                if plan.browses and not by_date:
                    scores = sizes * SCORE_UNITS
            best = _best(scores, count)
            statement = "SELECT number, id, cluster, site, rank FROM entries WHERE number IN ({})"
            rows = {row[0]: row[1:] for row in db.among(statement, numbers[best].tolist())}
            candidates = [
                Candidate._make((*rows[number], 0.0 if by_date else score / SCORE_UNITS))
                for number, score in zip(numbers[best].tolist(), scores[best].tolist(), strict=True)
            ]
            facets = _facets(db, plan) if search.facets else []
        return Top(candidates, len(numbers), len(matches.numbers), facets, receipt=matches.numbers)

    def show(self, plan: Plan, top: Top, candidates: Sequence[Candidate]) -> dict[str, Shown]:
        shown = {}
        with self._database.reading() as db:
            by_site = "SELECT site, count(*) FROM entries WHERE cluster = ? GROUP BY site"
            clusters = {cluster: dict(db.execute(by_site, [cluster])) for cluster in {c.cluster for c in candidates}}
            for candidate in candidates:
                column, values = "id", [candidate.id]
                if plan.search.collapse:
                    members = _members(db, candidate.cluster)
                    column, values = "number", members[_among(members, top.receipt)][:1].tolist()
                for id, site, order in db.among(
                    f'SELECT id, site, "order" FROM entries WHERE {column} IN ({{}})', values
                ):
                    page, sites = read_documents(db, [id])[id], clusters[candidate.cluster]
                    size = max(sum(sites.values()), 1)  # it may have left the cluster since `top`
                    shown[candidate.id] = Shown(
                        id, page.url, page.title, page.text, site, page.published, order, size, sites
                    )
        return shown

    def members(
        self, clusters: Sequence[str], by: Literal["order", "published"], start: int, count: int
    ) -> dict[str, tuple[int, list[Entry]]]:
        with self._database.reading() as db:
            found = {cluster: _members(db, cluster, by).tolist() for cluster in clusters}
            slices = {cluster: numbers[start : start + count] for cluster, numbers in found.items() if numbers}
            entries = read_entries(
                db, "number", [n for numbers in slices.values() for n in numbers], fingerprints=False
            )
        return {cluster: (len(found[cluster]), [entries[n] for n in numbers]) for cluster, numbers in slices.items()}

    def marked(self, ranks: Sequence[int]) -> set[int]:
        with self._database.reading() as db:
            return {rank for (rank,) in db.among("SELECT rank FROM marks WHERE rank IN ({})", ranks)}

    def hashes(self, ids: Sequence[str]) -> dict[str, Sequence[int]]:
        with self._database.reading() as db:
            rows = db.among("SELECT id, keys, segments FROM entries JOIN contents USING (number) WHERE id IN ({})", ids)
        return {id: unpacked(keys + segments).tolist() for id, keys, segments in rows}

    def overview(self) -> Overview:
        with self._database.reading() as db:
            return read_overview(db)


def _members(db: Connection, cluster: str, by: str = "order") -> NDArray[np.int64]:
    dates = "published = '', published," if by == "published" else ""
    ordered = f'SELECT number FROM entries WHERE cluster = ? ORDER BY {dates} "order", id LIMIT -1'
    return integers(db.row(f"SELECT group_concat(number) FROM ({ordered})", [cluster])[0])


def expression(terms: Sequence[Term], operator: str) -> str:
    """Tokens hold no quotation mark, so nothing in them is read as FTS5's syntax."""
    return f" {operator} ".join(f'"{" ".join(term.tokens)}"{"*" * term.prefix}' for term in terms)


def _source(plan: Plan, sites: Sequence[str]) -> tuple[str, list[Any]]:
    """The FROM and WHERE clauses that give the matches, and their values."""
    required, excluded = expression(plan.query.required, "AND"), expression(plan.query.excluded, "OR")
    tables = "entries INDEXED BY for_search"
    conditions: list[tuple[str, Sequence[Any]]] = []
    if required:
        tables = f"words CROSS JOIN {tables} ON number = words.rowid"
        conditions.append(("words MATCH ?", [f"({required}) NOT ({excluded})" if excluded else required]))
    elif excluded:
        conditions.append(("number NOT IN (SELECT rowid FROM words WHERE words MATCH ?)", [excluded]))
    if sites:
        conditions.append((f"site IN ({slots(len(sites))})", sites))
    if plan.search.since or plan.search.until:
        days = [plan.search.since or "0000", plan.search.until or "9999-12-31"]
        conditions.append(("substr(published, 1, 10) BETWEEN ? AND ?", days))
    for sentence in plan.sentences:
        held = "instr((SELECT sentences FROM contents WHERE contents.number = entries.number), ?)"
        conditions.append((held, [packed([sentence])]))
    where = " AND ".join(condition for condition, _ in conditions) or "TRUE"
    return f"FROM {tables} WHERE {where}", [value for _, values in conditions for value in values]


def _match(db: Connection, plan: Plan, *, by_date: bool) -> Matches:
    """In the order of their numbers."""
    scored = not (by_date or plan.browses)
    score = (
        f"CAST(bm25(words, {TITLE_WEIGHT}, 1) * -{SCORE_UNITS} AS INTEGER)" if scored else _SECONDS if by_date else 0
    )
    source, values = _source(plan, plan.search.sites)
    # The LIMIT keeps the subquery apart from the aggregates, among which bm25 cannot run.
    columns = db.row(
        "SELECT group_concat(number), group_concat(cluster_hash), group_concat(score) "
        f"FROM (SELECT number, cluster_hash, {score} AS score {source} LIMIT -1)",
        values,
    )
    matches = Matches(*map(integers, columns))
    if scored and plan.query.phrase and len(matches.numbers):
        phrase = expression([plan.query.phrase], "AND")
        holding = integers(db.row("SELECT group_concat(rowid) FROM words WHERE words MATCH ?", [phrase])[0])
        favoured = _among(matches.numbers, holding)
        matches.scores[favoured] = matches.scores[favoured] * PHRASE_WEIGHT
    return matches


def _collapse(matches: Matches) -> tuple[NDArray[np.int64], NDArray[np.int64], NDArray[np.int64]]:
    """For each cluster: its best match's number and score, and how many matches it has."""
    _, groups, sizes = np.unique(matches.clusters, return_inverse=True, return_counts=True)
    scores = np.full(len(sizes), np.iinfo(np.int64).min)
    np.maximum.at(scores, groups, matches.scores)
    numbers = np.zeros(len(sizes), np.int64)
    best = matches.scores == scores[groups]
    np.maximum.at(numbers, groups[best], matches.numbers[best])
    return numbers, scores, sizes


def _best(scores: NDArray[np.int64], count: int) -> NDArray[np.intp]:
    """The places of the highest scores, highest first; equal ones keep their order."""
    lowest = np.partition(scores, -count)[-count] if len(scores) > count else np.iinfo(np.int64).min
    places = np.flatnonzero(scores >= lowest)
    return places[np.argsort(-scores[places], kind="stable")[:count]]


def _among(numbers: NDArray[np.int64], ascending: NDArray[np.int64]) -> NDArray[np.bool_]:
    found: NDArray[np.bool_] = ascending.searchsorted(numbers, "right") > ascending.searchsorted(numbers)
    return found


def _facets(db: Connection, plan: Plan) -> list[Facet]:
    source, values = _source(plan, ())
    counted = "DISTINCT cluster_hash" if plan.search.collapse else "*"
    statement = f"SELECT site, count({counted}) {source} AND site != '' GROUP BY site ORDER BY 2 DESC, 1 LIMIT {FACETS}"
    return [Facet(*row) for row in db.execute(statement, values)]
