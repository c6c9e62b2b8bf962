"""Times `onefold crawl` beside the hand-made stack, a re-crawl beside a first crawl, and a user's spider with and
without the add-on; checks memory.

usage: python benchmarks/crawl.py [DATA_FOLDER] [--repeats N] [--only crawl|recrawl|addon|memory]

DATA_FOLDER holds web/web.jsonl.xz and web/web.pairs.tsv. Without it, only the parts on generated pages run.
"""

import argparse
import subprocess
import sys
import threading
from collections.abc import Iterable, Iterator
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from itertools import islice
from pathlib import Path
from tempfile import TemporaryDirectory

from corpora import records, unpacked, write
from scoring import read_clusters, read_pairs, score_pairs
from site_server import served
from timing import ONEFOLD, race, run

sys.path.append(str(Path(__file__).parents[1] / "tests"))
from texts import headline, prose

FLAGS = ("-sDOWNLOAD_DELAY=0", "-sAUTOTHROTTLE_ENABLED=0", "-sCONCURRENT_REQUESTS_PER_DOMAIN=8")
HERE = Path(__file__).parent
RECRAWLED_PAGES = 2000
SPIDER = """
import scrapy
from scrapy.linkextractors import LinkExtractor

class Texts(scrapy.Spider):
    name = "texts"
    start_urls = {urls!r}
    custom_settings = dict(LOG_LEVEL="ERROR", TELNETCONSOLE_ENABLED=False, REMOTE_CONTROL_ENABLED=False)
    links = LinkExtractor(allow=r"^http://127\\.")

    def parse(self, response):
        text = "\\n".join(response.css("p::text").getall())
        yield dict(url=response.url, title=response.css("title::text").get(), text=text)
        yield from response.follow_all(self.links.extract_links(response))
"""


def forget(store: Path) -> None:
    for path in store.parent.glob(f"{store.name}*"):
        path.unlink()


def crawl(urls: list[str], folder: Path, data: Path, repeats: int) -> None:
    store, ours, theirs = folder / "crawl.db", folder / "onefold.jsonl", folder / "handmade.jsonl"
    runners = {
        "onefold crawl": [*ONEFOLD, "crawl", *urls, "--store", store, *FLAGS],
        "Scrapy, trafilatura, MinHash": [sys.executable, HERE / "handmade_crawl.py", theirs, *urls],
    }
    race(f"Crawling {len(urls)} sites", runners, repeats, lambda name: name == "onefold crawl" and forget(store))
    ours.write_bytes(subprocess.check_output([*ONEFOLD, "export", "--store", store]))
    for clusters in ours, theirs:
        score = score_pairs(read_clusters(clusters), read_pairs(data / "web" / "web.pairs.tsv"))
        print(f"  {clusters.stem:28} wrong pairs (false merges): {score}")


def generated_pages() -> Iterator[str]:
    """Bare pages are the hard case for a re-crawl's ratio, since the first crawl has so little to extract."""
    for n in range(RECRAWLED_PAGES):
        paragraphs = "".join(f"<p>{line}" for line in prose(n, 600).splitlines())
        yield f"<title>{headline(n)}</title><article><h1>{headline(n)}</h1>{paragraphs}</article>"


def recrawl(kind: str, pages: Iterable[str], folder: Path, repeats: int) -> None:
    """One site, on which each page has a menu of twenty links and leads on to four other pages."""

    def links(n: int) -> str:
        targets = (to for to in (*range(20), *range(4 * n + 1, 4 * n + 5)) if to < RECRAWLED_PAGES)
        return "<nav>" + "".join(f'<a href="/{to or ""}">{to}</a> ' for to in targets) + "</nav>"

    rows = ({"url": f"http://127.0.0.1:0/{n or ''}", "html": html + links(n)} for n, html in enumerate(pages))
    with served(write(folder / "site.jsonl", rows)) as urls:
        store = folder / "recrawl.db"
        argv = [*ONEFOLD, "crawl", *urls, "--store", store, *FLAGS]
        title = f"{RECRAWLED_PAGES:,} {kind} pages with ETags"
        race(
            title,
            {"first crawl": argv, "unchanged": argv},
            repeats,
            lambda name: name == "first crawl" and forget(store),
        )


def addon(urls: list[str], folder: Path, repeats: int) -> None:
    store, spider = folder / "addon.db", folder / "texts_spider.py"
    spider.write_text(SPIDER.format(urls=urls))
    alone = [sys.executable, "-m", "scrapy", "runspider", spider]
    added = [*alone, '-sADDONS={"onefold.crawler.Addon": 500}', f"-sONEFOLD_STORE={store}"]
    race("A spider of text items", {"alone": alone, "with the add-on": added}, repeats, lambda _: forget(store))


class Endless(BaseHTTPRequestHandler):
    """Page n links to page n + 20, so the queue of requests stays short. Every fifth page is a copy."""

    def do_GET(self) -> None:
        n = int(self.path[1:]) if self.path[1:].isdigit() else 0
        links = "".join(f'<a href="/{to}">.</a>' for to in ([n + 20] if n else range(1, 21)))
        seed = n - (n % 5 == 0)
        self.send_response(200)
        self.send_header("Content-Type", "text/html")
        self.end_headers()
        self.wfile.write(f"<title>{headline(seed)}</title><nav>{links}</nav><p>{prose(seed)}".encode())

    def log_message(self, *_: object) -> None:
        pass


def memory(folder: Path) -> None:
    print("Peak memory of the larger of a crawl's two processes")
    with ThreadingHTTPServer(("127.0.0.1", 0), Endless) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        for pages in 3_000, 30_000:
            limit, store = f"-sCLOSESPIDER_PAGECOUNT={pages}", folder / f"{pages}.db"
            measure = run(
                [*ONEFOLD, "crawl", f"http://127.0.0.1:{server.server_port}", "--store", store, limit, *FLAGS]
            )
            print(f"  {pages:6,} pages {measure.seconds:8.2f} s {measure.peak_megabytes:7.0f} MB", flush=True)
        server.shutdown()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("data", type=Path, nargs="?")
    parser.add_argument("--repeats", type=int, default=3)
    parser.add_argument("--only", choices=("crawl", "recrawl", "addon", "memory"))
    given = parser.parse_args()
    run([*ONEFOLD, "demo", "--no-serve"])  # the kernels compile once, outside the measurements
    parts = {given.only} if given.only else {"crawl", "recrawl", "addon", "memory"}
    with TemporaryDirectory() as name:
        folder = Path(name)
        web = unpacked([given.data / "web" / "web.jsonl.xz"], folder) if given.data else []
        if web and parts & {"crawl", "addon"}:
            with served(web[0]) as urls:
                if "crawl" in parts:
                    crawl(urls, folder, given.data, given.repeats)
                if "addon" in parts:
                    addon(urls, folder, given.repeats)
        if "recrawl" in parts:
            recrawl("generated", generated_pages(), folder, given.repeats)
        if "recrawl" in parts and web:
            recrawl("real", (page["html"] for page in islice(records(web), RECRAWLED_PAGES)), folder, given.repeats)
        if "memory" in parts:
            memory(folder)


if __name__ == "__main__":
    main()
