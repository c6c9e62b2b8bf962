"""Clusters documents that come one at a time, in memory."""

from collections import defaultdict

import numpy as np

from onefold.dedup_core.clustered import Clustered
from onefold.dedup_core.clustering import Corpus
from onefold.dedup_core.document import Document
from onefold.dedup_core.fingerprints import fingerprint
from onefold.dedup_core.layout import LINK_KEY, keys_of
from onefold.dedup_core.neighbours import HOLDERS, LINK_WEIGHT, NEIGHBOURS
from onefold.dedup_core.placement import cluster_name
from onefold.dedup_core.settings import Settings

_FEWEST_KEYS = 3  # an earlier document that shares fewer is too unlikely a copy to be judged on arrival


class Clusterer:
    """`add` answers at once, from the documents so far; `clusters` gives the settled result, as `cluster` would."""

    def __init__(self, settings: Settings = Settings()) -> None:
        self._corpus = Corpus(settings)
        self._holders: dict[int, tuple[int, ...]] = {}
        self._provisional: list[str] = []

    def add(self, document: Document) -> str:
        """The document's provisional cluster: that of an earlier copy, or else a new one."""
        number, fingerprints = len(self._provisional), fingerprint([document], self._corpus.rule)
        self._corpus.add_names([document])
        self._corpus.add_fingerprints(fingerprints)
        shared: dict[int, list[float]] = defaultdict(list)
        for key in keys_of(fingerprints.one(0)):
            holders = self._holders.get(key, ())
            for holder in holders:
                shared[holder] += [1 / len(holders)] * (LINK_WEIGHT if key & LINK_KEY else 1)
            if len(holders) < HOLDERS:
                self._holders[key] = (*holders, number)
        earliest = number
        if max(map(len, shared.values()), default=0) >= (1 if self._corpus.rule else _FEWEST_KEYS):
            neighbours = sorted(shared, key=lambda holder: -sum(shared[holder]))[:NEIGHBOURS]
            pool, numbers = self._corpus.place(np.array([number, *neighbours]))
            core = pool.core_of(numbers.index(number))
            earliest = min(other for place, other in enumerate(numbers) if pool.core_of(place) == core)
        self._provisional.append(self._provisional[earliest] if earliest < number else cluster_name(document.id))
        return self._provisional[number]

    def clusters(self) -> list[Clustered]:
        """One result for each document, in the order of adding."""
        return self._corpus.clusters()
