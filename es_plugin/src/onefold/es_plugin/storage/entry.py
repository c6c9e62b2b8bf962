"""What a store holds for each document."""

from collections.abc import Sequence
from typing import Any

import msgspec

from onefold.dedup_core.clusters.membership import Placement
from onefold.dedup_core.document import Document


class Entry(msgspec.Struct, frozen=True, kw_only=True, omit_defaults=True, gc=False):
    """All that a store holds about a document but its text: small enough to fetch by the thousand."""

    id: str
    url: str
    title: str
    site: str
    published: str
    crawled: str  # the day, in UTC, on which it was first stored
    changed: str = ""  # the day, in UTC, on which it was first stored as it is now
    page_type: str = ""
    language: str = ""
    content: str  # a hash of the whole Document: an unchanged re-crawl writes nothing
    rank: int  # 63 bits, even, unique; longer texts have smaller ranks and are judged first
    fingerprint: bytes  # `dedup_core.fingerprint.layout.keys_of` reads its look-up keys
    placement: Placement  # as the method found it, but its `cluster` is the lasting id of the cluster that search shows
    group: str = ""  # names the core that the method placed it under; empty for a core
    alias: str = ""  # a cluster id that it once had alone, and that now leads to its cluster
    former: str = ""  # the id that its cluster lost in a person's merge, and gets back if that is undone
    named_in: int = 0  # the round of settling in which its cluster's id was made: where clusters join, the older stays
    joined_in: int = 0  # the round in which it took that id from other members; 0 if the id was made for it
    divided: bool = False  # whether corrections or distinct values bear on its group: its core and that core's members
    pinned: bool = False
    missing: bool = False  # its address answers 404
    doubt: float = 0.0  # the probability that the verdict on `placement.nearest` is wrong; 0 if it needs no review
    order: str  # ASCII; in a cluster, the member with the smallest (order, id) is the representative
    version: Any = None  # set by the store on reading: changes whenever the document or entry does


class Record(msgspec.Struct, frozen=True, gc=False):
    """A document as it is written."""

    entry: Entry
    document: Document
    keys: Sequence[int]  # distinct, under 2**47
    segments: Sequence[int]  # segment-window hashes, under 2**47
    sentences: Sequence[int]  # sentence hashes, under 2**47
