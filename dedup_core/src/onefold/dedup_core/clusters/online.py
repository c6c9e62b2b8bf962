"""Clusters documents that come one at a time, in memory."""

from collections import Counter

import numpy as np

from onefold.dedup_core.candidates import HOLDERS, LINK_WEIGHT, NEIGHBOURS
from onefold.dedup_core.clustered import Clustered
from onefold.dedup_core.clusters.batch import Corpus
from onefold.dedup_core.clusters.membership import cluster_name
from onefold.dedup_core.document import Document
from onefold.dedup_core.fingerprint.batch import fingerprint
from onefold.dedup_core.fingerprint.layout import LINK_KEY, keys_of
from onefold.dedup_core.settings import Choices, as_settings
from onefold.dedup_core.verdict import Reason

_FEWEST_KEYS = 3  # an earlier document that shares fewer is too unlikely a copy to be judged on arrival
_CLUSTERS_TRIED = 2


class Clusterer:
    """`add` answers at once, from the documents so far; `clusters` gives the settled result, as `cluster` would."""

    def __init__(self, settings: Choices = None) -> None:
        self._corpus = Corpus(as_settings(settings))
        self._holders: dict[int, tuple[int, ...]] = {}
        self._founders: list[int] = []  # for each document, the first of its provisional cluster

    def add(self, document: Document) -> str:
        """The document's provisional cluster: an earlier one if it is a copy of that cluster's first, else its own."""
        number, fingerprints = len(self._founders), fingerprint([document], self._corpus.method, self._corpus.settings)
        self._corpus.add_names([document])
        self._corpus.add_fingerprints(fingerprints)
        sharers: list[int] = []
        for key in keys_of(fingerprints.one(0)):
            if len(holders := self._holders.get(key, ())) < HOLDERS:
                self._holders[key] = (*holders, number)
                sharers += holders * (LINK_WEIGHT if key & LINK_KEY else 1)
            else:
                sharers += holders
        self._founders.append(self._founder(number, Counter(sharers).most_common(NEIGHBOURS)) if sharers else number)
        return cluster_name(self._corpus.names[self._founders[number]])

    def _founder(self, number: int, neighbours: list[tuple[int, int]]) -> int:
        founders = list(dict.fromkeys(self._founders[other] for other, keys in neighbours if keys >= _FEWEST_KEYS))
        if not founders:
            return number
        pool, inputs = self._corpus.pool(np.array(list({number, *founders, *(other for other, _ in neighbours)})))
        for founder in founders[:_CLUSTERS_TRIED]:
            longer, shorter = sorted((inputs.index(number), inputs.index(founder)))
            witnesses = [inputs.index(other) for other, _ in neighbours if other != inputs[shorter]]
            if pool.judge_also(shorter, witnesses, longer).reason >= Reason.SAME_TEXT:
                return founder
        return number

    def clusters(self) -> list[Clustered]:
        """One result for each document, in the order of adding."""
        return self._corpus.clusters()
