"""Times reading and writing each format, on 100 documents and on a large input.

usage: python benchmarks/files.py FILE... [--part formats|keep|export] [--repeats N]

FILE is JSON Lines, which may be compressed: the news, or the sets that public.py keeps in its cache.
"""

import argparse
from collections.abc import Iterator
from itertools import islice
from pathlib import Path
from tempfile import TemporaryDirectory

from corpora import records, write
from onefold.crawler.files.reading import read_documents
from onefold.crawler.files.spreadsheets import MAX_CELL_CHARACTERS
from onefold.crawler.files.writing import write_rows
from timing import ONEFOLD, race, run

FORMATS = ("jsonl", "jsonl.zst", "jsonl.gz", "json", "csv", "parquet", "xlsx")
PARTS = ("formats", "keep", "export")
SMALL = 100


def rows(files: list[Path]) -> Iterator[dict]:
    """With two fields of the user's own, and no text longer than a spreadsheet's cell."""
    for number, document in enumerate(read_documents(files, on_problem=lambda problem: None)):
        text = document.text[:MAX_CELL_CHARACTERS]
        yield {"id": document.id, "url": document.url, "text": text, "section": f"s{number % 20}", "views": number}


def converted(source: Path, suffix: str) -> Path:
    path = source.with_suffix(f".{suffix}")
    if not path.exists():
        with path.open("wb") as file:
            write_rows(file, path.name, records([source]))
    return path


def measure(source: Path, part: str, repeats: int) -> None:
    folder, title = source.parent, f"{source.stem}: {part}"
    dedupe, store = (*ONEFOLD, "dedupe"), ("--store", folder / f"{source.stem}.db")
    if part == "formats":
        race(title, {suffix: (*dedupe, converted(source, suffix)) for suffix in FORMATS}, repeats)
    elif part == "keep":
        keeps = {suffix: (*dedupe, converted(source, suffix), "--keep", folder / f"out.{suffix}") for suffix in FORMATS}
        race(title, {"without --keep": (*dedupe, source)} | keeps, repeats)
    else:
        run((*ONEFOLD, "index", source, *store))
        export = (*ONEFOLD, "export", *store)
        full = {f"--full, {suffix}": (*export, "--full", "-o", folder / f"out.{suffix}") for suffix in FORMATS}
        race(title, {"export": export} | full, repeats)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("files", type=Path, nargs="+")
    parser.add_argument("--part", choices=PARTS, action="append")
    parser.add_argument("--repeats", type=int, default=3)
    given = parser.parse_args()
    with TemporaryDirectory() as name:
        large = write(Path(name, "large.jsonl"), rows(given.files))
        small = write(Path(name, "small.jsonl"), islice(records([large]), SMALL))
        for warm_up in ("index", small, "--store", Path(name, "warm.db")), ("dedupe", small):
            run([*ONEFOLD, *warm_up])  # the kernels compile once, outside the measurements
        for source in small, large:
            for part in given.part or PARTS:
                measure(source, part, given.repeats)


if __name__ == "__main__":
    main()
