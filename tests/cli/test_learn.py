"""`onefold learn`, and `--learned` on the other commands."""

import msgspec
import pytest

from onefold.es_plugin import Collection
from tastes import documents_of, variants


@pytest.fixture(autouse=True)
def answered(in_empty_folder, save):
    save("shop.jsonl", msgspec.to_builtins(documents_of(variants())))
    with Collection() as collection:
        collection.add(documents_of(variants()))
        for first, second in variants(3):
            collection.merge([first.id, second.id])


def clusters(result):
    return len({row["cluster"] for row in result.rows})


def test_it_says_what_it_learned_and_what_changes(run):
    listed = run("learn", "--dry-run")
    assert [row["change"] for row in listed.rows] == ["join"] * 9
    assert listed.stderr.startswith("On shop.example, pages can be copies although ")
    assert listed.stderr.endswith("9 pairs would join, and 0 would part. Nothing was changed.\n")
    assert run("learn").stderr.endswith("Applied: 9 pairs joined, and 0 parted.\n")
    assert (
        "learned from people's answers" in run("explain", "--json", *(one.id for one in variants()[7])).rows[0]["why"]
    )
    assert run("learn", "--forget").stderr == "Forgotten: 0 pairs joined, and 9 parted.\n"
    assert clusters(run("export")) == 21


def test_a_file_carries_it(run):
    run("learn", "--dry-run", "--output", "learned.json")
    assert clusters(run("dedupe", "shop.jsonl", "--learned", "learned.json")) == 12
    for _ in range(2):
        assert run("index", "shop.jsonl", "--store", "other.db", "--learned", "learned.json").exit_code == 0
    assert clusters(run("export", "--store", "other.db")) == 12


def test_the_store_is_not_written_over(run):
    refused = run("learn", "--output", "onefold.db")
    assert refused.exit_code == 1 and "did not write it" in refused.stderr
    assert clusters(run("export")) == 21
