"""Labels: the three numbers that the owner's documents gain, so that the engine can collapse and count clusters.

They are numbers of 16 digits because a keyword would be found by a query on all fields, such as `de*`. They stay under
2**53, so that JavaScript reads them unchanged.
"""

from collections.abc import Iterable
from itertools import groupby

from xxhash import xxh3_64_intdigest

from onefold.es_plugin.foreign.schema import LABEL
from onefold.es_plugin.server.connection import Json
from onefold.es_plugin.storage.entry import Entry

NAMES = "cluster", "order", "site"
CLUSTER, ORDER, SITE = (f"{LABEL}.{name}" for name in NAMES)
LABELLED: Json = {"exists": {"field": CLUSTER}}
FIRST_ORDER = 7_000_000_000_000_000  # the representative's
ORDERED_MEMBERS = 10  # later ones share an order, so that a new representative rewrites few documents

_SMALLEST, _LARGEST = 10**15, 2**53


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
