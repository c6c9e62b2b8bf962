"""Writes to stored documents that count only if no other process has changed them since they were read."""

from collections.abc import Callable, Sequence

from onefold.dedup_core.settings import Settings
from onefold.es_plugin.storage.entry import Entry, Record
from onefold.es_plugin.storage.protocol import Store, tries
from onefold.es_plugin.write.records import ordered


def amend(
    store: Store, settings: Settings, ids: Sequence[str], change: Callable[[Entry], Entry], marks: Sequence[int] = ()
) -> None:
    """Change stored entries without judging them. Only their order follows, unless `marks` ask for more."""
    for _ in tries():
        found = store.entries("id", ids) if ids else []
        changed = [ordered(new, settings, answered=not old.doubt) for old in found if (new := change(old)) != old]
        if not changed or not (ids := store.commit(changed, marks)):
            return


def put_records(store: Store, records: Sequence[Record], marks: Sequence[int]) -> tuple[dict[str, str], list[str]]:
    """Returns the reasons for rejections by id, and the ids that another process changed since they were read."""
    rejected = {rejection.id: rejection.reason for rejection in store.put(records, marks)}
    wanted = {record.entry.id: record.entry for record in records if record.entry.version is not None}
    for entry in store.entries("id", list(wanted)) if wanted else ():
        if (entry.content, entry.fingerprint) == (wanted[entry.id].content, wanted[entry.id].fingerprint):
            del wanted[entry.id]
    return rejected, sorted(wanted.keys() - rejected.keys())
