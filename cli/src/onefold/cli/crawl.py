"""`onefold crawl`."""

import os
import time
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, nullcontext
from typing import Any

import click

from onefold.cli.options import settings_options, split_assignments, store_option
from onefold.cli.progress import progress

port_option = click.option(
    "--port",
    type=click.IntRange(0, 65535),
    default=8000,
    show_default=True,
    help="Of the search UI; 0 picks a free one.",
)
_REMARKS = {
    "unchanged": "unchanged",
    "no_text": "without usable text",
    "dropped": "dropped as copies",
    "deleted": "deleted",
    "copies_of_originals": "copying an original",
    "noindex": "marked noindex",
    "not_text": "not text",
    "not_fetched": "not fetched",
}


@click.command()
@click.argument("urls", nargs=-1, required=True, metavar="URL...")
@store_option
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
) -> None:
    """Crawl sites into the store.

    The crawl keeps to the sites of the URLs, obeys robots.txt, and makes at most four requests a second to a site.

    \b
    Examples:
      onefold crawl https://example.org/ https://example.com/ --serve
      onefold crawl https://example.org/ -s CLOSESPIDER_PAGECOUNT=500 -s JOBDIR=job
    """
    settings = {f"ONEFOLD_{name.upper()}": value for name, value in (chosen | {"store": store}).items()}
    settings |= scrapy_settings
    with _served(settings, port) if then_serve else nullcontext():
        run_crawl(urls, settings)


def run_crawl(urls: Sequence[str], settings: Mapping[str, Any]) -> None:
    from onefold.crawler.spider.runner import crawl_sites

    start = time.monotonic()
    with progress("Crawling", unit=" pages") as advance:
        crawled = crawl_sites(urls, settings, advance)
    counts = Counter(crawled.counts)
    unreachable = "; ".join(f"could not crawl {url}: {why}" for url, why in crawled.unreachable.items())
    if counts["pages"] or not (crawled.failure or unreachable):
        remarks = "".join(f", {counts[name]:,} {remark}" for name, remark in _REMARKS.items() if counts[name])
        click.echo(
            f"Crawled {counts['pages']:,} page{'s' * (counts['pages'] != 1)} in {time.monotonic() - start:.1f} s: "
            f"{counts['stored']:,} stored, {counts['copies']:,} seen as copies on arrival{remarks}.",
            err=True,
        )
    if crawled.failure or (unreachable and not counts["pages"]):
        raise click.ClickException("; ".join(filter(None, (unreachable, crawled.failure))))
    if unreachable:
        click.echo(f"Warning: {unreachable}", err=True)
    if crawled.interrupted:
        raise click.Abort


@contextmanager
def _served(settings: Mapping[str, Any], port: int) -> Iterator[None]:
    """Serves the store during the block, and then until Ctrl-C."""
    from onefold.crawler.options import read_setup
    from onefold.es_plugin.ui.server import serving, wait_for_interrupt

    setup = read_setup(settings)
    os.environ.update({f"ONEFOLD_{name.upper()}": value for name, value in setup.server.items()})
    with serving(setup.options.store, port=port) as url:
        yield
        click.echo(f"Still serving {url}; Ctrl-C stops it.", err=True)
        wait_for_interrupt()
