"""Prepares the owner's index for labels, and takes them out of it again."""

from collections.abc import Callable

from onefold.es_plugin.foreign.binding import Binding
from onefold.es_plugin.foreign.indexes import Index
from onefold.es_plugin.foreign.labels import LABELLED, NAMES
from onefold.es_plugin.foreign.reading import among
from onefold.es_plugin.foreign.schema import LABEL
from onefold.es_plugin.foreign.sources import Location
from onefold.es_plugin.foreign.write_back import check_writable, whole_documents, write_back
from onefold.es_plugin.server.connection import Connection, Json
from onefold.es_plugin.storage.protocol import FORMAT_VERSION

DOCUMENTS_AT_ONCE = 1_000


def prepare(connection: Connection, index: Index, binding: Binding) -> None:
    """Map the labels, and record the backfill's name, by which a restored copy of the index finds its corrections."""
    meta = {"format": FORMAT_VERSION, "backfill": binding.as_json()}
    if index.meta != meta:
        check_writable(connection, index)
        present = index.mappings.get("properties", {}).get(LABEL, {}).get("properties", {})
        lacking = {name: {"type": "long"} for name in NAMES if name not in present}
        body = {"_meta": _others_meta(index) | {LABEL: meta}, "properties": {LABEL: {"properties": lacking}}}
        connection.request("PUT", f"/{index.name}/_mapping", body)


def remove_labels(connection: Connection, index: Index, progress: Callable[[int], object] | None = None) -> int:
    """Returns how many documents had one. A server cannot drop fields from a mapping, so those stay, unused."""
    removed, refused = 0, dict[Location, str]()
    tries = connection.attempts()
    next(tries)
    while True:
        connection.refresh(index.name)
        query = {"bool": {"filter": LABELLED, "must_not": among(refused)}}
        body = {"query": query, "size": min(DOCUMENTS_AT_ONCE, index.window), "_source": False}
        if not (locations := list(map(Location.of, connection.search(body, index.name)["hits"]["hits"]))):
            break
        before = removed, len(refused)
        for hits in whole_documents(connection, index, locations):
            written = write_back(connection, hits, dict.fromkeys(locations))
            removed, refused = removed + len(written.sequences), refused | written.refusals
        if progress:
            progress(removed - before[0])
        if before == (removed, len(refused)) and next(tries, True):
            raise connection.unavailable("it is too busy to take the documents back")
    for location, reason in refused.items():
        raise connection.refusal(400, f"{len(refused):,} documents keep their labels, as {location.id!r}: {reason}")
    if index.meta:
        connection.request("PUT", f"/{index.name}/_mapping", {"_meta": _others_meta(index)})
    return removed


def _others_meta(index: Index) -> Json:
    """A server replaces the whole of `_meta`, so the owner's part of it is sent again."""
    return {name: value for name, value in index.mappings.get("_meta", {}).items() if name != LABEL}
