"""Clusters the rows of a pandas or Polars data frame. Neither library is imported."""

import warnings
from collections.abc import Iterator
from functools import partial
from typing import Any, TypeVar

from msgspec.structs import astuple, replace

from onefold.crawler.dates import agreed_order
from onefold.crawler.fields import (
    Fields,
    has_content_field,
    lifted,
    match_fields,
    no_content_field,
    no_such_field,
    to_document,
)
from onefold.crawler.files.decimals import Columns, DecimalMark
from onefold.crawler.files.problems import check_choice
from onefold.crawler.files.templates import with_templates
from onefold.crawler.setting_fields import SettingFields, with_document_names
from onefold.dedup_core.clusters.batch import cluster
from onefold.dedup_core.document import Document, loose_name
from onefold.dedup_core.errors import InputError
from onefold.dedup_core.settings import Choices, Settings, as_settings, choices

Frame = TypeVar("Frame")

ROWS_AT_ONCE = 2000  # as Python objects, beside the frame
NEW_COLUMNS = ("cluster", "representative")


def cluster_frame(frame: Frame, settings: Choices = None, *, decimal: DecimalMark = "", **columns: str) -> Frame:
    """A copy of the frame with the columns `cluster` and `representative`; its rows, index and types are unchanged.

    `columns` names those that are not called as in `Fields`: `cluster_frame(frame, text="body", id="key")`.
    """
    table: Any = frame
    if not hasattr(table, "iter_slices") and not hasattr(table, "itertuples"):
        raise InputError(f"a {type(frame).__name__} is not a data frame: give a pandas or Polars DataFrame")
    check_choice("decimal", decimal, DecimalMark)
    fields = _fields(table, {part: str(name) for part, name in columns.items()})  # pandas numbers unnamed columns
    chosen = as_settings(with_document_names(choices(settings), fields))
    documents = SettingFields(chosen, tuple(table.columns)).watch(_documents(table, fields, chosen, decimal))
    rows = cluster((document for document, _ in with_templates((one, None) for one in documents)), chosen)
    new = {"cluster": [row.cluster for row in rows], "representative": [row.representative for row in rows]}
    if hasattr(table, "iloc"):
        result: Frame = table.assign(**new).astype({"representative": bool})
    else:
        result = table.hstack(type(table)(new, schema={"cluster": str, "representative": bool}))
    return result


def _fields(table: Any, columns: dict[str, str]) -> Fields:
    if unknown := sorted(columns.keys() - Fields.__struct_fields__):
        raise InputError(f"there is no argument {unknown[0]!r}: columns are named by {Fields.__struct_fields__}")
    fields, names = Fields(**columns), tuple(table.columns)
    if len(set(names)) < len(names):
        raise InputError("two of the frame's columns have one name: rename one")
    if taken := [name for name in NEW_COLUMNS if name in names]:
        raise InputError(f"the frame has a column {taken[0]!r} already: rename or drop it")
    names += _nested_names(table, fields)
    found = match_fields(names, fields)[0]
    if missing := [name for part, name in columns.items() if name and part not in found]:
        raise InputError(no_such_field(repr(missing[0]), names))
    if not has_content_field(names, fields):
        raise InputError(f'{no_content_field(fields, names)}; name it, as in text="body"')
    return fields


def _nested_names(table: Any, fields: Fields) -> tuple[str, ...]:
    """Those of the fields whose dots lead into a column of objects."""
    columns = set(map(loose_name, table.columns))
    return tuple(name for name in astuple(fields) if "." in name and loose_name(name.partition(".")[0]) in columns)


def _documents(table: Any, fields: Fields, settings: Settings, decimal: DecimalMark) -> Iterator[Document]:
    records = partial(_records, table, fields, settings)
    dates = match_fields((*table.columns, *_nested_names(table, fields)), fields)[0].get("published")
    order = agreed_order(record.get(dates) for record in records()) if dates else ""
    numbers = Columns(records, warnings.warn, decimal, [settings.prefer_by.removeprefix("-")])
    for row, record in enumerate(records()):
        try:
            document = to_document(record, fields, str(row), order)
            yield replace(document, extra=numbers.respelled(document.extra)) if settings.prefer_by else document
        except InputError as error:
            raise InputError(f"row {row}: {error}") from None


def _records(table: Any, fields: Fields, settings: Settings) -> Iterator[dict[str, Any]]:
    """Only the columns that clustering reads are converted: others may be large, as embeddings are."""
    parts, others = match_fields(tuple(table.columns), fields)
    named = [loose_name(name) for name in (*settings.distinct, settings.prefer_by.removeprefix("-"))]
    named += map(loose_name, _nested_names(table, fields))
    wanted = {*named, *(name.partition(".")[0] for name in named)}  # a dot may lead into a column of objects
    names = [*dict.fromkeys(parts.values()), *(name for name in others if loose_name(name) in wanted)]
    for start in range(0, len(table), ROWS_AT_ONCE):
        piece = getattr(table, "iloc", table)[start : start + ROWS_AT_ONCE]
        for cells in zip(*(_values(piece[name]) for name in names), strict=True):
            yield lifted(dict(zip(names, cells, strict=True)), fields)


def _values(column: Any) -> list[Any]:
    """Python's own values, with None for each of pandas' kinds of missing value, and lists for its arrays."""
    if not hasattr(column, "isna"):
        return list(column.to_list())
    cells = zip(column.tolist(), column.isna().tolist(), strict=True)
    return [None if missing else value.tolist() if hasattr(value, "tolist") else value for value, missing in cells]
