"""The default match: any word in any form, with the best first."""

import pytest
from msgspec.structs import replace

from fielded import with_fields
from onefold.es_plugin.results import Search
from onefold.es_plugin.search.execution import ENOUGH_RESULTS
from onefold.es_plugin.search.rescore import RESCORED
from placed import commit, ids, put, record
from texts import prose

FILLER = [record(f"filler{n}", prose(n, 40)) for n in range(12)]
TEXTS = {
    "quake": "The earthquake in Ecuador was felt by all of the northern colonies.",
    "vacuum": "A vacuum is run so that the tables do not grow. Wi-Fi is not needed for it, nor is email.",
    "german": "Die Häuser am Hafen werden nach dem Sturm mit Ziegeln gedeckt.",
    "russian": "Новый мост через реку был открыт для машин в пятницу.",
    "spanish": "Las canciones de la banda se oyen en los mercados del pueblo.",
    "arabic": "قررت الحكومة خفض أسعار التذاكر في الشتاء.",
    "chinese": "港口附近的房价今年明显上涨，上海的中介说买家正在观望。",
    "japanese": "東京の小さな劇場で、島の暮らしを描いた映画が公開された。",
    "hyphen": "The town's co\u00adoperative mends the boundary layer of its data-base.",
}
# Query: the document that it puts first, and what is marked there.
FINDS = {
    "ecuador earthquakes": ("quake", "earthquake"),
    "colony": ("quake", "colonies"),
    "why is a table growing?": ("vacuum", "tables"),
    "wifi": ("vacuum", "Wi-Fi"),
    "e-mail": ("vacuum", "email"),
    "Haus": ("german", "Häuser"),
    "новые мосты": ("russian", "Новый"),
    "canción": ("spanish", "canciones"),
    "حكومة": ("arabic", "الحكومة"),
    "الحكومه": ("arabic", "الحكومة"),
    "上海 房价": ("chinese", "房价"),
    "東京 映画": ("japanese", "映画"),
    "cooperatives": ("hyphen", "co\u00adoperative"),
    "boundary-layers": ("hyphen", "layer"),
    "database": ("hyphen", "data-base"),
    "Ecuador's": ("quake", "Ecuador"),
}


@pytest.fixture
def filled(store, searcher):
    put(store, [record(id, text) for id, text in TEXTS.items()])
    return searcher


def test_other_forms_are_found_and_marked(filled):
    for query, (id, marked) in FINDS.items():
        results = filled.search(query)
        assert (ids(results), results.corrected) == ([id], ""), query
        assert f"<mark>{marked}</mark>" in results.hits[0].highlight, query
        assert results.hits[0].missing == (), query


def test_a_rare_languages_forms_are_found_in_its_documents_alone(store, searcher):
    english = [record(f"en{n}", f"The market is open, and the houses of lane {n} are sold.") for n in range(60)]
    stranger = record("stranger", "It is said that Mr Hauser is in town.")
    put(store, [*english, stranger, record("german", TEXTS["german"])])
    for query in "Haus", "Hauses":
        results = searcher.search(query)
        assert (ids(results), results.corrected, results.hits[0].missing) == (["german"], "", ())
    # In German it is a form of "houses", which no German document has.
    assert searcher.search("housen").corrected == "houses"


def test_all_phrases_and_minus_words_stay_strict(filled):
    assert filled.search(Search(query="ecuador earthquakes", match="all")).total == 0
    assert filled.search(Search(query="vaccum", match="all")).total == 0
    assert filled.search('"earthquakes" ecuador').total == filled.search("“ecuador earthquake”").total == 0
    assert ids(filled.search("ecuador -earthquakes")) == ["quake"]
    assert ids(filled.search("ecuador vacuum –earthquake")) == ["vacuum"]
    assert ids(filled.search('"the tables" ecuador')) == ["vacuum"]


def test_the_quotes_of_a_pasted_text_are_punctuation(filled):
    assert (
        ids(filled.search(f'{"It was said by them. " * 9} The so-called "tremors" -ecuador and its colonies.'))[0]
        == "quake"
    )


def test_a_hit_names_the_words_that_it_lacks(filled):
    results = filled.search("is the Ecuador vacuum in a table 北京")
    assert {hit.id: hit.missing for hit in results.hits} == {
        "vacuum": ("Ecuador", "北京"),
        "quake": ("vacuum", "table", "北京"),
    }


