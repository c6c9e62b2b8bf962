"""An index that another tool filled: folded as it is, or backfilled."""

import json

import pytest
from click.testing import CliRunner

from faults import error
from onefold.cli.main import main
from onefold.dedup_core.document import Document
from onefold.dedup_core.errors import InputError, SettingError, StoreError, StoreUnavailableError
from onefold.es_plugin.backfill.job import Backfill
from onefold.es_plugin.collection import Collection
from onefold.es_plugin.results import Facet, Search
from onefold.es_plugin.search.foreign import ForeignSearcher
from onefold.es_plugin.search.searcher import Searcher, open_searcher
from placed import ids
from servers import call, unused_index
from texts import edited, headline, prose

FIELDS = {"text_field": "page.body", "title_field": "headline", "url_field": "link", "published_field": "day"}
FLAGS = [part for name, field in FIELDS.items() for part in (f"--{name.replace('_', '-')}", field)]
MAPPING = {"_meta": {"owner": "them"}, "properties": {"day": {"type": "date", "format": "dd/MM/yyyy"}}}


def article(story, copy):
    return {
        "headline": headline(story),
        "page": {"body": f"Storm. {edited(prose(story), 0.01, copy)}".split("\n"), "words": 300},
        "link": f"https://site{copy}.example/{story}",
        "day": f"{20 - copy}/03/2026",
        "score": 0.1,
        "tags": [],
        "editor": None,
    }


def fill(address, documents, mapping=MAPPING):
    call("PUT", address, {"settings": {"number_of_shards": 2}, "mappings": mapping})
    lines = [line for id, source in documents.items() for line in ({"index": {"_id": id}}, source)]
    assert not call("POST", f"{address}/_bulk?refresh=true", lines)["errors"]


def sources(address):
    return {hit["_id"]: hit["_source"] for hit in call("GET", f"{address}/_search?size=999")["hits"]["hits"]}


def onefold(*arguments):
    result = CliRunner().invoke(main, arguments, catch_exceptions=False)
    assert result.exit_code == 0, result.output
    return result


ARTICLES = {f"{story}-{copy}": article(story, copy) for story in range(6) for copy in range(story % 3 + 1)}


def test_top_hits_are_folded_and_nothing_is_written(address, proxy):
    fill(address, ARTICLES)
    with ForeignSearcher(proxy.address, **FIELDS) as searcher:
        results = searcher.search(Search(query="storm", facets=True))
        assert sorted((hit.id[0], hit.copies) for hit in results.hits) == [(str(n), n % 3) for n in range(6)]
        assert (results.total, results.folded, results.estimated) == (6, 6, False)
        assert results.facets == (Facet("site0.example", 6), Facet("site1.example", 4), Facet("site2.example", 2))
        assert results.hits[0].highlight.startswith("<mark>Storm</mark>")
        assert sorted(ids(searcher.search(Search(query="storm", sites=("site2.example",))))) == ["2-2", "5-2"]
        assert sorted(ids(searcher.search(Search(until="2026-03-18", sort="date")))) == ["2-2", "5-2"]
        assert searcher.search(Search(query="storm", collapse=False)).total == 12
        assert searcher.search(f'storm -"{headline(2)}"').total == 5
    assert all("/_search" in sent.target or "/_field_caps" in sent.target for sent in proxy.seen)
    assert json.loads(onefold("search", "storm", "--json", "--store", address, *FLAGS).stdout)["total"] == 6


def test_pages_go_on_past_the_folded_window(address):
    fill(address, {f"d{n}": {"text": f"Storm {prose(n // 2, 60)}"} for n in range(130)} | {"bare": {"title": "Storm"}})
    with open_searcher(address) as searcher:
        pages = [searcher.search(Search(query="storm", page=page, size=30)) for page in range(1, 6)]
        with pytest.raises(InputError, match="no date field"):
            searcher.search(Search(sort="date"))
    seen = [id for page in pages for id in ids(page)]
    assert len(seen) == len(set(seen)) == pages[0].total == 131 - pages[0].folded < 90
    assert pages[0].estimated


