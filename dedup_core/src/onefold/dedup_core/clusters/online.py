"""Clusters documents that come one at a time, in memory."""

import numpy as np

from onefold.dedup_core.candidates import GrowingIndex
from onefold.dedup_core.clustered import Clustered
from onefold.dedup_core.clusters.batch import Corpus
from onefold.dedup_core.clusters.membership import cluster_name
from onefold.dedup_core.document import Document, checked_document
from onefold.dedup_core.settings import Choices, as_settings
from onefold.dedup_core.verdict import Reason

_CLUSTERS_TRIED = 2  # the best neighbours' clusters; a later one is seldom right, and `clusters` tries them all


class Clusterer:
    """`add` answers at once, from the documents so far; `clusters` gives the settled result, as `cluster` would."""

    def __init__(self, settings: Choices = None) -> None:
        self._corpus = Corpus(as_settings(settings))
        self._index = GrowingIndex()
        self._founders: list[int] = []  # for each document, the first of its provisional cluster

    def add(self, document: Document) -> str:
        """The document's provisional cluster: an earlier one if it is a copy of that cluster's first, else its own."""
        number, fingerprints = len(self._founders), self._corpus.add([checked_document(document)])()
        self._corpus.add_fingerprints(fingerprints)
        neighbours = self._index.add(number, fingerprints)
        self._founders.append(self._founder(number, neighbours) if neighbours else number)
        return cluster_name(self._corpus.names[self._founders[number]])

    def _founder(self, number: int, neighbours: list[int]) -> int:
        founders = list(dict.fromkeys(self._founders[other] for other in neighbours))[:_CLUSTERS_TRIED]
        pool, inputs = self._corpus.pool(np.array(list({number, *founders, *neighbours})))
        for founder in founders:
            longer, shorter = sorted((inputs.index(number), inputs.index(founder)))
            around = [inputs.index(other) for other in neighbours if other != inputs[shorter]]
            if (
                not pool.conflict(shorter, longer)
                and pool.judge_also(shorter, around, longer).reason >= Reason.SAME_TEXT
            ):
                return founder
        return number

    def clusters(self) -> list[Clustered]:
        """One result for each document, in the order of adding."""
        return self._corpus.clusters()
