"""What a store's catalog holds for each document."""

import msgspec

from onefold.dedup_core.clusters.membership import Placement, cluster_name
from onefold.dedup_core.document import Document
from onefold.dedup_core.fingerprint.layout import keys_of
from onefold.dedup_core.method_settings import MethodSettings
from onefold.dedup_core.methods.segments import window_hashes
from onefold.dedup_core.methods.sentences import sentence_hashes


def story_id(id: str, story: int) -> str:
    """Tells apart the unrelated texts that one document has had."""
    return cluster_name(f"{id}\n{story}" if story else id)


class Entry(msgspec.Struct, frozen=True, kw_only=True, omit_defaults=True, gc=False):
    """All that a store knows of a document but its text: small enough to fetch by the thousand."""

    id: str
    url: str
    title: str
    site: str
    published: str
    crawled: str  # the instant, in UTC, at which it was first stored; only the day, if that was before format 3
    changed: str = ""  # the same for its present content
    page_type: str = ""
    language: str = ""
    content: str  # a hash of the whole Document, so that an unchanged re-crawl writes nothing
    story: int = 0  # how many unrelated texts were stored under this id before this one
    sort_key: int = msgspec.field(name="rank")  # 63 bits, unique; longer texts sort first and are judged first
    fingerprint: bytes  # `dedup_core.fingerprint.layout.keys_of` reads its look-up keys
    missing: bool = False  # its address answers 404

    # What the judge found. `placement.cluster` is the id of the cluster that search shows.
    placement: Placement
    group: str = ""  # the `own_id` of the core that it was placed under; empty for a core
    doubt: float = 0.0  # how much a person's answer on `placement.nearest` is worth; 0 if it needs no review

    # Its cluster, after corrections.
    head: bool = True  # true of exactly one member of each cluster, so that clusters can be counted without grouping
    named_in: int = 0  # the round in which its cluster's id was made: where clusters join, the older id stays
    former: str = ""  # the id that its cluster lost in a person's merge, and gets back if that is undone
    corrected: tuple[str, ...] = ()  # on the core of a group that corrections divide: the members that they name
    pinned: bool = False
    order: str  # ASCII; in a cluster, the member with the smallest (order, id) is the representative

    @property
    def own_id(self) -> str:
        """The id of a cluster that this document founds."""
        return story_id(self.id, self.story)

    @property
    def group_id(self) -> str:
        """What a core and the documents under it have in common."""
        return self.group or self.own_id


class Record(msgspec.Struct, frozen=True, gc=False):
    """A document as it is written. Its hashes, all distinct and under 2**47, are derived when a store asks for them."""

    entry: Entry
    document: Document
    settings: MethodSettings
    indexed: bool = False  # whether the text index has this very document already

    @property
    def keys(self) -> list[int]:
        return keys_of(self.entry.fingerprint)

    @property
    def segments(self) -> list[int]:
        return window_hashes(self.document.text, self.settings)

    @property
    def sentences(self) -> list[int]:
        return sentence_hashes(self.document.text)
