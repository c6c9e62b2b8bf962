"""Chooses the reader for a file's format."""

import json
from collections.abc import Callable, Collection
from io import BufferedReader
from pathlib import Path
from typing import Literal

import msgspec

from onefold.crawler.dates import DateOrder
from onefold.crawler.fields import Fields
from onefold.crawler.files.decimals import DecimalMark
from onefold.crawler.files.formats import MEDIA_TYPES, Format, format_of, suffix_of
from onefold.crawler.files.json_records import holds_lines, holds_records, json_items, json_lines
from onefold.crawler.files.pages import page_content, page_record
from onefold.crawler.files.problems import Problem, check_choice, refuse
from onefold.crawler.files.source import Records, as_text, seekable
from onefold.crawler.files.spreadsheets import workbook_rows
from onefold.crawler.files.tables import is_table, table_rows
from onefold.crawler.files.warc import Archives


class ReadOptions(msgspec.Struct, frozen=True):
    """How the files of a run are read, and what they share."""

    fields: Fields
    on_problem: Callable[[Problem], object] = refuse  # hears of whatever is left out, and reading goes on
    on_progress: Callable[[int], object] = int  # gets the number of bytes just read
    format: Format | None = None
    encoding: str | None = None
    date_order: DateOrder = ""
    decimal: DecimalMark = ""  # how to read "2.500" in a column whose other values do not show it
    compared: Collection[str] | None = None  # the fields whose numbers matter; None for all
    # How a record with neither an id nor a URL is named. Its place, the file and line, is not safe to store.
    made_ids: Literal["content", "place"] = "content"
    rereadable: bool = False  # a pipe is copied to a temporary file first, so that its rows can be kept
    in_order: bool = True  # if not, other documents overtake HTML pages, which wait for their sites' templates
    archives: Archives = msgspec.field(default_factory=Archives)
    id_types: set[type] = msgspec.field(default_factory=set)  # what the ids that are all digits were given as

    def __post_init__(self) -> None:
        check_choice("date_order", self.date_order, DateOrder)
        check_choice("decimal", self.decimal, DecimalMark)
        if self.format:
            check_choice("format", self.format, Format)


def format_for(path: Path, head: bytes, options: ReadOptions, *, in_folder: bool) -> Format:
    """By the option, the name and the first bytes. In a folder, a .txt file must show more to count as a table."""
    format = options.format or format_of(path, head)
    if format == "txt" and not options.format:  # spreadsheets and databases export under that name
        start = head.decode(options.encoding or json.detect_encoding(head), "replace")
        if holds_records(start, options.fields):
            format = "jsonl"
        elif is_table(start, options.fields, only_with_content=in_folder):
            format = "csv"
    if format in ("json", "jsonl"):
        return "jsonl" if holds_lines(head, format == "jsonl") else "json"
    return format


def read_records(format: Format, path: Path, stream: BufferedReader, head: bytes, options: ReadOptions) -> Records:
    fields, encoding = options.fields, options.encoding
    match format:
        case "jsonl":
            yield from json_lines(stream, head, encoding, fields)
        case "json":
            yield from json_items(stream, head, encoding, fields)
        case "csv":
            usual_separator = "\t" if suffix_of(path) in (".tsv", ".tab") else ","
            yield from table_rows(as_text(stream, head, encoding), fields, usual_separator)
        case "parquet":
            from onefold.crawler.files.parquet import parquet_rows

            with seekable(path, stream, head) as file:
                yield from parquet_rows(file)
        case "xlsx":
            with seekable(path, stream, head) as file:
                yield from workbook_rows(file, fields)
        case "warc":
            yield from options.archives.pages(stream, encoding)
        case page:
            yield 0, page_record(page_content(stream), MEDIA_TYPES[page], encoding)
