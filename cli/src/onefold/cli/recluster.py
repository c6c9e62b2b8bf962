"""The commands that judge stored documents: `recluster` and `settle`."""

from typing import Any

import click

from onefold.cli.options import settings_options, store_option
from onefold.cli.progress import progress
from onefold.es_plugin.collection import Collection


@click.command()
@store_option
@settings_options
def recluster(store: str, chosen: dict[str, Any]) -> None:
    """Rebuild all clusters from the stored texts, under new settings if given.

    Search works meanwhile. Corrections and cluster ids stay. If it is interrupted, run it again.

    \b
    Example:
      onefold recluster --strictness strict --prefer example.org
    """
    with Collection(store, create=False) as collection:
        count = collection.store.count()
        with progress("reclustering", 2 * count, " steps") as advance:
            collection.recluster(chosen, advance)
        clusters = sum(row.representative for row in collection.export())
    click.echo(f"{count:,} documents in {clusters:,} clusters.", err=True)


@click.command()
@store_option
def settle(store: str) -> None:
    """Finish the work of a crawl, a load or a recluster that was killed. Any other write would do that too.

    \b
    Example:
      onefold settle --store news.db
    """
    with Collection(store, create=False) as collection, progress("settling", None) as advance:
        collection.settle(advance)
    click.echo("Settled.", err=True)
