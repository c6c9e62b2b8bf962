"""Runs transactions on a store, after finishing whatever earlier writers left: a crash, a queue, or a reclustering."""

import logging
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from itertools import islice

import msgspec

from onefold.dedup_core.errors import StoreError
from onefold.dedup_core.judge_version import JUDGE_VERSION
from onefold.dedup_core.method_settings import MethodSettings
from onefold.dedup_core.settings import Choices, Settings, choices
from onefold.es_plugin.learning.study import study
from onefold.es_plugin.storage.corrections import corrections_of
from onefold.es_plugin.storage.dropped import KEEPERS, keepers_among
from onefold.es_plugin.storage.protocol import Commit, Store
from onefold.es_plugin.write.dropping import forget_stale_copies
from onefold.es_plugin.write.recording import record
from onefold.es_plugin.write.removal import remove_deleted, remove_entries
from onefold.es_plugin.write.settling import forget_absence, settle
from onefold.es_plugin.write.transaction import Transaction

Progress = Callable[[int], object] | None

QUEUE_BATCH = 16_000  # queued documents for one transaction; their common neighbours are loaded once
DOCUMENTS_AT_ONCE = 2000  # whole ones, while reclustering
REJECTED = "rejected"  # the table of the store's reasons, by document
_REMEMBERED = 1_000_000  # sort keys of judged documents, kept so that none is judged twice; about 60 MB


class Writer:
    def __init__(self, store: Store) -> None:
        self._store = store
        self.changed = 0  # entries that its transactions have written

    @contextmanager
    def transaction(self, *, judge: bool = True, progress: Progress = None) -> Iterator[Transaction]:
        """What the block does is committed, unless it raises. Without `judge`, the documents are left in the queue."""
        self._finish_reclustering(progress)
        with self._transaction(judge, progress) as transaction:
            yield transaction

    def recluster(self, chosen: Choices, progress: Progress = None) -> None:
        with self._transaction(judge=False) as transaction:
            old, meta = transaction.settings, transaction.meta
            new = old.changed(chosen)
            rehash = any(getattr(new, name) != getattr(old, name) for name in MethodSettings.__struct_fields__)
            # Weights for an earlier judge stay in the record until they have been learned again.
            outdated = _outdated_weights(transaction) if "learned" not in choices(chosen) else None
            meta["settings"] = msgspec.to_builtins(new) | ({"learned": outdated} if outdated else {})
            _begin_reclustering(transaction, rehash=rehash)
        self._finish_reclustering(progress)

    @contextmanager
    def _transaction(self, judge: bool, progress: Progress = None) -> Iterator[Transaction]:
        """First works off a crash and the queue, giving up the lock after each batch so that others get their turns."""
        judged: set[int] = set()  # as for `judge_queue`
        expected_commits = -1  # what `Clock.commits` will be if no other writer has a turn
        while True:
            with self._store.writing() as commit:
                transaction = Transaction(self._store)
                if ids := self._store.interrupted():  # by a crash
                    transaction.recovered = True
                    _reconcile(transaction, ids)
                    self._commit(transaction, commit)
                    continue
                if transaction.clock.commits != expected_commits or len(judged) > _REMEMBERED:
                    judged.clear()  # another writer may have recorded documents that those were judged without
                expected_commits = transaction.clock.commits + 1
                if judge:
                    transaction.queue.load(QUEUE_BATCH)
                    settle(transaction, judged)
                if is_last := not judge or transaction.queue.is_whole:
                    yield transaction
                self._commit(transaction, commit)
            if progress:
                progress(len(transaction.queue.loaded))
            if is_last:
                break
        if transaction.rejections:  # they were judged as if they would be stored, which must be taken back
            with self._transaction(judge) as repair:
                repair.write_rows(REJECTED, {one.id: one.reason for one in transaction.rejections})
                _reconcile(repair, [one.id for one in transaction.rejections])

    def _commit(self, transaction: Transaction, commit: Commit) -> None:
        settle(transaction)
        if changes := transaction.changes():
            transaction.rejections = commit(changes)
            self.changed += len(changes.updated)

    def _finish_reclustering(self, progress: Progress) -> None:
        """Fingerprint and judge every stored text again. The old clusters serve searches until each is replaced."""
        meta = self._store.meta()
        if (judge := meta.get("judge", JUDGE_VERSION)) > JUDGE_VERSION:
            raise StoreError(f"{self._store.address} was judged by a newer Onefold: upgrade Onefold to write to it")
        if judge < JUDGE_VERSION:
            with self._transaction(judge=False) as transaction:
                _begin_reclustering(transaction, rehash=True)
            meta = transaction.meta
        if "reclustering" not in meta:
            return
        entries = self._store.scan("any")
        while ids := [entry.id for entry in islice(entries, DOCUMENTS_AT_ONCE)]:
            with self._transaction(judge=False) as transaction:
                stored = transaction.by_id(ids)
                documents = list(transaction.documents(list(stored)).values())
                record(transaction, documents, indexed=True, rewrite=meta["reclustering"]["rehash"])
            if progress:
                progress(len(ids))
        keepers = [id for id, _ in self._store.rows(KEEPERS)]
        for start in range(0, len(keepers), DOCUMENTS_AT_ONCE):
            with self._transaction(True, progress) as transaction:
                transaction.keepers.update(keepers[start : start + DOCUMENTS_AT_ONCE])
        with self._transaction(True, progress) as transaction:
            is_latest = transaction.meta.get("reclustering") == meta["reclustering"]  # else a newer one has begun
            if is_latest and not _outdated_weights(transaction):
                del transaction.meta["reclustering"]
        if is_latest and _outdated_weights(transaction):
            self._learn_again(transaction.settings, progress)

    def _learn_again(self, settings: Settings, progress: Progress) -> None:
        """Learn from the corrections again, which needs the new judge's fingerprints."""
        learned = None
        if settings.method == "default":
            learned = study(self._store, settings, corrections_of(self._store)).learned
        if not learned:
            logging.getLogger(__name__).warning(
                "%s had learned weights for an earlier judge, and its own answers teach the new judge nothing. "
                "If they came from a file, write that again and run `onefold learn --learned FILE`.",
                self._store.address,
            )
        self.recluster({"learned": learned}, progress)


