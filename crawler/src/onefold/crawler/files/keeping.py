"""Gives users their own rows back: those of the documents that represent their clusters."""

import pickle
from array import array
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from itertools import compress, islice
from pathlib import Path
from tempfile import TemporaryFile
from typing import IO, Any, Self

from msgspec.structs import replace

from onefold.crawler.files.input_file import InputFile
from onefold.crawler.files.reading import Reader
from onefold.crawler.files.rows import document_row
from onefold.crawler.files.writing import writer_for
from onefold.dedup_core.clustered import Clustered
from onefold.dedup_core.document import Document
from onefold.dedup_core.errors import InputError


class Keeper:
    """Notes where each document stood, and reads the chosen rows again. No row is held in memory.

    What cannot be read twice, or is slow to, waits in a temporary file: a pipe's records, and pages.
    """

    def __init__(self, reader: Reader, name: str) -> None:
        writer_for(name)  # refuses a format that cannot be written
        self._reader, self._name = reader, name
        self._positions: defaultdict[InputFile, array[int]] = defaultdict(lambda: array("q"))
        self._states = {file: _state(file.path) for file in reader.files if file.on_disk}
        self._spool = TemporaryFile()  # noqa: SIM115 (closed on exit)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._spool.close()

    def documents(self) -> Iterator[Document]:
        for document, file, _, position, record in self._reader.each_id_once():
            self._positions[file].append(position)
            if _is_spooled(file):
                pickle.dump(document_row(document) if file.has_pages else record, self._spool)
            yield document

    def write(self, output: IO[bytes], kept: Sequence[bool]) -> None:
        """`kept` says of each of the documents whether its row is written."""
        flags = iter(kept)
        chosen = {file: list(islice(flags, len(positions))) for file, positions in self._positions.items()}
        if self._is_all_parquet():
            from onefold.crawler.files.parquet import copy_rows

            copy_rows(output, [(file.path, self._chosen(file, flags)) for file, flags in chosen.items()])
        else:
            self._spool.seek(0)
            write = writer_for(self._name, like=self._reader.files[0].layout)
            write(output, (row for file, flags in chosen.items() for row in self._rows(file, flags)), ())
        for file in chosen:
            if not _is_spooled(file) and _state(file.path) != self._states[file]:
                raise InputError(f"{file.name} changed while it was read: run again, on a file that is complete")

    def _is_all_parquet(self) -> bool:
        files = self._positions
        if not files or not self._name.lower().endswith(".parquet"):
            return False
        from onefold.crawler.files.parquet import have_one_schema

        on_disk = all(file.format == "parquet" and file.on_disk for file in files)
        return on_disk and have_one_schema([file.path for file in files])

    def _chosen(self, file: InputFile, flags: list[bool]) -> set[int]:
        return set(compress(self._positions[file], flags))

    def _rows(self, file: InputFile, flags: list[bool]) -> Iterator[dict[str, Any]]:
        if _is_spooled(file):
            return compress((pickle.load(self._spool) for _ in flags), flags)
        chosen = self._chosen(file, flags)
        return (row for position, (_, row) in enumerate(file.records()) if position in chosen and isinstance(row, dict))


def latest_first(rows: list[Clustered], first_ids: Mapping[str, str]) -> list[Clustered]:
    """Where a cluster's representative came again under its id, and in that cluster, the later one represents it."""
    if not first_ids:
        return rows
    latest = {(first_ids[row.id], row.cluster): at for at, row in enumerate(rows) if row.id in first_ids}
    changed = list(rows)
    for at, row in enumerate(rows):
        if row.representative and (later := latest.get((first_ids.get(row.id, row.id), row.cluster), at)) != at:
            changed[at], changed[later] = replace(row, representative=False), replace(rows[later], representative=True)
    return changed


def _is_spooled(file: InputFile) -> bool:
    return file.has_pages or not file.on_disk


def _state(path: Path) -> tuple[int, int]:
    status = path.stat()
    return status.st_size, status.st_mtime_ns
