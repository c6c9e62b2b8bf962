"""Trains boosted trees with LightGBM, reproducibly, and exports them in the format of `onefold.dedup_core.trees`."""

from collections import deque
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import lightgbm
import msgspec
import numpy as np
from numpy.typing import ArrayLike

from onefold.dedup_core.trees import TreeFile, Trees

REPRODUCIBLE = {"num_threads": 1, "deterministic": True, "force_col_wise": True, "seed": 1, "verbose": -1}
VALUE_DECIMALS = 5  # keeps the file small; a thousand trees' rounding moves a score by under 0.005
CHECKED_ROWS = 1000


def train(
    rows: ArrayLike,
    labels: ArrayLike,
    features: Sequence[str],
    *,
    trees: int,
    weights: ArrayLike | None = None,
    **parameters: Any,
) -> TreeFile:
    """A classifier of labels from 0 to 1. `parameters` are LightGBM's; `max_depth` sets the time to score."""
    table = np.asarray(rows)
    if np.isnan(table).any():
        raise ValueError("a feature is NaN: give unknown values a number outside the feature's range, such as -1")
    parameters = {"objective": "cross_entropy", "use_missing": False} | REPRODUCIBLE | parameters
    booster = lightgbm.train(parameters, lightgbm.Dataset(table, np.asarray(labels), weight=weights), trees)
    file = export(booster, features)
    sample = table[:: max(len(table) // CHECKED_ROWS, 1)]
    np.testing.assert_allclose(Trees(file).scores(sample), booster.predict(sample, raw_score=True), atol=0.005)
    return file


def export(booster: lightgbm.Booster, features: Sequence[str]) -> TreeFile:
    """Numbers each tree's nodes breadth first, which puts a node's two children side by side."""
    file = TreeFile(list(features), [], [], [], [], [], [])
    for tree in booster.dump_model()["tree_info"]:
        file.roots.append(len(file.left))
        waiting, depth = deque([(tree["tree_structure"], 0)]), 0
        while waiting:
            node, depth = waiting.popleft()
            is_leaf = "leaf_value" in node
            file.feature.append(node.get("split_feature", 0))
            file.threshold.append(node.get("threshold", 0))
            file.value.append(round(node["leaf_value" if is_leaf else "internal_value"], VALUE_DECIMALS))
            file.left.append(len(file.left) + (0 if is_leaf else len(waiting) + 1))
            if not is_leaf:
                waiting += [(node["left_child"], depth + 1), (node["right_child"], depth + 1)]
        file.depths.append(depth)
    return file


def save(file: TreeFile, path: Path) -> None:
    path.write_bytes(msgspec.json.encode(file) + b"\n")