def test_an_unknown_word_is_corrected_as_the_store_writes_it(filled):
    for typed, corrected, id in [
        ("Run vaccum -ecuador", "Run vacuum -ecuador", "vacuum"),
        ("(aerthquake)?", "(earthquake)?", "quake"),
        ("Häsuer", "häuser", "german"),
        ("northerncolonies", "northern colonies", "quake"),
    ]:
        results = filled.search(typed)
        assert (results.corrected, ids(results)) == (corrected, [id])
    for typed in "belt", "zeppelin", '"vaccum"':
        results = filled.search(typed)
        assert (results.corrected, results.total) == ("", 0)


def test_the_words_of_a_deleted_document_are_not_offered(store, filled):
    assert filled.search("vaccum").corrected and filled.suggest("vacu")
    commit(store, deleted=["vacuum"])
    assert not filled.search("vaccum").corrected and not filled.suggest("vacu")


def test_suggestions_complete_the_last_word_and_offer_titles(store, filled):
    put(store, [record("titled", "It was closed.", title="Earthworks at the harbour")])
    put(store, [record("flag", "It is an option.", title="Earthworks -O2")])
    assert set(filled.suggest("eart")) == {"earthquake", "earthworks", "Earthworks at the harbour"}
    assert filled.suggest("Ecuador eart") == ["Ecuador earthquake"]
    assert filled.suggest("hau") == ["häuser"]
    assert filled.suggest("") == filled.suggest("zep") == filled.suggest("?") == []


def test_the_typed_form_ranks_above_a_rarer_one(store, searcher):
    typed = [record(f"typed{n}", f"{prose(n, 20)} strike") for n in range(4)]
    put(store, [record("other", f"{prose('other', 20)} striking"), *typed, *FILLER])
    assert ids(searcher.search("strike"))[4:] == ["other"]
    assert ids(searcher.search("striking"))[0] == "other"


def test_a_short_query_needs_every_word_once_a_page_of_results_has_them(store, searcher):
    one_word = [record(f"one{n}", "harbour " * 5, site="b.example") for n in range(RESCORED + 5)]
    apart = record("apart", f"Strike. {prose('apart', 200)} Harbour.", site="b.example")
    put(store, [*one_word, apart, record("together", f"{prose('together', 400)} The harbour strike."), *FILLER])
    results = searcher.search("harbour strike")
    assert ids(results)[:2] == ["together", "apart"]
    assert (results.total, results.partial, results.hits[2].missing) == (RESCORED + 7, RESCORED + 5, ("strike",))
    newest = searcher.search(Search(query="harbour strike", sort="date"))
    assert (newest.total, newest.partial) == (results.total, results.partial)
    assert sorted(ids(searcher.search(Search(query="harbours strike", match="every")))) == ["apart", "together"]
    put(store, [record(f"both{n}", "strike at the harbour") for n in range(ENOUGH_RESULTS - 2)])
    results = searcher.search(Search(query="harbour strike", facets=True))
    assert (results.total, results.partial, results.facets[1].count) == (ENOUGH_RESULTS, 0, 1)
    assert ids(searcher.search("harbour strike site:b.example")) == ["apart"]


def test_paging_through_partial_matches_never_repeats_or_skips(store, searcher):
    texts = ["storm", "warning", "storm storm", "a warning and more words"]
    partial = [record(f"d{n}", f"{texts[n % 4]} {prose(n, n % 7)}") for n in range(70)]
    put(store, [*partial, *(record(f"both{n}", f"storm {prose(n, 300)} warning") for n in range(3))])
    whole = ids(searcher.search(Search(query="storm warning", size=100)))
    assert [
        id for n in range(1, 12) for id in ids(searcher.search(Search(query="storm warning", page=n, size=7)))
    ] == whole
    assert len(set(whole)) == 73


def test_an_exact_title_is_first_however_many_pages_use_its_words_more(store, searcher):
    rivals = [record(f"r{n}", "About the harbour. " * 9, title=f"More about the harbour {n}") for n in range(60)]
    put(store, [*rivals, record("own", prose("own", 500), title="About the Harbour!")])
    assert ids(searcher.search("about the harbour"))[0] == "own"


