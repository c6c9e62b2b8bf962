"""Remembers the ids of a run, to tell a harmless repeat from two documents with one id."""

from collections import defaultdict
from struct import Struct

from onefold.dedup_core.document import Document

BUCKETS = 1 << 14  # ten million ids make buckets of 10 KB, which are still searched in microseconds

_PAIR = Struct("qq")


def details(document: Document) -> tuple[str, ...]:
    """All that tells two documents with one id and one text apart."""
    extra = repr(sorted(document.extra.items())) if document.extra else ""
    return document.title, document.url, document.published, document.canonical, document.next, extra


class SeenIds:
    """Holds 16 bytes a document, a tenth of what a dict would: hashes of the id and of the content."""

    def __init__(self) -> None:
        self._buckets: defaultdict[int, bytearray] = defaultdict(bytearray)

    def differs(self, document: Document) -> bool | None:
        """None for a new id; otherwise whether the first document with this id was a different one."""
        key = hash(document.id)
        pair = _PAIR.pack(key, hash((document.text, details(document))))
        bucket = self._buckets[key % BUCKETS]
        at = bucket.find(pair[:8])
        if at < 0:
            bucket += pair
            return None
        return not bucket.startswith(pair, at)
