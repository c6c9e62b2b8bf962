"""Gives arriving documents a provisional cluster before they are written, and finds those that may be dropped."""

from collections import defaultdict
from collections.abc import Sequence

from msgspec.structs import replace

from onefold.dedup_core.fingerprint import layout
from onefold.dedup_core.judge.profile import Nature
from onefold.dedup_core.settings import Settings
from onefold.dedup_core.text.folding import fold_letters
from onefold.es_plugin.ingest.records import placed
from onefold.es_plugin.storage.entry import Entry, Record
from onefold.es_plugin.storage.neighbourhood import Neighbourhood, look_up
from onefold.es_plugin.storage.protocol import Store


class Arrival:
    """A batch, judged together with its stored neighbours."""

    def __init__(self, store: Store, records: Sequence[Record], settings: Settings) -> None:
        self.store, self.settings = store, settings
        self.arriving = {record.entry.id: record.document for record in records}
        entries = [record.entry for record in records]
        self.around = Neighbourhood.around(
            store, entries, look_up(store, entries, stored=False), settings, self.arriving
        )
        self.around.assignment.place_all()
        # For each cluster found, its members so far: stored ones first, then arrivals as they are admitted.
        self.members: dict[int, list[Entry]] = defaultdict(list)
        for number, entry in enumerate(self.around.entries):
            if entry.id not in self.arriving:
                self.members[self.around.assignment.core_of(number)].append(entry)

    def earlier_copies(self, record: Record) -> list[Entry]:
        return self.members[self.around.assignment.core_of(self.around.numbers[record.entry.rank])]

    def admit(self, record: Record) -> Record:
        """The record in the cluster of its earlier copies, under the provisional name that they were given."""
        entry, copies = record.entry, self.earlier_copies(record)
        placement = self.around.placement(entry.rank)
        if copies:
            placement = replace(placement, cluster=copies[0].placement.cluster, core=copies[0].placement.core)
        entry = replace(entry, provisional=copies[0].provisional if copies else placement.cluster)
        copies.append(placed(entry, placement, self.settings))
        return replace(record, entry=copies[-1])

    def original(self, record: Record) -> str:
        """The id of an earlier copy for which the record may be dropped, or ""."""
        copies = self.earlier_copies(record)
        if not copies or self.around.placement(record.entry.rank).nature == Nature.NO_TEXT:
            return ""
        if self.settings.method != "default":
            return copies[0].id
        digest = layout.word(record.entry.fingerprint, layout.DIGEST)
        twin = next((copy.id for copy in copies if layout.word(copy.fingerprint, layout.DIGEST) == digest), None)
        if twin is None:
            return ""
        stored = self.arriving.get(twin) or self.store.documents([twin]).get(twin)
        return twin if stored and fold_letters(stored.text) == fold_letters(record.document.text) else ""
