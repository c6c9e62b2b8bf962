"""Loads from a store what is needed to judge some documents: their neighbours, and those neighbours' cores."""

from collections.abc import Iterable, Sequence
from functools import cache
from operator import attrgetter

import numpy as np

from onefold.dedup_core.candidates import HOLDERS, Neighbours, find_neighbours
from onefold.dedup_core.clusters.assignment import Pool
from onefold.dedup_core.clusters.membership import Placement
from onefold.dedup_core.fingerprint.batch import Fingerprints, Postings
from onefold.dedup_core.settings import Settings
from onefold.es_plugin.storage.entry import Entry
from onefold.es_plugin.storage.protocol import Store


def look_up(store: Store, entries: Sequence[Entry], *, stored: bool = True) -> dict[int, list[int]]:
    """The ranks of each entry's neighbours, by its rank. Entries that are not `stored` yet find each other too."""
    entries = sorted(entries, key=attrgetter("rank"))
    asking = Fingerprints.from_bytes([entry.fingerprint for entry in entries]).postings()
    asking_ranks = np.array([entry.rank for entry in entries], np.int64)[asking.documents]
    distinct = list(dict.fromkeys(asking.keys.tolist()))
    keys, ranks = (np.asarray(found, np.int64) for found in store.postings(distinct, HOLDERS, not stored))
    if not stored:
        keys, ranks = np.unique([np.append(keys, asking.keys), np.append(ranks, asking_ranks)], axis=1)
    all_ranks = np.union1d(ranks, asking_ranks)
    by_rank = np.argsort(ranks)
    found = find_neighbours(
        Postings(asking.keys, np.searchsorted(all_ranks, asking_ranks)),
        Postings(keys[by_rank], np.searchsorted(all_ranks, ranks[by_rank])),
    )
    others, bounds = all_ranks[found.others].tolist(), found.bounds.tolist()
    return {rank: others[bounds[row] : bounds[row + 1]] for row, rank in enumerate(all_ranks[found.documents].tolist())}


class Neighbourhood:
    """Entries as a pool, numbered by rank. `texts` are those of documents that the store does not hold yet."""

    def __init__(
        self, store: Store, entries: Iterable[Entry], settings: Settings, texts: dict[str, str] | None = None
    ) -> None:
        self.entries = sorted(entries, key=attrgetter("rank"))
        self.ids, self.ranks = [entry.id for entry in self.entries], [entry.rank for entry in self.entries]
        self.numbers = {rank: number for number, rank in enumerate(self.ranks)}
        ids = self.ids

        @cache
        def all_texts() -> dict[str, str]:
            return {name: document.text for name, document in store.documents(ids).items()} | (texts or {})

        self.pool = Pool(
            Fingerprints.from_bytes([entry.fingerprint for entry in self.entries]),
            settings,
            lambda number: all_texts().get(ids[number], ""),
            {number: entry.override for number, entry in enumerate(self.entries) if entry.override.group},
        )

    @classmethod
    def around(
        cls, store: Store, entries: Sequence[Entry], found: dict[int, list[int]], settings: Settings,
        texts: dict[str, str] | None = None,
    ) -> "Neighbourhood":  # fmt: skip
        """`entries`, their neighbours as `look_up` found them, their groups, and the cores of all these."""
        known = {entry.id: entry for entry in entries}

        def load(ranks: Iterable[int]) -> None:
            wanted = sorted(set(ranks) - {entry.rank for entry in known.values()})
            for entry in store.entries("rank", wanted) if wanted else ():
                known.setdefault(entry.id, entry)

        if groups := sorted({entry.override.group for entry in entries} - {""}):
            known = {entry.id: entry for entry in store.entries("group", groups)} | known
        load(rank for ranks in found.values() for rank in ranks)
        load(entry.placement.core for entry in known.values())
        return cls(store, known.values(), settings, texts)

    def neighbours(self, found: dict[int, list[int]]) -> Neighbours:
        """What `look_up` found, by number. A neighbour that was deleted meanwhile is left out."""
        numbers = self.numbers
        lists = [[numbers[other] for other in others if other in numbers] for others in found.values()]
        return Neighbours(
            np.array([numbers[rank] for rank in found], np.int64),
            np.cumsum([0, *map(len, lists)]),
            np.array([other for others in lists for other in others], np.int32),
        )

    def assume_all_but(self, ranks: Iterable[int]) -> list[int]:
        """Take the others' stored placements as given. Returns the ranks of those that cannot be right."""
        skipped, wrong = set(ranks), []
        for number, entry in enumerate(self.entries):
            if entry.rank not in skipped:
                core = self.numbers.get(entry.placement.core, len(self.entries))
                if core > number:
                    wrong.append(entry.rank)
                self.pool.assume(number, entry.placement, min(core, number))
        return wrong

    def placement(self, rank: int) -> Placement:
        return self.pool.placement(self.numbers[rank], self.ids, self.ranks)


def preview(entries: Sequence[Entry], store: Store, settings: Settings) -> dict[str, str]:
    """Each id's cluster if just these entries were judged together now. Nothing is written."""
    together = Neighbourhood(store, entries, settings)
    together.pool.place_all()
    return {entry.id: together.placement(entry.rank).cluster for entry in entries}
