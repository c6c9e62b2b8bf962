import csv
from pathlib import Path

from onefold.crawler.files.sections import export_sections, sections_once
from onefold.dedup_core.document import DEFINED_TERM, Document, Section
from onefold.es_plugin import Collection
from texts import prose

LICENCE = " ".join(prose(9, 60).split())


def guide(seed, licence_heading):
    opening, fees = (" ".join(prose(seed + part, 120).split()) for part in (0, 100))
    return f"# Guide {seed}\n{opening}\n## Berths\n### Fees\n{fees}\n## {licence_heading}\n{LICENCE}\n"


def test_each_section_of_each_representative_is_written_once(save, run):
    for name, content in {"a": guide(1, "Licence"), "copy": guide(1, "Licence"), "b": guide(2, "Terms")}.items():
        save(f"docs/{name}.md", content)
    run("index", "docs")
    rows = run("export", "--sections").rows
    paths = [(row["anchor"], row["headings"]) for row in rows]
    assert paths[:2] == paths[3:] == [("", []), ("fees", ["Berths", "Fees"])]
    assert rows[2]["text"] == f"{rows[2]['headings'][0]}\n{LICENCE}"
    with Collection("onefold.db") as collection:
        assert [row.text for row in export_sections(collection)] == [row["text"] for row in rows]
    run("export", "--sections", "--output", "out.csv")
    assert list(csv.DictReader(Path("out.csv").read_text().splitlines(True)))[1]["headings"] == '["Berths", "Fees"]'
    assert run("export", "--sections", "--full").exit_code == 2


def test_no_term_is_lost_to_a_shared_or_a_short_definition():
    text = "open\nstart\nDeprecated.\nclose\nDeprecated."
    outline = tuple(Section(text.index(term), DEFINED_TERM, term, term) for term in ("open", "start", "close"))
    rows = sections_once(
        [Document("a", text, outline=outline), Document("b", text, outline=outline), Document("c", "")]
    )
    assert [row.text for row in rows] == ["open", "start\nDeprecated.", "close\nDeprecated."]
