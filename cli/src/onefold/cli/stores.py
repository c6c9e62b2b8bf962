"""The commands that maintain a store: `recluster`, `settle`, `upgrade` and `backup`."""

from typing import Any

import click

from onefold.cli.options import settings_options, store_option
from onefold.cli.progress import progress
from onefold.dedup_core.errors import InputError
from onefold.es_plugin.addresses import on_server
from onefold.es_plugin.collection import Collection


@click.command()
@store_option
@settings_options
def recluster(store: str, chosen: dict[str, Any]) -> None:
    """Rebuild all clusters, with new settings if given.

    Search works meanwhile. Corrections and cluster ids stay. If it is interrupted, run it again.

    \b
    Example:
      onefold recluster --strictness strict --prefer example.org
    """
    with Collection(store, create=False) as collection:
        count = collection.store.count()
        with progress("Reclustering", 2 * count, " steps") as advance:
            collection.recluster(chosen, advance)
        clusters = collection.store.backend().overview().clusters
    click.echo(f"{count:,} documents in {clusters:,} clusters.", err=True)


@click.command()
@store_option
def settle(store: str) -> None:
    """Finish clustering after a crawl or a load was killed.

    The next command that writes to the store would do this too.

    \b
    Example:
      onefold settle --store news.db
    """
    with Collection(store, create=False) as collection, progress("Settling", None) as advance:
        collection.settle(advance)
    click.echo("Settled.", err=True)


@click.command()
@store_option
@click.option(
    "--rebuild", is_flag=True, help="Rebuild an embedded store from its documents, even if it seems undamaged."
)
def upgrade(store: str, rebuild: bool) -> None:
    """Upgrade an earlier release's store, or repair a damaged one.

    Documents, corrections and cluster ids stay. If it is interrupted, run it again. An embedded store is upgraded by
    any command that opens it; this one also checks it, and rebuilds a damaged one from what can be read.

    \b
    Example:
      onefold upgrade --store http://localhost:9200/news
    """
    unchanged = "The store is up to date."
    if on_server(store):
        if rebuild:
            raise InputError("--rebuild is for an embedded store: on a server, run `onefold recluster`")
        from onefold.es_plugin.backfill.upgrade import upgrade_backfilled
        from onefold.es_plugin.upgrade.server import upgrade_index

        if (changed := upgrade_backfilled(store)) is None:
            changed = upgrade_index(store)
    else:
        from onefold.es_plugin.upgrade.embedded import upgrade_file

        changed = upgrade_file(store, rebuild=rebuild)
        unchanged += " If a command says that it is damaged, give --rebuild."
    click.echo("Upgraded." if changed else unchanged, err=True)


@click.command()
@click.argument("file", metavar="FILE")
@store_option
def backup(file: str, store: str) -> None:
    """Copy an embedded store, even while it is being written.

    FILE is itself a store. To restore it, move it over the store's file.

    \b
    Example:
      onefold backup monday.db --store news.db
    """
    if on_server(store):
        raise InputError("backup copies an embedded store: on a server, snapshot the index and its side indexes")
    from onefold.es_plugin.embedded.backup import back_up

    back_up(store, file)
    click.echo(f"Backed up to {file}.", err=True)
