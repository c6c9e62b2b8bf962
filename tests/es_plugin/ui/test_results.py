"""The results page."""

import socket

import pytest

from onefold.dedup_core.document import Document, Section
from onefold.es_plugin.ui.guards import limits
from onefold.es_plugin.ui.search import page as results_page
from texts import prose


def test_a_cluster_is_one_card_with_its_copies_inside(ui):
    page = ui.get("/", q="strike")
    assert page.texts("#count") == ["1 result, 3 copies folded"]
    assert page.texts(".hit h2") == ["Harbour strike ends"]
    assert page.find(".hit h2 a")[0].get("href") == "https://gazette.example/strike"
    assert page.texts(".hit > .origin") == ["gazette.example 1 Mar 2026 /strike"]
    assert page.texts(".hit h2 mark") == page.texts(".snippet mark") == ["strike"]
    assert page.texts(".copies summary") == ["3 copies on 2 sites"]
    assert sorted(page.texts(".copies .site")) == ["scoop.example", "wire.example", "wire.example"]
    assert {share.endswith("% shared") for share in page.texts(".copies .share")} == {True}


def test_the_switch_shows_every_copy_and_folds_them_again(ui):
    everything = ui.get(ui.get("/", q="strike").link("Show every copy"))
    assert everything.texts("#count") == ["4 results"]
    assert len(everything.find(".hit")) == 4
    assert everything.link("Show every copy") == "/?q=strike"


def test_an_empty_query_browses_the_most_copied_first(ui):
    page = ui.get("/")
    assert page.texts("h1") == ["Most copied stories"]
    assert page.texts(".hit h2")[0] == "Harbour strike ends"


def test_a_facet_counts_clusters_and_shows_that_sites_copy(ui):
    page = ui.get("/", q="strike")
    assert "wire.example 1" in page.texts(".facets a")
    narrowed = ui.get(page.link("wire.example"))
    assert narrowed.texts(".hit > .origin .site") == ["wire.example"]
    assert "gazette.example" in narrowed.texts(".copies .site")
    assert narrowed.link("Remove wire.example") == "/?q=strike"


def test_dates_filter_and_sort(ui):
    assert ui.get("/", q="ferry", since="2026-02-03", until="").texts(".hit time") == ["3 Feb 2026"]
    assert ui.get("/", q="ferry", until="2026-02-02").texts(".hit time") == ["2 Feb 2026"]
    assert ui.get(ui.get("/", q="ferry").link("Newest")).texts(".hit time") == ["3 Feb 2026", "2 Feb 2026"]


def test_phrases_and_excluded_words(ui):
    assert ui.get("/", q="harbour -market").texts(".hit h2") == ["Harbour strike ends"]
    assert ui.get("/", q='"harbour market"').texts("#count") == ["12 results"]


def test_pages_keep_the_state_and_repeat_nothing(ui):
    first = ui.get("/", q="harbour", sort="date", site=["market.example", "gazette.example"])
    second = ui.get(first.link("Next"))
    assert first.link("Next") == "/?q=harbour&site=market.example&site=gazette.example&sort=date&page=2"
    assert len({link.get("href") for page in (first, second) for link in page.find(".hit h2 a")}) == 13
    assert not second.find("[rel=next]")
    assert second.find("[role=search]")[0].form_values() == [
        ("q", "harbour"),
        ("site", "market.example"),
        ("site", "gazette.example"),
        ("sort", "date"),
    ]


def test_a_page_past_the_end_leads_to_the_last(ui):
    page = ui.get("/", q="harbour", page=40)
    assert page.status == 404
    assert page.link("page 2") == "/?q=harbour&page=2"


def test_no_results_say_what_to_try(ui):
    page = ui.get("/", q='"strike harbour"', site="wire.example")
    assert page.status == 200
    assert page.texts(".blank h2") == ["Nothing matches this search"]
    assert ui.get(page.link("Search without the quotation marks")).find(".hit")


@pytest.mark.parametrize(
    ("query", "marked", "language"),
    [("图书馆", "圖書館", "zh"), ("ห้องสมุด", "ห้องสมุด", "th"), ("المكتبة", "المَكتبة", None)],
)
def test_matches_are_marked_in_the_pages_own_script(ui, query, marked, language):
    page = ui.get("/", q=query)
    assert page.texts(".snippet mark") == [marked]
    (snippet,) = page.find(".snippet")
    assert (snippet.get("dir"), snippet.get("lang")) == ("auto", language)


def test_a_document_without_an_address_leads_to_its_stored_text(ui):
    text = ui.get(ui.get("/", q="memo").link("A memo that has no address."))
    assert text.texts(".text p")[0] == "A memo that has no address."


def test_two_results_can_be_chosen_for_comparison(ui):
    choosing = ui.get(ui.get("/", q="strike").link("Compare…"))
    assert ("against", "original") in choosing.find("[role=search]")[0].form_values()
    assert ui.get("/", q="memo", against="original").link("Compare with this") == "/compare?a=original&b=notes%2Fa.txt"


def test_the_page_says_what_it_corrected_and_what_a_result_lacks(ui):
    page = ui.get("/", q="harbuor strikes")
    assert page.texts("#corrected") == ["Showing results for harbour strikes. Search instead for harbuor strikes."]
    assert page.texts("#count") == ["13 results, 3 copies folded; 1 with every word"]
    assert page.texts(".hit h2 mark")[:2] == ["Harbour", "strike"]
    assert page.texts(".lacks") == ["Missing: strikes"] * 9
    assert ui.get(page.link("harbuor strikes")).texts("#count") == ["0 results"]


