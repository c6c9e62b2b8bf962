"""`onefold backfill`."""

import sys
from collections.abc import Iterable, Mapping
from contextlib import ExitStack, suppress
from time import sleep
from typing import TYPE_CHECKING, Any

import click

from onefold.cli.options import foreign_options, settings_options, store_option
from onefold.cli.output import write_lines
from onefold.cli.progress import progress
from onefold.cli.terminal import counted, harmless
from onefold.dedup_core.errors import NoStoreError, OnefoldError, StoreUnavailableError
from onefold.es_plugin.addresses import on_server

if TYPE_CHECKING:
    from onefold.es_plugin.backfill.job import Backfill
    from onefold.es_plugin.backfill.mirror import Backfilled

FOLLOW_SECONDS = 5  # between two looks for changes


@click.command()
@store_option
@foreign_options
@click.option("--dry-run", is_flag=True, help="Change nothing: print the documents that would fold, as JSON Lines.")
@click.option("--follow", is_flag=True, help="Keep up with the index's changes, until Ctrl-C.")
@click.option("--remove", is_flag=True, help="Remove everything that a backfill added, including corrections.")
@click.option(
    "--labels/--no-labels",
    default=None,
    help="Write the object `onefold` into the documents, to collapse queries by; or take it out. Remembered.",
)
@settings_options
def backfill(store: str, dry_run: bool, follow: bool, remove: bool, chosen: dict[str, Any], **choices: Any) -> None:
    """Cluster an index that another tool fills.

    The clusters are kept beside the index, and every command then works on it. The index is only read, unless you
    give --labels. Run it again to resume, or to take in what has changed: it remembers the fields.

    \b
    Examples:
      onefold backfill --store http://localhost:9200/articles --text-field body --dry-run
      onefold backfill --store http://localhost:9200/articles --text-field body --title-field headline
      onefold backfill --store http://localhost:9200/articles --follow
    """
    require_server(store)
    has_choices = any(value not in ("", None) for value in choices.values())
    if dry_run + follow + remove > 1 or (remove and (has_choices or chosen)):
        raise click.UsageError("give one of --dry-run, --follow and --remove, and with --remove only --store")
    from onefold.es_plugin.backfill.adoption import adopt
    from onefold.es_plugin.backfill.removal import remove_backfill
    from onefold.es_plugin.backfill.survey import OwnStoreError

    if remove:
        with progress("Removing labels") as advance:
            removed = remove_backfill(store, advance)
        labels = f", and the labels of {counted(removed, 'document')}" if removed else ""
        say(f"Removed Onefold's hidden indexes{labels}.")
        return
    if follow:
        with suppress(KeyboardInterrupt):
            keep_up(store, chosen, choices)
        return
    try:
        job = _open(store, chosen, choices)
    except OwnStoreError:
        if dry_run or has_choices:
            raise
        with progress("Reading") as advance:
            done = adopt(store, chosen, advance)
        say(f"Backfilled {counted(done.read, 'document')} that other tools had added to this store.")
    else:
        with job:
            if dry_run:
                _preview(job)
                return
            done = _run(job)
    _name_rejections(done)
    if done.rejections:
        raise click.ClickException(f"{counted(len(done.rejections), 'document')} could not be backfilled")


def require_server(store: str) -> None:
    if not on_server(store):
        raise click.UsageError(f"--store must name an index on a server, as http://localhost:9200/news, not {store!r}")


def keep_up(store: str, chosen: dict[str, Any], choices: dict[str, Any]) -> None:
    """Backfill until interrupted. It waits for a server that is down, and for an index that is missing or empty.

    Any other error ends only the first try, since later an application may depend on this process's proxy.
    """
    job, last = None, None
    problem: OnefoldError | None = None
    with ExitStack() as stack:
        while True:
            try:
                job = job or stack.enter_context(_open(store, chosen, choices))
                done = job.run() if last else _run(job)
            except OnefoldError as error:
                if not (last or problem or isinstance(error, StoreUnavailableError | NoStoreError)):
                    raise
                if type(error) is not type(problem):
                    say(f"Waiting: {error}")
                problem = error
            else:
                _name_rejections(done, known=[rejection.id for rejection in last.rejections] if last else ())
                if last:
                    _name_unlabelled(
                        {name: why for name, why in done.unlabelled.items() if name not in last.unlabelled}
                    )
                if last and (done.read or done.removed or problem):
                    _summarise(job, done)
                last, problem = done, None
            sleep(FOLLOW_SECONDS)


def _open(store: str, chosen: dict[str, Any], choices: dict[str, Any]) -> "Backfill":
    from onefold.es_plugin.backfill.job import Backfill

    job = Backfill(store, settings=chosen, **choices)
    if job.survey.notice:
        say(job.survey.notice)
    return job


def _preview(job: "Backfill") -> None:
    documents = clusters = 0
    with progress("Reading") as advance:
        for members in job.preview(advance):
            documents, clusters = documents + len(members), clusters + 1
            write_lines(sys.stdout.buffer, members if len(members) > 1 else ())
    _name_unlabelled(job.unlabelled())
    made = f"{counted(documents, 'document')} would make {counted(clusters, 'cluster')}"
    say(f"{made}: {documents - clusters:,} would fold.")


def _run(job: "Backfill") -> "Backfilled":
    remaining, is_new = job.remaining() or None, not job.store.count()
    with ExitStack() as bars:
        done = job.run(*(bars.enter_context(progress(one, remaining)) for one in ("Reading", "Settling", "Labelling")))
    _name_unlabelled(done.unlabelled)
    if is_new:
        say(f"The clusters are in the hidden indexes {job.survey.binding.pattern}: readers need access to them.")
    _summarise(job, done)
    return done


def _summarise(job: "Backfill", done: "Backfilled") -> None:
    whole = job.store.backend().overview()
    removed = f" and took out {counted(done.removed, 'deleted one')}" if done.removed else ""
    state = f"{whole.documents:,} in {counted(whole.clusters, 'cluster')}"
    say(f"Backfilled {counted(done.read, 'document')}{removed}: {state}.")


def _name_unlabelled(reasons: Mapping[str, str]) -> None:
    for name, reason in reasons.items():
        say(f"The documents of {name} get no labels: {reason}. Onefold folds them all the same.")


def _name_rejections(done: "Backfilled", known: Iterable[str] = ()) -> None:
    named = set(known)
    for rejection in done.rejections:
        if rejection.id not in named:
            say(f"{rejection.id}: left as it was: {rejection.reason}")


def say(message: str) -> None:
    click.echo(harmless(message), err=True)
