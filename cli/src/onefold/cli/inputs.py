"""The FILE... argument and its options, for every command that reads users' files."""

import sys
from collections.abc import Iterator
from functools import wraps
from itertools import chain
from pathlib import Path
from typing import Any

import click

from onefold.cli.options import Command
from onefold.cli.progress import progress
from onefold.crawler.fields import Fields
from onefold.crawler.files.formats import FORMATS, Paths, find_files
from onefold.crawler.files.problems import Problem
from onefold.dedup_core.document import Document

LONGEST_WARNING = 1000  # characters; an id or URL in it may be far longer

_FIELD_HELP = {
    "id": "each document's id",
    "url": "its URL",
    "title": "its title",
    "text": "its text",
    "html": "its HTML, used where there is no text",
    "published": "its date",
    "canonical": "its canonical URL",
    "next": "the URL of its next page",
}


class Inputs:
    """The files of one command, and how to read them."""

    def __init__(self, paths: Paths, fields: Fields, **how: Any) -> None:
        self.files = find_files(paths)
        self.left_out = 0
        self._fields, self._how = fields, how

    def documents(self, paths: Paths | None = None) -> Iterator[Document]:
        """Stream the documents of these files, or of `paths` read in the same way, with a progress bar.

        If nothing can be read the command ends here, before it makes a store or replaces an output.
        """
        documents = self._read(self.files if paths is None else find_files(paths))
        first = next(documents, None)
        if first is None and self.left_out:
            raise click.exceptions.Exit(1)
        return chain([first] if first else [], documents)

    def report(self, problem: Problem) -> None:
        """Tell the user at once, and remember it for the exit status."""
        self.left_out += problem.left_out
        warn(str(problem))

    def _read(self, files: list[Path]) -> Iterator[Document]:
        from onefold.crawler.files.reading import read_documents

        size = sum(path.stat().st_size for path in files if path.is_file())
        with progress("Reading", size or None, "B") as advance:
            yield from read_documents(files, self._fields, on_problem=self.report, on_progress=advance, **self._how)


def warn(message: str) -> None:
    """One line on standard error, clear of any progress bar. Control characters in it cannot reach the terminal."""
    if len(message) > LONGEST_WARNING:
        message = f"{message[: LONGEST_WARNING // 2]}...{message[-LONGEST_WARNING // 2 :]}"
    line = "".join(letter if letter.isprintable() else repr(letter)[1:-1] for letter in message)
    click.echo(f"\r\x1b[K{line}" if sys.stderr.isatty() else line, err=True)


def file_options(command: Command) -> Command:
    """Adds FILE... and the options for reading. The command gets `inputs`, and exits with 1 if any was left out."""

    @click.argument("paths", nargs=-1, required=True, metavar="FILE...")
    @click.option("--format", type=click.Choice(FORMATS), help="The files' format, where their names do not tell.")
    @click.option("--encoding", metavar="NAME", help="The files' encoding, where it is not recognised.")
    @click.option("--date-order", type=click.Choice(["day-first", "month-first"]), help="How to read 01/02/2026.")
    @wraps(command)
    def with_inputs(paths: Paths, format: str, encoding: str, date_order: str | None, **others: Any) -> None:
        fields = Fields(**{part: others.pop(f"{part}_field") for part in _FIELD_HELP})
        inputs = Inputs(paths, fields, format=format, encoding=encoding, date_order=date_order or "")
        command(inputs=inputs, **others)
        if inputs.left_out:
            raise click.ClickException(f"some input could not be used: {inputs.left_out:,} of the records or files")

    decorated: Command = with_inputs
    for part, meaning in reversed(_FIELD_HELP.items()):
        add = click.option(f"--{part}-field", default=part, metavar="NAME", help=f"The field with {meaning}.")
        decorated = add(decorated)
    return decorated
