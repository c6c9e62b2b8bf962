"""How well search ranks beside bm25s, by nDCG@10 on collections with judgements.

python benchmarks/ranking.py DATA/search [--server http://localhost:9200]
"""

import argparse
import json
import lzma
import math
import statistics
import tempfile
from collections import defaultdict
from contextlib import nullcontext
from itertools import islice
from pathlib import Path

from corpora import records
from onefold.dedup_core.document import Document
from onefold.es_plugin import Collection, Search, Searcher
from onefold.es_plugin.query.analysis import index_tokens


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


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("data", type=Path)
    parser.add_argument("--server", help="rank on this search server, not in the embedded store")
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as name:
        ranking(arguments.data, Path(name), arguments.server)


if __name__ == "__main__":
    main()
