"""What every store promises to the write path."""

import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest
from msgspec.structs import replace

from onefold.dedup_core.clusters.membership import Placement, cluster_name
from onefold.dedup_core.errors import NoStoreError
from onefold.dedup_core.judge.profile import Genre
from onefold.dedup_core.settings import Settings
from onefold.dedup_core.verdict import Reason
from onefold.es_plugin.addresses import open_store
from onefold.es_plugin.storage.protocol import Changes, QueueItem
from onefold.es_plugin.storage.settings import change_meta, stored_settings
from placed import commit, put, record, sort_key_of


def found(store, by, values):
    return sorted(entry.id for entry in store.entries(by, values))


def held(store, keys, limit=10):
    return sorted(zip(*store.postings(keys, limit), strict=True))


def test_reading_does_not_create_a_store(address):
    for _ in range(2):
        with pytest.raises(NoStoreError):
            open_store(address)


def test_the_first_settings_win_until_they_are_changed(address, store):
    assert store.meta() == {}
    assert stored_settings(store, Settings(strictness="strict")).strictness == "strict"
    with closing(open_store(address, create=True)) as other:
        assert stored_settings(other, Settings()).strictness == "strict"
        change_meta(other, settings={"strictness": "loose"})
    assert stored_settings(store).strictness == "loose"


def test_another_reader_gets_back_what_was_put(address, store):
    written = record("a", "Text 文本", title="Title", published="2026-03-01T08:30:00Z", core="b", genre=Genre.DIGEST)
    document = replace(written.document, canonical="https://b.example/", extra={"tags": ["x", 1], "by": {"n": None}})
    assert put(store, [replace(written, document=document)]) == []
    with closing(open_store(address)) as reader:
        (entry,) = reader.entries("id", ["a", "unknown"])
        assert entry == written.entry
        assert reader.documents(["a", "unknown"]) == {"a": document}
        assert reader.count() == 1


def test_an_empty_store_answers_every_call(store):
    assert put(store, []) == commit(store, updated=[]) == store.entries("id", []) == list(store.scan("cluster")) == []
    commit(store, deleted=[])
    store.write_rows("dropped", {})
    assert (store.count(), store.documents([]), held(store, []), store.queue(5)) == (0, {}, [], [])


def test_clusters_are_counted(store):
    put(store, [record("a"), record("b", core="a"), record("c")])
    names = [cluster_name(name) for name in "abc"]
    assert (store.cluster_sizes(names), store.cluster_sizes([])) == ({names[0]: 2, names[2]: 1}, {})


def test_writers_take_turns(address, store):
    def count_up(writer):
        for _ in range(5):
            with writer.writing() as write:
                number = int(writer.read_rows("counter", ["n"]).get("n", 0))
                time.sleep(0.01)
                write(Changes(rows={("counter", "n"): str(number + 1)}))

    with closing(open_store(address)) as other, ThreadPoolExecutor(2) as threads:
        list(threads.map(count_up, [store, other]))
    assert store.read_rows("counter", ["n"]) == {"n": "10"}


def test_entries_are_found_by_each_lookup(store):
    put(store, [record("a"), record("b", core="a", group="g"), record("c", group="g")])
    assert found(store, "id", ["a", "c", "a"]) == ["a", "c"]
    assert found(store, "url", ["https://a.example/b"]) == ["b"]
    assert found(store, "sort_key", [sort_key_of("c"), 5]) == ["c"]
    assert found(store, "cluster", [cluster_name("a")]) == ["a", "b"]
    assert found(store, "group", ["g"]) == ["b", "c"]


def test_odd_ids_and_texts_are_kept(store):
    names = ["x" * 3000, "a\0b", "a\0c", "a", 'it\'s "so" {} %s ?/#', "文/档", "007", "7"]
    assert put(store, [record(name, f"Before\0after {name}", title="A\0B") for name in names]) == []
    assert found(store, "id", names) == sorted(names)
    assert store.documents(["a\0b"])["a\0b"].text == "Before\0after a\0b"
    commit(store, deleted=["a\0b"])
    assert store.count() == len(names) - 1


