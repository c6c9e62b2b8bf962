import msgspec
import numpy as np
import pytest

from onefold.dedup_core.errors import OnefoldError
from onefold.dedup_core.trees import ROWS_AT_ONCE, TreeFile, Trees

# Two trees: "size <= 10 ? -1 : (links <= 0.5 ? 2 : -3)", and a single leaf.
FILE = TreeFile(
    features=["size", "links"],
    roots=[0, 5],
    depths=[2, 0],
    feature=[0, 0, 1, 0, 0, 0],
    threshold=[10, 0, 0.5, 0, 0, 0],
    left=[1, 1, 3, 3, 4, 5],
    value=[0, -1, 1, 2, -3, 0.25],
)


def test_scores_follow_the_splits_in_every_batch():
    rows = np.random.default_rng(1).integers(0, 21, (2 * ROWS_AT_ONCE + 3, 2)) / [1, 20]
    expected = [0.25 + (-1 if size <= 10 else 2 if links <= 0.5 else -3) for size, links in rows]
    assert Trees(FILE).scores(rows).tolist() == expected
    assert Trees(FILE).probabilities(rows) == pytest.approx(1 / (1 + np.exp(-np.array(expected))))


def test_contributions_credit_each_split_with_its_step():
    assert Trees(FILE).contributions([11, 0.9]) == {"size": 1, "links": -4}


def test_other_features_than_the_models_are_refused(tmp_path):
    (tmp_path / "model.json").write_bytes(msgspec.json.encode(FILE))
    assert Trees.load(tmp_path / "model.json", ["size", "links"]).scores([[3, 0]]) == [-0.75]
    with pytest.raises(OnefoldError, match="train it again"):
        Trees.load(tmp_path / "model.json", ["links", "size"])
    with pytest.raises(ValueError, match="2 features"):
        Trees(FILE).scores([[1.0]])
