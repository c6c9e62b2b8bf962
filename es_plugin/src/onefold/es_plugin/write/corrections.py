"""Checks what a person decides, and enters it in the log. Settling then makes the clusters follow."""

from collections.abc import Callable, Iterable, Sequence
from itertools import combinations

from msgspec.structs import replace

from onefold.dedup_core.clusters.distinct import conflict
from onefold.dedup_core.errors import InputError
from onefold.dedup_core.settings import Settings
from onefold.es_plugin.storage.entry import Entry
from onefold.es_plugin.storage.log import Correction, Event, Form, Log, StaleError, append, read_log
from onefold.es_plugin.storage.protocol import Store
from onefold.es_plugin.write.absent import erase_deleted, keep_deleted, read_deleted
from onefold.es_plugin.write.add import add
from onefold.es_plugin.write.marks import mark_concerned
from onefold.es_plugin.write.partition import likeness, values_of
from onefold.es_plugin.write.removal import remove_entries

_MAX_OTHERS = 1000  # members that a split names as left behind; the rest go by their texts, as later arrivals do


class Editor:
    """With a `form`, a correction is refused if another has changed the same clusters since the form was made."""

    def __init__(self, store: Store, settings: Settings, form: Form | None = None) -> None:
        self._store, self._settings, self._form = store, settings, form

    def split(self, named: Sequence[Entry]) -> str:
        if not named:
            raise InputError("a split needs at least one document")
        members = self._members(named)
        if len({entry.placement.cluster for entry in named}) > 1:
            raise InputError("these documents are in different clusters already: split one cluster's members at a time")
        leaving = {entry.id for entry in named}
        staying = sorted((member for member in members if member.id not in leaving), key=lambda member: member.id)
        if not staying:
            raise InputError(f"the cluster of {named[0].id!r} has no other member: there is nothing to split from")
        staying.sort(key=lambda member: likeness(named[0], member), reverse=True)
        return self._enter(Event("different", _ids(named), _ids(staying[:_MAX_OTHERS])), members)

    def separate(self, first: Entry, second: Entry) -> str:
        if first.id == second.id:
            raise InputError(f"{first.id!r} cannot differ from itself: name two documents")
        return self._enter(Event("different", (first.id,), (second.id,)), self._members([first, second]))

    def merge(self, named: Sequence[Entry]) -> str:
        if len(named) < 2:
            raise InputError("a merge needs two different documents")
        members = self._members(named)
        clusters = {entry.placement.cluster for entry in named}
        values = [values_of(one for one in members if one.placement.cluster == cluster) for cluster in clusters]
        if any(conflict(*pair) for pair in combinations(filter(None, values), 2)):
            raise InputError(
                f"these clusters differ in {' or '.join(self._settings.distinct)}, which keeps documents apart in "
                "this store: mend the value and index the document again, or `onefold recluster` without --distinct"
            )
        return self._enter(Event("same", _ids(named)), members)

    def pin(self, entry: Entry) -> str:
        return self._enter(Event("represents", (entry.id,)), self._members([entry]))

    def unpin(self, entry: Entry) -> list[str]:
        """The pins that this one overrode go with it, or one of them would take its place."""
        members = self._members([entry])
        return self._undo_all(members if entry.pinned else [entry], members, "represents")

    def release(self, named: Sequence[Entry]) -> list[str]:
        members = self._members(named)
        return self._undo_all(members, members, "same", "different")

    def delete(self, named: Sequence[Entry], *, erase: bool) -> str:
        if not erase:
            keep_deleted(self._store, self._store.documents(_ids(named)).values())
        number = self._enter(Event("deleted", _ids(named)), named)
        remove_entries(self._store, self._settings, self._store.entries("id", _ids(named)))
        return number

    def undo(self, number: str) -> Correction:
        log = read_log(self._store)
        if (undone := log.undone.get(number)) and self._restore(undone):
            return undone  # it was cut short
        correction = log.in_force(number)
        self._append(Event("undo", undoes=number), lambda log: log.in_force(number))
        self._restore(correction)
        return correction

    def _restore(self, undone: Correction) -> bool:
        """Store the documents that were kept for undoing a deletion. Says whether there were any."""
        deleted = read_log(self._store).deleted
        names = [name for name in undone.documents if name not in deleted] if undone.kind == "deleted" else []
        if kept := read_deleted(self._store, names):
            stored = _ids(self._store.entries("id", names))
            outcomes = add(self._store, self._settings, [kept[name] for name in kept if name not in stored])
            erase_deleted(self._store, sorted(kept.keys() - {added.id for added in outcomes if added.rejected}))
        return bool(kept)

    def _undo_all(self, named: Sequence[Entry], members: Sequence[Entry], *kinds: str) -> list[str]:
        log, names = read_log(self._store), set(_ids(named))
        self._check(log, members)
        numbers = [
            found.id
            for found in log.about(names)
            if found.kind in kinds and any(names.intersection(log.succession(name)) for name in found.documents)
        ]
        for number in numbers:
            # The form's token goes on the last, so that it is finished if it is sent again.
            Editor(self._store, self._settings, self._form if number == numbers[-1] else None).undo(number)
        return numbers

    def _members(self, named: Sequence[Entry]) -> list[Entry]:
        members = self._store.entries("cluster", sorted({entry.placement.cluster for entry in named}))
        self._check(read_log(self._store), members)
        return members

    def _check(self, log: Log, members: Sequence[Entry]) -> None:
        if self._form and (changes := log.changes_since(self._form.seen, set(_ids(members)))):
            raise StaleError(changes)

    def _enter(self, event: Event, members: Sequence[Entry]) -> str:
        return self._append(event, lambda log: self._check(log, members))

    def _append(self, event: Event, check: Callable[[Log], object]) -> str:
        """The marks come first, so that after a crash every writer sees that there is something to settle."""
        mark_concerned(self._store, read_log(self._store), [event])
        return append(self._store, replace(event, token=self._form.token) if self._form else event, check)


def _ids(entries: Iterable[Entry]) -> tuple[str, ...]:
    return tuple(entry.id for entry in entries)
