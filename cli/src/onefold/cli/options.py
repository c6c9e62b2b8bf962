"""Options that several commands share."""

from collections.abc import Callable
from functools import wraps
from typing import Any

import click

from onefold.dedup_core.settings import METHODS, STRICTNESSES

Command = Callable[..., Any]

store_option = click.option(
    "--store",
    default="onefold.db",
    envvar="ONEFOLD_STORE",
    show_default=True,
    metavar="STORE",
    help="An embedded store's file, or http(s)://host:port/index on a search server.",
)
port_option = click.option(
    "--port", type=click.IntRange(0, 65535), default=8000, metavar="N", show_default=True, help="0 picks a free port."
)


def listening_options(command: Command) -> Command:
    """Adds the options that say who can reach `serve` or `proxy`."""
    options = (
        click.option(
            "--host", default="127.0.0.1", show_default=True, help="Where to listen; in a container, 0.0.0.0."
        ),
        click.option(
            "--allow-host", "allowed_hosts", multiple=True, metavar="NAME", help="Also answer to this host name."
        ),
        click.option(
            "--allow-origin",
            "allowed_origins",
            multiple=True,
            metavar="ORIGIN",
            help="Let this site's pages send requests from a browser, as in https://example.org.",
        ),
    )
    for option in reversed(options):
        command = option(command)
    return command


def split_assignments(context: click.Context, option: click.Parameter, values: tuple[str, ...]) -> dict[str, str]:
    """The callback of an option that takes NAME=VALUE many times."""
    for value in values:
        if "=" not in value:
            raise click.BadParameter(f"{value!r} is not NAME=VALUE")
    return dict(value.split("=", 1) for value in values)


set_option = click.option(
    "--set", "chosen", multiple=True, metavar="NAME=VALUE", callback=split_assignments, help="Any setting, by name."
)


def settings_options(command: Command) -> Command:
    """Adds the options that choose settings. The command gets those that were given as one mapping, `chosen`."""

    @click.option("--method", type=click.Choice(METHODS), help="How copies are found.")
    @click.option(
        "--strictness",
        type=click.Choice(STRICTNESSES),
        help="Stricter makes fewer false merges, and misses more copies.",
    )
    @click.option(
        "--prefer",
        "preferred_sites",
        multiple=True,
        metavar="SITE",
        help="Show the copy from this site or URL prefix.",
    )
    @click.option("--prefer-by", metavar="[-]FIELD", help="Show the copy with the smallest value; with -, the largest.")
    @click.option("--distinct", multiple=True, metavar="FIELD", help="Never fold documents that differ in this field.")
    @click.option("--learned", metavar="FILE", help="Use a file from `onefold learn --output`.")
    @set_option
    @wraps(command)
    def with_chosen(chosen: dict[str, str], **others: Any) -> Any:
        names = ("method", "strictness", "preferred_sites", "prefer_by", "distinct", "learned")
        named = {name: others.pop(name) for name in names}
        return command(chosen=chosen | {name: value for name, value in named.items() if value}, **others)

    return with_chosen


_FOREIGN_FIELDS = {
    "--text-field": "In another tool's index, the field that holds the text.",
    "--title-field": "That index's title field.  [default: title]",
    "--url-field": "That index's URL field.  [default: url]",
    "--published-field": "That index's date field.",
}


def foreign_options(command: Command) -> Command:
    """Adds the options that name the fields of another tool's index."""
    for option, text in reversed(_FOREIGN_FIELDS.items()):
        command = click.option(option, default="", metavar="NAME", help=text)(command)
    return command
