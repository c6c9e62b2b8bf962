"""The patented methods: errors and speed beside the default, the query-time fold, and the length filter.

usage: python benchmarks/methods.py DATA [--part clustering|fold|lengths] [--repeats N]
"""

import argparse
import random
import statistics
import tempfile
import time
import timeit
from collections import defaultdict
from functools import partial
from pathlib import Path

import numpy as np
from pydivsufsort import divsufsort, kasai

from onefold.crawler.files.reading import read_documents
from onefold.crawler.files.writing import write_lines
from onefold.dedup_core.methods.lengths.filter import LengthFilter, paragraph_rows
from onefold.dedup_core.methods.pat_tree import cluster_texts
from onefold.dedup_core.methods.residues import pieces
from onefold.dedup_core.settings import Settings
from onefold.dedup_core.text.wrapping import LINE_BREAKS
from scoring import read_clusters, read_pairs, score_pairs
from timing import ONEFOLD, race

SETTINGS = Settings()
METHODS = {
    "default": "",
    "segments": "--method segments",
    "segments, three targets": "--method segments --set segment_targets=front,middle,back",
    "pat-tree": "--method pat-tree",
    "pat-tree, literal": "--method pat-tree --set run_measure=longest --set run_ratio=0.2 --set run_ratio_longer=0.2",
}
HITS, HIT_BYTES = 100, 3000
PARAGRAPH_COUNTS = {"0-4": range(5), "5-9": range(5, 10), "10-19": range(10, 20), "20+": range(20, 10**9)}


def read(paths):
    """The news set gives a few ids twice, which is no reason to stop."""
    return read_documents(paths, on_problem=lambda problem: None)


def write(path, documents):
    with path.open("wb") as file:
        write_lines(file, ({"id": one.id, "url": one.url, "title": one.title, "text": one.text} for one in documents))


def clustering(arguments, work):
    for name in ("news", "reposts"):
        source, pairs = work / f"{name}.jsonl", arguments.data / name / f"{name}.pairs.tsv"
        write(source, read(sorted((arguments.data / name).glob("*.jsonl.xz"))))
        runners = {
            key: [*ONEFOLD, "dedupe", source, *flags.split(), "-o", work / key] for key, flags in METHODS.items()
        }
        race(f"dedupe on {name}", runners, arguments.repeats)
        for key in METHODS:
            print(f"  {key:28} errors (false merges): {score_pairs(read_clusters(work / key), read_pairs(pairs))}")


def best_milliseconds(function):
    return 1000 * min(timeit.repeat(function, timer=time.process_time, number=1, repeat=15))


def fold(arguments, work):
    print(f"folding {HITS} hits of {HIT_BYTES} bytes, beside the suffix array and LCP of those bytes")
    chance = random.Random(0)
    for path in sorted((arguments.data / "news").glob("*.jsonl.xz")):
        encoded = (document.text.encode() for document in read([path]))
        stories = [text[:HIT_BYTES].decode(errors="ignore") for text in encoded if len(text) >= HIT_BYTES]
        for count in (100, 20, 1) if len(stories) >= HITS else ():
            hits = [list(stories[at % count]) for at in range(HITS)]
            for hit in hits:
                for at in chance.sample(range(len(hit)), 5):
                    hit[at] = chance.choice(hit)
            texts = list(map("".join, hits))
            joined = "\0".join(texts).encode()
            bare = best_milliseconds(lambda joined=joined: kasai(joined, divsufsort(joined)))
            ours = best_milliseconds(partial(cluster_texts, texts, SETTINGS))
            found = f"{count:3} stories in {len(set(cluster_texts(texts, SETTINGS))):3} clusters"
            print(f"  {path.name:20} {found} {ours:6.1f} ms {bare:6.1f} ms {ours / bare:5.2f}x", flush=True)


def paragraphs(text):
    return [line for line in text.splitlines() if len(b"".join(pieces(line, LINE_BREAKS))) > SETTINGS.length_threshold]


def match(arguments, work):
    """Five articles in eight, 100 MB, are the originals, and the others the pages."""
    for name, places in (("works", range(5)), ("pages", range(5, 8))):
        news = read(sorted((arguments.data / "news").glob("*.jsonl.xz")))
        write(work / f"{name}.jsonl", (document for at, document in enumerate(news) if at % 8 in places))
    command = [*ONEFOLD, "match", "--originals", work / "works.db"]
    race("making the library", {"match --add": [*command, "--add", work / "works.jsonl"]}, 1)
    modes = ("off", "run", "whole")
    runners = {
        mode: [*command, work / "pages.jsonl", f"--set=length_filter={mode}", "-o", work / mode] for mode in modes
    }
    race("matching the other articles, by length_filter", runners, arguments.repeats)
    copying = {mode: {line.split('"')[3] for line in (work / mode).open(encoding="utf-8")} for mode in modes}
    print("  pages found to copy a work:", ", ".join(f"{mode} {len(ids):,}" for mode, ids in copying.items()))
    return copying["off"]


def lengths(arguments, work):
    copying, chance = match(arguments, work), random.Random(0)
    works, pages = (list(read([work / f"{name}.jsonl"])) for name in ("works", "pages"))
    print(f"{len(works):,} works of {sum(len(one.text.encode()) for one in works) / 1e6:.0f} MB; {len(pages):,} pages")
    unrelated = defaultdict(list)
    for page in pages:
        if page.id not in copying:
            size = len(paragraphs(page.text))
            unrelated[next(name for name, sizes in PARAGRAPH_COUNTS.items() if size in sizes)].append(page.text)
    copies = []
    for lines in (paragraphs(one.text) for one in works):
        if len(lines) >= 5:
            start = chance.randrange(len(lines) - 4)
            copies.append("\n".join([chance.choice(pages).text, *lines[start : start + 5], chance.choice(pages).text]))
    rows = np.concatenate([paragraph_rows(one.text) for one in works])
    print(f"unrelated articles ruled out, by paragraphs; copies of five paragraphs kept, of {len(copies):,}")
    print(f"  {'':20}", *(f"{name} ({len(unrelated[name]):,})".rjust(14) for name in PARAGRAPH_COUNTS), "    kept")
    for mode in ("run", "whole"):
        for tolerance in (0, 1, 2, 4):
            passes = LengthFilter(rows, SETTINGS.changed({"length_filter": mode, "length_tolerance": tolerance})).passes
            shares = (f"{1 - statistics.fmean(map(passes, unrelated[name])):14.1%}" for name in PARAGRAPH_COUNTS)
            print(f"  {mode:6} tolerance {tolerance:<3}", *shares, f"{sum(map(passes, copies)):8,}", flush=True)


if __name__ == "__main__":
    parts = {part.__name__: part for part in (clustering, fold, lengths)}
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("data", type=Path, help="the folder that holds news/ and reposts/")
    parser.add_argument("--part", choices=parts, action="append")
    parser.add_argument("--repeats", type=int, default=3)
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        for name in arguments.part or parts:
            parts[name](arguments, Path(folder))
