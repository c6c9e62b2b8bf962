"""`onefold report`, and the report of `dedupe --report`."""

import sys
from collections.abc import Iterable, Iterator, Sequence
from pathlib import PurePath
from typing import TYPE_CHECKING, BinaryIO

import click

from onefold.cli.options import store_option
from onefold.cli.output import UNSETTLED, open_output, open_rows, output_option, store_files, summarise_clusters
from onefold.cli.progress import progress
from onefold.cli.terminal import warn
from onefold.dedup_core.clustered import Clustered
from onefold.dedup_core.clusters.spool import Spool
from onefold.dedup_core.document import Document
from onefold.es_plugin.ui.report.lists import LISTS
from onefold.es_plugin.ui.report.pages import Page, page_of

if TYPE_CHECKING:
    from onefold.crawler.files.differing_fields import DifferingField
    from onefold.es_plugin.collection import Collection
    from onefold.es_plugin.ui.report.findings import Findings


@click.command()
@store_option
@output_option
@click.option(
    "--list", "name", type=click.Choice(list(LISTS)), help="Instead of the page, write one of its lists in full."
)
def report(store: str, output: str | None, name: str | None) -> None:
    """Write an HTML report on what was folded, and why.

    It also shows which sites copy which, and has a duplicate-content audit. The report is one file that needs no
    server. --list writes JSON Lines, or CSV or another format if --output is so named.

    \b
    Examples:
      onefold report --store news.db --output report.html
      onefold report --list bad-canonical --output canonicals.csv
    """
    from onefold.es_plugin.collection import Collection
    from onefold.es_plugin.storage.settings import is_settled

    if not (name or output) and sys.stdout.isatty():
        raise click.UsageError("the report is an HTML page: name its file, as in --output report.html")
    with Collection(store, create=False) as collection:
        if name:
            with open_rows(output, store_files(store), json_as_lines=False) as write:
                write(LISTS[name].rows(findings := findings_in(collection)), LISTS[name].columns)
        else:
            with open_output(output, store_files(store)) as file:
                write_report(file, findings := findings_in(collection), PurePath(collection.store.address).name)
        if not is_settled(collection.store):
            warn(UNSETTLED)
    summarise_clusters(len(findings.pages), len(findings.pages) - len(findings.copies))


def findings_in(collection: "Collection") -> "Findings":
    from onefold.crawler.files.differing_fields import OwnFields
    from onefold.crawler.files.rows import export_explained
    from onefold.es_plugin.ui.report.findings import Findings

    explained = {row.id: row for row in export_explained(collection) if row.copy_of}
    pages: list[Page] = []
    rows: list[Clustered] = []

    def documents() -> Iterator[Document]:
        for row, document, dropped_for in collection.export_documents():
            rows.append(row)
            pages.append(page := page_of(document, len(pages)))
            page.place(explained.get(row.id, row))
            if dropped_for:
                page.copy_of, page.why = dropped_for, "it was dropped, since it adds nothing to a stored document"
            yield document

    own_fields = OwnFields()
    with progress("Reading", collection.store.count()) as advance:
        for _ in own_fields.watch(documents()):
            advance(1)
    missing = {entry.id for entry in collection.store.scan("any") if entry.missing}
    for page in pages:
        page.missing = page.id in missing
    return Findings(pages, lambda page: collection.document(page.id).text, own_fields.differing(rows))


class FileReport:
    """Gathers the report while `dedupe` reads its documents."""

    def __init__(self) -> None:
        self._pages: list[Page] = []
        self._texts = Spool()

    def watch(self, documents: Iterable[Document]) -> Iterator[Document]:
        for document in documents:
            self._pages.append(page_of(document, len(self._pages)))
            self._texts.add(document.text)
            yield document

    def findings(self, rows: Sequence[Clustered], fields: "Sequence[DifferingField]") -> "Findings":
        from onefold.es_plugin.ui.report.findings import Findings

        for page, row in zip(self._pages, rows, strict=True):
            page.place(row)
        return Findings(self._pages, lambda page: self._texts.read(page.number), fields)


def write_report(file: BinaryIO, findings: "Findings", source: str) -> None:
    from onefold.crawler.files.writing import write_rows
    from onefold.es_plugin.ui.report.html import report_html

    # A file's name may have bytes that are no text.
    file.write(report_html(findings, source, write_rows).encode(errors="replace"))
