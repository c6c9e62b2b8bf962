"""`onefold dedupe`."""

import shlex
import sys
from collections.abc import Iterable, Sequence
from contextlib import ExitStack
from itertools import combinations
from pathlib import Path
from reprlib import repr as brief
from typing import TYPE_CHECKING

import click

from onefold.cli.inputs import Inputs, file_options
from onefold.cli.options import settings_options
from onefold.cli.output import (
    LINE_FIELDS,
    check_different,
    open_output,
    open_rows,
    output_option,
    summarise_clusters,
    why_option,
)
from onefold.cli.report import FileReport, write_report
from onefold.cli.terminal import counted, warn
from onefold.crawler.fields import Fields
from onefold.crawler.files.listing import Listing
from onefold.dedup_core.clustered import Clustered
from onefold.dedup_core.clusters.reasons import WHY_FIELDS, explained
from onefold.dedup_core.document import Document
from onefold.dedup_core.settings import Settings

if TYPE_CHECKING:
    from onefold.crawler.files.differing_fields import DifferingField
    from onefold.crawler.files.reading import Reader

FIELDS_SHOWN = 8  # with an example each, of those in which folded rows differ


@click.command()
@output_option
@click.option("--keep", metavar="FILE", help="Write the representatives' own rows here, in the format that it names.")
@click.option("--against", multiple=True, metavar="FILE", help="Also fold the rows that copy or contain one of these.")
@click.option("--against-field", metavar="NAME", help="The field with their text, if they have other fields than FILE.")
@why_option
@click.option("--report", metavar="FILE", help="Also write an HTML page on what was folded, and why.")
@settings_options
@file_options
def dedupe(
    inputs: Inputs, output: str | None, keep: str | None, against: tuple[str, ...], against_field: str | None,
    why: bool, report: str | None, chosen: dict[str, str],
) -> None:  # fmt: skip
    """Cluster the documents in files, with no store.

    Writes a line of JSON for each document, in the order read: id, url, title, cluster, representative. FILE is
    JSON Lines, JSON, CSV, Parquet, .xlsx or WARC (also .gz, .xz, .bz2, .zst); an HTML, text, Markdown, PDF or Word
    file; a folder; or - for standard input.

    \b
    Examples:
      onefold dedupe articles.jsonl --why --output clusters.jsonl --report report.html
      onefold dedupe export.csv --text-field body --id-field key --keep unique.csv
      onefold dedupe train.jsonl --against test.jsonl --keep clean.jsonl
    """
    from onefold.crawler.files.differing_fields import OwnFields
    from onefold.crawler.files.id_types import with_typed_id
    from onefold.crawler.files.keeping import Keeper
    from onefold.crawler.files.writing import is_table_name
    from onefold.crawler.setting_fields import SettingFields, with_document_names

    settings = Settings().changed(with_document_names(chosen, inputs.fields))
    for outputs in combinations((keep, report, output), 2):
        check_different(*outputs)
    preferred, reference, own_fields = settings.prefer_by.removeprefix("-"), Listing(against), OwnFields()
    gathered, explain = FileReport(), why or bool(report)
    reference_fields = Fields(text=against_field) if against_field else inputs.fields
    sources = [*inputs.files, *reference.files]
    with open_rows(output, sources) as write:
        # The kept rows are finished first, as a reader such as `head` may cut the lines short.
        with ExitStack() as keeping:
            kept = keeping.enter_context(open_output(keep, sources)) if keep else None
            page = keeping.enter_context(open_output(report, sources)) if report else None
            references = inputs.documents(reference, reference_fields) if against else None
            reader = inputs.documents(compared=(preferred,) if preferred else (), rereadable=bool(keep))
            keeper = Keeper(reader, keep, warn) if keep else None
            documents = own_fields.watch(SettingFields(settings).watch(keeper.documents() if keeper else reader))
            rows = _clustered(gathered.watch(documents) if page else documents, reader, references, settings, explain)
            differing = own_fields.differing(rows, ignored=preferred)
            if keeper and kept:
                keeper.write(kept, [row.representative for row in rows])
            if page:
                write_report(page, gathered.findings(rows, differing), _named(inputs.files))
        rows = reader.in_order(rows)
        names = LINE_FIELDS + ("reference",) * bool(against) + WHY_FIELDS * why
        chosen_fields = ({name: getattr(row, name) for name in names} for row in rows)
        if is_table_name(output or ""):
            id_types = reader.id_types | (references.id_types if references else set())
            write((with_typed_id(row, id_types) for row in chosen_fields), names)
        elif output or not (keep or report) or not ("-" in (keep, report) or sys.stdout.isatty()):
            write(chosen_fields if against or report else rows)
    clusters = sum(row.representative for row in rows)
    _name_fields(differing, len(rows) - clusters)
    if against:
        leaked = sum(getattr(row, "reference", None) is not None for row in rows)
        click.echo(f"Copies of the reference, or with its text in them: {leaked:,}.", err=True)
    summarise_clusters(len(rows), clusters)


def _clustered(
    documents: Iterable[Document], reader: "Reader", references: "Reader | None", settings: Settings, why: bool
) -> Sequence[Clustered]:
    from onefold.crawler.files.keeping import latest_first
    from onefold.dedup_core.clusters.batch import corpus_of

    if references:
        from onefold.crawler.files.against import cluster_against

        return cluster_against(documents, references, settings, first_ids=reader.first_ids)
    rows, links = corpus_of(documents, settings).linked()
    rows = rows if settings.prefer_by else latest_first(rows, reader.first_ids)
    return explained(rows, links) if why else rows


def _named(files: Sequence[Path]) -> str:
    """For the report's heading, which others may read: no folders."""
    if len(files) != 1:
        return counted(len(files), "file")
    return "standard input" if str(files[0]) == "-" else files[0].name


def _name_fields(fields: "list[DifferingField]", copies: int) -> None:
    for name, rows, (one, other), ids in fields[:FIELDS_SHOWN]:
        example = f"{brief(one)} ({ids[0]}) and {brief(other)} ({ids[1]})"
        kept = "every row" if rows == copies else counted(rows, "more row")
        remedy = f"--distinct {shlex.quote(name)} would keep {kept}"
        warn(f"Folded rows differ in {name!r}, such as {example}: {remedy}.")
    if others := fields[FIELDS_SHOWN:]:
        warn(f"They also differ in {', '.join(repr(field.name) for field in others)}.")
