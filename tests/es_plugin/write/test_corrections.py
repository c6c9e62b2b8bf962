"""Corrections, and what happens to them as pages arrive, move and go."""

from unittest.mock import patch

import pytest
from msgspec.structs import replace

from onefold.dedup_core import Reason
from onefold.dedup_core.errors import InputError, NotFoundError
from onefold.es_plugin import Collection
from onefold.es_plugin.write import corrections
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
    assert [entry.id for entry in collection.store.scan("rank") if entry.pinned] == ["b"]
    collection.undo(merge)
    assert shown(collection) == "bz"


def test_of_two_pins_at_the_same_moment_the_later_holds(collection, address, monkeypatch):
    ingest(collection, A, B, copy("c", percent=80))
    append = corrections.append

    def overtaken(*arguments):
        monkeypatch.setattr(corrections, "append", append)
        with Collection(address) as other:
            other.pin("c")
        return append(*arguments)

    monkeypatch.setattr(corrections, "append", overtaken)
    collection.pin("b")
    assert [entry.id for entry in collection.store.scan("rank") if entry.pinned] == ["b"]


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
    assert not list(collection.store.notes("deleted"))


def test_adding_a_deleted_document_on_purpose_lifts_its_deletion_alone(collection):
    ingest(collection, A, B, X)
    collection.delete(["a", "x"])
    ingest(collection, A)
    assert (clusters(collection), [made.documents for made in collection.corrections()]) == (["ab"], [("x",)])


def interrupt(*_):
    raise KeyboardInterrupt


def test_a_deletion_and_its_undoing_are_finished_after_they_were_cut_short(collection, monkeypatch):
    ingest(collection, A, B)
    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(corrections, "remove_entries", interrupt)
        collection.delete(["a"])
    collection.settle()
    assert clusters(collection) == ["b"]
    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(corrections, "add", interrupt)
        collection.undo(1)
    collection.undo(1)
    assert clusters(collection) == ["ab"]


def test_an_answer_of_different_lets_each_other_member_follow_its_like(collection):
    ingest(collection, A, B, copy("c"), copy("d", percent=84))
    collection.separate("b", "a")
    assert clusters(collection) == ["ac", "bd"]
    assert collection.explain("c", "d").reason == Reason.SPLIT


def test_a_correction_counts_though_its_marks_were_cleared_early_and_its_writer_died(address, collection):
    ingest(collection, copy("a"), copy("b"))
    with Collection(address) as dying:
        write = dying.store.add_note_once

        def overtaken_then_killed(*arguments):
            collection.settle()
            write(*arguments)
            raise KeyboardInterrupt

        dying.store.add_note_once = overtaken_then_killed
        with pytest.raises(KeyboardInterrupt):
            dying.split(["a"])
    collection.settle()
    assert clusters(collection) == ["a", "b"]


def test_a_correction_of_stored_documents_settles_only_before_and_after(collection):
    ingest(collection, copy("a"), copy("b"))
    with patch.object(collection, "settle", wraps=collection.settle) as settle:
        collection.separate("a", "b")
    assert settle.call_count == 2