def test_a_pattern_searches_several_indexes(server, address):
    with unused_index(server, address.rpartition("/")[2] + "-2") as second:
        for index in address, second:
            fill(index, {"1": {"text": prose(1)}})
        with open_searcher(f"{address}*") as searcher:
            assert [hit.copies for hit in searcher.search("").hits] == [1]


def test_backfill_adds_one_field_and_then_all_of_onefold_works(address):
    fill(address, ARTICLES | {"bare": {"score": 1}})
    before = sources(address)
    assert "13 documents: 13 in 7 clusters" in onefold("backfill", "--store", address, *FLAGS).stderr
    with Collection(address) as collection:
        searcher = Searcher(collection.store)
        assert sorted(ids(searcher.search("storm"))) == [f"{story}-{story % 3}" for story in range(6)]  # the earliest
        collection.split(["2-0"])
        collection.recluster({"segment_window": 4})
        assert sum(row.representative for row in collection.export()) == 8
        after = sources(address)
        assert all(source.pop("onefold") for source in after.values())
        assert after == before
        collection.add([Document("0-0", "Gale"), Document("new", "Gale too", title="New")])
    after = sources(address)
    assert (after["0-0"]["page"], after["0-0"]["score"]) == ({"body": "Gale", "words": 300}, 0.1)
    assert (after["new"]["page"], after["new"]["headline"]) == ({"body": "Gale too"}, "New")
    assert next(iter(call("GET", address).values()))["mappings"]["_meta"]["owner"] == "them"


def test_backfill_resumes_and_loses_no_change_made_meanwhile(address, proxy, short_pauses, monkeypatch):
    monkeypatch.setattr("onefold.es_plugin.backfill.job.BATCH", 5)
    fill(address, ARTICLES)

    def writes():
        return [sent for sent in proxy.seen if sent.writes_documents]

    proxy.fault = lambda sent: error(503, "down") if len(writes()) > 1 else sent.forward()
    with Backfill(proxy.address, **FIELDS) as job, pytest.raises(StoreUnavailableError):
        job.fill()
    proxy.seen.clear()

    def edit_first(sent):
        if writes() == [sent]:
            id = json.loads(sent.body.splitlines()[0])["update"]["_id"]
            call("POST", f"{address}/_update/{id}", {"doc": {"page": {"body": "Withdrawn"}}})
        return sent.forward()

    proxy.fault = edit_first
    with Backfill(proxy.address) as job:
        assert (job.remaining(), job.fill().added, job.remaining()) == (7, 7, 0)
        job.collection.settle()
        searcher = Searcher(job.collection.store)
        assert [hit.copies for hit in searcher.search("withdrawn").hits] == [0]
        assert searcher.search(Search(query="storm", collapse=False)).total == 11


@pytest.mark.parametrize(
    ("mapping", "fields", "kind", "message"),
    [
        ({}, {"text_field": "body"}, SettingError, r"no field 'body'.*page\.body"),
        ({}, {"text_field": "page"}, SettingError, "no field 'page'"),
        ({}, {"text_field": "headline.keyword"}, SettingError, "sub-field"),
        ({}, {"published_field": "link"}, SettingError, "no date field"),
        ({"_source": {"excludes": ["score"]}}, {}, StoreError, "erase"),
    ],
)
def test_backfill_refuses_before_it_writes(address, mapping, fields, kind, message):
    fill(address, ARTICLES, MAPPING | mapping)
    before = call("GET", address)
    with pytest.raises(kind, match=message):
        Backfill(address, **FIELDS | fields)
    assert call("GET", address) == before


def test_backfill_does_not_take_the_text_field_of_a_crawl_for_the_other_tools(address):
    fill(address, ARTICLES)
    with Collection(address) as collection:
        collection.add([Document("crawled", ARTICLES["0-0"]["page"]["body"][0])])
        with pytest.raises(SettingError, match="no text in 'text'"):
            Backfill(address)
        onefold("backfill", "--store", address, *FLAGS)
        assert collection.store.count() == 13
        assert all(collection.document(id).text.startswith("Storm.") for id in ("crawled", "0-0"))


def test_backfill_refuses_routed_documents(address):
    call("PUT", f"{address}/_doc/1?routing=x&refresh=true", {"text": "Storm"})
    with pytest.raises(StoreError, match="routes"):
        Backfill(address)
