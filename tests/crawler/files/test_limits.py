"""Past a limit the refusal is clear, under a cap on memory and processor time."""

import gzip
import json
import lzma

import pytest

from onefold.crawler.files import source
from onefold.dedup_core.document import MAX_TEXT_CHARACTERS

CAPS = {"DATA": 800_000_000, "CPU": 30}


@pytest.mark.parametrize(
    ("name", "start"), [("a.jsonl", b'{"text": "'), ("a.json", b'[{"text": "'), ("a.csv", b'text\n"'), ("a.txt", b"")]
)
def test_one_record_of_ten_gigabytes(name, start, save, run_capped):
    content = gzip.compress(start) + gzip.compress(b"word " * 2_000_000, 1) * 1000
    result = run_capped("index", save(f"{name}.gz", content), **CAPS)
    [line] = result.stderr.splitlines()
    assert result.returncode == 1 and "over the limit of 128,000,000 bytes" in line


def test_a_file_that_expands_without_end(save, run_capped):
    content = lzma.compress((b" " * 999 + b"\n") * 10_000, preset=1) * 10_000
    result = run_capped("index", save("a.jsonl.xz", content), **CAPS)
    assert result.returncode == 1 and "expands to over 1,000 times its size" in result.stderr


@pytest.mark.parametrize(
    ("record", "message"),
    [
        (lambda: {"text": "a" * (MAX_TEXT_CHARACTERS + 1)}, "over the limit of 20,000,000"),
        (lambda: {"html": "<div>" * 500_000}, "deep"),
        (lambda: {"text": "t", "other": json.loads("[" * 200 + "]" * 200)}, "nested more than 64 deep"),
    ],
)
def test_a_document_past_a_limit(record, message, save, run_capped):
    result = run_capped("index", save("a.jsonl", [record()]), **CAPS)
    assert result.returncode == 1 and result.stderr.startswith("a.jsonl:1: ") and message in result.stderr


def test_lines_after_one_that_is_too_long_are_read(save, read, monkeypatch):
    monkeypatch.setattr(source, "MAX_RECORD_BYTES", 100)
    documents, [problem] = read(save("a.jsonl", [{"text": "a" * 3_000_000}, {"text": "short"}]), made_ids="place")
    assert problem.startswith("a.jsonl:1: the line is over the limit")
    assert [(document.text, document.id[-2:]) for document in documents] == [("short", ":2")]
