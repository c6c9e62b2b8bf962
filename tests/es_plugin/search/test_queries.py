"""Queries as people type them: OR, words of scripts without spaces, names, slips, domains and instants."""

import pytest
from msgspec.structs import replace

from onefold.dedup_core.errors import InputError
from onefold.es_plugin.results import Search
from placed import ids, put, record
from texts import prose

TEXTS = {
    "tram": "The night tram stops at the depot.",
    "coaches": "Two coaches wait by the old mill.",
    "barge": "A barge passes the mill at night.",
    "noodles": "駅前の店でそばを食べた。",
    "station": "新しい駅ができて、駅の周りがにぎやかだ。",
    "teacher": "ครูใหญ่เดินเข้าห้องเรียนแต่เช้า",
    "scraps": "ครูคนใหม่มีบ้านหลังใหญ่",
    "apart": "房价继续上涨，上海的买家在观望。",
    "together": "今年上海房价没有变化。",
    "name": "Subclass HTTPRetryPolicy, or call getAllFields on Base64Encoder.",
    "compound": "Der Haupt\u00adbahnhof liegt neben der Müllerstraße, und Herr Sørensen ist da.",
    "brand": "Pay with Metrocard, and try the Big Bun at the kiosk.",
}


@pytest.fixture
def filled(store, searcher):
    put(store, [record(id, text) for id, text in TEXTS.items()])
    return searcher


def lacking(results):
    return {hit.id: hit.missing for hit in results.hits}


def test_or_joins_words_and_phrases(filled):
    for query, expected in {
        "tram OR coach": ["coaches", "tram"],
        '"night tram" OR "old mill"': ["coaches", "tram"],
        '"night tram" OR barges OR 买家': ["apart", "barge", "tram"],
        '"night tram" OR "old mill" -depot': ["coaches"],
        "tram OR barge mill": ["barge"],
    }.items():
        results = filled.search(Search(query=query, match="every"))
        assert lacking(results) == dict.fromkeys(expected, ()), query
        assert all("<mark>" in hit.highlight for hit in results.hits), query
    assert ids(filled.search(Search(query="tram OR coach", match="all"))) == ["tram"]
    assert lacking(filled.search("tram OR barge mill")) == {
        "barge": (),
        "tram": ("mill",),
        "coaches": ("tram OR barge",),
    }


def test_elsewhere_or_is_a_word(filled):
    for query in "subclass or call", '"OR" subclass', "subclass OR", "OR call":
        assert ids(filled.search(Search(query=query, match="all"))) == ["name"], query
    assert filled.search(Search(query="tram or barge", match="all")).total == 0


def test_what_stands_between_spaces_is_a_word_in_every_script(filled):
    assert lacking(filled.search("そば 駅")) == {"noodles": (), "station": ("そば",)}
    assert lacking(filled.search("ครูใหญ่")) == {"teacher": ()}
    results = filled.search("上海房价")
    assert (lacking(results), results.partial) == ({"together": (), "apart": ("上海房价",)}, 1)
    assert [hit.highlight for hit in results.hits] == ["今年<mark>上海房价</mark>没有变化。", TEXTS["apart"]]


def test_a_word_is_found_by_its_parts_and_by_its_usual_substitutes(filled):
    for query, (id, marked) in {
        "retry policy": ("name", "HTTPRetryPolicy"),
        "RetryPolicy": ("name", "HTTPRetryPolicy"),
        '"get all fields"': ("name", "getAllFields"),
        "encoders": ("name", "Base64Encoder"),
        "Bahnhof": ("compound", "Haupt\u00adbahnhof"),
        "Muellerstrasse": ("compound", "Müllerstraße"),
        "soerensen": ("compound", "Sørensen"),
        "metro card": ("brand", "Metrocard"),
        "bigbun": ("brand", "Big</mark> <mark>Bun"),
    }.items():
        results = filled.search(query)
        assert lacking(results) == {id: ()}, query
        assert f"<mark>{marked}</mark>" in results.hits[0].highlight, query


def test_a_letter_finds_its_substitute(store, searcher):
    put(store, [record("typed", "Write to Mueller."), record("other", "A true poet.")])
    assert ids(searcher.search("Müller")) == ["typed"]
    assert searcher.search(Search(query="tru pot", match="every")).total == 0


def test_a_far_commoner_word_is_offered_beside_a_slip_that_some_page_shares(store, searcher):
    right = [record(f"r{n}", f"The government and the committee. {prose(n, 5)}") for n in range(12)]
    put(store, [*right, record("slip", "The comittee met."), record("stem", "A governess taught them.")])
    for typed, found, suggested in ("comittee", "slip", "committee"), ("goverment", "stem", "government"):
        results = searcher.search(typed)
        assert (ids(results), results.corrected, results.suggested) == ([found], "", suggested)
    assert not any(searcher.search(typed).suggested for typed in ("governments", "committee", "governess"))
    assert searcher.search(Search(query="govenment", match="every")).total == 0


def test_site_takes_in_subdomains_and_ports_but_the_filter_of_a_facet_does_not(store, searcher):
    sites = "post.example", "news.post.example", "post.example:8080", "outpost.example", "10.0.0.1"
    put(store, [record(site, "storm", site=site) for site in sites])
    for query, expected in {
        "site:post.example": sites[:3],
        "storm site:news.post.example OR site:outpost.example": (sites[1], sites[3]),
        "site:post.example:8080": sites[2:3],
        "storm -site:post.example": sites[3:],
        "site:0.1": (),
    }.items():
        assert lacking(searcher.search(query)) == dict.fromkeys(expected, ()), query
    assert ids(searcher.search(Search(sites=("post.example",)))) == ["post.example"]


def test_what_was_added_or_changed_is_told_to_the_second(store, searcher):
    times = {"early": ("08:30:00", "08:30:00"), "edited": ("08:29:59", "09:00:00"), "late": ("08:30:01", "08:30:01")}
    instants = {id: [f"2026-03-01T{time}Z" for time in pair] for id, pair in times.items()}
    entries = (replace(record(id).entry, crawled=added, changed=changed) for id, (added, changed) in instants.items())
    put(store, [replace(record(entry.id), entry=entry) for entry in entries])
    for moment in "2026-03-01T08:30:01Z", "2026-03-01T09:30:01+01:00", "2026-03-01 08:30:01":
        assert sorted(ids(searcher.search(Search(changed_since=moment)))) == ["edited", "late"]
    newest = [(hit.id, hit.added) for hit in searcher.search(Search(query="text", sort="added")).hits]
    assert newest == [(id, instants[id][0]) for id in ("late", "early", "edited")]
    with pytest.raises(InputError, match="not a day or an instant"):
        searcher.search(Search(changed_since="yesterday"))


def test_a_pinned_member_is_shown_whichever_title_was_typed(store, searcher):
    pinned = record("pinned", "The tram is late.", title="Delays", core="first", order="0.0")
    put(store, [record("first", "The tram is late.", title="Late tram", order="1.0"), pinned])
    assert ids(searcher.search("Late tram")) == ["pinned"]
