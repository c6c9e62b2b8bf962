"""The learned scorer: boosted trees that give the probability that a pair are copies. training/judge.py makes them.

The gate is a smaller model of the same kind. From fingerprints alone, it finds the pairs that are not worth aligning.
"""

from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from onefold.dedup_core.judge.features import GATE_NAMES, NAMES, Pairs, feature_rows
from onefold.dedup_core.judge.overlap import MUCH, TITLES_ALIKE
from onefold.dedup_core.settings import Strictness
from onefold.dedup_core.trees import Trees
from onefold.dedup_core.verdict import Reason

MODEL_FILE = Path(__file__).with_name("model.json")
GATE_FILE = Path(__file__).with_name("gate.json")
_HOPELESS = -2.4  # log-odds of the gate, a probability of 0.08: alignment all but never makes a copy of such a pair
# The probability that a copy needs. The default is over a half, since a false merge is worse than a missed copy.
CUTS: dict[Strictness, float] = {"strictest": 0.97, "strict": 0.88, "normal": 0.7, "loose": 0.5, "loosest": 0.3}
_HALF = 0.5
_EXCERPT = 0.4  # of the longer text's length


@cache
def shipped_model() -> Trees:
    return Trees.load(MODEL_FILE, NAMES)


class Models(NamedTuple):
    gate: Trees
    scorer: Trees

    def promising(self, pairs: Pairs) -> NDArray[np.bool_]:
        return self.gate.scores(feature_rows(pairs)[:, : len(GATE_NAMES)]) > _HOPELESS


@cache
def shipped_models() -> Models:
    return Models(Trees.load(GATE_FILE, GATE_NAMES), shipped_model())


def needed_score(strictness: Strictness) -> float:
    """The cut as log-odds, rounded so that every machine has the same."""
    return round(float(np.log(CUTS[strictness] / (1 - CUTS[strictness]))), 6)


def reasons(pairs: Pairs, copies: NDArray[np.bool_]) -> NDArray[np.uint8]:
    """The reason that describes each of the scorer's verdicts best."""
    excerpt, much = pairs["length_ratio"] < _EXCERPT, pairs["aligned"] >= MUCH
    most = pairs["share"] > _HALF  # this is the share that is shown beside the reason
    found = np.full(len(pairs), Reason.UNRELATED.value, np.uint8)
    for reason, applies in (  # a later one overrules an earlier one
        (Reason.OTHER_SUBJECT, much),
        (Reason.EXCERPT, much & excerpt),
        (Reason.OTHER_FIGURES, much & (pairs["swapped_figures"] > 1)),
        (Reason.BOILERPLATE, much & (pairs["content"] < MUCH)),
        (Reason.REWRITTEN, copies),
        (Reason.SHARED_TEXT, copies & most),
        (Reason.SAME_TITLE, copies & most & excerpt & (pairs["title_share"] >= TITLES_ALIKE)),
        (Reason.SAME_TEXT, copies & pairs["same_text"]),
    ):
        found[applies] = reason.value
    return found
