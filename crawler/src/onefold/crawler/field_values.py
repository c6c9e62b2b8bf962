"""Turns the values in users' records, of whatever type, into text and JSON."""

import math
from collections.abc import Mapping
from datetime import date
from decimal import Decimal
from reprlib import repr as brief
from typing import Any

from onefold.dedup_core.errors import InputError

MAX_VALUE_DEPTH = 64  # lists and objects within one another in a kept field; JSON libraries give up at a few hundred


def clean(text: str) -> str:
    """The text without NUL, which ends a string in SQLite. Every character keeps its position."""
    return text.replace("\0", " ")


def is_missing(value: Any) -> bool:
    """Tables and data frames mark an empty cell with NaN."""
    return value is None or (isinstance(value, float) and math.isnan(value))


def first_value(value: Any) -> Any:
    """Scrapy's item loaders put every value in a list."""
    return next((item for item in value if item is not None), None) if isinstance(value, list | tuple) else value


def further_values(value: Any) -> list[Any]:
    """The values of a list that `first_value` leaves out."""
    if not isinstance(value, list | tuple) or not is_text(value):
        return []
    first = first_value(value)
    return [item for item in value if item not in (None, "", first)]


def is_text(value: Any) -> bool:
    items = value if isinstance(value, list | tuple) else [value]
    return not any(isinstance(item, Mapping | list | tuple | bool) for item in items)


def text_of(value: Any, name: str, joint: str) -> str:
    if isinstance(value, str):
        return clean(value if type(value) is str else "".join(value))  # a subclass may not be written as JSON
    if not is_text(value):
        first = value[0] if isinstance(value, list | tuple) else value
        if isinstance(first, Mapping) and first:  # without the values, so that all such records are one problem
            inner = ", ".join(brief(f"{name}.{key}") for key in first)
            raise InputError(f"field {name!r} holds objects, not text: name a field in them, of {inner}")
        raise InputError(f"field {name!r} holds {brief(value)}: give text, a number or a list of texts")
    if isinstance(value, list | tuple):
        return joint.join(text_of(item, name, joint) for item in value if item is not None)
    plain = json_value(value)
    return "" if plain is None else str(int(plain) if isinstance(plain, float) and plain.is_integer() else plain)


def json_value(value: Any, depth: int = MAX_VALUE_DEPTH) -> Any:
    if value is None or isinstance(value, int):
        return value
    if isinstance(value, Decimal) and value.is_finite() and value == value.to_integral_value():
        return int(value)
    if isinstance(value, float | Decimal):
        return float(value) if math.isfinite(value) else None
    if isinstance(value, bytes):
        return clean(value.decode(errors="replace"))
    if isinstance(value, date):
        return value.isoformat()
    if not isinstance(value, Mapping | list | tuple | set | frozenset):
        return clean(str(value))
    if not depth:
        raise InputError(f"a field is nested more than {MAX_VALUE_DEPTH} deep, which is the limit: flatten it")
    if isinstance(value, Mapping):
        return {clean(str(key)): json_value(item, depth - 1) for key, item in value.items()}
    if type(value) is list and set(map(type, value)) == {float} and math.isfinite(sum(value)):
        return value  # such as an embedding, which is slow to go through number by number
    items = sorted(value, key=str) if isinstance(value, set | frozenset) else value
    return [json_value(item, depth - 1) for item in items]
