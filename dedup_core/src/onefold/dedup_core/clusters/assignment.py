"""Clusters a pool of documents without chains, whichever method gives the verdicts.

Documents are taken longest first. Each joins the cluster of its best copy among the longer ones, if that cluster's
core has enough of it too, or else becomes a core. A document depends only on those before it, so a store can
place a few again, given the placements of the rest, and reach the same clusters as a run over all of them.
"""

from collections import defaultdict
from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
from msgspec.structs import replace
from numpy.typing import NDArray

from onefold.dedup_core.candidates import Neighbours, neighbours_among
from onefold.dedup_core.clusters.distinct import Valued, divide_by_values
from onefold.dedup_core.clusters.judged import Judged
from onefold.dedup_core.clusters.membership import Placement, cluster_name
from onefold.dedup_core.clusters.pool import Pool
from onefold.dedup_core.judge.overlap import MUCH, NEARLY_ALL
from onefold.dedup_core.judge.profile import Extent
from onefold.dedup_core.judge.rules import NO_RULE, RULES
from onefold.dedup_core.verdict import Reason

NEAR_MISS = 0.15  # a less probable copy is not worth a person's review, nor a store's write
_SURE = 0.85  # the probability from which a member's verdict makes up for doubts about its core
# These tie a document so closely to a member that it goes wherever the member has gone.
_FOLLOWS = (Reason.PART, Reason.SAME_TEXT, Reason.SAME_PAGE, Reason.RELEASE)


class Join(NamedTuple):
    core: int
    reason: Reason
    share: float


class Nearest(NamedTuple):
    """The member that a document joined, or the likeliest copy that it did not join."""

    other: int
    verdict: Judged


def _refused_by_rule(rule: Any, share: Any) -> Any:
    """Whether a pair that is no copy has so much in common that it is worth a review. It takes arrays too."""
    return (rule != NO_RULE) & (share >= MUCH)


def _fits(on_member: Judged, on_core: Judged, *, scored: bool) -> bool:
    """Whether the copy of a member may join the member's cluster.

    The core may have another title, or much more text. But it must have what the member has of the document, or
    a chain of copies would lead from one story to another. A patented method is not `scored`: it gives no probability.
    """
    if on_core.reason >= Reason.SAME_TEXT:
        return True
    if not scored:
        return on_core.cover >= NEARLY_ALL
    no_drift = on_core.cover >= NEARLY_ALL * on_member.cover
    return no_drift and on_member.probability >= _SURE and on_core.probability >= NEAR_MISS


