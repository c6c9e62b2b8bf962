import pandas as pd
import polars as pl
import pytest

from onefold.crawler.files.frames import cluster_frame
from onefold.dedup_core.errors import InputError
from texts import prose

COLUMNS = {
    "key": [5, 5, None, 8],
    "body": [prose(1), prose(1), None, prose(2)],
    "published": ["14/02/2026", "01/02/2026", None, None],
    "town": ["Ayr", "Oban", None, "Ayr"],
}


@pytest.mark.parametrize(
    "frame", [pd.DataFrame(COLUMNS, index=[3, 3, 1, 0]), pd.DataFrame(COLUMNS).convert_dtypes(), pl.DataFrame(COLUMNS)]
)
def test_a_frame_gets_its_clusters(frame):
    result = cluster_frame(frame, text="body", id="key")
    assert result[list(COLUMNS)].equals(frame) and "cluster" not in frame.columns
    first, second, *others = result["cluster"].to_list()
    assert first == second and len({first, *others}) == 3
    assert result["representative"].to_list() == [False, True, True, True]
    assert cluster_frame(frame, {"distinct": "town"}, text="body")["representative"].all()
    assert cluster_frame(frame, {"distinct": "town"}, text="body", title="town")["representative"].all()
    with pytest.raises(InputError, match=r"no field 'twon'.*'town'"):
        cluster_frame(frame, {"distinct": "twon"}, text="body")
    assert len(cluster_frame(frame.head(0), text="body")) == 0


@pytest.mark.parametrize(
    ("frame", "columns", "message"),
    [
        (pl.DataFrame(COLUMNS), {}, "no field 'text' or 'html'; the fields found are: 'key', 'body'"),
        (pd.DataFrame(COLUMNS), {"text": "body", "title": "name"}, "no field 'name'"),
        (pd.DataFrame(COLUMNS), {"body": "body"}, "no argument 'body'"),
        (pd.DataFrame({"text": ["t"], "cluster": [1]}), {}, "has a column 'cluster' already"),
        (pd.DataFrame({"text": ["t", {"a": 1}]}), {}, "row 1: field 'text' holds"),
        ([{"text": "t"}], {}, "a list is not a data frame"),
        (pd.Series(["t"]), {}, "a Series is not a data frame"),
        (pd.DataFrame({"text": ["t"]}), {"decimal": ","}, "no decimal ',': give one of 'point', 'comma'"),
    ],
)
def test_a_mistake_is_named(frame, columns, message):
    with pytest.raises(InputError, match=message):
        cluster_frame(frame, **columns)


def test_a_column_that_pandas_has_numbered_can_be_named():
    assert cluster_frame(pd.DataFrame(["A row.", "A row."]), text=0)["cluster"].nunique() == 1
