"""Files are clustered before the server is written to."""

import pytest

from onefold.crawler.files import indexing
from onefold.crawler.files.indexing import index_documents
from onefold.dedup_core.document import Document
from onefold.es_plugin import Collection
from scenes import partition
from servers import call
from texts import edited, prose

DOCUMENTS = [
    Document(f"{story}/{site}", edited(prose(story), 0.02 * (site == 1), site), extra={"site": site})
    for site in range(3)
    for story in range(4)
]
STORIES = [[f"{story}/{site}" for site in range(3)] for story in range(4)]


def writes(address):
    return call("GET", f"{address}/_stats")["_all"]["primaries"]["indexing"]["index_total"]


@pytest.mark.parametrize("drop_copies", [False, True])
def test_each_document_is_written_once_and_the_store_is_as_an_embedded_one(address, tmp_path, drop_copies):
    outcomes = []
    for store in tmp_path / "store.db", address:
        with Collection(store) as collection:
            done = index_documents(collection, DOCUMENTS, drop_copies=drop_copies)
            notes = list(collection.store.rows("dropped"))
            outcomes.append((done, list(collection.export()), notes, collection.document("1/1")))
    assert outcomes[0] == outcomes[1]
    assert writes(address) == done.stored


def test_later_copies_are_written_once_too(address, monkeypatch):
    monkeypatch.setattr(indexing, "SERVER_BATCH_DOCUMENTS", 2)
    excerpts = [Document(f"{story}/part", prose(story)[:1000]) for story in range(4)]
    with Collection(address) as collection:
        index_documents(collection, DOCUMENTS[:4])
        index_documents(collection, excerpts)
        assert partition(collection.export()) == [[f"{story}/0", f"{story}/part"] for story in range(4)]
    assert writes(address) == 8


def test_a_document_that_the_server_rejects_is_reported_and_leaves_its_cluster_whole(address):
    call("PUT", f"{address}/_doc/0%2F0?refresh", {"text": "Another tool's"})
    rejected = []
    with Collection(address) as collection:
        done = index_documents(collection, DOCUMENTS, on_rejected=rejected.append)
        assert (done.stored, done.rejected, [one.id for one in rejected]) == (11, 1, ["0/0"])
        assert list(dict(collection.store.rows("rejected"))) == ["0/0"]
        assert partition(collection.export()) == [STORIES[0][1:], *STORIES[1:]]


def test_a_copy_that_was_dropped_for_a_rejected_document_is_stored(address):
    call("PUT", f"{address}/_doc/a?refresh", {"text": "Another tool's"})
    with Collection(address) as collection:
        index_documents(collection, [Document(name, prose(1)) for name in "ab"], drop_copies=True)
        assert (partition(collection.export()), list(collection.dropped())) == ([["b"]], [])
