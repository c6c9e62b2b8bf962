"""Loads any number of documents into a store, in flat memory."""

from collections import Counter
from collections.abc import Callable, Iterable

import msgspec

from onefold.dedup_core.batches import batches
from onefold.dedup_core.document import Document
from onefold.es_plugin.addresses import on_server
from onefold.es_plugin.collection import Collection
from onefold.es_plugin.results import Added

BATCH_DOCUMENTS = 8000  # bounds memory where texts are short
BATCH_CHARACTERS = 2_000_000  # bounds memory; the embedded store is no faster with more
SERVER_BATCH_CHARACTERS = 10_000_000  # each batch ends in a refresh, and small segments must soon be merged
SETTLE_EVERY = 250_000  # documents; rare, as later arrivals have some judged again, yet a long load gets searchable


class Indexed(msgspec.Struct, frozen=True):
    """How many documents were written, found already stored as they are, dropped as copies, and refused."""

    stored: int = 0
    unchanged: int = 0
    dropped: int = 0
    rejected: int = 0


def index_documents(
    collection: Collection,
    documents: Iterable[Document],
    *,
    drop_copies: bool = False,
    on_rejected: Callable[[Added], object] | None = None,
    on_settling: Callable[[int], object] | None = None,
) -> Indexed:
    """Store the documents and settle their clusters. After a crash, the same call finishes the work."""
    counts: Counter[str] = Counter()
    unsettled = 0
    characters = SERVER_BATCH_CHARACTERS if on_server(collection.store.address) else BATCH_CHARACTERS
    for batch in batches(documents, _size, characters, BATCH_DOCUMENTS):
        for added in collection.add(batch, judge=False, drop_copies=drop_copies):
            counts[_outcome(added)] += 1
            if added.rejected and on_rejected:
                on_rejected(added)
        unsettled += len(batch)
        if unsettled >= SETTLE_EVERY:
            collection.settle(on_settling)
            unsettled = 0
    collection.settle(on_settling)
    return Indexed(**counts)


def _outcome(added: Added) -> str:
    if added.rejected:
        return "rejected"
    return "dropped" if added.dropped_for else "unchanged" if added.unchanged else "stored"


def _size(document: Document) -> int:
    return len(document.text) + len(document.url) + len(document.title) + len(str(document.extra))
