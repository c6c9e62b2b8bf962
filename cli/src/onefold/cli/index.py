"""`onefold index`."""

from itertools import count
from typing import TYPE_CHECKING, Any

import click

from onefold.cli.inputs import Inputs, file_options
from onefold.cli.options import settings_options, store_option
from onefold.cli.progress import progress
from onefold.cli.terminal import warn
from onefold.crawler.files.problems import Problem
from onefold.dedup_core.document import Document
from onefold.dedup_core.settings import Settings

if TYPE_CHECKING:
    from onefold.crawler.files.indexing import Indexed

CONFLICTS_SHOWN = 5


@click.command()
@store_option
@click.option("--replace", is_flag=True, help="Let a document replace the one with its id even if they are unrelated.")
@click.option("--drop-copies", is_flag=True, help="Do not store a document that adds nothing to a stored one.")
@settings_options
@file_options
def index(inputs: Inputs, store: str, replace: bool, drop_copies: bool, chosen: dict[str, Any]) -> None:
    """Add the documents in files to a store, and cluster them.

    A document replaces a stored one that has its id only if it is an edit of it, or has the same URL. A bot check or
    login page never does. If the command is interrupted, run it again. FILE is as for `onefold dedupe`.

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

    documents, chosen = inputs.documents(to_store=True), with_document_names(chosen, inputs.fields)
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
        "left out as walls in place of stored pages (--replace stores them)": done.walled,
        "rejected": done.rejected,
        "left out for their ids": done.conflicts,
    }
    return ", ".join([f"{done.stored:,} stored" + (f" ({', '.join(among)})" if among else ""), *listed(others)])