def test_a_replacement_leaves_nothing_of_the_old_document(store):
    put(store, [record("a", "old", keys=[1], sort_key=10), record("b", keys=[1, 2], sort_key=20)])
    put(store, [record("c", keys=[1], sort_key=30)])
    put(store, [record("a", "new", keys=[2], sort_key=11)])
    (new,) = store.entries("id", ["a"])
    assert (store.count(), new.sort_key, store.documents(["a"])["a"].text) == (3, 11, "new")
    assert held(store, [1, 2]) == [(1, 20), (1, 30), (2, 11), (2, 20)]


def test_deleting_takes_the_keys(store):
    put(store, [record(name, keys=[7], sort_key=sort_key) for sort_key, name in enumerate("abc", 1)])
    commit(store, deleted=["a", "unknown"])
    assert (store.count(), store.documents(["a"]), held(store, [7])) == (2, {}, [(7, 2), (7, 3)])


def test_postings_give_the_smallest_ranks_of_each_key(store):
    largest = 2**47 - 1
    records = [record(f"d{n}", keys=[5, largest] if n > 37 else [5], sort_key=2**62 + n) for n in range(40, 0, -1)]
    put(store, records)
    pairs = set(held(store, [5, largest, 6], limit=4))
    assert pairs >= {(5, 2**62 + n) for n in (1, 2, 3, 4)} | {(largest, 2**62 + n) for n in (38, 39, 40)}
    assert pairs <= {(key, r.entry.sort_key) for r in records for key in r.keys}


def test_an_update_keeps_the_text_and_the_fingerprint(store):
    put(store, [record(name, keys=[7]) for name in "ab"])
    placement = Placement("elsewhere", 5, Reason.MERGED, 0.5)
    moved = replace(record("a", keys=[7]).entry, placement=placement, group="g", pinned=True, order="0")
    commit(store, updated=[moved], relabelled=[moved])
    assert store.entries("cluster", ["elsewhere"]) == [moved]
    assert (store.documents(["a"]), len(held(store, [7]))) == ({"a": record("a").document}, 2)


def test_the_queue_goes_by_rank_and_an_arrival_stays_one(store):
    commit(store, queued=[QueueItem(4), QueueItem(3, arrived=True), QueueItem(2), QueueItem(1)])
    commit(store, queued=[QueueItem(3), QueueItem(4, arrived=True), QueueItem(5)], dequeued=[1])
    assert store.queue(3) == [QueueItem(2), QueueItem(3, arrived=True), QueueItem(4, arrived=True)]
    assert store.queued_among([1, 2, 5, 6]) == {2, 5}


def test_scans_go_in_order_while_the_caller_writes(store):
    records = [record(f"d{n}", core=f"d{n % 7}", order=str(n % 3)) for n in range(1200)]
    put(store, records)
    entries = [r.entry for r in records]
    by_cluster = sorted(entries, key=lambda entry: (entry.placement.cluster, entry.order, entry.id))
    assert [entry.id for entry in store.scan("cluster")] == [entry.id for entry in by_cluster]
    sort_keys = []
    for entry in store.scan("any"):
        if len(sort_keys) % 400 == 0:
            assert commit(store, updated=[replace(entry, order="z")]) == []
        sort_keys.append(entry.sort_key)
    assert sorted(sort_keys) == sorted(entry.sort_key for entry in entries)


def test_notes_are_kept_by_kind_and_are_no_documents(store):
    store.write_rows("dropped", {"a": "b", "c": "d"})
    store.write_rows("dropped", {"a": "e"})
    store.write_rows("rejected", {"a": "too large"})
    assert dict(store.rows("dropped")) == {"a": "e", "c": "d"}
    assert dict(store.rows("rejected")) == {"a": "too large"}
    assert store.count() == 0


def test_notes_are_read_by_key_and_by_prefix_and_removed(store):
    long = "b/" + "é" * 600
    assert store.read_rows("pages", ["a"]) == {}
    store.write_rows("pages", {"b/2": "two", "a": "other", "b/1": "one", long: "long", "c": "last"})
    assert store.read_rows("pages", ["b/1", long, "unknown"]) == {"b/1": "one", long: "long"}
    assert list(store.rows("pages", "b/")) == [("b/1", "one"), ("b/2", "two"), (long, "long")]
    store.delete_rows("pages", ["b/1", long, "unknown"])
    assert [key for key, _ in store.rows("pages")] == ["a", "b/2", "c"]
