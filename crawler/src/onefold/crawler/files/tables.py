"""CSV and its relatives, as spreadsheets and Scrapy save them."""

import csv
import re
from collections import deque
from collections.abc import Iterator
from io import TextIOWrapper
from itertools import islice

from onefold.crawler.fields import Fields
from onefold.crawler.files.headers import HEADER_ROWS, Header, find_header, no_header
from onefold.crawler.files.source import MAX_RECORD_BYTES, TOO_LARGE, Layout, Notice, Records, lines_of, undecoded
from onefold.dedup_core.document import MAX_TEXT_CHARACTERS
from onefold.dedup_core.errors import InputError

SEPARATORS = ",;\t|"
LONGEST_HEADER = 100_000  # characters
LONGEST_HEADING = 40  # of a column in a .txt file: a line with longer cells is taken for text
TITLES_IN_TXT = 5  # lines above the header; a table farther down is part of a text
# A spreadsheet runs a cell that begins with one of these, unless an apostrophe comes first.
FORMULA_START = re.compile(r"[\t\r]|\s*[-=+@＝＋－＠]")

Line = tuple[int, str | None]


def table_rows(text: TextIOWrapper, fields: Fields, usual_separator: str) -> Records:
    """Each row under the number of its first line. A header of one column shows no separator, so it has the usual."""
    csv.field_size_limit(max(csv.field_size_limit(), 2 * MAX_TEXT_CHARACTERS))  # HTML is longer than its text
    lines = enumerate(lines_of(text), 1)
    first = _first_lines(lines)
    if not any(line is None or line.strip(f"\ufeff \n{SEPARATORS}") for _, line in first):
        return
    header, separator, waiting = _header(first, fields, usual_separator)
    width = len(header.headings)
    yield 0, Layout(separator, tuple(zip(header.names, header.headings, strict=True)), text.encoding)
    short_rows, first_short = 0, 0
    for number, cells in _rows(lines, waiting, separator, width):
        if isinstance(cells, InputError):
            yield number, cells
        elif any(map(str.strip, cells[width:])):
            yield number, InputError(f"{len(cells)} cells under {width} headers: quote cells with {separator!r}")
        elif record := header.record(_unguarded(cells)):
            if len(cells) <= (header.content_column or 0):
                yield number, InputError(f"the row ends before its text, after {len(cells)} of {width} cells")
                continue
            if len(cells) < width:
                short_rows, first_short = short_rows + 1, first_short or number
            yield number, record
    if short_rows:
        count = f"{short_rows:,} of the rows, the first in line {first_short},"
        yield 0, Notice(f"{count} have fewer cells than the header: if a text has a line break, it must be quoted")


def is_table(start: str, fields: Fields, *, only_with_content: bool) -> bool:
    """Whether a .txt file that begins so is a table, as spreadsheets save one under that name."""
    lines = start.lstrip("\ufeff").splitlines(keepends=True)[:HEADER_ROWS]
    for separator in SEPARATORS:
        top = lines[: TITLES_IN_TXT + 1 if separator == "\t" else 1]
        if not any(separator in line for line in top):
            continue
        header = find_header([cells for _, cells in _parsed(top, separator)], fields)
        if header and (separator == "\t" or header.matched > 1):
            return _is_even(lines[header.row :], separator)
    headings = lines[0].rstrip().split("\t") if lines and not only_with_content else [""]
    return all(0 < len(cell) <= LONGEST_HEADING and not cell.isdigit() for cell in headings) and _is_even(lines, "\t")


def _is_even(lines: list[str], separator: str) -> bool:
    """Whether most rows have as many cells as the first, and that has several."""
    first, *others = [len(cells) for _, cells in _parsed(lines, separator) if cells] or [0]
    return first > 1 and others.count(first) >= len(others) / 2 > 0


def _unguarded(cells: list[str]) -> list[str]:
    """Without the apostrophe that keeps a spreadsheet from running a cell."""
    return [cell[1:] if cell[:1] == "'" and FORMULA_START.match(cell, 1) else cell for cell in cells]


