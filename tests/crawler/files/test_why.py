"""`--why`, the fields in which folded rows differ, and `--against`."""

import csv
from pathlib import Path

import pytest

from onefold.dedup_core import Clustered, Document, Reason
from onefold.dedup_core.clusters.batch import cluster_explained
from onefold.dedup_core.clusters.reasons import Link, explained
from texts import edited, prose


def by_id(rows):
    return {str(row["id"]): row for row in rows}


def test_dedupe_and_export_say_the_same_of_each_copy(articles, save, run):
    name = save("a.jsonl", articles())
    rows = by_id(run("dedupe", name, "--why").rows)
    for row in rows.values():
        if row["representative"]:
            assert [row[field] for field in ("copy_of", "share", "probability", "why")] == [None] * 4
        else:
            assert rows[row["copy_of"]]["representative"] and rows[row["copy_of"]]["cluster"] == row["cluster"]
            assert 0.8 < row["share"] <= 1 and row["probability"] > 0.5 and "text" in row["why"]
    run("index", name)
    assert by_id(run("export", "--why").rows) == rows
    run("export", "--why", "--full", "--output", "all.csv")
    assert {row["id"]: row["why"] or None for row in csv.DictReader(Path("all.csv").read_text().splitlines(True))} == {
        id: row["why"] for id, row in rows.items()
    }
    assert "6 unchanged" in run("index", "all.csv").stderr
    assert "why" not in run("dedupe", name).rows[0]


def test_a_person_may_be_the_reason(save, run):
    run("index", save("a.jsonl", [{"id": name, "text": prose(name)} for name in "ab"]))
    run("merge", "a", "b")
    first, second = run("export", "--why").rows
    assert (second["copy_of"], second["probability"], second["why"]) == (first["id"], 1, "a person merged them")


def test_verdicts_lead_to_the_representative_though_it_is_not_the_longest():
    rows = [Clustered(name, "", "", "c", name == "short") for name in ("long", "middle", "short")]
    links = {1: Link(0, Reason.SHARED_TEXT, 0.9, 0.8), 2: Link(1, Reason.SAME_TITLE, 0.7, 0.6)}
    long, middle, short = explained(rows, links)
    assert (long.copy_of, long.share, long.why[-22:]) == ("short", 0.9, "(compared with middle)")
    assert (middle.copy_of, middle.share, middle.why, short.why) == ("short", 0.7, Reason.SAME_TITLE.description, None)
    assert {row.copy_of for row in cluster_explained([Document(name, prose(1)) for name in "ab"])} == {None, "a"}


def test_the_summary_names_the_fields_in_which_folded_rows_differ(save, run):
    towns = ["Ayr", " AYR", "Oban", None, "Wick"]
    records = [{"id": at, "text": prose(1), "place": {"town": town}, "pay": 7} for at, town in enumerate(towns)]
    name = save("a.jsonl", [*records, {"id": 9, "text": prose(2), "place": {"town": "Ely"}, "pay": 8}])
    said, _ = run("dedupe", name).stderr.splitlines()
    assert said.endswith("'Ayr' (0) and 'Oban' (2): --distinct place.town would keep 2 more rows.")
    assert run("dedupe", name, "--distinct", "place.town").stderr == "Documents: 6; clusters: 4; copies: 2.\n"
    assert "would keep every row" in run("dedupe", save("b.jsonl", records[::2])).stderr


@pytest.mark.parametrize(
    ("values", "is_named"),
    [
        (["0", "1", "2", "3"], False),
        ([3, 1, 4, 2], False),
        ([*range(500, 512), *range(520, 532)], False),
        ([1, 2, 3, 1, 2, 3], False),
        ([2020, 2021, 2022], True),
        ([1, 5, 2, 2, 4, 1], True),
        ([*range(100, 1300, 50)], True),
    ],
)
def test_the_summary_leaves_out_row_numbers(values, is_named, save, run):
    name = save("a.jsonl", [{"text": prose(at // 2), "n": value} for at, value in enumerate(values)])
    assert ("differ in 'n'" in run("dedupe", name).stderr) == is_named


def test_a_reference_may_have_fields_of_its_own(save, run):
    train = save("train.jsonl", [{"key": at, "body": prose(at)} for at in range(3)])
    against = "--against", save("test.jsonl", [{"question": prose(1)}]), "--against-field", "question"
    kept = run("dedupe", train, "--id-field", "key", "--text-field", "body", *against, "--keep", "-")
    assert kept.exit_code == 0 and [row["key"] for row in kept.rows] == [0, 2]


def test_against_a_reference_its_copies_and_the_rows_that_contain_it_go(save, run):
    question = "Which harbour on the northern coast was the first to get a lighthouse with a turning lens?"
    tests = [prose(1), prose(2), question, prose(3, 600), prose(3, 600), f"{prose(4, 80)}\n{prose(9, 80)}"]
    rows = {
        "longer copy": f"{edited(prose(1), 0.02, 1)}\n{prose(5, 20)}",
        "embeds": f"{prose(6, 600)}\n{prose(2)}\n{prose(7, 600)}",
        "asks": f"{prose(8)}\n{question}",
        "passage": prose(3, 600)[600:1100],
        "boilerplate": f"{prose(10, 80)}\n{prose(9, 80)}",
        "own": prose(11),
        "own again": prose(11),
    }
    train = save("train.jsonl", [{"id": at, "text": text} for at, text in enumerate(rows.values())])
    test = save("test.jsonl", [{"id": at, "text": text} for at, text in enumerate(tests)])
    result = run("dedupe", train, "--against", test, "--why", "--keep", "clean.jsonl")
    assert [row["reference"] for row in result.rows] == ["0", "1", "2", "3", None, None, None]
    assert [row["copy_of"] for row in result.rows[:4]] == ["0", "1", "2", "3"]
    assert "it has 100% of a reference text" in result.rows[2]["why"] and "in them: 4." in result.stderr
    assert Path("clean.jsonl").read_text().splitlines() == Path(train).read_text().splitlines()[4:6]
    assert list(run("dedupe", train, "--against", test).rows[0])[-2:] == ["representative", "reference"]


def test_a_reference_is_never_overwritten_and_must_have_documents(save, run):
    train, test = (save(name, [{"text": prose(name)}]) for name in ("train.jsonl", "test.jsonl"))
    assert "is also an input" in run("dedupe", train, "--against", test, "--keep", test).stderr
    assert "reference has no documents" in run("dedupe", train, "--against", save("none.jsonl", "")).stderr


def test_rows_without_text_are_counted(save, run):
    assert "a.csv:3: rows with no text" in run("dedupe", save("a.csv", "id,text,pay\n1,Cook,7\nTotal,,7\n")).stderr
