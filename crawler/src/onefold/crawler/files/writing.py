"""Writes rows in the format that a file's name says."""

import codecs
import csv
import io
import json
import re
from collections.abc import Callable, Iterable, Sequence
from contextlib import nullcontext
from functools import partial
from itertools import islice
from pathlib import Path
from typing import IO, Any

import msgspec

from onefold.crawler.files.compression import compressing
from onefold.crawler.files.formats import named_format, suffix_of
from onefold.crawler.files.spooled_rows import SpooledRows, as_cell_text
from onefold.crawler.files.spreadsheets import write_workbook
from onefold.crawler.files.tables import FORMULA_START, Layout
from onefold.dedup_core.errors import InputError

Row = dict[str, Any]
Writer = Callable[[IO[bytes], Iterable[Row], Sequence[str]], None]

LINES_AT_ONCE = 64

_ENCODER = msgspec.json.Encoder(enc_hook=str, decimal_format="number")
_NUMBER = re.compile(r"[-+]?(\d[\d.,]*|\.\d+)([eE][-+]?\d+)?%?|-")  # a spreadsheet runs none of these


def is_table_name(name: str) -> bool:
    return named_format(Path(name)) in ("csv", "parquet", "xlsx")


def writer_for(
    name: str, *, as_lines: bool = False, like: Layout | None = None, on_guarded: Callable[[int], object] = int
) -> Writer:
    """A function of (file, rows, the first columns). A name that says no format stands for JSON Lines.

    A CSV file is saved `like` the one that its rows came from, and `on_guarded` hears how many of its cells got an
    apostrophe. Raises InputError for a format that cannot be written, so call it before any long work.
    """
    write = _write_lines if as_lines else _plain_writer(Path(name), like, on_guarded)

    def compressed(file: IO[bytes], rows: Iterable[Row], columns: Sequence[str]) -> None:
        with compressing(file, name) or nullcontext(file) as stream:
            write(stream, rows, columns)

    return compressed


def layout_for(name: str | Path, like: Layout | None) -> Layout:
    """A .csv file is not separated by tabs, and a .tsv file by nothing else."""
    layout, is_csv = like or Layout(","), suffix_of(Path(name)) == ".csv"
    return layout._replace(separator="," if is_csv else "\t") if is_csv == (layout.separator == "\t") else layout


def _plain_writer(path: Path, like: Layout | None, on_guarded: Callable[[int], object]) -> Writer:
    match named_format(path):
        case "csv":
            return partial(_write_table, layout=layout_for(path, like), on_guarded=on_guarded)
        case "json":
            return _write_array
        case "xlsx" if path.suffix.lower() == ".xlsx":
            return write_workbook
        case "parquet":
            from onefold.crawler.files.parquet import write_parquet

            return write_parquet
        case "jsonl" | "txt" | None:
            return _write_lines
    raise InputError(f"cannot write {path}: end the name in .jsonl, .json, .csv, .tsv, .parquet or .xlsx")


def write_lines(file: IO[bytes], records: Iterable[object]) -> None:
    """Write each record as a line of JSON."""
    waiting = iter(records)
    while batch := list(islice(waiting, LINES_AT_ONCE)):
        try:
            lines = _ENCODER.encode_lines(batch)
        except UnicodeEncodeError:
            lines = b"".join(_encoded(record) + b"\n" for record in batch)
        file.write(lines)


def _write_lines(file: IO[bytes], rows: Iterable[Row], columns: Sequence[str]) -> None:
    write_lines(file, rows)


def _encoded(record: object) -> bytes:
    try:
        return _ENCODER.encode(record)
    except UnicodeEncodeError:  # a lone surrogate, which the user's own file had as an escape
        return json.dumps(record, default=str).encode()


def _write_array(file: IO[bytes], rows: Iterable[Row], columns: Sequence[str]) -> None:
    file.write(b"[")
    for at, row in enumerate(rows):
        file.write((b",\n" if at else b"\n") + _encoded(row))
    file.write(b"\n]\n")


def _write_table(
    file: IO[bytes], rows: Iterable[Row], columns: Sequence[str], layout: Layout, on_guarded: Callable[[int], object]
) -> None:
    headings, count = dict(layout.headings), 0

    def guarded(value: Any) -> str:
        """A cell that a spreadsheet would take for a formula gets an apostrophe before it, which keeps it text."""
        nonlocal count
        text = as_cell_text(value)
        if not FORMULA_START.match(text) or _NUMBER.fullmatch(text):
            return text
        count += 1
        return f"'{text}"

    with SpooledRows(rows, [*columns, *headings]) as spooled:
        # The program that saved the source with a byte-order mark or in a legacy encoding would misread bare UTF-8.
        file.write(codecs.BOM_UTF8 if layout.encoding != "utf-8" else b"")
        text = io.TextIOWrapper(file, "utf-8", newline="")
        try:
            writer = csv.writer(text, delimiter=layout.separator)
            if spooled.columns:
                writer.writerow(guarded(headings.get(name, name)) for name in spooled.columns)
            writer.writerows(map(guarded, cells) for cells in spooled)
        finally:
            text.detach()
    on_guarded(count)
