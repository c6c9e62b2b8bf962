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


def writer_for(name: str, *, as_lines: bool = False, like: Layout | None = None) -> Writer:
    """A function of (file, rows, the first columns). A name that says no format stands for JSON Lines.

    A CSV file is saved `like` the one that its rows came from. Raises InputError for a format that cannot be written,
    so call it before any long work.
    """
    write = _write_lines if as_lines else _plain_writer(Path(name), like)

    def compressed(file: IO[bytes], rows: Iterable[Row], columns: Sequence[str]) -> None:
        with compressing(file, name) or nullcontext(file) as stream:
            write(stream, rows, columns)

    return compressed


def _plain_writer(path: Path, like: Layout | None) -> Writer:
    match named_format(path):
        case "csv":
            layout = like or Layout(",", {}, needs_mark=False)
            if (suffix_of(path) == ".csv") == (layout.separator == "\t"):
                layout = layout._replace(separator="," if suffix_of(path) == ".csv" else "\t")
            return partial(_write_table, layout=layout)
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


def _write_table(file: IO[bytes], rows: Iterable[Row], columns: Sequence[str], layout: Layout) -> None:
    with SpooledRows(rows, [*columns, *layout.headings]) as spooled:
        file.write(codecs.BOM_UTF8 if layout.needs_mark else b"")
        text = io.TextIOWrapper(file, "utf-8", newline="")
        try:
            writer = csv.writer(text, delimiter=layout.separator)
            if spooled.columns:
                writer.writerow(_guarded(layout.headings.get(name, name)) for name in spooled.columns)
            writer.writerows(map(_guarded, cells) for cells in spooled)
        finally:
            text.detach()


def _guarded(value: Any) -> str:
    """A cell that a spreadsheet would run gets an apostrophe before it, which keeps it text."""
    text = as_cell_text(value)
    return f"'{text}" if FORMULA_START.match(text) and not _NUMBER.fullmatch(text) else text
