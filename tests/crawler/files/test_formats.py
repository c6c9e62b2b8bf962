"""Files as people and programs save them give the documents of a clean one."""

import bz2
import csv
import gzip
import io
import json
import lzma
import os
from datetime import date
from pathlib import Path

import msgspec
import pyarrow as pa
import pyarrow.parquet as pq
import pytest
from scrapy import exporters
from xlsxwriter import Workbook

from onefold.crawler.fields import Fields, to_document
from onefold.crawler.files import json_records
from onefold.crawler.files.compression import zstd
from onefold.dedup_core import Document
from texts import headline, prose


def lines(records):
    return "".join(json.dumps(record, ensure_ascii=False) + "\n" for record in records)


def table(records, **dialect):
    text = io.StringIO()
    csv.writer(text, lineterminator="\n", **dialect).writerows([records[0], *map(dict.values, records)])
    return text.getvalue()


def changed(records, name, change):
    return [record | {name: change(record[name])} for record in records]


def day_first(day):
    return "/".join(reversed(day.split("-")))


def columns(records):
    return {name: [record[name] for record in records] for name in records[0]}


def parquet(records):
    file = io.BytesIO()
    pq.write_table(pa.Table.from_pylist(records), file)
    return file.getvalue()


def workbook(**sheets):
    file = io.BytesIO()
    with Workbook(file, {"default_date_format": "dd/mm/yy", "strings_to_urls": False}) as book:
        for name, rows in sheets.items():
            sheet = book.add_worksheet(name)
            for at, row in enumerate(rows):
                sheet.write_row(at, 0, row)
    return file.getvalue()


def typed(records):
    return changed(changed(records, "id", int), "published", date.fromisoformat)


SAVED = {
    "a.jsonl.zst": lambda records: b"".join(zstd.compress(lines([record]).encode()) for record in records),
    "fast.jsonl.bz2": lambda records: bz2.compress(lines(records).encode(), 1),
    "lines.txt": lines,
    "by-columns.json": lambda records: json.dumps(columns(records), indent=1),
    "by-columns-on-a-line": lambda records: json.dumps(columns(records)),
    "pandas.json": lambda records: json.dumps({name: dict(enumerate(all)) for name, all in columns(records).items()}),
    "pandas-index.json": lambda records: json.dumps(dict(enumerate(records))),
    "pandas-split.json": lambda records: json.dumps(
        {"columns": list(records[0]), "data": [list(record.values()) for record in records]}
    ),
    "wrapped-twice.json": lambda records: json.dumps({"data": {"train": records[:2], "test": records[2:]}}),
    "excel-unicode.txt": lambda records: table(records, delimiter="\t").encode("utf-16"),
    "commas.txt": table,
    "a.parquet": lambda records: parquet(typed(records)),
    "parquet-without-suffix.gz": lambda records: gzip.compress(parquet(records)),
    "a.xlsx": lambda records: workbook(Sheet=[list(records[0]), *map(dict.values, typed(records))]),
    "bom.jsonl": lambda records: lines(records).encode("utf-8-sig"),
    "joined-boms.jsonl": lambda records: b"".join(lines([record]).encode("utf-8-sig") for record in records),
    "utf16.jsonl": lambda records: lines(records).encode("utf-16"),
    "crlf-and-blanks.jsonl": lambda records: "\r\n" + lines(records).replace("\n", "\r\n  \r\n"),
    "cr.jsonl": lambda records: lines(records).replace("\n", "\r"),
    "numeric-ids.jl": lambda records: lines(changed(records, "id", int)),
    "nulls.ndjson": lambda records: lines(record | {"html": None, "next": None} for record in records),
    "array.jsonl": json.dumps,
    "a.jsonl.gz": lambda records: gzip.compress(lines(records).encode()),
    "a.JSONL.XZ": lambda records: lzma.compress(lines(records).encode()),
    "a.jsonl.bz2": lambda records: bz2.compress(lines(records).encode()),
    "no-suffix": lines,
    "a.json": json.dumps,
    "indented-utf16.json": lambda records: json.dumps(records, indent=2).encode("utf-16"),
    "wrapped.json": lambda records: json.dumps({"count": 6, "tags": ["a"], "articles": records}),
    "lines.json": lines,
    "objects.json": lambda records: "\n".join(json.dumps(record, indent=2) for record in records),
    "a.csv": table,
    "bom-crlf.csv": lambda records: table(records).replace("\n", "\r\n").encode("utf-8-sig"),
    "excel-semicolons.csv": lambda records: ("sep=;\n" + table(records, delimiter=";")).encode("utf-8-sig"),
    "excel-unicode.tsv": lambda records: table(records, delimiter="\t").encode("utf-16"),
    "title-rows.csv": lambda records: "Text\nExported;2026\n,,,,\n" + table(records) + ",,,,\n\n",
    "header-case.csv": lambda records: table(records).replace("id,url,title,text", "ID, Url ,Title,TEXT"),
    "day-first.csv": lambda records: table(changed(records, "published", day_first)),
    "a.csv.gz": lambda records: gzip.compress(table(records, quoting=csv.QUOTE_ALL).encode()),
}