def test_a_page_comes_before_those_beneath_it_that_repeat_its_title(store, searcher):
    form = record("kettle/review", "Review the blue kettle.", title="Blue kettle")
    put(store, [form, record("kettle", prose("kettle", 80), title="Blue kettle"), *FILLER])
    assert ids(searcher.search("blue kettle")) == ["kettle", "kettle/review"]


def test_listings_rank_below_content(store, searcher):
    listings = [record(f"list{n}", "Storm closes harbour. " * 3, title="Storm news") for n in range(RESCORED + 5)]
    listings = [replace(one, entry=replace(one.entry, page_type="listing")) for one in listings]
    put(store, [*listings, record("story", f"A storm closed the harbour. {prose('story', 40)}"), *FILLER])
    for query in "storm", "storm closes harbour", "when did the storm close the old harbour":
        assert ids(searcher.search(query))[0] == "story", query


def test_a_member_that_matches_clearly_better_is_shown(store, searcher):
    text = f"The storm shut the harbour. {prose('story', 60)}"
    original = record("original", text, title="Storm shuts harbour", order="a")
    retitled = record("retitled", text, title="Ferries wait out the storm", core="original", site="b.example")
    longer = record("longer", f"{text} Pilots were rescued by helicopter.", core="original")
    put(store, [original, retitled, longer, *FILLER])
    for query, id in {
        "storm harbour": "original",
        "Ferries wait out the storm": "retitled",
        "were pilots rescued by helicopter in the storm": "longer",
    }.items():
        (hit,) = searcher.search(query).hits
        assert (hit.id, hit.copies) == (id, 2), query


def test_the_snippet_goes_to_the_rarer_word(store, searcher):
    put(store, [record("a", f"Storm. {prose(1)} Zeppelin."), *(record(f"s{n}", "storm") for n in range(5))])
    assert "<mark>Zeppelin</mark>" in searcher.search("storm zeppelin").hits[0].highlight


def test_site_in_the_query(store, searcher):
    put(store, [record("a", "storm"), record("b", "storm", site="b.example"), record("c", "calm", site="b.example")])
    assert ids(searcher.search("storm site:www.B.example")) == ["b"]
    assert sorted(ids(searcher.search("site:b.example"))) == ["b", "c"]
    assert sorted(ids(searcher.search("-site:a.example"))) == ["b", "c"]
    others = searcher.search(Search(query="storm –site:www.A.example", facets=True))
    assert (ids(others), [facet.site for facet in others.facets]) == (["b"], ["b.example"])


def test_a_card_shows_the_date_that_it_is_sorted_by(store, searcher):
    old, copy = record("old", published="2026-01-01", order="a"), record("copy", core="old", published="2026-03-01")
    same_day = [record("first", published="2026-02-01", order="a"), record("x", core="first", published="2026-02-01")]
    put(store, [old, copy, *same_day])
    assert ids(searcher.search(Search(sort="date"))) == ["copy", "first"]


def test_the_most_copied_stay_in_order_under_a_filter(store, searcher):
    large = [record(f"large{n}", core="large0", site="b.example" if n else "a.example") for n in range(5)]
    put(store, [*large, record("small0"), record("small1", core="small0")])
    assert [hit.copies for hit in searcher.search(Search(sites=("a.example",))).hits] == [4, 1]


def test_texts_without_a_word_are_rescored_too(store, searcher):
    put(store, [with_fields(record(id, "…"), town="Leeds") for id in "ab"])
    assert sorted(ids(searcher.search("leeds"))) == ["a", "b"]


def test_a_second_search_shows_what_has_changed_since_the_first(store, searcher):
    put(store, [with_fields(record(id, f"The ferry {id} sails at noon."), tags=["old"]) for id in "ab"])
    searcher.search("ferry").hits[0].fields["tags"].append("spoilt by the caller")
    assert [hit.fields for hit in searcher.search("ferry").hits] == [{"tags": ["old"]}] * 2
    put(store, [record("a", "The ferry sails at dusk.")])
    assert sorted(hit.snippet for hit in searcher.search("ferry").hits) == [
        "The ferry b sails at noon.",
        "The ferry sails at dusk.",
    ]
