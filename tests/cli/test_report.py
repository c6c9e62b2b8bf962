"""`dedupe --report` and `onefold report`."""

import csv
import io
import json
import zipfile
from urllib.request import urlopen

import lxml.html
import msgspec
import pytest

from onefold.crawler.files.rows import document_row
from onefold.dedup_core.document import Document
from onefold.es_plugin.collection import Collection
from onefold.es_plugin.ui.report import downloads, findings
from texts import edited, prose

MARKUP = """=1+1</title></style>"'><script>alert(1)</script><img src=x onerror=alert(1)>"""


def page(url, seed, title=None, published="", canonical="", text=None):
    site, _, path = url.partition("/")
    return Document(
        url,
        text or prose(seed),
        f"https://{site}.example/{path}",
        f"The story of {seed}" if title is None else title,
        published,
        canonical and f"https://{canonical.replace('/', '.example/', 1)}",
        page_type="content",
    )


PAGES = [
    page("gazette/strike", "strike", published="2026-03-01T08:00:00Z", canonical="gazette/strike"),
    page("gazette/print/strike", "strike", published="2026-03-01T08:00:00Z", canonical="gazette/strike/"),
    page("wire/strike", "strike", published="2026-03-01T11:00:00Z", text=edited(prose("strike"), 0.03)),
    page("gazette/marsh", "marsh", published="2026-03-01"),
    page("wire/marsh", "marsh", published="2026-03-03T10:00:00Z", canonical="wire/marsh"),
    page("gazette/lost", "lost", canonical="gazette/nowhere"),
    page("gazette/wrong", "wrong", canonical="gazette/marsh"),
    page("gazette/abroad", "abroad", canonical="elsewhere/abroad"),
    page("gazette/one", "one", "Welcome"),
    page("gazette/two", "two", "WELCOME"),
    page("wire/three", "three", "Welcome"),
    page("wire/bare", "bare", ""),
]


def save(path, documents):
    path.write_bytes(msgspec.json.Encoder().encode_lines(map(document_row, documents)))
    return str(path)


def parse(path):
    return lxml.html.fromstring(path.read_text("utf-8"))


def downloaded(report, file):
    (link,) = report.cssselect(f"a[download^='{file}']")
    with urlopen(link.get("href")) as answer:
        content = answer.read()
    if link.get("download").endswith(".zip"):
        content = zipfile.ZipFile(io.BytesIO(content)).read(file)
    return json.loads(content) if file.endswith(".json") else list(csv.DictReader(io.StringIO(content.decode())))


@pytest.fixture(params=["dedupe", "report"])
def report_of(request, tmp_path, run):
    def made(documents):
        file, output = save(tmp_path / "pages.jsonl", documents), tmp_path / "report.html"
        if request.param == "dedupe":
            assert len(run("dedupe", file, "--report", output).rows) == len(documents)
        else:
            with Collection(tmp_path / "store.db") as collection:
                collection.add(documents)
            run("report", "--store", tmp_path / "store.db", "--output", output)
        return parse(output)

    return made


def test_it_says_what_was_folded_and_who_was_first(report_of):
    report = report_of(PAGES)
    assert [one.text for one in report.cssselect(".totals dt + dd")][:3] == ["12", "9", "3"]
    assert sum(row["copies"] for row in downloaded(report, "reasons.json")) == 3
    clusters = [(row["id"], row["size"], row["sites"]) for row in downloaded(report, "clusters.json")]
    assert clusters == [("gazette/strike", 3, 2), ("gazette/marsh", 2, 2)]
    assert downloaded(report, "copying.json") == [
        {"source": "gazette.example", "site": "wire.example", "stories": 2, "later": 2, "median_hours_later": 25.5}
    ]
    assert {row["id"] for row in downloaded(report, "copies.csv")} == {
        "gazette/print/strike",
        "wire/strike",
        "wire/marsh",
    }


def test_the_audit(report_of):
    report = report_of(PAGES)

    def listed(name, column):
        return {row["id"]: row[column] for row in downloaded(report, f"{name}.json")}

    bodies = listed("same-body", "group")
    assert len(bodies) == 4
    assert bodies["gazette/strike"] == bodies["gazette/print/strike"] != bodies["wire/marsh"] == bodies["gazette/marsh"]
    assert listed("no-canonical", "problem") == {
        "wire/strike": "it has no canonical link",
        "wire/marsh": "it names itself",
    }
    assert listed("bad-canonical", "problem") == {
        "gazette/lost": "no such page was found",
        "gazette/wrong": "that page has another text",
    }
    assert "Not checked: 1 link" in report.get_element_by_id("bad-canonical").text_content()
    assert listed("same-title", "group") == {"gazette/one": 1, "gazette/two": 1}
    assert list(listed("no-title", "url")) == ["wire/bare"]


