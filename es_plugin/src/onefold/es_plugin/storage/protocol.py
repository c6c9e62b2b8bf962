"""What ingest needs from a store. Judging is written once, above this interface, in `ingest`."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any, Literal, NamedTuple, Protocol

import msgspec

from onefold.dedup_core.document import Document
from onefold.dedup_core.errors import StoreUnavailableError
from onefold.es_plugin.storage.backend import Backend
from onefold.es_plugin.storage.entry import Entry, Record

FORMAT_VERSION = 2

Lookup = Literal["id", "url", "rank", "cluster", "group", "alias", "cores"]


def tries() -> Iterator[None]:
    """For a loop that reads, writes on condition, and returns once nothing was overtaken."""
    yield from [None] * 8
    raise StoreUnavailableError("other processes keep changing the same documents: try again")


class Rejection(msgspec.Struct, frozen=True):
    """A document that the store will never take."""

    id: str
    reason: str


class Work(NamedTuple):
    """Marks that await judging, and the store's receipt for them. A mark is a rank, or for a second look, rank + 1."""

    ranks: Sequence[int]
    receipt: Any


class Store(Protocol):
    """Several processes may write at once. A write is durable, and seen by every reader, when its method returns.

    On a server, marks and lists of notes may take a second more to reach a process that only searches.

    Failures are `StoreUnavailableError` where a later try may work, else `StoreError`. One thread uses a store at a
    time, though not always the same thread.
    """

    @property
    def address(self) -> str:
        """Where the store is, fit to show: it holds no credentials."""

    def meta(self, initial: Mapping[str, Any] | None = None) -> dict[str, Any]:
        """The store's JSON record of its settings. A store that has none takes `initial`, if given; first one wins."""

    def set_meta(self, meta: Mapping[str, Any]) -> None: ...

    def put(self, records: Sequence[Record], marks: Sequence[int]) -> list[Rejection]:
        """Add documents, or replace them by id, and mark `marks` unsettled.

        A record whose entry has a `version` is written only if that still matches, and else left out.

        No crash leaves a document written without the marks, and marks that another process clears before the
        documents are visible are set again. The same holds for `delete` and `commit`.
        """

    def delete(self, ids: Sequence[str], marks: Sequence[int]) -> None: ...

    def commit(self, entries: Sequence[Entry], marks: Sequence[int], done: Work | None = None) -> list[str]:
        """Write each entry, but not its fingerprint, where `version` still matches; set `marks`; clear `done`.

        Only the marks that `done` was read from are cleared: one set since, or in this call, stays. Returns the ids
        that had changed or gone meanwhile.
        """

    def unsettled(self, limit: int) -> Work:
        """About `limit` marked ranks, smallest first as far as is cheap. Some may belong to no document any more."""

    def outside_writes(self) -> int:
        """A number that changes when another object than this one writes documents, entries or marks."""

    def postings(self, keys: Sequence[int], limit: int, lone: bool = False) -> tuple[Sequence[int], Sequence[int]]:
        """Parallel (keys, ranks), in any order: for each key, at least the `limit` smallest ranks that have it.

        Unless `lone`, a key that only one document has may be left out: a stored document knows its own keys.
        """

    def entries(self, by: Lookup, values: Sequence[str] | Sequence[int]) -> list[Entry]:
        """Every entry whose id, URL, rank, cluster, group or alias is among `values`, in any order.

        "cores" gives those entries of the clusters in `values` whose `group` is empty.
        """

    def cluster_sizes(self, clusters: Sequence[str]) -> dict[str, int]:
        """The number of members, for those of these ids that a cluster has now."""

    def documents(self, ids: Sequence[str]) -> dict[str, Document]:
        """The stored documents by id; unknown ids are left out."""

    def urls(self, site: str) -> Iterator[str]:
        """Stream the URLs of the documents whose `Entry.site` is `site`, in any order. A URL may repeat."""

    def scan(self, by: Literal["rank", "cluster"]) -> Iterator[Entry]:
        """Stream every entry, by rank, or by (cluster, order, id). The caller may write while it reads."""

    def count(self) -> int:
        """The number of documents."""

    def add_notes(self, kind: str, notes: Mapping[str, str]) -> None:
        """Keep texts beside the documents, by key, in place of any before. A `kind` is one word that names a table."""

    def add_note_once(self, kind: str, key: str, note: str) -> str:
        """Keep the note unless the key has one, and return the one that it has: of several writers, the first wins."""

    def read_notes(self, kind: str, keys: Sequence[str]) -> dict[str, str]:
        """By key; unknown keys are left out."""

    def notes(self, kind: str, prefix: str = "") -> Iterator[tuple[str, str]]:
        """Stream the (key, note) pairs whose keys begin with `prefix`, in the order of the keys' first 400 bytes."""

    def remove_notes(self, kind: str, keys: Sequence[str]) -> None: ...

    def backend(self) -> Backend:
        """The store's side of searching."""

    def close(self) -> None: ...
