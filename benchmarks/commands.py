"""Times every command once, on the embedded store, at 100 documents and at all of a large input.

usage: python benchmarks/commands.py FILE... [--only COMMAND]... [--crawl-pages N]

FILE is JSON Lines, which may be compressed: the news, or the sets that public.py keeps in its cache. The crawl is of
the first documents as one site on loopback. `backfill` needs a server, so backfill.py times it.
"""

import argparse
import sys
from collections.abc import Iterator
from html import escape
from itertools import islice
from pathlib import Path
from tempfile import TemporaryDirectory

from corpora import records, write
from onefold.cli.main import COMMANDS
from onefold.crawler.files.reading import read_documents
from onefold.es_plugin import Collection
from site_server import served
from timing import ONEFOLD, Argv, Measure, run

SMALL = 100
WARM_UP = 2000  # documents of a first, untimed round: enough to have doubtful pairs, whose kernels must compile too
WORKS_SHARE = 10  # one document in so many is a protected work for `match`
QUERY = "when will the central bank cut interest rates"
UNPACED = "-s", "DOWNLOAD_DELAY=0", "-s", "AUTOTHROTTLE_ENABLED=0", "-s", "CONCURRENT_REQUESTS_PER_DOMAIN=8"
FIRST_PAGE = sys.executable, Path(__file__).with_name("first_page.py")


def as_pages(source: Path, count: int) -> Iterator[dict]:
    for number, record in enumerate(islice(records([source]), count)):
        title, *lines = map(escape, record["text"].splitlines() or [""])
        body = "".join(f"<p>{line}" for line in lines)
        yield {"url": f"http://127.0.0.1:0/{number}", "html": f"<title>{title}</title><h1>{title}</h1>{body}"}


def steps(source: Path, site: str) -> Iterator[tuple[str, Argv]]:
    """Each is named by its command first. They run as they are yielded, since later ones need the store."""

    def scratch(name: str) -> Path:
        return source.with_name(f"{source.stem}-{name}")

    def on_store(*arguments: str | Path) -> Argv:
        return *ONEFOLD, *arguments, "--store", scratch("store.db")

    yield "index", on_store("index", source)
    yield "index again", on_store("index", source)
    with Collection(scratch("store.db")) as collection:
        rows = list(collection.export())
    at = next((at for at, row in enumerate(rows) if not row.representative), None)
    if at is None:
        raise SystemExit(f"there is no copy among {len(rows):,} documents, and the corrections need one")
    original, copy = rows[at - 1].id, rows[at].id
    yield "search", on_store("search", QUERY)
    yield "search with no words", on_store("search")
    yield "serve, to its first page", (*FIRST_PAGE, scratch("store.db"), QUERY)
    yield "export", on_store("export")
    yield "export --full", on_store("export", "--full")
    yield "explain", on_store("explain", original, copy)
    yield "split", on_store("split", copy)
    yield "merge", on_store("merge", original, copy)
    yield "pin", on_store("pin", copy)
    yield "delete", on_store("delete", copy)
    yield "corrections", on_store("corrections")
    with Collection(scratch("store.db")) as collection:
        deletion = collection.deletion(copy)
    yield "undo", on_store("undo", deletion)
    yield "recluster", on_store("recluster")
    yield "upgrade, which only checks", on_store("upgrade")
    yield "backup", on_store("backup", scratch("backup.db"))

    yield "dedupe", (*ONEFOLD, "dedupe", source)
    yield "dedupe --keep", (*ONEFOLD, "dedupe", source, "--keep", scratch("kept.jsonl"))
    yield "sentences", (*ONEFOLD, "sentences", source)
    works = write(scratch("works.jsonl"), islice(records([source]), 0, None, WORKS_SHARE))
    match = (*ONEFOLD, "match", "--originals", scratch("works.db"))
    yield "match --add, a tenth", (*match, "--add", works)
    yield "match", (*match, source)
    yield "calibrate", (*ONEFOLD, "calibrate", source)

    crawl = (*ONEFOLD, "crawl", site, *UNPACED, "--store", scratch("crawled.db"))
    yield "crawl", crawl
    yield "crawl again", crawl
    yield "demo, to its crawl's end", (*ONEFOLD, "demo", "--no-serve")


def command_of(step: str) -> str:
    return step.split()[0].rstrip(",")


def measure(source: Path, crawl_pages: int, only: set[str]) -> dict[str, Measure]:
    with served(write(source.with_suffix(".pages"), as_pages(source, crawl_pages))) as (site,):
        return {step: run(argv) for step, argv in steps(source, site) if command_of(step) in only or step == "index"}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("files", type=Path, nargs="+")
    parser.add_argument("--only", choices=COMMANDS, action="append", metavar="COMMAND", help="and `index`")
    parser.add_argument("--crawl-pages", type=int, default=3000, metavar="N", help="of the large crawl")
    given = parser.parse_args()
    only = set(given.only or COMMANDS)
    only |= {"delete"} if "undo" in only else set()
    with TemporaryDirectory() as folder:
        rows = [{"id": one.id, "url": one.url, "text": one.text} for one in read_documents(given.files)]
        few = [*rows[: SMALL - 1], rows[0] | {"id": "copy", "url": ""}]
        measure(write(Path(folder, "warm.jsonl"), few + rows[SMALL:WARM_UP]), SMALL, only)
        small = measure(write(Path(folder, "small.jsonl"), few), SMALL, only)
        large = measure(write(Path(folder, "large.jsonl"), rows), given.crawl_pages, only)
    print(f"{'':28}{f'{SMALL} documents':>30}{f'{len(rows):,} documents':>30}")
    print(f"{'':28}{'clock  processor    memory':>30}{'clock  processor    memory':>30}")
    for step in small:
        both = small[step], large[step]
        figures = (f"{one.seconds:7.2f} s{one.processor_seconds:9.2f} s{one.peak_megabytes:7.0f} MB" for one in both)
        print(f"{step:28}" + "".join(f"{text:>30}" for text in figures))
    untimed = ", ".join(sorted(COMMANDS.keys() - set(map(command_of, small))))
    print(f"The large crawl has {min(given.crawl_pages, len(rows)):,} pages. Not timed: {untimed}.")


if __name__ == "__main__":
    main()
