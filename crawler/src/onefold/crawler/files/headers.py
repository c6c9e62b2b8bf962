"""Finds the header among the first rows of a table, and turns the rows below it into records."""

from collections.abc import Iterable, Sequence
from statistics import mode
from typing import Any

from onefold.crawler.fields import Fields, match_fields, no_content_field
from onefold.dedup_core.errors import InputError

HEADER_ROWS = 50  # titles and export details above the header take fewer


class Header:
    def __init__(self, row: int, cells: Sequence[Any], fields: Fields) -> None:
        self.row = row  # counted from 0
        self.headings = _headings(cells)
        self.names = [
            heading if heading and heading not in self.headings[:at] else f"column {at + 1}"
            for at, heading in enumerate(self.headings)
        ]
        parts = match_fields(tuple(self.names), fields)[0]
        content = parts.get("text") or parts.get("html")
        self.content_column = self.names.index(content) if content else None
        self.matched = len(parts)
        self._first = next(iter(self.headings), "")

    def record(self, cells: Sequence[Any]) -> dict[str, Any] | None:
        """None for an empty row, and for the header again, as Scrapy writes it when it appends to a feed."""
        if not any(map(_is_filled, cells)) or (_headings(cells[:1]) == [self._first] and self.is_repeated_by(cells)):
            return None
        columns = zip(self.names, self.headings, cells, strict=False)
        return {name: cell for name, heading, cell in columns if heading or _is_filled(cell)}

    def is_repeated_by(self, cells: Sequence[Any]) -> bool:
        return _headings(cells) == self.headings


def find_header(rows: Sequence[Sequence[Any]], fields: Fields) -> Header | None:
    """Of the rows that name a column for the content, the first that names the most fields."""
    candidates = (Header(at, cells, fields) for at, cells in enumerate(rows))
    headers = (header for header in candidates if header.content_column is not None and not _is_data(header, rows))
    return max(headers, key=lambda header: header.matched, default=None)


def no_header(readings: Iterable[Sequence[Sequence[Any]]], fields: Fields) -> InputError:
    """The error that lists the likely columns: the first row that is as wide as most, since titles are narrower."""
    candidates = []
    for rows in readings:
        usual = mode([width for width in map(_width, rows) if width] or [0])
        # The first column counts even if it is empty, as pandas and R give it no heading.
        candidates += [(at, row) for at, row in enumerate(rows) if _width(row) and 1 + _width(row[1:]) >= usual][:1]
    _, likely = min(candidates, key=lambda one: (_width(one[1]) < 2, one[0], -_width(one[1])), default=(0, ()))
    return no_content_field(fields, tuple(filter(None, _headings(likely))))


def _is_data(header: Header, rows: Sequence[Sequence[Any]]) -> bool:
    """Whether the row only has a value that says "text", such as a post's type."""
    column = header.content_column or 0
    if any(_width(cells) >= _width(header.headings) for cells in rows[: header.row]):
        # Titles above a header are narrower than it is, or else it leaves no doubt that it is one.
        return header.matched == 1 or any(heading.isdigit() for heading in header.headings)
    below = next((cells for cells in rows[header.row + 1 :] if _width(cells)), ())
    same_value = _headings(below[column : column + 1]) == [header.headings[column]]
    return header.matched == 1 and same_value and not header.is_repeated_by(below)


def _headings(cells: Sequence[Any]) -> list[str]:
    return ["" if cell is None else str(cell).lstrip("\ufeff").strip() for cell in cells]


def _is_filled(cell: Any) -> bool:
    return bool(cell.strip()) if isinstance(cell, str) else cell is not None


def _width(cells: Sequence[Any]) -> int:
    return sum(map(_is_filled, cells))
