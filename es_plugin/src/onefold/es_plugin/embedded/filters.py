"""Filters, facets and sort keys over a query's matches."""

from collections.abc import Sequence
from functools import partial

import numpy as np
from numpy.typing import NDArray

from onefold.es_plugin.embedded.connection import Connection, integers
from onefold.es_plugin.embedded.facts import DAY_SECONDS, day_number, name_hash, seconds_of
from onefold.es_plugin.embedded.fields import column_numbers
from onefold.es_plugin.embedded.sentences import having_sentence
from onefold.es_plugin.embedded.snapshot import Numbers, Snapshot
from onefold.es_plugin.query.fields import Column, Range
from onefold.es_plugin.query.sites import domains_of
from onefold.es_plugin.results import Facet
from onefold.es_plugin.storage.backend import Plan

Mask = NDArray[np.bool_]


class Filtered:
    """The matches that pass the filters, and for each facet those that pass all but its own."""

    def __init__(self, db: Connection, snapshot: Snapshot, plan: Plan, matches: Numbers) -> None:
        self._db, self._snapshot, self._search, self._matches = db, snapshot, plan.search, matches
        self._columns = column_numbers(db, {*plan.filters, *plan.search.facet_fields})
        self._common = self._dated() & self._with_sentences(plan.sentences)
        if plan.excluded_domains:
            self._common &= ~self._on(self._sites_under(plan.excluded_domains))
        # The filter on sites is under None, which no field is called.
        self._masks: dict[str | None, Mask] = {name: self._within(ranges) for name, ranges in plan.filters.items()}
        if plan.names_sites:
            self._masks[None] = self._on([*plan.search.sites, *self._sites_under(plan.domains)])
        self.passing: Mask = np.logical_and.reduce([self._common, *self._masks.values()])

    def site_facet(self) -> list[Facet]:
        numbers = self._but_for(None)
        numbers = numbers[self._snapshot.facts["site"][numbers] != 0]
        _, examples, ordinals = np.unique(self._snapshot.facts["site"][numbers], True, True)
        counts = self._counts(numbers, ordinals)
        # Ties are broken by name, so all that tie with the last are named.
        least = np.sort(counts)[-self._search.facet_size :].min(initial=len(numbers))
        chosen = dict(zip(numbers[examples[counts >= least]].tolist(), counts[counts >= least].tolist(), strict=True))
        rows = self._db.among("SELECT site, number FROM entries WHERE number IN ({})", list(chosen))
        facets = sorted((Facet(site, chosen[number]) for site, number in rows), key=lambda one: (-one.count, one.site))
        return facets[: self._search.facet_size]

    def field_facet(self, field: str) -> dict[str, int]:
        matching = np.zeros(self._snapshot.size, bool)
        matching[self._but_for(field)] = True
        largest: list[tuple[int, int, int]] = []
        for column in (number for column, number in self._columns.items() if column.field == field):
            numbers, ordinals = self._snapshot.column(self._db, column)
            counts = self._counts(numbers[matching[numbers]], ordinals[matching[numbers]])
            best = np.argsort(-counts, kind="stable")[: min(self._search.facet_size, np.count_nonzero(counts))]
            largest += [(-int(counts[one]), column, int(ordinals.searchsorted(one))) for one in best]
        return {self._key(column, place): -count for count, column, place in sorted(largest)[: self._search.facet_size]}

    def _key(self, column: int, place: int) -> str:
        statement = "SELECT key FROM fields WHERE column = ? ORDER BY key LIMIT 1 OFFSET ?"
        return self._snapshot.kept(("key", column, place), lambda: str(self._db.row(statement, [column, place])[0]))

    def _but_for(self, facet: str | None) -> Numbers:
        others = [mask for name, mask in self._masks.items() if name != facet]
        return self._matches[np.logical_and.reduce([self._common, *others])]

    def _counts(self, numbers: Numbers, ordinals: Numbers) -> Numbers:
        """Results by ordinal."""
        results = self._snapshot.facts["cluster"][numbers] if self._search.collapse else numbers
        _, first = np.unique(results ^ (ordinals * 0x2545F4914F6CDD1D), return_index=True)  # one hash for the pair
        return np.bincount(ordinals[first])

    def _on(self, sites: Sequence[str]) -> Mask:
        return np.isin(self._snapshot.facts["site"][self._matches], [*map(name_hash, sites)])

    def _sites_under(self, domains: Sequence[str]) -> list[str]:
        def read() -> list[str]:
            sites = self._db.execute("SELECT DISTINCT site FROM entries")
            return [site for (site,) in sites if not wanted.isdisjoint(domains_of(site))]

        wanted = frozenset(domains)
        return self._snapshot.kept(("sites", wanted), read) if wanted else []

    def _dated(self) -> Mask:
        search, facts = self._search, self._snapshot.facts
        mask = np.ones(len(self._matches), bool)
        if search.since or search.until:
            days = facts["published"][self._matches] // DAY_SECONDS
            mask &= (days >= max(day_number(search.since), 1)) & (days <= day_number(search.until or "9999-12-31"))
        if search.changed_since:
            mask &= facts["changed"][self._matches] >= seconds_of(search.changed_since)
        return mask

    def _with_sentences(self, sentences: Sequence[int]) -> Mask:
        numbers = self._matches
        for sentence in sentences:
            numbers = having_sentence(self._db, numbers, sentence)
        return np.isin(self._matches, numbers) if sentences else np.ones(len(numbers), bool)

    def _within(self, conditions: Sequence[Sequence[Range]]) -> Mask:
        mask = np.ones(len(self._matches), bool)
        for alternatives in conditions:
            inside = np.zeros(self._snapshot.size, bool)
            for keys in alternatives:
                bounds = self._columns.get(keys.column), keys.low, keys.high
                inside[self._snapshot.kept(bounds, partial(_in_range, self._db, *bounds))] = True
            mask &= inside[self._matches]
        return mask


def _in_range(db: Connection, column: int | None, low: str, high: str) -> Numbers:
    statement = "SELECT group_concat(number) FROM fields WHERE column = ? AND key BETWEEN ? AND ?"
    return integers(db.row(statement, [column, low, high])[0])


def column_scores(db: Connection, snapshot: Snapshot, column: Column, *, descending: bool) -> Numbers:
    """By a document's number: higher for one that sorts earlier, and 0 for one without a value."""
    scores = np.zeros(snapshot.size, np.int64)
    numbers, ordinals = snapshot.column(db, column_numbers(db, [column.field]).get(column, 0))
    np.maximum.at(scores, numbers, ordinals + 1 if descending else len(ordinals) - ordinals)
    return scores
