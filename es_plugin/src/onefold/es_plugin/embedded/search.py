"""Search on the embedded store. Every match is scored and collapsed, so totals and facets are exact."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from functools import partial
from typing import Literal

import numpy as np
from msgspec import json
from numpy.typing import NDArray

from onefold.dedup_core.document import Document
from onefold.dedup_core.errors import InputError
from onefold.dedup_core.fingerprint.layout import keys_of
from onefold.es_plugin.embedded.connection import Connection, integers
from onefold.es_plugin.embedded.database import Database
from onefold.es_plugin.embedded.entries import read_entries
from onefold.es_plugin.embedded.facts import DOCUMENTS, LANGUAGE, instants_of
from onefold.es_plugin.embedded.filters import Filtered, column_scores
from onefold.es_plugin.embedded.overview import read_doubtful, read_overview
from onefold.es_plugin.embedded.scoring import expression, matches, run_bounds
from onefold.es_plugin.embedded.snapshot import Numbers, Snapshot
from onefold.es_plugin.embedded.texts import read_documents
from onefold.es_plugin.embedded.vocabulary import similar_words, words_with_prefix
from onefold.es_plugin.query.analysis import LONGEST_WORD, Term
from onefold.es_plugin.query.clauses import Query
from onefold.es_plugin.query.fields import Column
from onefold.es_plugin.results import Overview
from onefold.es_plugin.storage.backend import Candidate, Frequencies, Plan, Shown, Top
from onefold.es_plugin.storage.encoding import as_json
from onefold.es_plugin.storage.entry import Entry

COMPLETIONS = 24  # the commonest words that stand for a prefix in a sample; FTS5 would read the postings of all

Scores = NDArray[np.floating]


class EmbeddedBackend:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._snapshot: Snapshot | None = None

    def languages(self) -> dict[str, int]:
        with self._reading() as (_, snapshot):
            totals = snapshot.totals
        return {name.removeprefix(LANGUAGE): count for name, count in totals.items() if name.startswith(LANGUAGE)}

    def words(self, prefixes: Mapping[str, int], limit: int) -> dict[str, list[str]]:
        with self._reading() as (db, snapshot):
            return {prefix: _words(db, snapshot, prefix, ending, limit) for prefix, ending in prefixes.items()}

    def similar(self, words: Sequence[str]) -> dict[str, list[str]]:
        with self._reading() as (db, snapshot):
            return {word: similar_words(db, word, _words(db, snapshot, word[:2], LONGEST_WORD, -1)) for word in words}

    def frequencies(self, tokens: Sequence[str]) -> Frequencies:
        with self._reading() as (db, snapshot):
            counts = {token: snapshot.kept(token, partial(_frequency, db, token)) for token in tokens}
        return Frequencies(snapshot.totals.get(DOCUMENTS, 0), counts)

    def columns(self) -> dict[Column, int]:
        with self._database.reading() as db:
            rows = db.execute("SELECT CAST(field AS TEXT), numeric, documents FROM columns WHERE documents > 0")
            return {Column(field, bool(numeric)): documents for field, numeric, documents in rows}

    def top(self, plan: Plan, count: int) -> Top:
        search = plan.search
        if not isinstance(search.query, str) or search.filters or search.rescore is not None:
            raise InputError(
                f"the embedded store {self._database.name!r} takes a query string and filters such as 'price<=10'; "
                "query DSL and `rescore` need a store on a search server"
            )
        with self._reading() as (db, snapshot):
            numbers, scores = matches(db, snapshot, plan.query)
            filtered = Filtered(db, snapshot, plan, numbers)
            if not filtered.passing.all():
                numbers, scores = numbers[filtered.passing], scores[filtered.passing]
            matching, scores = numbers, _sort_scores(db, snapshot, plan, numbers, scores)
            if search.collapse:
                numbers, scores = _collapse(snapshot, numbers, scores)
            settled = not db.row("SELECT EXISTS (SELECT 1 FROM queue)")[0]
            best = _best(scores, count if settled else count + plan.spare)
            statement = """
                SELECT json_group_array(json_array(entries.id, cluster, site, sort_key))
                FROM json_each(?) AS wanted CROSS JOIN entries ON number = wanted.value
            """
            rows = json.decode(db.row(statement, [as_json(numbers[best].tolist())])[0])
            shown = scores[best] * (search.sort == "relevance" and (search.collapse or not plan.browses))
            demoted, added = (snapshot.facts[name][numbers[best]] for name in ("demoted", "added"))
            facts = zip(rows, shown.tolist(), demoted.tolist(), instants_of(added), strict=True)
            return Top(
                [Candidate._make((*row, score, lowered, instant)) for row, score, lowered, instant in facts],
                len(numbers),
                len(matching),
                filtered.site_facet() if search.facets else [],
                matches=matching,
                field_facets={field: filtered.field_facet(field) for field in search.facet_fields},
                settled=settled,
            )

    def show(self, plan: Plan, top: Top, candidates: Sequence[Candidate]) -> dict[str, Shown]:
        with self._database.reading() as db:
            sites: dict[str, dict[str, int]] = {candidate.cluster: {} for candidate in candidates}
            statement = "SELECT cluster, site, count(*) FROM entries WHERE cluster IN ({}) GROUP BY cluster, site"
            for cluster, site, count in db.among(statement, list(sites)):
                sites[cluster][site] = count
            statement = 'SELECT id, "order" FROM entries WHERE id IN ({})'
            first = {row[0]: row for row in db.among(statement, [one.id for one in candidates])}
            sizes = {cluster: sum(counts.values()) for cluster, counts in sites.items()}
            for one in candidates:
                if plan.search.collapse and sizes[one.cluster] > 1:
                    members = _members(db, one.cluster)
                    number = members[_among(members, top.matches)][:1].tolist() or [0]
                    first[one.id] = db.row('SELECT id, "order" FROM entries WHERE number = ?', number)
        return {
            one.id: Shown(row[0], row[1], max(sizes[one.cluster], 1), sites[one.cluster])  # it may have left since
            for one in candidates
            if (row := first.get(one.id))
        }

    def documents(self, ids: Sequence[str]) -> dict[str, Document]:
        with self._database.reading() as db:
            found = read_documents(db, ids)
            # One whose text is damaged is still a result.
            damaged = read_entries(db, "id", [id for id in ids if id not in found], fingerprints=False).values()
        return found | {one.id: Document(one.id, "", one.url, one.title, one.published) for one in damaged}

    def sample(self, query: Query, count: int) -> list[Document]:
        with self._reading() as (db, snapshot):
            clauses = []
            for term in (clause.forms[0].term for clause in query.required):
                words = _words(db, snapshot, term.tokens[0], LONGEST_WORD, COMPLETIONS) if term.prefix else []
                terms = [Term((word,)) for word in (term.tokens[0], *words)] if words else [term]
                clauses.append(f"({' OR '.join(map(expression, terms))})")
            statement = """
                SELECT id FROM (SELECT rowid FROM words WHERE words MATCH ? LIMIT ?) AS found
                CROSS JOIN entries ON number = found.rowid
            """
            ids: list[str] = []
            for columns in "title", "{title text keywords}":
                if len(ids) < count:
                    ids += (id for (id,) in db.execute(statement, [f"{columns}: ({' AND '.join(clauses)})", count]))
            ids = list(dict.fromkeys(ids))[:count]
            documents = read_documents(db, ids)
        return [documents[id] for id in ids if id in documents]

    def members(
        self, clusters: Sequence[str], by: Literal["order", "published", "added"], start: int, count: int
    ) -> dict[str, tuple[int, list[Entry]]]:
        with self._database.reading() as db:
            found = {cluster: _members(db, cluster, by).tolist() for cluster in clusters}
            slices = {cluster: numbers[start : start + count] for cluster, numbers in found.items() if numbers}
            entries = read_entries(
                db, "number", [n for numbers in slices.values() for n in numbers], fingerprints=False
            )
        return {cluster: (len(found[cluster]), [entries[n] for n in numbers]) for cluster, numbers in slices.items()}

    def hashes(self, ids: Sequence[str]) -> dict[str, Sequence[int]]:
        with self._database.reading() as db:
            return {entry.id: keys_of(entry.fingerprint) for entry in read_entries(db, "id", ids).values()}

    def overview(self) -> Overview:
        with self._database.reading() as db:
            return read_overview(db)

    def doubtful(self, start: int, count: int) -> tuple[int, list[Entry]]:
        with self._database.reading() as db:
            return read_doubtful(db, start, count)

    @contextmanager
    def _reading(self) -> Iterator[tuple[Connection, Snapshot]]:
        with self._database.reading() as db:
            snapshot = self._snapshot
            if snapshot is None or snapshot.stamp != db.row("SELECT stamp FROM state")[0]:
                self._snapshot = snapshot = Snapshot(db)
            yield db, snapshot


def _members(db: Connection, cluster: str, by: str = "order") -> NDArray[np.int64]:
    dates = {"order": "", "published": "published = '', published,", "added": "json_extract(entry, '$.crawled'),"}[by]
    ordered = f'SELECT number FROM entries WHERE cluster = ? ORDER BY {dates} "order", id LIMIT -1'
    return integers(db.row(f"SELECT group_concat(number) FROM ({ordered})", [cluster])[0])


def _words(db: Connection, snapshot: Snapshot, prefix: str, ending: int, limit: int) -> list[str]:
    return snapshot.kept(("words", prefix, ending, limit), partial(words_with_prefix, db, prefix, ending, limit))


def _frequency(db: Connection, token: str) -> int:
    return int(db.row("SELECT count(*) FROM words WHERE words MATCH ?", [expression(Term((token,)))])[0])


def _sort_scores(db: Connection, snapshot: Snapshot, plan: Plan, numbers: Numbers, relevance: Scores) -> Scores:
    """Higher for a match that comes earlier."""
    if plan.sort_column:
        return column_scores(db, snapshot, plan.sort_column, descending=plan.descending)[numbers].astype(np.float64)
    if plan.search.sort == "added":
        return snapshot.facts["added"][numbers].astype(np.float64)
    if plan.search.sort == "date" or (plan.browses and not plan.search.collapse):
        return snapshot.facts["published"][numbers].astype(np.float64)
    if not plan.browses:
        return relevance

    def cluster_sizes() -> NDArray[np.float32]:
        everything, sizes = snapshot.existing(db), np.zeros(snapshot.size, np.float32)
        order, bounds = _by_cluster(snapshot, everything)
        counts = np.diff(bounds)
        sizes[everything[order]] = counts.repeat(counts)
        return sizes

    return snapshot.kept(("sizes",), cluster_sizes)[numbers]


def _by_cluster(snapshot: Snapshot, numbers: Numbers) -> tuple[NDArray[np.intp], NDArray[np.intp]]:
    """The order that groups the documents by cluster, and the bounds of the clusters in it."""
    clusters = snapshot.facts["cluster"][numbers]
    order = clusters.argsort()
    clusters.sort()
    return order, run_bounds(clusters)


def _collapse(snapshot: Snapshot, numbers: Numbers, scores: Scores) -> tuple[Numbers, Scores]:
    """Each cluster's best match and its score. Each array may be as long as the store, so few exist at once."""
    order, bounds = _by_cluster(snapshot, numbers)
    numbers, scores = numbers[order], scores[order]
    del order
    best = np.maximum.reduceat(scores, bounds[:-1])
    numbers *= scores == best.repeat(np.diff(bounds))
    return np.maximum.reduceat(numbers, bounds[:-1]), best


def _best(scores: Scores, count: int) -> NDArray[np.intp]:
    """The places of the highest scores, highest first; equal ones keep their order."""
    lowest = np.partition(scores, -count)[-count] if len(scores) > count else -np.inf
    places = np.flatnonzero(scores >= lowest)
    return places[np.argsort(-scores[places], kind="stable")[:count]]


def _among(numbers: NDArray[np.int64], ascending: NDArray[np.int64]) -> NDArray[np.bool_]:
    found: NDArray[np.bool_] = ascending.searchsorted(numbers, "right") > ascending.searchsorted(numbers)
    return found
