"""Gives users their own rows back: those of the documents that represent their clusters."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from itertools import compress
from pathlib import Path
from typing import IO, Any

import msgspec
from msgspec.structs import replace

from onefold.crawler.files.compression import compressing
from onefold.crawler.files.formats import named_format
from onefold.crawler.files.input_file import InputFile
from onefold.crawler.files.line_copy import copy_lines
from onefold.crawler.files.reading import Reader
from onefold.crawler.files.rows import document_row
from onefold.crawler.files.source import JSON_LINES, Sheet
from onefold.crawler.files.spreadsheets import copy_values
from onefold.crawler.files.writing import check_writable, layout_for, write_rows
from onefold.dedup_core.clustered import Clustered
from onefold.dedup_core.clusters.spool import Spool
from onefold.dedup_core.document import Document
from onefold.dedup_core.errors import InputError

VALUES_ONLY = (".xls", ".ods")  # workbooks whose formats cannot be copied

Chosen = dict[InputFile, set[int]]  # for each file, the positions among its `records` of those that are kept


class Keeper:
    """Notes where each document stood, and reads the chosen rows again. No row is held in memory.

    Rows that stay in their format are copied, and others are converted. Pages, which are slow to extract, wait in a
    temporary file. The reader must be `rereadable` if it has a pipe.
    """

    def __init__(self, reader: Reader, name: str, warn: Callable[[str], object] = print) -> None:
        self._reader, self._name, self._warn = reader, name, warn
        self._format = named_format(Path(name))
        self._has_macros = name.lower().endswith(".xlsm") and self._is_one_workbook()
        if not self._has_macros:
            check_writable(name)
        self._states = {file: _state(file.path) for file in reader.files if file.on_disk}
        self._pages = Spool()
        self._page_numbers: dict[tuple[InputFile, int], int] = {}  # in the spool, by file and position

    def documents(self) -> Iterator[Document]:
        for document in self._reader:
            if (file := self._reader.files[self._reader.file_indexes[-1]]).has_pages:
                row = msgspec.json.encode(document_row(document)).decode()
                self._page_numbers[file, self._reader.positions[-1]] = self._pages.add(row)
            yield document

    def write(self, output: IO[bytes], kept: Sequence[bool]) -> None:
        """`kept` says of each of the documents whether its row is written."""
        files, indexes = self._reader.files, self._reader.file_indexes
        chosen: Chosen = {files[index]: set() for index in sorted(set(indexes))}
        for index, position in compress(zip(indexes, self._reader.positions, strict=True), kept):
            chosen[files[index]].add(position)
        if not (chosen and all(file.is_read_whole for file in chosen) and self._copy(output, chosen)):
            self._convert(output, chosen)
        for file in chosen:
            if file.on_disk and not file.has_pages and _state(file.path) != self._states[file]:
                raise InputError(f"{file.name} changed while it was read: run again, on a file that is complete")

    def _copy(self, output: IO[bytes], chosen: Chosen) -> bool:
        """Returns False, and writes nothing, unless all files have the output's format and fit together."""
        first, name = next(iter(chosen)), self._name
        layout = layout_for(name, first.layout) if self._format == "csv" else JSON_LINES
        if self._format in ("csv", "jsonl", "txt", None) and all(file.layout == layout for file in chosen):
            lines = [(file.content, _line_numbers(file, positions)) for file, positions in chosen.items()]
            with compressing(output, name) as stream:
                self._report_guarded(copy_lines(stream, lines, layout))
        elif self._format == "xlsx" and self._is_one_workbook():
            from onefold.crawler.files.workbook_copy import copy_workbook

            copy_workbook(output, first.content, _other_rows(first, chosen[first]), with_macros=self._has_macros)
        elif self._format == first.format == "xlsx" and len(chosen) == 1 and first.path.suffix.lower() in VALUES_ONLY:
            self._warn(f"{name} gets the sheets' values: to keep formats and links, save {first.name} as .xlsx")
            copy_values(output, first.content, _other_rows(first, chosen[first]))
        elif name.lower().endswith(".parquet") and all(file.format == "parquet" for file in chosen):
            from onefold.crawler.files.parquet import copy_rows

            return copy_rows(output, {file.content: positions for file, positions in chosen.items()})
        else:
            return False
        return True

    def _convert(self, output: IO[bytes], chosen: Chosen) -> None:
        if self._format == "xlsx" and any(file.format == "xlsx" for file in chosen):
            self._warn(f"{self._name} gets values only: formats and links are kept from a single .xlsx or .xlsm file")
        rows = (row for file, positions in chosen.items() for row in self._rows(file, positions))
        self._report_guarded(write_rows(output, self._name, rows, like=self._reader.files[0].layout))

    def _is_one_workbook(self) -> bool:
        from onefold.crawler.files.workbook_copy import is_excel_workbook

        first, *others = self._reader.files
        return not others and first.format == "xlsx" and is_excel_workbook(first.content)

    def _report_guarded(self, cells: int) -> None:
        if cells:
            self._warn(f"{self._name}: cells that got an apostrophe, so that no spreadsheet runs them: {cells:,}")

    def _rows(self, file: InputFile, positions: set[int]) -> Iterator[dict[str, Any]]:
        if file.has_pages:
            return (msgspec.json.decode(self._pages.read(self._page_numbers[file, at])) for at in sorted(positions))
        return (
            row for position, (_, row) in enumerate(file.records()) if position in positions and isinstance(row, dict)
        )


def _line_numbers(file: InputFile, kept: set[int]) -> Iterator[tuple[int, bool]]:
    """The first line of each record, readable or not, and whether it is kept."""
    return ((number, position in kept) for position, (number, _) in enumerate(file.records()) if number)


def _other_rows(workbook: InputFile, kept: set[int]) -> dict[str, list[int]]:
    """The numbers of the rows that are not kept, by their sheet's name."""
    others: dict[str, list[int]] = {}
    for position, (number, record) in enumerate(workbook.records()):
        if isinstance(record, Sheet):
            rows = others[record.name] = []
        elif number and position not in kept:
            rows.append(number)
    return others


def latest_first(rows: list[Clustered], first_ids: Mapping[str, str]) -> list[Clustered]:
    """Where a cluster's representative came again under its id, and in that cluster, the later one represents it."""
    if not first_ids:
        return rows
    repeated = {*first_ids, *first_ids.values()}
    places = {at: (first_ids.get(row.id, row.id), row.cluster) for at, row in enumerate(rows) if row.id in repeated}
    latest = {story: at for at, story in places.items() if rows[at].id in first_ids}
    changed = list(rows)
    for at, story in places.items():
        if rows[at].representative and (later := latest.get(story, at)) != at:
            changed[at], changed[later] = (
                replace(rows[at], representative=False),
                replace(rows[later], representative=True),
            )
    return changed


def _state(path: Path) -> tuple[int, int]:
    status = path.stat()
    return status.st_size, status.st_mtime_ns
