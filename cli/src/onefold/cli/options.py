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
    @click.option("--strictness", type=click.Choice(STRICTNESSES), help="Stricter merges less, and misses more.")
    @click.option("--prefer", multiple=True, metavar="SITE", help="A site whose copy represents its cluster.")
    @set_option
    @wraps(command)
    def with_chosen(
        method: str | None, strictness: str | None, prefer: tuple[str, ...], chosen: dict[str, str], **others: Any
    ) -> Any:
        named = {"method": method, "strictness": strictness, "preferred_sites": prefer}
        return command(chosen=chosen | {name: value for name, value in named.items() if value}, **others)

    return with_chosen