@pytest.mark.parametrize("name", SAVED)
def test_saved_files_equal_the_clean_one(name, articles, save, read):
    clean, _ = read(save("clean.jsonl", articles()))
    assert [document.text for document in clean] == [record["text"] for record in articles()]
    assert read(save(name, SAVED[name](articles()))) == (clean, [])


@pytest.mark.parametrize(
    ("name", "exporter", "options"),
    [
        ("a.jsonl", exporters.JsonLinesItemExporter, {}),
        ("a.json", exporters.JsonItemExporter, {"indent": 0}),
        ("a.json", exporters.JsonItemExporter, {"indent": 4}),
        ("a.csv", exporters.CsvItemExporter, {}),
    ],
)
def test_scrapy_feeds_that_two_crawls_appended_to(name, exporter, options, articles, save, read):
    for records in (articles()[:3], articles()[3:]):
        with Path(name).open("ab") as file:
            feed = exporter(file, **options)
            feed.start_exporting()
            for record in records:
                feed.export_item({field: [value] for field, value in record.items()})
            feed.finish_exporting()
    assert read(name) == read(save("clean.jsonl", articles()))


@pytest.mark.parametrize("window", [1, 7, 100])
def test_json_items_across_the_ends_of_the_window(window, articles, save, read, monkeypatch):
    monkeypatch.setattr(json_records, "READ_CHARACTERS", window)
    records = [record | {"more": [True, None, -1.5e10, "😀"]} for record in articles()]
    assert read(save("a.json", json.dumps(records, indent=1))) == read(save("clean.jsonl", records))


@pytest.mark.parametrize(
    ("encoding", "text"),
    [
        ("gbk", "市政府今天宣布，新的港口将在明年春天开放，预计每年可以接待三百艘货船。"),
        ("cp1251", "Городской совет сегодня объявил, что новый порт откроется следующей весной."),
        ("cp932", "市議会は本日、新しい港①が来年の春に開くと発表しました。"),
        ("cp1252", "The harbour cost £600m – “cheap”, said the mayor."),
        ("utf-8", "The café opens."),
        ("utf-16", "The port opens – in spring."),
    ],
)
def test_legacy_encodings(encoding, text, save, read):
    files = save("a.csv", f"id,text\n1,{json.dumps(text, ensure_ascii=False)}".encode(encoding))
    documents, problems = read(files, save("a.txt", text.encode(encoding)))
    assert [document.text for document in documents] == [text, text]
    assert [problem[:21] for problem in problems if "--encoding" in problem] == (
        [] if encoding.startswith("utf") else ["a.csv: it is read as ", "a.txt: it is read as "]
    )


def test_json_in_a_legacy_encoding_needs_its_name(articles, save, read):
    name = save("a.jsonl", lines(articles()).encode("cp1252"))
    documents, [problem] = read(name)
    assert not documents and problem.startswith("a.jsonl:1-6:") and "--encoding" in problem
    assert read(name, encoding="cp1252") == read(save("clean.jsonl", articles()))


def test_a_very_long_cell_and_unquoted_tabs(save, read):
    text = prose(1, 60_000)
    documents, problems = read(save("a.csv", table([{"text": text}])), save("a.tsv", 'id\ttext\n1\t"No," he said\n'))
    assert ([document.text for document in documents], problems) == ([text, '"No," he said'], [])


def test_a_folder_of_pages(save, read, tmp_path):
    page = f"<!DOCTYPE html><title>Harbour</title><p>{prose(1, 40)}"
    for name in ("site/b/page.HTM", "site/story?id=7", "site/.cache/page.html", "site/._page.html"):
        save(name, page)
    save(os.fsdecode(b"site/caf\xe9.txt"), f"\ufeff{prose(1, 40)}")
    save("site/logo.png", b"\x89PNG")
    save("site/manifest.json", "{}")
    (tmp_path / "site/loop").symlink_to(tmp_path / "site")
    documents, problems = read("site")
    assert [(Path(document.id).name, document.title) for document in documents] == [
        ("page.HTM", "Harbour"),
        ("caf\\xe9.txt", ""),
        ("story?id=7", "Harbour"),
    ]
    assert {document.text for document in documents} == {prose(1, 40)}
    assert problems == [
        "site: skipped 3 of its files (1 .png, 1 linked folder, 1 .json); "
        "to read records, name their files, such as site/manifest.json"
    ]


