"""Describes judged pairs as the rows of numbers that weights are fitted to, and applied to."""

from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from onefold.dedup_core.document import Document
from onefold.dedup_core.errors import SettingError
from onefold.dedup_core.fingerprint.fields import identity, value_of
from onefold.dedup_core.judge import rules, scorer
from onefold.dedup_core.judge.features import NAMES, Pairs, feature_rows
from onefold.dedup_core.learned import Input, Learned
from onefold.dedup_core.trees import Floats
from onefold.dedup_core.urls import site_of

RULE_NAMES = np.array([*(rule.name for rule in rules.RULES), ""])  # by the number that a verdict has
_RULE_MARGIN = 1.0  # log-odds by which a rule counts as surer than the scorer, or than the cut if the scorer disagrees


class Measured(NamedTuple):
    """Pairs with all their features, and the default judge's verdicts on them."""

    pairs: Pairs
    documents: Sequence[tuple[Document, Document]]  # of these, only the addresses and the user's own fields are read
    rules: NDArray[np.str_]  # the name of the rule that decided, or ""
    copies: NDArray[np.bool_]

    def sites(self) -> NDArray[np.str_]:
        return np.array([common_site(site_of(first.url), site_of(second.url)) for first, second in self.documents], str)

    def log_odds(self, cut: float) -> Floats:
        """The default judge's, with a finite value for a rule's verdict too, so that enough answers can outweigh it."""
        scores = scorer.shipped_model().scores(feature_rows(self.pairs))
        ruled = np.where(self.copies, np.maximum(scores, cut) + _RULE_MARGIN, np.minimum(scores, cut) - _RULE_MARGIN)
        return np.where(self.rules == "", scores, ruled)

    def rows(self, inputs: Sequence[Input]) -> Floats:
        """A column for each input, with values between -1 and 1."""
        return np.column_stack([self._column(one) for one in inputs]).astype(np.float64)

    def _column(self, one: Input) -> Floats | NDArray[np.bool_]:
        match one.kind:
            case "feature":
                steps = _steps()[one.name]
                return 2 * np.searchsorted(steps, self.pairs[one.name]) / len(steps) - 1
            case "rule":
                return self.rules == one.name  # type: ignore[no-any-return]
            case "field":
                return np.array([differs(first, second, one.name) for first, second in self.documents], np.bool_)
        return np.ones(len(self.pairs))


def common_site(first: str, second: str) -> str:
    """Whose weights apply to a pair of documents on these sites, as in `SiteWeights`."""
    return first if first == second else ""


def differs(first: Document, second: Document, field: str) -> bool:
    """As for the setting `distinct`: both have a value, and not the same."""
    one, other = identity(value_of(first, field)), identity(value_of(second, field))
    return bool(one and other) and one != other


def check_inputs(learned: Learned) -> None:
    unknown = {*learned.names("feature")} - {*NAMES} | {*learned.names("rule")} - {*RULE_NAMES}
    if unknown:
        raise SettingError(
            f"what was learned has weights for {', '.join(sorted(unknown))}, which this judge lacks: "
            "run `onefold learn` again"
        )


@cache
def _steps() -> dict[str, Floats]:
    """Each feature's scale: the values at which the scorer's trees split on it.

    A value counts as the share of these that it exceeds. So shares, counts and lengths become comparable, the scale is
    finest where the difference matters, and no extreme value can outweigh the rest.
    """
    _, _, feature, threshold, _, _ = scorer.shipped_model().arrays
    steps = {name: threshold[(feature == number) & np.isfinite(threshold)] for number, name in enumerate(NAMES)}
    return {name: np.sort(found) if len(found) else np.array([0.5]) for name, found in steps.items()}
