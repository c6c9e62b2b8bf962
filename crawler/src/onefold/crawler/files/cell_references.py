"""References to a workbook's cells, such as `Offers!$B$2:$B$90`, kept right when rows are deleted."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Callable, Mapping, Sequence

from xlsxwriter.utility import xl_cell_to_rowcol, xl_col_to_name

from onefold.crawler.files.spreadsheets import MAX_ROWS

_CELL, _ROW, _COLUMN = r"\$?[A-Z]{1,3}\$?[0-9]+", r"\$?[0-9]+", r"\$?[A-Z]{1,3}"
_REFERENCE = re.compile(
    rf"""(?<![\w.$]) (?: (?P<sheet>'(?:[^']|'')+'|(?:\[[0-9]+\])?[\w.]+) ! )?
        (?P<area>{_CELL}(?::{_CELL})? | {_ROW}:{_ROW} | {_COLUMN}:{_COLUMN}) (?![\w.(!])
    | "[^"]*" | \[[^\[\]]*\]  # strings and the names of a table's columns, which may look like references""",
    re.VERBOSE,
)
_DIGITS = re.compile("([0-9]+)")


class Deletion:
    """The rows that are deleted from one sheet, counted from 1."""

    def __init__(self, rows: Sequence[int] = ()) -> None:
        self._rows = sorted(rows)

    def __contains__(self, row: int) -> bool:
        return bisect_left(self._rows, row) != bisect_right(self._rows, row)

    def row(self, row: int) -> int:
        """The row's new number. For a deleted row, that of the row which takes its place."""
        return row - bisect_left(self._rows, row)

    def area(self, area: str, least_rows: int = 0) -> str:
        """What is left of an area such as `B2:D9`; "" if nothing is."""
        parts = _DIGITS.split(area)
        if len(parts) == 1:  # whole columns
            return area
        first, last = self.row(int(parts[1])), int(parts[-2])
        last = max(last if last == MAX_ROWS else self.row(last + 1) - 1, first + least_rows - 1)
        parts[-2], parts[1] = str(last), str(first)
        return "".join(parts) if first <= last else ""


def after_deletions(formula: str, sheet: str, deletions: Mapping[str, Deletion], least_rows: int = 0) -> str:
    """A formula of this sheet. As in a spreadsheet, a reference to nothing but deleted rows becomes `#REF!`."""

    def moved(area: str, named_sheet: str) -> str:
        deletion = deletions.get(named_sheet or sheet)
        return (deletion.area(area, least_rows) or "#REF!") if deletion else area

    return _with_areas(formula, moved)


def copied(formula: str, source: str, target: str) -> str:
    """The formula of the cell `source` as it reads when it is copied to `target`: references without `$` move along."""
    down, right = (new - old for old, new in zip(xl_cell_to_rowcol(source), xl_cell_to_rowcol(target), strict=True))

    def moved(part: re.Match[str]) -> str:
        if part[0].startswith("$"):
            return part[0]
        if part[0].isdigit():
            return str(int(part[0]) + down)
        return str(xl_col_to_name(xl_cell_to_rowcol(f"{part[0]}1")[1] + right))

    return _with_areas(formula, lambda area, _: re.sub(r"\$?(?:[A-Z]+|[0-9]+)", moved, area))


def _with_areas(formula: str, change: Callable[[str, str], str]) -> str:
    """`change` gets each area and the sheet that is named before it, if any."""

    def replaced(found: re.Match[str]) -> str:
        if not found["area"]:
            return found[0]
        sheet = found["sheet"] or ""
        sheet = sheet[1:-1].replace("''", "'") if sheet.startswith("'") else sheet
        return found[0].removesuffix(found["area"]) + change(found["area"], sheet)

    return _REFERENCE.sub(replaced, formula)
