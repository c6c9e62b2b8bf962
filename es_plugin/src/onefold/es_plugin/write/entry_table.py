"""Entries in memory, under each value that they are looked up by."""

from collections import defaultdict
from collections.abc import Callable, Iterable
from itertools import count
from operator import attrgetter
from typing import Any

from msgspec.structs import replace

from onefold.es_plugin.storage.entry import Entry
from onefold.es_plugin.write.scratch import ScratchFile, Span

_VALUE_OF: dict[str, Callable[[Entry], str | int]] = {
    "url": attrgetter("url"),
    "rank": attrgetter("rank"),
    "cluster": attrgetter("placement.cluster"),
    "group": attrgetter("group"),
    "alias": attrgetter("alias"),
}


class EntryTable:
    """It keeps the fingerprints in `file`, and gives each write a version of its own."""

    def __init__(self, file: ScratchFile) -> None:
        self._file = file
        self.bare: dict[str, Entry] = {}  # by id, without fingerprints
        self._fingerprints: dict[str, Span] = {}
        # An id stays under the values that it once had: `find` leaves those out.
        self._ids: dict[str, dict[str | int, list[str]]] = {by: defaultdict(list) for by in _VALUE_OF}
        self._versions = count(1)

    def put(self, entry: Entry) -> None:
        self._fingerprints[entry.id] = self._file.append(entry.fingerprint)
        self.update(entry)

    def update(self, entry: Entry) -> None:
        old = self.bare.get(entry.id)
        self.bare[entry.id] = replace(entry, fingerprint=b"", version=next(self._versions))
        for by, value_of in _VALUE_OF.items():
            if (value := value_of(entry)) != "" and (old is None or value != value_of(old)):
                self._ids[by][value].append(entry.id)

    def remove(self, id: str) -> None:
        del self.bare[id], self._fingerprints[id]

    def find(self, by: str, values: Iterable[Any]) -> list[Entry]:
        bare = self.bare
        if by == "id":
            found = dict.fromkeys(filter(bare.__contains__, values))
        else:
            ids, value_of = self._ids[by], _VALUE_OF[by]
            listed = ((id, value) for value in values for id in ids.get(value, ()) if id in bare)
            found = {id: None for id, value in listed if value_of(bare[id]) == value}
        return [replace(bare[id], fingerprint=self._file.read(self._fingerprints[id])) for id in found]
