"""Damage is named, blocks as little as it can, and is mended by adding a document again or by `onefold upgrade`."""

import sqlite3
from contextlib import closing
from dataclasses import make_dataclass
from pathlib import Path

import pytest
from msgspec.structs import replace

from onefold.dedup_core.document import Document
from onefold.dedup_core.errors import NotFoundError, StoreUnavailableError
from onefold.es_plugin import Collection, Search, Searcher
from onefold.es_plugin.embedded import tables
from onefold.es_plugin.embedded.database import PAGE_BYTES, Database
from onefold.es_plugin.embedded.errors import DamagedStoreError, worded
from onefold.es_plugin.embedded.store import EmbeddedStore
from onefold.es_plugin.upgrade import embedded as upgrade
from placed import commit, ids
from texts import prose


def test_a_damaged_text(tmp_path, caplog):
    path = tmp_path / "store.db"
    hurt = Document("hurt", f"Storm. {prose(1)}", title="Harbour", extra={"town": "Leeds"})
    with Collection(path) as collection:
        collection.add([hurt, Document("whole", f"Storm. {prose(2)}")])
        collection.settle()
    with closing(sqlite3.connect(path)) as db, db:
        number, packed = db.execute(
            "SELECT number, document FROM texts JOIN entries USING (number) WHERE id = 'hurt'"
        ).fetchone()
        db.execute(
            "UPDATE texts SET document = ? WHERE number = ?",
            [packed[:99] + bytes([packed[99] ^ 1]) + packed[100:], number],
        )
    with Collection(path) as collection, Searcher(path) as searcher:
        assert sorted(ids(searcher.search("storm"))) == ["hurt", "whole"]
        assert "'hurt' is damaged" in caplog.text
        collection.add([Document("new", hurt.text)])
        collection.settle()
        assert not collection.add([hurt])[0].unchanged
        assert collection.document("hurt") == hurt
        assert searcher.search(Search(query="harbour", collapse=False)).total == 1
        collection.add([replace(hurt, title="", extra={})])
        assert (searcher.search("harbour").total, searcher.fields()) == (0, [])


def test_a_document_that_reads_back_with_other_fields_can_be_replaced(tmp_path):
    with Collection(tmp_path / "store.db") as collection:
        collection.add([Document("a", "Storm.", extra={"place": make_dataclass("Place", ["town"])("Leeds")})])
        collection.add([Document("a", "Calm.")])
        assert (collection.search("storm").total, Searcher(collection.store).fields()) == (0, [])


@pytest.fixture
def corrected():
    """store.db, with five stories of two copies, and a correction on each."""
    with Collection("store.db", {"strictness": "strict"}) as collection:
        collection.add(
            Document(f"{story}{copy}", f"Storm. {prose(story)}", published="2026-03-01", extra={"town": "Leeds"})
            for story in range(5)
            for copy in "ab"
        )
        for story in range(5):
            collection.pin(f"{story}b")


def change(statement):
    with closing(sqlite3.connect("store.db")) as db, db:
        assert db.execute(statement).rowcount


def flip(find, offset=0, mask=1):
    content = bytearray(Path("store.db").read_bytes())
    content[content.index(find) + offset] ^= mask
    Path("store.db").write_bytes(content)


@pytest.mark.parametrize("number", "12345")
@pytest.mark.parametrize("byte", ["'?'", "x'FF'"])
def test_a_damaged_correction_costs_only_itself(corrected, run, caplog, number, byte):
    change(f"UPDATE notes SET note = {byte} || substr(note, 2) WHERE kind = 'log' AND id = '{number}'")
    tables._warn_of_damage.cache_clear()
    with Collection("store.db") as collection:
        left = [one.id for one in collection.corrections()]
        assert left == sorted(set("12345") - {number})
        assert f"entry '{number}' of the corrections" in caplog.text
        left.append(collection.split(["0a"]))
    assert run("upgrade", "--store", "store.db").exit_code == 0
    assert "up to date" in run("upgrade", "--store", "store.db").stderr
    with Collection("store.db") as collection:
        assert [one.id for one in collection.corrections()] == left


def test_any_other_damaged_note_counts_as_absent(corrected, caplog):
    with Collection("store.db") as collection:
        collection.store.write_rows("alias", {"old": '{"documents":["0a"],"cluster":"x"}', "other": "kept"})
        change("UPDATE notes SET note = '[' || note WHERE kind = 'clock' OR id = 'old'")
        with pytest.raises(NotFoundError):
            collection.resolve("old")
        assert "the row 'old' of 'alias'" in caplog.text
        assert dict(collection.store.rows("alias")).get("other") == "kept"
        assert collection.add([Document("new", prose(9))])[0].new


