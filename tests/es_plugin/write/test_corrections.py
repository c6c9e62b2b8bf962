"""Corrections, and what happens to them as pages arrive, move and go."""

from unittest.mock import patch

import pytest
from msgspec.structs import replace

from onefold.dedup_core import Document, Reason
from onefold.dedup_core.errors import InputError, NotFoundError
from placed import commit
from stories import clusters, copy, embedded_only, id_of, ingest, shown

pytestmark = embedded_only

A, B, X, Y = copy("a"), copy("b", percent=85), copy("x", "second"), copy("y", "third")


@pytest.mark.parametrize("judge", [True, False])
@pytest.mark.parametrize("leaving", ["a", "b"])
def test_exact_copies_of_a_split_page_join_it_whatever_their_ranks(collection, leaving, judge):
    ingest(collection, A, B)
    collection.split([leaving])
    twins = [copy(name) for name in "cde"] + [copy(name, percent=85) for name in "fgh"]
    added = ingest(collection, *twins, judge=judge)
    assert clusters(collection) == ["acde", "bfgh"]
    assert [collection.resolve(one.cluster) for one in added] == [id_of(collection, one.id) for one in added]


def test_a_story_that_a_split_page_is_merged_into_goes_on_folding_its_copies(collection):
    ingest(collection, A, B, X)
    collection.split(["b"])
    collection.merge(["b", "x"])
    ingest(collection, copy("z", "second", 90), copy("c"))
    assert clusters(collection) == ["ac", "bxz"]


def test_undo_takes_back_one_merge_of_two(collection):
    ingest(collection, A, X, Y)
    before = [id_of(collection, name) for name in "axy"]
    first, _ = collection.merge(["a", "x"]), collection.merge(["a", "y"])
    assert collection.undo(first).documents == ("a", "x")
    assert clusters(collection) == ["ay", "x"]
    assert [id_of(collection, name) for name in "ax"] == before[:2]
    with pytest.raises(InputError, match="was undone"):
        collection.undo(first)
    with pytest.raises(NotFoundError, match="no correction"):
        collection.undo("nonsense")


def test_merging_two_pinned_clusters_leaves_the_later_pin(collection):
    ingest(collection, A, B, X, copy("z", "second", 85))
    collection.pin("z")
    collection.pin("b")
    merge = collection.merge(["a", "x"])
    assert [entry.id for entry in collection.store.scan("any") if entry.pinned] == ["b"]
    collection.undo(merge)
    assert shown(collection) == "bz"


def test_corrections_wait_for_a_page_that_is_absent_and_a_copy_carries_them_meanwhile(collection):
    ingest(collection, A, B, X)
    collection.split(["b"])
    collection.merge(["a", "x"])
    ingest(collection, copy("c"))
    collection.pin("a")
    assert collection.remove(["a", "unknown"]) == ["a"]
    assert clusters(collection) == ["b", "cx"]
    collection.remove(["b", "c"])
    ingest(collection, A, B)
    assert (clusters(collection), shown(collection), len(collection.corrections())) == (["ax", "b"], "ab", 3)


@pytest.mark.parametrize("stored_first", [True, False])
def test_a_moved_page_takes_its_corrections_and_its_id_along(collection, stored_first):
    ingest(collection, A, B, X, Y)
    collection.merge(["x", "a"])
    collection.pin("x")
    alone, moved = id_of(collection, "y"), [copy("m", "second"), copy("n", "third")]
    collection.add(moved if stored_first else [])
    assert [collection.move({"x": "m", "y": "n"}) for _ in range(2)] == [["x", "y"], []]
    collection.add(moved)
    assert (clusters(collection), shown(collection), id_of(collection, "n")) == (["abm", "n"], "mn", alone)
    assert [made.documents for made in collection.corrections()] == [("m", "a"), ("m",)]


