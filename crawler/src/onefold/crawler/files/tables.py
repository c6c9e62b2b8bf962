"""CSV and its relatives, as spreadsheets and Scrapy save them."""

import csv
from collections import deque
from collections.abc import Iterator
from itertools import islice
from typing import IO

from onefold.crawler.fields import Fields, match_fields, no_such_field
from onefold.crawler.files.source import MAX_RECORD_BYTES, TOO_LARGE, Records, lines_of, undecoded
from onefold.dedup_core.document import MAX_TEXT_CHARACTERS
from onefold.dedup_core.errors import InputError

SEPARATORS = ",;\t|"
HEADER_LINES = 50  # titles and export details above the header take fewer
LONGEST_HEADER = 100_000  # characters


def table_rows(text: IO[str], fields: Fields) -> Records:
    """Each row under the number of its first line."""
    csv.field_size_limit(max(csv.field_size_limit(), 2 * MAX_TEXT_CHARACTERS))  # HTML is longer than its text
    lines = enumerate(lines_of(text), 1)
    header, separator, waiting = _header(lines, fields)
    if not header:
        return
    names = [name if name and name not in header[:at] else f"column {at + 1}" for at, name in enumerate(header)]
    for number, cells in _rows(lines, waiting, separator, len(header)):
        if isinstance(cells, InputError):
            yield number, cells
        elif any(map(str.strip, cells[len(names) :])):
            yield number, InputError(f"{len(cells)} cells under {len(names)} headers: quote cells with {separator!r}")
        elif any(map(str.strip, cells)) and _names(cells) != header:  # Scrapy repeats the header when it appends
            row = zip(names, header, cells, strict=False)
            yield number, {name: cell for name, heading, cell in row if heading or cell}


Line = tuple[int, str | None]


def _names(cells: list[str]) -> list[str]:
    return [cell[:LONGEST_HEADER].lstrip("\ufeff").strip() for cell in cells]


def _header(lines: Iterator[Line], fields: Fields) -> tuple[list[str], str, deque[Line]]:
    """The row, cut at any separator, that names the content and the most other fields; and the lines read past it."""
    seen: list[Line] = []
    best: tuple[int, int, list[str], str] = (0, 0, [], "")
    widest: list[str] = []
    for number, line in islice(lines, HEADER_LINES):
        seen.append((number, line))
        for separator in SEPARATORS:
            start = (line or "")[:LONGEST_HEADER].lstrip("\ufeff")
            names = _names(next(csv.reader([start], delimiter=separator, skipinitialspace=True), []))
            matched = match_fields(tuple(names), fields)[0]
            if ("text" in matched or "html" in matched) and len(matched) > best[0]:
                best = (len(matched), number, names, separator)
            if len(widest) < 2 and any(names) and len(names) > len(widest):
                widest = names
        if best[0] > 1 or len(line or "") > LONGEST_HEADER:
            break
    _, number, names, separator = best
    if widest and not names:
        raise InputError(no_such_field(f"{fields.text!r} or {fields.html!r}", tuple(widest)))
    return names, separator, deque(seen[number:])


def _rows(
    lines: Iterator[Line], waiting: deque[Line], separator: str, width: int
) -> Iterator[tuple[int, list[str] | InputError]]:
    """A stray quote costs its own line at most: the lines that it swallowed are read again."""
    taken: list[Line] = []
    size = 0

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
                yield taken[0][0], undecoded("".join(cells)) or cells
                taken.clear()
                size = 0
            return
        except csv.Error as error:
            number, line = taken[0]
            plain = (line or "").removesuffix("\n").split(separator)
            if "limit" in str(error):
                raise InputError(f"the row in line {number} has an unclosed quote or is {TOO_LARGE}") from None
            if separator == "\t" and len(plain) == width:  # many programs write tabs and never quote
                yield number, undecoded(line or "") or plain
            else:
                yield number, InputError('a quote is not closed, or is not written "" inside a quoted cell')
            waiting.extendleft(reversed(taken[1:]))
            taken.clear()
            size = 0
