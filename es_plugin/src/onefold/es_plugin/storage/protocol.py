"""What the write path needs from a store: batched reads, and one write that commits a whole transaction.

A store has two parts. The *catalog* holds an entry for each document, the queue, and key-value tables. The *text index*
holds the documents and matches queries.
"""

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import AbstractContextManager
from typing import Any, Literal, Protocol

import msgspec
from numpy.typing import ArrayLike

from onefold.dedup_core.document import Document
from onefold.es_plugin.storage.backend import Backend
from onefold.es_plugin.storage.entry import Entry, Record

FORMAT_VERSION = 3

Lookup = Literal["id", "url", "sort_key", "cluster", "group"]
RowKey = tuple[str, str]  # a table, and a key in it


class Rejection(msgspec.Struct, frozen=True):
    """A document that the store will never take."""

    id: str
    reason: str


class QueueItem(msgspec.Struct, frozen=True, gc=False):
    """A document that awaits judging. It may have been removed since."""

    sort_key: int
    arrived: bool = False  # its text is new, so its neighbours are judged again too


class Changes(msgspec.Struct, frozen=True, kw_only=True):
    """All that one transaction writes. No document is in two of `records`, `updated` and `deleted`."""

    records: Sequence[Record] = ()  # added, or replaced by id
    updated: Sequence[Entry] = ()  # with the text and the fingerprint that they had
    relabelled: Sequence[Entry] = ()  # those that the text index has, and must treat differently now
    deleted: Sequence[str] = ()
    rows: Mapping[RowKey, str] = {}
    deleted_rows: Mapping[RowKey, str] = {}  # each with the id of a document: if that is rejected, the row stays
    keepers: Sequence[str] = ()  # the documents whose dropped copies change among those rows
    queued: Sequence[QueueItem] = ()
    dequeued: Sequence[int] = ()  # sort keys that are not in `queued`
    recovered: bool = False  # whether this finishes the documents that `Store.interrupted` gave
    meta: Mapping[str, Any] | None = None  # in place of the store's

    def rows_to_delete(self, rejections: Sequence[Rejection]) -> list[RowKey]:
        rejected = {rejection.id for rejection in rejections}
        return [row for row, document in self.deleted_rows.items() if document not in rejected]


Commit = Callable[[Changes], list[Rejection]]


class Reader(Protocol):
    """What a store and a transaction on it both answer."""

    def entries(self, by: Lookup, values: Sequence[str] | Sequence[int]) -> list[Entry]:
        """Every entry whose id, URL, sort key, cluster or group is among `values`, in any order."""

    def cluster_sizes(self, clusters: Sequence[str]) -> dict[str, int]:
        """The number of members, for those of these ids that a cluster has now."""

    def documents(self, ids: Sequence[str]) -> dict[str, Document]:
        """The stored documents by id; unknown ids are left out."""

    def postings(self, keys: ArrayLike, limit: int, lone: bool = False) -> tuple[ArrayLike, ArrayLike]:
        """Parallel (keys, sort keys), in any order: for each key, at least the `limit` smallest sort keys that have it.

        Unless `lone`, a key that only one document has may be left out: a stored document knows its own keys.
        """

    def queued_among(self, sort_keys: Sequence[int]) -> set[int]:
        """Those that await judging."""

    def read_rows(self, table: str, keys: Sequence[str]) -> dict[str, str]:
        """By key; unknown keys are left out."""

    def rows(self, table: str, prefix: str = "") -> Iterator[tuple[str, str]]:
        """Stream the (key, value) pairs whose keys begin with `prefix`, in the order of the keys' first 400 bytes."""


class Store(Reader, Protocol):
    """Any number of processes may use a store. Readers never wait, and writers take turns.

    Failures are `StoreUnavailableError` where a later try may work, else `StoreError`. One thread writes through a
    store object at a time, though not always the same thread.
    """

    @property
    def address(self) -> str:
        """Where the store is, fit to show: it holds no credentials."""

    def meta(self) -> dict[str, Any]:
        """The store's JSON record of its settings; empty if it has none yet."""

    def writing(self) -> AbstractContextManager[Commit]:
        """Wait for the writers' lock, and give a function that may be called once. Reads go on as usual meanwhile.

        The changes are durable, and seen by every reader, when the block has ended. If a store cannot write them all
        or none, a crash leaves the ids of all the documents concerned in `interrupted`.
        """

    def interrupted(self) -> list[str]:
        """Some of the documents whose entries may disagree with the text index, since a commit was cut short."""

    def queue(self, limit: int) -> list[QueueItem]:
        """The first `limit` items, by sort key."""

    def unreadable(self, ids: Sequence[str]) -> set[str]:
        """Those that have entries, but whose texts are damaged or gone. Adding them again mends that."""

    def urls(self, site: str) -> Iterator[str]:
        """The URLs of the documents whose `Entry.site` is `site`, in any order. A URL may repeat."""

    def scan(self, by: Literal["any", "cluster"]) -> Iterator[Entry]:
        """Stream every entry: in any order, or by (cluster, order, id) and then perhaps without its fingerprint.

        The caller may write while it reads.
        """

    def count(self) -> int:
        """The number of documents."""

    def write_rows(self, table: str, rows: Mapping[str, str]) -> None:
        """Write rows outside any transaction, in place of those with the same keys. A table's name is one word."""

    def delete_rows(self, table: str, keys: Sequence[str]) -> None: ...

    def for_reader(self) -> "Store":
        """What this user may be shown: the store, or a view of it without the documents that its server hides.

        Whatever shows entries or rows to a person reads them from here, and asks again each time.
        """

    def backend(self) -> Backend:
        """The store's side of searching."""

    def scrub(self) -> None:
        """Leave nothing of what was deleted or replaced in the store's files, as far as that is up to the client."""

    def close(self) -> None: ...
