"""Clusters documents in memory, with no store."""

import operator
from collections import defaultdict
from collections.abc import Callable, Iterable

import numpy as np
from numpy.typing import NDArray

from onefold.dedup_core.batches import batches
from onefold.dedup_core.clustered import Clustered
from onefold.dedup_core.clusters.assignment import Assignment
from onefold.dedup_core.clusters.membership import cluster_name
from onefold.dedup_core.clusters.pool import Pool
from onefold.dedup_core.clusters.reasons import Explained, Link, explained
from onefold.dedup_core.clusters.representative import order_of
from onefold.dedup_core.clusters.spool import Spool
from onefold.dedup_core.document import Document, checked_document
from onefold.dedup_core.fingerprint.batch import Fingerprints, prepare
from onefold.dedup_core.fingerprint.fields import identity, value_of
from onefold.dedup_core.judge.scorer import Models
from onefold.dedup_core.methods.registry import method_for
from onefold.dedup_core.settings import Choices, Settings, as_settings
from onefold.dedup_core.threads import map_in_threads

_BATCH_CHARACTERS = 500_000  # small enough to stay in the processor's cache


class Corpus:
    """What clustering keeps of documents: fingerprints and names in memory, and texts in a spool."""

    def __init__(self, settings: Settings) -> None:
        self.settings, self.method = settings, method_for(settings)
        self.names: list[str] = []
        self._details: list[tuple[str, str, str, str]] = []
        self._learned_fields: list[dict[str, int | None]] = []  # the fields that have weights, as hashes of values
        self._texts = Spool()
        self._taken: set[str] = set()
        self._words, self._ends = bytearray(), bytearray(8)

    def add(self, documents: list[Document]) -> Callable[[], Fingerprints]:
        """Returns the work that is left, which any thread may do. Its results go to `add_fingerprints`, in order."""
        for document in documents:
            # Clusters are named after documents, so two that share an id must not share a name.
            name = f"{document.id}#{len(self.names)}" if document.id in self._taken else document.id
            self._taken.add(name)
            self.names.append(name)
        self._details += [(document.id, document.url, document.title, document.published) for document in documents]
        if self.settings.learned:
            fields = self.settings.learned.names("field")
            self._learned_fields += [
                {name: identity(value_of(one, name)) or None for name in fields} for one in documents
            ]
        write_texts = self._texts.reserve([document.text for document in documents])
        prepared = prepare(documents, self.method, self.settings)

        def finish() -> Fingerprints:
            write_texts()
            return prepared.fingerprints()

        return finish

    def add_fingerprints(self, fingerprints: Fingerprints) -> None:
        self._ends += (fingerprints.ends + len(self._words) // 4).data
        self._words += fingerprints.words.data

    def pool(self, chosen: NDArray[np.int64]) -> tuple[Pool, list[int]]:
        """The chosen documents as a pool, and each pool number's place in the input. Add nothing while it is held."""
        bounds = np.frombuffer(self._ends, np.int64)
        fingerprints = Fingerprints(np.frombuffer(self._words, np.uint32), bounds[chosen], bounds[chosen + 1])
        by_sort_key = np.argsort(fingerprints.sort_keys([self.names[at] for at in chosen.tolist()]), kind="stable")
        inputs: list[int] = chosen[by_sort_key].tolist()
        pool = Pool(
            fingerprints.take(by_sort_key), self.settings, lambda numbers: [self._read(inputs[n]) for n in numbers]
        )
        return pool, inputs

    def _read(self, at: int) -> Document:
        """As much of the document as the judge reads."""
        _, url, title, _ = self._details[at]
        fields = self._learned_fields[at] if self._learned_fields else {}
        return Document("", self._texts.read(at), url, title, extra=fields)

    def clusters(self, models: Models | None = None) -> list[Clustered]:
        return self.linked(models)[0]

    def linked(self, models: Models | None = None) -> tuple[list[Clustered], dict[int, Link]]:
        """A result for each document, and by their places the verdicts by which documents joined others."""
        pool, inputs = self.pool(np.arange(len(self.names)))
        pool.models = models
        assignment = Assignment(pool, for_review=False)
        assignment.place_all()
        names, clusters = [self.names[at] for at in inputs], list(map(cluster_name, self.names))
        members = list({*assignment.joins, *(join.core for join in assignment.joins.values())})
        orders: defaultdict[str, list[tuple[str, str, int]]] = defaultdict(list)
        for document, placement in zip(members, assignment.placements(members, names, range(len(names))), strict=True):
            at = inputs[document]
            _, url, _, published = self._details[at]
            order = order_of(pool.fingerprints.one(document), placement, self.settings, url=url, published=published)
            clusters[at] = placement.cluster
            orders[placement.cluster].append((order, names[document], at))
        represents = [True] * len(names)
        for cluster_orders in orders.values():
            for _, _, at in sorted(cluster_orders)[1:]:
                represents[at] = False
        links = {}
        for document, join in assignment.joins.items():
            other, verdict = assignment.nearest[document]
            links[inputs[document]] = Link(inputs[other], join.reason, join.share, verdict.probability)
        rows = zip(self._details, clusters, represents, strict=True)
        return [Clustered(name, url, title, cluster, first) for (name, url, title, _), cluster, first in rows], links


def _size(document: Document) -> int:
    return len(document.text) + 500  # so that empty texts fill a batch too


def corpus_of(documents: Iterable[Document], settings: Settings) -> Corpus:
    corpus, pieces = Corpus(settings), batches(map(checked_document, documents), _size, _BATCH_CHARACTERS)
    for fingerprints in map_in_threads(operator.call, map(corpus.add, pieces)):
        corpus.add_fingerprints(fingerprints)
    return corpus


def cluster(documents: Iterable[Document], settings: Choices = None) -> list[Clustered]:
    """One result for each document, in the order given. The clusters and their ids do not depend on that order."""
    return corpus_of(documents, as_settings(settings)).clusters()


def cluster_explained(documents: Iterable[Document], settings: Choices = None) -> list[Explained]:
    """As `cluster`, and each folded document says what it is a copy of, and why."""
    return explained(*corpus_of(documents, as_settings(settings)).linked())
