"""Search: how well it ranks beside bm25s, how fast it is beside plain FTS5, and the UI's memory under load.

python benchmarks/search.py ranking DATA/search [--server http://localhost:9200]
python benchmarks/search.py speed DATA/news [--times 10]     # 10 times the news is 600,000 documents

`benchmarks/server.py` has the speeds on a server.
"""

import argparse
import json
import lzma
import math
import random
import re
import sqlite3
import statistics
import subprocess
import tempfile
import time
from collections import defaultdict
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, nullcontext
from itertools import chain, islice
from pathlib import Path
from urllib.parse import urlencode
from urllib.request import urlopen

from corpora import records, unpacked
from onefold.dedup_core.document import Document
from onefold.es_plugin import Collection, Search, Searcher
from onefold.es_plugin.addresses import open_store
from onefold.es_plugin.embedded.schema import TOKENIZER
from onefold.es_plugin.query.analysis import index_tokens
from onefold.es_plugin.query.stopwords import STOP_WORDS
from timing import ONEFOLD

PLAIN_SEARCH = """
    SELECT id, snippet(words, 1, '<mark>', '</mark>', '…', 40) FROM words WHERE words MATCH ? ORDER BY rank LIMIT 10
"""
UNSPACED = re.compile("[ก-๛぀-ヿ一-鿿]")
QUESTIONS_A_SOURCE = 25
QUESTION_WORDS, QUESTION_CHARACTERS = 10, 20  # the latter where there are no spaces
CLIENTS, REQUESTS = 20, 600
BATCH = 2_000


def ndcg(ranking, grades):
    """At 10, with linear gains."""

    def gain(found):
        return sum(grade / math.log2(place + 2) for place, grade in enumerate(islice(found, 10)))

    return gain(grades.get(id, 0) for id in ranking) / gain(sorted(grades.values(), reverse=True))


def bm25s_rankings(documents, queries, language):
    """With its defaults and Snowball's stems, or pairs of characters where there are no spaces."""
    import bm25s
    import Stemmer

    def tokenised(texts):
        if language in ("zh", "th"):
            return [index_tokens(text).split() for text in texts]
        stop = language if language in ("en", "de") else None
        options = {"stopwords": stop, "stemmer": Stemmer.Stemmer(language), "return_ids": False}
        return bm25s.tokenize(texts, show_progress=False, **options)

    engine = bm25s.BM25()
    engine.index(tokenised([f"{one.title} {one.text}" for one in documents]), show_progress=False)
    found, scores = engine.retrieve(tokenised(queries), k=10, show_progress=False)
    return [
        [documents[place].id for place, score in zip(*row, strict=True) if score]
        for row in zip(found, scores, strict=True)
    ]


def ranking(data, folder, server):
    from servers import unused_index  # of the tests, which `corpora` has put on the path

    print(f"{'nDCG@10':12} {'bm25s':>7} {'Onefold':>8}")
    for collection in sorted(path for path in data.iterdir() if path.is_dir()):
        with lzma.open(collection / "docs.jsonl.xz") as lines:
            documents = [Document(row["id"], row["text"], title=row.get("title", "")) for row in map(json.loads, lines)]
        grades = defaultdict(dict)
        for line in (collection / "qrels.tsv").read_text().splitlines()[1:]:
            query, document, grade = line.split("\t")
            grades[query][document] = int(grade)
        texts = {row["id"]: row["text"] for row in records([collection / "queries.jsonl"])}
        queries = [texts[query] for query in grades]
        with unused_index(server) if server else nullcontext(folder / f"{collection.name}.db") as address:
            with Collection(address) as store:
                store.add(documents, judge=False)
            # Judgements name documents, so copies are not folded.
            with Searcher(address) as searcher:
                ours = [[hit.id for hit in searcher.search(Search(query=q, collapse=False)).hits] for q in queries]
        theirs = bm25s_rankings(documents, queries, collection.name.partition("-")[2] or "en")
        means = [statistics.mean(map(ndcg, rankings, grades.values())) for rankings in (theirs, ours)]
        print(f"{collection.name:12} {means[0]:7.3f} {means[1]:8.3f}", flush=True)


def load(files, times, plain, ours):
    """The news once, clustered, and then again under other ids, so that every word is `times` times as common."""
    from placed import record

    subprocess.run([*ONEFOLD, "index", *files, "--store", ours], check=True, capture_output=True)
    with closing(sqlite3.connect(plain)) as db, db, closing(open_store(ours)) as store:
        db.execute(f'CREATE VIRTUAL TABLE words USING fts5 (id UNINDEXED, text, tokenize="{TOKENIZER}")')
        for again in range(times):
            rows = records(files)
            while batch := [(f"{again}/{row['id']}", row["text"]) for row in islice(rows, BATCH)]:
                db.executemany("INSERT INTO words VALUES (?, ?)", [(id, index_tokens(text)) for id, text in batch])
                if again:
                    store.put([record(*pair) for pair in batch], [])


def questions_of(file):
    """Stretches from the middle of some of its articles. Each is asked once, so that no cache has its answer."""
    texts = [row["text"] for row in records([file]) if len(row["text"]) > 400]
    for text in random.Random(0).sample(texts, QUESTIONS_A_SOURCE):
        stretch = re.sub(r"""["“”«»「」『』]|(?<!\S)[-–—]+""", " ", text[150:350])
        if UNSPACED.search(stretch):
            yield stretch[:QUESTION_CHARACTERS]
        else:
            yield " ".join(stretch.split()[1 : QUESTION_WORDS + 1])


def processor_milliseconds(call, *arguments):
    start = time.process_time()
    call(*arguments)
    return (time.process_time() - start) * 1000


def speed(questions, plain, ours):
    stop = frozenset().union(*(STOP_WORDS[language] for language in ("en", "ru", "ar", "pl", "el")))
    print(f"{'median (95th percentile), ms':28} {'plain FTS5':>16} {'collapsed page':>16} {'suggestions':>16}")
    with closing(sqlite3.connect(plain)) as db, Searcher(ours) as searcher:

        def any_word(question):
            words = [word for word in index_tokens(question).split() if word not in stop] or ["none"]
            return db.execute(PLAIN_SEARCH, [" OR ".join(f'"{word}"' for word in words)]).fetchall()

        def typed(question):
            return question[:3] if UNSPACED.search(question) else " ".join(question.split()[:2])[:-1]

        searcher.search("a first search reads the tables of characters")
        times = {
            source: [
                [
                    processor_milliseconds(*call)
                    for call in ((any_word, q), (searcher.search, q), (searcher.suggest, typed(q)))
                ]
                for q in some
            ]
            for source, some in questions.items()
        }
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
    parser.add_argument("part", choices=["ranking", "speed"])
    parser.add_argument("data", type=Path)
    parser.add_argument("--server", help="rank on this search server, not in the embedded store")
    parser.add_argument("--times", type=int, default=1, help="how many times the news is stored")
    parser.add_argument("--keep", type=Path, help="a folder in which to keep the stores of `speed` for another run")
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as name:
        if arguments.part == "ranking":
            ranking(arguments.data, Path(name), arguments.server)
            return
        files = unpacked(arguments.data.glob("*.jsonl.xz"), Path(name))
        plain, ours = ((arguments.keep or Path(name)) / file for file in ("plain.db", "onefold.db"))
        if not plain.exists():
            load(files, arguments.times, plain, ours)
        questions = {file.stem: list(questions_of(file)) for file in files}
        speed(questions, plain, ours)
        memory(list(chain(*questions.values())), ours)


if __name__ == "__main__":
    main()
