"""The verdicts on a pool's pairs, as an array and one by one."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from onefold.dedup_core.judge import rules
from onefold.dedup_core.verdict import Reason

Verdicts = NDArray[Any]  # of `VERDICT`
CERTAIN = 100.0  # the score of a rule's verdict, beyond any that the scorer gives


class Judged(NamedTuple):
    """One verdict."""

    reason: int
    close: bool  # the two may bear on each other's verdicts
    share: float  # of the shorter text that the longer has
    score: float  # the log-odds of a copy
    cover: float  # the share with the gaps of edited words closed
    probability: float
    rule: int  # its number in `rules.RULES`, or `rules.NO_RULE`
    skipped: bool = False  # it was not decided, because the document has likelier copies or the gate found it hopeless


VERDICT = np.dtype({"names": Judged._fields, "formats": ("u1", "?", "f4", "f4", "f4", "f4", "u1", "?")}, align=True)
UNRELATED = Judged(Reason.UNRELATED, False, 0.0, -CERTAIN, 0.0, 0.0, rules.NO_RULE)
