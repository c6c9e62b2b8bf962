"""The commands `dedupe`, `index` and `export`."""

import sys
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import ExitStack
from itertools import count
from typing import TYPE_CHECKING, Any

import click
from msgspec.structs import asdict

from onefold.cli.inputs import Inputs, file_options
from onefold.cli.options import settings_options, store_option
from onefold.cli.output import RowOutput, check_different, open_output, output_option
from onefold.cli.progress import progress
from onefold.cli.terminal import warn
from onefold.crawler.files.problems import Problem
from onefold.dedup_core.clustered import Clustered
from onefold.dedup_core.document import Document
from onefold.dedup_core.settings import Settings

if TYPE_CHECKING:
    from onefold.crawler.files.indexing import Indexed
    from onefold.es_plugin.collection import Collection

CONFLICTS_SHOWN = 5
LINE_FIELDS = Clustered.__struct_fields__


@click.command()
@output_option
@click.option("--keep", metavar="FILE", help="Write the representatives' own rows here, in the format that it names.")
@settings_options
@file_options
def dedupe(inputs: Inputs, output: str | None, keep: str | None, chosen: dict[str, str]) -> None:
    """Cluster the documents in files, with no store.

    Writes a line of JSON for each document, in the order read: id, url, title, cluster, representative. FILE is
    JSON Lines, JSON, CSV, Parquet, .xlsx or WARC (also .gz, .xz, .bz2, .zst); an HTML, text, Markdown, PDF or Word
    file; a folder; or - for standard input.

    \b
    Examples:
      onefold dedupe articles.jsonl --output clusters.jsonl
      onefold dedupe export.csv --text-field body --id-field key --keep unique.csv
    """
    from onefold.crawler.files.keeping import Keeper, latest_first
    from onefold.crawler.files.rows import with_typed_id
    from onefold.crawler.setting_fields import SettingFields, with_document_names

    settings = Settings().changed(with_document_names(chosen, inputs.fields))
    check_different(keep, output)
    with RowOutput.open(output, inputs.files) as lines:
        # The kept rows are finished first, as a reader such as `head` may cut the lines short.
        with ExitStack() as keeping:
            kept = keeping.enter_context(open_output(keep, inputs.files)) if keep else None
            reader = inputs.documents(made_ids="place")
            keeper = keeping.enter_context(Keeper(reader, keep)) if keep else None
            from onefold.dedup_core.clusters.batch import cluster

            rows = cluster(SettingFields(settings).watch(keeper.documents() if keeper else reader), settings)
            rows = rows if settings.prefer_by else latest_first(rows, reader.first_ids)
            if keeper and kept:
                keeper.write(kept, [row.representative for row in rows])
        if lines.is_table:
            lines.write((with_typed_id(asdict(row), reader.id_types) for row in rows), LINE_FIELDS)
        elif output or not keep or not (keep == "-" or sys.stdout.isatty()):
            lines.write(rows)
    _summarise(len(rows), sum(row.representative for row in rows))


@click.command()
@store_option
@click.option("--replace", is_flag=True, help="Let a document replace the one with its id even if they are unrelated.")
@click.option("--drop-copies", is_flag=True, help="Do not store a document that adds nothing to a stored one.")
@settings_options
@file_options
def index(inputs: Inputs, store: str, replace: bool, drop_copies: bool, chosen: dict[str, Any]) -> None:
    """Add the documents in files to a store, and cluster them.

    A document replaces the stored one with its id if it has the same URL or a related text. If the command is
    interrupted, run it again. FILE is as for `onefold dedupe`.

    \b
    Examples:
      onefold index articles.jsonl.gz saved-pages/
      onefold index crawl.warc.gz --store http://localhost:9200/news
    """
    from onefold.crawler.files.indexing import index_documents
    from onefold.crawler.setting_fields import SettingFields, with_document_names
    from onefold.es_plugin.collection import Collection

    conflicts = count(1)

    def on_conflict(document: Document) -> None:
        if next(conflicts) <= CONFLICTS_SHOWN:
            warn(f"{document.id}: left out, as the store has an unrelated text under this id")

    documents, chosen = inputs.documents(made_ids="content"), with_document_names(chosen, inputs.fields)
    setting_fields = SettingFields(Settings().changed(chosen))
    documents.on_each(setting_fields.see)
    with Collection(store, chosen) as collection, progress("Clustering") as advance:
        done = index_documents(
            collection,
            documents,
            drop_copies=drop_copies,
            replace=replace,
            on_rejected=lambda added: inputs.report(Problem(added.id, f"the store refused it: {added.rejected}")),
            on_conflict=on_conflict,
            on_settling=advance,
        )
        total = f"{collection.store.address} holds {collection.store.count():,}"
    click.echo(f"Documents: {_outcomes(done)}; {total}.", err=True)
    if problem := setting_fields.problem():
        warn(f"Warning: {problem}. If the name is wrong, give `onefold recluster` the right one")
    if done.conflicts:
        raise click.ClickException(
            f"{done.conflicts:,} of the documents would overwrite unrelated ones: give --replace if they should, or "
            "else give them ids of their own (--id-field '' ignores the file's ids)"
        )


