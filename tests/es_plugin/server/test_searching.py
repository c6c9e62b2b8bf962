"""What only servers do: query DSL, native rescore, estimates, and documents that have no cluster."""

import json
from contextlib import closing

import pytest

from faults import error
from onefold.dedup_core.errors import InputError
from onefold.es_plugin.results import Search
from onefold.es_plugin.search.searcher import Searcher
from onefold.es_plugin.server import search
from onefold.es_plugin.server.store import ServerStore
from placed import ids, record
from servers import call, product_of
from texts import prose

RECORDS = [
    record("apart", "strike at the harbour", order="a"),
    record("copy", "strike at the harbour", core="apart", site="b.example", order="b"),
    record("together", "at the old harbour strike ferry"),
    *(record(f"filler{n}", prose(n, 20)) for n in range(8)),
]
FERRY = {"window_size": 50, "query": {"rescore_query": {"match": {"text": "ferry"}}, "rescore_query_weight": 9}}


@pytest.fixture
def searcher(proxy):
    with closing(ServerStore.connect(proxy.address, create=True)) as store:
        store.put(RECORDS, [])
        yield Searcher(store)


def test_query_dsl_and_filters_are_collapsed(searcher):
    query = {"match": {"text": "harbour"}}
    assert [(hit.id, hit.copies) for hit in searcher.search(Search(query=query)).hits] == [
        ("apart", 1),
        ("together", 0),
    ]
    assert ids(searcher.search(Search(query=query, filters=({"prefix": {"url": "https://b."}},)))) == ["copy"]
    with pytest.raises(InputError, match="mtach"):
        searcher.search(Search(query={"mtach": {"text": "harbour"}}))


def test_phrases_are_favoured_by_a_native_rescore_where_the_server_allows_it(server, proxy, searcher):
    assert ids(searcher.search("harbour strike")) == ["together", "apart"]
    rescored = [json.loads(sent.body) for sent in proxy.seen if b'"rescore"' in sent.body]
    assert ["collapse" in body for body in rescored] == [True] * (product_of(server) == "elasticsearch")


def test_the_users_rescore_is_used_or_clearly_refused(server, searcher):
    assert ids(searcher.search("harbour"))[0] == "apart"
    assert ids(searcher.search(Search(query="harbour", rescore=FERRY, collapse=False)))[0] == "together"
    if product_of(server) == "elasticsearch":
        assert ids(searcher.search(Search(query="harbour", rescore=FERRY))) == ["together", "apart"]
    else:
        with pytest.raises(InputError, match="refuses `rescore` with collapse"):
            searcher.search(Search(query="harbour", rescore=FERRY))
    with pytest.raises(InputError, match="relevance"):
        searcher.search(Search(query="harbour", rescore=FERRY, sort="date"))


def test_an_older_elasticsearch_that_refuses_the_pair_is_asked_without_it(proxy, searcher):
    refusal = error(400, "cannot use `collapse` in conjunction with `rescore`")
    proxy.fault = lambda sent: refusal if b'"rescore"' in sent.body else sent.forward()
    assert ids(searcher.search("harbour strike")) == ["together", "apart"]


def test_a_large_total_is_marked_as_an_estimate(searcher, monkeypatch):
    monkeypatch.setattr(search, "SURELY_EXACT", 150)
    searcher.store.put([record(f"d{n}", "storm" if n < 140 else "storm gale") for n in range(280)], [])
    assert [(found.total, found.estimated) for found in map(searcher.search, ("storm", "gale"))] == [
        (280, True),
        (140, False),
    ]
    assert not searcher.search(Search(query="storm", collapse=False)).estimated


def test_five_documents_without_a_cluster_are_five_results(address, searcher):
    older = [f"old{n}" for n in range(5)]
    for id in older:
        call(
            "PUT", f"{address}/_doc/{id}?refresh=true", {"text": f"The harbour, {id}", "url": f"https://c.example/{id}"}
        )
    for query in "harbour", {"match": {"text": "harbour"}}:
        pages = [searcher.search(Search(query=query, page=page, size=4)) for page in (1, 2)]
        assert sorted(ids(pages[0]) + ids(pages[1])) == ["apart", *older, "together"]
        assert (pages[0].total, pages[0].folded, len({hit.cluster for page in pages for hit in page.hits})) == (7, 1, 7)
    (hit,) = searcher.search("harbour old3").hits
    assert (hit.url, hit.copies, hit.snippet) == ("https://c.example/old3", 0, "The harbour, old3")
    assert searcher.search("harbour -old3").total == 6
    assert searcher.search(Search(query="harbour", collapse=False, sort="date")).total == 8
    assert ids(searcher.search(Search(size=20)))[-5:] == older
