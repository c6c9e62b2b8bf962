"""What a store remembers of documents that have left it."""

from collections.abc import Iterable, Mapping, Sequence

import msgspec

from onefold.dedup_core.document import Document
from onefold.es_plugin.storage.encoding import as_json
from onefold.es_plugin.storage.entry import Entry
from onefold.es_plugin.storage.protocol import Store

_REMOVED = "removed"
_DELETED = "deleted"


class Removed(msgspec.Struct, frozen=True):
    """What a document gets back if it returns."""

    cluster: str
    named_in: int
    crawled: str

    @classmethod
    def of(cls, entry: Entry) -> "Removed":
        return cls(entry.placement.cluster, entry.named_in, entry.crawled)


def write_removed(store: Store, removed: Mapping[str, Removed]) -> None:
    if removed:
        store.add_notes(_REMOVED, {name: as_json(trace) for name, trace in removed.items()})


def read_removed(store: Store, ids: Sequence[str]) -> dict[str, Removed]:
    notes = store.read_notes(_REMOVED, ids) if ids else {}
    return {name: msgspec.json.decode(note, type=Removed) for name, note in notes.items()}


def keep_deleted(store: Store, documents: Iterable[Document]) -> None:
    """Keep documents that a person deleted, for `undo`."""
    if notes := {document.id: as_json(document) for document in documents}:
        store.add_notes(_DELETED, notes)


def read_deleted(store: Store, ids: Sequence[str]) -> dict[str, Document]:
    notes = store.read_notes(_DELETED, ids) if ids else {}
    return {name: msgspec.json.decode(note, type=Document) for name, note in notes.items()}


def erase_deleted(store: Store, ids: Sequence[str]) -> None:
    if ids:
        store.remove_notes(_DELETED, ids)
