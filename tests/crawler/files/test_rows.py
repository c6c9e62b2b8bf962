"""Users get their own rows back, with their columns and types, in the format that they name."""

import csv
import gzip
import json
import zipfile
from datetime import UTC, date, datetime
from decimal import Decimal
from pathlib import Path

import pyarrow as pa
import pyarrow.parquet as pq
import pytest
from python_calamine import CalamineWorkbook

from onefold.crawler.files import spooled_rows
from onefold.crawler.files.keeping import Keeper
from onefold.crawler.files.reading import read_documents
from onefold.dedup_core.errors import InputError
from texts import prose

FORMULAS = ['=HYPERLINK("http://a.example/")', "+1+cmd", "-2+3", "@SUM(A1)", "\t=1", " =1", "{=1}", "<r>=1</r>"]


@pytest.fixture
def offers():
    """The second is a copy of the first, and later."""
    return [
        {"Key": 7, "body": prose(1), "published": "2026-03-01", "price": 1.5, "tags": ["a"]},
        {"Key": 8, "body": prose(1), "published": "2026-03-02", "price": 2.5, "tags": []},
        {"Key": 9, "body": prose(2), "published": "2026-03-03", "price": None, "town": 'Größe, "Ayr"\nWest'},
    ]


@pytest.fixture
def keep(run):
    def keep(source, name, *options, **how):
        result = run("dedupe", source, "--id-field", "key", "--text-field", "body", "--keep", name, *options, **how)
        assert result.exit_code == 0, result.stderr
        return result

    return keep


def csv_rows(name, **dialect):
    with Path(name).open(newline="", encoding="utf-8") as file:
        return list(csv.reader(file, **dialect))


def sheet_rows(name):
    return CalamineWorkbook.from_path(name).get_sheet_by_index(0, load_merged_cells=False).to_python()


def test_json_rows_come_back_as_they_were(offers, save, keep):
    offers[2]["odd"] = ["\ud800", 10**30]
    name = save("a.jsonl", offers)
    assert [row["id"] for row in keep(name, "out.jsonl.gz").rows] == ["7", "8", "9"]
    keep(name, "out.json")
    assert list(map(json.loads, gzip.decompress(Path("out.jsonl.gz").read_bytes()).splitlines())) == offers[::2]
    assert json.loads(Path("out.json").read_bytes()) == offers[::2]
    assert keep("-", "-", input=Path(name).read_bytes()).rows == offers[::2]


def test_a_table_has_the_columns_of_all_rows(offers, save, keep, monkeypatch):
    monkeypatch.setattr(spooled_rows, "BATCH_ROWS", 1)
    for name in "out.csv", "out.tsv", "out.xlsx", "out.parquet":
        keep(save("a.jsonl", offers), name)
    header, town = ["Key", "body", "published", "price", "tags", "town"], offers[2]["town"]
    first, last = ["7", prose(1), "2026-03-01", "1.5", '["a"]', ""], ["9", prose(2), "2026-03-03", "", "", town]
    assert csv_rows("out.csv") == csv_rows("out.tsv", delimiter="\t") == [header, first, last]
    assert sheet_rows("out.xlsx") == [header, [7, *first[1:3], 1.5, *first[4:]], [9, *last[1:]]]
    assert pq.read_table("out.parquet").to_pylist() == [dict.fromkeys(header) | offer for offer in offers[::2]]


def test_the_right_rows_are_kept_around_bad_and_repeated_ones(save, run):
    lines = ["Export", "id,text", f"1,{prose(1, 40)}", "2,too,many", "", f"1,{prose(1, 40)}", f"003,{prose(2, 40)}"]
    files = save("a.csv", "\n".join(lines)), save("page.html", f"<title>Harbour</title><p>{prose(3, 40)}")
    assert run("dedupe", *files, "--keep", "out.jsonl").exit_code == 1
    one, three, page = map(json.loads, Path("out.jsonl").read_text().splitlines())
    assert (one, three) == ({"id": "1", "text": prose(1, 40)}, {"id": "003", "text": prose(2, 40)})
    assert (page["title"], page["text"]) == ("Harbour", prose(3, 40))


