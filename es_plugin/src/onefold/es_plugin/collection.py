"""A store's documents and clusters, and all that changes them. Judging loads numba, so it is imported on first use."""

import os
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import closing, contextmanager
from functools import cached_property
from itertools import islice
from typing import TYPE_CHECKING, Self

from msgspec.structs import replace

from onefold.dedup_core.clustered import Clustered
from onefold.dedup_core.document import Document, checked_document, well_formed
from onefold.dedup_core.errors import NotFoundError, SettingError, StoreError
from onefold.dedup_core.learned import Learned, save
from onefold.dedup_core.settings import Choices, as_settings, choices
from onefold.dedup_core.verdict import Verdict
from onefold.es_plugin.addresses import DEFAULT_STORE, open_store
from onefold.es_plugin.lesson import Lesson
from onefold.es_plugin.results import Added, Results, Search
from onefold.es_plugin.storage import dropped
from onefold.es_plugin.storage.aliases import resolve
from onefold.es_plugin.storage.corrections import corrections_of
from onefold.es_plugin.storage.entry import Entry
from onefold.es_plugin.storage.log import Correction, Form, read_log
from onefold.es_plugin.storage.protocol import Reader, Store
from onefold.es_plugin.storage.settings import stored_settings

if TYPE_CHECKING:
    from onefold.es_plugin.write.corrections import Editor
    from onefold.es_plugin.write.transaction import Transaction
    from onefold.es_plugin.write.writer import Writer

Progress = Callable[[int], object] | None
FileName = str | os.PathLike[str]
_EXPORT_BATCH = 200  # whole documents


def _listed(names: Sequence[str]) -> Sequence[str]:
    """A string is a sequence of strings too, and "12" must not name "1" and "2". A file's ids may be numbers."""
    return [well_formed(str(name)) for name in ([names] if isinstance(names, str | int) else names)]


def _named(store: Reader, ids_or_urls: Sequence[str]) -> list[Entry]:
    by_id = store.entries("id", _listed(ids_or_urls))
    urls = sorted(set(_listed(ids_or_urls)) - {"", *(entry.id for entry in by_id)})
    entries = {entry.id: entry for entry in by_id + (store.entries("url", urls) if urls else [])}
    return [entries[id] for id in sorted(entries)]


