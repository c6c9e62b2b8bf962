"""Folds, within the top window of results, the copies that the store has not settled yet."""

from collections import Counter
from collections.abc import Mapping, Sequence, Set

from onefold.es_plugin.storage.backend import WINDOW, Backend, Candidate
from onefold.es_plugin.storage.protocol import Store
from onefold.es_plugin.storage.settings import stored_settings


def fold_window(candidates: Sequence[Candidate], backend: Backend, store: Store) -> list[list[Candidate]]:
    """The candidates in groups of copies. A group stands where its best member stood."""
    sort_keys = {
        candidate.id: candidate.sort_key for candidate in candidates[:WINDOW] if candidate.sort_key is not None
    }
    queued = store.queued_among(list(sort_keys.values())) if len(sort_keys) > 1 else set()
    unsettled = {id for id, sort_key in sort_keys.items() if sort_key in queued}
    clusters: dict[str, str] = {}
    if unsettled and (suspects := _suspects(backend.hashes(list(sort_keys)), unsettled)):
        from onefold.es_plugin.judging.neighbourhood import preview  # loads numba, which takes longer than any search

        clusters = preview(store.entries("id", suspects), store, stored_settings(store))
    groups: dict[str | int, list[Candidate]] = {}
    for place, candidate in enumerate(candidates):
        key = clusters.get(candidate.id, place)
        # Two settled hits were kept apart with all their neighbours in view, which the window cannot overrule.
        if candidate.id not in unsettled and any(other.id not in unsettled for other in groups.get(key, ())):
            key = place
        groups.setdefault(key, []).append(candidate)
    return list(groups.values())


def _suspects(hashes: Mapping[str, Sequence[int]], unsettled: Set[str]) -> list[str]:
    """The unsettled hits that share a key or a segment with another hit, and those others."""
    frequencies = Counter(value for values in hashes.values() for value in set(values))
    shared = {value for id in unsettled for value in hashes.get(id, ()) if frequencies[value] > 1}
    return [id for id, values in hashes.items() if not shared.isdisjoint(values)]
