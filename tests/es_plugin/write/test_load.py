"""A load that is clustered before it is stored ends as one that is stored first, whatever happens meanwhile."""

from contextlib import suppress

import pytest

import scenes
from onefold.dedup_core import Document, cluster
from onefold.dedup_core.errors import InputError
from onefold.es_plugin import Collection
from onefold.es_plugin.write import settle, staging
from onefold.es_plugin.write.load import StagedLoad
from scenes import SCENES, partition, shuffled
from stories import clusters, copy, embedded_only, id_of, ingest


def load(collection, *documents):
    with StagedLoad(collection.store, print) as staged:
        added = staged.add(documents, judge=False)
        staged.settle()
    return added


def test_loads_give_the_clusters_of_dedupe_and_leave_nothing_to_judge(collection, monkeypatch):
    monkeypatch.setattr(settle, "BATCH", 50)
    others = (scenes.notices_of_many_sites, scenes.notices_without_addresses)  # the same notices again
    documents = shuffled([members for scene in SCENES if scene not in others for members in scene()])
    documents = list({document.id: document for document in documents}.values())
    for start in range(0, len(documents), 150):
        load(collection, *documents[start : start + 150])
        assert not collection.store.unsettled(1).ranks
    rows, expected = list(collection.export()), cluster(documents)
    assert partition(rows) == partition(expected)
    assert {row.id for row in rows if row.representative} == {row.id for row in expected if row.representative}


def test_a_stored_cluster_keeps_its_id_and_its_corrections(collection):
    ingest(collection, copy("b", percent=90), copy("c", percent=72), copy("d", percent=72))
    collection.split(["c", "d"])
    before = id_of(collection, "b")
    longer, _ = load(collection, copy("a"), copy("e", percent=72))
    assert clusters(collection) == ["ab", "cde"]
    assert id_of(collection, "a") == collection.resolve(longer.cluster) == before


def test_stored_and_staged_documents_are_replaced(collection):
    ingest(collection, copy("a"), copy("b"))
    with StagedLoad(collection.store, print) as staged:
        staged.add([copy("c"), copy("d")], judge=False)
        added = staged.add([copy("a", "second"), copy("e"), copy("c", "second")], judge=False)
        staged.settle()
    assert [(one.id, one.new) for one in added] == [("a", False), ("e", True), ("c", False)]
    assert (clusters(collection), list(collection.store.unsettled(1).ranks)) == (["ac", "bde"], [])


@pytest.mark.parametrize("judged", [False, True])
@pytest.mark.parametrize(
    ("act", "expected"),
    [
        (lambda other: ingest(other, copy("c", "second")), ["ab", "cd"]),
        (lambda other: ingest(other, copy("d"), copy("c")), ["abc", "d"]),
        (lambda other: other.delete(["b"]), ["a", "d"]),
        (lambda other: other.recluster({"distinct": ["url"]}), ["a", "b", "d"]),
    ],
    ids=["adds a copy", "stores the same id", "deletes a neighbour", "reclusters"],
)
def test_another_writer_is_noticed(address, collection, judged, act, expected):
    ingest(collection, copy("b", percent=90))
    with StagedLoad(collection.store, print) as staged, Collection(address) as other:
        staged.add([copy("a"), copy("d", "second")], judge=False)
        for step in [staged.settle, lambda: act(other)][:: 1 if judged else -1]:
            step()
    collection.settle()
    assert clusters(collection) == expected


class KilledError(Exception):
    pass


@embedded_only
@pytest.mark.parametrize("writes", range(8))
def test_after_a_kill_at_any_write_the_same_load_finishes_the_work(address, collection, monkeypatch, writes):
    monkeypatch.setattr(staging, "RECORDS_AT_ONCE", 1)
    ingest(collection, copy("c", percent=80), copy("d", percent=72))
    before, documents = id_of(collection, "c"), [copy("b", percent=90), copy("a"), copy("e", "second")]
    allowed = iter(range(writes))

    def mortal(write):
        def call(*arguments):
            if next(allowed, None) is None:
                raise KilledError
            return write(*arguments)

        return call

    with Collection(address) as killed:
        for name in "put", "commit", "add_notes":
            setattr(killed.store, name, mortal(getattr(killed.store, name)))
        with suppress(KilledError):
            load(killed, *documents)
    load(collection, *documents)
    assert (clusters(collection), id_of(collection, "a")) == (["abcd", "e"], before)


def test_what_came_before_bad_input_is_stored(collection):
    with pytest.raises(InputError), StagedLoad(collection.store, print) as staged:
        staged.add([copy("a"), copy("b")], judge=False)
        Document("bad", "Text", published="soon")
    collection.settle()
    assert clusters(collection) == ["ab"]
