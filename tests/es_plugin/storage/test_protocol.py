"""What every store promises to ingest."""

from contextlib import closing

import pytest
from msgspec.structs import replace

from onefold.dedup_core.clusters.membership import Placement, cluster_name
from onefold.dedup_core.errors import NoStoreError
from onefold.dedup_core.judge.profile import Genre
from onefold.dedup_core.verdict import Reason
from onefold.es_plugin.addresses import open_store
from placed import rank_of, record


def found(store, by, values):
    return sorted(entry.id for entry in store.entries(by, values))


def held(store, keys, limit=10):
    return sorted(zip(*store.postings(keys, limit), strict=True))


def test_reading_does_not_create_a_store(address):
    for _ in range(2):
        with pytest.raises(NoStoreError):
            open_store(address)


def test_the_first_meta_wins_until_it_is_set(address, store):
    assert store.meta() == {}
    assert store.meta({"settings": {"sites": ["a"]}}) == {"settings": {"sites": ["a"]}}
    with closing(open_store(address, create=True)) as other:
        assert other.meta({"settings": "other"}) == {"settings": {"sites": ["a"]}}
        other.set_meta({"settings": "new"})
    assert store.meta() == {"settings": "new"}


def test_another_reader_gets_back_what_was_put(address, store):
    written = record("a", "Text 文本", title="Title", published="2026-03-01T08:30:00Z", core="b", genre=Genre.DIGEST)
    document = replace(written.document, canonical="https://b.example/", extra={"tags": ["x", 1], "by": {"n": None}})
    assert store.put([replace(written, document=document)], []) == []
    with closing(open_store(address)) as reader:
        (entry,) = reader.entries("id", ["a", "unknown"])
        assert replace(entry, version=None) == written.entry
        assert reader.documents(["a", "unknown"]) == {"a": document}
        assert reader.count() == 1


def test_an_empty_store_answers_every_call(store):
    assert store.put([], []) == store.commit([], []) == store.entries("id", []) == list(store.scan("cluster")) == []
    store.delete([], [])
    store.add_notes("dropped", {})
    assert (store.count(), store.documents([]), held(store, []), list(store.unsettled(5).ranks)) == (0, {}, [], [])


def test_clusters_are_counted(store):
    store.put([record("a"), record("b", core="a"), record("c")], [])
    names = [cluster_name(name) for name in "abc"]
    assert (store.cluster_sizes(names), store.cluster_sizes([])) == ({names[0]: 2, names[2]: 1}, {})


def test_a_writer_notices_the_writes_of_others_and_not_its_own(address, store):
    before = store.outside_writes()
    store.put([record("a")], [rank_of("a")])
    store.commit([], [], store.unsettled(5))
    assert store.outside_writes() == before
    with closing(open_store(address)) as other:
        for write in lambda: other.commit(other.entries("id", ["a"]), []), lambda: other.commit([], [rank_of("a")]):
            write()
            assert before != (before := store.outside_writes())


def test_entries_are_found_by_each_lookup(store):
    store.put([record("a"), record("b", core="a", group="g"), record("c", group="g")], [])
    assert found(store, "id", ["a", "c", "a"]) == ["a", "c"]
    assert found(store, "url", ["https://a.example/b"]) == ["b"]
    assert found(store, "rank", [rank_of("c"), 5]) == ["c"]
    assert found(store, "cluster", [cluster_name("a")]) == ["a", "b"]
    assert found(store, "group", ["g"]) == ["b", "c"]


def test_odd_ids_and_texts_are_kept(store):
    names = ["x" * 3000, "a\0b", "a\0c", "a", 'it\'s "so" {} %s ?/#', "文/档", "007", "7"]
    assert store.put([record(name, f"Before\0after {name}", title="A\0B") for name in names], []) == []
    assert found(store, "id", names) == sorted(names)
    assert store.documents(["a\0b"])["a\0b"].text == "Before\0after a\0b"
    store.delete(["a\0b"], [])
    assert store.count() == len(names) - 1


def test_a_replacement_leaves_nothing_of_the_old_document(store):
    store.put([record("a", "old", keys=[1], rank=10), record("b", keys=[1, 2], rank=20)], [])
    store.put([record("c", keys=[1], rank=30)], [])
    (old,) = store.entries("id", ["a"])
    store.put([record("a", "new", keys=[2], rank=11)], [])
    (new,) = store.entries("id", ["a"])
    assert (store.count(), new.rank, store.documents(["a"])["a"].text) == (3, 11, "new")
    assert new.version != old.version
    assert held(store, [1, 2]) == [(1, 20), (1, 30), (2, 11), (2, 20)]


