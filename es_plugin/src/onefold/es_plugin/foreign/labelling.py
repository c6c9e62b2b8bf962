"""Writes labels into the owner's documents, and takes them out again.

Every write is conditional on the document's `_seq_no`, so it fails if the owner has changed or deleted the document
since it was read. Such a write raises `_version` by one, and the server would then refuse the next write of an owner
who sends version numbers. An index that shows signs of such an owner is not written to.
"""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import partial
from itertools import accumulate, groupby
from uuid import uuid4

import msgspec
from msgspec.structs import replace

from onefold.dedup_core.errors import StoreError
from onefold.es_plugin.foreign.binding import Binding
from onefold.es_plugin.foreign.labels import LABELLED, NAMES, why_unlabelled
from onefold.es_plugin.foreign.owner import Owner
from onefold.es_plugin.foreign.schema import LABEL
from onefold.es_plugin.foreign.sources import Source, digest
from onefold.es_plugin.server.bulk import OVERTAKEN, Action, Outcome, action, attempt
from onefold.es_plugin.server.connection import Connection, Json, RefusedError
from onefold.es_plugin.server.locations import Location
from onefold.es_plugin.server.mapping import Index, read_indexes
from onefold.es_plugin.server.reading import TEXTS_AT_ONCE, chunked, every_hit, get, within_window
from onefold.es_plugin.server.sources import version_of
from onefold.es_plugin.storage.encoding import exact_json
from onefold.es_plugin.storage.protocol import FORMAT_VERSION

VERSIONS_SEEN = 1_000  # documents of each shard
EXTERNAL_VERSIONS = "its writer sends version numbers, and would have its next write refused after one of Onefold's"


def why_unwritable(connection: Connection, index: Index) -> str:
    """Why the index's documents must not be written to; empty if they may."""
    return why_unlabelled(index) or EXTERNAL_VERSIONS * _has_external_versions(connection, index)


def map_labels(connection: Connection, index: Index, binding: Binding) -> None:
    """Also records the backfill's name, by which a restored copy of the index finds its corrections."""
    meta = {"format": FORMAT_VERSION, "backfill": binding.as_json()}
    if index.meta != meta:
        _check_writable(connection, index)
        lacking = {name: {"type": "long"} for name in NAMES if not index.field(f"{LABEL}.{name}")}
        body = {"_meta": _owners_meta(index) | {LABEL: meta}, "properties": {LABEL: {"properties": lacking}}}
        connection.request("PUT", f"/{index.name}/_mapping", body)


def labelled_indexes(connection: Connection, binding: Binding) -> dict[str, Index]:
    """Those that a backfill has prepared for labels, and that can still take them."""
    indexes = read_indexes(connection).values() if binding.labels else ()
    return {index.name: index for index in indexes if index.meta and not why_unwritable(connection, index)}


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
    removed, refused = 0, dict[str, str]()
    for _ in connection.attempts():  # the owner may change a document at the same moment, and keep its label
        connection.refresh(index.name)
        hits = every_hit(connection.to(index.name), index, {"query": LABELLED, "_source": False})
        overtaken = False
        for hit, outcome in _rewrite(connection, index, map(Location.of, hits), lambda _: None):
            overtaken |= outcome.status in OVERTAKEN
            removed += not outcome.problem
            if outcome.problem and outcome.status not in OVERTAKEN:
                refused[hit["_id"]] = outcome.problem
            if progress:
                progress(1)
        if not overtaken:
            break
    else:
        raise connection.unavailable("another tool keeps changing the labelled documents")
    connection.refresh(index.name)
    for id, problem in refused.items():
        raise connection.refusal(400, f"{len(refused):,} documents keep their labels, as {id!r}: {problem}")
    if index.meta:
        connection.request("PUT", f"/{index.name}/_mapping", {"_meta": _owners_meta(index)})
    return removed


def _label_in(owner: Owner, index: Index, rows: Sequence[Source], labels: Mapping[str, Json | None]) -> dict[str, str]:
    done = [replace(row, pending=False) for row in rows if row.pending and row.label == labels[row.id]]
    stale, refused = {row.location: row for row in rows if row.label != labels[row.id]}, {}

    def label_for(hit: Json) -> Json | None:
        """A text that has changed may belong to another cluster: it has no label until the next backfill."""
        row = stale[Location.of(hit)]
        return labels[row.id] if digest(hit["_source"], owner.binding.fields) == row.digest else None

    for hit, outcome in _rewrite(owner.connection, index, stale, label_for):
        row = stale[Location.of(hit)]
        if not outcome.problem:
            sequence = outcome.sequence if hit["_seq_no"] == row.sequence else row.sequence
            done.append(replace(row, sequence=sequence, label=label_for(hit), pending=False))
        elif outcome.status not in OVERTAKEN:
            refused[row.id] = outcome.problem
            done.append(replace(row, pending=False))
    if stale:
        owner.connection.refresh(index.name)
    owner.sources.put(done)
    return refused


def _has_external_versions(connection: Connection, index: Index) -> bool:
    """Where the server counts versions, those of a shard's documents add up to no more than the shard's writes."""
    body = {"size": VERSIONS_SEEN, "sort": ["_seq_no"], "version": True, "_source": False}
    for shard in range(index.shards):
        send = partial(connection.search, index=index.name, preference=f"_shards:{shard}")
        hits = within_window(send, body)[0]["hits"]["hits"]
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


def _rewrite(
    connection: Connection, index: Index, locations: Iterable[Location], label_for: Callable[[Json], Json | None]
) -> Iterator[tuple[Json, Outcome]]:
    """Those of the documents that are still there and need another label, as they were, each with its outcome."""
    connection = connection.to(index.name)
    for number, some in enumerate(chunked(locations, TEXTS_AT_ONCE)):
        if not number:
            _check_writable(connection, index)
            parameters = _with_vectors(connection)
        found = get(connection, some, exact=True, **parameters)
        hits = [(hit, label) for hit in found if (label := label_for(hit)) or LABEL in hit["_source"]]
        actions = (_action(hit, label) for hit, label in hits if hit["_version"] <= hit["_seq_no"] + 1)
        outcomes = attempt(connection, actions, pipeline="_none")  # the owner's default pipeline has run already
        for hit, _ in hits:
            yield hit, outcomes.get(Location.of(hit).qualified, Outcome(400, EXTERNAL_VERSIONS))


def _with_vectors(connection: Connection) -> Json:
    """The parameters of a get. From 9.2, Elasticsearch leaves vectors out of a source unless asked."""
    path = f"/{connection.index}/_settings"  # all of them: asked for this one alone, 9.2 gives the wrong default
    found = connection.request("GET", path, flat_settings="true", include_defaults="true").values()
    excluded = any(part.get("index.mapping.exclude_source_vectors") == "true" for one in found for part in one.values())
    return {"_source_exclude_vectors": "false"} if excluded else {}


def _action(hit: Json, label: Json | None) -> Action:
    """A document is sent whole, since a partial update would round its long numbers and cannot remove a field."""
    source = {name: value for name, value in hit["_source"].items() if name != LABEL} | (
        {LABEL: label} if label else {}
    )
    location = Location.of(hit)
    return action("index", location.qualified, msgspec.Raw(exact_json(source)), version_of(hit), **location.target())


def _owners_meta(index: Index) -> Json:
    """A server replaces the whole of `_meta`, so the owner's part of it is sent again."""
    return {name: value for name, value in index.mappings.get("_meta", {}).items() if name != LABEL}