def test_a_folder_of_documents_of_several_kinds(save, read):
    save("notes/a.md", f"# Harbour\n\n{prose(1, 40)}")
    save("notes/b.txt", "name\tdepth\nnorth\t4\nsouth\t6")
    save("notes/c.pdf", b"%PDF-1.4 and no more")
    save("notes/~$open.docx", b"lock")
    (note, table), [problem] = read("notes")
    assert (note.title, note.media_type, table.text[:10]) == ("Harbour", "text/markdown", "name\tdepth")
    assert prose(1, 40) in note.text and problem.startswith("notes/c.pdf: ")


def test_a_folder_without_pages_stands_for_its_records(articles, save, read):
    save("set/day=1/part-0.parquet", parquet(articles()[:3]))
    save("set/day=2/part-0.jsonl.zst", zstd.compress(lines(articles()[3:]).encode()))
    assert read("set") == read(save("clean.jsonl", articles()))


def test_a_text_that_only_looks_like_a_table_stays_one_document(save, read):
    texts = ["\tFirst paragraph\n\tSecond one", "Text\n\nA word, a list\nand, more", "1\tverse\n2\tverse", "{x}\n{y}"]
    texts += ["Sizes\ntext\tdata\n1\t2\nThat is all.\nOr nearly.\nGoodbye.", ""]
    documents, problems = read(*(save(f"{at}.txt", text) for at, text in enumerate(texts)))
    assert ([document.text for document in documents], problems) == (texts, [])


def test_one_item_with_paragraphs_is_not_a_table(save, read):
    item = {"title": ["Harbour", "Port"], "text": ["One.", "Two."]}
    documents, _ = read(save("a.jsonl", [item]), save("b.json", json.dumps([item | {"id": ["b"]}])))
    assert [document.text for document in documents] == ["One.\nTwo."] * 2


def test_every_sheet_of_a_workbook(articles, save, read):
    first, second = ([list(part[0]), *map(dict.values, part)] for part in (articles()[:3], articles()[3:]))
    second[2] = []
    name = save("a.xlsx", workbook(May=[[], ["Report"], [], *first], Notes=[["by", "when"]], June=second, Empty=[]))
    documents, [problem] = read(name)
    assert [document.id for document in documents] == ["100", "101", "102", "103", "105"]
    assert problem.startswith("a.xlsx: the sheet 'Notes' has no field 'text'")
    name = save("b.xlsx", workbook(May=[[], [None, "text"], [None, "one"]], June=[["text"], ["two"]]))
    assert [document.id.partition(":")[2] for document in read(name, made_ids="place")[0]] == ["May:3", "June:2"]


def test_what_a_crawl_set_aside(save, read):
    document = Document("a", prose(1), "https://a.example/", "Harbour", "2026-03-01", extra={"town": "Ayr"})
    items = [msgspec.to_builtins(document), {"id": "b", "body": prose(2)}, {"url": "https://a.example/large"}]
    name = save("set-aside.jsonl", [{"reason": "the store was full", "item": item} for item in items])
    documents, [problem] = read(name, fields=Fields(text="body"))
    assert documents == [document, Document("b", prose(2))] and problem.startswith("set-aside.jsonl:3: no field 'body'")


@pytest.mark.parametrize(
    "record",
    [{"id": " a ", "text": " t "}, {"url": " u", "text": ""}, {"id": "a\0", "text": "t\0"}, {"id": 1.0, "text": None}],
)
def test_the_short_way_for_plain_records_changes_nothing(record, save, read):
    assert read(save("a.jsonl", [record])) == ([to_document(record, Fields(), "")], [])


def test_a_sites_name_leaves_the_titles_of_its_pages(save, read):
    for seed in range(5):
        save(f"site/{seed}.html", f"<title>{headline(seed)} | Valley Post</title><p>{prose(seed, 40)}")
    documents, _ = read("site")
    assert [(type(one), one.title) for one in documents] == [(Document, headline(seed)) for seed in range(5)]


@pytest.mark.parametrize(
    "table",
    [
        {"17": {"text": "One"}, "b": {"text": "Two"}},
        {"text": {"17": "One", "b": "Two"}},
        {"columns": ["text"], "index": [17, "b"], "data": [["One"], ["Two"]]},
    ],
)
def test_the_labels_of_rows_are_their_ids(table, save, read):
    documents, _ = read(save("a.json", json.dumps(table)))
    assert [(document.id, document.text) for document in documents] == [("17", "One"), ("b", "Two")]
