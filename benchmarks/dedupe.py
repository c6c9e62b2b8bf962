"""Clustering with no store, beside the peers: `dedupe`, one document at a time, and the first run's compiling.

usage: python benchmarks/dedupe.py DATA [--repeats N]

DATA holds news/ and reposts/.
"""

import argparse
import sys
from itertools import islice
from pathlib import Path
from tempfile import TemporaryDirectory

from corpora import records, unpacked, write
from peers import BEST, FASTEST
from timing import ONEFOLD, PEER, race

EACH_LINE = """
import json, sys
{start}
for number, row in enumerate(map(json.loads, open(sys.argv[1], encoding="utf-8"))):
    {step}
"""
OURS = EACH_LINE.format(
    start="from onefold.dedup_core import Clusterer, Document; clusterer = Clusterer()",
    step="clusterer.add(Document(**row))",
)
DATASKETCH = EACH_LINE.format(
    start="sys.path.append(sys.argv[2]); from peers import shingles; from datasketch import MinHash, MinHashLSH\n"
    "index, empty = MinHashLSH(0.5), MinHash()",
    step="sketch = empty.copy(); sketch.update_batch([gram.encode() for gram in shingles(row['text'], 3)])\n"
    "    index.query(sketch); index.insert(number, sketch)",
)


def main(data: Path, folder: Path, repeats: int) -> None:
    news, reposts = (unpacked((data / name).glob("*.jsonl.xz"), folder) for name in ("news", "reposts"))
    small, output = write(folder / "small.jsonl", islice(records(reposts), 100)), ("--output", folder / "out.jsonl")
    cold = ("env", f"NUMBA_CACHE_DIR={folder / 'kernels'}", *ONEFOLD, "dedupe", small)
    race("the first run, and the second", {"first": cold, "second": cold}, 1)
    for name, files in {"news": news, "reposts": reposts, "100 documents": [small]}.items():
        best = BEST["news" if name == "news" else "reposts"]
        settings = {
            "gaoya, fastest": ("gaoya", FASTEST),
            "gaoya, most accurate": ("gaoya", best),
            "rensa": ("rensa", best),
        }
        peers = {who: (*PEER, peer, *files, *setting.arguments, *output) for who, (peer, setting) in settings.items()}
        race(f"dedupe: {name}", {"onefold": (*ONEFOLD, "dedupe", *files, *output), **peers}, repeats)
    every_third = write(folder / "third.jsonl", islice(records(news), 0, None, 3))
    for name, file in {"a third of news": every_third, "reposts": reposts[0]}.items():
        programs = {"onefold": OURS, "datasketch": DATASKETCH}
        race(
            f"one at a time: {name}",
            {who: (sys.executable, "-c", code, file, Path(__file__).parent) for who, code in programs.items()},
            repeats,
        )


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("data", type=Path)
    parser.add_argument("--repeats", type=int, default=3)
    arguments = parser.parse_args()
    with TemporaryDirectory() as scratch:
        main(arguments.data, Path(scratch), arguments.repeats)
