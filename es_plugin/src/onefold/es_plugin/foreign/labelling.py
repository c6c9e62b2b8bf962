"""Writes labels into the owner's documents, and takes them out again.

Every write is conditional on the document's `_seq_no`, so it fails if the owner has changed or deleted the document
since it was read. Such a write raises `_version` by one, and the server would then refuse the next write of an owner
who sends version numbers. An index that shows signs of such an owner is not written to.
"""

from collections.abc import Callable, Iterator, Mapping, Sequence
from itertools import accumulate, groupby
from typing import NamedTuple
from uuid import uuid4

from msgspec.structs import replace

from onefold.dedup_core.batches import batches
from onefold.dedup_core.errors import StoreError
from onefold.es_plugin.foreign.binding import Binding
from onefold.es_plugin.foreign.indexes import Index, read_indexes
from onefold.es_plugin.foreign.labels import LABELLED, NAMES
from onefold.es_plugin.foreign.owner import Owner
from onefold.es_plugin.foreign.schema import LABEL
from onefold.es_plugin.foreign.sources import Source, digest
from onefold.es_plugin.server.bulk import BYTES_AT_ONCE, OVERTAKEN
from onefold.es_plugin.server.connection import Connection, Json, RefusedError, passing, reason_of
from onefold.es_plugin.server.locations import Location, located_at
from onefold.es_plugin.server.reading import TEXTS_AT_ONCE
from onefold.es_plugin.storage.encoding import as_json, exact_json
from onefold.es_plugin.storage.protocol import FORMAT_VERSION

DOCUMENTS_AT_ONCE = 1_000
EXTERNAL_VERSIONS = "its writer sends version numbers, and would have its next write refused after one of Onefold's"


class _Written(NamedTuple):
    sequences: dict[Location, int]  # the new `_seq_no` of each document that was written
    refusals: dict[Location, str]  # why the server will never take others. The rest may be tried again


def why_unwritable(connection: Connection, index: Index) -> str:
    """Why the index's documents must not be written to; empty if they may."""
    return index.why_unlabelled() or EXTERNAL_VERSIONS * _has_external_versions(connection, index)


def map_labels(connection: Connection, index: Index, binding: Binding) -> None:
    """Also records the backfill's name, by which a restored copy of the index finds its corrections."""
    meta = {"format": FORMAT_VERSION, "backfill": binding.as_json()}
    if index.meta != meta:
        _check_writable(connection, index)
        present = index.mappings.get("properties", {}).get(LABEL, {}).get("properties", {})
        lacking = {name: {"type": "long"} for name in NAMES if name not in present}
        body = {"_meta": _owners_meta(index) | {LABEL: meta}, "properties": {LABEL: {"properties": lacking}}}
        connection.request("PUT", f"/{index.name}/_mapping", body)


def labelled_indexes(connection: Connection, binding: Binding) -> dict[str, Index]:
    """Those that a backfill has prepared for labels, and that can still take them."""
    indexes = read_indexes(connection).values() if binding.labels else ()
    return {index.name: index for index in indexes if index.is_prepared and not why_unwritable(connection, index)}


def write_labels(owner: Owner, labels: Mapping[str, Json | None]) -> dict[str, str]:
    """Give documents these labels, by id, in the indexes that take labels. Returns why some were refused."""
    indexes, refused = labelled_indexes(owner.connection, owner.binding), dict[str, str]()
    rows = sorted(owner.sources.get(labels).values(), key=lambda row: row.location)
    for name, group in groupby(rows, lambda row: row.location.in_index):
        if name in indexes:
            refused |= _label_in(owner, indexes[name], list(group), labels)
    return refused


def check_removable(connection: Connection, index: Index) -> None:
    if (why := why_unwritable(connection, index)) and connection.to(index.name).count(LABELLED):
        raise StoreError(
            f"the labels cannot be taken out of {index.name}, as {why}: change that for a while, or send its "
            "documents again without them"
        )


def remove_labels(connection: Connection, index: Index, progress: Callable[[int], object] | None = None) -> int:
    """Returns how many documents had one. A server cannot drop fields from a mapping, so those stay, unused."""
    removed, refused = 0, dict[Location, str]()
    tries = connection.attempts()
    next(tries)
    while True:
        connection.refresh(index.name)
        query = {"bool": {"filter": LABELLED, "must_not": located_at(refused)}}
        body = {"query": query, "size": min(DOCUMENTS_AT_ONCE, index.window), "_source": False}
        if not (locations := list(map(Location.of, connection.search(body, index.name)["hits"]["hits"]))):
            break
        before = removed, len(refused)
        for hits in _whole_documents(connection, index, locations):
            written = _write(connection, index, hits, dict.fromkeys(locations))
            removed, refused = removed + len(written.sequences), refused | written.refusals
        if progress:
            progress(removed - before[0])
        if before == (removed, len(refused)) and next(tries, True):
            raise connection.unavailable("it is too busy to take the documents back")
    for location, reason in refused.items():
        raise connection.refusal(400, f"{len(refused):,} documents keep their labels, as {location.id!r}: {reason}")
    if index.meta:
        connection.request("PUT", f"/{index.name}/_mapping", {"_meta": _owners_meta(index)})
    return removed


