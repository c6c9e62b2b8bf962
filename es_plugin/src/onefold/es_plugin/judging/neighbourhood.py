"""Loads from a store what is needed to judge some documents: their neighbours, and those neighbours' cores."""

from collections.abc import Iterable, Sequence
from functools import partial
from operator import attrgetter

import numpy as np

from onefold.dedup_core.candidates import POSTINGS_READ, Neighbours, find_neighbours
from onefold.dedup_core.clusters.assignment import Assignment
from onefold.dedup_core.clusters.membership import Placement
from onefold.dedup_core.clusters.pool import Pool
from onefold.dedup_core.document import Document
from onefold.dedup_core.fingerprint.batch import Fingerprints, Postings
from onefold.dedup_core.settings import Settings
from onefold.es_plugin.storage.entry import Entry
from onefold.es_plugin.storage.log import read_log
from onefold.es_plugin.storage.protocol import Reader, Store


def look_up(store: Reader, entries: Sequence[Entry]) -> dict[int, list[int]]:
    """The ranks of each entry's neighbours, by its rank."""
    entries = sorted(entries, key=attrgetter("rank"))
    queries = Fingerprints.from_bytes([entry.fingerprint for entry in entries]).postings()
    query_ranks = np.array([entry.rank for entry in entries], np.int64)[queries.documents]
    distinct = queries.keys[np.sort(np.unique(queries.keys, return_index=True)[1])]  # each document's keys together
    keys, ranks = (np.asarray(found, np.int64) for found in store.postings(distinct, POSTINGS_READ))
    all_ranks = np.sort(np.append(ranks, np.array([entry.rank for entry in entries], np.int64)))
    all_ranks = all_ranks[np.diff(all_ranks, prepend=-1) != 0]  # `np.unique` hashes, which is many times slower
    by_rank = np.argsort(ranks)
    found = find_neighbours(
        Postings(queries.keys, np.searchsorted(all_ranks, query_ranks)),
        Postings(keys[by_rank], np.searchsorted(all_ranks, ranks[by_rank])),
    )
    others, bounds = all_ranks[found.others].tolist(), found.bounds.tolist()
    return {rank: others[bounds[row] : bounds[row + 1]] for row, rank in enumerate(all_ranks[found.documents].tolist())}


def _documents(store: Reader, ids: Sequence[str], known: dict[str, Document], numbers: Sequence[int]) -> list[Document]:
    """Each is fetched once. One that was deleted meanwhile is empty."""
    wanted = [ids[number] for number in numbers]
    if missing := [id for id in dict.fromkeys(wanted) if id not in known]:
        known |= {id: Document(id, "") for id in missing} | store.documents(missing)
    return [known[id] for id in wanted]


class Neighbourhood:
    """Entries as a pool, numbered by rank."""

    def __init__(self, store: Reader, entries: Iterable[Entry], settings: Settings) -> None:
        self.entries = sorted(entries, key=attrgetter("rank"))
        self.ids, self.ranks = [entry.id for entry in self.entries], [entry.rank for entry in self.entries]
        self.numbers = {rank: number for number, rank in enumerate(self.ranks)}
        fingerprints = Fingerprints.from_bytes([entry.fingerprint for entry in self.entries])
        self.pool = Pool(fingerprints, settings, partial(_documents, store, self.ids, {}))
        self.assignment = Assignment(self.pool)

    @classmethod
    def around(
        cls, store: Reader, entries: Sequence[Entry], found: dict[int, list[int]], settings: Settings
    ) -> "Neighbourhood":
        """`entries`, their neighbours as `look_up` found them, and the cores of all these."""
        known = {entry.id: entry for entry in entries}

        def load(ranks: Iterable[int]) -> None:
            wanted = sorted(set(ranks) - {entry.rank for entry in known.values()})
            for entry in store.entries("rank", wanted) if wanted else ():
                known.setdefault(entry.id, entry)

        load(rank for ranks in found.values() for rank in ranks)
        load(entry.placement.core for entry in known.values())
        return cls(store, known.values(), settings)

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
                self.assignment.assume(number, entry.placement, min(core, number))
        return wrong

    def placement(self, rank: int) -> Placement:
        return self.assignment.placement(self.numbers[rank], self.ids, self.ranks)

    def core(self, rank: int) -> int:
        """As in `Placement`."""
        return self.ranks[self.assignment.core_of(self.numbers[rank])]

    def group(self, rank: int) -> str:
        """As in `Entry`."""
        core = self.assignment.core_of(number := self.numbers[rank])
        return "" if core == number else self.entries[core].own_id


def around_pairs(
    store: Reader, pairs: Sequence[Sequence[Entry]], settings: Settings
) -> tuple[Pool, list[tuple[int, list[int], int]]]:
    """A pool in which each (longer, shorter) pair can be judged as settling judges it.

    Also returns for each pair the numbers of its shorter document, of that one's neighbours, and of the longer.
    """
    entries = {entry.id: entry for pair in pairs for entry in pair}
    found = look_up(store, list({shorter.id: shorter for _, shorter in pairs}.values())) if pairs else {}
    around = Neighbourhood.around(store, list(entries.values()), found, settings)
    around.assume_all_but(())
    numbers = around.numbers
    neighbours = {rank: [numbers[other] for other in others if other in numbers] for rank, others in found.items()}
    return around.pool, [
        (numbers[shorter.rank], neighbours.get(shorter.rank, []), numbers[longer.rank]) for longer, shorter in pairs
    ]


def preview(entries: Sequence[Entry], store: Store, settings: Settings) -> dict[str, str]:
    """Each id's cluster if just these entries were judged together now. Nothing is written.

    Those that a correction may keep apart are left out.
    """
    corrections = read_log(store).about(entry.id for entry in entries)
    parted = {name for found in corrections if found.kind == "different" for name in found.documents + found.others}
    entries = [entry for entry in entries if entry.id not in parted]
    together = Neighbourhood(store, entries, settings)
    together.assignment.place_all()
    return {entry.id: together.placement(entry.rank).cluster for entry in entries}
