"""Numbers in the convention of their column, and fields within objects."""

import json
from pathlib import Path

import pandas as pd
import polars as pl
import pytest
from click.testing import CliRunner

from onefold.cli.main import main
from onefold.crawler.fields import Fields
from onefold.crawler.files.frames import cluster_frame
from onefold.dedup_core.errors import InputError
from onefold.dedup_core.text.numbers import parse_number
from texts import prose


def priced(*prices):
    return [{"id": at, "text": prose(at, 30), "offer": {"price": price}} for at, price in enumerate(prices)]


@pytest.mark.parametrize(
    ("written", "value", "mark"),
    [
        ("1.299,50 €", 1299.5, ","),
        ("-$1,299.50", -1299.5, "."),
        ("1\u202f299,5", 1299.5, ","),
        ("CHF 1'299", 1299, ""),
        ("1.000.000", 1e6, ","),
        ("12,34,567.5", 1234567.5, "."),
        ("0,125", 0.125, ","),
        ("１２．５", 12.5, "."),
        ("1234,567", 1234.567, ","),
        ("2,500", 2500, ""),
        ("2.500", 2.5, ""),
    ],
)
def test_a_spelling_has_a_value_and_may_prove_a_decimal_mark(written, value, mark):
    assert (parse_number(written).value, parse_number(written).decimal_mark) == (value, mark)


@pytest.mark.parametrize("text", ["1.2.3", "1,2,3", "1.299.50", "2026-03", "--1", ".", "about 5"])
def test_what_is_no_number(text):
    assert parse_number(text) is None


@pytest.mark.parametrize(
    ("prices", "options"),
    [
        (["1,250", "2.500 €", "999", "1.299,50"], []),
        (["1.250", "2,500", "999", "1,299.50"], []),
        (["1,250", "2.500", "999", "1.300"], ["--decimal", "comma"]),
        (["1.250", "2500", "999.0", "1300"], ["--decimal", "comma"]),
    ],
)
def test_a_column_filters_and_sorts_by_the_convention_that_it_proves(prices, options, save, run):
    assert "--decimal" not in run("index", save("a.jsonl", priced(*prices)), *options).stderr
    arguments = ["search", "--json", "--filter", "offer.price>=2", "--sort", "-offer.price"]
    assert [hit["id"] for hit in json.loads(CliRunner().invoke(main, arguments).stdout)["hits"]] == ["1", "3", "2"]
    run("export", "--full", "--output", "all.jsonl")
    assert "4 unchanged" in run("index", "all.jsonl").stderr


def test_a_column_that_proves_nothing_is_asked_about_where_it_matters(save, run):
    name = save("a.jsonl", priced("2.500", "999"))
    for arguments in ["index", name], ["dedupe", name, "--prefer-by", "offer.price"]:
        result = run(*arguments)
        assert result.exit_code == 1 and "a.jsonl:1: the field 'offer.price'" in result.stderr
    assert "--decimal" not in run("dedupe", name).stderr
    result = run("index", save("latitudes.jsonl", priced("51.507", "53.801")))
    assert result.exit_code == 0 and "it is read as 51.507" in result.stderr


def test_respelling_changes_no_id(save, run):
    name = save("a.jsonl", [{"text": prose(1), "price": "2.500"}])
    run("index", name, "--decimal", "point")
    run("index", name, "--decimal", "comma")
    assert [row["price"] for row in run("export", "--full").rows] == ["2500"]


def test_the_lowest_price_represents_in_files_and_frames(save, run):
    records = [{"text": prose(1), "price": price} for price in ("2.500", "999,00", "1.299,50")]
    rows = run("dedupe", save("a.jsonl", records), "--prefer-by", "price").rows
    assert [row["representative"] for row in rows] == [False, True, False]
    assert list(cluster_frame(pd.DataFrame(records), {"prefer_by": "price"})["representative"]) == [False, True, False]


POSTS = [
    {
        "meta": {"Key": at, "day": day, "lang": "en"},
        "content": {"body": prose(at), "heads": [{"text": "Tides"}, {"text": "today"}]},
        "links": [{"href": f"https://a.example/{at}"}],
    }
    for at, day in enumerate(["01/02/2026", "14/02/2026"])
]
DOTTED = {"id": "meta.key", "text": "content.body", "title": "content.heads.text", "url": "links.0.href"}


@pytest.mark.parametrize("content", [POSTS, json.dumps({"hits": {"hits": POSTS}})])
def test_dots_lead_into_objects_and_lists(content, save, read):
    [first, _], problems = read(save("a.json", content), fields=Fields(**DOTTED, published="meta.day"))
    assert (first.id, first.text, first.title, first.url) == ("0", prose(0), "Tides today", "https://a.example/0")
    assert first.published == "2026-02-01" and first.extra["meta"] == {"lang": "en"} and not problems
    assert prose(0) not in str(first.extra)


def test_a_wrong_dotted_name_gets_the_right_ones(save, run):
    result = run("dedupe", save("a.jsonl", POSTS), "--text-field", "content.bdy")
    assert result.exit_code == 1 and "'content.body'" in result.stderr
    result = run("dedupe", "a.jsonl", "--text-field", "content.body", "--title-field", "meta.title", "--keep", "-")
    assert "no field 'meta.title'" in result.stderr and not result.rows


def test_a_field_of_objects_is_one_problem_that_names_the_fields_in_them(save, run):
    chats = [{"chat": [{"role": "user", "says": prose(at)}]} for at in range(5)]
    [said] = run("dedupe", save("a.jsonl", chats), "--text-field", "chat").stderr.splitlines()
    assert said.startswith("a.jsonl:1-5") and "'chat.role', 'chat.says'" in said


@pytest.mark.parametrize("part", ["published", "title", "url", "canonical", "next", "html", "id"])
@pytest.mark.parametrize("source", ["a.jsonl", "-"])
def test_a_misspelt_field_stores_nothing(part, source, save, run):
    content = Path(save("a.jsonl", priced(1, 2))).read_text()
    result = run("index", source, f"--{part}-field", "psoted", input=content)
    assert result.exit_code == 1 and "no field 'psoted'" in result.stderr and not Path("onefold.db").exists()


def test_a_field_that_only_a_late_record_has_is_not_misspelt(save, run):
    save("b.jsonl", [{"id": "c", "text": prose(3)}, {"id": "d", "text": prose(4), "name": "Tides"}])
    result = run("dedupe", save("a.jsonl", priced(1, 2)), "b.jsonl", "--title-field", "name")
    assert result.exit_code == 0 and [row["title"] for row in result.rows] == ["", "", "", "Tides"]


@pytest.mark.parametrize("library", [pd, pl])
def test_dots_lead_into_a_frames_objects(library):
    frame = library.DataFrame([*POSTS, POSTS[0]])
    assert sum(cluster_frame(frame, text="content.body")["representative"]) == 2
    with pytest.raises(InputError, match=r"no field 'content\.bdy'"):
        cluster_frame(frame, text="content.bdy")
