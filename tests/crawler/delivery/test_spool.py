"""Spools that an earlier crawl left: those of release 0.1, and damaged ones."""

import shutil
from pathlib import Path

import pytest
import scrapy

from onefold.crawler.delivery.spool import Spool
from onefold.crawler.options import Options
from onefold.crawler.recrawl.changes import Change
from onefold.dedup_core.document import Document
from onefold.es_plugin.collection import Collection
from quick_crawls import run
from texts import prose

STORE = "onefold.db"
RELEASED = Path(__file__).with_name("released")  # written by release 0.1: two pages, a 410 for the second, a record


class Nothing(scrapy.Spider):
    name = "nothing"


def drain():
    crawled = run(Nothing, STORE)
    with Collection(STORE) as collection:
        return crawled, collection.store.documents([row.id for row in collection.export()])


def test_a_spool_of_the_released_version_is_stored():
    shutil.copytree(RELEASED, f"{STORE}.spool")
    crawled, stored = drain()
    assert not crawled.failure and crawled.counts["drained"] == 4
    assert stored.keys() == {"https://a.example/port", "sku-7"} and stored["sku-7"].extra == {"price": 59}


@pytest.mark.parametrize(("damage", "kept"), [(lambda b: b[:-20], "ab"), (lambda b: b.replace(b"{", b"\xff", 1), "bc")])
def test_damage_is_named_and_costs_only_what_it_touches(damage, kept):
    spool = Spool(Options())
    shutil.copytree(RELEASED, spool.folder)
    (released,) = spool.folder.iterdir()
    for ids in "abc", "d":
        spool.append([Change("item", "", Document(id, prose(id))) for id in ids])
    first, _ = sorted(set(spool.folder.iterdir()) - {released})
    released.write_bytes(released.read_bytes()[:-20])
    first.write_bytes(damage(first.read_bytes()))
    crawled, stored = drain()
    assert stored.keys() == {"https://a.example/port", *kept, "d"}
    assert f"{first.stem}.damaged is damaged: 1 of its items" in crawled.log and "2 items" in crawled.failure
    assert len(list(spool.folder.glob("*.damaged"))) == 2 and not drain()[0].failure
