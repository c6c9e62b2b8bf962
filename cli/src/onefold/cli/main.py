"""The `onefold` command: finds the subcommand, and turns Onefold's errors into one line and an exit status."""

from importlib import import_module
from typing import Any

import click

from onefold.cli.terminal import harmless
from onefold.dedup_core.errors import OnefoldError

# Command: the module that defines it. `--help` loads them all, so they import heavy libraries only when they run.
COMMANDS = {
    "demo": "demo.command",
    "crawl": "crawl",
    "index": "index",
    "search": "search",
    "serve": "serve",
    "export": "export",
    "dedupe": "dedupe",
    "report": "report",
    "explain": "explain",
    "split": "corrections",
    "merge": "corrections",
    "pin": "corrections",
    "delete": "corrections",
    "corrections": "corrections",
    "undo": "corrections",
    "learn": "learn",
    "recluster": "recluster",
    "settle": "recluster",
    "backfill": "backfill",
    "proxy": "proxy",
    "upgrade": "stores",
    "backup": "stores",
    "sentences": "methods",
    "match": "methods",
    "calibrate": "methods",
}


class Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in COMMANDS:
            return None
        command: click.Command = getattr(import_module(f"onefold.cli.{COMMANDS[cmd_name]}"), cmd_name)
        return command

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
      onefold dedupe articles.jsonl --output clusters.jsonl
    """
