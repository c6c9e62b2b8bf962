"""The embedded store beside plain SQLite FTS5: indexing, file size, search, and the start of `onefold search`.

usage: python benchmarks/embedded.py DATA

DATA holds news/.
"""

import argparse
import os
import sqlite3
import statistics
import sys
import tempfile
from contextlib import closing
from functools import partial
from itertools import islice
from pathlib import Path

import msgspec

from onefold.es_plugin.embedded.schema import TOKENIZER
from onefold.es_plugin.query.analysis import index_tokens
from timing import ONEFOLD, milliseconds, race, run

QUERIES = {
    "very common": "the",
    "common": "market",
    "rare": "zeppelin",
    "two words": "oil prices",
    "phrase": '"interest rates"',
    "common phrase": '"of the"',
    "Chinese, common": "中国",
    "Chinese, rare": "圖書館",
    "Chinese, phrase": "北京奥运会",
    "Chinese, one character": "猫",
    "Thai": "นายกรัฐมนตรี",
}
PLAIN_SEARCH = """
    SELECT id, snippet(words, 1, '<mark>', '</mark>', '…', 40) FROM words WHERE words MATCH ? ORDER BY rank LIMIT 10
"""
SEARCH_REPEATS = 15
START_REPEATS = 9
SMALL_STORE = 500


def load_plain(database, files):
    """The same tokens, into one FTS5 table, in one transaction."""
    with closing(sqlite3.connect(database)) as db, db:
        db.execute(f'CREATE VIRTUAL TABLE words USING fts5 (id UNINDEXED, text, tokenize="{TOKENIZER}")')
        for file in files:
            with file.open("rb") as lines:
                rows = map(msgspec.json.decode, lines)
                db.executemany("INSERT INTO words VALUES (?, ?)", ((r["id"], index_tokens(r["text"])) for r in rows))


def plain_query(query):
    """Each word, or the whole of a quoted query, as a phrase of its tokens."""
    parts = [query] if query.startswith('"') else query.split()
    return " AND ".join(f'"{index_tokens(part).strip()}"' for part in parts)


def race_index(files, plain, ours, repeats):
    runners = {
        "plain FTS5": [sys.executable, __file__, files[0].parent, "--load-plain", plain],
        "onefold index": [*ONEFOLD, "index", *files, "--store", ours],
    }
    databases = dict(zip(runners, (plain, ours), strict=True))
    race("index", runners, repeats, before=lambda name: databases[name].unlink(missing_ok=True))
    for name, database in databases.items():
        size = database.stat().st_size
        print(f"  {name:28} {size / 1e6:7.0f} MB {size / plain.stat().st_size:6.2f}x on disk")


def race_search(plain, ours):
    from onefold.es_plugin.search.searcher import Searcher

    print(f"{'search':28} {'matches':>8} {'plain FTS5':>12} {'collapsed':>12}")
    with closing(sqlite3.connect(plain)) as db, Searcher(ours) as searcher:
        for name, query in QUERIES.items():
            match = [plain_query(query)]
            calls = lambda match=match: db.execute(PLAIN_SEARCH, match).fetchall(), partial(searcher.search, query)
            rounds = [[milliseconds(call) for call in calls] for _ in range(SEARCH_REPEATS)]
            theirs, mine = map(statistics.median, zip(*rounds, strict=True))
            results = searcher.search(query)
            print(
                f"  {name:26} {results.total + results.folded:8,} {theirs:9.1f} ms {mine:9.1f} ms {mine / theirs:6.2f}x"
            )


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
        race_index(files, folder / "plain.db", folder / "onefold.db", arguments.repeats)
        race_search(folder / "plain.db", folder / "onefold.db")


if __name__ == "__main__":
    main()
