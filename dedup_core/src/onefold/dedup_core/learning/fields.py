"""Finds where two documents differ in the user's own fields."""

from collections.abc import Iterator, Mapping
from itertools import islice
from typing import Any

from onefold.dedup_core.document import Document
from onefold.dedup_core.fingerprint.fields import identity, value_of

MOST_FIELDS = 100  # of one document


def own_fields(document: Document) -> dict[str, Any]:
    """The values of `Document.extra` by name. Those of nested objects have dots in their names, as in `offer.sku`."""
    return dict(islice(_leaves(document.extra, ""), MOST_FIELDS))


def _leaves(fields: Mapping[str, Any], prefix: str) -> Iterator[tuple[str, Any]]:
    for name, value in fields.items():
        if isinstance(value, dict):
            yield from _leaves(value, f"{prefix}{name}.")
        elif identity(value):
            yield f"{prefix}{name}", value


def differs(first: Document, second: Document, field: str) -> bool:
    """As for the setting `distinct`: both have a value, and not the same one."""
    one, other = identity(value_of(first, field)), identity(value_of(second, field))
    return bool(one and other) and one != other


def agrees(first: Document, second: Document, field: str) -> bool:
    """Both have a value, and the same one."""
    return identity(value_of(first, field)) == identity(value_of(second, field)) != 0


def differing_fields(first: Document, second: Document) -> list[str]:
    return sorted(name for name in own_fields(first) if differs(first, second, name))
