"""Applies what was learned from a user's answers to the default judge's verdicts."""

from collections.abc import Callable, Sequence
from typing import Any, Protocol

import numpy as np
from numpy.typing import NDArray

from onefold.dedup_core.candidates import Indexes
from onefold.dedup_core.clusters.judged import CERTAIN
from onefold.dedup_core.clusters.shortlist import Flags, promise_of, shortlist
from onefold.dedup_core.document import Document
from onefold.dedup_core.judge import rules, scorer
from onefold.dedup_core.judge.features import Pairs
from onefold.dedup_core.learning.inputs import RULE_NAMES, Measured, check_inputs, differs
from onefold.dedup_core.settings import Settings
from onefold.dedup_core.trees import Floats, probability
from onefold.dedup_core.verdict import Reason

Verdicts = NDArray[Any]  # of `judged.VERDICT`

_LEAST_SHARE = 0.1  # of the shorter text: answers that merge pairs with less rest on meaning, which no feature shows
_DECIMALS = 6  # of the log-odds, so that the last bit of a sum never decides
_PAIRS_AT_ONCE = 2000  # bounds the texts in memory


class DefaultJudge(Protocol):
    def __call__(self, shorters: Indexes, longers: Indexes, pairs: Pairs, *, align_all: bool) -> Verdicts: ...


def learnable(verdicts: Verdicts) -> Flags:
    """Which of the default judge's verdicts answers can teach about, and can change."""
    related = (verdicts["share"] >= _LEAST_SHARE) | (verdicts["reason"] >= Reason.SAME_TEXT.value)
    return related & verdicts["close"] & (verdicts["reason"] != Reason.SAME_PAGE.value)  # type: ignore[no-any-return]


def is_identical(verdicts: Verdicts) -> Flags:
    """Such documents are copies by definition, unless they differ in one of the user's own fields."""
    return (verdicts["reason"] == Reason.SAME_TEXT.value) & (verdicts["rule"] != rules.NO_RULE)  # type: ignore[no-any-return]


class Overruler:
    """It changes the scorer's verdicts, and those of the rules that have a weight because answers contradicted them."""

    def __init__(self, settings: Settings, documents: Callable[[Sequence[int]], list[Document]]) -> None:
        assert settings.learned
        check_inputs(settings.learned)
        self._learned, self._documents = settings.learned, documents
        self._cut = scorer.needed_score(settings.strictness)
        self._open_rules = np.isin(RULE_NAMES, self._learned.names("rule"))
        self._of_sites = {one.site: one.weights for one in self._learned.sites}

    def revise(
        self, shorters: Indexes, longers: Indexes, pairs: Pairs, verdicts: Verdicts, judge: DefaultJudge
    ) -> None:
        """Change the default `verdicts` in place. `judge` measures the pairs that the default had no need to align."""

        def measure(rows: Indexes) -> None:
            if len(rows):
                measured = pairs[rows]
                verdicts[rows] = judge(shorters[rows], longers[rows], measured, align_all=True)
                pairs[rows] = measured

        def most_promising(rows: Indexes) -> Indexes:
            promise, conflicts = promise_of(pairs[rows]), np.zeros(len(rows), np.bool_)
            return rows[shortlist(shorters[rows], longers[rows], promise, conflicts)]

        tied = (verdicts["reason"] >= Reason.SAME_TEXT.value) & (verdicts["rule"] != rules.NO_RULE)
        ruled = self._open(shorters, longers, verdicts, verdicts["rule"] != rules.NO_RULE)
        ruled = np.append(ruled[tied[ruled]], most_promising(ruled[~tied[ruled]]))
        measure(ruled)
        scored = self._open(shorters, longers, verdicts, (verdicts["rule"] == rules.NO_RULE) & ~verdicts["skipped"])
        self._adjust(shorters, longers, pairs, verdicts, np.append(ruled, scored))
        # The default skips a document's other pairs once a rule has tied it to one. Without that tie they count again.
        untied = shorters[tied & (verdicts["reason"] == Reason.LEARNED_APART.value)]
        measure(skipped := most_promising(np.flatnonzero(verdicts["skipped"] & np.isin(shorters, untied))))
        again = self._open(shorters, longers, verdicts, np.isin(np.arange(len(pairs)), skipped))
        self._adjust(shorters, longers, pairs, verdicts, again)

    def steps(self, measured: Measured) -> Floats:
        """How far each input moves each pair's log-odds."""
        nothing = (0.0,) * len(self._learned.inputs)
        of_sites = np.array([self._of_sites.get(site, nothing) for site in measured.sites().tolist()])
        return measured.rows(self._learned.inputs) * (of_sites + self._learned.shared)  # type: ignore[no-any-return]

    def _open(self, shorters: Indexes, longers: Indexes, verdicts: Verdicts, among: Flags) -> Indexes:
        """The rows whose verdicts may change."""
        changeable = among & learnable(verdicts)
        identical, fields = changeable & is_identical(verdicts), self._learned.names("field")
        changeable &= ~identical & (self._open_rules[verdicts["rule"]] | (verdicts["rule"] == rules.NO_RULE))
        for rows in _pieces(np.flatnonzero(identical)) if fields else ():
            documents = self._fetch(shorters[rows], longers[rows])
            changeable[rows] = [any(differs(*pair, field) for field in fields) for pair in documents]
        return np.flatnonzero(changeable)

    def _adjust(self, shorters: Indexes, longers: Indexes, pairs: Pairs, verdicts: Verdicts, chosen: Indexes) -> None:
        for rows in _pieces(chosen):
            documents = self._fetch(shorters[rows], longers[rows])
            copies = verdicts["reason"][rows] >= Reason.SAME_TEXT.value
            measured = Measured(pairs[rows], documents, RULE_NAMES[verdicts["rule"][rows]], copies)
            scores = (measured.log_odds(self._cut) + self.steps(measured).sum(axis=1)).round(_DECIMALS)
            overruled = (scores >= self._cut) != copies
            reasons = np.where(copies, Reason.LEARNED_APART.value, Reason.LEARNED_COPY.value)
            verdicts["reason"][rows[overruled]] = reasons[overruled]
            changed = overruled | (measured.rules == "")  # a rule that stands is as certain as before
            verdicts["score"][rows[changed]] = scores[changed].clip(1 - CERTAIN, CERTAIN - 1)
            verdicts["probability"][rows[changed]] = probability(scores[changed])

    def _fetch(self, shorters: Indexes, longers: Indexes) -> list[tuple[Document, Document]]:
        numbers = np.union1d(shorters, longers).tolist()
        found = dict(zip(numbers, self._documents(numbers), strict=True))
        return [(found[one], found[other]) for one, other in zip(shorters.tolist(), longers.tolist(), strict=True)]


def _pieces(rows: Indexes) -> list[Indexes]:
    return [rows[start : start + _PAIRS_AT_ONCE] for start in range(0, len(rows), _PAIRS_AT_ONCE)]
