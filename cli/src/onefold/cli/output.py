"""Where a command's data goes: standard output, or a file that is written whole or not at all."""

import os
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from itertools import islice
from pathlib import Path
from typing import BinaryIO

import click
import msgspec

from onefold.dedup_core.errors import InputError, OnefoldError

output_option = click.option(
    "--output", "-o", metavar="FILE", help="Write here, whole or not at all, instead of to standard output."
)


@contextmanager
def open_output(path: str | None, inputs: Iterable[str | os.PathLike[str]] = ()) -> Iterator[BinaryIO]:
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
    encode, waiting = msgspec.json.Encoder().encode_lines, iter(records)
    while lines := encode(islice(waiting, 64)):
        file.write(lines)


def _same_file(target: Path, source: str | os.PathLike[str]) -> bool:
    try:
        return os.path.samestat(target.stat(), os.fstat(0) if str(source) == "-" else Path(source).stat())
    except OSError:
        return False  # such as a server's address
