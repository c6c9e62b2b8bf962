"""Old and damaged files are rebuilt, whole or not at all, and a backup is a store."""

import json
import os
import sqlite3
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path

import pytest
from msgspec.structs import replace
from xxhash import xxh32_intdigest

from formats.samples import CLUSTERS, DOCUMENTS, FOLDER, unpacked
from onefold.dedup_core import Document
from onefold.es_plugin import Collection, Searcher
from onefold.es_plugin.embedded.database import PAGE_BYTES
from placed import commit
from scenes import partition
from texts import prose

PAGES = [Document(f"page {number}", f"Storm. {prose(number)}") for number in range(150)]
DYING = """
import os, sys
from onefold.es_plugin.upgrade import embedded
step = getattr(embedded, sys.argv[1])
setattr(embedded, sys.argv[1], lambda *given, **named: (sys.argv[2] == "after" and step(*given, **named), os._exit(9)))
embedded.upgrade_file("store.db")
"""


def assert_whole(path):
    with Collection(path, create=False) as collection:
        assert [collection.document(document.id) for document in DOCUMENTS] == DOCUMENTS
        assert partition(collection.export()) == CLUSTERS


def break_page(path, table):
    with closing(sqlite3.connect(path)) as db:
        (page,) = db.execute("SELECT rootpage FROM sqlite_master WHERE name = ?", [table]).fetchone()
    with path.open("r+b") as file:
        file.seek((page - 1) * PAGE_BYTES)
        file.write(bytes(100))


def test_ids_notes_settings_and_pending_work_survive(capsys):
    ids = json.loads((FOLDER / "1/unsettled.json").read_bytes())
    path = unpacked(1, "unsettled.db")
    path.chmod(0o600)
    with Searcher(path) as searcher, Collection(path) as collection:
        for name, cluster in [*ids["on arrival"].items(), *ids["exported"].items()]:
            assert name in [member.id for member in searcher.cluster(cluster).members]
        assert collection.find("1a").placement.cluster == ids["exported"]["1a"]
        assert ["0a", "0b", "0c"] in partition(collection.export())
        assert collection.settings.strictness == "strict"
        assert collection.document("7a").extra == {"published": "05/03/2026", "desk": "city"}
        assert dict(collection.store.rows("dropped")) == {"5c": "5a"}
        assert dict(collection.store.rows("rejected")) == {"large": "too large"}
    assert capsys.readouterr().err.count("upgrading unsettled.db to format 3") == 1
    assert {file.name: file.stat().st_mode & 0o777 for file in Path().iterdir()} == dict.fromkeys(
        ["unsettled.db", "unsettled.db.format1"], 0o600
    )


@pytest.mark.parametrize("version", [1, 2])
def test_a_search_that_upgrades_a_store_keeps_the_old_file_writable_and_says_so(version, capsys):
    Searcher(unpacked(version, "store.db")).close()
    assert f"store.db.format{version}, for going back" in capsys.readouterr().err
    with closing(sqlite3.connect(f"store.db.format{version}")) as old:
        assert old.execute("PRAGMA user_version").fetchone() == (version,)
        assert old.execute("UPDATE state SET clock = clock + 1").rowcount == 1
        assert old.execute("SELECT count(*) FROM entries").fetchone() == (len(DOCUMENTS),)


def test_a_document_that_format_2_stranded_while_undoing_its_deletion_is_stored():
    path, row = unpacked(2, "store.db"), ("deleted", "stranded", '{"id": "stranded", "text": "Storm."}')
    with closing(sqlite3.connect(path)) as old, old:
        old.execute("INSERT INTO notes VALUES (?, ?, ?, ?)", [*row, xxh32_intdigest("\0".join(row).encode())])
    with Collection(path) as collection:
        assert collection.find("stranded").id == collection.search("storm").hits[0].id


@pytest.mark.parametrize("moment", ["migrate after", "_keep after", "_replace before", "_replace after"])
def test_a_kill_loses_nothing(moment):
    path = unpacked(1, "store.db")
    assert subprocess.run([sys.executable, "-c", DYING, *moment.split()]).returncode == 9
    assert_whole(path)


