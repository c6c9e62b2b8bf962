"""`onefold dedupe`."""

import sys
from contextlib import ExitStack

import click
from msgspec.structs import asdict

from onefold.cli.inputs import Inputs, file_options
from onefold.cli.options import settings_options
from onefold.cli.output import LINE_FIELDS, RowOutput, check_different, open_output, output_option, summarise_clusters
from onefold.cli.terminal import warn
from onefold.dedup_core.settings import Settings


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
    from onefold.crawler.files.id_types import with_typed_id
    from onefold.crawler.files.keeping import Keeper, latest_first
    from onefold.crawler.setting_fields import SettingFields, with_document_names

    settings = Settings().changed(with_document_names(chosen, inputs.fields))
    check_different(keep, output)
    compared = (settings.prefer_by.removeprefix("-"),) if settings.prefer_by else ()
    with RowOutput.open(output, inputs.files) as lines:
        # The kept rows are finished first, as a reader such as `head` may cut the lines short.
        with ExitStack() as keeping:
            kept = keeping.enter_context(open_output(keep, inputs.files)) if keep else None
            reader = inputs.documents(compared=compared, rereadable=bool(keep))
            keeper = keeping.enter_context(Keeper(reader, keep, warn)) if keep else None
            from onefold.dedup_core.clusters.batch import cluster

            rows = cluster(SettingFields(settings).watch(keeper.documents() if keeper else reader), settings)
            rows = rows if settings.prefer_by else latest_first(rows, reader.first_ids)
            if keeper and kept:
                keeper.write(kept, [row.representative for row in rows])
        if lines.is_table:
            lines.write((with_typed_id(asdict(row), reader.id_types) for row in rows), LINE_FIELDS)
        elif output or not keep or not (keep == "-" or sys.stdout.isatty()):
            lines.write(rows)
    summarise_clusters(len(rows), sum(row.representative for row in rows))
