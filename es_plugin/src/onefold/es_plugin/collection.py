"""A store's documents and clusters, and all that changes them. Judging loads numba, so it is imported on first use."""

import os
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import closing, contextmanager
from itertools import islice
from typing import TYPE_CHECKING, Self

import msgspec

from onefold.dedup_core.clustered import Clustered
from onefold.dedup_core.document import Document, well_formed
from onefold.dedup_core.errors import InputError, NotFoundError, SettingError, StoreError
from onefold.dedup_core.method_settings import MethodSettings
from onefold.dedup_core.settings import Choices, Settings, as_settings, choices
from onefold.dedup_core.verdict import Verdict
from onefold.es_plugin.addresses import DEFAULT_STORE, open_store
from onefold.es_plugin.results import Added, Results, Search
from onefold.es_plugin.storage.aliases import resolve
from onefold.es_plugin.storage.entry import Entry
from onefold.es_plugin.storage.file_store import FileStore
from onefold.es_plugin.storage.log import Correction, Form, read_log
from onefold.es_plugin.storage.protocol import Store
from onefold.es_plugin.storage.settings import stored_settings
from onefold.es_plugin.write import dropped

if TYPE_CHECKING:
    from onefold.es_plugin.write.corrections import Editor

Progress = Callable[[int], object] | None
_REBUILD_BATCH = 2000
_EXPORT_BATCH = 200  # whole documents