def test_of_several_that_open_it_at_once_one_upgrades_it(capsys):
    path = unpacked(1, "store.db")
    with ThreadPoolExecutor(3) as threads:
        list(threads.map(assert_whole, [path] * 3))
    assert capsys.readouterr().err.count("upgrading") == 1


def test_a_writer_of_the_old_release_is_refused_and_not_ignored():
    path = unpacked(1, "store.db")
    with closing(sqlite3.connect(path)) as old:
        old.execute("SELECT clock FROM state").fetchall()
        assert_whole(path)
        with pytest.raises(sqlite3.DatabaseError, match="a newer Onefold has upgraded this store"):
            old.execute("UPDATE state SET clock = clock + 1")
    assert_whole(path)


def test_a_damaged_text_of_format_1_is_named_and_keeps_its_corrections(capsys):
    path = unpacked(1, "store.db")
    with closing(sqlite3.connect(path)) as db, db:
        number = "SELECT number FROM entries WHERE id = 'chinese'"
        db.execute(f"UPDATE contents SET document = substr(document, 2) WHERE number = ({number})")
    with Collection(path) as collection:
        assert "the stored text of 'chinese' is damaged" in capsys.readouterr().err
        collection.add(DOCUMENTS)
    assert_whole(path)


def test_a_damaged_entry_of_format_1_is_named_and_the_old_file_kept(capsys):
    path = unpacked(1, "store.db")
    with closing(sqlite3.connect(path)) as db, db:
        db.execute("UPDATE entries SET entry = substr(entry, 2) WHERE id = 'chinese'")
    Collection(path).close()
    assert "'chinese' is damaged" in capsys.readouterr().err
    assert Path("store.db.damaged").exists()


@pytest.fixture
def filled():
    with Collection("store.db") as collection:
        for start in range(0, len(PAGES), 30):
            collection.add(PAGES[start : start + 30])
        collection.merge(["page 0", "page 1"])
    return Path("store.db")


@pytest.mark.parametrize("share", [0.02, 0.5, 0.9])
def test_a_file_that_is_cut_short_is_named_by_readers_and_mended_by_indexing(filled, run, save, share):
    os.truncate(filled, size := int(filled.stat().st_size * share))
    refused = run("search", "storm", "--store", "store.db")
    assert (refused.exit_code, "damaged or cut short" in refused.stderr) == (1, True)
    assert filled.stat().st_size == size
    mended = run(
        "index", save("pages.jsonl", [{"id": one.id, "text": one.text} for one in PAGES]), "--store", "store.db"
    )
    assert (mended.exit_code, "is kept as" in mended.stderr) == (0, True)
    assert ("unchanged" in mended.stderr) == (share >= 0.5)  # what could be read was kept
    assert Path("store.db.damaged").stat().st_size == size
    with Searcher(filled) as searcher:
        assert searcher.search("storm").total == len(PAGES) - (share >= 0.5)


def test_upgrade_finds_a_bad_page_and_keeps_the_rest(filled, run):
    assert "up to date" in run("upgrade", "--store", "store.db").stderr
    break_page(filled, "entries")
    assert "onefold upgrade" in run("export", "--store", "store.db").stderr
    assert "holds the 150 documents" in run("upgrade", "--store", "store.db").stderr
    with Searcher(filled) as searcher:
        assert searcher.search("storm").total == len(PAGES) - 1


def test_a_rebuild_keeps_cluster_ids_and_first_days(filled, run):
    with Collection(filled) as collection:
        collection.add([Document("longer", f"{PAGES[5].text} And so it ended.")])
        collection.remove([PAGES[5].id])
        collection.settle()
        commit(collection.store, updated=[replace(collection.find("page 9"), crawled="2020-02-02")])
        clusters = {row.id: row.cluster for row in collection.export()}
    break_page(filled, "by_url")
    assert "holds the 150 documents" in run("upgrade", "--store", "store.db").stderr
    with Collection(filled) as collection:
        assert {row.id: row.cluster for row in collection.export()} == clusters
        assert collection.find("page 9").crawled == "2020-02-02"


