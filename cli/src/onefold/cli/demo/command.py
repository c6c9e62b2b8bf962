"""`onefold demo`."""

import shlex
from collections.abc import Iterable
from io import BytesIO
from itertools import groupby
from pathlib import Path
from tempfile import TemporaryDirectory

import click

from onefold.cli.crawl import run_crawl
from onefold.cli.options import port_option
from onefold.cli.report import findings_in, write_report
from onefold.dedup_core.clustered import Clustered


@click.command()
@click.option("--store", metavar="STORE", help="Keep the result in this store.  [default: a temporary one]")
@click.option("--serve/--no-serve", "then_serve", default=True, help="Serve the search UI, or exit after the crawl.")
@port_option
def demo(store: str | None, then_serve: bool, port: int) -> None:
    """Crawl a bundled sample web and search it.

    The sample's sites are served on this machine; nothing is fetched from the internet.

    \b
    Examples:
      onefold demo
      onefold demo --no-serve --store demo.db
    """
    from onefold.cli.demo.sites import RECORDS, SEARCHES, sample_sites
    from onefold.es_plugin.collection import Collection

    with TemporaryDirectory(prefix="onefold-demo-") as folder, sample_sites() as web:
        kept, store = bool(store), store or str(Path(folder, "demo.db"))
        settings = {"ONEFOLD_STORE": store, "DOWNLOAD_DELAY": 0, "AUTOTHROTTLE_ENABLED": 0, "HTTPPROXY_ENABLED": 0}
        run_crawl(web.urls, settings)
        with Collection(store) as collection:
            collection.add(RECORDS)
            _print_clusters(collection.export())
            address = collection.store.address
            if then_serve:
                write_report(report := BytesIO(), findings_in(collection), "the sample web")
                web.pages[0]["/report"] = report.getvalue().decode()
        click.echo(f"\nThe store is {address}{'' if kept else ', until the demo ends'}. Searches to try:")
        for arguments, what in SEARCHES.items():
            click.echo(f"\n  # {what}\n  onefold search {arguments} --store {shlex.quote(address)}")
        if then_serve:
            from onefold.es_plugin.ui.listening import wait_for_interrupt
            from onefold.es_plugin.ui.server import serving

            with serving(store, port=port, allowed_origins=web.urls) as server:
                web.add_widget(server)
                click.echo(f"\nThe sample sites now have the search widget. Try `laundry` at {web.urls[0]}")
                click.echo(f"What `onefold report` says of them is at {web.urls[0]}report")
                wait_for_interrupt()


def _print_clusters(rows: Iterable[Clustered]) -> None:
    clusters = [list(members) for _, members in groupby(rows, lambda member: member.cluster)]
    click.echo(f"{sum(map(len, clusters))} documents make {len(clusters)} results. These were folded:")
    for first, *copies in sorted(clusters, key=lambda members: (-len(members), members[0].title)):
        if copies:
            click.echo(f"\n{first.title}  {first.url or first.id}")
            click.echo("\n".join(f"  = {copy.title}  {copy.url or copy.id}" for copy in copies))
