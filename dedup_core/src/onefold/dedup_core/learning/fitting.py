"""Fits weights to a user's answers, and keeps them only where they beat the default on answers that were held out.

The model is logistic regression on top of the default judge's log-odds, with a Gaussian prior on each weight.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import compress
from typing import NamedTuple

import numpy as np
from msgspec.structs import replace
from numpy.typing import NDArray

from onefold.dedup_core.judge.features import NAMES
from onefold.dedup_core.judge_version import JUDGE_VERSION
from onefold.dedup_core.learned import Input, Learned, Scope, SiteWeights
from onefold.dedup_core.learning.applying import overruled
from onefold.dedup_core.learning.fields import agrees, differing_fields
from onefold.dedup_core.learning.inputs import Flags, Measured
from onefold.dedup_core.trees import Floats, probability

# The prior's standard deviations, in log-odds. The features share theirs. With a wider one for those, a few answers
# moved pairs that are unlike any that was answered.
_SPREADS = {"bias": 1.0, "feature": 3.5 / len(NAMES) ** 0.5, "rule": 3.0, "field": 10.0}
# The part of each weight's prior variance that all sites share. A field means the same everywhere; a template does not.
_SHARED = {"bias": 0.25, "feature": 0.25, "rule": 0.5, "field": 0.9}
_FIELD_MATTERS = -1.5  # the weight from which a difference counts against a copy; weaker ones are chance
_MOST_FIELDS = 30
_EVERYWHERE = 3  # unrelated sites that contradict one verdict show the user's taste; fewer, those sites' templates
_FALSE_MERGE = 3  # one new false merge costs as much as this many missed copies
_REACH_BEYOND = 1.5  # log-odds beyond the surest verdict that an answer contradicted
_HELD_OUT_PAIRS = 2500  # bounds the work: answers are held out one by one up to 50, and in 5 folds from 500
_FEWEST_FOLDS = 5
_MOST_ROUNDS = 40
_LONGEST_STEP = 2.0  # of a round, in log-odds: Newton's method overshoots where the judge was sure
_CONVERGED = 0.01
_DECIMALS = 3


class Answers(NamedTuple):
    """Pairs that a person has decided."""

    measured: Measured
    same: Flags
    decisions: NDArray[np.int64]  # numbered from 0; the pairs of one split or merge share a number

    @property
    def against(self) -> Flags:
        """Those that contradict the default judge."""
        return self.same != self.measured.copies  # type: ignore[no-any-return]

    def take(self, chosen: Flags) -> "Answers":
        return Answers(self.measured.take(chosen), self.same[chosen], self.decisions[chosen])


class Fit(NamedTuple):
    learned: Learned | None  # None unless it beats the default
    held_out_wrong: int  # answers that weights which were fitted without them get wrong


class _Table(NamedTuple):
    """A row for each answer, and a column for each input."""

    inputs: Sequence[Input]
    rows: Floats
    agreeing: Flags  # for a field: both documents have it, with one value
    offsets: Floats  # the default judge's log-odds

    def take(self, chosen: Flags) -> "_Table":
        return _Table(self.inputs, self.rows[chosen], self.agreeing[chosen], self.offsets[chosen])

    def without_fields(self, useless: Flags) -> "_Table":
        kept = ~useless | np.array([one.kind != "field" for one in self.inputs])
        return _Table(list(compress(self.inputs, kept)), self.rows[:, kept], self.agreeing[:, kept], self.offsets)


def fit(answers: Answers, cut: float) -> Fit:
    """`cut` is the log-odds that a copy needs."""
    against, measured = answers.against, answers.measured
    if len(set(answers.decisions[against].tolist())) < 2:  # none would be left to confirm the other
        return Fit(None, int(against.sum()))
    counts = Counter(name for pair in measured.documents for name in differing_fields(*pair))
    fields = sorted(sorted(counts, key=lambda name: (-counts[name], name))[:_MOST_FIELDS])
    inputs = [
        Input("bias"),
        *(Input("feature", name) for name in NAMES),
        *(Input("rule", name) for name in sorted(set(measured.rules.tolist()) - {""})),
        *(Input("field", name) for name in fields),
    ]
    agreeing = [[one.kind == "field" and agrees(*pair, one.name) for one in inputs] for pair in measured.documents]
    table = _Table(inputs, measured.rows(inputs), np.array(agreeing), measured.log_odds(cut))
    folds = answers.decisions % max(_HELD_OUT_PAIRS // len(against), _FEWEST_FOLDS)
    changed = np.zeros(len(against), np.bool_)
    for fold in np.unique(folds):
        kept = folds != fold
        without = _fitted(answers.take(kept), table.take(kept), cut)
        changed[~kept] = overruled(without, measured.take(~kept), cut)[0]

    # Each kind of verdict must improve on its own, or one site's clear gain would cover up harm elsewhere.
    kinds = measured.kinds()
    mended, spoiled = (Counter(compress(kinds, changed & wrong)) for wrong in (against, ~against))
    earned = {kind for kind in mended if mended[kind] > spoiled[kind] * (1 if kind[1] else _FALSE_MERGE)}
    learned = _fitted(answers, table, cut)
    scopes = tuple(scope for scope in learned.scopes if (scope.rule, scope.copies, scope.one_site) in earned)
    gain = sum(mended[kind] - spoiled[kind] for kind in earned)
    return Fit(replace(learned, scopes=scopes) if scopes else None, int(against.sum()) - gain)


def _fitted(answers: Answers, table: _Table, cut: float) -> Learned:
    """The weights, with only the fields whose differences speak against a copy."""
    # A field that differs between most copies, as a scrape date does, would only stand in for the bias.
    table = table.without_fields(table.rows[answers.same].sum(axis=0) > table.agreeing[answers.same].sum(axis=0))
    shared, by_site = _weights(answers, table)
    if len((fewer := table.without_fields(shared > _FIELD_MATTERS)).inputs) < len(table.inputs):
        shared, by_site = _weights(answers, table := fewer)
    sites = tuple(SiteWeights(site, _rounded(weights)) for site, weights in by_site.items())
    scopes = tuple(_scopes(answers.measured.take(answers.against), np.abs(table.offsets[answers.against] - cut)))
    return Learned(JUDGE_VERSION, len(answers.same), scopes, tuple(table.inputs), _rounded(shared), sites)


def _rounded(weights: Floats) -> tuple[float, ...]:
    return tuple((weights.round(_DECIMALS) + 0.0).tolist())


def _scopes(measured: Measured, margins: Floats) -> Iterator[Scope]:
    """The narrowest scopes that cover the pairs whose answers contradicted the judge. `margins` are from the cut."""
    kinds = measured.kinds()
    for kind in sorted(set(kinds)):
        rows = [row for row, other in enumerate(kinds) if other == kind]
        reach = round(float(margins[rows].max()) + _REACH_BEYOND, _DECIMALS)
        covering = _covering_sites([set(sites) for sites in measured.sites[rows].tolist()])
        yield from (Scope(*kind, sites, reach) for sites in (covering if len(covering) < _EVERYWHERE else [()]))


def _covering_sites(pairs: list[set[str]]) -> list[tuple[str, ...]]:
    """Few sites, or pairs of sites, that between them have all these pairs: the commonest first."""
    found = []
    while pairs:
        counts = Counter(site for sites in pairs for site in sites)
        commonest = max(sorted(counts), key=counts.__getitem__)
        found.append(tuple(sorted(set.intersection(*(sites for sites in pairs if commonest in sites)))))
        pairs = [sites for sites in pairs if commonest not in sites]
    return found


def _weights(answers: Answers, table: _Table) -> tuple[Floats, dict[str, Floats]]:
    """The most probable shared weights, and each site's own.

    There are far fewer answers than weights, so it solves for one coefficient for each answer (the dual form).
    """
    inputs, rows, _, offsets = table
    variances, sites = np.array([_SPREADS[one.kind] ** 2 for one in inputs]), answers.measured.common_sites()
    of_shared = variances * [_SHARED[one.kind] for one in inputs]
    of_site = variances - of_shared
    covariance = (rows * of_shared) @ rows.T + (sites[:, None] == sites) * ((rows * of_site) @ rows.T)
    pulls = rows * _coefficients(covariance, offsets, answers.same)[:, None]
    by_site = {site: of_site * pulls[sites == site].sum(axis=0) for site in sorted(set(sites.tolist()))}
    return of_shared * pulls.sum(axis=0), by_site


def _coefficients(covariance: Floats, offsets: Floats, same: Flags) -> Floats:
    """Newton's method. The answered pairs' log-odds are `offsets + covariance @ coefficients`."""
    coefficients, identity = np.zeros(len(same)), np.eye(len(same))
    for _ in range(_MOST_ROUNDS):
        shifts = covariance @ coefficients
        likely = probability(offsets + shifts)
        curvature = likely * (1 - likely)
        step = np.linalg.solve(identity + curvature[:, None] * covariance, same - likely - coefficients)
        length = np.abs(covariance @ step).max()
        coefficients += step * _LONGEST_STEP / max(length, _LONGEST_STEP)
        if length < _CONVERGED:
            break
    return coefficients
