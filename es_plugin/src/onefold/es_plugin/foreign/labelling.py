"""Brings the labels in the owner's documents up to date, for as long as that is safe."""

from collections.abc import Mapping, Sequence
from itertools import groupby

from msgspec.structs import replace

from onefold.es_plugin.foreign.binding import Binding
from onefold.es_plugin.foreign.indexes import Index, read_indexes
from onefold.es_plugin.foreign.owner import Owner
from onefold.es_plugin.foreign.sources import Location, Source, digest
from onefold.es_plugin.foreign.write_back import whole_documents, write_back
from onefold.es_plugin.server.connection import Connection, Json


def labelled_indexes(connection: Connection, binding: Binding) -> dict[str, Index]:
    """Those that a backfill has prepared for labels, and that can still take them."""
    indexes = read_indexes(connection).values() if binding.writes_labels else ()
    return {index.name: index for index in indexes if index.is_prepared and not index.why_unlabelled()}


def write_labels(owner: Owner, labels: Mapping[str, Json | None]) -> dict[str, str]:
    """Give documents these labels, by id, in the indexes that take labels. Returns why some were refused."""
    indexes, refused = labelled_indexes(owner.connection, owner.binding), dict[str, str]()
    rows = sorted(owner.sources.get(labels).values(), key=lambda row: row.location)
    for name, group in groupby(rows, lambda row: row.location.in_index):
        if name in indexes:
            refused |= _label_in(owner, indexes[name], list(group), labels)
    return refused


def _label_in(owner: Owner, index: Index, rows: Sequence[Source], labels: Mapping[str, Json | None]) -> dict[str, str]:
    done = [replace(row, pending=False) for row in rows if row.pending and row.label == labels[row.id]]
    stale = {row.location: row for row in rows if row.label != labels[row.id]}
    wanted, refused = {location: labels[row.id] for location, row in stale.items()}, {}
    for hits in whole_documents(owner.connection, index, list(stale)):
        for hit in hits:
            owner.watch_versions(index, hit, stale[Location.of(hit)])
        if not owner.binding.writes_labels:
            break
        # A text that has changed may belong to another cluster: it waits for the next backfill.
        same = [hit for hit in hits if _has_same_text(owner, hit, stale[Location.of(hit)])]
        written = write_back(owner.connection, same, wanted)
        if written.restored:
            owner.note_writer_sets_versions()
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


def _has_same_text(owner: Owner, hit: Json, row: Source) -> bool:
    return row.is_current(hit) or digest(hit["_source"], owner.binding.fields) == row.digest
