"""Clusters a pool of documents without chains, whichever method gives the verdicts.

Documents are taken longest first. Each joins the cluster of its best copy among the longer ones, if that cluster's
core holds enough of it too, or else becomes a core. A document depends only on those before it, so a store can
place a few again, given the placements of the rest, and reach the same clusters as a run over all of them.
"""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any, NamedTuple

import numpy as np
from msgspec.structs import replace
from numpy.typing import NDArray

from onefold.dedup_core.candidates import Neighbours, find_neighbours, shared_postings
from onefold.dedup_core.clusters.membership import Override, Placement, cluster_name
from onefold.dedup_core.clusters.pool import Judged, Pool
from onefold.dedup_core.judge.profile import Extent
from onefold.dedup_core.verdict import Reason

_NO_OVERRIDE = Override()
_TIES = (Reason.PART, Reason.MERGED)  # members that the core's text does not vouch for; each is a core to its copies
_VOUCHED = (Reason.PART, Reason.SAME_TEXT, Reason.SAME_PAGE)
_CONFLICTS = (Reason.OTHER_FIGURES, Reason.NO_TEXT)


class Join(NamedTuple):
    core: int
    reason: Reason
    share: float


class Assignment:
    """Which core each document of a pool has joined."""

    def __init__(self, pool: Pool, overrides: Mapping[int, Override] | None = None) -> None:
        self.pool, self.overrides = pool, overrides or {}
        self.joins: dict[int, Join] = {}  # a document that is not here is a core

    def assume(self, document: int, placement: Placement, core: int) -> None:
        """Take a stored placement as given."""
        self.pool.assume(document, placement)
        if core != document:
            self.joins[document] = Join(core, placement.reason, placement.share)

    def core_of(self, document: int) -> int:
        while document in self.joins:
            document = self.joins[document].core
        return document

    def placement(self, document: int, ids: Sequence[str], ranks: Sequence[int]) -> Placement:
        core = self.core_of(document)
        _, reason, share = self.joins.get(document, (core, Reason.UNRELATED, 0.0))
        alone = self.pool.placement(document, cluster_name(ids[core]), ranks[core])
        trimmed = reason != Reason.MERGED and self.pool.trimmed(document, core)
        return replace(alone, reason=reason, share=round(share, 2), extent=Extent(max(alone.extent, trimmed)))

    def place_all(self) -> None:
        postings = shared_postings(self.pool.fingerprints.postings())
        self.place(find_neighbours(postings, postings), self.overrides)

    def place(self, neighbours: Neighbours, also: Iterable[int] = ()) -> NDArray[Any]:
        """Place the documents that have neighbours, and `also` those that may be in a group. Returns the verdicts."""
        verdicts = self.pool.judge(neighbours)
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
                    verdicts[core] = self.pool.judge_also(document, neighbours, core)
                on_core, cover = verdicts[core].reason, verdicts[core].cover
                if on_core < Reason.SAME_TEXT and (on_core in _CONFLICTS or cover < self.pool.limits.core_share):
                    continue
            self.joins[document] = Join(core, Reason(reason), share)
            return
