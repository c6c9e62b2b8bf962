"""The cluster id under which a document is written, before it is judged."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence

from msgspec.structs import replace

from onefold.dedup_core.clusters.membership import Placement
from onefold.dedup_core.fingerprint.likeness import resemblance
from onefold.dedup_core.settings import Settings
from onefold.es_plugin.storage.aliases import Alias, targets, write_aliases
from onefold.es_plugin.storage.entry import Entry, Record
from onefold.es_plugin.storage.protocol import Store
from onefold.es_plugin.write.absent import read_removed
from onefold.es_plugin.write.conditional_writes import amend
from onefold.es_plugin.write.marks import again, followers
from onefold.es_plugin.write.naming import current_round, new_id, renamed
from onefold.es_plugin.write.records import ordered

ANOTHER_TEXT = 0.1  # a resemblance below this is no edit of the same story


def first_ids(
    store: Store, settings: Settings, records: Sequence[Record], previous: Mapping[str, Entry]
) -> list[Record]:
    """The records under ids that lead to no other story.

    A new document has its own name, and a changed one its cluster's id. But one that returns, or that has become
    another text, may have left that id to the copies that it had.
    """
    round_number = current_round(store)
    entries = [record.entry for record in records]
    new = [replace(entry, named_in=round_number) for entry in entries if entry.id not in previous]
    rewritten = [
        replace(_alone(entry), named_in=round_number)
        for entry in entries
        if entry.id in previous and resemblance(entry.fingerprint, previous[entry.id].fingerprint) < ANOTHER_TEXT
    ]
    special = [*_returning(store, new, round_number), *_leaving(store, rewritten, round_number)]
    # Until they are judged again, their former members would follow them into another story.
    if stranded := followers(store, special):
        amend(store, settings, [member.id for member in stranded], _alone, again(member.rank for member in stranded))
    named = {entry.id: entry for entry in new} | {entry.id: ordered(entry, settings) for entry in special}
    return [replace(record, entry=named.get(record.entry.id, record.entry)) for record in records]


def _alone(entry: Entry) -> Entry:
    return replace(entry, placement=Placement(entry.placement.cluster, entry.rank), group="")


def _returning(store: Store, new: Sequence[Entry], round_number: int) -> Iterator[Entry]:
    """Those that were stored once. They get their cluster's id back if it has led nowhere since."""
    traces = read_removed(store, [entry.id for entry in new])
    in_use = targets(store, (removed.cluster for removed in traces.values()))
    for entry in new:
        if removed := traces.get(entry.id):
            fresh = new_id(entry, round_number), round_number
            cluster, named_in = fresh if removed.cluster in in_use else (removed.cluster, removed.named_in)
            yield renamed(replace(entry, crawled=removed.crawled), cluster, named_in)


def _leaving(store: Store, rewritten: Sequence[Entry], round_number: int) -> list[Entry]:
    """Each leaves its cluster's id, and its alias, to the members that remain, if any do."""
    counts = Counter(entry.placement.cluster for entry in rewritten)
    left = {cluster for cluster, size in store.cluster_sizes(sorted(counts)).items() if size > counts[cluster]}
    leaving = [entry for entry in rewritten if entry.placement.cluster in left]
    write_aliases(store, {entry.alias: Alias((), entry.placement.cluster) for entry in leaving if entry.alias})
    return [
        *(renamed(replace(one, alias="", former=""), new_id(one, round_number), round_number) for one in leaving),
        *(entry for entry in rewritten if entry.placement.cluster not in left),
    ]
