"""Applies what was learned from a user's answers to the default judge's verdicts on a pool's pairs."""

from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple, Protocol

import numpy as np

from onefold.dedup_core.candidates import Indexes
from onefold.dedup_core.clusters.judged import CERTAIN, Verdicts
from onefold.dedup_core.clusters.shortlist import Flags, promise_of, shortlist
from onefold.dedup_core.document import Document
from onefold.dedup_core.judge import rules, scorer
from onefold.dedup_core.judge.features import Pairs
from onefold.dedup_core.learning.applying import check_names, overruled, reach
from onefold.dedup_core.learning.inputs import RULE_NAMES, Measured
from onefold.dedup_core.settings import Settings
from onefold.dedup_core.trees import probability
from onefold.dedup_core.verdict import Reason

_LEAST_SHARE = 0.1  # of the shorter text: answers that merge pairs with less rest on meaning, which no feature shows
_PAIRS_AT_ONCE = 2000  # bounds the texts in memory


class DefaultJudge(Protocol):
    def __call__(self, shorters: Indexes, longers: Indexes, pairs: Pairs, *, align_all: bool) -> Verdicts: ...


class _Batch(NamedTuple):
    shorters: Indexes
    longers: Indexes
    pairs: Pairs
    verdicts: Verdicts

    def most_promising(self, rows: Indexes) -> Indexes:
        """Of each document's pairs among these, the few that are worth aligning."""
        conflicts = np.zeros(len(rows), np.bool_)
        return rows[shortlist(self.shorters[rows], self.longers[rows], promise_of(self.pairs[rows]), conflicts)]

    def align(self, rows: Indexes, judge: DefaultJudge) -> None:
        if len(rows):
            pairs = self.pairs[rows]
            self.verdicts[rows] = judge(self.shorters[rows], self.longers[rows], pairs, align_all=True)
            self.pairs[rows] = pairs


def _copies(verdicts: Verdicts) -> Flags:
    return verdicts["reason"] >= Reason.SAME_TEXT.value


def learnable(verdicts: Verdicts) -> Flags:
    """Which of the default judge's verdicts answers can teach about, and can change."""
    related = verdicts["close"] & ((verdicts["share"] >= _LEAST_SHARE) | _copies(verdicts))
    return related & ~verdicts["skipped"] & (verdicts["reason"] != Reason.SAME_PAGE.value)  # type: ignore[no-any-return]


class Overruler:
    """A pair's verdict depends only on its shorter document's pairs, so the order of arrival still does not matter."""

    def __init__(self, settings: Settings, documents: Callable[[Sequence[int]], list[Document]]) -> None:
        assert settings.learned
        check_names(settings.learned)
        self._learned, self._documents = settings.learned, documents
        self._cut = scorer.needed_score(settings.strictness)
        self._contradicted = np.zeros((len(RULE_NAMES), 2), np.bool_)  # by the rule's number, and by its verdict
        self._contradicted[:, 1] = bool(self._learned.parting_fields())
        for scope in self._learned.scopes:
            self._contradicted[scope.rule == RULE_NAMES, int(scope.copies)] = True

    def revise(
        self, shorters: Indexes, longers: Indexes, pairs: Pairs, verdicts: Verdicts, judge: DefaultJudge
    ) -> None:
        """Change the default `verdicts` in place. `judge` aligns the pairs that the default had no need to."""
        batch, ruled = _Batch(shorters, longers, pairs, verdicts), verdicts["rule"] != rules.NO_RULE
        tied = ruled & _copies(verdicts)
        ties, refusals, scored = (self._open(batch, np.flatnonzero(kind)) for kind in (tied, ruled & ~tied, ~ruled))
        batch.align(aligned := np.append(ties, batch.most_promising(refusals)), judge)
        self._overrule(batch, np.append(aligned, scored))
        # The default skips a document's other pairs once a rule has tied it to one. Without that tie they count again.
        if len(untied := shorters[tied & ~_copies(verdicts)]):
            skipped = batch.most_promising(np.flatnonzero(verdicts["skipped"] & np.isin(shorters, untied)))
            batch.align(skipped, judge)
            self._overrule(batch, self._open(batch, skipped))

    def _open(self, batch: _Batch, rows: Indexes) -> Indexes:
        """Those of the rows whose verdicts may change."""
        verdicts = batch.verdicts[rows]
        rows = rows[learnable(verdicts) & self._contradicted[verdicts["rule"], _copies(verdicts).astype(np.intp)]]
        pieces = [piece[reach(self._learned, measured) >= 0] for piece, measured in self._measured(batch, rows)]
        return np.concatenate([rows[:0], *pieces])

    def _overrule(self, batch: _Batch, rows: Indexes) -> None:
        for piece, measured in self._measured(batch, rows):
            changed, scores = overruled(self._learned, measured, self._cut)
            reasons = np.where(measured.copies, Reason.LEARNED_APART.value, Reason.LEARNED_COPY.value)
            batch.verdicts["reason"][piece[changed]] = reasons[changed]
            batch.verdicts["score"][piece[changed]] = scores[changed].clip(1 - CERTAIN, CERTAIN - 1)
            batch.verdicts["probability"][piece[changed]] = probability(scores[changed])

    def _measured(self, batch: _Batch, rows: Indexes) -> Iterator[tuple[Indexes, Measured]]:
        for start in range(0, len(rows), _PAIRS_AT_ONCE):
            piece = rows[start : start + _PAIRS_AT_ONCE]
            documents = fetch_pairs(self._documents, batch.shorters[piece].tolist(), batch.longers[piece].tolist())
            yield piece, Measured.of(batch.pairs[piece], documents, batch.verdicts[piece])


def fetch_pairs(
    documents: Callable[[Sequence[int]], list[Document]], shorters: Sequence[int], longers: Sequence[int]
) -> list[tuple[Document, Document]]:
    """Each document is fetched once."""
    numbers = sorted({*shorters, *longers})
    found = dict(zip(numbers, documents(numbers), strict=True))
    return [(found[shorter], found[longer]) for shorter, longer in zip(shorters, longers, strict=True)]
