"""Labels: the three numbers that the owner's documents gain, so that the engine can collapse and count clusters.

They are numbers of 16 digits because a keyword would be found by a query on all fields, such as `de*`. They stay under
2**53, so that JavaScript reads them unchanged.
"""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import groupby
from typing import NamedTuple
from uuid import uuid4

from xxhash import xxh3_64_intdigest

from onefold.dedup_core.errors import InputError
from onefold.es_plugin.foreign.indexes import Index
from onefold.es_plugin.foreign.schema import LABEL
from onefold.es_plugin.foreign.sources import Location
from onefold.es_plugin.server.bulk import BYTES_AT_ONCE, OVERTAKEN
from onefold.es_plugin.server.connection import Connection, Json, RefusedError, passing, reason_of
from onefold.es_plugin.server.reading import TEXTS_AT_ONCE
from onefold.es_plugin.storage.encoding import as_json
from onefold.es_plugin.storage.entry import Entry

NAMES = "cluster", "order", "site"
CLUSTER, ORDER, SITE = (f"{LABEL}.{name}" for name in NAMES)
LABELLED: Json = {"exists": {"field": CLUSTER}}
FIRST_ORDER = 7_000_000_000_000_000  # the representative's
ORDERED_MEMBERS = 10  # later ones share an order, so that a new representative rewrites few documents

_SMALLEST, _LARGEST = 10**15, 2**53


class Written(NamedTuple):
    sequences: dict[Location, int]  # the new `_seq_no` of each document that was written
    refusals: dict[Location, str]  # why the server will never take others. The rest may be tried again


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


def has_external_versions(hits: Iterable[Json]) -> bool:
    """Whether a version is higher than its shard has had writes, so that the writer must have chosen it."""
    return any(hit["_version"] > hit["_seq_no"] + 1 for hit in hits)


def check_writable(connection: Connection, index: Index) -> None:
    """Tries to update a document that is not there, which changes nothing.

    A server refuses that to a user from whom it hides fields, and who would erase them by writing a document back.
    """
    try:
        connection.request("POST", f"/{index.name}/_update/{uuid4().hex}", {"doc": {}}, routing="any")
    except RefusedError as error:
        if not error.reason.startswith("document_missing"):
            raise


def whole_documents(connection: Connection, index: Index, locations: Sequence[Location]) -> Iterator[list[Json]]:
    """The documents that are still there, as they are now, a few at a time: each batch is read only when it is due."""
    if locations:
        check_writable(connection, index)
    for at in range(0, len(locations), TEXTS_AT_ONCE):
        body = {"docs": [location.target() for location in locations[at : at + TEXTS_AT_ONCE]]}
        answer = connection.request("POST", f"/{index.name}/_mget", body, exact=True, **index.source_parameters())
        yield [hit for hit in answer["docs"] if hit.get("found")]


def rewrite(connection: Connection, hits: Sequence[Json], labels: Mapping[Location, Json | None]) -> Written:
    """Write documents from `whole_documents` back with their labels, or with none.

    An update would raise `_version`, and a writer with external versions would then get 409. So each is indexed again
    under the version that it has, which fails if the owner has written a later one.
    """
    written, chunk, size = Written({}, {}), list[tuple[Json, bytes]](), 0
    for hit in hits:
        location = Location.of(hit)
        source = {name: value for name, value in hit["_source"].items() if name != LABEL}
        try:
            lines = _head("index", hit) + as_json(source | ({LABEL: labels[location]} if labels[location] else {}))
        except InputError:
            written.refusals[location] = "it holds a lone surrogate, which cannot be written back"
            continue
        chunk.append((hit, f"{lines}\n".encode()))
        if (size := size + len(lines)) > BYTES_AT_ONCE:
            _send(connection, chunk, written)
            chunk, size = [], 0
    if chunk:
        _send(connection, chunk, written)
    return written


def _head(verb: str, hit: Json) -> str:
    return (
        as_json({verb: Location.of(hit).target() | {"version": hit["_version"], "version_type": "external_gte"}}) + "\n"
    )


def _send(connection: Connection, chunk: Sequence[tuple[Json, bytes]], written: Written) -> None:
    path = f"/{chunk[0][0]['_index']}/_bulk"
    # The owner's default pipeline has run on these documents already.
    answer = connection.request("POST", path, b"".join(lines for _, lines in chunk), pipeline="_none")
    outcomes = [(hit, item["index"]) for (hit, _), item in zip(chunk, answer["items"], strict=True)]
    # A server soon forgets the version of a deleted document, and a late write then brings the document back.
    if revived := [_head("delete", hit) for hit, outcome in outcomes if outcome.get("result") == "created"]:
        connection.request("POST", path, "".join(revived).encode())
    for hit, outcome in outcomes:
        status = outcome["status"]
        if outcome.get("result") == "updated":
            written.sequences[Location.of(hit)] = outcome["_seq_no"]
        elif status in (401, 403):
            raise connection.refusal(status, reason_of(outcome))
        elif "error" in outcome and status not in OVERTAKEN and not passing(status):
            written.refusals[Location.of(hit)] = reason_of(outcome)
