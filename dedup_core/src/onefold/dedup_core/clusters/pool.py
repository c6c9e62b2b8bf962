"""Documents that are judged together, by the default method or a patented one."""

from collections.abc import Callable, Iterable, Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from onefold.dedup_core.candidates import Neighbours
from onefold.dedup_core.clusters.membership import Placement
from onefold.dedup_core.document import Document
from onefold.dedup_core.fingerprint import layout
from onefold.dedup_core.fingerprint.batch import Fingerprints
from onefold.dedup_core.judge.features import EVIDENCE, Evidence, Scratch
from onefold.dedup_core.judge.profile import Extent, Nature
from onefold.dedup_core.judge.scorer import PROFILE, VERDICT, decide, examine
from onefold.dedup_core.judge.thresholds import thresholds_for
from onefold.dedup_core.methods.registry import method_for
from onefold.dedup_core.settings import Settings
from onefold.dedup_core.trees import probability
from onefold.dedup_core.verdict import Reason

_PIECE = 1000  # documents that one thread examines at a time
_THREADS = 4
_STEEPNESS = 10  # log-odds for each unit of the balance


class Judged(NamedTuple):
    """A row of `judging.VERDICT`."""

    reason: int
    close: bool
    share: float
    score: float
    cover: float
    probability: float


class Pool:
    """Documents, numbered in the order of their ranks. `documents` fetches those whose whole texts are needed."""

    def __init__(
        self, fingerprints: Fingerprints, settings: Settings, documents: Callable[[Sequence[int]], list[Document]]
    ) -> None:
        self.fingerprints, self.settings, self.documents = fingerprints, settings, documents
        self.method, self.limits = method_for(settings), thresholds_for(settings.strictness)
        self.sizes = fingerprints.field(layout.SIZE)
        self.profiles = np.zeros(len(self.sizes), PROFILE)
        self.profiles["own"] = 100
        self.profiles["nature"] = (self.sizes < self.limits.tiny) * Nature.NO_TEXT.value
        self.profiles["extent"] = (fingerprints.field(layout.FLAGS) & layout.LATER_PAGE > 0) * Extent.LATER_PAGE.value
        self.evidence = np.zeros(0, EVIDENCE)  # about the documents that were judged last

    def assume(self, document: int, placement: Placement) -> None:
        """Take a stored profile as given."""
        self.profiles[document] = placement.nature, placement.own, placement.extent, placement.named_canonical

    def placement(self, document: int, cluster: str, core: int) -> Placement:
        """The document's profile, as a placement in this cluster."""
        nature, own, extent, named_canonical = self.profiles[document].item()
        return Placement(
            cluster, core, nature=Nature(nature), own=own, extent=Extent(extent), named_canonical=named_canonical
        )

    def distinct(self, document: int) -> tuple[int, ...]:
        """A hash of the document's value for each of the fields `settings.distinct`; 0 where it has none."""
        start = self.fingerprints.starts[document] + layout.DISTINCT
        return tuple(self.fingerprints.words[start : start + len(self.settings.distinct)].tolist())

    def conflict(self, first: int, second: int) -> bool:
        """Whether the two have different values in one of the fields `settings.distinct`."""
        pairs = zip(self.distinct(first), self.distinct(second), strict=True)
        return any(one and other and one != other for one, other in pairs)

    def trimmed(self, document: int, core: int) -> bool:
        """Whether the document holds too little of the core's text to represent it."""
        size, whole = (int(self.sizes[one]) * int(self.profiles[one]["own"]) for one in (document, core))
        return size < self.limits.partial * whole

    def judge(self, neighbours: Neighbours) -> NDArray[Any]:
        """A verdict for each neighbour; only those on longer neighbours can find a copy."""
        if self.method is None:
            return self._judge_by_default(neighbours)
        verdicts = np.zeros(len(neighbours.others), VERDICT)
        verdicts["close"] = True
        for row, document in enumerate(neighbours.documents.tolist()):
            start, end = neighbours.bounds[row : row + 2]
            longer = start + np.flatnonzero(neighbours.others[start:end] < document)
            if len(longer):
                text, *others = (one.text for one in self.documents([document, *neighbours.others[longer].tolist()]))
                found = self.method.judge(text, others)
                verdicts[longer] = [(verdict.reason, True, *[verdict.share] * 3, verdict.copy) for verdict in found]
        return verdicts

    def _judge_by_default(self, neighbours: Neighbours) -> NDArray[Any]:
        words, starts, _ = self.fingerprints

        def examined(piece: Neighbours) -> Evidence:
            rows = np.zeros(len(piece.others), EVIDENCE)
            examine(*self.fingerprints, *piece, self.limits, Scratch.new(), self.profiles, rows)
            return rows

        verdicts, done, pieces = np.zeros(len(neighbours.others), VERDICT), 0, neighbours.pieces(_PIECE)
        with ThreadPoolExecutor(_THREADS) as threads:
            for piece, rows in zip(pieces, (threads.map if len(pieces) > 1 else map)(examined, pieces), strict=True):
                decide(words, starts, *piece, self.limits, self.profiles, rows, verdicts[done:])
                self.evidence, done = rows, done + len(rows)
        balance = probability(_STEEPNESS * (verdicts["score"] - self.limits.needed))
        verdicts["probability"] = np.where(
            (verdicts["reason"] >= Reason.SAME_TEXT.value) == (balance >= 0.5), balance, balance < 0.5
        )
        return verdicts

    def judge_also(self, document: int, neighbours: Iterable[int], other: int) -> Judged:
        """The verdict on a longer document that need not be a neighbour. Its evidence is in the first row."""
        others = [other, *(neighbour for neighbour in neighbours if neighbour != other)]
        profile = self.profiles[document].item()
        verdicts = self.judge(Neighbours(np.array([document]), np.array([0, len(others)]), np.array(others, np.int32)))
        self.profiles[document] = profile
        return Judged(*verdicts[0].item())
