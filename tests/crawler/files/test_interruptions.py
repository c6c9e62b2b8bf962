"""A killed command or a full disk loses nothing: running it again gives the clusters of an unbroken run."""

import random
import signal
import subprocess
import sys
from pathlib import Path

import pytest

# The real command, in small batches, killed as SQLite begins the chosen statement: inside transactions too.
DOOMED = """
import os, signal, sqlite3, sys
from onefold.cli.main import main
from onefold.crawler.files import indexing
from onefold.es_plugin.collection import Collection

fatal_phase, fatal_statement = sys.argv[1], int(sys.argv[2])
phase, statements, connect, settle = "writing", 0, sqlite3.connect, Collection.settle

def trace(_):
    global statements
    statements += phase == fatal_phase
    if statements == fatal_statement:
        os.kill(os.getpid(), signal.SIGKILL)

def traced(*arguments, **options):
    connection = connect(*arguments, **options)
    connection.set_trace_callback(trace)
    return connection

def settling(*arguments):
    global phase
    phase = "settling"
    return settle(*arguments)

sqlite3.connect, Collection.settle, indexing.BATCH_DOCUMENTS = traced, settling, 40
main(sys.argv[3:], standalone_mode=False)
print(statements)
"""


def doomed(phase, statement, *arguments):
    command = [sys.executable, "-c", DOOMED, phase, str(statement), *arguments]
    return subprocess.run(command, capture_output=True, text=True, timeout=300)


def kill_at_random(phase, statements, seed, *arguments):
    statement = random.Random(seed).randint(statements // 20, statements * 9 // 10)
    assert doomed(phase, statement, *arguments).returncode == -signal.SIGKILL


@pytest.fixture
def corpus(articles, save):
    records = articles(240)
    random.Random(0).shuffle(records)
    return save("a.jsonl", records)


@pytest.mark.parametrize("phase", ["writing", "settling"])
def test_index_killed(phase, corpus, run):
    statements = int(doomed(phase, -1, "index", corpus).stdout)
    unbroken = run("export").rows
    assert 120 <= sum(row["representative"] for row in unbroken) < 130  # a few edits fall on words that count
    for seed in range(3):
        store = "--store", f"{seed}.db"
        kill_at_random(phase, statements, seed, "index", corpus, *store)
        assert run("index", corpus, *store).exit_code == 0
        assert run("export", *store).rows == unbroken


def test_recluster_killed(corpus, run):
    recluster = "recluster", "--method", "segments"
    run("index", corpus)
    before, saved = run("export").rows, Path("onefold.db").read_bytes()
    statements = int(doomed("settling", -1, *recluster).stdout)
    unbroken = run("export").rows
    for seed in range(3):
        store = "--store", f"{seed}.db"
        Path(store[1]).write_bytes(saved)
        kill_at_random("settling", statements, seed, *recluster, *store)
        assert {row["id"] for row in run("export", *store).rows} == {row["id"] for row in before}
        assert run(*recluster, *store).exit_code == 0
        assert run("export", *store).rows == unbroken


def test_index_on_a_full_disk(corpus, run, run_capped):
    run("index", corpus, "--store", "unbroken.db")
    result = run_capped("index", corpus, FSIZE=Path("unbroken.db").stat().st_size // 2)
    [line] = result.stderr.splitlines()
    assert result.returncode == 1 and "onefold.db" in line
    assert run("index", corpus).exit_code == 0
    assert run("export").rows == run("export", "--store", "unbroken.db").rows


def test_an_output_on_a_full_disk(corpus, run, run_capped):
    run("dedupe", corpus, "--output", "out.jsonl")
    before = {path: path.read_bytes() for path in Path().iterdir()}
    result = run_capped("dedupe", corpus, "--output", "out.jsonl", FSIZE=10_000)
    assert (result.returncode, result.stderr) == (1, "Error: cannot write out.jsonl: File too large\n")
    assert {path: path.read_bytes() for path in Path().iterdir()} == before