def _listed(names: Sequence[str]) -> Sequence[str]:
    """A string is a sequence of strings too, and "12" must not name "1" and "2"."""
    return list(map(well_formed, [names] if isinstance(names, str) else names))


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
        self._unsettled = False  # whether this collection has added documents since it last settled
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

    def _current_settings(self) -> Settings:
        """Another process may have reclustered the store under other settings."""
        self.settings = stored_settings(self.store)
        return self.settings

    def add(
        self,
        documents: Iterable[Document],
        *,
        judge: bool = True,
        drop_copies: bool = False,
        skip_deleted: bool = False,
    ) -> list[Added]:
        """Store one batch, durably; of two documents with one id the later counts.

        The clusters are settled before this collection next searches, exports, explains or closes. Without `judge`
        each document stands alone until then, which is the faster way to load many. A document that a person deleted
        is stored again, which lifts its deletion, unless `skip_deleted`.
        """
        from onefold.es_plugin.write.add import add

        self._unsettled = True
        settings = self._current_settings()
        return add(
            self.store, settings, list(documents), judge=judge, drop_copies=drop_copies, skip_deleted=skip_deleted
        )

    def remove(self, ids: Sequence[str]) -> list[str]:
        """Take out documents that are gone from their source. Returns the ids of those that were there.

        Unlike `delete` it is no correction: a document may come back, and its corrections then apply again.
        """
        from onefold.es_plugin.write.removal import remove

        self._unsettled = True
        return remove(self.store, self._current_settings(), _listed(ids))

    def move(self, moves: Mapping[str, str]) -> list[str]:
        """Remove each old id, and give its corrections and its cluster's id to the new one, stored or still to come.

        A stored document with an unrelated text inherits nothing. Returns the old ids that were there.
        """
        from onefold.es_plugin.write.removal import move

        self._unsettled = True
        moves = dict(zip(_listed(list(moves)), _listed(list(moves.values())), strict=True))
        return move(self.store, self._current_settings(), moves)

    def mark_missing(self, ids: Sequence[str], missing: bool = True) -> None:
        """A page that answers 404 stays stored, but any copy of it represents before it. `add` clears the mark."""
        from onefold.es_plugin.write.removal import mark_missing

        self._unsettled = True
        mark_missing(self.store, self._current_settings(), _listed(ids), missing)

    def search(self, search: Search | str) -> Results:
        """One result for each cluster that matches. To search from several threads, use a `Searcher`."""
        from onefold.es_plugin.search.searcher import Searcher

        self._settle_additions()
        return Searcher(self.store).search(search)

    def settle(self, progress: Progress = None) -> int:
        """Judge until nothing is unsettled, after finishing an interrupted `recluster`. Returns how many changed."""
        from onefold.es_plugin.write.settle import settle

        if "rebuilding" in self.store.meta():
            self._rebuild(progress)
        changed = settle(self.store, self._current_settings, progress)
        self._unsettled = False
        return changed

    def recluster(self, settings: Choices = None, progress: Progress = None) -> None:
        """Fingerprint and judge every document again. The old clusters serve searches until each is replaced."""
        changed = self._current_settings().changed(settings)
        meta = self.store.meta()
        rehash = meta.get("rebuilding", {}).get("rehash") or any(
            getattr(changed, name) != getattr(self.settings, name) for name in MethodSettings.__struct_fields__
        )
        self.store.set_meta(meta | {"settings": msgspec.to_builtins(changed), "rebuilding": {"rehash": rehash}})
        self.settle(progress)

    def _rebuild(self, progress: Progress) -> None:
        from onefold.es_plugin.write.add import reconsider_dropped
        from onefold.es_plugin.write.rebuild import refresh

        meta, settings, entries = self.store.meta(), self._current_settings(), self.store.scan("rank")
        while ids := [entry.id for entry in islice(entries, _REBUILD_BATCH)]:
            refresh(self.store, ids, settings, rehash=meta.get("rebuilding", {}).get("rehash", False))
            if progress:
                progress(len(ids))
        reconsider_dropped(self.store, settings, dropped.all_keepers(self.store))
        if self.store.meta() == meta:  # else a newer `recluster` has begun, and will end it
            self.store.set_meta({name: value for name, value in meta.items() if name != "rebuilding"})

    def _named(self, ids_or_urls: Sequence[str]) -> list[Entry]:
        by_id = self.store.entries("id", _listed(ids_or_urls))
        urls = sorted(set(_listed(ids_or_urls)) - {"", *(entry.id for entry in by_id)})
        return list({entry.id: entry for entry in by_id + (self.store.entries("url", urls) if urls else [])}.values())

    def find(self, id_or_url: str) -> Entry:
        if found := self._named([id_or_url]):
            return min(found, key=lambda entry: entry.id)
        raise NotFoundError(f"{self.store.address} has no document with the id or URL {id_or_url!r}")

    def document(self, id_or_url: str) -> Document:
        """A stored document, or by its id a dropped one."""
        try:
            name = self.find(id_or_url).id
        except NotFoundError:
            for copy in dropped.read_dropped(self.store, _listed(id_or_url)).values():
                if copy.crawled:
                    return copy.document
            raise
        for document in self.store.documents([name]).values():
            return document
        raise StoreError(f"the stored text of {name!r} is damaged: index that document again")

    def resolve(self, cluster: str) -> str:
        """The present id of the cluster to which any id that was ever given out leads."""
        self._settle_additions()
        return resolve(self.store, cluster)

    def export(self) -> Iterator[Clustered]:
        """Every stored document, cluster by cluster, the representative first."""
        self._settle_additions()
        last = None
        for entry in self.store.scan("cluster"):
            cluster = entry.placement.cluster
            yield Clustered(entry.id, entry.url, entry.title, cluster, cluster != last)
            last = cluster

    def export_documents(self) -> Iterator[tuple[Clustered, Document, str]]:
        """As `export`, with the whole documents. Dropped copies follow the one that was kept, and come with its id."""
        rows = self.export()
        while batch := {row.id: row for row in islice(rows, _EXPORT_BATCH)}:
            documents, keepers = self.store.documents(list(batch)), dropped.keepers_among(self.store, list(batch))
            for name, row in batch.items():
                if name in documents:
                    yield row, documents[name], ""
                for copy in dropped.dropped_for(self.store, name) if name in keepers else ():
                    document = copy.document
                    yield Clustered(document.id, document.url, document.title, row.cluster, False), document, name

    def dropped(self) -> Iterator[tuple[Document, str]]:
        """Each dropped copy, and the id of the stored document that it repeats."""
        return ((copy.document, copy.keeper) for copy in dropped.all_dropped(self.store))

    def explain(self, first: str, second: str) -> Verdict:
        """The verdict on two stored documents, judged among their neighbours."""
        from onefold.es_plugin.judging.explanation import explain

        self._settle_additions()
        return explain(self.store, self._current_settings(), [(self.find(first), self.find(second))])[0].verdict

    def corrections(self) -> list[Correction]:
        """Those that are in force, oldest first."""
        return list(read_log(self.store).corrections.values())

    def deletion(self, document: str) -> str:
        """The id of the correction that keeps this document, by its id, out of the store; "" if there is none."""
        return read_log(self.store).deleted.get(well_formed(document), "")

    def split(self, ids_or_urls: Sequence[str], *, form: Form | None = None) -> str:
        """Take these members out of their cluster, together. Like each correction, it returns the id to undo it by."""
        with self._editor(form) as editor:
            return editor.split(self._to_correct(ids_or_urls))

    def separate(self, first: str, second: str, *, form: Form | None = None) -> str:
        """Keep two documents apart. If they are in one cluster, each other member goes with the one that it is like."""
        with self._editor(form) as editor:
            return editor.separate(*self._to_correct([first]), *self._to_correct([second]))

    def merge(self, ids_or_urls: Sequence[str], *, form: Form | None = None) -> str:
        """Make these documents' clusters one."""
        with self._editor(form) as editor:
            return editor.merge(self._to_correct(ids_or_urls))

    def pin(self, id_or_url: str, pinned: bool = True, *, form: Form | None = None) -> str:
        """Make a document its cluster's representative; or take the pin away, which returns ""."""
        with self._editor(form) as editor:
            (entry,) = self._to_correct([id_or_url])
            if pinned:
                return editor.pin(entry)
            editor.unpin(entry)
            return ""

    def release(self, ids_or_urls: Sequence[str], *, form: Form | None = None) -> list[str]:
        """Undo the merges and splits that made these documents' clusters. Returns their ids."""
        with self._editor(form) as editor:
            return editor.release(self._to_correct(ids_or_urls))

    def delete(self, ids_or_urls: Sequence[str], *, erase: bool = False) -> list[str]:
        """Remove documents, so that no crawl stores them again. Returns the ids of those that were there.

        Their texts are kept for `undo`, unless `erase`; that also erases those that were deleted before, and
        writes an embedded store's file anew without a trace of them.
        """
        from onefold.es_plugin.write.absent import erase_deleted

        with self._editor() as editor:
            self._store_dropped(ids_or_urls)
            entries = sorted(self._named(ids_or_urls), key=lambda entry: entry.id)
            if entries:
                editor.delete(entries, erase=erase or bool(self.store.meta().get("keeps_no_texts")))
            erase_deleted(self.store, _listed(ids_or_urls) if erase else [])
        if erase and isinstance(self.store, FileStore):
            self.store.scrub()
        return [entry.id for entry in entries]

    def undo(self, correction: str | int, *, form: Form | None = None) -> Correction:
        """Take back one correction, by its id, and return it."""
        with self._editor(form) as editor:
            return editor.undo(str(correction))

    @contextmanager
    def _editor(self, form: Form | None = None) -> Iterator["Editor"]:
        from onefold.es_plugin.write.corrections import Editor

        self.settle()
        try:
            yield Editor(self.store, self._current_settings(), form)
        except InputError:
            self.settle()  # a refusal may have left marks
            raise
        self.settle()

    def _store_dropped(self, ids: Sequence[str]) -> None:
        from onefold.es_plugin.write.add import store_dropped

        if store_dropped(self.store, self.settings, _listed(ids)):
            self.settle()

    def _to_correct(self, ids_or_urls: Sequence[str]) -> list[Entry]:
        """A dropped copy is stored first."""
        self._store_dropped(ids_or_urls)
        return list({entry.id: entry for entry in map(self.find, _listed(ids_or_urls))}.values())
