"""Checks what a person decides, and enters it in the log. Settling then makes the clusters follow."""

from collections.abc import Iterable, Sequence
from itertools import combinations

from msgspec.structs import replace

from onefold.dedup_core.clusters.distinct import combined, conflict
from onefold.dedup_core.errors import InputError
from onefold.dedup_core.fingerprint.stored import digest, distinct_values
from onefold.es_plugin.storage.content_ids import text_key
from onefold.es_plugin.storage.dropped import read_dropped
from onefold.es_plugin.storage.encoding import as_json
from onefold.es_plugin.storage.entry import Entry
from onefold.es_plugin.storage.log import Correction, Event, Form, StaleError
from onefold.es_plugin.storage.tombstones import DELETED, DELETED_TEXTS, TOMBSTONES, read_deleted, read_tombstones
from onefold.es_plugin.write.partition import constraints_on, tied_by
from onefold.es_plugin.write.recording import record
from onefold.es_plugin.write.removal import remove_entries
from onefold.es_plugin.write.settling import settle
from onefold.es_plugin.write.transaction import Transaction


class Editor:
    """With a `form`, a correction is refused if another has changed the same clusters since the form was made."""

    def __init__(self, transaction: Transaction, form: Form | None = None) -> None:
        self.transaction, self._form = transaction, form

    def store_dropped(self, ids: Sequence[str]) -> None:
        """A correction can name only a stored document."""
        if copies := [copy.document for copy in read_dropped(self.transaction, ids).values() if copy.crawled]:
            record(self.transaction, copies)
            settle(self.transaction)

    def split(self, named: Sequence[Entry]) -> str:
        if not named:
            raise InputError("a split needs at least one document")
        members = sorted(self._members(named), key=lambda member: (member.order, member.id))
        if len({entry.placement.cluster for entry in named}) > 1:
            raise InputError("these documents are in different clusters already: split one cluster's members at a time")
        if len(members) == len(named):
            raise InputError(f"the cluster of {named[0].id!r} has no other member: there is nothing to split from")
        return self._log(Event("different", _ids(named), self._witnesses(named, members), split=True))

    def _witnesses(self, leaving: Sequence[Entry], members: Sequence[Entry]) -> tuple[str, ...]:
        """A few members that stand for all that stay. `members` begins with the representative.

        Copies of the very texts that leave go along, unless that would take the representative, or everyone.
        """
        ids = set(_ids(leaving))
        texts = {digest(entry.fingerprint) for entry in leaving}
        if members[0].id not in ids:
            texts.discard(digest(members[0].fingerprint))
        others = [member for member in members if member.id not in ids]
        staying = [member for member in others if digest(member.fingerprint) not in texts] or others
        witnesses = staying[:1]
        for entry in leaving:
            text = digest(entry.fingerprint)
            if copies := [member for member in staying if member.group_id == entry.group_id]:
                # If the text stays too, this must be the copy that is most like the page, or closer ones would leave.
                twins = [copy for copy in copies if digest(copy.fingerprint) == text]
                alike = max(twins, key=lambda twin: (twin.title == entry.title, twin.site == entry.site), default=None)
                witnesses.append(alike or copies[0])
        ties = (tied_by(found) for found in constraints_on(ids, self.transaction.log))
        tied = {name for names in ties if not ids.isdisjoint(names) for name in names}
        return tuple(dict.fromkeys(_ids([*witnesses, *(member for member in others if member.id in tied)])))

    def separate(self, first: Entry, second: Entry) -> str:
        if first.id == second.id:
            raise InputError(f"{first.id!r} cannot differ from itself: name two documents")
        self._members([first, second])
        return self._log(Event("different", (first.id,), (second.id,)))

    def merge(self, named: Sequence[Entry]) -> str:
        """A split parts a page from all the rest of its cluster, so a merge with any of those must overrule it."""
        if len(named) < 2:
            raise InputError("a merge needs two different documents")
        members = self._members(named)
        cluster_of = {member.id: member.placement.cluster for member in members}
        values = [
            combined(distinct_values(member.fingerprint) for member in members if cluster_of[member.id] == cluster)
            for cluster in set(cluster_of.values())
        ]
        if any(conflict(*pair) for pair in combinations(values, 2)):
            raise InputError(
                f"these clusters differ in {' or '.join(self.transaction.settings.distinct)}, which keeps documents "
                "apart in this store: mend the value and index the document again, or `onefold recluster` without "
                "--distinct"
            )
        ids, witnesses = _ids(named), list[str]()
        for split in constraints_on(cluster_of, self.transaction.log):
            if split.split and (left := {cluster_of[name] for name in split.documents if name in cluster_of}):
                witnesses += [name for name in split.others if name in cluster_of and cluster_of[name] not in left]
        return self._log(Event("same", ids, tuple(name for name in dict.fromkeys(witnesses) if name not in ids)))

    def pin(self, entry: Entry) -> str:
        self._members([entry])
        return self._log(Event("represents", (entry.id,)))

    def unpin(self, entry: Entry) -> None:
        """Only this document's pins are undone, so an earlier pin of another member holds again."""
        self._members([entry])
        for found in self.transaction.log.about([entry.id]):
            if found.kind == "represents":
                self.undo(found.id)

    def release(self, named: Sequence[Entry]) -> list[str]:
        """Undo the merges that made these documents' clusters, and the splits by which members left another."""
        ids = set(_ids(self._members(named)))
        found = constraints_on(ids, self.transaction.log)
        return [self.undo(one.id).id for one in found if not ids.isdisjoint(tied_by(one))]

    def delete(self, named: Sequence[Entry], *, erase: bool) -> None:
        transaction = self.transaction
        documents = transaction.documents(_ids(named))
        if not (erase or transaction.meta.get("keeps_no_texts")):
            transaction.write_rows(DELETED, {id: as_json(document) for id, document in documents.items()})
        transaction.write_rows(DELETED_TEXTS, {key: id for id, one in documents.items() if (key := text_key(one))})
        self._log(Event("deleted", _ids(named)))
        remove_entries(transaction, named, erase=erase)

    def erase(self, ids: Sequence[str]) -> None:
        """Forget the texts of documents that were deleted earlier."""
        for id, tombstone in read_tombstones(self.transaction, ids).items():
            self.transaction.write_rows(TOMBSTONES, {id: as_json(replace(tombstone, fingerprint=b""))})
        for id in read_deleted(self.transaction, ids):
            self.transaction.remove_row(DELETED, id)

    def undo(self, number: str) -> Correction:
        correction = self.transaction.log.in_force(number)
        self._log(Event("undo", undoes=number))
        if correction.kind == "deleted":
            ids = [id for id in correction.documents if id not in self.transaction.log.deleted]
            record(self.transaction, list(read_deleted(self.transaction, ids).values()))
        return correction

    def _members(self, named: Sequence[Entry]) -> list[Entry]:
        """Those of these documents' clusters. It refuses a form that does not know their latest corrections."""
        members = self.transaction.entries("cluster", [entry.placement.cluster for entry in named])
        if self._form and (changes := self.transaction.log.changes_since(self._form.seen, set(_ids(members)))):
            raise StaleError(changes)
        return members

    def _log(self, event: Event) -> str:
        return self.transaction.append(replace(event, token=self._form.token) if self._form else event)


def _ids(entries: Iterable[Entry]) -> tuple[str, ...]:
    return tuple(entry.id for entry in entries)
