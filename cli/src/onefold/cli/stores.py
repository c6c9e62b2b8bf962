"""The commands that look after a store: `upgrade` and `backup`."""

import click

from onefold.cli.options import store_option
from onefold.dedup_core.errors import InputError
from onefold.es_plugin.addresses import on_server


@click.command()
@store_option
@click.option("--rebuild", is_flag=True, help="Rebuild an embedded store from its documents, even if it seems whole.")
def upgrade(store: str, rebuild: bool) -> None:
    """Bring a store that an earlier release wrote to this release's format.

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
    """Copy an embedded store to FILE, whole or not at all, even while it is being written.

    The copy is a store. To go back to it, move it over the store's file.

    \b
    Example:
      onefold backup monday.db --store news.db
    """
    if on_server(store):
        raise InputError("backup copies an embedded store: on a server, snapshot the index and its side indexes")
    from onefold.es_plugin.embedded.backup import back_up

    back_up(store, file)
    click.echo(f"Backed up to {file}.", err=True)
