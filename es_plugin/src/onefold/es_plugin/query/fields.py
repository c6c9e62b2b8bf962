"""The user's own fields as stores index them: each value is a string key that sorts as the value does.

So a filter is a range of keys, a facet counts keys, and a store needs no types. A change here is a new store format.
"""

import re
import struct
from collections.abc import Iterable, Iterator, Mapping
from decimal import Decimal
from typing import Any, NamedTuple

import msgspec
from xxhash import xxh3_64_hexdigest

from onefold.dedup_core.document import Document
from onefold.dedup_core.errors import InputError
from onefold.dedup_core.text.numbers import parse_number

LONGEST_VALUE = 200  # characters; a longer value is searched and filtered, but is no label for a facet
LONGEST_NAME = 200  # characters; a field with a longer name is only searched
MAX_VALUES = 1_000  # of one document; the rest are only searched
EXACT_DIGITS = 15  # a float holds no more, and longer runs of digits are identifiers

_LABEL = "\x01"  # in a key, parts what is compared from what is shown; it sorts before any character of a value
_AFTER_LABELS = "\x02"
_LAST = "\U0010ffff"
_BLANKS = re.compile(r"[\s\x00-\x1f]+")
# With any other unit a value stays text, or "5 kg" would equal "5 g". Without a currency, "5m" may be metres.
_UNIT = re.compile(r"(?!m$)[$€£¥₹]?(k|m|bn)? ?[$€£¥₹]?", re.IGNORECASE)
_MULTIPLES = {"": 1, "k": 10**3, "m": 10**6, "bn": 10**9}
_FILTER = re.compile(r"(.*?)(>=|<=|=)(.*)", re.DOTALL)


class Column(NamedTuple):
    """A field's numbers, or its other values. One field may have both."""

    field: str
    numeric: bool


class Value(NamedTuple):
    column: Column
    key: str  # compared by code point, which is also the order of UTF-8; it has no NUL, and at most 3,000 bytes


class Filter(NamedTuple):
    field: str
    operator: str  # =, >= or <=
    value: str
    number: float | None  # what the value reads as


class Range(NamedTuple):
    """The keys of a column from `low` to `high`, both included."""

    column: Column
    low: str
    high: str
    filters: tuple[Filter, ...] = ()  # as they were typed, for an index that keeps fields in its own way


def leaves(value: Any, name: str = "") -> Iterator[tuple[str, Any]]:
    """The strings, numbers and booleans in a JSON value. Dots lead into objects, and a list gives several values."""
    if isinstance(value, str | int | float):
        yield name, value
    elif isinstance(value, Mapping):
        for key, item in value.items():
            yield from leaves(item, f"{name}.{key}" if name else str(key))
    elif isinstance(value, list | tuple | set | frozenset):
        for item in value:
            yield from leaves(item, name)
    elif value is not None:
        yield from leaves(msgspec.to_builtins(value), name)  # such as a date: as the stored JSON has it


def field_values(document: Document) -> list[Value]:
    """The distinct values of `extra`, and the language and page type unless `extra` has fields of those names."""
    values: dict[Value, None] = {}
    for name, value in leaves({"language": document.language, "page_type": document.page_type} | document.extra):
        if (label := _label(value)) and len(name) <= LONGEST_NAME and name.isprintable():
            numeric, compared = _compared(value, label)
            values[Value(Column(name, numeric), compared + _LABEL + label * (len(label) <= LONGEST_VALUE))] = None
            if len(values) == MAX_VALUES:
                break
    return list(values)


def split_key(key: str) -> tuple[str, str]:
    """What equal values share, and the value as it was written, which is empty if it is too long to show."""
    compared, _, label = key.partition(_LABEL)
    return compared, label


def parse_filter(text: str, fields: Iterable[str] = ()) -> Filter:
    """A name among `fields` may hold an operator, or begin or end with a space."""
    known = [name for name in fields if text.startswith((f"{name}=", f"{name}>=", f"{name}<="))]
    field = max(known, key=len, default="")
    parts = _FILTER.fullmatch(text, len(field))
    if not parts or not (field := field or parts[1].strip()) or not (label := _label(parts[3])):
        raise InputError(f"the filter {text!r:.80} is not FIELD=VALUE, FIELD>=VALUE or FIELD<=VALUE: write it so")
    return Filter(field, parts[2], label, _number(label))


def range_of(filter: Filter, *, as_text: bool = False) -> Range:
    """With `as_text`, a number is compared as text, as `date>=2026` must be."""
    numeric, compared = (False, _text_key(filter.value)) if as_text else _compared(filter.value, filter.value)
    column = Column(filter.field, numeric)
    if filter.operator == ">=":
        return Range(column, compared, _LAST, (filter,))
    if filter.operator == "<=":
        # A day includes its times: "2026-03-01T08:30" is not after "2026-03-01".
        return Range(column, "", compared + (_AFTER_LABELS if numeric else _LAST), (filter,))
    return Range(column, compared, compared + _AFTER_LABELS, (filter,))


def _label(value: str | float) -> str:
    if isinstance(value, str):
        return _BLANKS.sub(" ", value).strip()
    return "" if value != value else str(value).lower()  # NaN is a frame's empty cell


def _compared(value: str | float, label: str) -> tuple[bool, str]:
    """Whether it is a number, and a string that sorts as it does. Case does not count."""
    number = value if isinstance(value, float) else _number(label)
    if number is not None:
        # A float's bits sort as it does once a positive one has its sign set, and a negative one is inverted.
        (bits,) = struct.unpack(">Q", struct.pack(">d", number + 0.0))
        return True, f"{bits ^ (2**64 - 1 if number < 0 else 2**63):016x}"
    return False, _text_key(label)


def _number(label: str) -> float | None:
    number = parse_number(label)
    if not number or not (unit := _UNIT.fullmatch(number.unit)):
        return None
    is_code = len(number.whole) > EXACT_DIGITS or (len(number.whole) > 1 and number.whole.startswith("0"))  # "007"
    return None if is_code else float(Decimal(repr(number.value)) * _MULTIPLES[(unit[1] or "").lower()])


def _text_key(label: str) -> str:
    folded = label.casefold()
    return folded if len(folded) <= LONGEST_VALUE else folded[:LONGEST_VALUE] + xxh3_64_hexdigest(folded.encode())
