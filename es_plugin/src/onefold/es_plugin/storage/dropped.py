"""Dropped copies. Each is kept whole in a table, where it is neither searched nor judged, until it is needed again."""

from collections.abc import Iterator, Sequence
from itertools import islice

import msgspec

from onefold.dedup_core.clusters.membership import cluster_name
from onefold.dedup_core.document import Document
from onefold.es_plugin.storage.protocol import Reader

DROPPED = "dropped"  # the table of each copy's keeper, by the copy's id
COPIES = "copy"  # of each `Dropped`, under a key that begins with its keeper
KEEPERS = "keeper"  # of an empty row for each document that has had dropped copies, so that many are checked at once
_LISTED_AT_ONCE = 200


class Dropped(msgspec.Struct, frozen=True, omit_defaults=True):
    document: Document
    keeper: str  # the id of the stored document that it repeats
    crawled: str = ""  # empty for a copy that format 1 dropped, of which only the id is known
    missing: bool = False

    @property
    def key(self) -> str:
        return _key(self.keeper, self.document.id)


_DECODER = msgspec.json.Decoder(Dropped)


def _key(keeper: str, name: str = "") -> str:
    return f"{cluster_name(keeper)} {name}"


def read_dropped(store: Reader, ids: Sequence[str]) -> dict[str, Dropped]:
    """By id."""
    keepers = store.read_rows(DROPPED, ids) if ids else {}
    keys = {name: _key(keeper, name) for name, keeper in keepers.items()}
    rows = store.read_rows(COPIES, list(keys.values())) if keys else {}
    return {
        name: _DECODER.decode(rows[key]) if key in rows else Dropped(Document(name, ""), keepers[name])
        for name, key in keys.items()
    }


def all_dropped(store: Reader) -> Iterator[Dropped]:
    """In the order of their ids."""
    listed = store.rows(DROPPED)
    while ids := [name for name, _ in islice(listed, _LISTED_AT_ONCE)]:
        found = read_dropped(store, ids)
        yield from (found[name] for name in ids if name in found)


def keepers_among(store: Reader, ids: Sequence[str]) -> list[str]:
    return sorted(store.read_rows(KEEPERS, ids)) if ids else []


def dropped_for(store: Reader, keeper: str) -> list[Dropped]:
    return [_DECODER.decode(row) for _, row in store.rows(COPIES, _key(keeper))]
