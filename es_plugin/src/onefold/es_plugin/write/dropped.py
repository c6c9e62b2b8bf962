"""Dropped copies. Each is kept whole in a note, where it is neither searched nor judged, until it is needed again."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import islice

import msgspec

from onefold.dedup_core.clusters.membership import cluster_name
from onefold.dedup_core.document import Document
from onefold.es_plugin.storage.encoding import as_json
from onefold.es_plugin.storage.protocol import Store

_DROPPED = "dropped"  # the keeper's id, by the copy's
_COPIES = "copy"  # each `Dropped`, under a key that begins with its keeper's name
_KEEPERS = "keeper"  # an empty note for each document that has dropped copies, so that many are checked at once
_LISTED_AT_ONCE = 200


class Dropped(msgspec.Struct, frozen=True, omit_defaults=True):
    document: Document
    keeper: str  # the id of the stored document that it repeats
    crawled: str = ""
    missing: bool = False

    @property
    def key(self) -> str:
        return _key(self.keeper, self.document.id)


_DECODER = msgspec.json.Decoder(Dropped)


def _key(keeper: str, name: str = "") -> str:
    return f"{cluster_name(keeper)} {name}"


def write_dropped(store: Store, copies: Sequence[Dropped]) -> None:
    if copies:
        store.add_notes(_KEEPERS, {copy.keeper: "" for copy in copies})
        store.add_notes(_COPIES, {copy.key: as_json(copy) for copy in copies})
        store.add_notes(_DROPPED, {copy.document.id: copy.keeper for copy in copies})


def forget_dropped(store: Store, copies: Sequence[Dropped], *, dropped_again: Iterable[str] = ()) -> None:
    """Those that are `dropped_again` have a new keeper."""
    if copies:
        store.remove_notes(_COPIES, [copy.key for copy in copies])
        store.remove_notes(_DROPPED, sorted({copy.document.id for copy in copies}.difference(dropped_again)))


def read_dropped(store: Store, ids: Sequence[str]) -> dict[str, Dropped]:
    """By id. Of a copy that a store of format 1 dropped, only the id is known."""
    keepers = store.read_notes(_DROPPED, ids) if ids else {}
    keys = {name: _key(keeper, name) for name, keeper in keepers.items()}
    notes = store.read_notes(_COPIES, list(keys.values())) if keys else {}
    return {
        name: _DECODER.decode(notes[key]) if key in notes else Dropped(Document(name, ""), keepers[name])
        for name, key in keys.items()
    }


def all_dropped(store: Store) -> Iterator[Dropped]:
    """In the order of their ids."""
    listed = store.notes(_DROPPED)
    while ids := [name for name, _ in islice(listed, _LISTED_AT_ONCE)]:
        found = read_dropped(store, ids)
        yield from (found[name] for name in ids if name in found)


def keepers_among(store: Store, ids: Sequence[str]) -> list[str]:
    return sorted(store.read_notes(_KEEPERS, ids)) if ids else []


def all_keepers(store: Store) -> list[str]:
    return [name for name, _ in store.notes(_KEEPERS)]


def dropped_for(store: Store, keeper: str) -> list[Dropped]:
    return [_DECODER.decode(note) for _, note in store.notes(_COPIES, _key(keeper))]