def _outdated_weights(transaction: Transaction) -> object:
    """What the store learned under another version of the judge, which its settings leave out; else None."""
    return None if transaction.settings.learned else transaction.meta.get("settings", {}).get("learned")


def _begin_reclustering(transaction: Transaction, *, rehash: bool) -> None:
    """With `rehash`, even a document whose fingerprint stays the same is written again, for its other hashes."""
    rehash = rehash or transaction.meta.get("reclustering", {}).get("rehash", False)
    transaction.meta |= {"judge": JUDGE_VERSION, "reclustering": {"rehash": rehash, "since": transaction.clock.commits}}


def _reconcile(transaction: Transaction, ids: Sequence[str]) -> None:
    """Make the catalog agree with the text index and the log, which are the truth, on these documents."""
    entries, documents = transaction.by_id(ids), transaction.store.documents(ids)
    transaction.clusters_to_check.update(entry.placement.cluster for entry in entries.values())
    forget_stale_copies(transaction, keepers := keepers_among(transaction, ids))
    transaction.keepers.update(id for id in keepers if id not in documents)
    deleted = [id for id in ids if id in transaction.log.deleted]
    remove_entries(transaction, [one for id, one in entries.items() if id not in documents and id not in deleted])
    record(transaction, list(documents.values()), indexed=True)
    remove_deleted(transaction, transaction.entries("id", deleted))
    forget_absence(transaction, [id for id in entries if id in documents and id not in deleted])
