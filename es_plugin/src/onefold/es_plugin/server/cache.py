"""Keeps what a writer has written or read, since a server is slow to unpack a source."""

from collections.abc import Hashable
from typing import Generic, TypeVar

Value = TypeVar("Value")


class Cache(Generic[Value]):
    """For values under a hash of their contents, which are never stale. Once it is full, it starts again."""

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