def test_a_redirect_to_an_unrelated_page_hands_nothing_on(collection):
    ingest(collection, A, B, X, Y)
    collection.merge(["a", "x"])
    collection.delete(["b"])
    collection.move({"x": "y", "b": "y"})
    assert clusters(collection) == ["a", "y"]


def test_a_missing_page_stops_representing_even_if_pinned(collection):
    ingest(collection, A, B)
    collection.pin("a")
    collection.mark_missing(["a"])
    collection.recluster()
    assert shown(collection) == "b"
    assert ingest(collection, A)[0].unchanged
    assert shown(collection) == "a"


def test_a_deleted_page_stays_away_from_crawls_and_undo_restores_it_as_it_is_now(collection):
    ingest(collection, A, B)
    collection.delete(["a"])
    newer = replace(A, title="Newer")
    assert ingest(collection, newer, skip_deleted=True)[0].deleted
    collection.add([replace(newer, id="m")])
    collection.move({"a": "m"})
    assert clusters(collection) == ["b"]
    collection.undo(collection.deletion("m"))
    assert (collection.document("m").title, collection.corrections()) == ("Newer", [])
    assert not list(collection.store.rows("deleted"))


def test_adding_a_deleted_document_on_purpose_lifts_its_deletion_alone(collection):
    ingest(collection, A, B, X)
    collection.delete(["a", "x"])
    ingest(collection, A)
    assert (clusters(collection), [made.documents for made in collection.corrections()]) == (["ab"], [("x",)])


def test_an_answer_of_different_lets_each_other_member_follow_its_like(collection):
    ingest(collection, A, B, copy("c"), copy("d", percent=84))
    collection.separate("b", "a")
    assert clusters(collection) == ["ac", "bd"]
    assert collection.explain("c", "d").reason == Reason.SPLIT


NEAR_B = copy("c", percent=84)


def test_same_then_different_both_hold(collection):
    ingest(collection, A, B, NEAR_B)
    collection.merge(["a", "b"])
    collection.separate("a", "c")
    assert clusters(collection) == ["ab", "c"]
    for strictness in "strictest", "loosest":
        collection.recluster({"strictness": strictness})
        assert (clusters(collection), [made.overruled for made in collection.corrections()]) == (
            ["ab", "c"],
            [False] * 2,
        )


def test_the_newer_of_two_contradicting_corrections_holds_and_the_older_is_shown_as_overruled(collection):
    ingest(collection, A, B, X)
    collection.separate("a", "b")
    collection.merge(["a", "x"])
    last = collection.merge(["b", "x"])
    assert (clusters(collection), [made.overruled for made in collection.corrections()]) == (
        ["abx"],
        [True, False, False],
    )
    collection.undo(last)
    assert (clusters(collection), [made.overruled for made in collection.corrections()]) == (["ax", "b"], [False] * 2)


def test_undoing_the_first_of_two_splits_puts_that_page_back_with_the_story(collection):
    ingest(collection, A, B, NEAR_B)
    first = collection.split(["b"])
    collection.split(["c"])
    assert clusters(collection) == ["a", "b", "c"]
    collection.undo(first)
    assert clusters(collection) == ["ab", "c"]


def test_a_split_takes_the_very_text_along_and_decides_nothing_about_the_rest(collection):
    ingest(collection, A, B, NEAR_B, copy("d", percent=85), copy("e"))
    collection.split(["b"])
    assert clusters(collection) == ["ace", "bd"]
    assert len(collection.corrections()[0].others) == 1


def test_a_split_leaves_the_very_text_if_the_representative_has_it(collection):
    ingest(collection, copy("a", published="2020-01-01"), copy("d"), copy("e"), B)
    collection.split(["d"])
    ingest(collection, copy("f"))
    assert clusters(collection) == ["abef", "d"]


def test_a_merge_with_any_member_that_stayed_overrules_a_split(collection):
    ingest(collection, A, B, NEAR_B, copy("d", percent=95))
    collection.split(["b"])
    collection.merge(["b", "c"])
    assert (clusters(collection), [made.overruled for made in collection.corrections()]) == (["abcd"], [True, False])


