"""Measures chosen pairs of a pool in full, to learn from them or to try on them what was learned."""

from collections.abc import Sequence

import numpy as np

from onefold.dedup_core.clusters.overruling import fetch_pairs, learnable
from onefold.dedup_core.clusters.pool import AskedPair, Pool
from onefold.dedup_core.learning.fields import differing_fields
from onefold.dedup_core.learning.inputs import Flags, Measured


def measure_pairs(pool: Pool, chosen: Sequence[AskedPair]) -> tuple[Measured, Flags]:
    """Also returns which of the verdicts learning can change. The pool must have learned nothing."""
    shorters, longers = [one[0] for one in chosen], [one[2] for one in chosen]
    documents = fetch_pairs(pool.documents, shorters, longers)
    verdicts, pairs = pool.judge_pairs(chosen)
    measured = Measured.of(pairs, documents, verdicts)
    conflicts = pool.conflicts(np.array(shorters), np.array(longers))
    other_fields = np.array([bool(differing_fields(*pair)) for pair in documents], np.bool_)
    return measured, learnable(verdicts) & ~conflicts & (other_fields | ~measured.identical)