class Assignment:
    """Which core each document of a pool has joined."""

    def __init__(self, pool: Pool) -> None:
        self.pool = pool
        self.joins: dict[int, Join] = {}  # a document that is not here is a core
        self.nearest: dict[int, Nearest] = {}
        self._founders: dict[int, int] = {}  # where distinct values divide a cluster: the first of each member's part

    def assume(self, document: int, placement: Placement, core: int) -> None:
        """Take a stored placement as given."""
        self.pool.assume(document, placement)
        if core != document:
            self.joins[document] = Join(core, placement.reason, placement.share)

    def core_of(self, document: int) -> int:
        while document in self.joins:
            document = self.joins[document].core
        return document

    def placement(self, document: int, ids: Sequence[str], sort_keys: Sequence[int]) -> Placement:
        core = self.core_of(document)
        _, reason, share = self.joins.get(document, (core, Reason.UNRELATED, 0.0))
        placement = self.pool.placement(
            document, cluster_name(ids[self._founders.get(document, core)]), sort_keys[core]
        )
        if nearest := self.nearest.get(document):
            other, verdict = nearest
            placement = replace(placement, nearest=ids[other], probability=round(verdict.probability, 2))
            if verdict.rule != NO_RULE:
                overlap = 0.0 if document in self.joins else round(self._overlap(document, other, verdict), 1)
                placement = replace(placement, rule=RULES[verdict.rule].name, overlap=overlap)
        extent = Extent(max(placement.extent, reason != Reason.RELEASE and self.pool.trimmed(document, core)))
        cut_short = self.pool.cut_short(document, core)
        return replace(placement, reason=reason, share=round(share, 2), extent=extent, cut_short=cut_short)

    def place_all(self) -> None:
        """Place every document, and divide the clusters by their members' distinct values."""
        self.place(neighbours_among(self.pool.fingerprints.postings()))
        if self.pool.settings.distinct:
            self._divide()

    def place(self, neighbours: Neighbours) -> NDArray[Any]:
        """Place the documents that have neighbours. Returns the verdicts."""
        verdicts = self.pool.judge(neighbours)
        likely = (verdicts["reason"] >= Reason.SAME_TEXT.value) | (verdicts["probability"] >= NEAR_MISS)
        likely |= _refused_by_rule(verdicts["rule"], verdicts["share"])
        rows = np.unique(np.searchsorted(neighbours.bounds, np.flatnonzero(likely), "right") - 1)
        spans = zip(neighbours.bounds[rows].tolist(), neighbours.bounds[rows + 1].tolist(), strict=True)
        for document, (start, end) in sorted(zip(neighbours.documents[rows].tolist(), spans, strict=True)):
            judged = map(Judged._make, verdicts[start:end].tolist())
            by_neighbour = dict(zip(neighbours.others[start:end].tolist(), judged, strict=True))
            if not self._join(document, dict(by_neighbour)):
                self._note_miss(document, by_neighbour)
        return verdicts

    def _join(self, document: int, verdicts: dict[int, Judged]) -> bool:
        neighbours = list(verdicts)
        copies = [other for other in neighbours if verdicts[other].reason >= Reason.SAME_TEXT]

        def preference(other: int) -> tuple[bool, bool, tuple[bool, bool], float, int]:
            # Pages of one article, and releases of one page, stay together even where one is a copy of some other text.
            verdict = verdicts[other]
            twin = verdict.rule != NO_RULE and verdict.reason == Reason.SAME_TEXT
            untied = verdict.reason != Reason.PART, verdict.reason != Reason.RELEASE
            return self.pool.conflict(document, other), not twin, untied, -verdict.score, other

        for other in sorted(copies, key=preference):
            verdict, core = verdicts[other], self.core_of(other)
            # A page of a split article shares no text with its core, so it stands in for the core.
            if core != other and verdict.reason not in _FOLLOWS and self.joins[other].reason != Reason.PART:
                if core not in verdicts or verdicts[core].skipped:
                    verdicts[core] = self.pool.judge_also(document, neighbours, core)
                if not _fits(verdict, verdicts[core], scored=not self.pool.method):
                    continue
            self.joins[document] = Join(core, Reason(verdict.reason), verdict.share)
            self.nearest[document] = Nearest(other, verdict)
            return True
        return False

    def _note_miss(self, document: int, verdicts: dict[int, Judged]) -> None:
        """Keep a pair for people to review: the likeliest copy, or else the closest one that a rule refused."""
        possible = [other for other in verdicts if other < document and not self.pool.conflict(document, other)]
        best = min(possible, key=lambda other: (-verdicts[other].probability, other), default=None)
        if best is not None and verdicts[best].probability >= NEAR_MISS:
            self.nearest[document] = Nearest(best, verdicts[best])
        elif refused := [other for other in possible if _refused_by_rule(verdicts[other].rule, verdicts[other].share)]:
            best = min(refused, key=lambda other: (-self._overlap(document, other, verdicts[other]), other))
            self.nearest[document] = Nearest(best, verdicts[best])

    def _overlap(self, document: int, longer: int, verdict: Judged) -> float:
        """As in `Placement`."""
        return verdict.share * min(int(self.pool.sizes[document]) / max(int(self.pool.sizes[longer]), 1), 1)

    def _divide(self) -> None:
        followers = defaultdict(list)
        for document in sorted(self.joins):
            joined = self.nearest[document].other
            followers[self.core_of(document)].append(Valued(document, self.pool.distinct(document), joined))
        for core, members in followers.items():
            for part in divide_by_values([Valued(core, self.pool.distinct(core), core), *members]):
                self._founders |= dict.fromkeys(part, part[0])
