"""The log's corrections, each with whether it holds in the clusters as they are."""

from collections.abc import Mapping

from msgspec.structs import replace

from onefold.es_plugin.storage.entry import Entry
from onefold.es_plugin.storage.log import Correction, read_log
from onefold.es_plugin.storage.protocol import Store


def corrections_of(store: Store) -> list[Correction]:
    """Those that have not been undone, oldest first."""
    log = read_log(store)
    entries = {entry.id: entry for entry in store.entries("id", sorted(log.named - log.deleted.keys()))}
    return [replace(one, overruled=not _holds(log.applied(one), entries)) for one in log.corrections.values()]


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
