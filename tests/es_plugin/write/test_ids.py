"""A cluster id that was given out keeps leading to its story."""

import json
from unittest.mock import patch

import pytest

from onefold.dedup_core import cluster
from onefold.dedup_core.errors import NotFoundError
from onefold.es_plugin import Searcher
from onefold.es_plugin.upgrade.former import Former, former_entry
from onefold.es_plugin.upgrade.migration import migrate
from onefold.es_plugin.write import writer
from stories import clusters, copy, embedded_only, id_of, ingest, shown

pytestmark = embedded_only


@pytest.mark.parametrize("judge", [True, False])
def test_longer_copies_that_arrive_later_take_the_id_that_is_there(collection, judge):
    (first,) = ingest(collection, copy("a", percent=80))
    later = ingest(collection, copy("b"), copy("c"), copy("d", percent=90), judge=judge)
    assert {id_of(collection, name) for name in "abcd"} == {first.cluster}
    assert {collection.resolve(added.cluster) for added in later} == {first.cluster}
    assert {Searcher(collection.store).cluster(added.cluster).id for added in later} == {first.cluster}


def test_one_load_in_any_batches_gives_the_ids_of_dedupe_and_rewrites_only_the_copies(collection):
    documents = [copy(f"{plot}{percent}", plot, percent) for percent in (80, 100, 90) for plot in "xy"]
    for start in (0, 3):
        collection.add(documents[start : start + 3], judge=False)
    assert collection.settle() == 4
    assert set(collection.export()) == set(cluster(documents))


def test_the_larger_part_keeps_the_id_even_without_the_page_that_founded_it(collection):
    ingest(collection, copy("a"))
    ingest(collection, copy("b", percent=90), copy("c", percent=80))
    before = id_of(collection, "a")
    split = collection.split(["a"])
    parted = id_of(collection, "a")
    assert id_of(collection, "b") == before != parted
    collection.undo(split)
    assert id_of(collection, "a") == collection.resolve(parted) == before


def test_of_two_the_page_that_stays_keeps_the_id(collection):
    ingest(collection, copy("a"), copy("b", percent=90))
    before = id_of(collection, "b")
    collection.split(["a"])
    assert id_of(collection, "b") == before


def test_undoing_a_merge_gives_each_story_its_id_back_whichever_has_grown(collection):
    ingest(collection, copy("a"), copy("b"), copy("x", "second"))
    before = id_of(collection, "a"), id_of(collection, "x")
    merge = collection.merge(["x", "a"])
    assert collection.resolve(before[1]) == id_of(collection, "x") == before[0]
    ingest(collection, copy("y", "second"), copy("z", "second"))
    collection.undo(merge)
    assert (id_of(collection, "a"), id_of(collection, "x")) == before


@pytest.mark.parametrize("judge", [True, False])
def test_the_id_stays_with_the_story_when_its_page_becomes_another(collection, judge):
    (first,) = ingest(collection, copy("a"))
    (second,) = ingest(collection, copy("b", percent=90), judge=False)
    rewritten, new = ingest(collection, copy("a", "second"), copy("c", "second"), judge=judge)
    assert collection.resolve(first.cluster) == collection.resolve(second.cluster) == id_of(collection, "b")
    assert collection.resolve(rewritten.cluster) == collection.resolve(new.cluster) == id_of(collection, "a")
    assert clusters(collection) == ["ac", "b"]


def test_ids_outlast_deletions_until_the_story_is_gone_and_come_back_with_it(collection):
    given = [added.cluster for added in ingest(collection, copy("a"), copy("b"), copy("c"), judge=False)]
    before = id_of(collection, "a")
    collection.delete(["a", "b"])
    assert {collection.resolve(name) for name in given} == {id_of(collection, "c")} == {before}
    ingest(collection, copy("a", "second"))
    assert {collection.resolve(name) for name in given} == {before} != {id_of(collection, "a")}
    collection.delete(["c"])
    with pytest.raises(NotFoundError, match="no cluster"):
        collection.resolve(before)
    collection.undo(collection.deletion("c"))
    assert {collection.resolve(name) for name in given} == {before}


