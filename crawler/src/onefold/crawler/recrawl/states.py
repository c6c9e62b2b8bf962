"""Reads and writes the pages' states, which are rows in the store."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from typing import TypeVar

import msgspec
from msgspec.structs import replace
from xxhash import xxh3_64_hexdigest

from onefold.crawler.recrawl.changes import PageState
from onefold.es_plugin.storage.entry import Entry
from onefold.es_plugin.storage.protocol import Store

KIND = "pages"
BATCH_SIZE = 500
_DECODER = msgspec.json.Decoder(PageState)
T = TypeVar("T")
Entries = defaultdict[str, list[Entry]]  # by URL


def _batched(values: Sequence[T]) -> Iterator[Sequence[T]]:
    return (values[start : start + BATCH_SIZE] for start in range(0, len(values), BATCH_SIZE))


def entries_by_url(store: Store, urls: Iterable[str]) -> Entries:
    found: Entries = defaultdict(list)
    for batch in _batched(list(filter(None, dict.fromkeys(urls)))):
        for entry in store.entries("url", batch):
            found[entry.url].append(entry)
    return found


def _digest(entries: Sequence[Entry]) -> str:
    return xxh3_64_hexdigest(" ".join(sorted(entry.content for entry in entries)).encode())


class States:
    """Writes wait until `flush`, since each costs a server a refresh. A state that is lost costs one download."""

    def __init__(self, store: Store) -> None:
        self._store = store
        self._waiting: dict[str, PageState | None] = {}

    def exist(self) -> bool:
        return any(self._store.rows(KIND))

    def read(self, urls: Sequence[str]) -> dict[str, PageState]:
        states = {}
        for batch in _batched(urls):
            for url, row in self._store.read_rows(KIND, batch).items():
                with suppress(msgspec.DecodeError):  # the page is fetched again, and its state written anew
                    states[url] = _DECODER.decode(row)
        latest = states | {url: self._waiting[url] for url in urls if url in self._waiting}
        return {url: state for url, state in latest.items() if state}

    def look_up(self, urls: Sequence[str]) -> dict[str, PageState]:
        """A page whose documents were deleted, replaced or damaged meanwhile must be fetched, changed or not."""
        states = self.read(urls)
        entries = entries_by_url(self._store, states)
        damaged = self._store.unreadable([entry.id for some in entries.values() for entry in some])
        digests = {url: _digest([entry for entry in entries[url] if entry.id not in damaged]) for url in states}
        return {
            url: state if state.stored == digests[url] else replace(state, stored="") for url, state in states.items()
        }

    def remember(self, states: dict[str, PageState]) -> None:
        """The states of pages whose documents have just been written."""
        entries = entries_by_url(self._store, states)
        for url, state in states.items():
            # A page that was dropped as a copy, or deleted by hand, may be wanted again without having changed.
            complete = entries[url] or state.noindex or state.role in ("feed", "sitemap")
            self.put(url, replace(state, stored=_digest(entries[url]) if complete else ""))

    def put(self, url: str, state: PageState | None) -> None:
        self._waiting[url] = state

    def flush(self) -> None:
        for batch in _batched(list(self._waiting.items())):
            if rows := {url: msgspec.json.encode(state).decode() for url, state in batch if state}:
                self._store.write_rows(KIND, rows)
            if forgotten := [url for url, state in batch if not state]:
                self._store.delete_rows(KIND, forgotten)
        self._waiting.clear()
