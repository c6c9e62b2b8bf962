"""Cuts a stream of documents into batches of bounded size."""

from collections.abc import Callable, Iterable, Iterator

from onefold.dedup_core.document import Document


def batches(
    documents: Iterable[Document], size_of: Callable[[Document], int], full: int, most: int | None = None
) -> Iterator[list[Document]]:
    """A batch ends with the document that brings its size to `full`, or its count to `most`."""
    batch: list[Document] = []
    size = 0
    for document in documents:
        batch.append(document)
        size += size_of(document)
        if size >= full or len(batch) == most:
            yield batch
            batch, size = [], 0
    if batch:
        yield batch
