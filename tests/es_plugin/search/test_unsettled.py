"""Copies that the store has not settled yet are folded in the results."""

import pytest

from onefold.dedup_core.document import Document
from onefold.es_plugin.collection import Collection
from onefold.es_plugin.results import Facet, Search
from onefold.es_plugin.storage.backend import WINDOW
from placed import ids
from texts import edited, prose


@pytest.fixture
def collection(store):
    return Collection(store)


def page(id, text, site="a.example", published=""):
    return Document(id, f"Storm. {text}", f"https://{site}/{id}", published=published)


def test_unsettled_copies_give_the_results_that_settling_will(collection, searcher):
    original = page("original", prose(1), published="2026-03-01")
    collection.add([original, page("other", prose(2))])
    collection.settle()
    copies = [page("copy", prose(1)), page("repost", f"Storm storm. {edited(prose(1), 0.02)}", "b.example")]
    collection.add([*copies, page("new", prose(3))], judge=False)
    for unsettled in 3, 0:
        results = searcher.search(Search(query="storm", facets=True))
        assert searcher.overview().unsettled == unsettled
        assert (results.total, results.folded, results.estimated) == (3, 2, False)
        assert (results.hits[0].id, results.hits[0].copies, results.hits[0].sites) == ("original", 2, 2)
        assert results.facets == (Facet("a.example", 3), Facet("b.example", 1))
        assert searcher.search(Search(query="storm", collapse=False)).total == 5
        collection.settle()


def test_the_fold_never_crosses_a_split(collection, searcher):
    collection.add([page("a", prose(1)), page("b", prose(1), "b.example")])
    collection.split(["b"])
    collection.add([page("b", f"{prose(1)} Mended.", "b.example")], judge=False)
    assert sorted(ids(searcher.search("storm"))) == ["a", "b"]


def test_pages_agree_with_the_total_when_the_window_folds(collection, searcher):
    count = WINDOW + 30
    collection.add([page(f"d{n}", prose(n // 2, 80), f"site{n % 2}.example") for n in range(count)], judge=False)
    pages = [searcher.search(Search(query="storm", page=number, size=25)) for number in range(1, 7)]
    seen = [id for results in pages for id in ids(results)]
    assert {results.total for results in pages} == {len(seen)} == {len(set(seen))}
    assert len(seen) + sum(hit.copies for results in pages for hit in results.hits) == count > len(seen)
    assert pages[0].estimated
