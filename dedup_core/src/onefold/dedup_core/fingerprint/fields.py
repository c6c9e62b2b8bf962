"""A user's own fields as numbers that a fingerprint can hold: to tell documents apart, and to put them in order."""

import re
import struct
from functools import reduce
from typing import Any

from xxhash import xxh3_64_intdigest

from onefold.dedup_core.document import Document, loose_name
from onefold.dedup_core.text.folding import fold_letters
from onefold.dedup_core.text.numbers import parse_number
from onefold.dedup_core.urls import site_of

_DOCUMENT_FIELDS = frozenset(Document.__struct_fields__) - {"extra", "outline", "draft"}
_DATE = re.compile(r"\d{4}-\d\d(?:-\d\d(?:[T ].*)?)?")
_SIGN_BIT = 1 << 63
_LAST = (1 << 64) - 1
_LETTERS_IN_ORDER = 8


def _member(fields: Any, name: str) -> Any:
    if not isinstance(fields, dict):
        return None
    if name in fields:
        return fields[name]
    return next((value for key, value in fields.items() if loose_name(key) == loose_name(name)), None)


def value_of(document: Document, field: str) -> Any:
    """The field's value, or None. Dots lead into nested objects. Case and spaces around a name do not matter."""
    if (value := _member(document.extra, field)) is not None:
        return value
    if loose_name(field) in _DOCUMENT_FIELDS:
        return getattr(document, loose_name(field))
    if loose_name(field) == "site":
        return site_of(document.url)
    return reduce(_member, field.split("."), document.extra)


def _spelling(value: Any) -> str:
    """Equal for values that differ only in case, spacing, the order of a list, or in being a number or its text."""
    if isinstance(value, dict):
        value = [f"{name}={spelled}" for name, item in value.items() if (spelled := _spelling(item))]
    if isinstance(value, list | tuple):
        return "|".join(sorted(set(filter(None, map(_spelling, value)))))
    if isinstance(value, float) and value.is_integer():
        value = int(value)
    return "" if value is None else " ".join(str(value).casefold().split())


def identity(value: Any) -> int:
    """A hash of 32 bits; 0 stands for no value."""
    spelling = _spelling(value)
    return xxh3_64_intdigest(spelling.encode()) % 0xFFFFFFFF + 1 if spelling else 0


def _number(value: Any) -> float | None:
    if isinstance(value, int | float):
        return float(max(min(value, 1e308), -1e308))
    text = str(value).strip()
    if _DATE.fullmatch(text):
        return float("".join(filter(str.isdigit, text[:19])).ljust(14, "0"))
    return number.value if (number := parse_number(text)) else None


def sort_key(value: Any, *, descending: bool) -> int:
    """64 bits that sort as numbers, amounts and ISO dates do, and other text by its start. No value comes last."""
    if not (spelling := _spelling(value)):
        return _LAST
    if (number := _number(value)) is None:
        key = int.from_bytes(fold_letters(spelling).encode()[:_LETTERS_IN_ORDER].ljust(_LETTERS_IN_ORDER, b"\0"))
    else:
        bits = int.from_bytes(struct.pack(">d", number + 0.0))
        key = _LAST - bits if bits & _SIGN_BIT else bits | _SIGN_BIT
    # Text comes after all numbers, in either direction: "on request" is neither the lowest price nor the highest.
    return ((_LAST - key if descending else key) >> 2) + (number is None) * _SIGN_BIT
