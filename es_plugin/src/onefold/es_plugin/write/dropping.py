"""Keeps a new document out of the text index if it only repeats one that is there."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence

from onefold.dedup_core.fingerprint.stored import digest, distinct_values
from onefold.dedup_core.judge.profile import Genre
from onefold.dedup_core.text.folding import fold_letters
from onefold.es_plugin.storage.dropped import COPIES, DROPPED, KEEPERS, Dropped, dropped_for, read_dropped
from onefold.es_plugin.storage.encoding import as_json
from onefold.es_plugin.storage.entry import Entry
from onefold.es_plugin.write.describing import order_in_cluster
from onefold.es_plugin.write.judging import queue_dependents
from onefold.es_plugin.write.partition import Partition
from onefold.es_plugin.write.transaction import Transaction


def drop_copies(transaction: Transaction, ids: Sequence[str]) -> None:
    """Drop those of these judged arrivals that repeat a document which would represent their cluster before them."""
    log, exact = transaction.log, transaction.settings.method == "default"
    found = transaction.entries("id", ids)
    droppable = [entry for entry in found if entry.placement.genre != Genre.NO_TEXT and not log.names(entry.id)]
    pairs = list(_repeats(transaction, droppable, exact))
    documents = transaction.documents([entry.id for pair in pairs for entry in pair])
    if exact:  # equal digests all but prove it
        texts = {id: fold_letters(document.text) for id, document in documents.items()}
        pairs = [(copy, keeper) for copy, keeper in pairs if texts[copy.id] == texts.get(keeper.id)]
    queue_dependents(transaction, [copy for copy, _ in pairs])
    for copy, _ in pairs:
        transaction.delete(copy)
        transaction.clusters_to_check.add(copy.placement.cluster)
    forget_dropped(transaction, read_dropped(transaction, [copy.id for copy, _ in pairs]).values())
    write_dropped(
        transaction, [Dropped(documents[one.id], keeper.id, one.crawled, one.missing) for one, keeper in pairs]
    )


def _repeats(transaction: Transaction, droppable: Sequence[Entry], exact: bool) -> Iterator[tuple[Entry, Entry]]:
    """(copy, keeper). Under a patented method, which is not `exact`, any two copies count as the same text."""
    arrival = {entry.id: number for number, entry in enumerate(droppable, 1)}
    members = transaction.entries("group", [entry.group_id for entry in droppable])
    members += transaction.entries("sort_key", [member.placement.core for member in members])
    for part in Partition(members, transaction.log).parts:
        same_text = defaultdict(list)
        for one in part:
            same_text[one.group_id, distinct_values(one.fingerprint), exact and digest(one.fingerprint)].append(one)
        for twins in same_text.values():
            keeper = min(twins, key=lambda one: (order_in_cluster(one, transaction.settings), arrival.get(one.id, 0)))
            yield from ((one, keeper) for one in twins if one.id in arrival and one is not keeper)


def write_dropped(transaction: Transaction, copies: Sequence[Dropped]) -> None:
    transaction.read_rows(KEEPERS, [copy.keeper for copy in copies])  # a row that is known is not written again
    transaction.changed_keepers.update(copy.keeper for copy in copies)
    transaction.write_rows(KEEPERS, {copy.keeper: "" for copy in copies})
    transaction.write_rows(COPIES, {copy.key: as_json(copy) for copy in copies})
    transaction.write_rows(DROPPED, {copy.document.id: copy.keeper for copy in copies})


def forget_dropped(transaction: Transaction, copies: Iterable[Dropped]) -> None:
    for copy in copies:
        transaction.changed_keepers.add(copy.keeper)
        transaction.remove_row(COPIES, copy.key, once_stored=copy.document.id)
        transaction.remove_row(DROPPED, copy.document.id, once_stored=copy.document.id)


def forget_stale_copies(transaction: Transaction, keepers: Iterable[str]) -> None:
    """A crash can leave a copy under two keepers, or under one that it has left. The table `DROPPED` decides."""
    for keeper in keepers:
        copies = dropped_for(transaction, keeper)
        keeper_of = transaction.read_rows(DROPPED, [copy.document.id for copy in copies])
        for copy in copies:
            if keeper_of.get(copy.document.id) != keeper:
                transaction.remove_row(COPIES, copy.key)
