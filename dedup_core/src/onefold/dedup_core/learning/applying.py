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


def reach(learned: Learned, measured: Measured) -> Floats:
    """How far from the cut each default verdict may be overruled; negative where it may not be at all.

    It reads no feature, so the pairs need not be aligned yet.
    """
    found = np.full(len(measured.pairs), -1.0)
    for scope in learned.scopes:
        # Identical documents are copies by definition.
        within = measured.within(scope) & ~measured.identical
        found[within] = np.maximum(found[within], scope.reach)
    # The judge knows nothing of the user's fields, so one that matters may part any pair.
    found[measured.copies & measured.differ_in(learned.parting_fields())] = np.inf
    return found


def steps(learned: Learned, measured: Measured) -> Floats:
    """How far each input moves each pair's log-odds: a row for each pair."""
    weights = np.tile(learned.shared, (len(measured.pairs), 1))
    sites = measured.common_sites()
    present = set(sites.tolist())
    for site in learned.sites:
        if site.site in present:
            weights[sites == site.site] += site.weights
    moved: Floats = measured.rows(learned.inputs) * weights
    return moved


def overruled(learned: Learned, measured: Measured, cut: float) -> tuple[Flags, Floats]:
    """Which of the default verdicts change, and each pair's new log-odds. A copy needs log-odds of `cut`."""
    default = measured.log_odds(cut)
    scores = (default + steps(learned, measured).sum(axis=1)).round(_DECIMALS)
    return (np.abs(default - cut) <= reach(learned, measured)) & ((scores >= cut) != measured.copies), scores
