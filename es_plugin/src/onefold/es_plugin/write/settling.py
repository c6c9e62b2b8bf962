"""Does all that follows from a transaction's writes, in memory: judges, drops copies, and forms the clusters."""

from onefold.es_plugin.storage.dropped import dropped_for, read_dropped
from onefold.es_plugin.storage.tombstones import DELETED, TOMBSTONES, read_tombstones
from onefold.es_plugin.write.describing import describe
from onefold.es_plugin.write.dropping import drop_copies, forget_dropped
from onefold.es_plugin.write.judging import judge_queue
from onefold.es_plugin.write.placing import place
from onefold.es_plugin.write.recording import record
from onefold.es_plugin.write.transaction import Transaction


def settle(transaction: Transaction, judged: set[int] | None = None) -> None:
    """It may be called again after more writes. `judged` is as for `judge_queue`."""
    _record_dropped_copies(transaction)
    judge_queue(transaction, set() if judged is None else judged)
    droppable = [id for id, may_drop in transaction.arrivals.items() if may_drop]
    if droppable and transaction.queue.is_whole:  # else they were not judged, and are stored
        drop_copies(transaction, droppable)
        judge_queue(transaction, set())
    forget_absence(transaction, list(transaction.by_id(transaction.arrivals)))
    transaction.arrivals.clear()
    place(transaction)
    describe(transaction)


def _record_dropped_copies(transaction: Transaction) -> None:
    """The copies of a document that has changed or gone arrive again, and are dropped again if they still may be."""
    copies = [copy for keeper in sorted(transaction.keepers) for copy in dropped_for(transaction, keeper)]
    transaction.keepers.clear()
    if not copies:
        return
    stored = transaction.by_id(copy.document.id for copy in copies)
    record(transaction, [copy.document for copy in copies if copy.document.id not in stored], droppable=True)


def forget_absence(transaction: Transaction, ids: list[str]) -> None:
    """Remove what was kept of these documents while they were not stored."""
    forget_dropped(transaction, read_dropped(transaction, ids).values())
    for id in read_tombstones(transaction, ids):
        transaction.remove_row(TOMBSTONES, id, once_stored=id)
        transaction.remove_row(DELETED, id, once_stored=id)
