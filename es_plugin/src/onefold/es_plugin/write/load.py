"""Clusters many new documents before it stores them, since a server can change a document only by indexing it again."""

from collections.abc import Callable, Sequence
from typing import Self

from onefold.dedup_core.document import Document
from onefold.dedup_core.errors import InputError
from onefold.dedup_core.settings import Settings
from onefold.es_plugin.results import Added
from onefold.es_plugin.storage.entry import Record
from onefold.es_plugin.storage.protocol import Rejection, Store
from onefold.es_plugin.storage.settings import stored_settings
from onefold.es_plugin.write.add import add, note_rejections, reconsider_dropped
from onefold.es_plugin.write.marks import mark_new_events
from onefold.es_plugin.write.naming import end_round
from onefold.es_plugin.write.settle import BATCH, judge_marked
from onefold.es_plugin.write.staging import Staging

MAX_STAGED = 100_000  # documents; their entries and keys are in memory, and so are their stored neighbours'


def can_stage(store: Store, *, drop_copies: bool) -> bool:
    """A copy is dropped for a staged document only: a stored one might change before the load ends."""
    return not (drop_copies and store.count())


class StagedLoad:
    """Adds and settles as a `Collection` does, but new documents reach the store only when they are settled.

    They are written with their marks. If the store has had no other writer meanwhile, the verdicts hold, and the marks
    are cleared. Else, as after a crash, the store's next settling judges the marked documents again.
    """

    def __init__(self, store: Store, on_rejected: Callable[[Rejection], object]) -> None:
        self._target, self._on_rejected = store, on_rejected
        self._settings = stored_settings(store)
        self.store = Staging(store)
        self._batches = 0  # of marks, that were judged

    def __enter__(self) -> Self:
        return self

    def __exit__(self, _: object, error: object, *__: object) -> None:
        """Writes what was added, also after bad input."""
        try:
            if error is None or isinstance(error, InputError):
                self._publish()
        finally:
            self.store.close()

    def add(self, documents: Sequence[Document], **options: bool) -> list[Added]:
        """As `Collection.add`. A document that the store has already is replaced at once."""
        stored = self.store.stored_among([document.id for document in documents])
        new = [document for document in documents if document.id not in stored]
        outcomes = add(self.store, self._settings, new, **options)
        if replacing := [document for document in documents if document.id in stored]:
            outcomes += add(self._target, self._target_settings(), replacing, **options)
            self.store.forget_stored()
        by_id = {added.id: added for added in outcomes}
        return [by_id[document.id] for document in documents]

    def settle(self, progress: Callable[[int], object] | None = None) -> None:
        """The store first, as the staged documents are judged against it. Call it once, after the last `add`."""
        mark_new_events(self._target)
        self._batches = judge_marked(self._target, self._target_settings, progress).batches
        self.store.forget_stored()
        self._batches += judge_marked(self.store, lambda: self._settings, progress).batches

    def _target_settings(self) -> Settings:
        return stored_settings(self._target)

    def _publish(self) -> None:
        """The notes follow the documents that they name, and precede the changes that take ids from clusters."""
        staging, target = self.store, self._target
        marks: set[int] = set()
        unwritten: set[str] = set()
        for records in staging.records():
            written = self._put(records)
            marks.update(record.entry.rank for record in written)
            unwritten |= {record.entry.id for record in records} - {record.entry.id for record in written}
        staging.staged_notes.publish()
        reconsider_dropped(target, self._target_settings(), sorted(unwritten), leaving=True)

        changes, waiting = staging.changes(), staging.marks
        changed = {entry.rank for entry in changes}
        lost = target.commit(changes, sorted(changed | (waiting - marks)))
        if not (unwritten or lost or waiting):
            self._clear(marks | changed)

    def _put(self, records: Sequence[Record]) -> list[Record]:
        """Returns those that were written as they are."""
        target, settings = self._target, self._target_settings()
        taken = {entry.id for entry in target.entries("id", [record.entry.id for record in records])}
        # Another process has stored these too, or has reclustered the store, since they were staged.
        outdated = {
            one.entry.id: one.document for one in records if one.entry.id in taken or settings != self._settings
        }
        outcomes = add(target, settings, list(outdated.values()), judge=False, skip_deleted=True) if outdated else []
        fresh = [record for record in records if record.entry.id not in outdated]
        rejections = target.put(fresh, [record.entry.rank for record in fresh])
        note_rejections(target, {rejection.id: rejection.reason for rejection in rejections})
        for rejection in [*rejections, *(Rejection(added.id, added.rejected) for added in outcomes if added.rejected)]:
            self._on_rejected(rejection)
        rejected = {rejection.id for rejection in rejections}
        return [record for record in fresh if record.entry.id not in rejected]

    def _clear(self, marks: set[int]) -> None:
        """The marks are read before the check, so that they cannot be another writer's."""
        while (work := self._target.unsettled(BATCH)).ranks:
            if self.store.is_outdated() or not marks.issuperset(work.ranks):
                return
            self._target.commit([], [], work)
        if self._batches:
            end_round(self._target)
