"""Loads from a store what is needed to judge some documents: their neighbours, and those neighbours' cores."""

from collections.abc import Iterable, Iterator, Sequence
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
    """The sort keys of each entry's neighbours, by its sort key."""
    entries = sorted(entries, key=attrgetter("sort_key"))
    fingerprints = Fingerprints.from_bytes([entry.fingerprint for entry in entries])
    queries, own_sort_keys = fingerprints.postings(), np.array([entry.sort_key for entry in entries], np.int64)
    distinct = queries.keys[np.sort(np.unique(queries.keys, return_index=True)[1])]  # each document's keys together
    keys, sort_keys = (np.asarray(found, np.int64) for found in store.postings(distinct, POSTINGS_READ))
    all_sort_keys = np.sort(np.append(sort_keys, own_sort_keys))
    all_sort_keys = all_sort_keys[np.diff(all_sort_keys, prepend=-1) != 0]  # many times as fast as `np.unique`
    by_sort_key = np.argsort(sort_keys)
    numbers, exact_keys = np.searchsorted(all_sort_keys, own_sort_keys), np.zeros(len(all_sort_keys), np.int64)
    exact_keys[numbers] = fingerprints.exact_keys()
    found = find_neighbours(
        Postings(queries.keys, numbers[queries.documents]),
        Postings(keys[by_sort_key], np.searchsorted(all_sort_keys, sort_keys[by_sort_key])),
        exact_keys,
    )
    others, bounds = all_sort_keys[found.others].tolist(), found.bounds.tolist()
    return {
        sort_key: others[bounds[row] : bounds[row + 1]]
        for row, sort_key in enumerate(all_sort_keys[found.documents].tolist())
    }


def _documents(store: Reader, ids: Sequence[str], known: dict[str, Document], numbers: Sequence[int]) -> list[Document]:
    """Each is fetched once. One that was deleted meanwhile is empty."""
    wanted = [ids[number] for number in numbers]
    if missing := [id for id in dict.fromkeys(wanted) if id not in known]:
        known |= {id: Document(id, "") for id in missing} | store.documents(missing)
    return [known[id] for id in wanted]


class Neighbourhood:
    """Entries as a pool, numbered by sort key."""

    def __init__(self, store: Reader, entries: Iterable[Entry], settings: Settings) -> None:
        self.entries = sorted(entries, key=attrgetter("sort_key"))
        self.ids, self.sort_keys = [entry.id for entry in self.entries], [entry.sort_key for entry in self.entries]
        self.numbers = {sort_key: number for number, sort_key in enumerate(self.sort_keys)}
        fingerprints = Fingerprints.from_bytes([entry.fingerprint for entry in self.entries])
        self.pool = Pool(fingerprints, settings, partial(_documents, store, self.ids, {}))
        self.assignment = Assignment(self.pool)

    @classmethod
    def around(
        cls, store: Reader, entries: Sequence[Entry], found: dict[int, list[int]], settings: Settings
    ) -> "Neighbourhood":
        """`entries`, their neighbours as `look_up` found them, and the cores of all these."""
        known = {entry.id: entry for entry in entries}

        def load(sort_keys: Iterable[int]) -> None:
            wanted = sorted(set(sort_keys) - {entry.sort_key for entry in known.values()})
            for entry in store.entries("sort_key", wanted) if wanted else ():
                known.setdefault(entry.id, entry)

        load(sort_key for sort_keys in found.values() for sort_key in sort_keys)
        load(entry.placement.core for entry in known.values())
        return cls(store, known.values(), settings)

    def neighbours(self, found: dict[int, list[int]]) -> Neighbours:
        """What `look_up` found, by number. A neighbour that was deleted meanwhile is left out."""
        numbers = self.numbers
        lists = [[numbers[other] for other in others if other in numbers] for others in found.values()]
        return Neighbours(
            np.array([numbers[sort_key] for sort_key in found], np.int64),
            np.cumsum([0, *map(len, lists)]),
            np.array([other for others in lists for other in others], np.int32),
        )

    def assume_all_but(self, sort_keys: Iterable[int]) -> list[int]:
        """Take the others' stored placements as given. Returns the sort keys of those that cannot be right."""
        skipped, wrong = set(sort_keys), []
        for number, entry in enumerate(self.entries):
            if entry.sort_key not in skipped:
                core = self.numbers.get(entry.placement.core, len(self.entries))
                if core > number:
                    wrong.append(entry.sort_key)
                self.assignment.assume(number, entry.placement, min(core, number))
        return wrong

    def placements(self, entries: Sequence[Entry]) -> Iterator[Placement]:
        numbers = [self.numbers[entry.sort_key] for entry in entries]
        return self.assignment.placements(numbers, self.ids, self.sort_keys)

    def core(self, sort_key: int) -> int:
        """As in `Placement`."""
        return self.sort_keys[self.assignment.core_of(self.numbers[sort_key])]

    def group(self, sort_key: int) -> str:
        """As in `Entry`."""
        core = self.assignment.core_of(number := self.numbers[sort_key])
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
    neighbours = {
        sort_key: [numbers[other] for other in others if other in numbers] for sort_key, others in found.items()
    }
    return around.pool, [
        (numbers[shorter.sort_key], neighbours.get(shorter.sort_key, []), numbers[longer.sort_key])
        for longer, shorter in pairs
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
    return {entry.id: placed.cluster for entry, placed in zip(entries, together.placements(entries), strict=True)}
