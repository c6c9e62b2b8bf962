"""Dropping a copy loses nothing."""

import pytest
from msgspec.structs import replace

from stories import clusters, copy, embedded_only, id_of, ingest, shown

pytestmark = embedded_only

KEPT = copy("a", published="2026-03-02", extra={"price": 9})
LATER = replace(copy("b", published="2026-03-03", extra={"price": 5}), text=KEPT.text.upper())
LATEST = copy("c", published="2026-03-04", extra={"price": 7})


@pytest.fixture
def dropping(collection):
    added = ingest(collection, KEPT, LATER, LATEST, drop_copies=True)
    assert [one.dropped_for for one in added] == ["", "a", "a"]
    return collection


def everything(collection):
    return {document.id: (document, keeper) for _, document, keeper in collection.export_documents()}


def test_a_dropped_copy_is_exported_whole_in_its_cluster(dropping):
    ingest(dropping, LATER, drop_copies=True)
    assert clusters(dropping) == ["a"]
    assert everything(dropping) == {"a": (KEPT, ""), "b": (LATER, "a"), "c": (LATEST, "a")}
    assert {row.cluster for row, _, _ in dropping.export_documents()} == {id_of(dropping, "a")}
    assert (list(dropping.dropped()), dropping.document("b")) == ([(LATER, "a"), (LATEST, "a")], LATER)


def test_a_copy_that_would_represent_is_not_dropped(dropping):
    assert not ingest(dropping, copy("d", published="2026-03-01"), drop_copies=True)[0].dropped_for
    assert shown(dropping) == "d"


@pytest.mark.parametrize(
    "act",
    [
        lambda collection: collection.delete(["a"]),
        lambda collection: collection.remove(["a"]),
        lambda collection: collection.mark_missing(["a"]),
        lambda collection: collection.add([copy("a", "second")]),
        lambda collection: collection.add([replace(KEPT, published="2026-04-01")]),
        lambda collection: collection.recluster({"prefer_by": "price"}),
        lambda collection: collection.pin("b"),
    ],
    ids=["deleted", "removed", "missing", "rewritten", "redated", "preferred", "pinned"],
)
def test_a_dropped_copy_comes_to_represent_the_story_under_its_id(dropping, act):
    before = id_of(dropping, "a")
    act(dropping)
    found = everything(dropping)
    assert (found["b"], found["c"][0], id_of(dropping, "b")) == ((LATER, ""), LATEST, before)
    assert "b" in shown(dropping)
    assert found["c"][1] in found  # still dropped


def test_a_dropped_copy_can_change_go_or_be_deleted(dropping):
    ingest(dropping, copy("b", "second"), drop_copies=True)
    assert dropping.delete(["c"]) == ["c"]
    assert (clusters(dropping), list(dropping.dropped())) == (["a", "b"], [])
    ingest(dropping, copy("d"), drop_copies=True)
    assert dropping.remove(["d"]) == ["d"]
    assert everything(dropping).keys() == {"a", "b"}


def test_a_deleted_page_that_redirects_to_a_dropped_front_page_does_not_delete_it(dropping):
    ingest(dropping, copy("x", "second"))
    dropping.delete(["x"])
    dropping.move({"x": "b"})
    assert (everything(dropping)["b"], dropping.deletion("b")) == ((LATER, "a"), "")


def test_a_dropped_copy_is_stored_when_a_corrected_page_moves_to_it(dropping):
    ingest(dropping, copy("d", percent=90))
    dropping.pin("d")
    dropping.move({"d": "b"})
    assert shown(dropping) == "b"


def test_no_text_is_kept_for_undo_once_a_deleted_page_is_restored_as_a_dropped_copy(dropping):
    dropping.delete(["b"])
    assert ingest(dropping, LATER, drop_copies=True)[0].dropped_for == "a"
    assert not list(dropping.store.rows("deleted"))


def test_a_dropped_copy_that_changes_with_its_keeper_takes_no_merge_to_its_new_story(dropping):
    ingest(dropping, copy("x", "second"))
    dropping.merge(["a", "x"])
    ingest(dropping, copy("a", "third"), copy("b", "fourth"), drop_copies=True)
    assert not any({"b", "x"} <= set(cluster) for cluster in clusters(dropping))


def test_a_dropped_copy_that_is_edited_as_its_keeper_gets_another_story_keeps_the_cluster_id(collection):
    cluster = ingest(collection, KEPT, LATER, drop_copies=True)[0].cluster
    ingest(collection, copy("a", "second"), copy("b", percent=90))
    assert id_of(collection, "b") == cluster
