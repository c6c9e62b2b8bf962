"""`onefold crawl`."""

import os
import time
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, nullcontext
from typing import Any

import click

from onefold.cli.options import port_option, settings_options, split_assignments, store_option
from onefold.cli.progress import progress

_CHANGES = {"new": "new", "changed": "changed", "unchanged": "unchanged", "moved": "moved", "deleted": "gone"}
_REMARKS = {
    "copies": "seen as copies on arrival",
    "no_text": "without usable text",
    "dropped": "dropped as copies",
    "unsent": "left in the spool",
    "copies_of_originals": "copying an original",
    "walled": "walled",
    "missing": "missing",
    "kept_away": "deleted by hand",
    "noindex": "marked noindex",
    "unreadable": "unreadable",
    "not_text": "not text",
    "not_fetched": "not fetched",
}


@click.command()
@click.argument("urls", nargs=-1, required=True, metavar="URL...")
@store_option
@click.option("--under", is_flag=True, help="Keep below the paths of the URLs.")
@click.option(
    "--allow", multiple=True, metavar="PATTERN", help="Fetch only pages whose URL matches such a regular expression."
)
@click.option("--deny", multiple=True, metavar="PATTERN", help="Fetch no URL that matches this regular expression.")
@click.option("--site", "sites", multiple=True, metavar="HOST", help="Also follow links and feeds to this site.")
@click.option("--content", default="", metavar="CSS", help="Take a page's text from the elements that this selects.")
@click.option("--serve", "then_serve", is_flag=True, help="Serve the search UI during the crawl and after it.")
@port_option
@click.option(
    "-s", "scrapy_settings", multiple=True, metavar="NAME=VALUE", callback=split_assignments, help="A Scrapy setting."
)
@settings_options
def crawl(
    urls: tuple[str, ...],
    store: str,
    then_serve: bool,
    port: int,
    scrapy_settings: dict[str, str],
    chosen: dict[str, Any],
    **scope: Any,
) -> None:
    """Crawl sites into the store, or bring it up to date.

    A URL is a page, whose links are followed, or a feed or sitemap, whose entries are fetched. The crawl keeps to the
    sites of the URLs, obeys robots.txt, and makes at most four requests a second to a site.

    \b
    Examples:
      onefold crawl https://example.org/ https://example.com/ --serve
      onefold crawl https://example.org/docs/ --under --deny '/print/' --content main
      onefold crawl https://example.org/feed.xml https://example.com/atom.xml
      onefold crawl https://example.org/ -s CLOSESPIDER_PAGECOUNT=500 -s JOBDIR=job
    """
    settings = {f"ONEFOLD_{name.upper()}": value for name, value in (chosen | {"store": store}).items()}
    settings |= scrapy_settings
    with _served(settings, port) if then_serve else nullcontext():
        run_crawl(urls, settings, **scope)


def run_crawl(urls: Sequence[str], settings: Mapping[str, Any], **scope: Any) -> None:
    from onefold.crawler.delivery.worker import start_early

    start_early()
    from onefold.crawler.spider.runner import crawl_sites

    start = time.monotonic()
    with progress("Crawling", unit=" pages") as advance:
        crawled = crawl_sites(urls, settings, advance, **scope)
    counts = Counter(crawled.counts)
    if counts["pages"] or counts["deleted"] or counts["missing"] or not crawled.failure:
        changes = ", ".join(f"{counts[name]:,} {word}" for name, word in _CHANGES.items())
        remarks = ", ".join(f"{counts[name]:,} {remark}" for name, remark in _REMARKS.items() if counts[name])
        click.echo(
            f"Crawled {counts['pages']:,} page{'s' * (counts['pages'] != 1)} in {time.monotonic() - start:.1f} s: "
            f"{changes}{'; ' * bool(remarks)}{remarks}.",
            err=True,
        )
    for url, reason in crawled.unreachable.items():
        if url not in crawled.failure:
            click.echo(f"Warning: could not crawl {url}: {reason}", err=True)
    if crawled.failure:
        raise click.ClickException(crawled.failure)
    if crawled.interrupted:
        raise click.Abort


@contextmanager
def _served(settings: Mapping[str, Any], port: int) -> Iterator[None]:
    """Serves the store during the block, and then until Ctrl-C."""
    from onefold.crawler.options import read_setup
    from onefold.es_plugin.ui.listening import wait_for_interrupt
    from onefold.es_plugin.ui.server import serving

    setup = read_setup(settings)
    os.environ.update({f"ONEFOLD_{name.upper()}": value for name, value in setup.server.items()})
    with serving(setup.options.store, port=port) as url:
        yield
        click.echo(f"Still serving {url}; Ctrl-C stops it.", err=True)
        wait_for_interrupt()
