"""Time and memory at ten times the size, for a corpus like the news and for the worst shapes.

usage: python benchmarks/growth.py DATA [--part corpus|shapes|commands] [--server http://host:port/NEW_INDEX_PREFIX]

DATA holds news/. With --server, `index` and `recluster` run on that server in place of the embedded store.
"""

import argparse
import sys
from itertools import islice
from pathlib import Path
from tempfile import TemporaryDirectory

import corpora
from timing import ONEFOLD, race

LOAD = """
import sys
from itertools import islice
from onefold.crawler.files.reading import read_documents
from onefold.es_plugin import Collection
documents = read_documents(sys.argv[2:], on_problem=lambda problem: None)
with Collection(sys.argv[1]) as collection:
    while batch := list(islice(documents, 1400)):
        collection.add(batch, judge=False)
"""
SETTLE = "import sys; from onefold.es_plugin import Collection; Collection(sys.argv[1]).settle()"


def grow(name: str, sizes: dict[str, list[Path]], prefix: str, steps: list[str]) -> None:
    def store(size: str, purpose: str = "index") -> str:
        return f"{prefix}-{name}-{purpose}-{list(sizes).index(size)}".replace(" ", "-")

    commands = {
        "dedupe": lambda size: (*ONEFOLD, "dedupe", *sizes[size]),
        "index": lambda size: (*ONEFOLD, "index", *sizes[size], "--store", store(size)),
        "recluster": lambda size: (*ONEFOLD, "recluster", "--store", store(size)),
        "write": lambda size: (sys.executable, "-c", LOAD, store(size, "settle"), *sizes[size]),
        "settle": lambda size: (sys.executable, "-c", SETTLE, store(size, "settle")),
    }
    for step in steps:
        race(f"{name}: {step}", {size: commands[step](size) for size in sizes}, 1)


def other_commands(news: list[Path], folder: Path, prefix: str) -> None:
    small = corpora.write(folder / "small.jsonl", islice(corpora.records(news), 100))
    first, second = (row["id"] for row in islice(corpora.records([small]), 2))
    stores = {"100 documents": f"{prefix}-small", "news": f"{prefix}-news"}
    for command in [
        ("index",), ("export",), ("explain", first, second), ("merge", first, second), ("pin", second),
        ("split", second), ("delete", second),
    ]:  # fmt: skip
        files = dict(zip(stores, ([small], news) if command == ("index",) else ((), ()), strict=True))
        race(
            command[0],
            {size: (*ONEFOLD, *command, *files[size], "--store", store) for size, store in stores.items()},
            1,
        )


def main(data: Path, folder: Path, parts: list[str], server: str | None, steps: list[str]) -> None:
    news, prefix = corpora.unpacked((data / "news").glob("*.jsonl.xz"), folder), server or str(folder / "store")
    if "shapes" in parts:
        for shape in (corpora.one_story, corpora.one_footer, corpora.one_document):
            sizes = {f"{n:,}": [corpora.write(folder / f"{n}.jsonl", shape(n))] for n in (2000, 20_000)}
            grow(shape.__name__, sizes, prefix, ["dedupe", "index"])
    if "commands" in parts:
        other_commands(news, folder, prefix)
    if "corpus" in parts:
        tenths = [corpora.write(folder / f"tenth{seed}.jsonl", corpora.enciphered(news, seed)) for seed in range(10)]
        grow("corpus", {"a tenth": tenths[:1], "the whole": tenths}, prefix, steps)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("data", type=Path)
    parser.add_argument("--part", action="append", choices=["corpus", "shapes", "commands"])
    parser.add_argument("--server")
    parser.add_argument("--steps", default="dedupe,index,recluster,write,settle", help="of the corpus part")
    given = parser.parse_args()
    with TemporaryDirectory() as scratch:
        main(
            given.data,
            Path(scratch),
            given.part or ["shapes", "commands", "corpus"],
            given.server,
            given.steps.split(","),
        )
