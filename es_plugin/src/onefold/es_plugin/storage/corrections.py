"""The log's corrections, each with whether it holds in the clusters as they are."""

from collections.abc import Mapping, Sequence

from msgspec.structs import replace

from onefold.es_plugin.storage.entry import Entry
from onefold.es_plugin.storage.log import Correction, read_log
from onefold.es_plugin.storage.protocol import Store


def corrections_of(store: Store) -> list[Correction]:
    """Those that have not been undone, oldest first."""
    return with_overruled(store, list(read_log(store).corrections.values()))


def with_overruled(store: Store, corrections: Sequence[Correction]) -> list[Correction]:
    """The same corrections of the log, with `overruled` set. It reads only the documents that they bear on."""
    log = read_log(store)
    applied = list(map(log.applied, corrections))
    names = {name for one in applied for name in one.names} - log.deleted.keys()
    entries = {entry.id: entry for entry in store.entries("id", sorted(names))} if names else {}
    return [replace(one, overruled=not _holds(now, entries)) for one, now in zip(corrections, applied, strict=True)]


def _holds(correction: Correction, entries: Mapping[str, Entry]) -> bool:
    """An absent document contradicts nothing."""
    documents, others = (
        {entries[name].placement.cluster for name in names if name in entries}
        for names in (correction.documents, correction.others)
    )
    match correction.kind:
        case "same":
            return len(documents | others) < 2
        case "different":
            return documents.isdisjoint(others)
        case "represents":
            return all(entries[name].pinned for name in correction.documents if name in entries)
    return True
