"""Search on another tool's index, alike whether it is folded as it is, backfilled, or backfilled without labels."""

import pytest

from onefold.dedup_core.errors import InputError
from onefold.es_plugin.results import Facet, FieldFacet, Search
from onefold.es_plugin.search.foreign import ForeignSearcher
from onefold.es_plugin.search.searcher import Searcher, open_searcher
from owners import ARTICLES, FIELDS, article, backfill, fill, hits
from placed import ids
from servers import product_of, unused_index
from texts import headline, prose

NEWS = {
    "quake": {"headline": "Earthquake in Ecuador", "page": {"body": "The earthquake shook the coast of Ecuador."}},
    "coast": {"headline": "Holidays", "page": {"body": "The coast is warm, and the vacuum flask is full."}},
}


@pytest.fixture(scope="module", params=["as it is", "labelled", "unlabelled"])
def searcher(server, request):
    with unused_index(server) as address:
        fill(address, ARTICLES | NEWS, settings={"number_of_shards": 2})
        if request.param != "as it is":
            backfill(address, **FIELDS, labels=request.param == "labelled")
        with open_searcher(address, **FIELDS if request.param == "as it is" else {}) as opened:
            yield opened


def stories(searcher, query="storm", **choices):
    return "".join(id[0] for id in ids(searcher.search(Search(query=query, **choices))))


def test_copies_fold_and_are_counted_by_site(searcher):
    results = searcher.search(Search(query="storm", facets=True))
    assert sorted((hit.id[0], hit.copies) for hit in results.hits) == [(str(n), n % 3) for n in range(6)]
    assert (results.total, results.folded, results.estimated) == (6, 6, False)
    assert results.facets == (Facet("site0.example", 6), Facet("site1.example", 4), Facet("site2.example", 2))
    assert results.hits[0].highlight.startswith("<mark>Storm</mark>")
    on_one = searcher.search(Search(query="storm site:site2.example", facets=True))
    assert (sorted(ids(on_one)), on_one.facets) == (["2-2", "5-2"], results.facets)
    on_others = searcher.search(Search(query="storm -site:site0.example", facets=True))
    assert (sorted(id[0] for id in ids(on_others)), on_others.facets) == (list("1245"), results.facets[1:])
    assert sorted(ids(searcher.search(Search(until="2026-03-18", sort="date")))) == ["2-2", "5-2"]
    assert searcher.search(Search(query="storm", collapse=False)).total == 12
    assert sorted(stories(searcher, f'storm -"{headline(2)}"')) == list("01345")


def test_not_every_word_is_needed_nor_its_exact_form(searcher):
    found = searcher.search("what did the earthquakes do to the coast of Ecuador")
    assert ids(found) == ["quake", "coast"] and "earthquakes" in found.hits[1].missing
    assert "<mark>earthquake</mark>" in found.hits[0].highlight
    assert not searcher.search(Search(query="ecuador earthquakes", match="all")).hits
    assert stories(searcher, headline(4))[0] == "4"
    assert "earthquake" in searcher.suggest("earthq")


def test_a_cluster_comes_once_when_only_some_of_its_members_have_every_word(searcher):
    for copy in "5-1", "5-2", "2-1":
        own = set(" ".join(ARTICLES[copy]["page"]["body"]).split()) - set(prose(int(copy[0])).split()) - {"Storm."}
        found = stories(searcher, f"storm {max(own, key=len)}")
        assert sorted(found) == list("012345")


def test_a_misspelt_word_is_corrected(searcher):
    found = searcher.search("vaccum")
    assert (ids(found), found.corrected) == (["coast"], "vacuum")
    assert not searcher.search("örebro").corrected


def test_the_owners_fields_are_searched_filtered_counted_sorted_and_returned(searcher):
    assert sorted(stories(searcher, "york")) == ["2", "5"]
    assert stories(searcher, filters=("price>=$20", "price<=45"), sort="-price") == "432"
    assert stories(searcher, filters=("town=leeds", "town=örebro"), sort="price") == "0134"
    assert stories(searcher, "", filters=("day=2026-03-18",), sort="price") == "25"
    results = searcher.search(
        Search(query="storm", filters=("town=York",), facet_fields=("town", "price"), sort="price")
    )
    assert results.field_facets["town"] == tuple(FieldFacet(town, 2) for town in ("Leeds", "York", "Örebro"))
    assert results.field_facets["price"][0] == FieldFacet("20.1", 1)
    assert results.hits[0].fields == {"page": {"words": 300}, "town": "York", "price": 20.1, "tags": [], "editor": None}
    assert {"town", "price"} <= set(searcher.fields())
    for filter, message in (
        ("twon=York", "did you mean 'town'"),
        ("town>=5", "mapped as text"),
        ("price=low", "numbers"),
    ):
        with pytest.raises(InputError, match=message):
            searcher.search(Search(filters=(filter,)))


