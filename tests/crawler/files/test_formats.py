"""Files as people and programs save them give the documents of a clean one."""

import bz2
import csv
import gzip
import io
import json
import lzma
import os
from pathlib import Path

import pytest
from scrapy import exporters

from onefold.crawler.files import json_records
from texts import prose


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


SAVED = {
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
    "excel-semicolons.csv": lambda records: ("sep=;\n" + table(records, delimiter=";")).encode("cp1252"),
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
    assert ([document.text for document in documents], problems) == ([text, text], [])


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
    assert ({document.text for document in documents}, problems) == ({prose(1, 40)}, [])
