"""Corrections that format 2 logged keep their effect."""

import pytest

from onefold.es_plugin import Collection
from onefold.es_plugin.storage.encoding import as_json
from onefold.es_plugin.storage.log import Event
from onefold.es_plugin.upgrade.former import Former, former_entry
from onefold.es_plugin.upgrade.migration import migrate
from stories import clusters, copy

PAGES = [copy("a"), copy("b", percent=95), copy("c", percent=90), copy("x", "second"), copy("y", "third")]


@pytest.fixture
def collection(tmp_path):
    with Collection(tmp_path / "store.db") as opened:
        yield opened


def upgrade(collection, old_clusters, *events):
    collection.store.write_rows("log", {str(number): as_json(event) for number, event in enumerate(events, 1)})
    fields = {"url": "", "title": "", "published": "", "crawled": "2020-02-02"}
    documents = [
        Former(page, former_entry(as_json(fields | {"id": page.id, "placement": {"cluster": cluster}})))
        for cluster in old_clusters
        for page in PAGES
        if page.id in cluster
    ]
    migrate(collection.store, documents, 2, lambda _: None)


def test_a_split_that_a_merge_took_back_stays_overruled_until_the_merge_is_undone(collection):
    upgrade(collection, ["abc"], Event("different", ("c",), ("a", "b")), Event("same", ("c", "b")))
    assert clusters(collection) == ["abc"]
    collection.undo(2)
    assert clusters(collection) == ["ab", "c"]


def test_a_stand_in_carries_the_merges_that_were_made_between_two_absences(collection):
    upgrade(
        collection, ["bxy"], Event("same", ("a", "x")), Event("replaced", ("a",), ("b",)), Event("same", ("a", "y"))
    )
    assert clusters(collection) == ["bxy"]


@pytest.mark.parametrize("erased", [False, True])
def test_a_deleted_page_that_redirects_to_the_front_page_does_not_delete_it(collection, erased):
    collection.store.write_rows("removed", {"a": as_json({"cluster": "b", "named_in": 1, "crawled": "2020-02-02"})})
    collection.store.write_rows("deleted", {} if erased else {"a": as_json(PAGES[0])})
    upgrade(collection, ["b", "x"], Event("deleted", ("a",), time="2021-03-03T00:00:00Z"))
    collection.move({"a": "x"})
    assert clusters(collection) == ["b", "x"]
    collection.move({"a": "b"})  # an erased text cannot be recognised
    assert clusters(collection) == (["b", "x"] if erased else ["x"])
