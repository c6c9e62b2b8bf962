"""Applies learned weights to measured pairs."""

import numpy as np

from onefold.dedup_core.errors import SettingError
from onefold.dedup_core.judge.features import NAMES
from onefold.dedup_core.learned import Learned
from onefold.dedup_core.learning.inputs import RULE_NAMES, Flags, Measured
from onefold.dedup_core.trees import Floats

_DECIMALS = 6  # of the log-odds, so that the last bit of a sum never decides


def check_names(learned: Learned) -> None:
    rules = {scope.rule for scope in learned.scopes}
    if unknown := {*learned.names("feature")}.difference(NAMES) | rules.difference(RULE_NAMES.tolist()):
        raise SettingError(
            f"what was learned names {', '.join(sorted(unknown)):.200}, which this judge lacks: "
            "run `onefold learn` again"
        )


def in_scope(learned: Learned, measured: Measured) -> Flags:
    """Which verdicts may be overruled. It reads no feature, so the pairs need not be aligned yet.

    Identical documents are copies by definition, unless they differ in a field that was found to matter.
    """
    found = np.zeros(len(measured.pairs), np.bool_)
    for scope in learned.scopes:
        found |= measured.within(scope)
    identical = found & measured.identical
    found[identical] = measured.take(identical).differ_in(learned.names("field"))
    return found


def steps(learned: Learned, measured: Measured) -> Floats:
    """How far each input moves each pair's log-odds: a row for each pair."""
    weights = np.tile(learned.shared, (len(measured.pairs), 1))
    present = set(measured.sites.tolist())
    for site in learned.sites:
        if site.site in present:
            weights[measured.sites == site.site] += site.weights
    moved: Floats = measured.rows(learned.inputs) * weights
    return moved


def overruled(learned: Learned, measured: Measured, cut: float) -> tuple[Flags, Floats]:
    """Which of the default verdicts change, and each pair's new log-odds. A copy needs log-odds of `cut`."""
    scores = (measured.log_odds(cut) + steps(learned, measured).sum(axis=1)).round(_DECIMALS)
    return in_scope(learned, measured) & ((scores >= cut) != measured.copies), scores
