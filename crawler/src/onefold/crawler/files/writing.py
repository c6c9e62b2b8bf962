"""Writes rows in the format that a file's name says."""

import codecs
import csv
import json
import re
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import IO, Any

import msgspec

from onefold.crawler.files.compression import compressing
from onefold.crawler.files.formats import named_format, suffix_of
from onefold.crawler.files.source import Layout
from onefold.crawler.files.spooled_rows import SpooledRows, as_cell_text
from onefold.crawler.files.spreadsheets import write_workbook
from onefold.crawler.files.tables import FORMULA_START
from onefold.dedup_core.errors import InputError

Row = dict[str, Any]

_ENCODER = msgspec.json.Encoder(enc_hook=str, decimal_format="number")
_NUMBER = re.compile(r"[-+]?(\d[\d.,]*|\.\d+)([eE][-+]?\d+)?%?|-")  # a spreadsheet runs none of these


def is_table_name(name: str) -> bool:
    return named_format(Path(name)) in ("csv", "parquet", "xlsx")


def check_writable(name: str) -> None:
    """Call this before any long work."""
    format = named_format(Path(name))
    if format == "parquet":
        import onefold.crawler.files.parquet  # noqa: F401 (it says how to install pyarrow)
    elif format not in ("jsonl", "json", "csv", "txt", None) and not name.lower().endswith(".xlsx"):
        raise InputError(f"cannot write {name}: end the name in .jsonl, .json, .csv, .tsv, .parquet or .xlsx")


def write_rows(
    file: IO[bytes], name: str, rows: Iterable[Row], columns: Sequence[str] = (), like: Layout | None = None
) -> int:
    """A name that says no format stands for JSON Lines. A table has the `columns` first, even if it has no rows.

    A CSV file is saved `like` the one that its rows came from. Returns how many of its cells got an apostrophe.
    """
    with compressing(file, name) as stream:
        match named_format(Path(name)):
            case "csv":
                return _write_table(stream, rows, columns, layout_for(name, like))
            case "json":
                _write_array(stream, rows)
            case "xlsx":
                write_workbook(stream, SpooledRows(rows, columns))
            case "parquet":
                from onefold.crawler.files.parquet import write_parquet

                write_parquet(stream, SpooledRows(rows, columns))
            case _:
                write_lines(stream, rows)
    return 0


def layout_for(name: str, like: Layout | None) -> Layout:
    """A .csv file is not separated by tabs, and a .tsv file by nothing else."""
    layout, is_csv = like if like and like.separator else Layout(","), suffix_of(Path(name)) == ".csv"
    return layout._replace(separator="," if is_csv else "\t") if is_csv == (layout.separator == "\t") else layout


def write_lines(file: IO[bytes], records: Iterable[object]) -> None:
    """Write each record as a line of JSON."""
    for record in records:
        file.write(_encoded(record) + b"\n")


def _encoded(record: object) -> bytes:
    try:
        return _ENCODER.encode(record)
    except UnicodeEncodeError:  # a lone surrogate, which the user's own file had as an escape
        return json.dumps(record, default=str).encode()


def _write_array(file: IO[bytes], rows: Iterable[Row]) -> None:
    file.write(b"[")
    for at, row in enumerate(rows):
        file.write((b",\n" if at else b"\n") + _encoded(row))
    file.write(b"\n]\n")


def _write_table(file: IO[bytes], rows: Iterable[Row], columns: Sequence[str], layout: Layout) -> int:
    headings, count = dict(layout.headings), 0

    def guarded(value: Any) -> str:
        """A cell that a spreadsheet would take for a formula gets an apostrophe before it, which keeps it text."""
        nonlocal count
        text = as_cell_text(value)
        if not FORMULA_START.match(text) or _NUMBER.fullmatch(text):
            return text
        count += 1
        return f"'{text}"

    spooled = SpooledRows(rows, [*columns, *headings])
    # The program that saved the source with a byte-order mark or in a legacy encoding would misread bare UTF-8.
    text = codecs.getwriter("utf-8" if layout.encoding == "utf-8" else "utf-8-sig")(file)
    writer = csv.writer(text, delimiter=layout.separator)
    if spooled.columns:
        writer.writerow(guarded(headings.get(name, name)) for name in spooled.columns)
    writer.writerows(map(guarded, cells) for cells in spooled)
    return count