def _first_lines(lines: Iterator[Line]) -> list[Line]:
    first = []
    for line in islice(lines, HEADER_ROWS):
        first.append(line)
        if line[1] is None or len(line[1]) > LONGEST_HEADER:
            break
    return first


def _parsed(lines: list[str], separator: str) -> list[tuple[int, list[str]]]:
    """Each row, with the number of its last line."""
    starts = (line[:LONGEST_HEADER].lstrip("\ufeff") for line in lines)
    reader = csv.reader(starts, delimiter=separator, skipinitialspace=True)
    return [(reader.line_num, _unguarded(cells)) for cells in reader]


def _header(first: list[Line], fields: Fields, usual: str) -> tuple[Header, str, deque[Line]]:
    """The header under the separator by which it names the most fields, and the lines that follow it."""
    parsed = {separator: _parsed([line or "" for _, line in first], separator) for separator in SEPARATORS}
    readings = {separator: [cells for _, cells in rows] for separator, rows in parsed.items()}
    # Under the wrong separator every line is one cell, and a line within some text could pass for a header.
    several = any(len(rows[0]) > 1 and not rows[0][0].startswith("sep=") for rows in readings.values())
    found = [
        (header, separator)
        for separator, rows in readings.items()
        if (header := find_header(rows, fields)) and not (several and len(header.headings) == 1)
    ]
    if not found:
        raise no_header(readings.values(), fields)
    header, separator = max(found, key=lambda one: (one[0].matched, -one[0].row, len(one[0].headings), one[1] == usual))
    return header, separator, deque(first[parsed[separator][header.row][0] :])


def _rows(
    lines: Iterator[Line], waiting: deque[Line], separator: str, width: int
) -> Iterator[tuple[int, list[str] | InputError]]:
    """A stray quote costs its own line at most: the lines that it swallowed are read again.

    Lines that make sense both as one quoted row and as several unquoted ones are taken for one row once another
    row has shown that the file quotes its line breaks, and until a stray quote shows that it does not.
    """
    taken: list[Line] = []
    size, quotes = 0, False

    def feed() -> Iterator[str]:
        nonlocal size
        while line := waiting.popleft() if waiting else next(lines, None):
            taken.append(line)
            size += len(line[1] or "")
            if line[1] is None or size > MAX_RECORD_BYTES:
                raise csv.Error("limit")
            yield line[1]

    while True:
        try:
            for cells in csv.reader(feed(), delimiter=separator, skipinitialspace=True, strict=True):
                rows = _unquoted(taken, separator, width) if len(taken) > 1 else []
                if len(taken) > 1 and len(cells) == width and not rows:
                    quotes = True
                if rows and not (quotes and len(cells) == width):
                    yield from rows
                else:
                    yield taken[0][0], undecoded("".join(cells)) or cells
                taken.clear()
                size = 0
            return
        except csv.Error as error:
            number = taken[0][0]
            if "limit" in str(error):
                raise InputError(f"the row in line {number} has an unclosed quote or is {TOO_LARGE}") from None
            if rows := _unquoted(taken[:1], separator, width):
                quotes = False
                yield from rows
            else:
                yield number, InputError('a quote is not closed, or is not written "" inside a quoted cell')
            waiting.extendleft(reversed(taken[1:]))
            taken.clear()
            size = 0


def _unquoted(lines: list[Line], separator: str, width: int) -> list[tuple[int, list[str] | InputError]]:
    """The lines as rows in which a quote is only a character, if each then has a cell for every header.

    Many programs write tabs or bars and never quote. Commas are too common in text for this to show anything.
    """
    if separator not in "\t|":
        return []
    rows = [(number, line.removesuffix("\n").split(separator)) for number, line in lines if line and line.strip()]
    if (width == 1 and len(rows) > 1) or any(len(cells) != width for _, cells in rows):
        return []
    return [(number, undecoded("".join(cells)) or cells) for number, cells in rows]
