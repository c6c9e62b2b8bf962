"""Puts the report's lists into its page as links that download them, so that the page needs no script."""

import io
from base64 import b64encode
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import IO, NamedTuple
from zipfile import ZIP_DEFLATED, ZipFile

from onefold.es_plugin.ui.report.lists import LISTS, Row

TOTAL_BYTES = 3_000_000  # of all links together
PLAIN_BYTES = 50_000  # a larger file is zipped
MOST_ROWS = 50_000  # more would not fit, so they are not tried

_MEDIA_TYPES = {"csv": "text/csv", "json": "application/json"}

# From a file's name, a function that writes rows with these columns in that file's format.
RowWriter = Callable[[IO[bytes], str, Iterable[Row], Sequence[str]], object]


class Link(NamedTuple):
    format: str
    file: str
    address: str


class Download(NamedTuple):
    links: list[Link]
    rows: int  # in each file
    total: int  # in the list


def downloads(lists: Mapping[str, Sequence[Row]], write_rows: RowWriter) -> dict[str, Download]:
    """Each list gets an equal share of TOTAL_BYTES, and what short lists leave over. One that does not fit is cut."""
    found: dict[str, Download] = {}
    room = TOTAL_BYTES
    for name in sorted(lists, key=lambda name: len(lists[name])):
        rows, share = lists[name][:MOST_ROWS], room // (len(lists) - len(found))
        while True:
            links = [_link(name, format, rows, write_rows) for format in _MEDIA_TYPES]
            size = sum(len(link.address) for link in links)
            if size <= share or not rows:
                break
            rows = rows[: int(0.9 * len(rows) * share / size)]
        found[name] = Download(links, len(rows), len(lists[name]))
        room -= size
    return found


def _link(name: str, format: str, rows: Sequence[Row], write_rows: RowWriter) -> Link:
    file, media_type, content = f"{name}.{format}", _MEDIA_TYPES[format], io.BytesIO()
    write_rows(content, file, rows, LISTS[name].columns)
    if content.tell() > PLAIN_BYTES:
        plain, content = content.getvalue(), io.BytesIO()
        with ZipFile(content, "w", ZIP_DEFLATED) as archive:
            archive.writestr(file, plain)
        file, media_type = f"{file}.zip", "application/zip"
    return Link(format.upper(), file, f"data:{media_type};base64,{b64encode(content.getvalue()).decode()}")
