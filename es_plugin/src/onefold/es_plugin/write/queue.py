"""The queue of documents that await judging, as one transaction sees it."""

from collections.abc import Iterable, Sequence

from onefold.es_plugin.storage.protocol import QueueItem, Store

_LAST_RANK = 2**63


class Queue:
    """A document's place depends on those that rank before it, so a transaction judges all up to some rank, or none.

    Items beyond that rank are committed, and wait for a later transaction.
    """

    def __init__(self, store: Store) -> None:
        self._store = store
        self._items: dict[int, bool] = {}  # `QueueItem.arrived`, by rank
        self._horizon = -1
        self.loaded: set[int] = set()  # the ranks that came from the store's queue

    @property
    def is_whole(self) -> bool:
        """Whether the transaction has taken on all that the store had queued."""
        return self._horizon == _LAST_RANK

    def load(self, limit: int) -> None:
        """Take on the first `limit` items of the store's queue."""
        items = self._store.queue(limit + 1)
        self._horizon = items.pop().rank - 1 if len(items) > limit else _LAST_RANK
        self._items |= {item.rank: item.arrived for item in items}
        self.loaded = {item.rank for item in items}

    def add(self, ranks: Iterable[int], *, arrived: bool = False) -> None:
        for rank in ranks:
            self._items[rank] = arrived or self._items.get(rank, False)

    def take(self) -> list[QueueItem]:
        """Remove the items that are due in this transaction."""
        due = sorted(rank for rank in self._items if rank <= self._horizon)
        return [QueueItem(rank, self._items.pop(rank)) for rank in due]

    def among(self, ranks: Sequence[int]) -> set[int]:
        later = [rank for rank in ranks if rank > self._horizon]
        return (self._items.keys() & ranks) | (self._store.queued_among(later) if later else set())

    def added(self) -> list[QueueItem]:
        return [QueueItem(*item) for item in self._items.items()]

    def removed(self) -> list[int]:
        return sorted(self.loaded - self._items.keys())
