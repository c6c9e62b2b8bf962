"""Settings check themselves, however they are given."""

import pytest

from onefold.dedup_core import Clusterer, Document, Settings, cluster, compare
from onefold.dedup_core.errors import SettingError
from texts import prose


@pytest.mark.parametrize(
    ("given", "message"),
    [
        ({"method": "pat_tree"}, "method = 'pat_tree': choose one of 'default', 'segments', 'pat-tree'"),
        ({"strictness": "harsh"}, "strictness = 'harsh': choose one of 'strictest'"),
        ({"segment_window": 0}, "segment_window = 0: Expected `int` >= 1"),
        ({"segment_targets": ["side"]}, "choose one of 'front'"),
        ({"preferred_sites": [7]}, "preferred_sites = .7.: Expected `str`"),
    ],
)
def test_a_bad_value_is_refused_with_its_remedy(given, message):
    for make in lambda: Settings(**given), lambda: Settings().changed(given), lambda: cluster([], given):
        with pytest.raises(SettingError, match=message):
            make()


def test_text_is_read_as_on_a_command_line():
    assert Settings(preferred_sites="b.example").preferred_sites == ("b.example",)
    assert Settings(preferred_sites="b.example, c.example", segment_window="7") == Settings(
        preferred_sites=["b.example", "c.example"], segment_window=7
    )


@pytest.mark.parametrize("given", [Settings(method="pat-tree"), {"method": "pat-tree"}])
def test_settings_and_mappings_are_taken_alike(given):
    documents = [Document(name, prose(1)) for name in "ab"]
    clusterer = Clusterer(given)
    assert len(set(map(clusterer.add, documents))) == len({row.cluster for row in cluster(documents, given)}) == 1
    assert compare(prose(1), f"{prose(1)} More.", given).reason.name == "LONG_RUN"


def test_what_is_no_settings_is_refused():
    with pytest.raises(SettingError, match="is not settings"):
        cluster([], "strict")
