"""Damaged spools that an earlier crawl left."""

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


class Nothing(scrapy.Spider):
    name = "nothing"


def drain():
    crawled = run(Nothing, STORE)
    with Collection(STORE) as collection:
        return crawled, collection.store.documents([row.id for row in collection.export()])


@pytest.mark.parametrize(("damage", "kept"), [(lambda b: b[:-20], "ab"), (lambda b: b.replace(b"{", b"\xff", 1), "bc")])
def test_damage_is_named_and_costs_only_what_it_touches(damage, kept):
    spool = Spool(Options())
    for ids in "abc", "d":
        spool.append([Change("item", "", Document(id, prose(id))) for id in ids])
    first, _ = sorted(spool.folder.iterdir())
    first.write_bytes(damage(first.read_bytes()))
    crawled, stored = drain()
    assert stored.keys() == {*kept, "d"}
    assert f"{first.stem}.damaged is damaged: 1 of its items" in crawled.log and "1 items" in crawled.failure
    assert len(list(spool.folder.glob("*.damaged"))) == 1 and not drain()[0].failure