def _label_in(owner: Owner, index: Index, rows: Sequence[Source], labels: Mapping[str, Json | None]) -> dict[str, str]:
    done = [replace(row, pending=False) for row in rows if row.pending and row.label == labels[row.id]]
    stale = {row.location: row for row in rows if row.label != labels[row.id]}
    wanted, refused = {location: labels[row.id] for location, row in stale.items()}, {}
    for hits in _whole_documents(owner.connection, index, list(stale)):
        # A text that has changed may belong to another cluster: it waits for the next backfill.
        same = [hit for hit in hits if digest(hit["_source"], owner.binding.fields) == stale[Location.of(hit)].digest]
        written = _write(owner.connection, index, same, wanted)
        for hit in same:
            row = stale[location := Location.of(hit)]
            if location in written.sequences:
                sequence = written.sequences[location] if hit["_seq_no"] == row.sequence else row.sequence
                done.append(replace(row, sequence=sequence, label=wanted[location], pending=False))
            elif location in written.refusals:
                refused[row.id] = written.refusals[location]
                done.append(replace(row, pending=False))
    if stale:
        owner.connection.refresh(index.name)
    owner.sources.put(done)
    return refused


def _has_external_versions(connection: Connection, index: Index) -> bool:
    """Where the server counts versions, those of a shard's documents add up to no more than the shard's writes."""
    body = {"size": min(DOCUMENTS_AT_ONCE, index.window), "sort": ["_seq_no"], "version": True, "_source": False}
    for shard in range(index.shards):
        hits = connection.search(body, index.name, preference=f"_shards:{shard}")["hits"]["hits"]
        totals = accumulate(hit["_version"] for hit in hits)
        if any(total > hit["sort"][0] + 1 for total, hit in zip(totals, hits, strict=True)):
            return True
    return False


def _check_writable(connection: Connection, index: Index) -> None:
    """Tries to update a document that is not there, which changes nothing.

    A server refuses that to a user from whom it hides fields, and who would erase them by writing a document back.
    """
    try:
        connection.request("POST", f"/{index.name}/_update/{uuid4().hex}", {"doc": {}}, routing="any")
    except RefusedError as error:
        if not error.reason.startswith("document_missing"):
            raise


def _whole_documents(connection: Connection, index: Index, locations: Sequence[Location]) -> Iterator[list[Json]]:
    """The documents that are still there, as they are now, a few at a time: each batch is read only when it is due."""
    if locations:
        _check_writable(connection, index)
    for at in range(0, len(locations), TEXTS_AT_ONCE):
        body = {"docs": [location.target() for location in locations[at : at + TEXTS_AT_ONCE]]}
        answer = connection.request("POST", f"/{index.name}/_mget", body, exact=True, **index.source_parameters())
        yield [hit for hit in answer["docs"] if hit.get("found")]


def _write(
    connection: Connection, index: Index, hits: Sequence[Json], labels: Mapping[Location, Json | None]
) -> _Written:
    """Documents are sent whole, since a partial update would round their long numbers and cannot remove a field."""
    external = {Location.of(hit) for hit in hits if hit["_version"] > hit["_seq_no"] + 1}
    written = _Written({}, dict.fromkeys(external, EXTERNAL_VERSIONS))
    located = ((Location.of(hit), hit) for hit in hits)
    actions = ((location, _action(hit, labels[location])) for location, hit in located if location not in external)
    for batch in batches(actions, lambda pair: len(pair[1]), BYTES_AT_ONCE, TEXTS_AT_ONCE):
        body = b"".join(lines for _, lines in batch)
        # The owner's default pipeline has run on these documents already.
        items = connection.request("POST", f"/{index.name}/_bulk", body, pipeline="_none")["items"]
        for (location, _), item in zip(batch, items, strict=True):
            result, status = item["index"], item["index"]["status"]
            if "error" not in result:
                written.sequences[location] = result["_seq_no"]
            elif status in (401, 403):
                raise connection.refusal(status, reason_of(result))
            elif status not in OVERTAKEN and not passing(status):
                written.refusals[location] = reason_of(result)
    return written


def _action(hit: Json, label: Json | None) -> bytes:
    target = Location.of(hit).target() | {"if_seq_no": hit["_seq_no"], "if_primary_term": hit["_primary_term"]}
    source = {name: value for name, value in hit["_source"].items() if name != LABEL}
    return f"{as_json({'index': target})}\n{exact_json(source | ({LABEL: label} if label else {}))}\n".encode()


def _owners_meta(index: Index) -> Json:
    """A server replaces the whole of `_meta`, so the owner's part of it is sent again."""
    return {name: value for name, value in index.mappings.get("_meta", {}).items() if name != LABEL}
