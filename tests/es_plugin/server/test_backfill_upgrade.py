"""Indexes that earlier releases backfilled. In both fixtures 2-0 was split, 0-0 merged with 3-0, and 1-1 pinned.

In that of format 1, a crawl stored "crawled" before the backfill and "added" after it.
"""

import json
import lzma
import re
from pathlib import Path

import pytest

from faults import FaultyProxy, error
from onefold.dedup_core.errors import StoreError, StoreUnavailableError
from onefold.es_plugin.backfill.upgrade import upgrade_backfilled
from onefold.es_plugin.collection import Collection
from onefold.es_plugin.server import lease
from owners import backfill, cluster_ids, labelled_copies, send, sources
from servers import call, product_of, side_indexes, unused_index

FIXTURE, FORMAT_2 = (
    json.loads(lzma.decompress((Path(__file__).parents[2] / f"formats/{version}/backfilled.json.xz").read_bytes()))
    for version in (1, 2)
)


def for_product(server, mappings):
    if product_of(server) == "opensearch":
        return json.loads(
            re.sub(r'"type": "flattened"[^}]*', '"type": "object", "enabled": false', json.dumps(mappings))
        )
    return mappings


def test_format_2_keeps_its_ids_corrections_and_labels_through_an_upgrade_that_is_cut_short(server, monkeypatch):
    monkeypatch.setattr(lease, "LEASE_SECONDS", 0.1)
    name, *_ = FORMAT_2["indexes"]
    with unused_index(server, name) as address, FaultyProxy(address) as proxy:
        for index, dumped in FORMAT_2["indexes"].items():
            call("PUT", f"{server}/{index}", {"mappings": for_product(server, dumped["mappings"])})
            send(f"{server}/{index}", dumped["sources"])
        before = sources(address)
        for cut in f"POST /{side_indexes(name).catalog}/_bulk", "DELETE /onefold-store":
            for refused in (Collection, backfill) if "catalog" in cut else ():
                with pytest.raises(StoreError, match="onefold upgrade"):
                    refused(address)
            proxy.fault = lambda sent: None if cut in f"{sent.method} {sent.target}" else sent.forward()  # noqa: B023
            with pytest.raises(StoreUnavailableError):
                upgrade_backfilled(f"{proxy.address}?retries=0")
        assert (upgrade_backfilled(address), upgrade_backfilled(address)) == (True, False)
        assert backfill(address).read == 0
        assert (cluster_ids(address), sources(address)) == (FORMAT_2["clusters"], before)
        with Collection(address) as collection:
            assert collection.settings.preferred_sites == ("site0.example",)
            assert collection.resolve(FORMAT_2["given"]["3-0"]) == FORMAT_2["clusters"]["3-0"]
            for correction in collection.corrections():
                collection.undo(correction.id)
        assert cluster_ids(address) == FORMAT_2["given"]


def test_ids_and_corrections_outlast_an_upgrade_that_is_cut_short_and_the_old_fields_go(server, address, proxy):
    name, before = address.rpartition("/")[2], FIXTURE["sources"]
    call("PUT", address, {"mappings": for_product(server, FIXTURE["mappings"])})
    send(address, before)
    for refused in Collection, backfill:
        with pytest.raises(StoreError, match="onefold upgrade"):
            refused(address)

    for cut in f"PUT /{name}/_mapping", f"POST /{name}/_bulk":
        proxy.fault = lambda sent: error(503, "down") if cut in f"{sent.method} {sent.target}" else sent.forward()  # noqa: B023
        with pytest.raises(StoreUnavailableError):
            upgrade_backfilled(f"{proxy.address}?retries=0")
    assert (upgrade_backfilled(address), upgrade_backfilled(address)) == (True, False)

    assert cluster_ids(address) == {id: source["onefold"]["cluster"] for id, source in before.items()}
    assert labelled_copies(address) == [["0-0", "3-0"], ["1-0", "1-1"], ["2-1", "2-2"]]
    for id, source in sources(address).items():
        assert source.pop("onefold").keys() == {"cluster", "order", "site"}
        assert id == "crawled" or source | {"onefold": before[id]["onefold"]} == before[id]
    with Collection(address) as collection:
        assert collection.settings.preferred_sites == ("site0.example",)
        assert len(collection.corrections()) == 3
        assert {"1-1", "2-0"} < {
            hit.id for hit in collection.search("storm site:site1.example site:site0.example").hits
        }
        crawled, added = collection.document("crawled"), collection.document("added")
        assert (crawled.text, crawled.extra["desk"]) == (before["crawled"]["text"], "news")
        assert (added.published, added.extra) == ("2026-01-02", {"desk": "sport"})
