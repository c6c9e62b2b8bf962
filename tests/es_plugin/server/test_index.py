"""The index itself: shards, one that the user made, other tools' documents, and many writers."""

from base64 import b64decode
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from threading import Barrier

import pytest
from elasticsearch import Elasticsearch
from msgspec.structs import replace

from onefold.dedup_core.document import Document
from onefold.dedup_core.errors import NoStoreError, SettingError, StoreError
from onefold.dedup_core.methods.segments import window_hashes
from onefold.dedup_core.settings import Settings
from onefold.es_plugin.backfill.adoption import adopt
from onefold.es_plugin.collection import Collection
from onefold.es_plugin.results import Search
from onefold.es_plugin.search.searcher import Searcher, open_searcher
from onefold.es_plugin.server.mapping import side_name
from onefold.es_plugin.server.sources import unpacked
from onefold.es_plugin.server.store import ServerStore
from placed import commit, ids, put, record
from servers import call, unused_index
from texts import edited, prose


def described(address):
    (index,) = call("GET", address).values()
    return index


def test_copies_that_four_writers_see_at_one_instant_end_in_one_cluster(address):
    together = Barrier(4)

    def crawl(site):
        together.wait(60)
        with Collection(f"{address}?shards=3&replicas=0") as collection:
            for batch in range(0, 30, 10):
                stories = range(batch, batch + 10)
                documents = [Document(f"{story}/{site}", edited(prose(story), 0.02, site)) for story in stories]
                together.wait(60)
                collection.add(documents)
            collection.settle()

    with ThreadPoolExecutor(4) as writers:
        list(writers.map(crawl, range(4)))
    with Collection(address) as collection:
        rows = list(collection.export())
        assert not collection.store.queue(1)
    assert len({(row.id.split("/")[0], row.cluster) for row in rows}) == len({row.cluster for row in rows}) == 30
    assert (len(rows), sum(row.representative for row in rows)) == (120, 30)
    settings = described(address)["settings"]["index"]
    assert (settings["number_of_shards"], settings["number_of_replicas"]) == ("3", "0")


@pytest.mark.parametrize("query", ["storm warning", "storm", ""])
def test_paging_over_several_shards_never_repeats_or_skips(address, query):
    texts = ["storm warning", "warning of a storm", "a storm, and at last a warning"]
    with closing(ServerStore.connect(address, create=True, shards=3)) as store:
        put(store, [record(f"d{n}", texts[n % 3], core=f"d{n % 400}") for n in range(700)])
        pages = [Searcher(store).search(Search(query=query, page=page, size=70)) for page in range(1, 7)]
    assert len({hit.cluster for page in pages for hit in page.hits}) == sum(len(page.hits) for page in pages) == 400
    assert {(page.total, page.folded) for page in pages} == {(400, 300)}


