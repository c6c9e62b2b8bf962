"""A store's documents and clusters, and all that changes them. Judging loads numba, so it is imported on first use."""

import os
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import closing
from itertools import islice
from typing import TYPE_CHECKING, Self

import msgspec

from onefold.dedup_core.clustered import Clustered
from onefold.dedup_core.document import Document, well_formed
from onefold.dedup_core.errors import NotFoundError, SettingError
from onefold.dedup_core.method_settings import MethodSettings
from onefold.dedup_core.settings import Choices, Settings, as_settings, choices
from onefold.dedup_core.verdict import Verdict
from onefold.es_plugin.addresses import DEFAULT_STORE, open_store
from onefold.es_plugin.results import Added, Results, Search
from onefold.es_plugin.storage.entry import Entry
from onefold.es_plugin.storage.protocol import Store
from onefold.es_plugin.storage.settings import stored_settings

if TYPE_CHECKING:
    from onefold.es_plugin.ingest.corrections import Correction

Progress = Callable[[int], object] | None
_REBUILD_BATCH = 2000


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

    def add(self, documents: Iterable[Document], *, judge: bool = True, drop_copies: bool = False) -> list[Added]:
        """Store one batch, durably; of two documents with one id the later counts.

        The clusters are settled before this collection next searches, exports, explains or closes. Without `judge`
        each document stands alone until then, which is the faster way to load many.
        """
        from onefold.es_plugin.ingest.add import add

        self._unsettled = True
        return add(self.store, self._current_settings(), list(documents), judge=judge, drop_copies=drop_copies)

    def search(self, search: Search | str) -> Results:
        """One result for each cluster that matches. To search from several threads, use a `Searcher`."""
        from onefold.es_plugin.search.searcher import Searcher

        self._settle_additions()
        return Searcher(self.store).search(search)

    def settle(self, progress: Progress = None) -> int:
        """Judge until nothing is unsettled, after finishing an interrupted `recluster`. Returns how many changed."""
        from onefold.es_plugin.ingest.settle import settle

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
        from onefold.es_plugin.ingest.rebuild import refresh

        meta, settings, entries = self.store.meta(), self._current_settings(), self.store.scan("rank")
        while ids := [entry.id for entry in islice(entries, _REBUILD_BATCH)]:
            refresh(self.store, ids, settings, rehash=meta.get("rebuilding", {}).get("rehash", False))
            if progress:
                progress(len(ids))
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
        name = self.find(id_or_url).id
        return self.store.documents([name])[name]

    def delete(self, ids_or_urls: Sequence[str]) -> list[str]:
        """Remove documents and repair their clusters. Returns the ids of those that were there."""
        from onefold.es_plugin.ingest.settle import dependents

        entries = self._named(ids_or_urls)
        if entries:
            self.store.delete([entry.id for entry in entries], dependents(self.store, entries))
            self.settle()
        return sorted(entry.id for entry in entries)

    def export(self) -> Iterator[Clustered]:
        """Every document, cluster by cluster, the representative first."""
        self._settle_additions()
        last = None
        for entry in self.store.scan("cluster"):
            cluster = entry.placement.cluster
            yield Clustered(entry.id, entry.url, entry.title, cluster, cluster != last)
            last = cluster

    def explain(self, first: str, second: str) -> Verdict:
        """The verdict on two stored documents, judged among their neighbours."""
        from onefold.es_plugin.ingest.explanation import explain

        self._settle_additions()
        return explain(self.store, self._current_settings(), self.find(first), self.find(second))

    def split(self, ids_or_urls: Sequence[str]) -> None:
        """Take these members out of their cluster, together. Nothing joins them until they are merged or released."""
        from onefold.es_plugin.ingest.corrections import split

        self._correct(ids_or_urls, split)

    def merge(self, ids_or_urls: Sequence[str]) -> None:
        """Make these documents' clusters one."""
        from onefold.es_plugin.ingest.corrections import merge

        self._correct(ids_or_urls, merge)

    def release(self, ids_or_urls: Sequence[str]) -> None:
        """Forget the splits and merges in these documents' clusters."""
        from onefold.es_plugin.ingest.corrections import release

        self._correct(ids_or_urls, release)

    def pin(self, id_or_url: str, pinned: bool = True) -> None:
        """Make a document its cluster's representative, or undo that."""
        from onefold.es_plugin.ingest.corrections import pin, unpin

        self._correct([id_or_url], pin if pinned else unpin)

    def _correct(self, ids_or_urls: Sequence[str], correction: "Correction") -> None:
        from onefold.es_plugin.ingest.corrections import correct

        self.settle()
        named = {entry.id: entry for entry in map(self.find, _listed(ids_or_urls))}
        correct(self.store, self._current_settings(), list(named.values()), correction)
        self.settle()
