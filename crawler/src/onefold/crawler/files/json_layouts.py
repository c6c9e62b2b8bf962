"""The ways in which one JSON object holds many records: in lists, by key, or by columns."""

from collections.abc import Iterator
from itertools import islice
from typing import Any

from onefold.crawler.dotted_names import dotted_names
from onefold.crawler.fields import (
    NAMES_SHOWN,
    Fields,
    NoContentFieldError,
    has_content_field,
    lifted,
    match_fields,
    no_content_field,
)
from onefold.crawler.files.source import Notice
from onefold.dedup_core.errors import InputError

MAX_ENVELOPES = 4  # objects around the records, as in {"response": {"data": {"items": [...]}}}


def records_of(value: Any, fields: Fields, *, maybe_item: bool) -> list[Any]:
    """The records that the value holds, or else the value itself.

    With `maybe_item` it may be one of a feed's items, in which Scrapy's loaders put every value in a list.
    """
    if isinstance(value, list):
        return value if any(is_record(item, fields) for item in value) else [value]
    if not isinstance(value, dict):
        return [value]
    if not is_record(value, fields):
        if value and not maybe_item and all(is_record(inner, fields) for inner in value.values()):
            return list(_by_key(value, fields))
        return list(_enclosed(value, fields, MAX_ENVELOPES)) or [value if maybe_item else _no_records(value, fields)]
    if rows := _by_columns(value, fields, maybe_item):
        return rows
    return [value] if maybe_item else [value, *_notices(value, fields)]


def is_record(value: Any, fields: Fields) -> bool:
    return isinstance(value, dict) and has_content_field(tuple(lifted(value, fields)), fields)


def _enclosed(envelope: dict[str, Any], fields: Fields, depth: int) -> Iterator[Any]:
    columns, rows = envelope.get("columns"), envelope.get("data")
    if isinstance(columns, list) and isinstance(rows, list) and all(isinstance(row, list) for row in rows):
        yield from _labelled([_row(columns, row) for row in rows], envelope.get("index"), fields)
        return
    for value in envelope.values():
        if isinstance(value, list) and any(is_record(item, fields) for item in value):
            yield from value
        elif is_record(value, fields):
            yield from _by_columns(value, fields, maybe_item=True)
        elif isinstance(value, dict) and depth:
            yield from _enclosed(value, fields, depth - 1)


def _no_records(envelope: dict[str, Any], fields: Fields) -> InputError:
    """The error also lists the fields of the longest list's first object, as that list probably holds the records."""
    lists = {name: one for name, one in envelope.items() if isinstance(one, list) and one and isinstance(one[0], dict)}
    error = no_content_field(fields, tuple(dotted_names(envelope)))
    if not lists:
        return error
    name = max(lists, key=lambda name: len(lists[name]))
    inner = ", ".join(map(repr, islice(dotted_names(lists[name][0]), NAMES_SHOWN)))
    return NoContentFieldError(f"{error}; the objects in {name!r} have {inner}")


def _by_key(table: dict[str, dict[str, Any]], fields: Fields) -> Iterator[dict[str, Any]]:
    for record in _labelled(list(table.values()), list(table), fields):
        yield from _by_columns(record, fields, maybe_item=True) or [record]


def _labelled(rows: list[Any], labels: Any, fields: Fields) -> list[Any]:
    """Rows without an id take their labels, unless those only count the rows, or are numbers beside URLs."""
    if not isinstance(labels, list) or len(labels) != len(rows) or len(rows) < 2 or not isinstance(rows[0], dict):
        return rows
    names, texts = match_fields(tuple(rows[0]), fields)[0], list(map(str, labels))
    if "id" in names or texts == list(map(str, range(len(rows)))) or ("url" in names and all(map(str.isdigit, texts))):
        return rows
    pairs = zip(labels, rows, strict=True)
    return [{fields.id or "id": label} | row if isinstance(row, dict) else row for label, row in pairs]


def _row(columns: list[Any], values: list[Any]) -> dict[str, Any] | InputError:
    if len(values) != len(columns):
        return InputError(f"{len(values)} values under {len(columns)} columns")
    return dict(zip(map(str, columns), values, strict=True))


def _by_columns(table: dict[str, Any], fields: Fields, maybe_item: bool) -> list[Any]:
    """The rows, if each column is a list, or an object by row label as pandas writes it. Other values go to all."""
    names = match_fields(tuple(table), fields)[0]
    content = table.get(names.get("text") or names.get("html", ""))
    if not isinstance(content, list | dict):
        return []
    columns = {name for name, values in table.items() if type(values) is type(content) and len(values) == len(content)}
    if isinstance(content, dict):
        if len(columns) < len(table) or any(table[name].keys() != content.keys() for name in columns):
            return []
    elif maybe_item:
        if len(content) == 1 or not columns & {names.get("id"), names.get("url")}:
            return []  # the paragraphs of one text
    elif isinstance(ids := table.get(names.get("id", "")), list) and len(ids) not in (1, len(content)):
        return [InputError(f"the columns differ in length: {len(ids):,} ids for {len(content):,} texts")]
    elif len(columns) == 1 < len(table):
        return []
    labels = list(content if isinstance(content, dict) else range(len(content)))
    rows = [{name: values[label] if name in columns else values for name, values in table.items()} for label in labels]
    return _labelled(rows, labels, fields)


def _notices(record: dict[str, Any], fields: Fields) -> Iterator[Notice]:
    for name, value in record.items():
        if isinstance(value, list) and len(value) > 1 and all(is_record(item, fields) for item in value):
            yield Notice(f"the object is one document, as it has a text; the {len(value):,} in {name!r} are its field")
