"""The ways in which one JSON object holds many records: in lists, by key, or by columns."""

from collections.abc import Iterator
from typing import Any

from onefold.crawler.fields import Fields, match_fields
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
        return list(_enclosed(value, fields, MAX_ENVELOPES)) or [value]
    if rows := _by_columns(value, fields, maybe_item):
        return rows
    return [value] if maybe_item else [value, *_notices(value, fields)]


def is_record(value: Any, fields: Fields) -> bool:
    return isinstance(value, dict) and not match_fields(tuple(value), fields)[0].keys().isdisjoint(("text", "html"))


def _enclosed(envelope: dict[str, Any], fields: Fields, depth: int) -> Iterator[Any]:
    columns, rows = envelope.get("columns"), envelope.get("data")
    if isinstance(columns, list) and isinstance(rows, list) and all(isinstance(row, list) for row in rows):
        for row in rows:
            uneven = InputError(f"{len(row)} values under {len(columns)} columns")
            yield dict(zip(map(str, columns), row, strict=True)) if len(row) == len(columns) else uneven
        return
    if all(is_record(value, fields) for value in envelope.values()):
        for key, record in envelope.items():
            yield from _by_columns(record, fields, maybe_item=True) or [_with_key(record, key, fields)]
        return
    for value in envelope.values():
        if isinstance(value, list) and any(is_record(item, fields) for item in value):
            yield from value
        elif is_record(value, fields):
            yield from _by_columns(value, fields, maybe_item=True)
        elif isinstance(value, dict) and depth:
            yield from _enclosed(value, fields, depth - 1)


def _with_key(record: dict[str, Any], key: str, fields: Fields) -> dict[str, Any]:
    """The key is the record's id if it has none, unless it is a number: those are row numbers, which change."""
    return record if key.isdigit() or "id" in match_fields(tuple(record), fields)[0] else {fields.id: key} | record


def _by_columns(table: dict[str, Any], fields: Fields, maybe_item: bool) -> list[dict[str, Any]]:
    """The rows, if each column is a list, or an object by row label as pandas writes it. Other values go to all."""
    names = match_fields(tuple(table), fields)[0]
    content = table[names.get("text") or names["html"]]
    if not isinstance(content, list | dict):
        return []
    columns = {name for name, values in table.items() if type(values) is type(content) and len(values) == len(content)}
    if isinstance(content, dict):
        if len(columns) < len(table) or any(table[name].keys() != content.keys() for name in columns):
            return []
    elif not columns & {names.get("id"), names.get("url")} and (maybe_item or len(columns) < len(table)):
        return []  # the paragraphs of one text
    elif maybe_item and len(content) == 1:
        return []
    labels = content if isinstance(content, dict) else range(len(content))
    return [{name: values[label] if name in columns else values for name, values in table.items()} for label in labels]


def _notices(record: dict[str, Any], fields: Fields) -> Iterator[Notice]:
    for name, value in record.items():
        if isinstance(value, list) and len(value) > 1 and all(is_record(item, fields) for item in value):
            yield Notice(f"the object is one document, as it has a text; the {len(value):,} in {name!r} are its field")
