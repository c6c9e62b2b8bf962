"""The commands that question and correct clusters."""

import json

import pytest
from click.testing import CliRunner

import scenes
from onefold.cli.main import main
from onefold.es_plugin import Collection
from scenes import partition

(FIRST, CORRECTED), (SECOND,) = scenes.bulletins()


@pytest.fixture
def run(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    with Collection() as collection:
        collection.add([FIRST, CORRECTED, SECOND])
        collection.settle()

    def run(*arguments, status=0):
        result = CliRunner().invoke(main, arguments, catch_exceptions=False)
        assert result.exit_code == status, result.output
        return result.output

    return run


def rows():
    with Collection() as collection:
        return list(collection.export())


def test_explain_shows_the_verdict_the_evidence_and_the_passages(run):
    output = run("explain", FIRST.url, SECOND.url)
    assert output.startswith("Not copies: the wording is shared, but the figures conflict.")
    assert "the titles agree" in output.partition("Against:")[0]
    assert "Berths on the northern quay" in output.partition("Shared passages")[2]


def test_explain_takes_files_beside_stored_documents(run, tmp_path):
    (tmp_path / "draft.txt").write_text(f"{FIRST.text}\x1b[2J")
    (tmp_path / "two.jsonl").write_text('{"text": "a"}\n{"text": "b"}\n')
    verdict = json.loads(run("explain", "draft.txt", FIRST.id, "--json"))
    assert verdict["copy"] and "northern quay" in verdict["passages"][-1]
    assert "\x1b" not in run("explain", "draft.txt", "draft.txt", "--store", "absent.db")
    assert "several documents" in run("explain", "two.jsonl", "draft.txt", status=1)
    assert "no document with the id or URL 'absent.txt'" in run("explain", "absent.txt", "draft.txt", status=1)


def test_split_merge_pin_and_forget(run):
    run("split", CORRECTED.url)
    assert len(partition(rows())) == 3
    run("merge", FIRST.url, CORRECTED.url, SECOND.url)
    run("pin", SECOND.url)
    assert [row.id for row in rows() if row.representative] == [SECOND.id]
    run("merge", "--forget", FIRST.url)
    assert partition(rows()) == [[FIRST.id, CORRECTED.id], [SECOND.id]]


def test_delete_removes_all_that_are_named_or_none(run):
    assert "'typo'" in run("delete", FIRST.url, "typo", status=1)
    assert len(rows()) == 3
    run("delete", FIRST.url)
    assert sorted((row.id, row.representative) for row in rows()) == [(CORRECTED.id, True), (SECOND.id, True)]


def listed(run):
    return [json.loads(line) for line in run("corrections").splitlines()]


def test_each_correction_is_listed_and_undone_by_its_id(run):
    before = rows()
    assert "onefold undo 1" in run("merge", FIRST.url, SECOND.url)
    run("pin", SECOND.url)
    assert "onefold undo 3" in run("delete", CORRECTED.url)
    assert [(made["id"], made["kind"], made["documents"]) for made in listed(run)] == [
        ("1", "same", [FIRST.id, SECOND.id]),
        ("2", "represents", [SECOND.id]),
        ("3", "deleted", [CORRECTED.id]),
    ]
    assert "no correction '99'" in run("undo", "1", "99", status=1)
    assert "Undone: correction 3 (deleted" in run("undo", "3", "1")
    assert "was undone at" in run("undo", "1", status=1)
    assert [made["id"] for made in listed(run)] == ["2"]
    assert set(rows()) == set(before)


def test_erasing_leaves_no_text_to_restore(run):
    run("delete", SECOND.url)
    assert "Erased" in run("delete", SECOND.url, "--erase")
    run("undo", "1")
    assert len(rows()) == 2


def test_recluster_takes_new_settings(run):
    assert "3 documents in 1 clusters" in run("recluster", "--method", "pat-tree", "--set", "run_low=12")


def test_an_address_without_its_scheme_is_no_file_name(run, tmp_path):
    (tmp_path / "a.txt").write_text(FIRST.text)
    assert "write http:// before it" in run("index", "a.txt", "--store", "localhost:9200", status=1)


def test_a_wrong_store_is_not_created(run, tmp_path):
    assert "absent.db" in run("recluster", "--store", "absent.db", status=1)
    assert not (tmp_path / "absent.db").exists()