def test_a_rebuild_keeps_the_corrections_after_one_that_is_lost(filled, run):
    with Collection(filled) as collection:
        collection.undo(1)
        pin = collection.pin("page 2")
        collection.store.delete_rows("log", ["1"])
    break_page(filled, "by_url")
    assert run("upgrade", "--store", "store.db").exit_code == 0
    with Collection(filled) as collection:
        assert [correction.id for correction in collection.corrections()] == [pin]


@pytest.mark.parametrize("step", [1, 1_000_000])
def test_a_bad_page_costs_only_its_own_texts_however_often_documents_were_replaced(run, step):
    with Collection("store.db") as collection:
        for start in range(0, len(PAGES), 50):
            with closing(sqlite3.connect("store.db")) as db, db:
                db.execute("UPDATE state SET last_number = last_number + ?", [step])
            collection.add(PAGES[start : start + 50])
    with closing(sqlite3.connect("store.db")) as db:
        (text,) = db.execute("SELECT document FROM texts ORDER BY number LIMIT 1 OFFSET 60").fetchone()
    content = bytearray(Path("store.db").read_bytes())
    start = content.index(text) // PAGE_BYTES * PAGE_BYTES
    lost = int.from_bytes(content[start + 3 : start + 5])  # the page's count of rows
    content[start : start + 100] = bytes(100)
    Path("store.db").write_bytes(content)
    assert f"holds the {len(PAGES) - lost} documents" in run("upgrade", "--store", "store.db").stderr


@pytest.mark.parametrize("byte", ["'?'", "x'FF'"])
def test_a_bad_byte_in_an_entry_is_named_and_mended(filled, run, byte):
    with closing(sqlite3.connect(filled)) as db, db:
        db.execute(f"UPDATE entries SET entry = {byte} || substr(entry, 2) WHERE id = 'page 7'")
    assert "onefold upgrade" in run("export", "--store", "store.db").stderr
    assert "holds the 150 documents" in run("upgrade", "--store", "store.db").stderr
    assert run("export", "--store", "store.db").exit_code == 0


def test_a_backup_holds_what_is_only_in_the_log_and_can_be_moved_back(run):
    with Collection("store.db") as collection:
        collection.add(PAGES[:3])
        assert run("backup", "copy.db", "--store", "store.db").exit_code == 0
        collection.delete("page 0")
        Path("copy.db").replace("store.db")
        assert collection.search("storm").total == 3


def test_a_backup_replaces_only_a_store_or_an_empty_file(run):
    Collection("store.db").close()
    Path("jobs.csv").write_text("text\nA row.\n")
    Path("empty").touch()
    assert "is not a store" in run("backup", "jobs.csv", "--store", "store.db").stderr
    assert Path("jobs.csv").read_text() == "text\nA row.\n"
    assert [run("backup", "empty", "--store", "store.db").exit_code for _ in range(2)] == [0, 0]


def test_a_writer_gives_its_words_to_a_store_that_was_swapped_in():
    with Collection("store.db") as collection:
        collection.add([Document("old", "Colonies of terns.")])
        Collection("new.db").close()
        Path("new.db").replace("store.db")
        collection.add([Document("new", "Colonies of terns.")])
        assert collection.search("colony").total == 1


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["store.db", "--store", "./store.db"], "name another file"),
        (["missing/copy.db", "--store", "store.db"], "a folder that exists"),
        (["copy.db", "--store", "missing.db"], "there is no store"),
        (["copy.db", "--store", "http://localhost:9200/news"], "snapshot"),
    ],
)
def test_a_backup_that_cannot_be_made_is_refused(run, arguments, message):
    Collection("store.db").close()
    refused = run("backup", *arguments)
    assert (refused.exit_code, message in refused.stderr) == (1, True)
    assert [path.name for path in Path().iterdir()] == ["store.db"]
