"""`onefold backfill`."""

from typing import Any

import click

from onefold.cli.options import settings_options, store_option
from onefold.cli.progress import progress
from onefold.cli.search import foreign_options
from onefold.cli.terminal import harmless
from onefold.es_plugin.addresses import on_server


@click.command()
@store_option
@foreign_options
@settings_options
def backfill(store: str, chosen: dict[str, Any], **fields: Any) -> None:
    """Add clusters to an index that another tool filled.

    Each document gets one new field, `onefold`; the others stay as they are. Run it again to go on after an
    interruption, or to take in the documents that came since: it remembers the fields.

    \b
    Example:
      onefold backfill --store http://localhost:9200/articles --text-field body --title-field headline
    """
    if not on_server(store):
        raise click.UsageError(f"--store must name an index on a server, as http://localhost:9200/news, not {store!r}")
    from onefold.es_plugin.backfill.job import Backfill

    with Backfill(store, settings=chosen, **fields) as job:
        with progress("Backfilling", job.remaining()) as advance:
            done = job.fill(advance)
        with progress("Settling", done.added or None) as advance:
            job.collection.settle(advance)
        whole = job.collection.store.backend().overview()
    for rejection in done.rejections:
        click.echo(harmless(f"{rejection.id}: left as it was: {rejection.reason}"), err=True)
    click.echo(f"Backfilled {done.added:,} documents: {whole.documents:,} in {whole.clusters:,} clusters.", err=True)
    if done.rejections:
        raise click.ClickException(f"{len(done.rejections):,} documents could not be backfilled")
