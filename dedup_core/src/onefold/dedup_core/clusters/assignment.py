"""Clusters a pool of documents without chains, whichever method gives the verdicts.

Documents are taken longest first. Each joins the cluster of its best copy among the longer ones, if that cluster's
core holds enough of it too, or else becomes a core. A document depends only on those before it, so a store can
place a few again, given the placements of the rest, and reach the same clusters as a run over all of them.
"""

from collections.abc import Callable, Iterable, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from onefold.dedup_core.candidates import Neighbours, find_neighbours, shared_postings
from onefold.dedup_core.clusters.membership import Override, Placement, cluster_name
from onefold.dedup_core.fingerprint import layout
from onefold.dedup_core.fingerprint.batch import Fingerprints
from onefold.dedup_core.judge.features import EVIDENCE, Evidence, Scratch
from onefold.dedup_core.judge.profile import Extent, Nature
from onefold.dedup_core.judge.scorer import PROFILE, VERDICT, decide, examine
from onefold.dedup_core.judge.thresholds import thresholds_for
from onefold.dedup_core.methods.registry import method_for
from onefold.dedup_core.settings import Settings
from onefold.dedup_core.verdict import Reason

_PIECE = 1000  # documents that one thread examines at a time
_THREADS = 4
_NO_OVERRIDE = Override()
_TIES = (Reason.PART, Reason.MERGED)  # members that the core's text does not vouch for; each is a core to its copies
_VOUCHED = (Reason.PART, Reason.SAME_TEXT, Reason.SAME_PAGE)
_CONFLICTS = (Reason.OTHER_FIGURES, Reason.NO_TEXT)


class Judged(NamedTuple):
    """A row of `judging.VERDICT`."""

    reason: int
    close: bool
    share: float
    score: float
    cover: float


class Join(NamedTuple):
    core: int
    reason: Reason
    share: float


class Pool:
    """Documents, numbered in the order of their ranks. `texts` is asked only by the patented methods."""

    def __init__(
        self, fingerprints: Fingerprints, settings: Settings, texts: Callable[[int], str],
        overrides: Mapping[int, Override] | None = None,
    ) -> None:  # fmt: skip
        self.fingerprints, self.texts, self.overrides = fingerprints, texts, overrides or {}
        self.method, self.limits = method_for(settings), thresholds_for(settings.strictness)
        self.sizes = fingerprints.field(layout.SIZE)
        self.profiles = np.zeros(len(self.sizes), PROFILE)
        self.profiles["own"] = 100
        self.profiles["nature"] = (self.sizes < self.limits.tiny) * Nature.NO_TEXT.value
        self.profiles["extent"] = (fingerprints.field(layout.FLAGS) & layout.LATER_PAGE > 0) * Extent.LATER_PAGE.value
        self.evidence = np.zeros(0, EVIDENCE)  # about the documents that were judged last
        self.joins: dict[int, Join] = {}  # a document that is not here is a core

    def assume(self, document: int, placement: Placement, core: int) -> None:
        """Take a stored placement as given."""
        self.profiles[document] = placement.nature, placement.own, placement.extent, placement.named_canonical
        if core != document:
            self.joins[document] = Join(core, placement.reason, placement.share)

    def core_of(self, document: int) -> int:
        while document in self.joins:
            document = self.joins[document].core
        return document

    def placement(self, document: int, ids: Sequence[str], ranks: Sequence[int]) -> Placement:
        nature, own, extent, named_canonical = self.profiles[document].item()
        core = self.core_of(document)
        _, reason, share = self.joins.get(document, (core, Reason.UNRELATED, 0.0))
        whole = int(self.sizes[core]) * int(self.profiles[core]["own"])
        trimmed = reason != Reason.MERGED and int(self.sizes[document]) * own < self.limits.partial * whole
        return Placement(
            cluster_name(ids[core]), ranks[core], reason, round(share, 2), Nature(nature), own,
            Extent(max(extent, trimmed)), named_canonical,
        )  # fmt: skip

    def place_all(self) -> None:
        postings = shared_postings(self.fingerprints.postings())
        self.place(find_neighbours(postings, postings), self.overrides)

    def place(self, neighbours: Neighbours, also: Iterable[int] = ()) -> NDArray[Any]:
        """Place the documents that have neighbours, and `also` those that may be in a group. Returns the verdicts."""
        verdicts = self.judge(neighbours)
        copies = np.flatnonzero(verdicts["reason"] >= Reason.SAME_TEXT.value)
        rows = np.unique(np.searchsorted(neighbours.bounds, copies, "right") - 1)
        spans = zip(neighbours.bounds[rows].tolist(), neighbours.bounds[rows + 1].tolist(), strict=True)
        span_of = dict(zip(neighbours.documents[rows].tolist(), spans, strict=True))
        leaders = {self.overrides[document].group: document for document in sorted(self.overrides, reverse=True)}
        for document in sorted({*span_of, *also}):
            override = self.overrides.get(document, _NO_OVERRIDE)
            if override.group and leaders[override.group] != document:
                self.joins[document] = Join(self.core_of(leaders[override.group]), Reason.MERGED, 0.0)
            elif document in span_of and not override.split_from:
                span = slice(*span_of[document])
                judged = map(Judged._make, verdicts[span].tolist())
                self._join(document, dict(zip(neighbours.others[span].tolist(), judged, strict=True)))
        return verdicts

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
                found = self.method.judge(
                    self.texts(document), list(map(self.texts, neighbours.others[longer].tolist()))
                )
                verdicts[longer] = [(verdict.reason, True, *[verdict.share] * 3) for verdict in found]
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
        return verdicts

    def judge_also(self, document: int, neighbours: Iterable[int], other: int) -> Judged:
        """The verdict on a longer document that need not be a neighbour. Its evidence is in the first row."""
        others = [other, *(neighbour for neighbour in neighbours if neighbour != other)]
        profile = self.profiles[document].item()
        verdicts = self.judge(Neighbours(np.array([document]), np.array([0, len(others)]), np.array(others, np.int32)))
        self.profiles[document] = profile
        return Judged(*verdicts[0].item())

    def _join(self, document: int, verdicts: dict[int, Judged]) -> None:
        neighbours = list(verdicts)
        copies = [other for other in neighbours if verdicts[other].reason >= Reason.SAME_TEXT]
        # Pages of one article stay together, even where one of them is a better copy of some other text.
        for other in sorted(
            copies, key=lambda other: (verdicts[other].reason != Reason.PART, -verdicts[other].score, other)
        ):
            if self.overrides.get(other, _NO_OVERRIDE).split_from:
                continue
            reason, share = verdicts[other].reason, verdicts[other].share
            core = self.core_of(other)
            if core != other and reason not in _VOUCHED and self.joins[other].reason not in _TIES:
                if core not in verdicts:
                    verdicts[core] = self.judge_also(document, neighbours, core)
                on_core, cover = verdicts[core].reason, verdicts[core].cover
                if on_core < Reason.SAME_TEXT and (on_core in _CONFLICTS or cover < self.limits.core_share):
                    continue
            self.joins[document] = Join(core, Reason(reason), share)
            return
