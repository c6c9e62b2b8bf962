"""Where a command's data goes: standard output, or a file that is written whole or not at all."""

import os
import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any, BinaryIO

import click

from onefold.cli.terminal import harmless_json
from onefold.crawler.files.formats import COMPRESSION_SUFFIX
from onefold.dedup_core.clustered import Clustered
from onefold.dedup_core.errors import InputError, OnefoldError

Sources = Iterable[str | os.PathLike[str]]

UNSETTLED = "Some documents are not clustered yet: if no crawl or load is running, run `onefold settle`."
LINE_FIELDS = Clustered.__struct_fields__  # of the lines that `dedupe` and `export` write

why_option = click.option(
    "--why", is_flag=True, help="Add copy_of, share, probability and why: what each copy was folded into, and why."
)
output_option = click.option("--output", "-o", metavar="FILE", help="Write to this file instead of standard output.")


@contextmanager
def open_output(path: str | None, inputs: Sources = ()) -> Iterator[BinaryIO]:
    """A binary stream to `path`, or to standard output for None or "-". Open it before long work: it checks the path.

    The file appears, or replaces the old one, only if the block ends without an error.
    """
    if path is None or path == "-":
        yield sys.stdout.buffer
        sys.stdout.buffer.flush()
        return
    if Path(path).exists() and not Path(path).is_file():  # a pipe or device cannot be replaced
        with Path(path).open("wb") as file:
            yield file
        return
    target = Path(path).resolve()
    if target.exists() and any(_same_file(target, source) for source in inputs):
        raise InputError(f"the output {path} is also an input: choose another name")
    draft = target.with_name(f".onefold-{os.urandom(6).hex()}.part")
    try:
        with draft.open("xb") as file:
            if target.exists():
                draft.chmod(target.stat().st_mode)
            yield file
            file.flush()
            os.fsync(file.fileno())
        draft.replace(target)
    except OSError as error:
        if error.filename not in (None, str(draft)):
            raise
        raise OnefoldError(f"cannot write {path}: {error.strerror or error}") from error
    finally:
        with suppress(OSError):
            draft.unlink()


def write_lines(file: BinaryIO, records: Iterable[object]) -> None:
    """Write each record as a line of JSON."""
    from onefold.crawler.files import writing

    if file.isatty():
        file.writelines(harmless_json(record) + b"\n" for record in records)
    else:
        writing.write_lines(file, records)


@contextmanager
def open_rows(path: str | None, inputs: Sources = (), *, json_as_lines: bool = True) -> Iterator[Callable[..., None]]:
    """Yields a function of (rows, a table's first columns), which writes in the format that the name says."""
    from onefold.crawler.files.writing import check_writable, is_table_name, write_rows

    name = path or "-"
    if json_as_lines and not is_table_name(name):
        name = f"lines{Path(name).suffix if COMPRESSION_SUFFIX.search(name.lower()) else ''}"
    check_writable(name)
    with open_output(path, inputs) as file:

        def write(rows: Iterable[Any], columns: Sequence[str] = ()) -> None:
            if file.isatty():
                write_lines(file, rows)
            else:
                write_rows(file, name, rows, columns)

        yield write


def store_files(store: str) -> list[str]:
    """The files of an embedded store, which no output may replace."""
    return [store, f"{store}-wal"]


def summarise_clusters(documents: int, clusters: int) -> None:
    click.echo(f"Documents: {documents:,}; clusters: {clusters:,}; copies: {documents - clusters:,}.", err=True)


def check_different(first: str | None, second: str | None) -> None:
    """Refuse two outputs that name the same file. Either may be None."""
    if first and second and Path(first).resolve() == Path(second).resolve():
        raise InputError(f"two outputs would both go to {first}: give --output another file")


def _same_file(target: Path, source: str | os.PathLike[str]) -> bool:
    try:
        return os.path.samestat(target.stat(), os.fstat(0) if str(source) == "-" else Path(source).stat())
    except OSError:
        return False  # such as a server's address
