"""`onefold demo`."""

from itertools import groupby
from pathlib import Path
from tempfile import TemporaryDirectory

import click

from onefold.cli.crawl import port_option, run_crawl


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
    from onefold.cli.demo.sites import QUERIES, sample_sites

    with TemporaryDirectory(prefix="onefold-demo-") as folder, sample_sites() as urls:
        store = store or str(Path(folder, "demo.db"))
        settings = {"ONEFOLD_STORE": store, "DOWNLOAD_DELAY": 0, "AUTOTHROTTLE_ENABLED": 0, "HTTPPROXY_ENABLED": 0}
        run_crawl(urls, settings)
        _print_clusters(store)
        click.echo("\nSearches to try:")
        for query, what in QUERIES.items():
            click.echo(f"  {query}: {what}")
        if then_serve:
            from onefold.es_plugin.ui.server import serve

            serve(store, port=port)


def _print_clusters(store: str) -> None:
    from onefold.es_plugin.collection import Collection

    with Collection(store) as collection:
        clusters = [list(members) for _, members in groupby(collection.export(), lambda member: member.cluster)]
    click.echo(f"{sum(map(len, clusters))} pages make {len(clusters)} results. These were folded:")
    for first, *copies in sorted(clusters, key=lambda members: (-len(members), members[0].title)):
        if copies:
            click.echo(f"\n{first.title}  {first.url}")
            click.echo("\n".join(f"  = {copy.title}  {copy.url}" for copy in copies))
