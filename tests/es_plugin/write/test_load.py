"""A load ends with the clusters of `dedupe`, however it is cut into batches and transactions."""

import pytest

import scenes
from onefold.crawler.files.indexing import index_documents
from onefold.dedup_core import Document, cluster
from onefold.dedup_core.errors import InputError
from onefold.es_plugin.write import writer
from scenes import SCENES, partition, shuffled
from stories import clusters, copy, embedded_only, id_of, ingest


@pytest.mark.parametrize("judge", [True, False])
def test_loads_give_the_clusters_of_dedupe_and_leave_nothing_to_judge(collection, monkeypatch, judge):
    monkeypatch.setattr(writer, "QUEUE_BATCH", 50)
    others = (scenes.notices_of_many_sites, scenes.notices_without_addresses)  # the same notices again
    documents = shuffled([members for scene in SCENES if scene not in others for members in scene()])
    documents = list({document.id: document for document in documents}.values())
    for start in range(0, len(documents), 150):
        ingest(collection, *documents[start : start + 150], judge=judge)
        assert not collection.store.queue(1)
    rows, expected = list(collection.export()), cluster(documents)
    assert partition(rows) == partition(expected)
    assert {row.id for row in rows if row.representative} == {row.id for row in expected if row.representative}
    assert sum(entry.head for entry in collection.store.scan("any")) == len(partition(rows))


def test_a_stored_cluster_keeps_its_id_and_its_corrections(collection):
    ingest(collection, copy("b", percent=90), copy("c", percent=72), copy("d", percent=72))
    collection.split(["c", "d"])
    before = id_of(collection, "b")
    longer, _ = collection.add([copy("a"), copy("e", percent=72)])
    assert clusters(collection) == ["ab", "cde"]
    assert id_of(collection, "a") == longer.cluster == before


@embedded_only
def test_a_cluster_stays_whole_when_more_of_its_longest_members_go_than_a_key_is_read_for(collection):
    ingest(collection, *(copy(f"long{n}") for n in range(60)), *(copy(f"{n}", percent=90) for n in range(9)))
    collection.remove([f"long{n}" for n in range(60)])
    assert clusters(collection) == ["012345678"]


def test_what_came_before_bad_input_is_stored(collection):
    documents = (
        copy(name) if name != "bad" else Document(name, "Text", published="soon") for name in ("a", "b", "bad")
    )
    with pytest.raises(InputError, match="soon"):
        index_documents(collection, documents)
    assert clusters(collection) == ["ab"]
