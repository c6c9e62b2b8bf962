"""What a store must do besides when it has a file of its own. A server checks and frees its own disk."""

from collections.abc import Sequence
from typing import Protocol, runtime_checkable

from onefold.es_plugin.storage.protocol import Store


@runtime_checkable
class FileStore(Protocol):
    def damaged(self, ids: Sequence[str]) -> set[str]:
        """Those that are stored, but whose texts cannot be read."""

    def scrub(self) -> None:
        """Leave nothing of what was deleted or replaced in the store's files."""


def damaged_among(store: Store, ids: Sequence[str]) -> set[str]:
    """A damaged document must not pass for unchanged, or adding it again would not mend it."""
    return store.damaged(ids) if ids and isinstance(store, FileStore) else set()
