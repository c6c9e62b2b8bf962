"""Keeps on disk what the store could not take: batches for a later try, and items set aside with their reasons."""

import json
import os
import re
import time
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

import msgspec

from onefold.crawler.options import Options
from onefold.dedup_core.document import Document
from onefold.dedup_core.errors import StoreError
from onefold.es_plugin.addresses import on_server
from onefold.es_plugin.server.access import shown

Change = Document | str  # a document to store, or the URL of a page that is gone


class Spool:
    """A folder, made when first needed. Several crawls may share it: storing a batch twice does no harm."""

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
            _write(partial, msgspec.json.encode(changes))
            partial.rename(partial.with_suffix(".batch"))
        finally:
            partial.unlink(missing_ok=True)

    def batches(self) -> Iterator[list[Change]]:
        """Oldest first. Each is forgotten when the next is asked for."""
        for path in sorted(self.folder.glob("*.batch")):
            try:
                changes = msgspec.json.decode(path.read_bytes(), type=list[Change])
            except FileNotFoundError:
                continue  # another crawl has stored it
            except msgspec.DecodeError as error:
                raise StoreError(f"{path} is damaged ({error}): mend it or move it away") from None
            yield changes
            path.unlink(missing_ok=True)

    def count(self) -> int:
        """The changes that wait."""
        return sum(int(path.stem.rpartition("-")[2]) for path in self.folder.glob("*-*-*.batch"))

    def set_aside(self, item: Any, reason: str) -> None:
        self.folder.mkdir(parents=True, exist_ok=True)
        try:
            line = json.dumps({"reason": reason, "item": item}, default=str)
        except (ValueError, TypeError, RecursionError):
            line = json.dumps({"reason": reason, "item": {str(name): repr(value) for name, value in item.items()}})
        _write(self.aside, f"{line}\n".encode())


def _write(path: Path, content: bytes) -> None:
    with path.open("ab") as file:
        file.write(content)
        file.flush()
        os.fsync(file.fileno())
