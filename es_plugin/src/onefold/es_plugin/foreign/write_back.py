"""Writes the owner's documents back with other labels, under the versions that they have.

A write on condition of `_seq_no` raises `_version`, and a writer with external versions would then get 409. A write
under the same version keeps that, and fails if the owner has written a later one. No server takes both conditions at
once, so it does replace what an `external_gte` writer has just sent under the same version. Each write therefore
follows a read of its document in the same request, and a document that was replaced in error is put back.
"""

import json
from collections.abc import Iterator, Mapping, Sequence
from typing import Any, NamedTuple
from uuid import uuid4

from onefold.dedup_core.batches import batches
from onefold.dedup_core.errors import InputError
from onefold.es_plugin.foreign.indexes import Index
from onefold.es_plugin.foreign.schema import LABEL
from onefold.es_plugin.foreign.sources import Location
from onefold.es_plugin.server.bulk import BYTES_AT_ONCE, OVERTAKEN
from onefold.es_plugin.server.connection import Connection, Json, RefusedError, passing, reason_of
from onefold.es_plugin.server.reading import TEXTS_AT_ONCE
from onefold.es_plugin.storage.encoding import as_json


class Written(NamedTuple):
    sequences: dict[Location, int]  # the new `_seq_no` of each document that was written
    refusals: dict[Location, str]  # why the server will never take others. The rest may be tried again
    restored: set[Location]  # those that the owner had sent again under the same version, and that were put back


class _Write(NamedTuple):
    location: Location
    version: int
    replaces: int | None  # the `_seq_no` of the document that it is meant for; None if there should be none
    source: Json | None  # None deletes

    def lines(self) -> bytes:
        """An empty update writes nothing, and answers with the document as it is at that moment."""
        target = self.location.target()
        versioned = target | {"version": self.version, "version_type": "external_gte"}
        write = [{"delete": versioned}] if self.source is None else [{"index": versioned}, self.source]
        lines = {"update": target}, {"doc": {}, "_source": True}, *write
        return "".join(f"{_exact_json(line)}\n" for line in lines).encode()


class _Outcome(NamedTuple):
    write: _Write
    before: Json  # the server's answer to the read
    result: Json  # and to the write

    @property
    def succeeded(self) -> bool:
        return "error" not in self.result

    def undoing(self) -> _Write | None:
        """The write that puts back what this one replaced in error, if it did."""
        write, result = self.write, self.result.get("result")
        if result in ("created", "not_found"):
            # A server soon forgets the version of a deleted document, and a late write then brings the document back.
            sequence = replaced = None
        elif self.succeeded and "get" in self.before:
            sequence, replaced = self.before["get"]["_seq_no"], self.before["get"]["_source"]
        else:
            return None
        # A request may be sent twice, and another process may be labelling too.
        if sequence == write.replaces or _without_label(replaced) == _without_label(write.source):
            return None
        return _Write(write.location, write.version, None if write.source is None else self.result["_seq_no"], replaced)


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


def write_back(connection: Connection, hits: Sequence[Json], labels: Mapping[Location, Json | None]) -> Written:
    """Give documents from `whole_documents` their labels, or none."""
    writes = []
    for hit in hits:
        location, source = Location.of(hit), _without_label(hit["_source"]) or {}
        label = {LABEL: labels[location]} if labels[location] else {}
        writes.append(_Write(location, hit["_version"], hit["_seq_no"], source | label))
    written = Written({}, {}, set())
    for outcomes in _send(connection, writes):
        undoing = {write.location: write for outcome in outcomes if (write := outcome.undoing())}
        _restore(connection, list(undoing.values()))
        written.restored.update(location for location, write in undoing.items() if write.source is not None)
        for write, _, result in outcomes:
            status = result["status"]
            if result.get("result") == "updated" and write.location not in undoing:
                written.sequences[write.location] = result["_seq_no"]
            elif status in (401, 403):
                raise connection.refusal(status, reason_of(result))
            elif "error" in result and status not in OVERTAKEN and not passing(status):
                written.refusals[write.location] = reason_of(result)
    return written


def _restore(connection: Connection, writes: Sequence[_Write]) -> None:
    """The owner may be writing still, so these writes are checked and undone in their turn."""
    for _ in connection.attempts():
        failed = list[_Outcome]()
        while writes:
            outcomes = [outcome for some in _send(connection, writes) for outcome in some]
            failed += (one for one in outcomes if not one.succeeded and one.result["status"] not in OVERTAKEN)
            writes = list(filter(None, map(_Outcome.undoing, outcomes)))
        if not (writes := [outcome.write for outcome in failed]):
            return
    ids, result = ", ".join(repr(write.location.id) for write in writes), failed[0].result
    problem = f"a label replaced your latest write of {ids}, which could not be put back: send it again"
    raise connection.refusal(result["status"], f"{reason_of(result)}; {problem}")


def _send(connection: Connection, writes: Sequence[_Write]) -> Iterator[list[_Outcome]]:
    """Request by request."""
    encoded = ((write, write.lines()) for write in writes)
    for batch in batches(encoded, lambda pair: len(pair[1]), BYTES_AT_ONCE, TEXTS_AT_ONCE):
        path, body = f"/{writes[0].location.in_index}/_bulk", b"".join(lines for _, lines in batch)
        # The owner's default pipeline has run on these documents already.
        items = connection.request("POST", path, body, exact=True, pipeline="_none")["items"]
        answers = [answer for item in items for answer in item.values()]
        yield list(map(_Outcome, (write for write, _ in batch), answers[::2], answers[1::2]))


def _without_label(source: Json | None) -> Json | None:
    return source and {name: value for name, value in source.items() if name != LABEL}


def _exact_json(value: Any) -> str:
    """Also of a value that has lone surrogates, which only escapes can spell."""
    try:
        return as_json(value)
    except InputError:
        if isinstance(value, dict):
            return "{" + ",".join(f"{json.dumps(name)}:{_exact_json(item)}" for name, item in value.items()) + "}"
        return "[" + ",".join(map(_exact_json, value)) + "]" if isinstance(value, list) else json.dumps(value)
