"""An application's own searches, folded: alike on every kind of index, and checked against the unfolded answer."""

from collections import Counter

import pytest
from opensearchpy import OpenSearch  # which talks to both servers

from onefold.dedup_core.document import Document
from onefold.es_plugin import folded_search
from onefold.es_plugin.backfill.job import Backfill
from onefold.es_plugin.collection import Collection
from owners import backfill, fill, send
from servers import call, product_of, unused_index
from texts import prose

STORIES = 24
KINDS = {"own": "labels", "labelled": "catalog", "unlabelled": "catalog", "never seen": "window"}
MAPPING = {"town": {"type": "keyword"}, "price": {"type": "integer"}, "url": {"type": "keyword"}}
STORM = {"match": {"text": "storm"}}


def page(story, copy=0):
    """Later copies score higher, and the first is the representative."""
    return {
        "text": f"{'Storm. ' * (1 + copy)}{prose(story)} only{'abcdef'[copy]}",
        "url": f"https://site{copy}.example/{story}",
        "town": ["Leeds", "York", "Hull"][(story + copy // 2) % 3],
        "price": 100 * copy + story,
        "day": f"{10 + copy}/03/2026",
    }


PAGES = {f"{story}-{copy}": page(story, copy) for story in range(STORIES) for copy in range(story % 4 + 1)}


def story_of(hit):
    return int(hit["_id"].partition("-")[0])


class Index:
    def __init__(self, address, kind):
        self.address, self.kind = address, kind
        self.server, _, self.name = address.rpartition("/")
        self.client = OpenSearch(self.server)

    def fill(self, pages=PAGES, **settings):
        properties = dict(MAPPING)
        if product_of(self.server) == "elasticsearch":
            properties["vector"] = {"type": "dense_vector", "dims": 2, "similarity": "l2_norm"}
        if self.kind == "own":
            fill(self.address, {"first": {}}, properties, settings)
            call("DELETE", f"{self.address}/_doc/first?refresh=true")
            with Collection(self.address) as collection:
                days = {id: f"2026-03-{one['day'][:2]}" for id, one in pages.items()}
                collection.add([Document(id, one["text"], one["url"], published=days[id]) for id, one in pages.items()])
                collection.settle()
        else:
            fill(self.address, pages, properties, settings)
        fields = (
            {"doc": one | ({"vector": [one["price"] % 100, one["price"] / 999]} if "vector" in properties else {})}
            for one in pages.values()
        )
        lines = [line for id, doc in zip(pages, fields, strict=True) for line in ({"update": {"_id": id}}, doc)]
        assert not call("POST", f"{self.address}/_bulk?refresh=true", lines)["errors"]
        if KINDS[self.kind] == "catalog":
            backfill(self.address, published_field="day", labels=self.kind == "labelled")
        return self

    def folded(self, parameters={}, **body):  # noqa: B006
        answer = folded_search(self.client, self.name, body, **parameters)
        assert answer["onefold"].get("by") == KINDS[self.kind], answer["onefold"]
        return answer

    def plain(self, **body):
        return call("POST", f"{self.address}/_search", body)

    def expected(self, **body):
        """Each story's matches, in the order of its best one."""
        stories = {}
        for hit in self.plain(**body | {"size": 200})["hits"]["hits"]:
            stories.setdefault(story_of(hit), []).append(hit)
        return stories


@pytest.fixture(scope="module", params=KINDS)
def index(server, request):
    with unused_index(server) as address:
        yield Index(address, request.param).fill(number_of_shards=2)


@pytest.fixture
def every_page_counts_by_itself(monkeypatch):
    monkeypatch.setattr("onefold.es_plugin.server.folding.answer.ALWAYS_COUNTED", 5)


BODIES = {
    "everything": {},
    "query": {"query": STORM},
    "filter": {"query": {"bool": {"must": STORM, "must_not": {"match": {"text": "onlya"}}}}},
    "post_filter": {"query": STORM, "post_filter": {"term": {"town": "York"}}},
    "sort": {"query": STORM, "sort": [{"price": "desc"}]},
    "min_score": {"query": {"match": {"text": "storm onlyc"}}, "min_score": 0.5},
    "rescore": {
        "query": STORM,
        "rescore": {"window_size": 70, "query": {"rescore_query": {"term": {"town": "Hull"}}}},
    },
    "knn": {"knn": {"field": "vector", "query_vector": [7.2, 0], "k": 20, "num_candidates": 60}},
}


@pytest.mark.parametrize("name", BODIES)
def test_pages_have_each_story_once_ranked_by_its_best_match_and_shown_by_its_first(index, name):
    if name == "knn" and product_of(index.server) != "elasticsearch":
        pytest.skip("this build of OpenSearch has no vector fields")
    body, hits = BODIES[name], []
    expected = index.expected(**body)
    for start in range(0, STORIES + 5, 5):
        found = index.folded(**body | {"from": start, "size": 5})["hits"]
        assert found["total"] == {"value": len(expected), "relation": "eq"}
        hits += found["hits"]
    assert list(map(story_of, hits)) == list(expected) and len(hits) > 5
    for hit, matches in zip(hits, expected.values(), strict=True):
        ids = [match["_id"] for match in matches]
        assert (hit["_score"], hit.get("sort")) == (matches[0]["_score"], matches[0].get("sort"))
        assert hit["_id"] == (ids[0] if index.kind == "never seen" else min(ids))
        copies = hit["onefold"]["copies"]
        assert copies["total"] == {"value": len(ids) - 1, "relation": "eq"}
        assert {hit["_id"], *(copy["_id"] for copy in copies["hits"])} == set(ids)


def test_a_hit_has_what_the_caller_asked_for_and_no_more(index):
    body = {
        "query": {"match": {"text": {"query": "onlya", "_name": "first"}}},
        "highlight": {"fields": {"text": {}}},
        "_source": ["url"],
        "fields": ["price"],
        "version": True,
        "suggest": {"spelt": {"text": "stoem", "term": {"field": "text"}}},
    }
    folded, plain = index.folded(**body), index.plain(**body)
    assert all(hit.pop("onefold") for hit in folded["hits"]["hits"])
    assert (folded["hits"], folded["suggest"]) == (plain["hits"], plain["suggest"])
    assert folded.keys() == plain.keys() | {"onefold"}
    assert "total" not in index.folded(track_total_hits=False)["hits"]
    by_url = index.folded({"q": "onlyd", "sort": "price:desc", "size": "2", "_source": "price"})["hits"]["hits"]
    assert [hit["_source"] for hit in by_url] == [{"price": 323}, {"price": 319}]


@pytest.mark.parametrize("post_filter", [{}, {"post_filter": {"term": {"town": "York"}}}], ids=["", "post_filter"])
@pytest.mark.parametrize("typed", [False, True], ids=["", "typed_keys"])
def test_buckets_count_stories_and_the_answer_says_what_does_not(index, post_filter, typed):
    prices = {"range": {"field": "price", "ranges": [{"to": 100}, {"from": 100}], "keyed": True}}
    aggregations = {
        "towns": {"terms": {"field": "town"}, "aggregations": {"prices": prices}},
        "mean": {"avg": {"field": "price"}},
    }
    answer = index.folded({"typed_keys": str(typed).lower()}, query=STORM, size=1, aggs=aggregations, **post_filter)
    towns, mean, prices = ("sterms#towns", "avg#mean", "range#prices") if typed else ("towns", "mean", "prices")

    def stories(lowest=0):
        pairs = {(one["town"], id.partition("-")[0]) for id, one in PAGES.items() if one["price"] >= lowest}
        return Counter(town for town, _ in pairs)

    buckets = answer["aggregations"][towns]["buckets"]
    by_count = sorted(stories().items(), key=lambda pair: (-pair[1], pair[0]))
    assert [(bucket["key"], bucket["doc_count"]) for bucket in buckets] == by_count
    assert {one["key"]: one[prices]["buckets"]["100.0-*"]["doc_count"] for one in buckets} == stories(100)
    assert answer["aggregations"].keys() == {towns, mean} and buckets[0].keys() == {"key", "doc_count", prices}
    assert answer["onefold"]["aggregations"] == {"towns": "clusters", "towns>prices": "clusters", "mean": "documents"}


def test_a_total_that_was_not_counted_is_a_lower_bound_beyond_the_page(index, every_page_counts_by_itself):
    total = index.folded(query=STORM, size=3)["hits"]["total"]
    if index.kind == "unlabelled":
        assert total["relation"] == "gte" and STORIES - 3 <= total["value"] <= STORIES
        assert 15 <= index.folded(query=STORM, size=3, track_total_hits=15)["hits"]["total"]["value"] <= STORIES
        assert index.folded(query=STORM, size=0)["hits"]["total"] == {"value": STORIES, "relation": "eq"}
        total = index.folded(query=STORM, size=3, track_total_hits=True)["hits"]["total"]
    assert total == {"value": STORIES, "relation": "eq"}


@pytest.mark.parametrize(
    "body", [{"collapse": {"field": "town"}}, {"sort": ["price"], "search_after": [3]}, {"stored_fields": "_none_"}]
)
def test_what_cannot_be_folded_is_answered_as_it_is(index, body):
    answer = folded_search(index.client, index.name, body)
    assert answer["hits"] == index.plain(**body)["hits"]
    assert answer["onefold"]["folded"] is False and answer["onefold"]["reason"]


@pytest.mark.parametrize("kind", ["own", "labelled", "unlabelled"])
def test_no_document_is_left_out_whatever_the_owner_has_done_since(address, kind, every_page_counts_by_itself):
    index = Index(address, kind).fill()
    send(address, {"50-0": page(50), "51-0": page(51), "1-1": page(52)})
    call("DELETE", f"{address}/_doc/2-0?refresh=true")
    changed = {"50-0", "51-0", "1-1", "2-1"}
    if kind != "own":
        send(address, {id: one for id, one in PAGES.items() if id.startswith("3-")})  # the same again
        call("POST", f"{address}/_update/7-3?refresh=true", {"doc": {"text": page(53)["text"]}})  # it keeps its label
        changed.add("7-3")
    pages = [index.folded(query=STORM, size=4, **{"from": start})["hits"] for start in range(0, 32, 4)]
    expected = {f"{story}-0" for story in range(STORIES)} - {"2-0"} | changed
    assert sorted(hit["_id"] for page in pages for hit in page["hits"]) == sorted(expected)
    assert all(page["total"]["value"] <= len(expected) for page in pages)
    assert pages[-1]["total"] == {"value": len(expected), "relation": "eq"}


@pytest.mark.parametrize("kind", ["own", "labelled", "unlabelled"])
def test_a_large_cluster_and_a_small_result_window_hide_nothing(address, kind, monkeypatch):
    if kind != "unlabelled":  # labels get past a cluster that is larger than all that a search reads
        monkeypatch.setattr("onefold.es_plugin.server.folding.ranking.CROWDED", 20)
        monkeypatch.setattr("onefold.es_plugin.server.folding.ranking.MOST_READ", 120)
    crowd = {f"99-{copy:03}": page(99, 5) | {"url": f"https://crowd.example/{copy}"} for copy in range(130)}
    index = Index(address, kind).fill(PAGES | crowd)
    call("PUT", f"{address}/_settings", {"max_result_window": 20})
    first, *others = index.folded(query=STORM, size=30)["hits"]["hits"]
    copies = {"value": 99, "relation": "gte"} if kind == "labelled" else {"value": 129, "relation": "eq"}
    assert story_of(first) == 99 and copies["value"] <= first["onefold"]["copies"]["total"]["value"] <= 129
    assert first["onefold"]["copies"]["total"]["relation"] == copies["relation"]
    assert sorted(map(story_of, others)) == list(range(STORIES))


def test_the_top_hits_are_folded_until_the_first_backfill_has_ended(address, monkeypatch):
    monkeypatch.setattr("onefold.es_plugin.proxy.folder.KNOWN_SECONDS", 0)
    index = Index(address, "never seen").fill()

    def meanwhile(_):
        assert index.folded(query=STORM)["hits"]["total"]["value"] == STORIES

    with Backfill(address) as job:
        job.run(reading=meanwhile)
    assert Index(address, "unlabelled").folded(query=STORM)["hits"]["total"]["value"] == STORIES


def test_a_correction_shows_in_the_next_search(address):
    index = Index(address, "unlabelled").fill()
    assert index.folded()["hits"]["total"]["value"] == STORIES
    with Collection(address) as collection:
        collection.split(["3-1"])
        collection.pin("7-2")
    assert {"3-0", "3-1", "7-2"} < {hit["_id"] for hit in index.folded(size=30)["hits"]["hits"]}
