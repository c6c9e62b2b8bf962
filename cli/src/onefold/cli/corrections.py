"""The commands by which people correct clusters."""

import click

from onefold.cli.options import store_option
from onefold.cli.output import open_output, output_option, store_files, write_lines
from onefold.es_plugin.collection import Collection
from onefold.es_plugin.storage.log import read_log

documents_argument = click.argument("documents", metavar="ID_OR_URL...", nargs=-1, required=True)


def _report(done: str, correction: str) -> None:
    click.echo(f"{done} To take it back: onefold undo {correction}", err=True)


@click.command()
@documents_argument
@store_option
def split(documents: tuple[str, ...], store: str) -> None:
    """Take documents out of their cluster.

    Several leave together, as one new cluster. Their exact copies go with them, unless the representative has the
    same text.

    \b
    Example:
      onefold split https://example.org/report-2
    """
    with Collection(store, create=False) as collection:
        correction = collection.split(documents)
        _report(f"Split off as cluster {collection.find(documents[0]).placement.cluster}.", correction)


@click.command()
@documents_argument
@store_option
@click.option("--forget", is_flag=True, help="Instead, undo the merges and splits that made these documents' clusters.")
def merge(documents: tuple[str, ...], store: str, forget: bool) -> None:
    """Put documents into one cluster.

    Each brings its copies along. This overrules an earlier split.

    \b
    Example:
      onefold merge https://example.org/story https://example.net/its-translation
    """
    with Collection(store, create=False) as collection:
        if forget:
            undone = collection.release(documents)
            click.echo(f"Corrections undone: {', '.join(undone) or 'none'}.", err=True)
        else:
            correction = collection.merge(documents)
            _report(f"Merged as cluster {collection.find(documents[0]).placement.cluster}.", correction)


@click.command()
@click.argument("document", metavar="ID_OR_URL")
@store_option
@click.option("--remove", is_flag=True, help="Remove the pin.")
def pin(document: str, store: str, remove: bool) -> None:
    """Choose the document that search shows for its cluster.

    \b
    Example:
      onefold pin https://example.org/story
    """
    with Collection(store, create=False) as collection:
        if correction := collection.pin(document, not remove):
            _report("Pinned.", correction)
        else:
            click.echo("Unpinned.", err=True)


@click.command()
@documents_argument
@store_option
@click.option("--erase", is_flag=True, help="Keep no text for `undo`. Also erases documents deleted before.")
def delete(documents: tuple[str, ...], store: str, erase: bool) -> None:
    """Remove documents, and keep crawls from storing them again.

    If one is unknown, none is removed. Where a representative is removed, a copy takes its place.

    \b
    Example:
      onefold delete https://example.org/withdrawn
    """
    with Collection(store, create=False) as collection:
        for document in documents:
            if not (erase and collection.deletion(document)):
                collection.document(document)
        if deleted := collection.delete(documents, erase=erase):
            _report(f"Deleted: {len(deleted):,}.", collection.deletion(deleted[0]))
        else:
            click.echo("Erased.", err=True)


@click.command()
@store_option
@output_option
def corrections(store: str, output: str | None) -> None:
    """List the corrections that have not been undone.

    Writes a line of JSON for each, oldest first: id, time, kind (same, different, represents or deleted), documents,
    others (those that they differ from or are tied to), split, and overruled (by a newer correction).

    \b
    Example:
      onefold corrections --store news.db
    """
    with Collection(store, create=False) as collection, open_output(output, store_files(store)) as file:
        write_lines(file, collection.corrections())


@click.command()
@click.argument("ids", metavar="ID...", nargs=-1, required=True)
@store_option
def undo(ids: tuple[str, ...], store: str) -> None:
    """Take back corrections.

    `onefold corrections` lists their ids. If one is not in force, none is undone.

    \b
    Example:
      onefold undo 12
    """
    with Collection(store, create=False) as collection:
        log = read_log(collection.store)
        for correction in ids:
            log.in_force(correction)
        for correction in dict.fromkeys(ids):
            click.echo(f"Undone: correction {correction} ({collection.undo(correction)}).", err=True)
