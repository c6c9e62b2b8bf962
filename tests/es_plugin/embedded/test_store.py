"""What is particular to the embedded store: its file, its locks and its two places for keys."""

import random
import sqlite3
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path

import pytest

from onefold.dedup_core.errors import InputError, StoreError, StoreUnavailableError
from onefold.es_plugin.embedded import postings
from onefold.es_plugin.embedded.integrity import find_damage
from onefold.es_plugin.embedded.store import EmbeddedStore
from onefold.es_plugin.results import Search
from onefold.es_plugin.search.searcher import Searcher
from placed import commit, ids, put, record
from texts import chinese, prose

PRELUDE = """
import sys
from placed import put, record
from texts import prose
from onefold.es_plugin.embedded.store import EmbeddedStore
store = EmbeddedStore(sys.argv[1], create=True)
"""


@pytest.fixture
def path(tmp_path):
    return tmp_path / "a store #1?.db"


@pytest.fixture
def store(path):
    with closing(EmbeddedStore(path, create=True, patience=0.1)) as opened:
        yield opened


def start(script, *arguments):
    argv = [sys.executable, "-c", PRELUDE + script, *map(str, arguments)]
    return subprocess.Popen(argv, cwd=Path(__file__).parents[2], stdout=subprocess.PIPE, text=True)


def sql(path, statement):
    with closing(sqlite3.connect(path)) as db, db:
        return db.execute(statement).fetchall()


def test_a_closed_store_is_one_file_and_a_missing_one_is_not_made(path, store):
    put(store, [record("a")])
    store.close()
    with pytest.raises(StoreError, match="no store at"):
        Searcher(path.with_name("missing.db"))
    with pytest.raises(StoreError, match="folder that exists"):
        EmbeddedStore(path.parent / "missing" / "store.db", create=True)
    assert list(path.parent.iterdir()) == [path]


def test_other_files_are_refused_and_left_as_they_were(tmp_path):
    (tmp_path / "articles.jsonl").write_text('{"text": "words"}\n' * 50)
    (tmp_path / "note.txt").write_text("short")
    sql(tmp_path / "other.db", "CREATE TABLE things (name)")
    for file in list(tmp_path.iterdir()):
        before = file.read_bytes()
        with pytest.raises(StoreError, match="not an Onefold store"):
            EmbeddedStore(file, create=True)
        assert file.read_bytes() == before


def test_a_newer_format_is_refused(path, store):
    sql(path, "PRAGMA user_version = 99")
    with pytest.raises(StoreError, match=r"format 99.*upgrade"):
        EmbeddedStore(path, create=True)


def test_a_truncated_file_is_reported(path, store):
    put(store, [record(f"d{n}", prose(n)) for n in range(50)])
    store.close()
    path.write_bytes(path.read_bytes()[:50_000])
    with pytest.raises(StoreError, match="backup"):
        Searcher(path)


def test_a_locked_store_is_unavailable_to_writers_only(path, store):
    put(store, [record(name, keys=[1]) for name in "ab"])
    with closing(sqlite3.connect(path)) as other:
        other.execute("BEGIN IMMEDIATE")
        with pytest.raises(StoreUnavailableError, match="another process"):
            put(store, [record("c")])
        with Searcher(path) as searcher:
            assert searcher.search("text").total == len(searcher.store.postings([1], 5)[1]) == 2
    assert put(store, [record("c")]) == []


def test_a_full_disk_loses_nothing_and_the_write_works_later(path):
    script = """
import resource
from onefold.dedup_core.errors import StoreUnavailableError
put(store, [record("kept")])
records = [record(f"d{n}", prose(n)) for n in range(300)]
unlimited = resource.getrlimit(resource.RLIMIT_FSIZE)
resource.setrlimit(resource.RLIMIT_FSIZE, (400_000, unlimited[1]))
try:
    put(store, records, [1])
except StoreUnavailableError:
    print(store.count(), len(store.queue(9)))
resource.setrlimit(resource.RLIMIT_FSIZE, unlimited)
put(store, records, [1])
print(store.count())
"""
    assert start(script, path).communicate()[0].split() == ["1", "0", "301"]


