"""The queue of documents that await judging, as one transaction sees it."""

from collections.abc import Iterable, Sequence

from onefold.es_plugin.storage.protocol import QueueItem, Store

_LAST_SORT_KEY = 2**63


class Queue:
    """A document's place depends on those sorted before it, so a transaction judges all up to some sort key, or none.

    Items beyond that sort key are committed, and wait for a later transaction.
    """

    def __init__(self, store: Store) -> None:
        self._store = store
        self._items: dict[int, bool] = {}  # `QueueItem.arrived`, by sort key
        self._horizon = -1
        self.loaded: set[int] = set()  # the sort keys that came from the store's queue

    @property
    def is_whole(self) -> bool:
        """Whether the transaction has taken on all that the store had queued."""
        return self._horizon == _LAST_SORT_KEY

    def load(self, limit: int) -> None:
        """Take on the first `limit` items of the store's queue."""
        items = self._store.queue(limit + 1)
        self._horizon = items.pop().sort_key - 1 if len(items) > limit else _LAST_SORT_KEY
        self._items |= {item.sort_key: item.arrived for item in items}
        self.loaded = {item.sort_key for item in items}

    def add(self, sort_keys: Iterable[int], *, arrived: bool = False) -> None:
        for sort_key in sort_keys:
            self._items[sort_key] = arrived or self._items.get(sort_key, False)

    def take(self) -> list[QueueItem]:
        """Remove the items that are due in this transaction."""
        due = sorted(sort_key for sort_key in self._items if sort_key <= self._horizon)
        return [QueueItem(sort_key, self._items.pop(sort_key)) for sort_key in due]

    def among(self, sort_keys: Sequence[int]) -> set[int]:
        later = [sort_key for sort_key in sort_keys if sort_key > self._horizon]
        return (self._items.keys() & sort_keys) | (self._store.queued_among(later) if later else set())

    def added(self) -> list[QueueItem]:
        return [QueueItem(*item) for item in self._items.items()]

    def removed(self) -> list[int]:
        return sorted(self.loaded - self._items.keys())
