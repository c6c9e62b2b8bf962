"""The speed of a page of results beside the engine's plain any-word query with snippets, and the UI's memory.

python benchmarks/search.py DATA/news [--times 10]     # 10 times the news is 600,000 documents
python benchmarks/search.py DATA/news --server http://localhost:9200

Give a server a heap (`search_server.py --heap 2g`): with the default one, its optimising compiler is off.
"""

import argparse
import random
import re
import sqlite3
import statistics
import subprocess
import tempfile
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from functools import partial
from itertools import chain, islice
from pathlib import Path
from urllib.parse import urlencode
from urllib.request import urlopen

from elasticsearch import Elasticsearch, helpers

from corpora import records, unpacked
from onefold.es_plugin import Searcher
from onefold.es_plugin.addresses import open_store
from onefold.es_plugin.embedded.schema import TOKENIZER
from onefold.es_plugin.query.analysis import index_tokens
from onefold.es_plugin.query.stopwords import STOP_WORDS
from server import OURS, PLAIN
from timing import ONEFOLD, milliseconds

PLAIN_SEARCH = """
    SELECT id, snippet(words, 1, '<mark>', '</mark>', '…', 40) FROM words WHERE words MATCH ? ORDER BY rank LIMIT 10
"""
UNSPACED = re.compile("[ก-๛぀-ヿ一-鿿]")
QUESTIONS_A_SOURCE = 50
QUESTION_WORDS, QUESTION_CHARACTERS = 10, 20  # the latter where there are no spaces
COLUMNS = "plain", "collapsed page", "plain, again", "page, again", "suggestions"
CLIENTS, REQUESTS = 20, 600
BATCH = 10_000


class PlainFile:
    """FTS5, with Onefold's tokens and without function words."""

    def __init__(self, folder):
        self.ours, self.is_filled = folder / "onefold.db", (folder / "plain.db").exists()
        self._db = sqlite3.connect(folder / "plain.db")
        self._db.execute(
            f'CREATE VIRTUAL TABLE IF NOT EXISTS words USING fts5 (id UNINDEXED, text, tokenize="{TOKENIZER}")'
        )
        self._stop = frozenset().union(*(STOP_WORDS[language] for language in ("en", "ru", "ar", "pl", "el")))

    def add(self, texts):
        with self._db:
            self._db.executemany("INSERT INTO words VALUES (?, ?)", [(id, index_tokens(text)) for id, text in texts])

    def search(self, question):
        words = [word for word in index_tokens(question).split() if word not in self._stop] or ["none"]
        return self._db.execute(PLAIN_SEARCH, [" OR ".join(f'"{word}"' for word in words)]).fetchall()


class PlainIndex:
    """One text field, with the server's defaults. It goes on with indexes that an earlier run left."""

    def __init__(self, server, times):
        self._client, self._index = (
            Elasticsearch(server, request_timeout=300),
            f"{PLAIN}-{times}" if times > 1 else PLAIN,
        )
        self.ours = f"{server}/{OURS}-{times}" if times > 1 else f"{server}/{OURS}"
        self.is_filled = self._client.indices.exists(index=self._index)
        if not self.is_filled:
            self._client.indices.create(index=self._index, mappings={"properties": {"text": {"type": "text"}}})

    def add(self, texts):
        helpers.bulk(self._client, ({"_index": self._index, "_id": id, "text": text} for id, text in texts))

    def search(self, question):
        query = {"match": {"text": question}}
        return self._client.search(index=self._index, query=query, highlight={"fields": {"text": {}}})


def load(files, times, plain):
    """The news once, clustered, and then again under other ids, so that every word is `times` times as common."""
    from placed import put, record  # of the tests, which `corpora` has put on the path

    subprocess.run([*ONEFOLD, "index", *files, "--store", plain.ours], check=True, capture_output=True)
    with closing(open_store(plain.ours)) as store:
        for again in range(times):
            rows = records(files)
            while batch := [(f"{again}/{row['id']}", row["text"]) for row in islice(rows, BATCH)]:
                plain.add(batch)
                if again:
                    put(store, [record(*pair) for pair in batch])


def questions_of(file):
    """Stretches from the middle of some of its articles. The first half only warm the engines up."""
    texts = [row["text"] for row in records([file]) if len(row["text"]) > 400]
    for text in random.Random(0).sample(texts, 2 * QUESTIONS_A_SOURCE):
        stretch = re.sub(r"""["“”«»「」『』]|(?<!\S)[-–—]+""", " ", text[150:350])
        if UNSPACED.search(stretch):
            yield stretch[:QUESTION_CHARACTERS]
        else:
            yield " ".join(stretch.split()[1 : QUESTION_WORDS + 1])


def typed(question):
    return question[:3] if UNSPACED.search(question) else " ".join(question.split()[:2])[:-1]


def speed(questions, plain):
    """Each question is new to the engine when it is first timed."""
    print(f"{'median (95th percentile), ms':28}", *(f"{title:>16}" for title in COLUMNS))
    with Searcher(plain.ours) as searcher:

        def timed(question):
            calls = [partial(call, question) for call in (plain.search, searcher.search) * 2]
            return list(map(milliseconds, [*calls, partial(searcher.suggest, typed(question))]))

        for question in chain(*(some[:QUESTIONS_A_SOURCE] for some in questions.values())):
            timed(question)
        times = {source: list(map(timed, some[QUESTIONS_A_SOURCE:])) for source, some in questions.items()}
    for source, rows in (times | {"all": list(chain(*times.values()))}).items():
        columns = zip(*rows, strict=True)
        cells = (f"{statistics.median(one):.1f} ({statistics.quantiles(one, n=20)[-1]:.0f})" for one in columns)
        print(f"  {source:26}", *(f"{cell:>16}" for cell in cells))


def memory(questions, store):
    """The UI's peak while many clients search and browse at once. It reads /proc, so it needs Linux."""
    command = [*ONEFOLD, "serve", "--store", store, "--port", "0"]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as server:
        try:
            url = next(found[0] for line in server.stderr if (found := re.search(r"http://\S+", line)))
            queries = random.Random(0).choices([*questions, *["", "the", "中国"] * 10], k=REQUESTS)
            with ThreadPoolExecutor(CLIENTS) as clients:
                list(clients.map(lambda query: urlopen(f"{url}?{urlencode({'q': query})}").read(), queries))
            peak = re.search(r"VmHWM:\s*(\d+)", Path(f"/proc/{server.pid}/status").read_text())[1]
        finally:
            server.terminate()
    print(f"{CLIENTS} clients, {REQUESTS} pages: the UI's peak is {int(peak) / 1024:.0f} MB")


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("data", type=Path)
    parser.add_argument("--server", help="search on this server, not in the embedded store")
    parser.add_argument("--times", type=int, default=1, help="how many times the news is stored")
    parser.add_argument("--keep", type=Path, help="a folder in which to keep the embedded stores for another run")
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as name:
        files = unpacked(arguments.data.glob("*.jsonl.xz"), Path(name))
        if arguments.server:
            plain = PlainIndex(arguments.server, arguments.times)
        else:
            plain = PlainFile(arguments.keep or Path(name))
        if not plain.is_filled:
            load(files, arguments.times, plain)
        questions = {file.stem: list(questions_of(file)) for file in files}
        speed(questions, plain)
        memory(list(chain(*questions.values())), plain.ours)


if __name__ == "__main__":
    main()
