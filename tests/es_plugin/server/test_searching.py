"""What only servers do: query DSL, native rescore, estimates, and documents that have no cluster."""

from contextlib import closing

import pytest
from msgspec.structs import replace

from fielded import with_fields
from onefold.dedup_core.errors import InputError
from onefold.es_plugin.results import Search
from onefold.es_plugin.search.searcher import Searcher
from onefold.es_plugin.server.store import ServerStore
from placed import ids, put, record
from servers import call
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
        put(store, RECORDS)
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


def test_the_users_rescore_is_used(searcher):
    assert ids(searcher.search("harbour"))[0] == "apart"
    assert ids(searcher.search(Search(query="harbour", rescore=FERRY, collapse=False)))[0] == "together"
    assert ids(searcher.search(Search(query="harbour", rescore=FERRY))) == ["together", "apart"]
    with pytest.raises(InputError, match="relevance"):
        searcher.search(Search(query="harbour", rescore=FERRY, sort="date"))


def test_a_large_total_is_marked_as_an_estimate(searcher, monkeypatch):
    monkeypatch.setattr("onefold.es_plugin.server.folding.counts.SURELY_EXACT", 150)
    monkeypatch.setattr("onefold.es_plugin.server.search.backend.ROUND", 150)
    put(searcher.store, [record(f"d{n}", "storm" if n < 140 else "storm gale") for n in range(280)])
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
    (hit,) = searcher.search(Search(query="harbour old3", match="all")).hits
    assert (hit.url, hit.copies, hit.snippet) == ("https://c.example/old3", 0, "The harbour, old3")
    assert searcher.search("harbour -old3").total == 6
    assert searcher.search(Search(query="harbour", collapse=False, sort="date")).total == 8
    assert ids(searcher.search(Search(size=20)))[-5:] == older


def test_a_long_phrase_with_accents_is_strict(searcher):
    texts = {
        "whole": "we met at the old café by the north pier on a wet day",
        "broken": "we met at the old café by the south gate, far by the north pier on a wet day",
        "plain": "met at the old dock, at the old cafe",
    }
    put(searcher.store, [record(id, text) for id, text in texts.items()])
    assert ids(searcher.search('"met at the old cafe by the north pier on a wet"')) == ["whole"]
    assert sorted(ids(searcher.search('"met at the old cafe"'))) == ["broken", "whole"]
    assert ids(searcher.search('pier -"old cafe by the north pier"')) == ["broken"]


def test_an_index_with_the_users_own_analyser_matches_alike(address):
    call("PUT", address, {"mappings": {"properties": {"text": {"type": "text", "analyzer": "stop"}}}})
    with closing(ServerStore.connect(address, create=True)) as store:
        put(store, [record("a", "To be at pier 41, 上海的房价"), record("b", "Another pier")])
        for query in '"to be"', "41", "房价", "piers -another":
            assert ids(Searcher(store).search(query)) == ["a"]


def test_words_are_counted_on_every_shard(address):
    with closing(ServerStore.connect(address, create=True, shards=3)) as store:
        put(store, [record(f"d{n}", f"storm word{chr(97 + n)}") for n in range(12)])
        backend = store.backend()
        assert backend.frequencies(["storm", "wordl", "calm"])[:2] == (12, {"storm": 12, "wordl": 1})


def test_a_query_with_more_forms_than_a_server_takes_is_answered(searcher):
    stems = [f"{first}{second}rk" for first in "bcdfghjlmnpstvw" for second in ("a", "e", "i", "o")]
    text = " ".join(stem + ending for stem in stems for ending in ("", "s", "ed", "ing", "er", "ful", "ness", "a", "o"))
    put(searcher.store, [record("all", f"{text} {text.replace(' ', '-')}", title=text)])
    assert ids(searcher.search(" ".join(stems))) == ["all"]


def test_pages_go_past_a_small_result_window(address):
    call("PUT", address, {"settings": {"max_result_window": 1_000}})
    with closing(ServerStore.connect(address, create=True)) as store:
        many = [record(f"d{n}", "storm " + "calm " * (n % 7), core=f"d{n % 1_200}") for n in range(1_300)]
        put(store, [with_fields(one, number=n) for n, one in enumerate(many)], queued=[many[0].entry.sort_key])
        searcher = Searcher(store)
        for asked, total in [
            (Search(query="storm"), 1_200),
            (Search(query="storm", collapse=False), 1_300),
            (Search(sort="date"), 1_200),
            (Search(sort="-number"), 1_200),
            (Search(), 1_200),
        ]:
            pages = [searcher.search(replace(asked, size=1_000, page=page)) for page in (1, 2)]
            assert len({id for page in pages for id in ids(page)}) == sum(len(page.hits) for page in pages) == total
