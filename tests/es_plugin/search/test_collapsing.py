"""One result for each cluster: ranking, totals, paging, filters and facets."""

import pytest

from onefold.dedup_core.clusters.membership import cluster_name
from onefold.dedup_core.errors import NotFoundError
from onefold.dedup_core.judge.profile import Genre
from onefold.dedup_core.verdict import Reason
from onefold.es_plugin.results import Facet, Search, SiteShare
from placed import ids, put, record, sort_key_of
from texts import prose

FILLER = [record(f"filler{n}", prose(n, 40)) for n in range(12)]


def test_a_hundred_matches_in_twelve_clusters_make_two_pages(store, searcher):
    put(store, [record(f"d{n:02}", "storm " * (1 + n % 5), core=f"d{n % 12:02}") for n in range(100)])
    pages = [searcher.search(Search(query="storm", page=page)) for page in (1, 2, 3)]
    assert [(page.total, page.folded, len(page.hits)) for page in pages] == [(12, 88, 10), (12, 88, 2), (12, 88, 0)]
    assert sorted(ids(pages[0]) + ids(pages[1])) == [f"d{n:02}" for n in range(12)]
    assert sum(hit.copies for page in pages for hit in page.hits) == 88
    assert not pages[0].estimated


@pytest.mark.parametrize("choices", [{"query": "storm warning"}, {"query": "storm", "sort": "date"}, {}])
def test_paging_through_ties_and_past_the_window_never_repeats_or_skips(store, searcher, choices):
    texts = ["storm warning", "warning of a storm"]
    put(store, [record(f"d{n}", texts[n % 2], core=f"d{n % 130}") for n in range(200)])
    for collapse, total in (True, 130), (False, 200):
        paged = [searcher.search(Search(**choices, collapse=collapse, page=page, size=45)) for page in range(1, 6)]
        seen = [id for page in paged for id in ids(page)]
        assert len(seen) == len(set(seen)) == paged[0].total == total


def test_a_cluster_ranks_by_its_best_match_and_shows_its_original(store, searcher):
    original = record("original", f"storm {prose('a', 80)}", order="a")
    repost = record("repost", "storm storm storm", core="original", site="b.example", order="b")
    put(store, [original, repost, record("other", f"storm {prose('b', 20)}"), *FILLER])
    assert ids(searcher.search(Search(query="storm", collapse=False))) == ["repost", "other", "original"]
    results = searcher.search("storm")
    assert [(hit.id, hit.copies, hit.sites) for hit in results.hits] == [("original", 1, 1), ("other", 0, 0)]
    (hit,) = searcher.search(Search(query="storm", sites=("https://WWW.b.example/",))).hits
    assert (hit.id, hit.site, hit.copies, hit.cluster) == ("repost", "b.example", 1, cluster_name("original"))


def test_the_first_member_that_matches_is_shown(store, searcher):
    pages = [record("p1", "start", order="a"), record("p2", "end", core="p1", order="c")]
    put(store, [*pages, record("p4", "end", core="p1", order="b"), record("p3", "end", core="p1", order="b")])
    (hit,) = searcher.search("end").hits
    assert (hit.id, hit.copies) == ("p3", 3)
    assert [hit.copies for hit in searcher.search(Search(query="end", collapse=False)).hits] == [3, 3, 3]


def test_titles_and_phrases_count_more(store, searcher):
    in_title = record("title", "one two three four", title="Storm news")
    in_text = record("text", "one two three storm", title="Other news")
    apart, together = record("apart", "strike at the harbour"), record("together", "at the harbour strike")
    put(store, [in_text, in_title, apart, together, *FILLER])
    assert ids(searcher.search("storm")) == ["title", "text"]
    assert ids(searcher.search("harbour strike")) == ["together", "apart"]


def test_a_sites_facet_counts_clusters_and_outlasts_the_site_filter(store, searcher):
    copies = [record(f"c{n}", "storm", core="c0") for n in range(30)]
    put(store, [*copies, *(record(name, "storm", site="b.example") for name in "xy"), *FILLER])
    by_cluster = (Facet("b.example", 2), Facet("a.example", 1))
    assert searcher.search(Search(query="storm", facets=True)).facets == by_cluster
    filtered = searcher.search(Search(query="storm", facets=True, sites=("a.example",)))
    assert (filtered.total, filtered.facets) == (1, by_cluster)
    assert searcher.search(Search(query="storm", facets=True, collapse=False)).facets[0] == Facet("a.example", 30)


