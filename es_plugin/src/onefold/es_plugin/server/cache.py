"""Keeps what has been written or read, since a server is slow to unpack a source."""

from collections.abc import Hashable
from typing import Generic, TypeVar

from onefold.dedup_core.document import Document

DOCUMENT_OVERHEAD = 300  # characters, for its other fields

Value = TypeVar("Value")


def size_of(document: Document) -> int:
    """Roughly, in characters."""
    return len(document.text) + len(str(document.extra)) + DOCUMENT_OVERHEAD


class Cache(Generic[Value]):
    """For values under a hash or a version of their contents, which are never stale. Once full, it starts again."""

    def __init__(self, capacity: int) -> None:
        self._capacity, self._size = capacity, 0
        self._values: dict[Hashable, Value] = {}

    def get(self, key: Hashable) -> Value | None:
        return self._values.get(key)

    def add(self, key: Hashable, value: Value, size: int) -> None:
        if self._size > self._capacity:
            self._values, self._size = {}, 0
        if key not in self._values:
            self._values[key] = value
            self._size += size
