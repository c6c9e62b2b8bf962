"""Judges a batch before it is written: which cluster each document is likely to join, and which may be dropped."""

from collections import defaultdict
from collections.abc import Collection, Sequence

from onefold.dedup_core.clusters.distinct import Values
from onefold.dedup_core.fingerprint.likeness import digest, distinct_values
from onefold.dedup_core.judge.profile import Genre
from onefold.dedup_core.settings import Settings
from onefold.dedup_core.text.folding import fold_letters
from onefold.es_plugin.judging.neighbourhood import Neighbourhood, look_up
from onefold.es_plugin.storage.entry import Entry, Record
from onefold.es_plugin.storage.log import Log
from onefold.es_plugin.storage.protocol import Store
from onefold.es_plugin.write.naming import current_round, renamed
from onefold.es_plugin.write.partition import likeness
from onefold.es_plugin.write.records import placed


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
            if all(value in (0, other) for value, other in zip(values, others, strict=True))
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