def test_parquet_keeps_its_schema(keep):
    table = pa.table(
        {
            "key": pa.array([1, 2, 3], pa.uint16()),
            "body": pa.array([prose(1), prose(1), prose(2)], pa.large_string()),
            "published": pa.array([1_700_000_000_000_000_001 + day * 10**14 for day in range(3)], pa.timestamp("ns")),
            "price": [Decimal("1.10"), None, Decimal("3.00")],
            "vector": pa.array([[0.1], [0.2], [0.3]], pa.list_(pa.float32())),
            "photo": [b"\xff", b"", None],
        }
    )
    pq.write_table(table, "a.parquet", row_group_size=2)
    keep("a.parquet", "out.parquet")
    assert pq.read_table("out.parquet").equals(pq.read_table("a.parquet").take([0, 2]))
    assert [(row["key"], row["price"]) for row in keep("a.parquet", "-").rows] == [(1, 1.1), (3, 3)]
    keep("a.parquet", "out.xlsx")
    assert sheet_rows("out.xlsx")[1][2:4] == [datetime(2023, 11, 14, 22, 13, 20), 1.1]


@pytest.mark.parametrize("batch", [1, 100])
def test_a_parquet_column_of_several_types_holds_text(batch, save, keep, monkeypatch):
    monkeypatch.setattr(spooled_rows, "BATCH_ROWS", batch)
    columns = {"key": (1, "b"), "number": (1, 2.5), "flag": (True, 2), "object": ({}, {}), "huge": (1, 10**30)}
    records = [{"body": prose(at)} | {name: values[at] for name, values in columns.items()} for at in (0, 1)]
    keep(save("a.jsonl", records), "out.parquet")
    assert pq.read_table("out.parquet").drop("body").to_pydict() == {
        "key": ["1", "b"],
        "number": [1, 2.5],
        "flag": ["true", "2"],
        "object": ["{}", "{}"],
        "huge": ["1", str(10**30)],
    }


def test_cells_that_a_spreadsheet_would_run_stay_text(save, keep, read):
    values = [*FORMULAS, "-5", "+1.5e3", -7]
    name = save("a.jsonl", [{"key": at, "body": prose(at, 30), "=note": value} for at, value in enumerate(values)])
    keep(name, "out.csv")
    guarded = [f"'{formula}" for formula in FORMULAS[:6]]
    assert [row[2] for row in csv_rows("out.csv")] == ["'=note", *guarded, *map(str, values[6:])]
    assert [row["=note"] for row in keep("out.csv", "-").rows] == list(map(str, values))
    keep(name, "out.xlsx")
    assert [row[2] for row in sheet_rows("out.xlsx")] == ["=note", *values]
    assert b"</f>" not in zipfile.ZipFile("out.xlsx").read("xl/worksheets/sheet1.xml")


def test_a_workbook_changes_no_value(save, keep, run):
    pq.write_table(
        pa.table({"key": [2**60], "body": ["t"], "day": [date(1850, 1, 1)], "at": [datetime(2026, 3, 1, tzinfo=UTC)]}),
        "a.parquet",
    )
    keep("a.parquet", "out.xlsx")
    assert sheet_rows("out.xlsx")[1] == [str(2**60), "t", "1850-01-01", "2026-03-01T00:00:00Z"]
    result = run("dedupe", save("long.jsonl", [{"text": "a" * 40_000}]), "--keep", "long.xlsx")
    assert result.exit_code == 1 and "40,000 characters in row 2" in result.stderr and not Path("long.xlsx").exists()


def test_a_file_that_changes_between_its_two_readings(offers, save):
    name = save("a.jsonl", [{"text": "one"}, {"text": "two"}])
    keeper = Keeper(read_documents([name]), "out.jsonl")
    with Path("out.jsonl").open("wb") as output:
        assert len(list(keeper.documents())) == 2
        save(name, [{"text": "something else"}])
        with pytest.raises(InputError, match="changed while it was read"):
            keeper.write(output, [True, False])


def test_the_lines_as_a_table_have_the_ids_own_type(save, run):
    name = save("a.jsonl", [{"id": 7, "title": "=1+1", "text": prose(1)}])
    run("index", name)
    for command in ("dedupe", name), ("export",):
        for output in "out.parquet", "out.csv", "out.json":
            run(*command, "--output", output)
        assert pq.read_table("out.parquet")["id"].to_pylist() == [7]
        assert csv_rows("out.csv")[1][:3] == ["7", "", "'=1+1"]
        assert json.loads(Path("out.json").read_text())["id"] == "7"


def test_ids_of_digits_that_came_as_text_stay_text(save, run):
    run("index", save("a.jsonl", [{"id": "7", "text": prose(1)}, {"id": 8, "text": prose(2)}]))
    assert {row["id"] for row in run("export", "--full").rows} == {"7", "8"}


