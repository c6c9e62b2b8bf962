import gzip
import json
import os
import subprocess
import sys
from operator import itemgetter
from pathlib import Path

import pytest

from onefold.crawler.files import indexing
from onefold.es_plugin.embedded import store
from onefold.es_plugin.storage.protocol import Rejection
from texts import prose


def by_id(rows):
    return sorted(rows, key=itemgetter("id"))


def test_dedupe_writes_a_line_for_each_document(articles, save, run):
    result = run("dedupe", save("a.jsonl", articles()))
    assert [row["id"] for row in result.rows] == [record["id"] for record in articles()]
    assert list(result.rows[0]) == ["id", "url", "title", "cluster", "representative"]
    clusters = [row["cluster"] for row in result.rows]
    assert clusters[::2] == clusters[1::2] and len(set(clusters)) == 3
    assert (result.exit_code, result.stderr.splitlines()[-1]) == (0, "Documents: 6; clusters: 3; copies: 3.")


def test_index_in_many_batches_and_export_agree_with_dedupe(articles, save, run, monkeypatch):
    monkeypatch.setattr(indexing, "BATCH_DOCUMENTS", 3)
    monkeypatch.setattr(indexing, "SETTLE_EVERY", 7)
    name = save("a.jsonl", articles(20))
    assert "20 stored" in run("index", name).stderr
    assert "0 stored, 20 unchanged" in run("index", name).stderr
    assert by_id(run("export").rows) == run("dedupe", name).rows


def test_awkward_characters_and_urls_reach_the_store(save, run):
    url = "https://a.example/?q=" + "x" * 100_000
    records = [{"url": url, "text": prose(1) + "\0"}, {"id": "\ud800", "title": "a\0b", "text": "\udc00" + prose(1)}]
    assert run("index", save("a.jsonl", records)).exit_code == 0
    rows = by_id(run("export").rows)
    assert [row["id"] for row in rows] == [url, "\ufffd"] and rows[0]["cluster"] == rows[1]["cluster"]


def test_default_ids_of_different_inputs_never_meet(save, run, tmp_path, monkeypatch):
    for seed, folder in enumerate(("one", "two")):
        monkeypatch.chdir(Path(tmp_path, save(f"{folder}/a.jsonl", [{"text": prose(seed)}])).parent)
        for _ in range(2):
            run("index", "a.jsonl", f"../{folder}/a.jsonl", "--store", "../s.db")
            run("index", "-", "--store", "../s.db", input=json.dumps({"text": prose(folder)}))
    ids = [row["id"] for row in run("export", "--store", "../s.db").rows]
    assert len(ids) == 4 and all(name.startswith("doc-") for name in ids)
    assert run("dedupe", "a.jsonl").rows[0]["id"] == f"{tmp_path.resolve()}/two/a.jsonl:1"


def test_standard_input_in_any_format(run):
    assert run("dedupe", "-", input=gzip.compress(b'{"id": 1, "text": "t"}')).rows[0]["id"] == "1"
    assert run("dedupe", "-", "--id-field", "key", "--text-field", "body", input="Key;Body\n2;t").rows[0]["id"] == "2"


@pytest.mark.parametrize("command", ["dedupe", "index"])
def test_a_bad_line_shows_in_the_exit_status(command, save, run):
    result = run(command, save("a.jsonl", '{"text": "one"}\n{"text"\n{"text": "three"}\n'))
    assert result.exit_code == 1 and result.stderr.startswith("a.jsonl:2: not valid JSON")
    assert len(result.rows or run("export").rows) == 2


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["index", "a.jsonl", "missing.csv"], "there is no file or folder missing.csv"),
        (["index", "a.jsonl", "--text-field", "body"], "no field 'body' or 'html'; the fields found are: 'id', 'url'"),
        (["index", "a.csv"], "the fields found are: 'key', 'body'"),
        (["index", "a.xlsx"], "cannot be read as a workbook"),
        (["index", "logos/a.png"], "not a format that Onefold reads"),
        (["index", "a.zip"], "unpack it"),
        (["dedupe", "a.jsonl", "--keep", "out.pdf"], "cannot write out.pdf: end the name in .jsonl"),
        (["dedupe", "a.jsonl", "--keep", "a.jsonl"], "is also an input"),
        (["dedupe", "a.jsonl", "--keep", "out.csv", "--output", "out.csv"], "would both go to out.csv"),
        (["index", "a.jsonl", "--encoding", "hex"], "there is no encoding 'hex'"),
        (["index", "logos"], "has no file that Onefold reads, only 1 .png"),
        (["dedupe", "a.csv", "--output", "out.jsonl"], "no field 'text'"),
        (["dedupe", "a.jsonl", "--output", "no/out.jsonl"], "cannot write no/out.jsonl"),
        (["dedupe", "a.jsonl", "--output", "link"], "is also an input"),
        (["export"], "onefold.db"),
    ],
)
def test_a_mistake_gets_one_line_and_changes_nothing(arguments, message, articles, save, run):
    Path("link").symlink_to(save("a.jsonl", articles()))
    save("a.csv", "Report\nkey;body\n1;one, two, three\n")
    save("a.xlsx", b"PK\x03\x04\0\0")
    save("a.zip", b"PK\x03\x04\0\0")
    save("logos/a.png", b"\x89PNG")
    before = {path: path.read_bytes() for path in Path().glob("*.*")}
    result = run(*arguments)
    [line] = result.stderr.splitlines()
    assert result.exit_code == 1 and message in line
    assert {path: path.read_bytes() for path in Path().glob("*.*")} == before


