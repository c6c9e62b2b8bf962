"""Cuts a stream into batches of bounded size."""

from collections.abc import Callable, Iterable, Iterator
from typing import TypeVar

Item = TypeVar("Item")


def batches(
    items: Iterable[Item], size_of: Callable[[Item], int], full: int, most: int | None = None
) -> Iterator[list[Item]]:
    """A batch ends with the item that brings its size to `full`, or its count to `most`."""
    batch: list[Item] = []
    size = 0
    for item in items:
        batch.append(item)
        size += size_of(item)
        if size >= full or len(batch) == most:
            yield batch
            batch, size = [], 0
    if batch:
        yield batch
