"""The store's file may be replaced or copied while it is in use, and checkpoints never race with commits."""

import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import pytest

from onefold.dedup_core.errors import NoStoreError
from onefold.es_plugin.embedded import database
from onefold.es_plugin.embedded.database import Database
from onefold.es_plugin.embedded.store import EmbeddedStore

KEEPING_OPEN = """
import sys
from onefold.es_plugin.embedded.store import EmbeddedStore
store = EmbeddedStore("s.db", create=True)
store.write_rows("test", {f"old {n}": "x" * 500 for n in range(300)})
print(flush=True)
for _ in sys.stdin:
    print(len(list(store.rows("test"))), flush=True)
store.close()
"""


def make(path, *keys):
    with closing(EmbeddedStore(path, create=True)) as store:
        store.write_rows("test", dict.fromkeys(keys, "note"))


def keys(path):
    with closing(EmbeddedStore(path)) as store:
        found = [key for key, _ in store.rows("test")]
    with closing(sqlite3.connect(path)) as db:
        assert db.execute("PRAGMA integrity_check").fetchall() == [("ok",)]
    return found


@pytest.fixture
def other_process():
    """It has s.db open, with 300 notes that are only in the log, and counts the notes for each line that it is sent."""
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True, "bufsize": 1}
    with subprocess.Popen([sys.executable, "-c", KEEPING_OPEN], **pipes) as process:
        process.stdout.readline()
        yield process


@pytest.mark.parametrize("then", ["goes on", "closes", "is killed"])
def test_a_store_may_be_swapped_while_another_process_has_it_open(other_process, then):
    make("new.db", "a", "b")
    Path("new.db").replace("s.db")
    if then == "is killed":
        other_process.kill()
        other_process.wait()
    with closing(EmbeddedStore("s.db")) as store:
        store.write_rows("test", {"c": "note"})
        if then == "goes on":
            print(file=other_process.stdin)
            assert other_process.stdout.readline() == "3\n"
        other_process.stdin.close()
        other_process.wait()
        store.write_rows("test", {"d": "note"})
    assert keys("s.db") == ["a", "b", "c", "d"]
    assert [path.name for path in Path().iterdir()] == ["s.db"]


def test_a_store_that_is_copied_with_its_log_keeps_it(other_process):
    other_process.kill()
    other_process.wait()
    Path("copy").mkdir()
    for path in Path().glob("s.db*"):
        shutil.copy(path, "copy")
    assert len(keys("copy/s.db")) == len(keys("s.db")) == 300


def test_the_file_alone_is_whole_once_its_writer_has_closed():
    make("s.db", "a")
    with closing(EmbeddedStore("s.db")):
        make("s.db", "b")
        subprocess.run(["cp", "s.db", "copy.db"], check=True)  # to open it here would release this process's locks
    assert keys("copy.db") == ["a", "b"]


def test_a_deleted_store_is_missed_and_a_new_one_used():
    with closing(EmbeddedStore("s.db", create=True)) as store:
        store.write_rows("test", {"old": "note"})
        Path("s.db").unlink()
        with pytest.raises(NoStoreError):
            store.write_rows("test", {"lost": "note"})
        make("s.db", "new")
        assert dict(store.rows("test")) == {"new": "note"}


def test_nobody_can_commit_during_a_checkpoint_and_the_log_stays_short(monkeypatch):
    monkeypatch.setattr(database, "CHECKPOINT_BYTES", 100_000)
    attempts, prepare = [], Database._prepare

    def try_to_write(statement):
        if "wal_checkpoint" in statement:
            try:
                rival.executescript("BEGIN IMMEDIATE; ROLLBACK")
                attempts.append("could write")
            except sqlite3.OperationalError as error:
                attempts.append(error.sqlite_errorname)

    def watched(self, db):
        prepare(self, db)
        assert db.row("PRAGMA wal_autocheckpoint") == (0,)
        db.set_trace_callback(try_to_write)

    monkeypatch.setattr(Database, "_prepare", watched)
    rival = sqlite3.connect("s.db", timeout=0, check_same_thread=False)
    with closing(rival), closing(EmbeddedStore("s.db", create=True)) as store:
        for number in range(40):
            store.write_rows("test", {str(number): "x" * 50_000})
        assert Path("s.db-wal").stat().st_size < 300_000
    assert set(attempts) == {"SQLITE_BUSY"}
