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
        if value and not maybe_item and all(is_record(inner, fields) for inner in value.values()):
            return list(_by_key(value, fields))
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
    for value in envelope.values():
        if isinstance(value, list) and any(is_record(item, fields) for item in value):
            yield from value
        elif is_record(value, fields):
            yield from _by_columns(value, fields, maybe_item=True)
        elif isinstance(value, dict) and depth:
            yield from _enclosed(value, fields, depth - 1)


def _by_key(table: dict[str, dict[str, Any]], fields: Fields) -> Iterator[dict[str, Any]]:
    """A key is the id of a record that has none, unless the keys only count the rows, or there is only one."""
    are_ids = len(table) > 1 and list(table) != list(map(str, range(len(table))))
    for key, record in table.items():
        is_named = not match_fields(tuple(record), fields)[0].keys().isdisjoint(("id", "url"))
        keyed = {fields.id or "id": key} | record if are_ids and not is_named else record
        yield from _by_columns(record, fields, maybe_item=True) or [keyed]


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