class Collection:
    """`settings` are only those that the user chose: a new store records them, and an old one refuses others.

    One thread uses a collection at a time. Any number of processes may have one on the same store.
    """

    def __init__(
        self, store: Store | str | os.PathLike[str] = DEFAULT_STORE, settings: Choices = None,
        *, create: bool = True,
    ) -> None:  # fmt: skip
        initial = as_settings(settings)
        self.store = open_store(store, create=create) if isinstance(store, str | os.PathLike) else store
        self._unsettled = False  # whether this collection has left documents in the queue
        self.settings = stored_settings(self.store, initial if create else None)
        for name in choices(settings):
            if (chosen := getattr(initial, name)) != (stored := getattr(self.settings, name)):
                self.close()
                raise SettingError(
                    f"{self.store.address} was built with {name} = {stored!r}, not {chosen!r}: leave the setting out, "
                    f"or change the store with `onefold recluster --set {name}=...`"
                )

    def __enter__(self) -> Self:
        return self

    def __exit__(self, error: object, *_: object) -> None:
        self.close(settle=error is None)

    def close(self, *, settle: bool = True) -> None:
        """Settles what this collection added, unless told not to: the next writer then does."""
        with closing(self.store):
            if settle:
                self._settle_additions()

    def _settle_additions(self) -> None:
        if self._unsettled:
            self.settle()

    @cached_property
    def _writer(self) -> "Writer":
        from onefold.es_plugin.write.writer import Writer

        return Writer(self.store)

    @contextmanager
    def _transaction(self, *, judge: bool = True, progress: Progress = None) -> Iterator["Transaction"]:
        with self._writer.transaction(judge=judge, progress=progress) as transaction:
            self.settings = transaction.settings  # another process may have reclustered the store
            yield transaction
        self._unsettled = not judge

    def add(
        self,
        documents: Iterable[Document],
        *,
        judge: bool = True,
        drop_copies: bool = False,
        skip_deleted: bool = False,
    ) -> list[Added]:
        """Store one batch, durably; of two documents with one id the later counts.

        Without `judge` the documents are only queued, and each stands alone until this collection next searches,
        exports, explains or closes. That is the faster way to load many small batches. A document that a person
        deleted is stored again, which lifts its deletion, unless `skip_deleted`.
        """
        from onefold.es_plugin.write.adding import add

        given = list(map(checked_document, documents))
        latest = {document.id: document for document in given}
        # Whether a copy may be dropped is known only once it is judged, also when the one that it repeats has changed.
        judge = judge or drop_copies or bool(dropped.keepers_among(self.store, list(latest)))
        with self._transaction(judge=judge) as transaction:
            outcomes = add(transaction, latest, drop_copies=drop_copies, skip_deleted=skip_deleted)
        outcomes |= {one.id: Added(one.id, "", rejected=one.reason) for one in transaction.rejections}
        return [outcomes[document.id] for document in given]

    def remove(self, ids: Sequence[str]) -> list[str]:
        """Take out documents that are gone from their source. Returns the ids of those that were there.

        Unlike `delete` it is no correction: a document may come back, and its corrections then apply again.
        """
        from onefold.es_plugin.write.removal import remove

        with self._transaction() as transaction:
            return remove(transaction, _listed(ids))

    def move(self, moves: Mapping[str, str]) -> list[str]:
        """Remove each old id, and give its corrections and its cluster's id to the new one, stored or still to come.

        A document with an unrelated text inherits nothing. Returns the old ids that were there.
        """
        from onefold.es_plugin.write.removal import move

        with self._transaction() as transaction:
            return move(transaction, dict(zip(_listed(list(moves)), _listed(list(moves.values())), strict=True)))

    def mark_missing(self, ids: Sequence[str], missing: bool = True) -> None:
        """A page that answers 404 stays stored, but any copy of it represents before it, until `add` sees it again."""
        from onefold.es_plugin.write.removal import mark_missing

        with self._transaction() as transaction:
            mark_missing(transaction, _listed(ids), missing)

    def search(self, search: Search | str) -> Results:
        """One result for each cluster that matches. To search from several threads, use a `Searcher`."""
        from onefold.es_plugin.search.searcher import Searcher

        self._settle_additions()
        return Searcher(self.store).search(search)

    def settle(self, progress: Progress = None) -> int:
        """Judge all that is queued, and finish what a killed writer left. Returns how many entries changed."""
        before = self._writer.changed
        with self._transaction(progress=progress):
            pass
        return self._writer.changed - before

    def recluster(self, settings: Choices = None, progress: Progress = None) -> None:
        """Fingerprint and judge every document again. The old clusters serve searches until each is replaced."""
        self._writer.recluster(settings, progress)
        self.settings, self._unsettled = stored_settings(self.store), False

    def learn(
        self, *, dry_run: bool = False, forget: bool = False, learned: Learned | FileName | None = None,
        output: FileName | None = None, progress: Progress = None,
    ) -> Lesson:  # fmt: skip
        """Learn from the merges and splits what counts as a copy, and judge the store again if that beats the default.

        `forget` goes back to the default judge, and `learned` applies what another store has learned. `output` names a
        file for the setting `learned`. With `dry_run`, the store keeps its settings and clusters.
        """
        from onefold.es_plugin.learning.changes import between, foresee, places
        from onefold.es_plugin.learning.study import study

        self.settle()
        settings = self.settings
        if forget or learned:
            changed = settings.changed({"learned": None if forget else learned})
            lesson = Lesson(learned=changed.learned)
        else:
            lesson = study(self.store.for_reader(), settings, self.corrections())
            changed = settings.changed({"learned": lesson.learned or settings.learned})
        if output:
            save(changed.learned, output)
        if changed == settings:
            return lesson
        if dry_run:
            joined, parted = foresee(self.store.for_reader(), changed, self.corrections())
        else:
            before = places(self.store.for_reader().scan("any"))
            self.recluster({"learned": changed.learned}, progress)
            joined, parted = between(before, places(self.store.for_reader().scan("any")))
        return replace(lesson, joined=joined, parted=parted)

    def find(self, id_or_url: str) -> Entry:
        return self._find(self.store.for_reader(), id_or_url)

    def _find(self, store: Reader, id_or_url: str) -> Entry:
        for entry in _named(store, [id_or_url]):
            return entry
        raise NotFoundError(f"{self.store.address} has no document with the id or URL {id_or_url!r}")

    def document(self, id_or_url: str) -> Document:
        """A stored document, or by its id a dropped one."""
        try:
            name = self.find(id_or_url).id
        except NotFoundError:
            for copy in dropped.read_dropped(self.store.for_reader(), _listed(id_or_url)).values():
                if copy.crawled:
                    return copy.document
            raise
        for document in self.store.for_reader().documents([name]).values():
            return document
        raise StoreError(f"the stored text of {name!r} is damaged: index that document again")

    def resolve(self, cluster: str) -> str:
        """The present id of the cluster to which any id that was ever given out leads."""
        self._settle_additions()
        return resolve(self.store.for_reader(), cluster)

    def export(self) -> Iterator[Clustered]:
        """Every stored document, cluster by cluster, the representative first."""
        self._settle_additions()
        last = None
        for entry in self.store.for_reader().scan("cluster"):
            cluster = entry.placement.cluster
            yield Clustered(entry.id, entry.url, entry.title, cluster, cluster != last)
            last = cluster

    def export_documents(self) -> Iterator[tuple[Clustered, Document, str]]:
        """As `export`, with the whole documents. Dropped copies follow the one that was kept, and come with its id."""
        rows = self.export()
        while batch := {row.id: row for row in islice(rows, _EXPORT_BATCH)}:
            store = self.store.for_reader()
            documents, keepers = store.documents(list(batch)), dropped.keepers_among(store, list(batch))
            for name, row in batch.items():
                if name in documents:
                    yield row, documents[name], ""
                for copy in dropped.dropped_for(store, name) if name in keepers else ():
                    document = copy.document
                    yield Clustered(document.id, document.url, document.title, row.cluster, False), document, name

    def dropped(self) -> Iterator[tuple[Document, str]]:
        """Each dropped copy, and the id of the stored document that it repeats."""
        return ((copy.document, copy.keeper) for copy in dropped.all_dropped(self.store.for_reader()))

    def explain(self, first: str, second: str) -> Verdict:
        """The verdict on two stored documents, judged among their neighbours."""
        from onefold.es_plugin.judging.explanation import explain

        self._settle_additions()
        return explain(self.store.for_reader(), stored_settings(self.store), [(self.find(first), self.find(second))])[
            0
        ].verdict

    def corrections(self) -> list[Correction]:
        """Those that have not been undone, oldest first."""
        self._settle_additions()
        return corrections_of(self.store.for_reader())

    def deletion(self, document: str) -> str:
        """The id of the correction that keeps this document, by its id, out of the store; "" if there is none."""
        return read_log(self.store).deleted.get(well_formed(document), "")

    def split(self, ids_or_urls: Sequence[str], *, form: Form | None = None) -> str:
        """Take these members out of their cluster, together. Like each correction, it returns the id to undo it by."""
        with self._editing(ids_or_urls, form) as (editor, entries):
            return editor.split(entries)

    def separate(self, first: str, second: str, *, form: Form | None = None) -> str:
        """Keep two documents apart. If they are in one cluster, each other member goes with the one that it is like."""
        with self._editing([first, second], form) as (editor, entries):
            return editor.separate(entries[0], entries[-1])

    def merge(self, ids_or_urls: Sequence[str], *, form: Form | None = None) -> str:
        """Put these documents into one cluster, each with its copies."""
        with self._editing(ids_or_urls, form) as (editor, entries):
            return editor.merge(entries)

    def pin(self, id_or_url: str, pinned: bool = True, *, form: Form | None = None) -> str:
        """Make a document its cluster's representative; or take its pin away, which returns ""."""
        with self._editing([id_or_url], form) as (editor, (entry,)):
            if pinned:
                return editor.pin(entry)
            editor.unpin(entry)
            return ""

    def release(self, ids_or_urls: Sequence[str], *, form: Form | None = None) -> list[str]:
        """Undo the merges and splits that made these documents' clusters. Returns their ids."""
        with self._editing(ids_or_urls, form) as (editor, entries):
            return editor.release(entries)

    def delete(self, ids_or_urls: Sequence[str], *, erase: bool = False) -> list[str]:
        """Remove documents, so that no crawl stores them again. Returns the ids of those that were there.

        Their texts are kept for `undo`, unless `erase`; that also erases those that were deleted before, and
        writes an embedded store's file anew without a trace of them.
        """
        with self._editing([]) as (editor, _):
            editor.store_dropped(_listed(ids_or_urls))
            if entries := _named(editor.transaction, ids_or_urls):
                editor.delete(entries, erase=erase)
            if erase:
                editor.erase(_listed(ids_or_urls))
        if erase:
            self.store.scrub()
        return [entry.id for entry in entries]

    def undo(self, correction: str | int, *, form: Form | None = None) -> Correction:
        """Take back one correction, by its id, and return it."""
        with self._editing([], form) as (editor, _):
            return editor.undo(str(correction))

    @contextmanager
    def _editing(self, ids_or_urls: Sequence[str], form: Form | None = None) -> Iterator[tuple["Editor", list[Entry]]]:
        """Also gives the named documents' entries. A dropped copy among them is stored first."""
        from onefold.es_plugin.write.corrections import Editor

        with self._transaction() as transaction:
            editor = Editor(transaction, form)
            editor.store_dropped(_listed(ids_or_urls))
            entries = (self._find(transaction, name) for name in _listed(ids_or_urls))
            yield editor, list({entry.id: entry for entry in entries}.values())