@pytest.mark.parametrize("name", ["all.jsonl.zst", "all.json", "all.csv", "all.parquet", "all.xlsx"])
def test_a_full_export_builds_the_same_store(name, articles, save, run):
    records = [record | {"id": int(record["id"]), "town": "=Ayr", "cluster": "mine"} for record in articles()]
    run("index", save("a.jsonl", records))
    rows = run("export", "--full").rows
    assert [{name: str(row[name]) if name == "id" else row[name] for name in line} for row, line in
            zip(rows, run("export").rows, strict=True)] == run("export").rows  # fmt: skip
    for row in rows:
        assert (row | {"cluster": row["extra.cluster"]}).items() >= records[row["id"] - 100].items()
    run("export", "--full", "--output", name)
    assert run("index", name, "--store", "again.db").exit_code == 0
    again = run("export", "--full", "--store", "again.db").rows
    assert [row | {"id": int(row["id"])} for row in again] == rows


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "cp1252", "utf-16"])
@pytest.mark.parametrize("piped", [False, True])
def test_csv_is_copied_as_it_came(encoding, piped, save, keep):
    head = "Export of March\r\n\r\n;key;body;note;note\r\n"
    first = ';1;"Der Bäcker grüßt,\nund die Größe stimmt für Müller";  +44 (0) 1632;"@pier"\r\n'
    last = f';3;{prose(2, 30)};-$4.00; "quoted"'
    content = (head + first + first.replace(";1;", ";2;") + last).encode(encoding)
    keep("-" if piped else save("a.csv", content), "out.csv", input=content)
    assert Path("out.csv").read_bytes() == (head + first + last).encode(encoding)


def test_csv_that_is_converted_gets_a_byte_order_mark_in_place_of_a_legacy_encoding(save, keep):
    table = "key;body\r\n1;Der Bäcker grüßt, und die Größe stimmt für Müller\r\n"
    keep(save("a.csv", table.encode("cp1252")), "out.tsv")
    assert Path("out.tsv").read_bytes() == table.replace(";", "\t").encode("utf-8-sig")


def test_of_copied_cells_only_those_that_could_run_are_guarded(save, keep):
    harmless = ["+1 555 0100", "-2+3", "@name", "- an item", '"a,=b"', "'=done"]
    running = ["=1+1", '"=HYPERLINK(""http://a.example/"")"', "@SUM(A1)", "-2+cmd|'/C calc'!A0", "+ WEBSERVICE (A1)"]

    def table(notes):
        return "key,body,note\n" + "".join(
            f"{at},{prose(at, 8).split('.')[0].replace(',', '')},{note}\n" for at, note in enumerate(notes)
        )

    result = keep(save("a.csv", table(harmless + running)), "out.csv")
    guarded = [f"\"'{note[1:]}" if note[0] == '"' else f"'{note}" for note in running]
    assert Path("out.csv").read_text() == table(harmless + guarded)
    assert "no spreadsheet runs them: 5" in result.stderr


def test_several_files_are_copied_under_one_header(save, run):
    files = save("a.csv", 'id,text\n1,"one"\n2,too,many\n3,three'), save("b.csv", "id,text\n4, four\n")
    run("dedupe", *files, "--keep", "out.csv.gz")
    assert gzip.decompress(Path("out.csv.gz").read_bytes()) == b'id,text\n1,"one"\n3,three\r\n4, four\n'


def test_json_lines_are_copied_as_they_came(save, run):
    lines = [f'{{ "id": {at}, "text": {json.dumps(prose(at // 2))}, "pay": 1.50, "to": "\\u00e9" }}' for at in range(5)]
    files = save("a.jsonl", "\r\n".join([*lines[:2], "{broken", lines[2]])), save("b.jsonl", f"\ufeff{lines[4]}\n")
    run("dedupe", *files, "--prefer-by", "id", "--keep", "out.jsonl")
    assert Path("out.jsonl").read_bytes().decode() == f"{lines[0]}\r\n{lines[2]}\n{lines[4]}\n"


@pytest.mark.parametrize("name", ["all.jsonl", "all.csv", "all.parquet"])
def test_a_full_export_keeps_the_outline(name, save, run):
    run("index", save("a.html", f"<main><h1>Tides</h1><p>{prose(1)}<h2 id=neap>Neap tides</h2><p>{prose(2)}</main>"))
    [row] = run("export", "--full").rows
    assert [section["anchor"] for section in row["outline"]] == ["neap"]
    run("export", "--full", "--output", name)
    assert "1 unchanged" in run("index", name).stderr
