"""A format 1 index gets the present format where it stands."""

import json

import pytest

from formats.samples import CLUSTERS, DOCUMENTS, FOLDER
from onefold.dedup_core.errors import StoreError, StoreUnavailableError
from onefold.es_plugin import Collection, Searcher
from onefold.es_plugin.server import lease
from onefold.es_plugin.upgrade import migration
from onefold.es_plugin.upgrade.server import upgrade_index
from scenes import partition
from servers import call, product_of

DUMPED = json.loads((FOLDER / "1/index.json").read_bytes())
THEIRS = {"text": "Their page about cables", "views": 7}


@pytest.fixture
def old(server, address):
    """The fixture, with a note, and with an alias, a setting, a field and a document of its user's."""
    name, mappings = address.rpartition("/")[2], json.loads(json.dumps(DUMPED["mappings"]))
    mappings["_meta"]["owner"] = "desk"
    if product_of(server) == "opensearch":
        mappings["properties"]["onefold"]["properties"]["extra"] = {"type": "object", "enabled": False}
    call("PUT", address, {"mappings": mappings, "aliases": {f"{name}-live": {}}, "settings": {"max_regex_length": 77}})
    sources = DUMPED["sources"] | {"theirs": THEIRS, "first": DUMPED["sources"]["first"] | {"stars": 5}}
    call("POST", f"{address}/_bulk?refresh", [line for id in sources for line in ({"index": {"_id": id}}, sources[id])])
    note = f"rejected {call('GET', address)[name]['settings']['index']['creation_date']} big"
    call("PUT", f"{address}.onefold", {"mappings": {"dynamic": False, "properties": {"note": {"type": "keyword"}}}})
    call("POST", f"{address}.onefold/_doc", {"note": note, "id": "big", "text": "too large"})
    return address


def check_all_survived(address):
    with Collection(f"{address}-live", create=False) as collection:
        rows = list(collection.export())
        assert partition(rows) == CLUSTERS
        assert {row.id: row.cluster for row in rows} == {
            id: source["onefold"]["cluster"] for id, source in DUMPED["sources"].items()
        }
        assert [collection.document(document.id) for document in DOCUMENTS] == DOCUMENTS
        assert collection.settings.preferred_sites == ("a.example",)
        assert dict(collection.store.rows("rejected")) == {"big": "too large"}
        assert sorted(one.kind for one in collection.corrections()) == ["different", "represents", "same", "same"]
        assert [(hit.id, hit.copies) for hit in collection.search('"the cafe" "share"').hits] == [("pinned", 1)]
        assert collection.search("cables").total == 3
    (index,) = call("GET", address).values()
    assert (index["settings"]["index"]["max_regex_length"], index["mappings"]["_meta"]["owner"]) == ("77", "desk")
    theirs, first = (call("GET", f"{address}/_doc/{id}") for id in ("theirs", "first"))
    assert (theirs["_source"], theirs["_version"], first["_source"]["stars"]) == (THEIRS, 1, 5)
    assert call("GET", f"{address}.onefold?ignore_unavailable=true") == {}


def test_it_is_refused_until_it_is_upgraded(old):
    for opener in Searcher, Collection:
        with pytest.raises(StoreError, match="`onefold upgrade`"):
            opener(old)
    assert [upgrade_index(f"{old}-live"), upgrade_index(old)] == [True, False]
    check_all_survived(old)


def test_an_upgrade_that_is_cut_short_again_and_again_loses_nothing(old, proxy, monkeypatch):
    """Each run may make one write more than the last."""
    monkeypatch.setattr(migration, "BATCH_DOCUMENTS", 4)
    monkeypatch.setattr(lease, "LEASE_SECONDS", 0.1)
    writes, allowed = 0, 0

    def cut(sent):
        nonlocal writes
        writes += sent.method in ("PUT", "DELETE") or "_bulk" in sent.target
        return sent.forward() if writes <= allowed else None

    proxy.fault = cut
    while True:
        writes, allowed = 0, allowed + 2
        try:
            upgrade_index(f"{proxy.address}?retries=0")
            break
        except StoreUnavailableError:
            assert allowed < 150
    assert allowed > 5
    check_all_survived(old)
