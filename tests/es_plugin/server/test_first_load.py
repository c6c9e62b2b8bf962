"""A first load is clustered before the server is written to."""

import pytest

from onefold.crawler.files.indexing import index_documents
from onefold.dedup_core.document import Document
from onefold.dedup_core.errors import InputError
from onefold.es_plugin import Collection
from onefold.es_plugin.ingest.first_load import first_load
from scenes import partition
from servers import call
from texts import edited, prose

DOCUMENTS = [
    Document(f"{story}/{site}", edited(prose(story), 0.02 * (site == 1), site), extra={"site": site})
    for site in range(3)
    for story in range(4)
]
STORIES = [[f"{story}/{site}" for site in range(3)] for story in range(4)]


@pytest.mark.parametrize("drop_copies", [False, True])
def test_each_document_is_written_once_and_the_store_is_as_an_embedded_one(address, tmp_path, drop_copies):
    outcomes = []
    for store in tmp_path / "store.db", address:
        with Collection(store) as collection:
            done = index_documents(collection, DOCUMENTS, drop_copies=drop_copies)
            notes = list(collection.store.notes("dropped"))
            outcomes.append((done, list(collection.export()), notes, collection.document("1/1")))
    assert outcomes[0] == outcomes[1]
    assert call("GET", f"{address}/_stats")["_all"]["primaries"]["indexing"]["index_total"] == done.stored


def test_the_copies_of_a_writer_that_began_meanwhile_are_found(address):
    with Collection(address) as collection:
        with first_load(collection.store, print) as staging, Collection(address) as other:
            index_documents(Collection(staging), DOCUMENTS[:8])
            index_documents(other, DOCUMENTS[8:])
        collection.settle()
        assert partition(collection.export()) == STORIES


def test_a_document_that_the_server_rejects_is_reported_and_leaves_its_cluster_whole(address):
    call("PUT", f"{address}/_doc/0%2F0?refresh", {"text": "Another tool's"})
    rejected = []
    with Collection(address) as collection:
        done = index_documents(collection, DOCUMENTS, on_rejected=rejected.append)
        assert (done.stored, done.rejected, [one.id for one in rejected]) == (11, 1, ["0/0"])
        assert list(dict(collection.store.notes("rejected"))) == ["0/0"]
        assert partition(collection.export()) == [STORIES[0][1:], *STORIES[1:]]


def test_what_came_before_bad_input_is_stored(address):
    with Collection(address) as collection:
        with pytest.raises(InputError), first_load(collection.store, print) as staging:
            Collection(staging).add(DOCUMENTS, judge=False)
            Document("bad", "Text", published="soon")
        collection.settle()
        assert partition(collection.export()) == STORIES
