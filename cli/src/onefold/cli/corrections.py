"""The commands by which people correct clusters."""

from typing import Any

import click

from onefold.cli.options import settings_options, store_option
from onefold.cli.progress import progress
from onefold.es_plugin.collection import Collection

documents_argument = click.argument("documents", metavar="ID_OR_URL...", nargs=-1, required=True)


@click.command()
@documents_argument
@store_option
def split(documents: tuple[str, ...], store: str) -> None:
    """Take documents out of their cluster, for good. Several leave together, as one cluster.

    \b
    Example:
      onefold split https://example.org/report-2
    """
    with Collection(store, create=False) as collection:
        collection.split(documents)
        click.echo(f"Split off as cluster {collection.find(documents[0]).placement.cluster}.", err=True)


@click.command()
@documents_argument
@store_option
@click.option("--forget", is_flag=True, help="Instead, forget the merges and splits in these documents' clusters.")
def merge(documents: tuple[str, ...], store: str, forget: bool) -> None:
    """Make the clusters of two or more documents one, for good. This also undoes a split.

    \b
    Example:
      onefold merge https://example.org/story https://example.net/its-translation
    """
    with Collection(store, create=False) as collection:
        if forget:
            collection.release(documents)
            click.echo("The method decides these clusters again.", err=True)
        else:
            collection.merge(documents)
            click.echo(f"Merged as cluster {collection.find(documents[0]).placement.cluster}.", err=True)


@click.command()
@click.argument("document", metavar="ID_OR_URL")
@store_option
@click.option("--remove", is_flag=True, help="Take the pin away.")
def pin(document: str, store: str, remove: bool) -> None:
    """Make a document the one that represents its cluster.

    \b
    Example:
      onefold pin https://example.org/story
    """
    with Collection(store, create=False) as collection:
        collection.pin(document, not remove)
    click.echo("Unpinned." if remove else "Pinned.", err=True)


@click.command()
@documents_argument
@store_option
def delete(documents: tuple[str, ...], store: str) -> None:
    """Remove documents. A copy takes the place of a representative. If one is unknown, none is removed.

    \b
    Example:
      onefold delete https://example.org/withdrawn
    """
    with Collection(store, create=False) as collection:
        for document in documents:
            collection.find(document)
        click.echo(f"Deleted: {len(collection.delete(documents)):,}.", err=True)


@click.command()
@store_option
@settings_options
def recluster(store: str, chosen: dict[str, Any]) -> None:
    """Rebuild all clusters from the stored texts, under new settings if given.

    Search works meanwhile. Splits, merges and pins stay. If it is interrupted, run it again.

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
