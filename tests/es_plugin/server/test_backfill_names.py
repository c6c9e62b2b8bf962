"""A backfilled index behind an alias, rolled over, restored from a snapshot, or copied."""

import json

import pytest

from onefold.dedup_core.errors import StoreError
from onefold.es_plugin.backfill.job import Backfill
from onefold.es_plugin.backfill.removal import remove_backfill
from onefold.es_plugin.collection import Collection
from onefold.es_plugin.foreign.binding import side_indexes
from onefold.es_plugin.search.foreign import ForeignSearcher
from owners import (
    COPIES,
    DAY,
    FIELDS,
    LABELS,
    article,
    backfill,
    cluster_ids,
    copies,
    fill,
    labelled_copies,
    onefold,
    send,
    sources,
)
from servers import call, unused_index

SPLIT = [COPIES[0], ["2-1", "2-2"], *COPIES[2:]]


@pytest.fixture
def name(address):
    return address.rpartition("/")[2]


def backfill_and_split(address):
    backfill(address, **LABELS)
    with Collection(address) as collection:
        collection.split(["2-0"])


def test_clusters_span_an_alias_through_a_rollover(server, address, name):
    with unused_index(server, f"{name}-000001") as first, unused_index(server, f"{name}-000002") as second:
        fill(first)
        backfill_and_split(first)
        call("PUT", f"{first}/_alias/{name}", {"is_write_index": True})
        assert copies(address) == SPLIT
        call("POST", f"{address}/_rollover", {"mappings": {"properties": DAY}})
        with ForeignSearcher(address, **FIELDS) as searcher:
            assert searcher.search("storm vaccum").total == 6
        call("PUT", f"{first}/_settings", {"blocks.write": True})
        send(address, {"0-1": article(0, 1), "1-0": article(8)})  # an `_id` that the first index has too
        with pytest.raises(StoreError, match="run `onefold backfill`"):
            copies(address)

        assert list(backfill(address).unlabelled) == [f"{name}-000001"]
        assert copies(address) == [["0-0", "0-1"], *SPLIT]
        assert sources(second)["0-1"]["onefold"]["cluster"] == sources(first)["0-0"]["onefold"]["cluster"]
        with Collection(address) as collection:
            assert collection.search("storm").total == 8
            assert collection.document(f"{name}-000002/1-0").title == article(8)["headline"]
        for refused in Backfill, remove_backfill, copies:
            with pytest.raises(StoreError, match=f"'{name}'.*give that name"):
                refused(second)

        call("DELETE", first)
        with Collection(address) as collection:
            collection.delete(["1-0"])
        assert "1-0" in sources(second)  # which is another document
        assert (backfill(address).removed, len(cluster_ids(address))) == (11, 2)
        remove_backfill(address)


def test_without_labels_an_alias_has_the_clusters_of_its_index_and_keeps_them(server, address, name):
    with unused_index(server, f"{name}-000001") as first, unused_index(server, f"{name}-000002"):
        fill(first)
        backfill(first, **FIELDS)
        call("PUT", f"{first}/_alias/{name}", {"is_write_index": True})
        with Collection(address) as collection:
            collection.split(["2-0"])
        call("POST", f"{address}/_rollover", {"mappings": {"properties": DAY}})
        send(address, {"0-1": article(0, 1)})
        backfill(address)
        assert (copies(address), copies(first)) == ([["0-0", "0-1"], *SPLIT], SPLIT)


def test_an_alias_that_moves_to_a_reindexed_copy_keeps_ids_and_corrections(server, address, name):
    with unused_index(server) as old, unused_index(server) as new:
        fill(old)
        call("PUT", f"{old}/_alias/{name}", {"filter": {"bool": {"must_not": {"ids": {"values": ["0-0"]}}}}})
        backfill_and_split(address)
        before = cluster_ids(address)
        assert "0-0" not in before and "onefold" not in sources(old)["0-0"]
        fill(new, sources(address))  # as `_reindex` does: the labels come along, but not their mapping
        call("DELETE", old)
        call("PUT", f"{new}/_alias/{name}")
        with Collection(address) as collection:
            assert collection.search("storm").total == 6
        assert (backfill(address).read, cluster_ids(address), labelled_copies(new)) == (0, before, SPLIT)


def test_a_restored_snapshot_works_or_says_what_is_missing(server, address, name):
    fill(address)
    backfill_and_split(address)
    before, snapshot = cluster_ids(address), f"{server}/_snapshot/{name}/one"
    call("PUT", f"{server}/_snapshot/{name}", {"type": "fs", "settings": {"location": name}})
    call("PUT", f"{snapshot}?wait_for_completion=true", {"indices": name, "include_global_state": False})

    def restore(target):
        renaming = {"rename_pattern": name, "rename_replacement": target.rpartition("/")[2]}
        call("POST", f"{snapshot}/_restore?wait_for_completion=true", renaming)

    with unused_index(server) as copy, unused_index(server) as orphan:
        restore(copy)
        assert "run `onefold backfill`" in onefold("export", "--store", copy, exit_code=1).stderr
        assert json.loads(onefold("search", "storm", "--json", "--store", copy).stdout)["total"] == 6
        call("DELETE", f"{copy}/_doc/0-0")
        assert "corrections of" in onefold("backfill", "--store", copy).stderr
        assert cluster_ids(copy) == {id: cluster for id, cluster in before.items() if id != "0-0"}
        remove_backfill(copy)
        assert cluster_ids(address) == before

        # In its own place, where the next write gets a sequence number that the lost one had.
        send(address, {"0-0": article(9)})
        backfill(address)
        call("POST", f"{address}/_close")
        restore(address)
        send(address, {"0-0": article(3, 1)})
        backfill(address)
        assert copies(address) == [["0-0", "3-0"], *SPLIT]

        call("DELETE", f"{server}/{side_indexes(name).sources}")
        call("DELETE", f"{address}/_doc/0-0")
        assert (backfill(address).removed, copies(address)) == (1, SPLIT)

        remove_backfill(address)
        restore(orphan)
        assert side_indexes(name).catalog in onefold("export", "--store", orphan, exit_code=1).stderr
        assert "are missing" in onefold("backfill", "--store", orphan).stderr
        assert labelled_copies(orphan) == COPIES
    call("DELETE", f"{server}/_snapshot/{name}")