def test_a_record_with_a_version_is_written_only_over_that_version(store):
    store.put([record(name) for name in "abc"], [])
    versions = {entry.id: entry.version for entry in store.entries("id", list("abc"))}
    store.put([record("b", "crawled")], [])
    store.delete(["c"], [])
    rebuilt = [record(name, "rebuilt") for name in "abc"]
    assert store.put([replace(r, entry=replace(r.entry, version=versions[r.entry.id])) for r in rebuilt], []) == []
    assert {id: found.text for id, found in store.documents(list("abc")).items()} == {"a": "rebuilt", "b": "crawled"}
    store.put([], [8])
    assert list(store.unsettled(5).ranks) == [8]


def test_deleting_takes_the_keys_and_sets_the_marks(store):
    store.put([record(name, keys=[7], rank=rank) for rank, name in enumerate("abc", 1)], [])
    store.delete(["a", "unknown"], [2])
    assert (store.count(), store.documents(["a"]), held(store, [7])) == (2, {}, [(7, 2), (7, 3)])
    assert list(store.unsettled(10).ranks) == [2]


def test_holders_give_the_smallest_ranks_of_each_key(store):
    largest = 2**47 - 1
    records = [record(f"d{n}", keys=[5, largest] if n > 37 else [5], rank=2**62 + n) for n in range(40, 0, -1)]
    store.put(records, [])
    pairs = set(held(store, [5, largest, 6], limit=4))
    assert pairs >= {(5, 2**62 + n) for n in (1, 2, 3, 4)} | {(largest, 2**62 + n) for n in (38, 39, 40)}
    assert pairs <= {(key, r.entry.rank) for r in records for key in r.keys}


def test_commit_writes_only_what_has_not_changed_meanwhile(store):
    store.put([record(name) for name in "abc"], [])
    read = store.entries("id", list("abc"))
    store.put([record("b", "changed")], [])
    store.delete(["c"], [])
    decided = {
        "placement": Placement("elsewhere", 5, Reason.MERGED, 0.5),
        "group": "g",
        "pinned": True,
        "order": "0",
        "alias": "first",
    }
    assert sorted(store.commit([replace(entry, **decided) for entry in read], [])) == ["b", "c"]
    (moved,) = store.entries("cluster", ["elsewhere"])
    assert replace(moved, version=None) == replace(record("a").entry, **decided)
    assert store.documents(["a"]) == {"a": record("a").document}
    assert store.commit([entry for entry in read if entry.id == "a"], []) == ["a"]
    assert store.count() == 2


def test_only_the_marks_that_were_read_are_cleared(store):
    store.put([record("a")], [4, 3, 2, 1])
    work = store.unsettled(10)
    assert sorted(work.ranks) == [1, 2, 3, 4]
    store.put([record("b")], [2, 5])
    store.commit([], [3], work)
    work = store.unsettled(10)
    assert sorted(work.ranks) == [2, 3, 5]
    store.commit([], [], work)
    assert not store.unsettled(10).ranks


def test_scans_go_in_order_while_the_caller_writes(store):
    records = [record(f"d{n}", core=f"d{n % 7}", order=str(n % 3)) for n in range(1200)]
    store.put(records, [])
    entries = [r.entry for r in records]
    by_cluster = sorted(entries, key=lambda entry: (entry.placement.cluster, entry.order, entry.id))
    assert [entry.id for entry in store.scan("cluster")] == [entry.id for entry in by_cluster]
    ranks = []
    for entry in store.scan("rank"):
        if len(ranks) % 400 == 0:
            assert store.commit([replace(entry, order="z")], []) == []
        ranks.append(entry.rank)
    assert ranks == sorted(entry.rank for entry in entries)


def test_notes_are_kept_by_kind_and_are_no_documents(store):
    store.add_notes("dropped", {"a": "b", "c": "d"})
    store.add_notes("dropped", {"a": "e"})
    store.add_notes("rejected", {"a": "too large"})
    assert dict(store.notes("dropped")) == {"a": "e", "c": "d"}
    assert dict(store.notes("rejected")) == {"a": "too large"}
    assert store.count() == 0


def test_notes_are_read_by_key_and_by_prefix_and_removed(store):
    long = "b/" + "é" * 600
    assert store.read_notes("pages", ["a"]) == {}
    store.add_notes("pages", {"b/2": "two", "a": "other", "b/1": "one", long: "long", "c": "last"})
    assert store.read_notes("pages", ["b/1", long, "unknown"]) == {"b/1": "one", long: "long"}
    assert list(store.notes("pages", "b/")) == [("b/1", "one"), ("b/2", "two"), (long, "long")]
    store.remove_notes("pages", ["b/1", long, "unknown"])
    assert [key for key, _ in store.notes("pages")] == ["a", "b/2", "c"]


def test_the_first_note_that_is_offered_once_wins(store):
    assert [store.add_note_once("log", "1", note) for note in ("first", "second")] == ["first", "first"]