def test_what_only_a_backfill_knows(searcher):
    if isinstance(searcher, ForeignSearcher):
        with pytest.raises(InputError, match="backfill"):
            searcher.search(Search(changed_since="2020-01-01"))
        return
    assert [hit.copies for hit in searcher.search("").hits][:5] == [2, 2, 1, 1, 0]
    assert [hit.copies for hit in searcher.search(Search(filters=("price<=25",))).hits] == [2, 1, 0]
    assert (len(stories(searcher, changed_since="2020-01-01")), stories(searcher, changed_since="2999-01-01")) == (
        6,
        "",
    )
    newest = searcher.search(Search(query="storm", sort="added")).hits
    assert len(newest) == 6 and [hit.added for hit in newest] == sorted((hit.added for hit in newest), reverse=True)
    assert ids(searcher.holding(NEWS["quake"]["page"]["body"])) == ["quake"]
    assert sorted(ids(searcher.search("storm"))) == [f"{story}-{story % 3}" for story in range(6)]  # the earliest


def test_the_owners_analyser_does_the_matching(server, address):
    """The minimal Elasticsearch has no stemmer, but its `stop` analyser drops digits and stop words."""
    analyser, query = (
        ("english", "the announcing") if product_of(server) == "opensearch" else ("stop", "the announced7")
    )
    documents = {id: {"text": f"They announced it. {prose(id)}"} for id in "ab"}
    fill(address, documents, {"text": {"type": "text", "analyzer": analyser}})
    backfill(address)
    assert len(hits(address, query={"match": {"text": query}})) == 2
    with Searcher(address) as searcher:
        assert searcher.search(Search(query=query, match="all")).total == 2


def test_pages_and_counts_go_on_past_the_first_hits_and_the_owners_window(address, proxy, monkeypatch):
    pairs = {
        f"d{n}": {"text": f"Storm {prose(n // 2, 60)}", "url": f"https://s{n % 2}.example/{n}"} for n in range(130)
    }
    crowd = {f"c{n}": {"text": f"Storm storm storm {prose('crowd', 50)}", "desk": "news"} for n in range(70)}
    fill(address, pairs | crowd | {"bare": {"title": "Storm"}}, settings={"max_result_window": 60})

    def pages(searcher):
        found = [searcher.search(Search(query="storm", page=page, size=40)) for page in range(1, 6)]
        seen = [id for page in found for id in ids(page)]
        assert len(seen) == len(set(seen)) == found[0].total == 201 - found[0].folded
        return found[0]

    with open_searcher(proxy.address) as searcher:
        assert pages(searcher).total < 150
        with pytest.raises(InputError, match="no date field"):
            searcher.search(Search(sort="date"))
    assert all(sent.method == "GET" or "/_search" in sent.target or "/_validate" in sent.target for sent in proxy.seen)
    backfill(address)
    with Searcher(address) as searcher:
        assert pages(searcher).total == 67
    backfill(address, labels=True)
    with Searcher(address) as searcher:
        # With few results wanted, most hits stay unread, and the labels count them.
        monkeypatch.setattr("onefold.es_plugin.foreign.backend.ROUND", 0)
        monkeypatch.setattr("onefold.es_plugin.search.execution.WINDOW", 0)
        results = searcher.search(Search(query="storm", size=2, facets=True, facet_fields=("desk",)))
        assert (results.total, results.folded, results.estimated) == (67, 134, False)
        assert results.facets == (Facet("s0.example", 65), Facet("s1.example", 65))
        assert results.field_facets == {"desk": (FieldFacet("news", 1),)}
        first = min(searcher.store.entries("id", list(crowd)), key=lambda entry: (entry.order, entry.id))
        assert (first.id, 69) in [(hit.id, hit.copies) for hit in results.hits]


def test_a_pattern_searches_several_indexes_that_share_ids(server, address):
    with unused_index(server, address.rpartition("/")[2] + "-2") as second:
        fill(address, {"1": article(1), "2": article(2)})
        fill(second, {"1": article(1), "2": article(3)})
        with open_searcher(f"{address}*", **FIELDS) as searcher:
            found = {hit.title: hit.copies for hit in searcher.search("").hits}
    assert found == {headline(1): 1, headline(2): 0, headline(3): 0}
