"""Boosted decision trees as a data file, and the kernels that evaluate them.

Scoring only compares numbers and adds them in a fixed order, so a score is the same on every machine.
"""

from collections.abc import Sequence
from pathlib import Path
from typing import Self

import msgspec
import numpy as np
from numpy.typing import ArrayLike, NDArray

from onefold.dedup_core.errors import OnefoldError
from onefold.dedup_core.jit import lean_kernel

Floats = NDArray[np.float64]
Indexes = NDArray[np.uint32]
ROWS_AT_ONCE = 64  # rows that go down a tree together: they stay in the processor's cache, and their steps overlap


class TreeFile(msgspec.Struct):
    """The nodes of all trees, as columns.

    A row goes from a node to `left + 1` if its `feature` is over `threshold`, and else to `left`. A leaf is
    its own `left`. A leaf's `value` is added to the score; an inner node's is the mean of the training rows below it.
    """

    features: list[str]
    roots: list[int]
    depths: list[int]
    feature: list[int]
    threshold: list[float]
    left: list[int]
    value: list[float]


class Trees:
    """A model that scores rows whose columns are `features`."""

    def __init__(self, file: TreeFile) -> None:
        self.features = tuple(file.features)
        roots, depths, feature, left = (
            np.array(column, np.uint32) for column in (file.roots, file.depths, file.feature, file.left)
        )
        threshold = np.where(left == np.arange(len(left)), np.inf, file.threshold)
        self.arrays = (roots, depths, feature, threshold, left, np.array(file.value, np.float64))

    @classmethod
    def load(cls, path: Path, features: Sequence[str]) -> Self:
        """`features` names the columns that the caller computes, which must be those that the model was trained on."""
        trees = cls(msgspec.json.decode(path.read_bytes(), type=TreeFile))
        if trees.features != tuple(features):
            raise OnefoldError(f"{path} was trained on other features than the code computes: train it again")
        return trees

    def scores(self, rows: ArrayLike) -> Floats:
        """The sum of the trees for each row. For a classifier that is the log-odds."""
        table = np.ascontiguousarray(rows, np.float64)
        if table.ndim != 2 or table.shape[1] != len(self.features):
            raise ValueError(f"rows of {len(self.features)} features are needed, not an array of shape {table.shape}")
        scores = np.zeros(len(table))
        _add_scores(table, *self.arrays, np.empty(ROWS_AT_ONCE, np.uint32), scores)
        return scores

    def probabilities(self, rows: ArrayLike) -> Floats:
        return probability(self.scores(rows))

    def contributions(self, row: Sequence[float]) -> dict[str, float]:
        """How far each feature moved the row's score from the mean score: each split is credited with its step."""
        roots, _, feature, threshold, left, value = (array.tolist() for array in self.arrays)
        moved = dict.fromkeys(self.features, 0.0)
        for node in roots:
            while left[node] != node:
                child = left[node] + bool(row[feature[node]] > threshold[node])
                moved[self.features[feature[node]]] += value[child] - value[node]
                node = child
        return moved


def probability(log_odds: Floats) -> Floats:
    """Machines may differ in the last bit of this, so a decision that must not differ is made on the log-odds."""
    return 0.5 + 0.5 * np.tanh(log_odds / 2)


@lean_kernel
def _add_scores(
    rows: Floats,
    roots: Indexes,
    depths: Indexes,
    feature: Indexes,
    threshold: Floats,
    left: Indexes,
    value: Floats,
    nodes: Indexes,
    scores: Floats,
) -> None:
    """Every row takes as many steps as the tree is deep, waiting at its leaf, so there is no branch to mispredict."""
    for start in range(0, len(rows), len(nodes)):
        batch, totals = rows[start : start + len(nodes)], scores[start : start + len(nodes)]
        for tree in range(len(roots)):
            nodes[: len(batch)] = roots[tree]
            for _ in range(depths[tree]):
                for row in range(len(batch)):
                    node = nodes[row]
                    nodes[row] = left[node] + np.uint32(batch[row, feature[node]] > threshold[node])
            for row in range(len(batch)):
                totals[row] += value[nodes[row]]
