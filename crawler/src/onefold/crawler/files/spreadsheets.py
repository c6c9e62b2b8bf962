"""Excel and OpenDocument workbooks."""

import math
import re
import zipfile
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from datetime import date, datetime
from decimal import Decimal
from itertools import chain, islice
from pathlib import Path
from typing import IO, Any

from onefold.crawler.fields import Fields, NoContentFieldError
from onefold.crawler.files.headers import HEADER_ROWS, find_header, no_header
from onefold.crawler.files.source import Notice, Records, Sheet
from onefold.crawler.files.spooled_rows import SpooledRows, as_cell_text
from onefold.dedup_core.errors import InputError

MAX_UNPACKED_BYTES = 2_000_000_000  # a sheet is read into memory whole
# Excel's own limits.
MAX_ROWS, MAX_COLUMNS, MAX_CELL_CHARACTERS = 1_048_576, 16_384, 32_767
EXACT_NUMBERS = 10**15  # a spreadsheet keeps 15 digits, so a longer id would be changed
FIRST_YEAR = 1900

_SHEET_NAME = re.compile(r"(?!')[^][:*?/\\]{1,31}(?<!')")


def workbook_rows(file: IO[bytes], fields: Fields) -> Records:
    """The rows of every sheet that has a column for the content."""
    from python_calamine import CalamineError, CalamineWorkbook

    try:
        _check_size(file)
        with CalamineWorkbook.from_filelike(file) as workbook:
            sheets = (workbook.get_sheet_by_name(name, load_merged_cells=False) for name in workbook.sheet_names)
            yield from _sheets(sheets, fields)
    except (CalamineError, zipfile.BadZipFile) as error:
        raise InputError(f"cannot be read as a workbook: {error}") from None


def _check_size(file: IO[bytes]) -> None:
    if zipfile.is_zipfile(file):
        with zipfile.ZipFile(file) as archive:
            if sum(member.file_size for member in archive.infolist()) > MAX_UNPACKED_BYTES:
                raise InputError(f"it unpacks to over {MAX_UNPACKED_BYTES:,} bytes, which is the limit: save it as CSV")
    file.seek(0)


def _sheets(sheets: Iterable[Any], fields: Fields) -> Records:
    skipped: dict[str, InputError] = {}
    any_read = False
    for sheet in (sheet for sheet in sheets if sheet.start):
        rows = ([_value(cell) for cell in cells] for cells in sheet.iter_rows())
        first = list(islice(rows, HEADER_ROWS))
        if not (header := find_header(first, fields)):
            skipped[sheet.name] = no_header([first], fields)
            continue
        any_read = True
        yield 0, Sheet(sheet.name)
        for number, cells in enumerate(chain(first[header.row + 1 :], rows), header.row + 2):
            if record := header.record(cells):
                yield number, record
    for name, error in skipped.items():
        message = f"the sheet {name!r} has {error}"
        yield 0, Notice(message) if any_read else NoContentFieldError(message)


def _value(cell: Any) -> Any:
    """Every number in a workbook is a float, and an empty cell is read as ""."""
    if isinstance(cell, float) and cell.is_integer():
        return int(cell)
    return None if cell == "" else cell


def write_workbook(file: IO[bytes], rows: SpooledRows) -> None:
    if rows.count >= MAX_ROWS or len(rows.columns) > MAX_COLUMNS:
        raise InputError(f"a sheet holds {MAX_ROWS:,} rows of {MAX_COLUMNS:,} cells: write CSV or Parquet instead")
    _write_sheets(file, [("", chain([rows.columns], rows))])


def copy_values(output: IO[bytes], source: Path, deleted: Mapping[str, Collection[int]]) -> None:
    """Every sheet of an .xls or .ods file as .xlsx, without the rows whose numbers are `deleted`, by sheet."""
    from python_calamine import CalamineWorkbook

    def kept_rows(name: str) -> Iterator[list[Any]]:
        rows = workbook.get_sheet_by_name(name, load_merged_cells=False).to_python(skip_empty_area=False)
        numbers = set(deleted.get(name, ()))
        return (list(map(_value, cells)) for number, cells in enumerate(rows, 1) if number not in numbers)

    with source.open("rb") as file, CalamineWorkbook.from_filelike(file) as workbook:
        _write_sheets(output, ((name, kept_rows(name)) for name in workbook.sheet_names))


def _write_sheets(file: IO[bytes], sheets: Iterable[tuple[str, Iterable[Sequence[Any]]]]) -> None:
    """Text is written as text, never as a formula or a link. A sheet whose name Excel would refuse gets a number."""
    from xlsxwriter import Workbook

    with Workbook(file, {"constant_memory": True, "use_zip64": True}) as workbook:
        day, moment = (workbook.add_format({"num_format": form}) for form in ("yyyy-mm-dd", "yyyy-mm-dd hh:mm:ss"))
        for name, rows in sheets:
            sheet = workbook.add_worksheet(name if _SHEET_NAME.fullmatch(name) else None)
            header: Sequence[Any] = ()
            for row, cells in enumerate(rows):
                header = header or cells
                for column, value in enumerate(cells):
                    if isinstance(value, bool) or _is_exact_number(value):
                        sheet.write(row, column, value)
                    elif isinstance(value, date) and value.year >= FIRST_YEAR and not getattr(value, "tzinfo", None):
                        sheet.write_datetime(row, column, value, moment if isinstance(value, datetime) else day)
                    elif len(text := as_cell_text(value)) > MAX_CELL_CHARACTERS:
                        raise InputError(
                            f"{header[column]!r} has {len(text):,} characters in row {row + 1}, and a "
                            f"spreadsheet's cell holds {MAX_CELL_CHARACTERS:,}: write CSV or Parquet instead"
                        )
                    elif text.startswith("<r>") and text.endswith("</r>"):  # XlsxWriter would take it for markup
                        sheet.write_rich_string(row, column, text[:1], text[1:2], text[2:])
                    elif text:
                        sheet.write_string(row, column, text)


def _is_exact_number(value: Any) -> bool:
    if isinstance(value, float):
        return math.isfinite(value)
    return (
        isinstance(value, int | Decimal)
        and -EXACT_NUMBERS < value < EXACT_NUMBERS
        and Decimal(f"{value:.15g}") == value
    )
