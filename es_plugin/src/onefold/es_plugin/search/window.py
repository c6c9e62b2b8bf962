"""Folds, within the top window of results, the copies that the store has not settled yet."""

from collections import Counter
from collections.abc import Sequence

from onefold.es_plugin.search.backend import WINDOW, Backend, Candidate
from onefold.es_plugin.store import Store


def fold_window(candidates: Sequence[Candidate], backend: Backend, store: Store) -> list[list[Candidate]]:
    """The candidates in groups of copies. A group stands where its best member stood."""
    suspects = _suspects(candidates[:WINDOW], backend)
    clusters: dict[str, str] = {}
    if suspects:
        from onefold.es_plugin.collection import stored_settings
        from onefold.es_plugin.settling import preview  # loads numba, which takes longer than any search

        clusters = preview(store.entries("id", suspects), store, stored_settings(store))
    groups: dict[str | int, list[Candidate]] = {}
    for place, candidate in enumerate(candidates):
        groups.setdefault(clusters.get(candidate.id, place), []).append(candidate)
    return list(groups.values())


def _suspects(window: Sequence[Candidate], backend: Backend) -> list[str]:
    """The unsettled hits that share a key or a segment with another hit, and those others."""
    ranks = {candidate.id: candidate.rank for candidate in window if candidate.rank is not None}
    marked = backend.marked(list(ranks.values())) if len(ranks) > 1 else set()
    if not marked:
        return []
    hashes = {id: set(values) for id, values in backend.hashes(list(ranks)).items()}
    holders = Counter(value for values in hashes.values() for value in values)
    shared = {value for id, values in hashes.items() if ranks[id] in marked for value in values if holders[value] > 1}
    return [id for id, values in hashes.items() if not shared.isdisjoint(values)]
