"""How well search ranks: questions beside bm25s, keywords in scripts without spaces, and look-ups in manuals.

python benchmarks/ranking.py DATA/search [--server http://localhost:9200] [--only keywords]

The other two parts read DATA/news and DATA/sections.
"""

import argparse
import csv
import json
import lzma
import math
import random
import re
import statistics
import subprocess
import tempfile
from collections import defaultdict
from contextlib import contextmanager, nullcontext
from itertools import chain, islice
from pathlib import Path
from urllib.parse import unquote

from corpora import records
from onefold.dedup_core.document import Document
from onefold.dedup_core.text.folding import fold_letters
from onefold.es_plugin import Collection, Search, Searcher
from onefold.es_plugin.query.analysis import index_tokens
from timing import ONEFOLD

# Without a dictionary, a word is a short run of one script that stands alone: Han, hiragana, katakana or Thai.
RUN = re.compile("[一-鿿]+|[ぁ-ゖ]+|[ァ-ー]+|[ก-๎]+")
WORD_LENGTHS = {"zh": range(2, 5), "ja": range(3, 7), "th": range(4, 13)}
KEYWORD_QUERIES = 200
JAPANESE_ARTICLES = 1_000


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


def documents_in(file, count=None):
    with lzma.open(file) as lines:
        return [Document(r["id"], r["text"], title=r.get("title", "")) for r in map(json.loads, islice(lines, count))]


def new_address(server, file):
    from servers import unused_index  # of the tests, which `corpora` has put on the path

    return unused_index(server) if server else nullcontext(file)


@contextmanager
def searching(documents, server):
    """Gives a function from a query to its hits. Judgements name documents, so copies are not folded."""
    with tempfile.TemporaryDirectory() as folder, new_address(server, f"{folder}/store.db") as address:
        with Collection(address) as store:
            store.add(documents, judge=False)
        with Searcher(address) as searcher:
            yield lambda query: searcher.search(Search(query=query, collapse=False)).hits


def questions(data, server):
    print(f"{'nDCG@10':12} {'bm25s':>7} {'Onefold':>8}")
    for collection in sorted(path for path in data.iterdir() if path.is_dir()):
        documents = documents_in(collection / "docs.jsonl.xz")
        grades = defaultdict(dict)
        for line in (collection / "qrels.tsv").read_text().splitlines()[1:]:
            query, document, grade = line.split("\t")
            grades[query][document] = int(grade)
        texts = {row["id"]: row["text"] for row in records([collection / "queries.jsonl"])}
        queries = [texts[query] for query in grades]
        with searching(documents, server) as hits:
            ours = [[hit.id for hit in hits(query)] for query in queries]
        theirs = bm25s_rankings(documents, queries, collection.name.partition("-")[2] or "en")
        means = [statistics.mean(map(ndcg, rankings, grades.values())) for rankings in (theirs, ours)]
        print(f"{collection.name:12} {means[0]:7.3f} {means[1]:8.3f}", flush=True)


def keywords(data, server):
    """One or two words of some text. A text is relevant if it has them, and a hit must say whether it does."""
    print(f"{'keywords':12} {'nDCG@10':>7} {'hits that hide a missing word':>30}")
    for language, documents in {
        "zh": documents_in(data / "xquad-zh/docs.jsonl.xz"),
        "ja": documents_in(data.parent / "news/livedoor.jsonl.xz", JAPANESE_ARTICLES),
        "th": documents_in(data / "xquad-th/docs.jsonl.xz"),
    }.items():
        letters = {one.id: fold_letters(f"{one.title} {one.text}") for one in documents}
        words = [
            sorted({run for run in RUN.findall(one.text) if len(run) in WORD_LENGTHS[language]}) for one in documents
        ]
        words, chance, gains, hidden = [some for some in words if len(some) > 1], random.Random(0), [], []
        with searching(documents, server) as hits:
            for number in range(KEYWORD_QUERIES):
                query = chance.sample(chance.choice(words), 1 + number % 2)
                wanted = list(map(fold_letters, query))
                grades = {id: 1 for id, text in letters.items() if all(word in text for word in wanted)}
                found = hits(" ".join(query))
                gains.append(ndcg([hit.id for hit in found], grades))
                hidden += [hit.id not in grades and not hit.missing for hit in found]
        print(f"{language:12} {statistics.mean(gains):7.3f} {statistics.mean(hidden):30.1%}", flush=True)


def sections(data, server):
    """All manuals are in one store. Each query is an entry of a manual's own index, which names pages and anchors."""
    manuals = sorted(data.parent.glob("sections/*.jsonl.xz"))
    print(f"{'manuals':12} {'MRR@10':>7} {'right page and anchor first':>30}")
    with tempfile.TemporaryDirectory() as folder, new_address(server, f"{folder}/store.db") as address:
        subprocess.run([*ONEFOLD, "index", *manuals, "--store", address], check=True, capture_output=True)
        with Searcher(address) as searcher:
            scores = {one.name.partition(".")[0]: list(look_ups(searcher, one)) for one in manuals}
    for name, rows in (scores | {"all": list(chain(*scores.values()))}).items():
        reciprocal, landed = map(statistics.mean, zip(*rows, strict=True))
        print(f"{name:12} {reciprocal:7.3f} {landed:30.3f}")


def look_ups(searcher, manual):
    """For each query, the first right page's reciprocal rank, and whether the first hit opens at a right anchor."""
    anchors = defaultdict(lambda: defaultdict(list))
    with manual.with_name(manual.name.replace(".jsonl.xz", ".queries.tsv")).open(encoding="utf-8") as lines:
        for row in csv.DictReader(lines, delimiter="\t", quoting=csv.QUOTE_NONE):
            anchors[row["query"]][unquote(row["url"])] += row["anchors"].split()
    for query, pages in anchors.items():
        hits = searcher.search(query).hits
        ranks = [rank for rank, hit in enumerate(hits, 1) if unquote(hit.url) in pages]
        landed = ranks[:1] == [1] and (hits[0].anchor or "top") in pages[unquote(hits[0].url)]
        yield 1 / min(ranks, default=math.inf), landed


def main():
    parts = {part.__name__: part for part in (questions, keywords, sections)}
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("data", type=Path)
    parser.add_argument("--server", help="rank on this search server, not in the embedded store")
    parser.add_argument("--only", choices=parts)
    arguments = parser.parse_args()
    for name in [arguments.only] if arguments.only else parts:
        parts[name](arguments.data, arguments.server)


if __name__ == "__main__":
    main()
