"""What a store remembers of documents that have left it."""

from collections.abc import Sequence

import msgspec

from onefold.dedup_core.document import Document
from onefold.dedup_core.fingerprint import layout
from onefold.dedup_core.fingerprint.edits import is_edit
from onefold.dedup_core.fingerprint.stored import digest
from onefold.es_plugin.storage.entry import Entry
from onefold.es_plugin.storage.protocol import Reader

TOMBSTONES = "removed"  # the table of each `Tombstone`, by its document's id
DELETED = "deleted"  # of each whole document that a person deleted, kept for `undo`
DELETED_TEXTS = "deleted_text"  # of the deleted documents' ids that were made from their fields, by `text_key`


def is_same_story(old: bytes, new: bytes) -> bool:
    """For the fingerprints of two texts under one id. Any text may fill a document that was empty."""
    return not layout.word(old, layout.SIZE) or is_edit(old, new)


class Tombstone(msgspec.Struct, frozen=True, omit_defaults=True):
    """What a document gets back if it returns with the same story."""

    cluster: str
    named_in: int
    crawled: str
    story: int = 0
    fingerprint: bytes = b""
    digest: int = 0  # of the folded text: all that is kept of an erased one
    content: str = ""  # with `changed`: a document that returns with this content has not changed since then
    changed: str = ""
    former: str = ""
    missing: bool = False

    @classmethod
    def of(cls, entry: Entry, *, erase: bool = False) -> "Tombstone":
        fingerprint = b"" if erase else entry.fingerprint
        return cls(
            entry.placement.cluster, entry.named_in, entry.crawled, entry.story, fingerprint, digest(entry.fingerprint)
        )

    def has_story_of(self, entry: "Entry | Tombstone") -> bool:
        """An erased text is known only if it comes back as it was. A migration's tombstone takes any text."""
        if self.fingerprint:
            return is_same_story(self.fingerprint, entry.fingerprint)
        return self.digest in (0, digest(entry.fingerprint))


def read_tombstones(store: Reader, ids: Sequence[str]) -> dict[str, Tombstone]:
    rows = store.read_rows(TOMBSTONES, ids) if ids else {}
    return {name: msgspec.json.decode(row, type=Tombstone) for name, row in rows.items()}


def read_deleted(store: Reader, ids: Sequence[str]) -> dict[str, Document]:
    rows = store.read_rows(DELETED, ids) if ids else {}
    return {name: msgspec.json.decode(row, type=Document) for name, row in rows.items()}
