"""Measures chosen pairs of a pool in full, to learn from them or to try on them what was learned."""

from collections.abc import Iterable, Sequence

import numpy as np

from onefold.dedup_core.clusters.judged import VERDICT
from onefold.dedup_core.clusters.overruling import fetch_pairs, learnable
from onefold.dedup_core.clusters.pool import Pool
from onefold.dedup_core.judge.features import PAIR
from onefold.dedup_core.learning.fields import differing_fields
from onefold.dedup_core.learning.inputs import Flags, Measured


def measure_pairs(pool: Pool, chosen: Sequence[tuple[int, Iterable[int], int]]) -> tuple[Measured, Flags]:
    """Each of `chosen` is a shorter document, its neighbours, and a longer document. The pool has learned nothing.

    Also returns which of the verdicts learning can change.
    """
    shorters, longers = [one[0] for one in chosen], [one[2] for one in chosen]
    documents = fetch_pairs(pool.documents, shorters, longers)
    verdicts, pairs = np.zeros(len(chosen), VERDICT), np.zeros(len(chosen), PAIR)
    for row, one in enumerate(chosen):
        verdicts[row], pairs[row : row + 1] = pool.evidence(*one)
    measured = Measured.of(pairs, documents, verdicts)
    conflicts = pool.conflicts(np.array(shorters), np.array(longers))
    other_fields = np.array([bool(differing_fields(*pair)) for pair in documents], np.bool_)
    return measured, learnable(verdicts) & ~conflicts & (other_fields | ~measured.identical)
