"""Remembers the ids of a run, to tell a harmless repeat from two documents with one id."""

from collections import defaultdict
from struct import Struct

import msgspec

from onefold.dedup_core.document import Document

BUCKETS = 1 << 14  # ten million ids make buckets of 10 KB, which are still searched in microseconds

_PAIR = Struct("qq")
_SORTED = msgspec.json.Encoder(order="sorted")


class SeenIds:
    """Holds 16 bytes an id, a tenth of what a dict would: its hash, and one number."""

    def __init__(self) -> None:
        self._buckets: defaultdict[int, bytearray] = defaultdict(bytearray)

    def differs(self, document: Document) -> bool | None:
        """None for a new id; otherwise whether the first document with this id was a different one."""
        key = hash(document.id)
        details = document.text, document.title, document.url, document.published, document.canonical, document.next
        pair = _PAIR.pack(key, hash((details, _SORTED.encode(document.extra)) if document.extra else details))
        bucket = self._buckets[key % BUCKETS]
        at = bucket.find(pair[:8])
        if at < 0:
            bucket += pair
            return None
        return not bucket.startswith(pair, at)

    def __contains__(self, name: str) -> bool:
        key = hash(name)
        return _PAIR.pack(key, 0)[:8] in self._buckets[key % BUCKETS]

    def count(self, name: str) -> int:
        """How many times this name has been counted, this time included."""
        key = hash(name)
        bucket = self._buckets[key % BUCKETS]
        at = bucket.find(_PAIR.pack(key, 0)[:8])
        if at < 0:
            bucket += _PAIR.pack(key, 1)
            return 1
        count: int = _PAIR.unpack_from(bucket, at)[1] + 1
        _PAIR.pack_into(bucket, at, key, count)
        return count
