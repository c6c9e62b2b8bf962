"""The cluster, compare, document and overview pages."""

from contextlib import closing

from onefold.dedup_core.clusters.representative import why_first
from onefold.dedup_core.document import Document
from onefold.es_plugin.addresses import open_store
from onefold.es_plugin.storage.log import LOG
from onefold.es_plugin.ui.clusters.timeline import timeline
from placed import put, record
from texts import prose


def test_the_timeline_says_who_published_first_and_why_each_joined(ui):
    page = ui.get(ui.get("/", q="strike").link("Timeline of all 4 pages"))
    *dated, undated = page.texts(".when")
    assert dated == ["1 Mar 2026 08:00 UTC", "1 Mar 2026 11:00 UTC 3 hours later", "4 Mar 2026 3 days later"]
    assert undated.startswith("No date")
    assert page.texts(".leader .site") == ["gazette.example"]
    assert page.texts(".representative p")[0].endswith(
        "it has a date of publication. Of the members left, it was published first."
    )
    assert sum("% shared Matches Harbour strike ends (" in reason for reason in page.texts(".reason")) == 3


def test_shared_passages_are_marked_on_both_sides(ui):
    page = ui.get("/compare", a="original", b="https://scoop.example/2")
    assert page.texts("h1") == ["These pages are copies, so search folds them"]
    whole, trimmed = (" ".join(page.texts(f".sides article:nth-child({side}) mark")) for side in (1, 2))
    assert whole.startswith("The harbour strike has ended.")
    assert whole == trimmed
    assert len(whole) < len(" ".join(page.texts(".sides article:nth-child(1) .text")))


def test_conflicting_figures_are_marked(ui):
    page = ui.get("/compare", a="monday", b="tuesday")
    assert page.texts("h1") == ["These pages are not copies, so search shows both"]
    assert page.texts(".sides .figure") == [str(figure) for figure in (*range(110, 122), *range(230, 242))]


def test_figures_in_a_stock_phrase_of_unrelated_articles_do_not_conflict(new_address, fill, start):
    phrase = "The company said that sales rose to {} million dollars in the first quarter of the year."
    documents = [Document(name, f"{prose(name)} {phrase.format(sales)}") for name, sales in (("a", 12), ("b", 95))]
    assert not start(fill(new_address(), documents)).get("/compare", a="a", b="b").find(".sides .figure")


def test_any_document_can_be_compared_even_with_itself(ui):
    for a, b in (("blank", "blank"), ("blank", "thai"), ("original", "original")):
        assert len(ui.get("/compare", a=a, b=b).find(".sides article")) == 2
    assert ui.get("/compare", a="blank", b="blank").texts("h1") == ["This is one page, compared with itself"]
    assert ui.get("/compare", a="thai").find("form.fields")[0].form_values() == [("a", "thai"), ("b", "")]


def test_the_overview_counts(ui):
    page = ui.get("/overview")
    assert page.texts("#totals dt + dd")[:3] == ["23", "20", "3"]
    assert page.texts("#sizes tbody tr") == ["119 19", "20 0", "30 0", "41 4"]
    assert "market.example 12 0%" in page.texts("#sites tbody tr")
    assert "Please accept cookies" in page.texts("#unusable li p")


def test_a_large_cluster_gives_bounded_pages(new_address, start):
    address = new_address()
    with closing(open_store(address, create=True)) as store:
        put(store, [record(f"{n:04}", "One story.", core="0000", published=f"{2999 - n}-01-01") for n in range(620)])
    ui = start(address)
    results = ui.get("/", q="story")
    assert results.texts(".copies summary") == ["619 copies on 1 site"]
    assert len(results.find(".copies li")) == 8
    first = ui.get(results.link("Timeline"))
    last = ui.get(first.link("13"))
    assert (len(first.find(".when")), len(last.find(".when"))) == (50, 20)
    assert first.texts(".when")[0] == "1 Jan 2380"
    assert last.texts(".when")[-1].startswith("1 Jan 2999 226,086 days later")


def test_a_cluster_is_read_a_page_at_a_time_and_dated_beyond_the_last_page(new_address, monkeypatch):
    monkeypatch.setattr("onefold.es_plugin.ui.clusters.members.MAX_DEPTH", 2000)
    dates = ["2026-03-02"] * 1700 + ["2026-03-01T09:00:00Z"] * 200 + ["2026-03-01T08:00:00Z"] + ["2026-03-01"] * 199
    orders = [f"0.0.0.{number >= 700:d}.{number:04}" if number < 1500 else "0.1.0.0.0" for number in range(2100)]
    records = [record(f"{n:04}", core="0000", published=dates[n], order=orders[n]) for n in range(2100)]
    with closing(open_store(new_address(), create=True)) as store:
        put(store, records)
        store.write_rows(LOG, {"1": '{"kind": "represents", "documents": ["2099"]}'})
        fetched, members = [], type(store.backend()).members

        def counted(backend, clusters, by, start, count):
            fetched.append(count)
            return members(backend, clusters, by, start, count)

        monkeypatch.setattr(type(store.backend()), "members", counted)
        found = timeline(store, records[0].entry.placement.cluster, 1, 50)
    assert (found.total, found.representative.id) == (2100, "0000")
    assert {member.published for member in found.members} == {"2026-03-01"}
    assert found.earliest == ("2026-03-01", "2026-03-01T08:00:00Z")
    assert found.why_representative == why_first(sorted(orders))
    assert [correction.documents for correction in found.corrections] == [("2099",)]
    assert sum(fetched) < found.total


def test_a_bare_text_is_headed_by_its_first_words(new_address, fill, start):
    text = f"The harbour strike has ended after nine long days of talks between the port and its workers. {prose('s')}"
    heading = "The harbour strike has ended after nine long days of talks between the port and…"
    ui = start(fill(new_address(), [Document("doc-1", text), Document("doc-2", text)]))
    results = ui.get("/", q="strike")
    assert results.texts(".hit h2") == results.texts(".copies li p") == [heading]
    assert results.texts(".hit h2 mark") == ["strike"]
    assert ui.cluster_of("doc-1").texts("h1, .timeline h3") == [heading] * 3
    assert ui.get("/document", id="doc-1").texts("h1") == [heading]
    assert ui.get("/compare", a="doc-1", b="doc-2").texts(".sides h2") == [heading] * 2
    assert ui.get("/api/search", q="strike").json["hits"][0]["title"] == ""


def test_long_documents_give_bounded_pages(new_address, fill, start):
    text = prose("long", 60_000) + "\nThe end."
    ui = start(fill(new_address(), [Document("a", text, title=text[:90_000]), Document("b", text)]))
    assert len(ui.get("/").text) < 20_000
    compared = ui.get("/compare", a="a", b="b")
    assert len(compared.text) < 130_000
    assert "Only the first 50,000 characters are shown" in compared.texts(".notice")[0]
    page = ui.get(compared.link("whole text"))
    read = page.texts(".text")
    while page.find("[rel=next]"):
        page = ui.get(page.link("Next"))
        read += page.texts(".text")
    assert len(read) == -(-len(text) // 50_000)
    assert "".join("".join(read).split()) == "".join(text.split())
