"""The commands `dedupe`, `index` and `export`."""

from collections import Counter
from collections.abc import Iterable, Iterator

import click

from onefold.cli.inputs import Inputs, file_options
from onefold.cli.options import settings_options, store_option
from onefold.cli.output import open_output, output_option, write_lines
from onefold.cli.progress import progress
from onefold.crawler.files.problems import Problem
from onefold.dedup_core.clustered import Clustered
from onefold.dedup_core.settings import Settings


@click.command()
@output_option
@settings_options
@file_options
def dedupe(inputs: Inputs, output: str | None, chosen: dict[str, str]) -> None:
    """Cluster the documents in files, with no store.

    Writes a line of JSON for each document, in the order read: id, url, title, cluster, representative. FILE is
    JSON Lines, JSON, CSV or WARC (also .gz, .xz), an .html or .txt file, a folder of those, or - for standard input.

    \b
    Examples:
      onefold dedupe articles.jsonl --output clusters.jsonl
      onefold dedupe export.csv --text-field body --id-field key
    """
    settings = Settings().changed(chosen)
    with open_output(output, inputs.files) as file:
        documents = inputs.documents()
        from onefold.dedup_core.clusters.batch import cluster

        rows = cluster(documents, settings)
        write_lines(file, rows)
    _summarise(len(rows), sum(row.representative for row in rows))


@click.command()
@store_option
@click.option("--drop-copies", is_flag=True, help="Do not store a document that adds nothing to a stored one.")
@settings_options
@file_options
def index(inputs: Inputs, store: str, drop_copies: bool, chosen: dict[str, str]) -> None:
    """Add the documents in files to a store, and cluster them.

    A document replaces the stored one with its id. If the command is interrupted, run it again. FILE is as for
    `onefold dedupe`.

    \b
    Examples:
      onefold index articles.jsonl.gz saved-pages/
      onefold index crawl.warc.gz --store http://localhost:9200/news
    """
    from onefold.crawler.files.indexing import index_documents
    from onefold.es_plugin.collection import Collection

    documents = inputs.documents()
    with Collection(store, chosen) as collection, progress("Clustering") as advance:
        done = index_documents(
            collection,
            documents,
            drop_copies=drop_copies,
            on_rejected=lambda added: inputs.report(Problem(added.id, f"the store refused it: {added.rejected}")),
            on_settling=advance,
        )
        others = {"unchanged": done.unchanged, "dropped as copies": done.dropped, "rejected": done.rejected}
        details = "".join(f", {count:,} {what}" for what, count in others.items() if count)
        held = f"{collection.store.address} holds {collection.store.count():,}"
    click.echo(f"Documents: {done.stored:,} stored{details}; {held}.", err=True)


@click.command()
@store_option
@output_option
@click.option(
    "--list",
    "kind",
    type=click.Choice(["dropped", "rejected"]),
    help="Instead, list the documents that were dropped as copies, or that the store refused.",
)
def export(store: str, output: str | None, kind: str | None) -> None:
    """Write a line of JSON for each stored document.

    Its fields are id, url, title, cluster and representative. A cluster's lines follow one another, the
    representative first.

    \b
    Examples:
      onefold export --store news.db --output clusters.jsonl
      onefold export --list rejected
    """
    from onefold.es_plugin.collection import Collection

    counts: Counter[bool] = Counter()

    def counted(rows: Iterable[Clustered]) -> Iterator[Clustered]:
        with progress("Exporting", collection.store.count()) as advance:
            for row in rows:
                counts[row.representative] += 1
                advance(1)
                yield row

    with Collection(store, create=False) as collection, open_output(output, [store, f"{store}-wal"]) as file:
        if kind:
            about = "copy_of" if kind == "dropped" else "reason"
            write_lines(file, ({"id": name, about: note} for name, note in collection.store.notes(kind)))
            return
        write_lines(file, counted(collection.export()))
        if collection.store.unsettled(1).ranks:
            click.echo("Some clusters are provisional: an ingest is running, or was cut short.", err=True)
    _summarise(counts.total(), counts[True])


def _summarise(documents: int, clusters: int) -> None:
    click.echo(f"Documents: {documents:,}; clusters: {clusters:,}; copies: {documents - clusters:,}.", err=True)
