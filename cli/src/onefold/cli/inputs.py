"""The FILE... argument and its options, for every command that reads users' files."""

import re
import shlex
from contextlib import ExitStack
from functools import wraps
from itertools import chain
from typing import TYPE_CHECKING, Any

import click

from onefold.cli.options import Command
from onefold.cli.progress import progress
from onefold.cli.terminal import warn
from onefold.crawler.fields import Fields, NoContentFieldError
from onefold.crawler.files.formats import FORMATS
from onefold.crawler.files.listing import Listing, Paths
from onefold.crawler.files.problems import Problem
from onefold.dedup_core.errors import InputError

if TYPE_CHECKING:
    from onefold.crawler.files.reading import Reader
    from onefold.dedup_core.document import Document

_FIELD_HELP = {
    "id": "each document's id ('' for none)",
    "url": "its URL",
    "title": "its title",
    "text": "its text",
    "html": "its HTML, used where there is no text",
    "published": "its date",
    "canonical": "its canonical URL",
    "next": "the URL of its next page",
}
_LIKELY_NAMES = {
    "title": r"(^|[\W_])(title|headline|subject)$",
    "url": r"(^|(page|post|job|source|article)[\W_]?)(url|link|permalink)$",
    "published": r"^(date|pub_?date|(date[\W_]?)?(posted|published)([\W_]?(at|on|date))?)$",
}


class Inputs:
    """The files of one command, and how to read them."""

    def __init__(self, paths: Paths, fields: Fields, **how: Any) -> None:
        self._listing, self.fields, self._how = Listing(paths), fields, how
        self.files = self._listing.files
        self.left_out, self._warned = 0, False

    def documents(
        self, listing: Listing | None = None, fields: Fields | None = None, *, to_store: bool = False, **how: Any
    ) -> "Reader":
        """Stream the documents of these files, or of others read in the same way, with a progress bar.

        If nothing can be read the command ends here, before it makes a store or replaces an output. An input that
        is simply empty is an error only if it was meant `to_store`. `how` goes to `read_documents`.
        HTML pages come after the other documents.
        """
        from onefold.crawler.files.reading import read_documents

        listing = listing or self._listing
        size = sum(path.stat().st_size for path in listing.files if path.is_file())
        bar = click.get_current_context().with_resource(ExitStack())
        advance = bar.enter_context(progress("Reading", size or None, "B"))
        how = self._how | ({} if to_store else {"made_ids": "place", "compared": ()}) | how
        reader = read_documents(
            listing, fields or self.fields, on_problem=self.report, on_progress=advance, in_order=False, **how
        )
        first = next(reader.found, None)
        reader.found = chain([first] if first else [], reader.found, iter(bar.close, None))  # the bar ends with them
        if first:
            self._suggest_fields(first[0])
        elif self.left_out:
            raise click.exceptions.Exit(1)
        elif to_store or self._warned:
            raise InputError(f"no document was found in {', '.join(map(str, listing.named))}")
        return reader

    def report(self, problem: Problem) -> None:
        """Tell the user at once, and remember it for the exit status."""
        self.left_out, self._warned = self.left_out + problem.left_out, True
        lacks_text = problem.kind is NoContentFieldError
        warn(f"{problem}; name yours with --text-field or --html-field" if lacks_text else str(problem))

    def _suggest_fields(self, document: "Document") -> None:
        """Without its title or date, a record is judged on less, and is listed by its id."""
        options = []
        for part, pattern in _LIKELY_NAMES.items():
            if getattr(self.fields, part) == part and not getattr(document, part) and part not in document.extra:
                likely = [name for name in document.extra if re.search(pattern, name, re.IGNORECASE)]
                options += [f"--{part}-field {shlex.quote(name)}" for name in likely[:1]]
        if options:
            warn(f"Hint: these records may want {' '.join(options)}")


def file_options(command: Command) -> Command:
    """Adds FILE... and the options for reading. The command gets `inputs`, and exits with 1 if any was left out."""

    @click.argument("paths", nargs=-1, required=True, metavar="FILE...")
    @click.option("--format", type=click.Choice(FORMATS), help="The files' format, where their names do not tell.")
    @click.option("--encoding", metavar="NAME", help="The files' encoding, where it is not recognised.")
    @click.option("--date-order", type=click.Choice(["day-first", "month-first"]), help="How to read 01/02/2026.")
    @click.option("--decimal", type=click.Choice(["point", "comma"]), help="Whether 2.500 has a decimal point.")
    @wraps(command)
    def with_inputs(paths: Paths, format: str, encoding: str, **others: Any) -> None:
        fields = Fields(**{part: others.pop(f"{part}_field") for part in _FIELD_HELP})
        conventions = {name: others.pop(name) or "" for name in ("date_order", "decimal")}
        inputs = Inputs(paths, fields, format=format, encoding=encoding, **conventions)
        command(inputs=inputs, **others)
        if inputs.left_out:
            raise click.ClickException(f"some input could not be used: {inputs.left_out:,} of the records or files")

    decorated: Command = with_inputs
    for part, meaning in reversed(_FIELD_HELP.items()):
        add = click.option(f"--{part}-field", default=part, metavar="NAME", help=f"The field with {meaning}.")
        decorated = add(decorated)
    return decorated
