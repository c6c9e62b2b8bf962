"""Finds the pairs that join or part when a store is judged under other settings."""

from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from onefold.dedup_core.clusters.membership import Placement
from onefold.dedup_core.settings import Settings
from onefold.dedup_core.verdict import Reason
from onefold.es_plugin.judging.neighbourhood import Neighbourhood
from onefold.es_plugin.lesson import ChangedPair
from onefold.es_plugin.storage.entry import Entry
from onefold.es_plugin.storage.log import Correction
from onefold.es_plugin.storage.protocol import Store


class Place(NamedTuple):
    cluster: str
    joined: str  # the id of the member that the judge found it to be a copy of; "" for none


class Changes(NamedTuple):
    joined: tuple[ChangedPair, ...]
    parted: tuple[ChangedPair, ...]


def places(entries: Iterable[Entry]) -> dict[str, Place]:
    return {entry.id: _place(entry.placement) for entry in entries}


def _place(placement: Placement) -> Place:
    return Place(placement.cluster, placement.nearest if placement.reason >= Reason.SAME_TEXT else "")


def between(before: Mapping[str, Place], after: Mapping[str, Place]) -> Changes:
    return Changes(_ties_only_in(after, before), _ties_only_in(before, after))


def _ties_only_in(these: Mapping[str, Place], those: Mapping[str, Place]) -> tuple[ChangedPair, ...]:
    """Each document and the member that it joined, if they are in one cluster here and in two there."""
    return tuple(
        ChangedPair(other, name)
        for name, (cluster, other) in sorted(these.items())
        if other in these and name in those and other in those
        if these[other].cluster == cluster and those[other].cluster != those[name].cluster
    )


def foresee(store: Store, settings: Settings, corrections: Sequence[Correction]) -> Changes:
    """Judges the whole store in memory. Where corrections bear on a changed cluster, this is an estimate."""
    pool = Neighbourhood(store, store.scan("any"), settings)
    pool.assignment.place_all()
    before = places(pool.entries)
    after = dict(zip(pool.ids, map(_place, pool.placements(pool.entries)), strict=True))
    joined, parted = between(before, after)

    def clusters(names: Iterable[str], where: Mapping[str, Place]) -> set[str]:
        return {where[name].cluster for name in names if name in where}

    held = [one for one in corrections if not one.overruled]
    kept_apart = {
        frozenset((first, second))
        for one in held
        if one.kind == "different"
        for first in clusters(one.documents, before)
        for second in clusters(one.others, before)
    }
    merges = [clusters(one.names, after) for one in held if one.kind == "same"]
    return Changes(
        tuple(pair for pair in joined if clusters((pair.a, pair.b), before) not in kept_apart),
        tuple(pair for pair in parted if not any(clusters((pair.a, pair.b), after) <= merged for merged in merges)),
    )
