"""Gives arriving documents their cluster's id before they are written, and finds those that may be dropped."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterator, Mapping, Sequence

from msgspec.structs import replace

from onefold.dedup_core.clusters.distinct import Values
from onefold.dedup_core.clusters.membership import Placement
from onefold.dedup_core.fingerprint.likeness import digest, distinct_values, resemblance
from onefold.dedup_core.judge.profile import Genre
from onefold.dedup_core.settings import Settings
from onefold.dedup_core.text.folding import fold_letters
from onefold.es_plugin.ingest.absent import read_removed
from onefold.es_plugin.ingest.marks import again, followers
from onefold.es_plugin.ingest.naming import current_round, new_id, renamed
from onefold.es_plugin.ingest.partition import likeness
from onefold.es_plugin.ingest.records import amend, ordered, placed
from onefold.es_plugin.storage.aliases import Alias, targets, write_aliases
from onefold.es_plugin.storage.entry import Entry, Record
from onefold.es_plugin.storage.log import Log
from onefold.es_plugin.storage.neighbourhood import Neighbourhood, look_up
from onefold.es_plugin.storage.protocol import Store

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


class Arrival:
    """A batch, judged together with its stored neighbours. Those that are `staying` keep their stored places."""

    def __init__(
        self, store: Store, records: Sequence[Record], settings: Settings, log: Log, staying: Collection[str]
    ) -> None:
        self.store, self.settings, self._log, self._staying = store, settings, log, staying
        self._round = current_round(store)
        self.arriving = {record.entry.id: record.document for record in records}
        entries = [record.entry for record in records]
        self.around = Neighbourhood.around(
            store, entries, look_up(store, entries, stored=False), settings, self.arriving
        )
        self.around.assignment.place_all()
        # For each core, its members so far by their distinct values: stored ones, then arrivals as they are admitted.
        self._members: dict[int, dict[Values, list[Entry]]] = defaultdict(dict)
        for entry in self.around.entries:
            if entry.id not in self.arriving or entry.id in staying:
                self._enter(entry)

    def _by_values(self, entry: Entry) -> dict[Values, list[Entry]]:
        return self._members[self.around.assignment.core_of(self.around.numbers[entry.rank])]

    def _enter(self, entry: Entry) -> None:
        self._by_values(entry).setdefault(distinct_values(entry.fingerprint), []).append(entry)

    def judged(self, entry: Entry) -> Entry:
        return placed(entry, self.around.placement(entry.rank), self.around.group(entry.rank), self.settings)

    def earlier_copy(self, entry: Entry) -> Entry | None:
        """A member of the cluster that the entry is likely to be in."""
        by_values, values = self._by_values(entry), distinct_values(entry.fingerprint)
        fuller = (
            members
            for others, members in by_values.items()
            if all(own in (0, other) for own, other in zip(values, others, strict=True))
        )
        members = by_values.get(values) or next(fuller, [])
        copies = (member for member in members if member.id != entry.id)
        if not members or not members[0].divided:
            return next(copies, None)
        if entry.id in self._staying or self._log.names(entry.id):
            return next((copy for copy in copies if copy.placement.cluster == entry.placement.cluster), None)
        return max(copies, key=lambda copy: (likeness(entry, copy), not self._was_split_off(copy)))

    def _was_split_off(self, entry: Entry) -> bool:
        return any(found.kind == "different" and entry.id in found.documents for found in self._log.about([entry.id]))

    def admit(self, entry: Entry, copy: Entry | None) -> Entry:
        """The entry as it is to be written: a new one in the cluster of its earlier copy."""
        if entry.id in self._staying:
            return entry
        entry = self.judged(entry)
        if copy:
            entry = renamed(entry, copy.placement.cluster, copy.named_in, self._round)
        self._enter(entry)
        return entry

    def keeper(self, record: Record, copy: Entry, leaving: Collection[str]) -> str:
        """The id of an earlier copy for which the record may be dropped, or "". A better representative is not."""
        entry = self.judged(record.entry)
        if entry.placement.genre == Genre.NO_TEXT or self._log.names(entry.id):
            return ""
        exact, text = self.settings.method == "default", digest(entry.fingerprint)
        twins = [
            self.judged(member)
            for member in self._by_values(entry).get(distinct_values(entry.fingerprint), ())
            if member.placement.cluster == copy.placement.cluster
            and member.id not in leaving
            and (not exact or digest(member.fingerprint) == text)
        ]
        twin = min(twins, key=lambda twin: twin.order, default=None)
        if twin is None or entry.order < twin.order:
            return ""
        if exact:
            stored = self.arriving.get(twin.id) or self.store.documents([twin.id]).get(twin.id)
            return twin.id if stored and fold_letters(stored.text) == fold_letters(record.document.text) else ""
        return twin.id
