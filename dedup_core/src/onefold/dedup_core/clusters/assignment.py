"""Clusters a pool of documents without chains, whichever method gives the verdicts.

Documents are taken longest first. Each joins the cluster of its best copy among the longer ones, if that cluster's
core has enough of it too, or else becomes a core. A document depends only on those before it, so a store can
place a few again, given the placements of the rest, and reach the same clusters as a run over all of them.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from onefold.dedup_core.candidates import Indexes, Neighbours, neighbours_among
from onefold.dedup_core.clusters.distinct import Valued, divide_by_values
from onefold.dedup_core.clusters.judged import Judged, Verdicts
from onefold.dedup_core.clusters.membership import Placement, cluster_name
from onefold.dedup_core.clusters.pool import Pool
from onefold.dedup_core.clusters.shortlist import places_in_groups
from onefold.dedup_core.judge.overlap import MUCH, NEARLY_ALL
from onefold.dedup_core.judge.profile import Extent, Genre
from onefold.dedup_core.judge.rules import NO_RULE, RULES
from onefold.dedup_core.verdict import Reason

NEAR_MISS = 0.15  # a less probable copy is not worth a person's review, nor a store's write
_SURE = 0.85  # a copy of a member that is this probable needs less evidence against the core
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


def _listed(
    owners: Indexes, others: NDArray[np.int32], verdicts: Verdicts, rows: Indexes
) -> Iterator[tuple[int, int, Judged]]:
    return zip(
        owners[rows].tolist(), others[rows].tolist(), map(Judged._make, verdicts.take(rows).tolist()), strict=True
    )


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

    def __init__(self, pool: Pool, *, for_review: bool = True) -> None:
        """`for_review`, a core's placement names the copy that it came closest to joining."""
        self.pool, self._for_review = pool, for_review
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

    def placements(self, documents: Sequence[int], ids: Sequence[str], sort_keys: Sequence[int]) -> Iterator[Placement]:
        """One for each of the documents. `ids` and `sort_keys` are those of the whole pool."""
        cores = list(map(self.core_of, documents))
        both = np.array(documents, np.int64), np.array(cores, np.int64)
        facts = self.pool.profiles.take(both[0]), self.pool.trimmed(*both), self.pool.cut_short(*both)
        rows = zip(documents, cores, *(column.tolist() for column in facts), strict=True)
        for document, core, profile, trimmed, cut_short in rows:
            genre, content_percent, extent, named_canonical = profile
            _, reason, share = self.joins.get(document, (core, Reason.UNRELATED, 0.0))
            yield Placement(
                cluster_name(ids[self._founders.get(document, core)]),
                sort_keys[core],
                reason,
                round(share, 2),
                Genre(genre),
                content_percent,
                Extent(max(extent, trimmed and reason != Reason.RELEASE)),
                named_canonical,
                cut_short,
                *self._on_nearest(document, ids),
            )

    def _on_nearest(self, document: int, ids: Sequence[str]) -> tuple[str, float, str, float]:
        """A placement's `nearest`, `probability`, `rule` and `overlap`."""
        if document not in self.nearest:
            return "", 0.0, "", 0.0
        other, verdict = self.nearest[document]
        if verdict.rule == NO_RULE:
            return ids[other], round(verdict.probability, 2), "", 0.0
        overlap = 0.0 if document in self.joins else float(self._overlap(document, other, verdict.share))
        return ids[other], round(verdict.probability, 2), RULES[verdict.rule].name, round(overlap, 1)

    def place_all(self) -> None:
        """Place every document, and divide the clusters by their members' distinct values."""
        self.place(neighbours_among(self.pool.fingerprints))
        if self.pool.settings.distinct:
            self._divide()

    def place(self, neighbours: Neighbours) -> Verdicts:
        """Place the documents that have neighbours. Returns the verdicts."""
        verdicts = self.pool.judge(neighbours)
        owners = neighbours.owners()
        copies = np.flatnonzero(verdicts["reason"] >= Reason.SAME_TEXT.value)
        by_document: defaultdict[int, dict[int, Judged]] = defaultdict(dict)
        for document, other, verdict in _listed(owners, neighbours.others, verdicts, copies):
            by_document[document][other] = verdict
        spans = dict(zip(neighbours.documents.tolist(), pairwise(neighbours.bounds.tolist()), strict=True))
        for document, on_copies in sorted(by_document.items()):
            rows = slice(*spans[document])
            self._join(document, on_copies, neighbours.others[rows], verdicts[rows])
        if self._for_review:
            self._note_misses(owners, neighbours.others, verdicts)
        return verdicts

    def _join(self, document: int, copies: dict[int, Judged], others: NDArray[np.int32], verdicts: Verdicts) -> None:
        """`others` and `verdicts` are all the document's neighbours, and the verdicts on them."""

        def preference(other: int) -> tuple[bool, bool, tuple[bool, bool], float, int]:
            # Pages of one article, and releases of one page, stay together even where one is a copy of some other text.
            verdict = copies[other]
            identical = verdict.rule != NO_RULE and verdict.reason == Reason.SAME_TEXT
            untied = verdict.reason != Reason.PART, verdict.reason != Reason.RELEASE
            return self.pool.conflict(document, other), not identical, untied, -verdict.score, other

        on_cores, neighbours = dict(copies), others.tolist()
        for other in sorted(copies, key=preference):
            verdict, core = copies[other], self.core_of(other)
            # A page of a split article shares no text with its core, so a copy of it is not checked against the core.
            if core != other and verdict.reason not in _FOLLOWS and self.joins[other].reason != Reason.PART:
                if core not in on_cores:
                    known = Judged(*verdicts.item(neighbours.index(core))) if core in neighbours else None
                    on_cores[core] = (
                        known if known and not known.skipped else self.pool.judge_also(document, neighbours, core)
                    )
                if not _fits(verdict, on_cores[core], scored=not self.pool.method):
                    continue
            self.joins[document] = Join(core, Reason(verdict.reason), verdict.share)
            self.nearest[document] = Nearest(other, verdict)
            return

    def _note_misses(self, owners: Indexes, others: NDArray[np.int32], verdicts: Verdicts) -> None:
        """Keep a pair of each core for review: its likeliest copy, or else the closest one that a rule refused."""
        likely = verdicts["probability"].astype(np.float64) >= NEAR_MISS
        refused = (verdicts["rule"] != NO_RULE) & (verdicts["share"] >= MUCH)
        rows = np.flatnonzero((likely | refused) & (others < owners) & ~np.isin(owners, list(self.joins)))
        rows = rows[~self.pool.conflicts(owners[rows], others[rows])]
        overlaps = self._overlap(owners[rows], others[rows], verdicts["share"][rows])
        merits = np.where(likely[rows], 1.0 + verdicts["probability"][rows].astype(np.float64), overlaps)
        best = rows[places_in_groups(owners[rows], -merits, others[rows]) == 0]
        for document, other, verdict in _listed(owners, others, verdicts, best):
            self.nearest[document] = Nearest(other, verdict)

    def _overlap(self, shorter: Any, longer: Any, share: Any) -> Any:
        """As in `Placement`, for one pair or for arrays of them."""
        return share * np.minimum(self.pool.sizes[shorter] / np.maximum(self.pool.sizes[longer], 1), 1)

    def _divide(self) -> None:
        followers = defaultdict(list)
        for document in sorted(self.joins):
            joined = self.nearest[document].other
            followers[self.core_of(document)].append(Valued(document, self.pool.distinct(document), joined))
        for core, members in followers.items():
            for part in divide_by_values([Valued(core, self.pool.distinct(core), core), *members]):
                self._founders |= dict.fromkeys(part, part[0])
