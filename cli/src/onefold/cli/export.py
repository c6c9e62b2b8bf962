"""`onefold export`."""

from collections import Counter
from collections.abc import Iterable, Iterator
from typing import Any

import click
from msgspec.structs import asdict

from onefold.cli.options import store_option
from onefold.cli.output import (
    LINE_FIELDS,
    UNSETTLED,
    open_rows,
    output_option,
    store_files,
    summarise_clusters,
    why_option,
)
from onefold.cli.progress import progress
from onefold.es_plugin.collection import Collection
from onefold.es_plugin.storage.settings import is_settled


@click.command()
@store_option
@output_option
@why_option
@click.option("--full", is_flag=True, help="Give every field of each document, with its text and your own fields.")
@click.option("--sections", is_flag=True, help="Instead, write the representatives' sections, without repeats.")
@click.option(
    "--list",
    "kind",
    type=click.Choice(["dropped", "rejected"]),
    help="Instead, list the documents that were dropped as copies, or that the store refused.",
)
def export(store: str, output: str | None, why: bool, full: bool, sections: bool, kind: str | None) -> None:
    """Write a line of JSON for each stored document.

    Its fields are id, url, title, cluster and representative. A cluster's lines follow one another, the
    representative first. An --output named .csv, .tsv, .parquet or .xlsx gets that format.

    \b
    Examples:
      onefold export --store news.db --output clusters.jsonl
      onefold export --full --output documents.parquet
      onefold export --sections --output passages.jsonl
      onefold export --list rejected
    """
    from onefold.crawler.files.id_types import stored_id_types, with_typed_id
    from onefold.crawler.files.rows import COLUMNS, dropped_rows, export_explained, full_rows
    from onefold.crawler.files.sections import SectionRow, export_sections
    from onefold.crawler.files.writing import is_table_name

    if full + sections + bool(kind) > 1:
        raise click.UsageError("give only one of --full, --sections and --list; --full has the dropped copies too")
    if why and (sections or kind):
        raise click.UsageError("--why does not go with --sections or --list")
    counts: Counter[bool] = Counter()

    def counted(rows: Iterable[dict[str, Any]]) -> Iterator[dict[str, Any]]:
        with progress("Exporting", collection.store.count()) as advance:
            for row in rows:
                counts[row["representative"]] += 1
                advance(1)
                yield row

    with (
        Collection(store, create=False) as collection,
        open_rows(output, store_files(store), json_as_lines=not full) as write,
    ):
        id_types = stored_id_types(collection.store) if sections or full or is_table_name(output or "") else set()
        if sections:
            passages = (with_typed_id(asdict(row), id_types) for row in export_sections(collection))
            write(passages, SectionRow.__struct_fields__)
        elif kind == "dropped":
            write(dropped_rows(collection), ("id", "copy_of"))
        elif kind == "rejected":
            rejected = collection.store.for_reader().rows(kind)
            write(({"id": name, "reason": reason} for name, reason in rejected), ("id", "reason"))
        else:
            lines = export_explained if why else Collection.export
            rows = full_rows(collection, why=why) if full else map(asdict, lines(collection))
            write(counted(with_typed_id(row, id_types) for row in rows), COLUMNS if full else LINE_FIELDS)
        if not (kind or is_settled(collection.store)):
            click.echo(UNSETTLED, err=True)
    if not (sections or kind):
        summarise_clusters(counts.total(), counts[True])