@pytest.mark.parametrize("copies", [1, 2])
def test_the_settings_have_a_spare_copy(corrected, run, copies):
    change("UPDATE state SET meta = substr(meta, 2)")
    if copies == 2:
        change("UPDATE notes SET note = substr(note, 2) WHERE kind = 'meta'")
    exported = run("export", "--store", "store.db")
    assert (exported.exit_code, "both copies of its settings" in exported.stderr) == (copies - 1, copies == 2)
    assert ("the settings are lost" in run("upgrade", "--store", "store.db").stderr) == (copies == 2)
    with Collection("store.db") as collection:
        assert (collection.settings.strictness == "strict", len(collection.corrections())) == (copies == 1, 5)


DAMAGE = {
    "a date": lambda: change("UPDATE entries SET published = '2026-0;-01' WHERE id = '0a'"),
    "a fingerprint": lambda: change("UPDATE fingerprints SET fingerprint = substr(fingerprint, 1, 50)"),
    "the facts": lambda: change("UPDATE facts SET facts = CAST(x'0000000000000070' || substr(facts, 9) AS BLOB)"),
    "the totals": lambda: change("UPDATE totals SET name = 'documentz' WHERE name = 'documents'"),
    "a total's name": lambda: change("UPDATE totals SET name = CAST(name || 's' AS BLOB)"),
    "a column's name": lambda: flip(b"last_number INTEGER"),
    "a table's definition": lambda: flip(b"CREATE TABLE queue", 3, 128),
    "an index's table": lambda: flip(b"by_urlentries", 8),
}


@pytest.mark.parametrize("damage", DAMAGE)
def test_other_damage_is_named_by_what_needs_it_and_mended_by_upgrading(corrected, run, damage):
    DAMAGE[damage]()
    commands = [["search", "storm", "--json"], ["export"], ["recluster"]]
    failed = [result for command in commands if (result := run(*command, "--store", "store.db")).exit_code]
    assert failed and all("let `onefold upgrade` rebuild it" in result.stderr for result in failed)
    assert "holds the 10 documents" in run("upgrade", "--store", "store.db").stderr
    assert not any(run(*command, "--store", "store.db").exit_code for command in commands)


@pytest.mark.parametrize("index", ["sqlite_autoindex_entries_1", "by_cluster"])
def test_a_damaged_index_does_not_keep_a_command_going_for_ever(corrected, index):
    with Collection("store.db") as collection:
        last = list(collection.store.scan("cluster"))[-1]
    with closing(sqlite3.connect("store.db")) as db:
        (page,) = db.execute("SELECT rootpage FROM sqlite_master WHERE name = ?", [index]).fetchone()
    content = bytearray(Path("store.db").read_bytes())
    key = last.placement.cluster + last.order + last.id if index == "by_cluster" else last.id
    content[content.index(key.encode(), (page - 1) * PAGE_BYTES)] = 0x7F
    Path("store.db").write_bytes(content)
    with Collection("store.db") as collection, pytest.raises(DamagedStoreError):
        list(collection.export())
        commit(collection.store, updated=[last])


def test_damage_that_no_check_finds_is_mended_on_request(corrected, run, save):
    change("UPDATE vocabulary_idx SET segid = segid + 1")
    index = "index", save("new.jsonl", [{"id": "new", "text": prose(9)}]), "--store", "store.db"
    assert "let `onefold upgrade` rebuild it" in run(*index).stderr
    assert "give --rebuild" in run("upgrade", "--store", "store.db").stderr
    assert run("upgrade", "--rebuild", "--store", "store.db").exit_code == run(*index).exit_code == 0
    with Collection("store.db") as collection:
        assert (collection.search("storm").total, len(collection.corrections())) == (5, 5)


def test_no_write_is_lost_to_a_rebuild(corrected, monkeypatch):
    change("UPDATE notes SET note = '' WHERE kind = 'clock'")
    migrate = upgrade.migrate

    def meanwhile(*arguments):
        with pytest.raises(StoreUnavailableError):
            commit(other, deleted=["0a"])
        return migrate(*arguments)

    monkeypatch.setattr(upgrade, "migrate", meanwhile)
    with closing(EmbeddedStore("store.db", patience=0.01)) as other, closing(sqlite3.connect("store.db")) as waiting:
        waiting.execute("SELECT clock FROM state").fetchall()
        assert upgrade.upgrade_file("store.db")
        with pytest.raises(sqlite3.DatabaseError) as refusal:
            waiting.execute("UPDATE state SET clock = clock + 1")
        assert isinstance(worded("store.db", refusal.value), StoreUnavailableError)
        commit(other, deleted=["0a"])
        assert other.count() == 9


def test_a_fault_in_the_program_is_not_called_damage(corrected):
    with closing(Database("store.db")) as database, pytest.raises(KeyError), database.reading():
        raise KeyError
