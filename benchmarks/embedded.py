"""The embedded store beside tantivy and plain FTS5: indexing, more indexing, reclustering, size, and start-up.

usage: python benchmarks/embedded.py DATA

DATA holds news/.
"""

import argparse
import os
import shutil
import sqlite3
import sys
import tempfile
from contextlib import closing
from itertools import islice
from pathlib import Path

import msgspec

from onefold.es_plugin.embedded.schema import TOKENIZER
from onefold.es_plugin.query.analysis import index_tokens
from timing import ONEFOLD, race, run

START_REPEATS = 9
SMALL_STORE = 500
FEW = 100


def load_plain(database, files):
    """The same tokens, into one FTS5 table, in one transaction."""
    with closing(sqlite3.connect(database)) as db, db:
        db.execute(f'CREATE VIRTUAL TABLE words USING fts5 (id UNINDEXED, text, tokenize="{TOKENIZER}")')
        for file in files:
            with file.open("rb") as lines:
                rows = map(msgspec.json.decode, lines)
                db.executemany("INSERT INTO words VALUES (?, ?)", ((r["id"], index_tokens(r["text"])) for r in rows))


def race_index(files, folder, repeats):
    stores = {"tantivy": folder / "tantivy", "plain FTS5": folder / "plain.db", "onefold index": folder / "onefold.db"}
    runners = {
        "tantivy": [sys.executable, Path(__file__).with_name("tantivy_index.py"), stores["tantivy"], *files],
        "plain FTS5": [sys.executable, __file__, files[0].parent, "--load-plain", stores["plain FTS5"]],
        "onefold index": [*ONEFOLD, "index", *files, "--store", stores["onefold index"]],
    }

    def remove(name):
        shutil.rmtree(stores[name]) if stores[name].is_dir() else stores[name].unlink(missing_ok=True)

    race("index", runners, repeats, before=remove)
    for name, store in stores.items():
        size = sum(file.stat().st_size for file in (store.iterdir() if store.is_dir() else [store]))
        print(f"  {name:28} {size / 1e6:7.0f} MB on disk")
    race("recluster", {"the news": [*ONEFOLD, "recluster", "--store", stores["onefold index"]]}, repeats)


def race_further(files, folder, repeats):
    """Beside nothing: a second run, an addition of every fifth document to the others, and a few documents."""
    lines = [line for file in files for line in file.read_bytes().splitlines(keepends=True)]
    parts = {"fifth": lines[::5], "rest": [line for at, line in enumerate(lines) if at % 5], "few": lines[:FEW]}
    for name, part in parts.items():
        (folder / f"{name}.jsonl").write_bytes(b"".join(part))

    def index(name, store):
        return [*ONEFOLD, "index", folder / f"{name}.jsonl", "--store", folder / store]

    def reset(_):
        shutil.copy(folder / "rest.db", folder / "added.db")
        (folder / "few.db").unlink(missing_ok=True)

    run(index("rest", "rest.db"))
    runners = {
        "again, unchanged": [*ONEFOLD, "index", *files, "--store", folder / "onefold.db"],
        "a fifth, to the rest": index("fifth", "added.db"),
        f"{FEW} documents": index("few", "few.db"),
    }
    for name, command in runners.items():
        race("index", {name: command}, repeats, before=reset)


def race_start(file, folder):
    sample, store = folder / "small.jsonl", folder / "small.db"
    with file.open("rb") as lines:
        sample.write_bytes(b"".join(islice(lines, SMALL_STORE)))
    run([*ONEFOLD, "index", sample, "--store", store])
    runners = {
        "import sqlite3": [sys.executable, "-c", "import sqlite3"],
        "onefold --help": [*ONEFOLD, "--help"],
        "onefold search": [*ONEFOLD, "search", "market", "--store", store],
    }
    race("start", runners, repeats=START_REPEATS)


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("data", type=Path)
    parser.add_argument("--repeats", type=int, default=3, help="of the indexing")
    parser.add_argument("--load-plain", type=Path, help=argparse.SUPPRESS)
    arguments = parser.parse_args()
    if arguments.load_plain:
        load_plain(arguments.load_plain, sorted(arguments.data.glob("*.jsonl")))
        return
    with tempfile.TemporaryDirectory() as name:
        from corpora import unpacked  # not in the plain loader, whose start is timed

        folder = Path(name)
        (folder / "news").mkdir()
        if not (files := unpacked((arguments.data / "news").glob("*.jsonl.xz"), folder / "news")):
            parser.error(f"{arguments.data} has no news/*.jsonl.xz")
        os.environ.pop("PYTHONDONTWRITEBYTECODE", None)  # an installation has its bytecode
        race_start(files[0], folder)  # first, so that the kernels are compiled before indexing is timed
        race_index(files, folder, arguments.repeats)
        race_further(files, folder, arguments.repeats)


if __name__ == "__main__":
    main()
