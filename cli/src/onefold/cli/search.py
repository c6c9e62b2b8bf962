"""`onefold search`."""

import re
from itertools import takewhile
from typing import Any

import click

from onefold.cli.options import foreign_options, store_option
from onefold.cli.results import print_results
from onefold.cli.terminal import harmless_json
from onefold.es_plugin.results import Search


class _QueryCommand(click.Command):
    def parse_args(self, context: click.Context, args: list[str]) -> list[str]:
        """Refuses a misspelt `--option`, which would otherwise pass as a word of the query."""
        before_dashes = set(takewhile("--".__ne__, args))
        rest = super().parse_args(context, args)
        for word in context.params["words"] or ():
            if word in before_dashes and re.fullmatch(r"--\w\S*", word):
                raise click.NoSuchOption(word, f"No such option {word!r}. To search for it, put -- before the query.")
        return rest


# Unknown options pass, so that `-word` needs no quotes; for that, even -h must not be an option.
@click.command(cls=_QueryCommand, context_settings={"ignore_unknown_options": True, "help_option_names": ["--help"]})
@click.argument("words", metavar="[QUERY]...", nargs=-1)
@store_option
@click.option("--json", "as_json", is_flag=True, help='Print one JSON object: {"total", "hits": [...]}.')
@click.option(
    "--collapse/--no-collapse", default=None, help="One result for each cluster (the default), or every copy."
)
@click.option(
    "--match",
    type=click.Choice(["best", "every", "all"]),
    default="best",
    show_default=True,
    help="The best matches first; only those that have every word in some form; or all words as they are typed.",
)
@click.option("--page", default=1, show_default=True, metavar="N", help="Which page of results.")
@click.option("--size", default=10, show_default=True, metavar="N", help="Results on a page.")
@click.option("--site", "sites", multiple=True, metavar="HOST", help="Only pages of this site. May be repeated.")
@click.option("--since", default="", metavar="DAY", help="Only pages published on or after this day, as 2026-03-01.")
@click.option("--until", default="", metavar="DAY", help="Only pages published on or before this day.")
@click.option(
    "--changed-since",
    default="",
    metavar="WHEN",
    help="Only pages stored or changed from this day on, or this instant: 2026-03-01T08:30:00Z.",
)
@click.option(
    "--filter",
    "filters",
    multiple=True,
    metavar="FIELD=VALUE",
    help="Only pages whose own field has this value; also 'FIELD>=VALUE' and 'FIELD<=VALUE'. May be repeated.",
)
@click.option(
    "--sort",
    default="relevance",
    show_default=True,
    metavar="ORDER",
    help="relevance, date, added, FIELD for the lowest first, or -FIELD for the highest.",
)
@click.option("--facets", is_flag=True, help="Also count the results on each site.")
@click.option(
    "--facet",
    "facet_fields",
    multiple=True,
    metavar="FIELD",
    help="Also count the results for each value of this field. May be repeated.",
)
@click.option("--facet-size", default=20, show_default=True, metavar="N", help="Sites or values in a facet.")
@click.option("--sentence", is_flag=True, help="QUERY is a sentence: list every document that has it.")
@foreign_options
@click.pass_context
def search(
    context: click.Context,
    /,
    words: tuple[str, ...],
    store: str,
    as_json: bool,
    collapse: bool | None,
    sentence: bool,
    **choices: Any,
) -> None:
    """Search a store, with one result for each cluster.

    QUERY is words or a question, with "quoted phrases", OR, -words to leave out, and site:HOST. With none, the most
    copied stories come first.

    \b
    Examples:
      onefold search harbour strike
      onefold search '"rate cut" -opinion' --since 2026-03-01 --json
      onefold search planner --filter town=Leeds --filter 'pay>=30000' --facet employer --sort -pay
      onefold search --sentence "The port will stay closed until Friday."
      onefold search strike --store https://localhost:9200/articles --text-field body
    """
    if words == ("-h",):
        click.echo(context.get_help())
        return
    from onefold.es_plugin.search.searcher import Searcher, open_searcher

    fields = {option: choices.pop(option) for option in list(choices) if option.endswith("_field")}
    request = Search(query=" ".join(words), collapse=not sentence if collapse is None else collapse, **choices)
    with open_searcher(store, **fields) as searcher:
        if not sentence:
            results = searcher.search(request)
        elif isinstance(searcher, Searcher):
            results = searcher.holding(request)
        else:
            raise click.UsageError("--sentence needs Onefold's own fields: add them with `onefold backfill`")
    if as_json:
        click.echo(harmless_json(results))
    else:
        print_results(request, results, choices["filters"])
