"""Remembers the ids of a run, to tell a harmless repeat from two documents with one id."""

from collections import defaultdict
from struct import Struct

from onefold.dedup_core.document import Document

BUCKETS = 1 << 14  # ten million ids make buckets of 10 KB, which are still searched in microseconds

_WORD = Struct("q")


class SeenIds:
    """Holds 16 bytes a document, a tenth of what a dict would: hashes of the id and of the content."""

    def __init__(self) -> None:
        self._buckets: defaultdict[int, bytearray] = defaultdict(bytearray)

    def differs(self, document: Document) -> bool | None:
        """None for a new id; otherwise whether the first document with this id had another text, title or URL."""
        key = _WORD.pack(hash(document.id))
        content = _WORD.pack(hash((document.text, document.title, document.url)))
        bucket = self._buckets[hash(document.id) % BUCKETS]
        at = bucket.find(key)
        if at < 0:
            bucket += key + content
            return None
        return not bucket.startswith(content, at + len(key))