def test_holders_of_a_common_key_cost_few_requests(proxy):
    with closing(ServerStore.connect(proxy.address, create=True)) as store:
        put(store, [record(f"d{n}", keys=[1, 100 + n // 2], sort_key=2 * n) for n in range(1000)])
        proxy.seen.clear()
        assert sorted(zip(*store.postings([1, 599], 2), strict=True)) == [(1, 0), (1, 2), (599, 1996), (599, 1998)]
        assert len(proxy.seen) == 2


def test_an_index_that_the_user_made_keeps_its_mapping(address):
    extra = {"properties": {"extra": {"dynamic": False, "properties": {"price": {"type": "integer"}}}}}
    own = {"text": {"type": "text", "analyzer": "simple"}, "onefold": extra}
    call("PUT", address, {"mappings": {"dynamic": "strict", "_meta": {"owner": "shop"}, "properties": own}})
    with Collection(address) as collection:
        prices = {"cheap": 3, "dear": 300, "odd": "free"}
        added = collection.add([Document(id, f"kettle {id}", extra={"price": price}) for id, price in prices.items()])
        assert [bool(one.rejected) for one in added] == [False, False, True]
        assert "price" in dict(collection.store.rows("rejected"))["odd"]
        under_ten = Search(query="kettle", filters=({"range": {"onefold.extra.price": {"lt": 10}}},))
        assert ids(Searcher(collection.store).search(under_ten)) == ["cheap"]
    mappings = described(address)["mappings"]
    assert (mappings["_meta"]["owner"], mappings["properties"]["text"]) == ("shop", own["text"])
    assert mappings["_meta"]["onefold"]["store"]["settings"]["method"] == "default"


def test_no_extra_field_gets_a_document_rejected(address):
    extras = [{"a": 1}, {"a": {"b": "c"}}, {"": 1, "a.": 2, "..": {"": None}}, {"_id": 10**30}, {"long": "x" * 40_000}]
    extras += [{"none": [], "empty": {}, "deep": [[], {"a": {}}]}]
    documents = {str(n): Document(str(n), "Text", extra=extra) for n, extra in enumerate(extras)}
    with Collection(address) as collection:
        assert [added.rejected for added in collection.add(list(documents.values()))] == [""] * len(extras)
        assert collection.store.documents(list(documents)) == documents


def test_another_tools_documents_are_never_changed_or_deleted(address):
    theirs = {"text": "Their text", "views": 7}
    call("PUT", f"{address}/_doc/theirs?refresh=true", theirs)
    with Collection(address) as collection:
        clash, ours = collection.add([Document("theirs", prose(1)), Document("ours", prose(2))])
        assert "onefold backfill" in clash.rejected and not ours.rejected
        commit(collection.store, deleted=["theirs"])
        collection.recluster({"strictness": "strict"})
        assert [row.id for row in collection.export()] == ["ours"]
    found = call("GET", f"{address}/_doc/theirs")
    assert (found["_source"], found["_version"]) == (theirs, 1)


def test_a_field_that_another_tool_added_outlasts_a_new_crawl(address):
    with closing(ServerStore.connect(address, create=True)) as store:
        first = record("a", "old", keys=[1])
        put(store, [replace(first, document=replace(first.document, extra={"stale": 1}))])
        call("POST", f"{address}/_update/a", {"doc": {"stars": 5}})
        put(store, [record("a", "new")])
        assert store.documents(["a"]) == {"a": record("a", "new").document}
    assert call("GET", f"{address}/_doc/a")["_source"]["stars"] == 5


def test_a_deleted_index_leaves_no_settings_or_notes_to_its_successor(address):
    with Collection(address, {"strictness": "strict"}) as collection:
        collection.store.write_rows("rejected", {"a": "why"})
    call("DELETE", address)
    with Collection(address, {"strictness": "loose"}) as collection:
        assert not list(collection.store.rows("rejected"))


def test_an_alias_is_the_same_store(server, address):
    with closing(ServerStore.connect(address, create=True)) as store:
        put(store, [record("a")], [2])
    call("PUT", f"{address}/_alias/{store.connection.index}-alias")
    with closing(ServerStore.connect(f"{address}-alias")) as store:
        assert (store.count(), [item.sort_key for item in store.queue(9)]) == (1, [2])


def test_what_cannot_be_a_store_is_refused(server, address):
    with pytest.raises(NoStoreError, match="no such index"):
        open_searcher(address)
    with pytest.raises(SettingError, match="lowercase"):
        ServerStore.connect(f"{server}/News", create=True)
    call("PUT", address, {"mappings": {"_meta": {"onefold": {"format": 99}}}})
    with pytest.raises(StoreError, match="format 99"):
        ServerStore.connect(address)


def test_the_caller_may_bring_the_client(elasticsearch):
    with unused_index(elasticsearch) as address, Elasticsearch(elasticsearch) as client:
        name = address.rpartition("/")[2]
        with Collection(ServerStore.connect(name, client=client, create=True)) as collection:
            collection.add([Document("a", prose(1)), Document("b", prose(1), extra={"desk": "sport"})])
            collection.settle()
            assert len({row.cluster for row in collection.export()}) == 1
        assert client.count(index=name, query={"term": {"onefold.extra.desk": "sport"}})["count"] == 1


def test_the_catalog_holds_the_fingerprint_and_the_segment_hashes(server, address):
    with Collection(address) as collection:
        collection.add([Document("a", prose(1))])
        fingerprint = collection.find("a").fingerprint
    stored = call("GET", f"{server}/{side_name(address.rpartition('/')[2], 'catalog')}/_doc/a")["_source"]["onefold"]
    assert b64decode(stored["fingerprint"]) == fingerprint
    assert unpacked(stored["segments"]).tolist() == list(window_hashes(prose(1), Settings()))


def test_a_document_that_another_tool_deleted_can_be_added_again_or_is_forgotten_by_a_backfill(address):
    documents = [Document(name, prose(1)) for name in "abc"]
    with Collection(address) as collection:
        collection.add(documents)
        for name in "ab":
            call("DELETE", f"{address}/_doc/{name}?refresh")
        assert not collection.add(documents[:1])[0].unchanged
        assert adopt(address).removed == 1
        assert sorted(row.id for row in collection.export()) == ["a", "c"]
