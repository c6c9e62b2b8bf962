"""Keeps on disk what the store could not take: batches for a later try, and items set aside with their reasons."""

import json
import os
import re
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any

import msgspec

from onefold.crawler.options import Options
from onefold.crawler.recrawl.changes import Change
from onefold.dedup_core.document import Document
from onefold.dedup_core.errors import InputError
from onefold.es_plugin.addresses import on_server
from onefold.es_plugin.server.access import shown

_DAMAGE = msgspec.DecodeError, UnicodeDecodeError, InputError


class Spool:
    """A folder, made when first needed. Several crawls may share it: storing a batch twice does no harm.

    A batch is a file with a change on each line, so damage costs only the lines that it touches.
    """

    def __init__(self, options: Options) -> None:
        remote, file = on_server(options.store), Path(options.store).expanduser()
        if remote or options.spool:
            address = shown(options.store) if remote else str(file.resolve())
            self.folder = Path(
                Path(options.spool or "onefold.spool").expanduser(), re.sub(r"[^\w.-]+", "_", address)[-200:]
            )
        else:
            self.folder = Path(f"{file}.spool")
        self.aside = self.folder / "set-aside.jsonl"

    def append(self, changes: Sequence[Change]) -> None:
        """Durable, and whole or not at all."""
        self.folder.mkdir(parents=True, exist_ok=True)
        partial = self.folder / f"{time.time_ns()}-{os.getpid()}-{len(changes)}.partial"
        try:
            _write(partial, msgspec.json.Encoder().encode_lines(changes))
            partial.rename(partial.with_suffix(".batch"))
        finally:
            partial.unlink(missing_ok=True)

    def batches(self, damaged: Callable[[Path, int], object]) -> Iterator[list[Change]]:
        """Oldest first. Each is forgotten when the next is asked for.

        Of a damaged one, all that can be read is given. The file is kept, and `damaged` gets its name and the loss.
        """
        for path in sorted(self.folder.glob("*-*-*.batch")):
            with suppress(FileNotFoundError):  # another crawl has stored it
                content = path.read_bytes()
                changes = list((_first_format if content.startswith(b"[") else _lines)(content))
                yield changes
                if (lost := _size(path) - len(changes)) > 0:
                    damaged(path.rename(path.with_suffix(".damaged")), lost)
                else:
                    path.unlink()

    def count(self) -> int:
        """The changes that wait."""
        return sum(map(_size, self.folder.glob("*-*-*.batch")))

    def set_aside(self, item: Any, reason: str) -> None:
        self.folder.mkdir(parents=True, exist_ok=True)
        try:
            line = json.dumps({"reason": reason, "item": item}, default=str)
        except (ValueError, TypeError, RecursionError):
            line = json.dumps({"reason": reason, "item": {str(name): repr(value) for name, value in item.items()}})
        _write(self.aside, f"{line}\n".encode())


def _size(batch: Path) -> int:
    """How many changes were written to it, by its name."""
    written = batch.stem.rpartition("-")[2]
    return int(written) if written.isdecimal() else 0


def _lines(content: bytes) -> Iterator[Change]:
    for line in content.split(b"\n"):
        with suppress(*_DAMAGE):
            yield msgspec.json.decode(line, type=Change)


def _first_format(content: bytes) -> Iterator[Change]:
    """A batch of release 0.1: one array of documents, and of the URLs of pages that are gone. Read up to any damage."""
    text, decoder, end = content.decode(errors="replace"), json.JSONDecoder(), 0
    with suppress(json.JSONDecodeError, *_DAMAGE):
        while True:
            value, end = decoder.raw_decode(text, end + 1)  # after the bracket or a comma
            if isinstance(value, str):
                yield Change("gone", value)
            else:
                document = msgspec.convert(value, Document)
                yield Change("page" if document.id == document.url else "item", document.url, document)


def _write(path: Path, content: bytes) -> None:
    with path.open("ab") as file:
        file.write(content)
        file.flush()
        os.fsync(file.fileno())
