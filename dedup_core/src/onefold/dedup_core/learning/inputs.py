"""Describes judged pairs as the rows of numbers that weights are fitted to, and applied to."""

from collections.abc import Sequence
from functools import cache
from itertools import compress
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from onefold.dedup_core.document import Document
from onefold.dedup_core.judge import rules, scorer
from onefold.dedup_core.judge.features import NAMES, Pairs, feature_rows
from onefold.dedup_core.learned import Input, Scope, common_site
from onefold.dedup_core.learning.fields import differs
from onefold.dedup_core.trees import Floats
from onefold.dedup_core.urls import site_of
from onefold.dedup_core.verdict import Reason

Flags = NDArray[np.bool_]
Kind = tuple[str, bool, bool]  # of a verdict: the first three fields of `Scope`

RULE_NAMES = np.array([*(rule.name for rule in rules.RULES), ""])  # by the number that a verdict has
_RULE_MARGIN = 1.0  # log-odds by which a rule's verdict clears the cut
_SCORER_WEIGHT = 0.5  # the share of the scorer's margin that is added where the two agree


class Measured(NamedTuple):
    """Pairs, and the default judge's verdicts on them."""

    pairs: Pairs
    documents: Sequence[tuple[Document, Document]]  # the shorter and the longer
    sites: NDArray[np.str_]  # a row for each pair, with the site of each document
    rules: NDArray[np.str_]  # the name of the rule that decided, or ""
    copies: Flags
    identical: Flags  # a rule found the title and the text to be the same

    @classmethod
    def of(cls, pairs: Pairs, documents: Sequence[tuple[Document, Document]], verdicts: NDArray[Any]) -> "Measured":
        """`verdicts` has the columns "rule" and "reason"."""
        sites = np.array([site_of(document.url) for pair in documents for document in pair], str).reshape(-1, 2)
        names, reasons = RULE_NAMES[verdicts["rule"]], verdicts["reason"]
        same_text = Reason.SAME_TEXT.value
        return cls(pairs, documents, sites, names, reasons >= same_text, (reasons == same_text) & (names != ""))

    def take(self, chosen: Flags) -> "Measured":
        documents = list(compress(self.documents, chosen))
        verdicts = self.rules[chosen], self.copies[chosen], self.identical[chosen]
        return Measured(self.pairs[chosen], documents, self.sites[chosen], *verdicts)

    def common_sites(self) -> NDArray[np.str_]:
        return np.array([common_site(*sites) for sites in self.sites.tolist()], str)

    def kinds(self) -> list[Kind]:
        one_site = self.sites[:, 0] == self.sites[:, 1]
        return list(zip(self.rules.tolist(), self.copies.tolist(), one_site.tolist(), strict=True))

    def within(self, scope: Scope) -> Flags:
        """Which pairs are of the scope's kind and sites, whatever its reach."""
        found: Flags = (self.rules == scope.rule) & (self.copies == scope.copies)
        found &= (self.sites[:, 0] == self.sites[:, 1]) == scope.one_site
        for site in scope.sites:
            found &= (self.sites == site).any(axis=1)
        return found

    def differ_in(self, fields: Sequence[str]) -> Flags:
        return np.array([any(differs(*pair, field) for field in fields) for pair in self.documents], np.bool_)

    def log_odds(self, cut: float) -> Floats:
        """The default judge's, with a finite value for a rule's verdict too, so that enough answers can outweigh it."""
        scores, side = scorer.shipped_model().scores(feature_rows(self.pairs)), np.where(self.copies, 1, -1)
        ruled = cut + side * (_RULE_MARGIN + _SCORER_WEIGHT * np.maximum(side * (scores - cut), 0))
        return np.where(self.rules == "", scores, ruled)

    def rows(self, inputs: Sequence[Input]) -> Floats:
        """A column for each input, with values between -1 and 1."""
        return np.column_stack([self._column(one) for one in inputs]).astype(np.float64)

    def _column(self, one: Input) -> Floats | Flags:
        match one.kind:
            case "feature":
                steps = _steps()[one.name]
                return 2 * np.searchsorted(steps, self.pairs[one.name]) / len(steps) - 1
            case "rule":
                return self.rules == one.name  # type: ignore[no-any-return]
            case "field":
                return self.differ_in([one.name])
        return np.ones(len(self.pairs))


@cache
def _steps() -> dict[str, Floats]:
    """Each feature's scale: the values at which the scorer's trees split on it.

    A value counts as the share of these that it exceeds. So shares, counts and lengths become comparable, the scale is
    finest where the difference matters, and no extreme value can outweigh the rest.
    """
    _, _, feature, threshold, _, _ = scorer.shipped_model().arrays
    steps = {name: threshold[(feature == number) & np.isfinite(threshold)] for number, name in enumerate(NAMES)}
    return {name: np.sort(found) if len(found) else np.array([0.5]) for name, found in steps.items()}