def test_users_text_stays_text_in_the_page_and_in_spreadsheets(report_of, monkeypatch):
    monkeypatch.setattr(findings, "SURE", 1.0)
    urls = ["javascript:alert(1)", 'https://a.example/"><script>', "https://<b>.example/"]
    report = report_of([Document(MARKUP + url, f"{MARKUP}\n{prose(1)}", url, MARKUP) for url in urls])
    assert not report.cssselect("script, [onerror], img:not([src^='data:']), link:not([href^='data:'])")
    assert {link.get("href") for link in report.cssselect("main a:not([download])")} == set(urls[1:])
    (first, second), _ = (pair.cssselect(".text") for pair in report.cssselect(".pair"))
    assert first[0].text_content() == second[0].text_content() == MARKUP
    assert first.cssselect("mark")
    assert downloaded(report, "copies.csv")[0]["title"] == f"'{MARKUP}"
    assert downloaded(report, "copies.json")[0]["title"] == MARKUP


def test_it_names_the_fields_in_which_folded_rows_differ(report_of):
    report = report_of([Document(town, prose(1), extra={"town": town, "firm": "Acme"}) for town in ("Leeds", "York")])
    (row,) = downloaded(report, "fields.json")
    assert (row["field"], row["rows"], {row["value"], row["other_value"]}) == ("town", 1, {"Leeds", "York"})


def test_dedupe_writes_the_same_lines_with_a_report_and_counts_copies_of_a_reference(tmp_path, run):
    file, reference = save(tmp_path / "pages.jsonl", PAGES), save(tmp_path / "reference.jsonl", PAGES[-1:])
    for options in (), ("--against", reference):
        assert run("dedupe", file, "--report", tmp_path / "r.html", *options).rows == run("dedupe", file, *options).rows
    reasons = downloaded(parse(tmp_path / "r.html"), "reasons.json")
    assert {"why": "it copies or contains a reference text", "copies": 1} in reasons
    for taken in file, tmp_path / "lines.jsonl":
        assert run("dedupe", file, "--report", taken, "--output", tmp_path / "lines.jsonl").exit_code == 1


def test_texts_without_addresses_get_no_audit(report_of):
    report = report_of([Document("a", prose(1)), Document("b", prose(2))])
    assert "No document is a copy" in report.text_content()
    assert not report.cssselect("#audit, #sites, #largest")


def test_a_field_that_the_file_lacks_is_no_fault_of_the_pages(report_of):
    report = report_of([Document(name, prose(1), f"https://{name}.example/") for name in "ab"])
    assert [tag.text for tag in report.cssselect("#audit .tag")] == ["1 group", "None", "None", "None", "None"]


def test_long_lists_are_zipped_and_then_cut(report_of, monkeypatch):
    monkeypatch.setattr(downloads, "PLAIN_BYTES", 500)
    monkeypatch.setattr(downloads, "TOTAL_BYTES", 6000)
    report = report_of([Document(prose(number, 12), prose("one")) for number in range(60)])
    kept = len(downloaded(report, "copies.json"))
    assert 0 < kept == len(downloaded(report, "copies.csv")) < 59
    assert f"These hold the first {kept};" in report.text_content()
    assert sum(len(link.get("href")) for link in report.cssselect("a[download]")) <= 6000


def test_a_list_can_be_had_whole_and_knows_of_missing_pages_and_chains(tmp_path, run):
    chained = page("gazette/amp/strike", "strike", canonical="gazette/print/strike")
    with Collection(store := tmp_path / "store.db") as collection:
        collection.add([*PAGES, chained])
        collection.mark_missing(["gazette/marsh"])
    problems = {row["id"]: row["problem"] for row in run("report", "--store", store, "--list", "bad-canonical").rows}
    assert (problems["gazette/wrong"], problems[chained.id]) == ("that page answers 404", "that page names yet another")
    run("report", "--store", store, "--list", "sites", "--output", tmp_path / "sites.csv")
    assert (tmp_path / "sites.csv").read_text().splitlines()[0] == "site,pages,copies"
