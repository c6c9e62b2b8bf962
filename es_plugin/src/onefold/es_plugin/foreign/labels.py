"""Labels: the three numbers that the owner's documents gain, so that the engine can collapse and count clusters.

They are numbers of 16 digits because a keyword would be found by a query on all fields, such as `de*`. They stay under
2**53, so that JavaScript reads them unchanged.
"""

from collections.abc import Iterable, Iterator
from itertools import groupby

from xxhash import xxh3_64_intdigest

from onefold.es_plugin.foreign.schema import LABEL
from onefold.es_plugin.server.connection import Json
from onefold.es_plugin.server.mapping import Index
from onefold.es_plugin.storage.entry import Entry

NAMES = "cluster", "order", "site"
CLUSTER, ORDER, SITE = (f"{LABEL}.{name}" for name in NAMES)
LABELLED: Json = {"exists": {"field": CLUSTER}}
FIRST_ORDER = 7_000_000_000_000_000  # the representative's
ORDERED_MEMBERS = 10  # later ones share an order, so that a new representative rewrites few documents

_SMALLEST, _LARGEST = 10**15, 2**53
_BLOCKS = "write", "read_only", "read_only_allow_delete", "metadata"


def number_of(name: str) -> int:
    return _SMALLEST + xxh3_64_intdigest(name.encode()) % (_LARGEST - _SMALLEST)


def labels_of(members: Iterable[Entry]) -> dict[str, Json]:
    """By id, for all the members of some clusters."""
    labels = {}
    ordered = sorted(members, key=lambda entry: (entry.placement.cluster, entry.order, entry.id))
    for cluster, entries in groupby(ordered, lambda entry: entry.placement.cluster):
        for place, entry in enumerate(entries):
            order = FIRST_ORDER + min(place, ORDERED_MEMBERS)
            labels[entry.id] = {"cluster": number_of(cluster), "order": order, "site": number_of(entry.site)}
    return labels


def label_in(hit: Json) -> Json | None:
    """The numbers in the document's object `onefold`, if it has one. Whatever else stands there is not kept."""
    found = hit.get("_source", {}).get(LABEL)
    if not isinstance(found, dict):
        return None
    return found if found.keys() == set(NAMES) and all(isinstance(one, int) for one in found.values()) else {}


def has_labels(index: Index) -> bool:
    """Whether `onefold` in its mapping is Onefold's. Labels that `_reindex` brings along are mapped as longs."""
    return bool(index.meta) or all(index.field(name).get("type") == "long" for name in (CLUSTER, ORDER))


def why_updates_lose_data(index: Index) -> str:
    source, settings = index.mappings.get("_source", {}), index.settings
    usual = "synthetic" if settings.get("mode") in ("logsdb", "time_series") else "stored"
    mode = str(settings.get("mapping.source.mode", source.get("mode", usual))).lower()
    if source.get("includes") or source.get("excludes") or source.get("enabled") is False or mode != "stored":
        return "its _source does not keep documents whole, so a write would erase or alter fields"
    return ""


def why_unlabelled(index: Index) -> str:
    """Why its documents must not be given labels; empty if they may."""
    settings = index.settings
    obstacles = {
        "it belongs to a data stream, whose documents cannot be replaced": index.data_stream,
        "it takes no writes": any(settings.get(f"blocks.{block}") == "true" for block in _BLOCKS),
        "its final pipeline would run on each document again": settings.get("final_pipeline", "_none") != "_none",
        "its semantic fields would be computed again": {"semantic_text", "semantic"} & set(_types(index.mappings)),
        f"it has a field {LABEL!r} of its own": index.field(LABEL) and not has_labels(index),
    }
    return why_updates_lose_data(index) or next((reason for reason, holds in obstacles.items() if holds), "")


def _types(mapping: Json) -> Iterator[str]:
    for field in (mapping.get("properties", {}) | mapping.get("fields", {})).values():
        yield field.get("type", "object")
        yield from _types(field)