def _outcomes(done: "Indexed") -> str:
    def listed(counts: dict[str, int]) -> list[str]:
        return [f"{number:,} {what}" for what, number in counts.items() if number]

    among = listed({"replaced stored ones": done.replaced, "with a hash after a repeated id": done.suffixed})
    others = {
        "unchanged": done.unchanged,
        "dropped as copies": done.dropped,
        "superseded by later versions": done.superseded,
        "left out as deleted by hand (`onefold corrections` lists that, and `onefold undo` restores)": done.deleted,
        "rejected": done.rejected,
        "left out for their ids": done.conflicts,
    }
    return ", ".join([f"{done.stored:,} stored" + (f" ({', '.join(among)})" if among else ""), *listed(others)])


@click.command()
@store_option
@output_option
@click.option("--full", is_flag=True, help="Give every field of each document, with its text and your own fields.")
@click.option(
    "--list",
    "kind",
    type=click.Choice(["dropped", "rejected"]),
    help="Instead, list the documents that were dropped as copies, or that the store refused.",
)
def export(store: str, output: str | None, full: bool, kind: str | None) -> None:
    """Write a line of JSON for each stored document.

    Its fields are id, url, title, cluster and representative. A cluster's lines follow one another, the
    representative first. An --output named .csv, .tsv, .parquet or .xlsx gets that format.

    \b
    Examples:
      onefold export --store news.db --output clusters.jsonl
      onefold export --full --output documents.parquet
      onefold export --list rejected
    """
    from onefold.crawler.files.rows import COLUMNS, dropped_rows
    from onefold.es_plugin.collection import Collection

    if full and kind:
        raise click.UsageError("give --full or --list, not both: --full has the dropped copies too")
    counts: Counter[bool] = Counter()

    def counted(rows: Iterable[dict[str, Any]]) -> Iterator[dict[str, Any]]:
        with progress("Exporting", collection.store.count()) as advance:
            for row in rows:
                counts[row["representative"]] += 1
                advance(1)
                yield row

    with (
        Collection(store, create=False) as collection,
        RowOutput.open(output, [store, f"{store}-wal"], json_as_lines=not full) as lines,
    ):
        if kind == "dropped":
            lines.write(dropped_rows(collection), ("id", "copy_of"))
            return
        if kind == "rejected":
            lines.write(({"id": name, "reason": why} for name, why in collection.store.notes(kind)), ("id", "reason"))
            return
        lines.write(
            counted(_exported(collection, full, typed=full or lines.is_table)), COLUMNS if full else LINE_FIELDS
        )
        if collection.store.unsettled(1).ranks:
            click.echo("Some clusters are provisional: an ingest is running, or was cut short.", err=True)
    _summarise(counts.total(), counts[True])


def _exported(collection: "Collection", full: bool, typed: bool) -> Iterator[dict[str, Any]]:
    from onefold.crawler.files.rows import full_rows, stored_id_types, with_typed_id

    rows = full_rows(collection) if full else map(asdict, collection.export())
    id_types = stored_id_types(collection.store) if typed else set()
    return (with_typed_id(row, id_types) for row in rows) if id_types else rows


def _summarise(documents: int, clusters: int) -> None:
    click.echo(f"Documents: {documents:,}; clusters: {clusters:,}; copies: {documents - clusters:,}.", err=True)