def test_newest_keeps_the_results_and_offers_those_with_every_word(ui):
    page = ui.get("/", q="harbour strikes")
    newest = ui.get(page.link("Newest"))
    assert (newest.texts("#count"), page.find("#mixed")) == (page.texts("#count"), [])
    narrowed = ui.get(newest.link("Show only those with every word"))
    assert (narrowed.texts(".hit h2"), narrowed.find("#mixed")) == (["Harbour strike ends"], [])
    assert narrowed.link("Remove With every word") == "/?q=harbour+strikes&sort=date"


def test_a_result_names_its_section_and_links_to_it(new_address, fill, start):
    opening, heading = f"{prose('opening')}\n", "Showers & <laundry>"
    text = f"{opening}{heading}\nThe laundry is behind the shop. {prose('rest')}"
    outline = (Section(len(opening), 2, heading, 'wäsche "1"'),)
    ui = start(fill(new_address(), [Document("a", text, "https://quay.example/notes#top", "Notes", outline=outline)]))
    page = ui.get("/", q="laundry")
    assert (page.texts(".section-name"), page.texts(".section-name mark")) == ([f"Section: {heading}"], ["laundry"])
    assert page.link("Notes") == "https://quay.example/notes#w%C3%A4sche%20%221%22"


def test_a_commoner_spelling_is_offered(new_address, fill, start):
    words = ["environment"] * 40 + ["enviroment"]
    ui = start(fill(new_address(), [Document(str(n), f"The {word}. {prose(n, 30)}") for n, word in enumerate(words)]))
    assert ui.get("/", q="enviroment").link("environment") == "/?q=environment"


def test_suggestions_keep_to_the_filters(ui):
    assert "strike" in ui.get("/api/suggest", q="strik", site="wire.example").json["suggestions"]
    assert not ui.get("/api/suggest", q="strik", site="thai.example").json["suggestions"]


def test_dates_in_the_wrong_order_keep_the_filters(ui):
    page = ui.get("/", q="ferry", site="gazette.example", since="2026-02-03", until="2026-02-01")
    assert page.status == 400
    assert page.texts(".chips a") == ["Remove gazette.example", "Remove From 2026-02-03", "Remove To 2026-02-01"]
    assert ui.get(page.link("Exchange the dates")).texts("#count") == ["2 results"]


def test_every_site_can_be_chosen(ui):
    page = ui.get("/", facet_size=2)
    assert len(page.find(".facets a")) == 2 and page.find("input[name=site]")
    assert "thai.example 1" in ui.get(page.link("More sites")).texts(".facets a")


def test_the_page_says_where_paging_ends(ui, monkeypatch):
    assert not ui.get("/", q="harbour").find("#end")
    monkeypatch.setattr(results_page, "MAX_DEPTH", 10)
    assert ui.get("/", q="harbour").texts("#end")[0].startswith("Pages end at result 10.")


@pytest.mark.parametrize("path", ["/", "/api/search"])
def test_an_unknown_parameter_or_field_is_an_error(ui, path):
    for parameters, words in ({"sinse": "2026-03-01"}, "did you mean"), ({"filter": "town=Leeds"}, "such a field"):
        answer = ui.get(path, **parameters)
        assert (answer.status, words in answer.text) == (400, True)


def test_own_fields_are_shown_filtered_counted_and_sorted_by(new_address, fill, start):
    rows = {"a": ("Leeds", "9"), "b": ("<b>York & Co", "10"), "c": ("Leeds", "120")}
    jobs = [Document(id, prose(id), title=id, extra={"town": town, "pay": pay}) for id, (town, pay) in rows.items()]
    ui = start(fill(new_address(), jobs))
    page = ui.get("/", facet="town", sort="-pay")
    assert page.texts(".hit h2") == ["c", "b", "a"]
    assert page.texts(".own-fields")[1] == "pay 10town <b>York & Co"
    assert page.texts(".facets a") == ["Leeds 2", "<b>York & Co 1"]
    assert ui.get(page.link("<b>York")).texts(".hit h2") == ["b"]
    narrowed = ui.get("/", filter="town=Leeds", field="pay", operator=">=", value="10")
    assert (narrowed.texts(".hit h2"), narrowed.link("Remove pay>=10")) == (["c"], "/?filter=town%3DLeeds")
    found = ui.get("/api/search", filter="pay<=9", facet="town").json
    assert (found["hits"][0]["fields"], found["field_facets"]) == (
        jobs[0].extra,
        {"town": [{"value": "Leeds", "count": 1}]},
    )


def test_the_empty_pages_commands_name_the_store(tmp_path, start, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert start("my pages.db").get("/").texts("pre")[0].count(f"--store '{tmp_path / 'my pages.db'}'") == 2


def test_a_server_that_hangs_gets_a_page_in_time(start, monkeypatch):
    monkeypatch.setattr(limits, "PATIENCE_SECONDS", 0.2)
    with socket.create_server(("127.0.0.1", 0)) as silent:
        ui = start(f"http://127.0.0.1:{silent.getsockname()[1]}/pages")
        page = ui.get("/", q="strike")
        assert (page.status, page.find("[type=search]")[0].value) == (503, "strike")
        assert "has not answered" in ui.get("/api/search").json["error"]


def test_a_shared_link_may_carry_trackers(ui):
    assert ui.get("/", q="strike", utm_source="mail", fbclid="IwAR0").text == ui.get("/", q="strike").text
    assert ui.get("/", q="strike", utm_source="mail", sinse="2026-03-01").status == 400
