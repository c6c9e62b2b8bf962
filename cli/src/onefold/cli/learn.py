"""`onefold learn`."""

import click

from onefold.cli.options import store_option
from onefold.cli.progress import progress
from onefold.cli.terminal import counted, harmless, harmless_json
from onefold.es_plugin.collection import Collection


@click.command()
@store_option
@click.option("--dry-run", is_flag=True, help="List the pairs that would join or part, and leave the store as it is.")
@click.option("--forget", is_flag=True, help="Take back what was learned. The answers stay.")
@click.option("--output", metavar="FILE", help="Also write what was learned to a file, for --learned.")
@click.option("--learned", metavar="FILE", help="Apply this file, and not the store's own answers.")
def learn(store: str, dry_run: bool, forget: bool, output: str | None, learned: str | None) -> None:
    """Learn from your corrections what counts as a copy.

    First answer some pairs in the review queue of `onefold serve --edit`; 25 are often enough. What is learned is
    applied to the whole store, but only if it beats the default in cross-validation. It never overrules a
    correction or --distinct.

    \b
    Examples:
      onefold learn --dry-run
      onefold learn --output learned.json
      onefold dedupe more.jsonl --learned learned.json
    """
    if forget and (output or learned):
        raise click.UsageError("--forget does not go with --output or --learned")
    if output == "-":
        raise click.UsageError("--output needs the name of a file")
    with Collection(store, create=False) as collection:
        with progress("Reclustering", 2 * collection.store.count(), " steps") as advance:
            lesson = collection.learn(dry_run=dry_run, forget=forget, output=output, learned=learned, progress=advance)
        in_use = collection.settings.learned
    lines = [] if forget or learned else [*lesson.findings, lesson.summary]
    joined, parted = counted(len(lesson.joined), "pair"), f"{len(lesson.parted):,}"
    if not (forget or learned or lesson.learned):
        lines += [f"The store keeps what was learned from {counted(in_use.answers, 'answer')}."] if in_use else []
        lines.append("Nothing was changed.")
    elif dry_run:
        lines.append(f"{joined} would join, and {parted} would part. Nothing was changed.")
    else:
        lines.append(f"{'Forgotten' if forget else 'Applied'}: {joined} joined, and {parted} parted.")
    if output:
        lines.append(
            f"Wrote {output}{'' if lesson.learned or in_use else ', which leaves the default judge as it is'}."
        )
    for change, pairs in (("join", lesson.joined), ("part", lesson.parted)) if dry_run else ():
        for pair in pairs:
            click.echo(harmless_json({"change": change, "a": pair.a, "b": pair.b}))
    click.echo("\n".join(map(harmless, lines)), err=True)
