"""What users stored with any release still opens, whole."""

import json

import pytest
from msgspec.structs import replace

from formats.samples import CLUSTERS, DOCUMENTS, FOLDER, INDEX, derived, load, unpacked
from onefold.es_plugin import Collection, Search, Searcher
from onefold.es_plugin.originals import Originals
from onefold.es_plugin.storage.protocol import FORMAT_VERSION
from scenes import partition
from servers import SERVERS, product_of, unused_index

pytestmark = pytest.mark.parametrize("version", range(1, FORMAT_VERSION + 1))


@pytest.fixture(params=["embedded", *(server for server in SERVERS if product_of(server) == "elasticsearch")])
def old_store(request, version, run):
    if request.param == "embedded":
        yield unpacked(version, "store.db")
        return
    dumped = json.loads((FOLDER / str(version) / "index.json").read_bytes())
    with unused_index(request.param, INDEX) as index:
        load(dumped, index)
        assert run("upgrade", "--store", index).exit_code == 0
        yield index


def test_an_old_store_is_read_searched_and_added_to(old_store):
    with Searcher(old_store) as searcher:
        assert [(hit.id, hit.copies) for hit in searcher.search(Search(query="cafe share", match="all")).hits] == [
            ("pinned", 1)
        ]
        assert [searcher.search(word).total for word in ("cables", "码头", "สะพาน")] == [2, 1, 1]
    with Collection(old_store, create=False) as collection:
        assert collection.settings.preferred_sites == ("a.example",)
        assert [collection.document(document.id) for document in DOCUMENTS] == DOCUMENTS
        assert partition(collection.export()) == CLUSTERS
        assert collection.add([replace(DOCUMENTS[0], id="new", url="https://d.example/")])[0].copy
        assert collection.delete(["new"]) == ["new"]
        collection.recluster()
        assert partition(collection.export()) == CLUSTERS


def test_an_old_library_of_originals_matches(version):
    with Originals(unpacked(version, "originals.db")) as library:
        assert [copy.work for copy in library.match(DOCUMENTS[1]).copies] == ["first"]


def test_only_a_new_format_derives_other_fingerprints(version):
    golden = json.loads((FOLDER / str(version) / "derived.json").read_bytes())
    assert (derived() == golden) or version < FORMAT_VERSION