def test_processes_create_and_fill_one_store_at_once(path):
    script = """
from onefold.dedup_core import Settings
from onefold.es_plugin.storage.settings import stored_settings
print(stored_settings(store, Settings(prefer_by=sys.argv[2])).prefer_by)
for n in range(15):
    put(store, [record(f"{sys.argv[2]}{n}", keys=[7]), record("shared", sys.argv[2])], [n])
"""
    writers = [start(script, path, name) for name in ("ant", "bee", "cat", "dog")]
    assert len({writer.communicate()[0] for writer in writers}) == 1
    assert [writer.returncode for writer in writers] == [0] * 4
    with Searcher(path) as searcher:
        assert (searcher.store.count(), len(searcher.store.postings([7], 99)[1])) == (61, 60)
        assert sum(searcher.search(name).total for name in ("ant", "bee", "cat", "dog")) == 1


def test_threads_search_while_one_writes(store):
    searcher = Searcher(store)
    with ThreadPoolExecutor(4) as threads:
        searches = [threads.submit(searcher.search, "text") for _ in range(60)]
        for n in range(20):
            put(store, [record(f"d{n % 8}", core="d0")])
        assert all(search.result().total <= 1 for search in searches)
    assert searcher.search("text").hits[0].copies == 7


def test_a_document_with_anothers_rank_is_rejected_alone(store):
    (rejection,) = put(store, [record("a", sort_key=1), record("b", sort_key=1), record("c", sort_key=2)])
    assert (rejection.id, store.count()) == ("b", 2)


def test_random_changes_leave_keys_and_words_as_a_plain_model_has_them(path, store, monkeypatch):
    monkeypatch.setattr(postings, "WAITING_IN_A_LOAD", 20)
    monkeypatch.setattr(postings, "WAITING_OTHERWISE", 12)
    chance, model = random.Random(1), {}
    for step in range(120):
        names = [f"d{chance.randrange(25)}" for _ in range(3)]
        names = list(dict.fromkeys(names))
        if chance.random() < 0.3:
            commit(store, deleted=names)
            model = {id: kept for id, kept in model.items() if id not in names}
        else:
            text = f"w{step % 4} {chinese(step, 20)}"
            batch = [record(name, text, keys=chance.sample(range(40), chance.randrange(5))) for name in names]
            put(store, batch)
            model |= {new.entry.id: new for new in batch}
        pairs = list(zip(*store.postings(range(40), 2), strict=True))
        for key in range(40):
            expected = sorted(kept.entry.sort_key for kept in model.values() if key in kept.keys)
            found = sorted(sort_key for held, sort_key in pairs if held == key)
            assert set(found) <= set(expected) and (len(expected) == 1 or found[:2] == expected[:2])
        matching = {id for id, kept in model.items() if kept.document.text.startswith("w1")}
        assert set(ids(Searcher(store).search(Search(query="w1", size=50)))) == matching
    commit(store, deleted=list(model))
    sql(path, "CREATE VIRTUAL TABLE seen USING fts5vocab (words, row)")
    tables = "seen", "postings", "waiting", "texts", "fingerprints", "sentences", "facts", "fields"
    assert [sql(path, f"SELECT * FROM {table}") for table in tables] == [[]] * len(tables)


@pytest.mark.parametrize("choices", [{"query": {"match_all": {}}}, {"filters": ({"term": {"a": 1}},)}, {"rescore": {}}])
def test_query_dsl_is_refused_with_the_remedy(store, choices):
    with pytest.raises(InputError, match="search server"):
        Searcher(store).search(Search(**choices))


def test_a_large_batch_is_written_whole_or_not_at_all(tmp_path, monkeypatch):
    """Its rows are inserted on a second thread, and a full disk ends the transaction there."""
    monkeypatch.setattr("onefold.es_plugin.embedded.writes.LARGE_BATCH", 5_000)
    records = [record(str(number), f"Storm. {prose(number, 2000)}") for number in range(40)]
    with closing(EmbeddedStore(tmp_path / "store.db", create=True)) as store:
        with store._database.reading() as db:
            db.row(f"PRAGMA max_page_count = {db.row('PRAGMA page_count')[0] + 1}")
        with pytest.raises(StoreUnavailableError, match="disk"):
            put(store, records)
        assert (store.count(), find_damage(db), db.row("SELECT count(*) FROM sentences")) == (0, "", (0,))
        db.row("PRAGMA max_page_count = 100000")
        put(store, records)
        assert (Searcher(store).search("storm").total, find_damage(db)) == (40, "")