def test_a_split_overrules_an_older_merge_and_leaves_the_partner(collection):
    ingest(collection, A, B, NEAR_B)
    collection.merge(["b", "c"])
    collection.split(["b"])
    assert clusters(collection) == ["ac", "b"]


@pytest.mark.parametrize("removed_first", [False, True])
def test_corrections_and_ids_stay_with_the_story_when_an_address_carries_another(collection, removed_first):
    ingest(collection, A, B, X)
    given = id_of(collection, "a"), id_of(collection, "x")
    collection.merge(["a", "x"])
    collection.pin("a")
    collection.remove(["a"] * removed_first)
    ingest(collection, copy("a", "third"))
    assert clusters(collection) == ["a", "bx"]
    assert {collection.resolve(cluster) for cluster in given} == {id_of(collection, "b")}
    assert [(made.kind, made.documents) for made in collection.corrections()] == [("same", ("b", "x"))]
    assert not collection.find("a").pinned


def test_the_id_of_a_lone_page_does_not_lead_to_the_next_story_at_its_address(collection):
    (first,) = ingest(collection, A)
    ingest(collection, copy("a", "second"))
    with pytest.raises(NotFoundError):
        collection.resolve(first.cluster)


@pytest.mark.parametrize("stored_first", [False, True])
def test_an_erased_page_stays_away_when_it_moves_but_takes_no_other_page_with_it(collection, stored_first):
    ingest(collection, A, X, Y)
    collection.delete(["a", "x"], erase=True)
    collection.add([copy("m")] * stored_first)
    collection.move({"a": "m", "x": "y"})
    assert ingest(collection, copy("m"), skip_deleted=True)[0].deleted
    assert (clusters(collection), list(collection.store.rows("deleted"))) == (["y"], [])


def test_an_erased_record_without_an_id_stays_away_when_only_another_field_changes(collection):
    monday, tuesday = (Document(f"doc-{day}", A.text, extra={"scraped": day}) for day in ("monday", "tuesday"))
    ingest(collection, monday)
    collection.delete([monday.id], erase=True)
    added = ingest(collection, tuesday, Document("own id", A.text), skip_deleted=True)
    assert [one.deleted for one in added] == [True, False]


@pytest.mark.parametrize("correct", [lambda c: c.split(["b"]), lambda c: c.separate("a", "b"), lambda c: c.pin("b")])
def test_a_copy_joins_a_corrected_cluster_without_loading_it(collection, correct):
    ingest(collection, A, B, *(copy(f"n{number}", percent=95) for number in range(200)))
    correct(collection)
    read = []
    entries = collection.store.entries
    with patch.object(collection.store, "entries", lambda *asked: read.extend(found := entries(*asked)) or found):
        (added,) = collection.add([copy("z", percent=94)])
    assert added.cluster == id_of(collection, "a")
    assert len(read) < 80


@pytest.mark.parametrize(("old", "new", "expected"), [("b", "c", ["ac"]), ("b", "a", ["ac"]), ("a", "b", ["b", "c"])])
def test_a_redirect_across_a_split_hands_nothing_on(collection, old, new, expected):
    ingest(collection, A, B, copy("c", percent=95))
    commit(collection.store, updated=[replace(collection.find(name), crawled="2020-02-02") for name in "abc"])
    collection.split(["b"])
    collection.move({old: new})
    assert clusters(collection) == expected


def test_a_page_that_moves_to_a_former_address_of_another_story_inherits_none_of_its_corrections(collection):
    ingest(collection, copy("a"), copy("x", "second"), copy("y", "third"))
    collection.merge(["a", "x"])
    collection.remove(["a"])
    collection.move({"y": "a"})
    ingest(collection, copy("a", "third"))
    assert clusters(collection) == ["a", "x"]
