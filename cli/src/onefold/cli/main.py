"""The `onefold` command: finds the subcommand, and turns Onefold's errors into one line and an exit status."""

from importlib import import_module
from typing import Any

import click

from onefold.cli.terminal import harmless
from onefold.dedup_core.errors import OnefoldError

# The headings of `--help`, with each command and the module that defines it. `--help` loads all these modules, so they
# import heavy libraries only when their command runs.
GROUPS = {
    "Crawl and search": {
        "demo": "demo.command",
        "crawl": "crawl",
        "index": "index",
        "search": "search",
        "serve": "serve",
    },
    "Fold an existing Elasticsearch or OpenSearch index": {"proxy": "proxy", "backfill": "backfill"},
    "Find copies in files": {"dedupe": "dedupe", "match": "methods", "sentences": "methods", "calibrate": "methods"},
    "See what was folded": {"report": "report", "explain": "explain", "export": "export"},
    "Correct clusters": {
        **dict.fromkeys(("split", "merge", "pin", "delete", "corrections", "undo"), "corrections"),
        "learn": "learn",
    },
    "Maintain a store": dict.fromkeys(("recluster", "settle", "upgrade", "backup"), "stores"),
}
COMMANDS = {name: module for commands in GROUPS.values() for name, module in commands.items()}


def _load(name: str) -> click.Command:
    command: click.Command = getattr(import_module(f"onefold.cli.{COMMANDS[name]}"), name)
    return command


class Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        width = max(map(len, COMMANDS))
        for heading, names in GROUPS.items():
            with formatter.section(heading):
                formatter.write_dl([(name.ljust(width), _load(name).get_short_help_str(limit=200)) for name in names])

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        return _load(cmd_name) if cmd_name in COMMANDS else None

    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except BrokenPipeError:
            raise  # click ends quietly when the reader, such as `head`, has seen enough
        except (OnefoldError, OSError) as error:
            raise click.ClickException(harmless(str(error))) from error


@click.group(cls=Commands, context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 110})
@click.version_option(package_name="onefold")
def main() -> None:
    """Crawl the web, cluster the copies, and search with one result for each cluster.

    \b
    Examples:
      onefold demo
      onefold crawl https://example.org/ --serve
      onefold dedupe articles.jsonl --keep unique.jsonl
      onefold proxy --store http://localhost:9200/articles --text-field body --follow
    """