def test_dates_filter_by_whole_days_and_sort_newest_first(store, searcher):
    dates = {"undated": "", "first": "2026-03-01", "late": "2026-03-02T23:59:59Z", "third": "2026-03-03"}
    put(store, [record(id, "storm", published=day) for id, day in {**dates, "old": "1912-04-15"}.items()])

    def found(**choices):
        return ids(searcher.search(Search(query="storm", sort="date", **choices)))

    assert found() == ["third", "late", "first", "old", "undated"]
    assert found(since="2026-03-02") == ["third", "late"]
    assert found(until="2026-03-02") == ["late", "first", "old"]
    assert found(since="2026-03-01", until="2026-03-01") == ["first"]


def test_an_empty_query_browses_the_most_copied(store, searcher):
    assert searcher.search("").total == 0
    sizes = {"a": 2, "b": 5, "c": 1, "d": 3}
    put(store, [record(f"{name}{n}", core=f"{name}0") for name, size in sizes.items() for n in range(size)])
    results = searcher.search(" ")
    assert [(hit.id, hit.copies) for hit in results.hits] == [("b0", 4), ("d0", 2), ("a0", 1), ("c0", 0)]
    assert (results.total, results.folded, results.hits[0].snippet) == (4, 7, "Some text.")


def test_a_cluster_lists_its_members_in_representative_order(store, searcher):
    put(store, [record("a", order="2"), record("b", core="a", order="1"), record("c")])
    cluster = searcher.cluster(cluster_name("a"))
    assert [(m.id, m.representative, m.reason) for m in cluster.members] == [
        ("b", True, Reason.SHARED_TEXT),
        ("a", False, Reason.UNRELATED),
    ]
    with pytest.raises(NotFoundError, match="nothing"):
        searcher.cluster("nothing")


def test_members_come_in_slices_by_order_or_by_date(store):
    dates = {"a": "", "b": "2026-03-02", "c": "2026-03-01T08:00:00Z", "d": "2026-03-02"}
    put(store, [*(record(id, core="a", published=day) for id, day in dates.items()), record("x")])

    def members(by, start, count):
        found = store.backend().members([cluster_name("a"), "unknown"], by, start, count)
        return {name: (size, [entry.id for entry in entries]) for name, (size, entries) in found.items()}

    assert members("order", 1, 2) == {cluster_name("a"): (4, ["b", "c"])}
    assert members("published", 0, 9) == {cluster_name("a"): (4, ["c", "b", "d", "a"])}
    assert members("order", 4, 2) == {cluster_name("a"): (4, [])}


def test_the_overview_counts_the_whole_store(store, searcher):
    assert searcher.overview().documents == 0
    records = [
        record("a"),
        record("weak", core="a", site="b.example", share=0.5),
        record("strong", core="a", site="b.example", share=0.875),
        record("merged", core="a", share=0.0, reason=Reason.MERGED),
        record("wall", genre=Genre.NO_TEXT),
    ]
    put(store, records, [sort_key_of("wall")])
    overview = searcher.overview()
    assert (overview.documents, overview.clusters, overview.unsettled, overview.no_text) == (5, 2, 1, 1)
    assert overview.cluster_sizes == {1: 1, 4: 1}
    assert overview.sites == (SiteShare("a.example", 3, 1), SiteShare("b.example", 2, 2))
    assert [(m.id, m.representative) for m in overview.no_text_pages] == [("wall", True)]
    assert [(m.id, m.representative) for m in overview.weakest_merges] == [("weak", False), ("strong", False)]


def test_a_sites_copies_are_the_pages_that_another_represents(store, searcher):
    put(store, [record("longest", site="b.example", order="2"), record("first", core="longest", order="1")])
    assert set(searcher.overview().sites) == {SiteShare("a.example", 1, 0), SiteShare("b.example", 1, 1)}