@pytest.mark.parametrize("goes", [lambda c: c.remove(["b"]), lambda c: c.add([copy("b", "second")])])
def test_an_id_follows_its_page_out_of_a_cluster_and_stays_there_when_the_page_goes(collection, goes):
    ingest(collection, copy("a"), copy("c"), copy("e"), copy("d", percent=90))
    (added,) = ingest(collection, copy("b", percent=80), judge=False)
    collection.split(["d", "b"])
    goes(collection)
    assert collection.resolve(added.cluster) == id_of(collection, "d") != id_of(collection, "a")


def test_a_page_that_returns_takes_no_id_from_the_story_that_it_was_once_merged_with(collection):
    ingest(collection, copy("x", "second"))
    ingest(collection, copy("a"))
    merge = collection.merge(["x", "a"])
    given = id_of(collection, "a")
    collection.remove(["x"])
    collection.undo(merge)
    ingest(collection, copy("x", "second"))
    assert collection.resolve(given) == id_of(collection, "a") != id_of(collection, "x")


def test_ids_outlast_reclustering_apart_and_together(collection):
    ingest(collection, *(copy(name, extra={"town": town}) for name, town in zip("abcde", "XXXYY", strict=True)))
    before = id_of(collection, "a")
    collection.recluster({"distinct": "town"})
    parted = id_of(collection, "d")
    assert (clusters(collection), id_of(collection, "a")) == (["abc", "de"], before)
    collection.recluster({"distinct": ()})
    assert collection.resolve(parted) == id_of(collection, "d") == before


def test_a_cluster_larger_than_a_batch_keeps_its_id_through_a_change_of_core(collection, monkeypatch):
    monkeypatch.setattr(writer, "QUEUE_BATCH", 4)
    ingest(collection, *(copy(name, percent=90) for name in "abcdefghijk"))
    before = id_of(collection, "a")
    ingest(collection, copy("z"), judge=False)
    collection.delete(["z"])
    assert (clusters(collection), id_of(collection, "a")) == (["abcdefghijk"], before)


def test_format_1_ids_and_overrides_are_restored_once(collection):
    def former(document, crawled, cluster, provisional="", **override):
        known = {
            "crawled": crawled,
            "placement": {"cluster": cluster},
            "provisional": provisional,
            "override": override,
        }
        return Former(
            document, former_entry(json.dumps(dict.fromkeys(["id", "url", "title", "published"], "") | known))
        )

    rows = [
        former(copy("a"), "2020-01-01", "main", "early"),
        former(copy("b", percent=90), "2020-01-02", "main", pinned=True),
        former(copy("c", percent=90), "2020-01-02", "left", group="1", split_from="a"),
        former(copy("d", percent=90), "2020-01-02", "also left", group="2", split_from="a"),
        former(copy("x", "second"), "2020-01-03", "merged", group="3"),
        former(copy("y", "third"), "2020-01-03", "merged", "early y", group="3"),
    ]
    for some in rows, []:
        migrate(collection.store, some, 1, print)
    assert [id_of(collection, row.document.id) for row in rows] == [row.entry.placement.cluster for row in rows]
    assert [collection.resolve(name) for name in ("early", "early y")] == ["main", "merged"]
    assert [made.kind for made in collection.corrections()] == ["same", "different", "different", "represents"]
    assert "b" in shown(collection)
    assert collection.find("a").crawled == "2020-01-01"


def test_a_lone_copy_takes_its_cores_id_though_no_cluster_is_loaded(collection):
    ingest(collection, copy("a"))
    with patch.object(collection.store, "entries", wraps=collection.store.entries) as entries:
        ingest(collection, copy("b", percent=80), judge=False)
    assert "cluster" not in {call.args[0] for call in entries.call_args_list}
    assert clusters(collection) == ["ab"]
