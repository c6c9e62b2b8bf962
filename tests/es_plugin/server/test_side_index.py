"""The side index stays out of its owner's way, and a store that is restored or copied finds it or says so."""

from contextlib import closing, contextmanager

import pytest

from onefold.dedup_core.document import Document
from onefold.dedup_core.errors import StoreError
from onefold.es_plugin import Collection, Search, Searcher
from onefold.es_plugin.server.mapping import side_name
from onefold.es_plugin.server.store import ServerStore
from placed import put, record
from scenes import partition
from servers import call, side_indexes, unused_index
from texts import prose

SETTLED = [["a1"], ["a2"], ["b1", "b2"]]


def name_of(address):
    return address.rpartition("/")[2]


@contextmanager
def temporary(url, body):
    call("PUT", url, body)
    try:
        yield
    finally:
        call("DELETE", url)


@pytest.fixture
def original(address):
    """A store with a correction, and with two copies that are still to be judged."""
    collection = Collection(address)
    collection.add([Document(id, prose(1)) for id in ("a1", "a2")])
    collection.split(["a2"])
    collection.add([Document(id, prose(2)) for id in ("b1", "b2")], judge=False)
    collection.close(settle=False)
    return address


@pytest.fixture
def copy(server, original):
    name = f"{name_of(original)}-copy"
    with unused_index(server, name) as address:
        yield address
        for side in side_indexes(name_of(original)):
            call("DELETE", f"{server}/{side}-copy?ignore_unavailable=true")


def reindex(original, copy, mappings):
    hits = call("GET", f"{original}/_search")["hits"]["hits"]
    call("PUT", copy, {"mappings": mappings})
    call("POST", f"{copy}/_bulk?refresh", [x for hit in hits for x in ({"index": {"_id": hit["_id"]}}, hit["_source"])])


def mappings_of(address):
    return call("GET", address)[name_of(address)]["mappings"]


def reclustered(address):
    """The pending work alone must join the copies, and the correction must outlast judging all again."""
    with Collection(address, create=False) as collection:
        collection.settle()
        found = partition(collection.export())
        collection.recluster()
        assert partition(collection.export()) == found
        return found


@pytest.mark.parametrize("pattern", ["{}*", "*-*"])
def test_it_takes_no_alias_from_the_owners_template(server, address, pattern):
    name = name_of(address)
    # The second stands for a template that covers every index; this one covers only the two of this test.
    patterns = [pattern.format(name)] if "{}" in pattern else [name, side_name(name)]
    template = {"index_patterns": patterns, "priority": 500, "template": {"aliases": {f"{name}-all": {}}}}
    with temporary(f"{server}/_index_template/{name}", template), Collection(address) as collection:
        collection.add([Document("a", prose(1))])
    assert list(call("GET", f"{address}-all?expand_wildcards=all")) == [name]
    assert call("PUT", f"{address}-all/_doc/theirs", {"text": "Theirs"})["result"] == "created"


def test_no_setting_that_serverless_forbids_is_sent_unasked(proxy):
    with Collection(proxy.address) as collection:
        collection.add([Document("a", prose(1))])
    assert not [sent.body for sent in proxy.seen if b"shards" in sent.body or b"replicas" in sent.body]


def test_a_batch_costs_one_refresh_of_the_text_index(proxy):
    with closing(Collection(proxy.address)) as collection:
        collection.add([Document("first", prose(1))])
        proxy.seen.clear()
        collection.add([Document(str(n), prose(n)) for n in range(5)])
        assert sum(sent.target.startswith(f"/{name_of(proxy.address)}/_refresh") for sent in proxy.seen) == 1


@pytest.mark.parametrize("kinds", [("notes", "catalog"), ("notes",)])
def test_a_snapshot_is_restored_under_another_name_even_without_its_catalog(server, original, copy, kinds):
    name = name_of(original)
    with Collection(original) as collection:
        given = {name: collection.find(name).placement.cluster for name in ("a1", "a2", "b1")}
    repository, indexes = f"{server}/_snapshot/{name}", {"indices": [name, *(side_name(name, kind) for kind in kinds)]}
    with temporary(repository, {"type": "fs", "settings": {"location": name}}):
        call("PUT", f"{repository}/monday?wait_for_completion=true", indexes | {"include_global_state": False})
        call("DELETE", f"{server}/{name},{side_name(name)},{side_name(name, 'catalog')}")
        renaming = {"rename_pattern": "(.+)", "rename_replacement": "$1-copy"}
        call("POST", f"{repository}/monday/_restore?wait_for_completion=true", indexes | renaming)
    assert reclustered(copy) == SETTLED
    with Collection(copy) as collection:
        assert all(
            collection.resolve(cluster) == collection.find(name).placement.cluster for name, cluster in given.items()
        )


def test_a_reindexed_store_takes_the_notes_and_leaves_the_original_alone(original, copy):
    reindex(original, copy, mappings_of(original))
    with Searcher(copy) as searcher:
        assert searcher.search("").total == 3
    assert reclustered(copy) == SETTLED
    with closing(ServerStore.connect(original)) as store:
        assert len(store.queue(9)) == 2


def test_a_store_without_its_side_index_says_what_is_missing(server, original):
    side = side_name(name_of(original))
    call("DELETE", f"{server}/{side}")
    with Searcher(original) as searcher:
        assert searcher.search("").total == 4
    with closing(ServerStore.connect(original)) as store:
        for use in lambda: put(store, [record("c")]), lambda: list(store.rows("dropped")):
            with pytest.raises(StoreError, match=f"lacks its side index, {side}"):
                use()
    call("PUT", f"{server}/{side}")
    assert reclustered(original) == [["a1", "a2"], ["b1", "b2"]]


@pytest.mark.parametrize(("kept", "message"), [((), "lacks its mapping"), (("properties",), "lacks `_meta.onefold`")])
def test_a_copy_without_the_mapping_says_what_is_missing(server, original, copy, kept, message):
    reindex(original, copy, {key: mappings_of(original)[key] for key in kept})
    with pytest.raises(StoreError, match=message):
        Collection(copy)
    assert call("GET", f"{server}/{','.join(side_indexes(name_of(copy)))}?ignore_unavailable=true") == {}


def test_a_copy_may_have_another_analyser(server, original, copy):
    mappings, own = mappings_of(original), {"type": "text", "analyzer": "simple"}
    mappings["properties"]["text"] = own
    reindex(original, copy, mappings)
    with Searcher(copy) as searcher:
        assert searcher.search(Search(query=f'"{prose(1)[:200].rpartition(" ")[0]}"', collapse=False)).total == 2