def test_an_output_replaces_the_old_one_and_keeps_its_mode(articles, save, run):
    output = Path(save("out.jsonl", "old"))
    output.chmod(0o600)
    run("index", save("a.jsonl", articles()))
    assert run("export", "--output", "out.jsonl").stdout == ""
    assert (output.read_text(), output.stat().st_mode & 0o777) == (run("export").stdout, 0o600)
    assert "is also an input" in run("export", "--output", "onefold.db").stderr
    assert run("export", "--output", os.devnull).exit_code == 0


def test_dropped_copies_are_listed(save, run):
    records = [{"id": name, "text": prose(1), "town": name} for name in "ab"]
    assert "1 stored, 1 dropped" in run("index", save("a.jsonl", records), "--drop-copies").stderr
    assert run("export", "--list", "dropped").rows == [{"id": "b", "copy_of": "a", "town": "b"}]
    assert [(row["id"], row.get("copy_of"), row["text"]) for row in run("export", "--full").rows] == [
        ("a", None, prose(1)),
        ("b", "a", prose(1)),
    ]


def test_a_document_deleted_by_hand_stays_away(articles, save, run):
    run("index", save("a.jsonl", articles()))
    run("delete", "100")
    assert "5 unchanged, 1 left out as deleted by hand" in run("index", "a.jsonl").stderr


def test_what_the_store_refuses_is_reported_and_listed(articles, save, run, monkeypatch):
    put_records = store.put_records

    def refusing(db, records, vocabulary):
        refused = [Rejection(one.entry.id, "too big") for one in records if one.entry.id == "100"]
        return put_records(db, [one for one in records if one.entry.id != "100"], vocabulary) + refused

    monkeypatch.setattr(store, "put_records", refusing)
    result = run("index", save("a.jsonl", articles()))
    assert result.exit_code == 1 and "100: the store refused it: too big" in result.stderr
    assert len(run("export").rows) == 5
    assert run("export", "--list", "rejected").rows == [{"id": "100", "reason": "too big"}]


def test_json_lines_load_no_heavy_reader(articles, save):
    command = [sys.executable, "-X", "importtime", "-m", "onefold.cli", "dedupe", save("a.jsonl", articles())]
    imports = subprocess.run(command, capture_output=True, text=True, check=True).stderr
    loaded = {line.rpartition("|")[2].strip() for line in imports.splitlines()}
    assert "msgspec" in loaded and not loaded & {"scrapy", "lxml", "resiliparse", "dateutil", "fastwarc", "chardet"}
    assert not loaded & {"pyarrow", "pandas", "python_calamine", "xlsxwriter"}


def test_a_warning_cannot_steer_the_terminal(save, run):
    assert "\x1b" not in run("dedupe", save("a\x1b[2J.jsonl", "{\n")).stderr


VACANCIES = [
    {"Job title": role, "Posted": posted, "town": None, "text": prose(1)}
    for role, posted in [("Cook", "2026-01-01"), ("Cook", "2026-02-01"), ("Head cook", "2026-01-15")]
]


def test_settings_may_name_the_fields_that_are_read_as_title_and_date(save, run):
    options = "--title-field", "job title", "--published-field", "posted", "--distinct", "Job title"
    name = save("a.jsonl", VACANCIES)
    result = run("dedupe", name, *options, "--distinct", "town", "--prefer-by", "-posted")
    assert [row["representative"] for row in result.rows] == [False, True, True]
    assert "Warning" not in run("index", name, *options).stderr
    assert "clusters: 2;" in run("export").stderr


@pytest.mark.parametrize("option", ["--distinct", "--prefer-by"])
def test_a_setting_that_names_no_field_is_not_ignored(save, run, option):
    name = save("a.jsonl", VACANCIES)
    result = run("dedupe", name, option, "twon", "--keep", "kept.csv")
    assert result.exit_code == 1 and "no field 'twon'" in result.stderr and not Path("kept.csv").exists()
    assert "no field 'twon'" in run("index", name, option, "twon").stderr


def test_the_options_that_name_fields_are_suggested(save, run):
    assert "--title-field 'Job title' --published-field Posted" in run("dedupe", save("a.jsonl", VACANCIES)).stderr
    assert "--text-field" in run("dedupe", save("b.jsonl", [{"body": prose(1)}])).stderr


@pytest.mark.parametrize("name", ["a.jsonl", "a.csv", "a.xlsx"])
def test_records_without_a_text_field_get_the_option_that_names_one(name, save, run):
    run("dedupe", save("source.jsonl", [{"key": 1, "body": "Tides"}]), "--text-field", "body", "--keep", name)
    assert "'body'; name yours with --text-field" in run("dedupe", name).stderr


def test_pages_among_records_keep_their_places_in_every_output(save, run, tmp_path):
    page = f"<!doctype html><html><body><article><p>{prose(1)}</p></article></body></html>"
    texts = [prose(0), page, prose(1) + " More.", prose(2), page.replace(prose(1), prose(3)), prose(0)]
    records = [{"id": f"d{at}", "text": text} for at, text in enumerate(texts)]
    rows = run("dedupe", save("a.jsonl", records), "--keep", "kept.jsonl", "--why").rows
    assert [row["id"] for row in rows] == [record["id"] for record in records]
    clusters = [row["cluster"] for row in rows]
    assert [clusters.index(cluster) for cluster in clusters] == [0, 1, 1, 3, 4, 0]
    kept = [json.loads(line) for line in (tmp_path / "kept.jsonl").read_text().splitlines()]
    assert kept == [record for record, row in zip(records, rows, strict=True) if row["representative"]]
