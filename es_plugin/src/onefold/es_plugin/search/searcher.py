"""Search with one result for each cluster, the same on every store."""

import os
from collections.abc import Sequence
from contextlib import suppress
from typing import TYPE_CHECKING, Any, Self

from msgspec.structs import replace

from onefold.dedup_core.clusters.representative import why_first
from onefold.dedup_core.errors import InputError
from onefold.es_plugin.addresses import DEFAULT_STORE, on_server, open_store
from onefold.es_plugin.query.analysis import term
from onefold.es_plugin.query.clauses import Query, exact
from onefold.es_plugin.query.parser import checked
from onefold.es_plugin.results import Cluster, Overview, Results, Search
from onefold.es_plugin.search.execution import execute, execute_plan, with_facets_as_typed
from onefold.es_plugin.search.planner import check
from onefold.es_plugin.search.suggestions import suggest
from onefold.es_plugin.search.window import fold_window
from onefold.es_plugin.storage.aliases import resolve
from onefold.es_plugin.storage.backend import Backend, Candidate, as_member
from onefold.es_plugin.storage.entry import Entry
from onefold.es_plugin.storage.protocol import Store

if TYPE_CHECKING:
    from onefold.es_plugin.search.foreign import ForeignSearcher


class Searcher:
    """Reads a store and never changes it. Several threads may use one at once. A store given open stays open."""

    def __init__(self, store: Store | str | os.PathLike[str] = DEFAULT_STORE) -> None:
        self._store = open_store(store) if isinstance(store, str | os.PathLike) else store
        self._opened = self._store is not store
        self._searched = self._store, self._store.backend()

    @property
    def store(self) -> Store:
        """As far as this user may see it."""
        return self._store.for_reader()

    @property
    def _backend(self) -> Backend:
        if (store := self.store) is not self._searched[0]:
            self._searched = store, store.backend()
        return self._searched[1]

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        if self._opened:
            self._store.close()

    def search(self, search: Search | str) -> Results:
        return execute(self._backend, search, self._fold)

    def suggest(self, typed: Search | str) -> list[str]:
        """Queries that complete what has been typed so far. Of a `Search`, the filters count too."""
        return suggest(self._backend, typed)

    def fields(self) -> list[str]:
        """The names of the documents' own fields, the commonest first."""
        columns = self._backend.columns()
        return list(dict.fromkeys(one.field for one in sorted(columns, key=lambda one: (-columns[one], one.field))))

    def holding(self, sentence: Search | str) -> Results:
        """Every document that has this sentence. With a `Search`, the sentence is its query, and the rest applies."""
        from onefold.dedup_core.methods.sentences import sentence_hashes

        search = Search(query=sentence, collapse=False) if isinstance(sentence, str) else sentence
        plan, _ = check(replace(search, query=""), self._backend.columns)
        text = search.query
        if not isinstance(text, str) or not ((words := term(checked(text))) and (hashes := sentence_hashes(text))):
            raise InputError(f"{text!r:.80} is not a sentence: to find a few words, search for them in quotes")
        # The hash tells a whole sentence from part of one. The words must be there too, so a collision finds nothing.
        plan = replace(plan, query=Query((exact(text, words),)), sentences=hashes)
        return with_facets_as_typed(execute_plan(self._backend, plan, self._fold), search)

    def cluster(self, cluster: str) -> Cluster:
        """The cluster to which any id that was ever given out leads, under its present id."""
        entries: list[Entry] = []
        while not entries:  # it may join another between the two reads
            cluster = resolve(self.store, cluster)
            entries = sorted(self.store.entries("cluster", [cluster]), key=lambda entry: (entry.order, entry.id))
        why = why_first([entry.order for entry in entries])
        members = tuple(as_member(entry, representative=entry is entries[0]) for entry in entries)
        return Cluster(id=cluster, members=members, why_representative=why)

    def overview(self) -> Overview:
        return self._backend.overview()

    def _fold(self, candidates: Sequence[Candidate]) -> list[list[Candidate]]:
        return fold_window(candidates, self._backend, self.store)


def open_searcher(address: str | os.PathLike[str] = DEFAULT_STORE, **fields: Any) -> "Searcher | ForeignSearcher":
    """A `Searcher`, or a searcher of an index that another tool filled.

    `fields` are that index's `text_field`, `title_field`, `url_field` and `published_field`; empty ones do not count.
    """
    address, fields = os.fspath(address), {option: name for option, name in fields.items() if name}
    if not on_server(address):
        if fields:
            raise InputError(f"fields are named only for another tool's index on a server, and {address!r} is a file")
        return Searcher(address)
    from onefold.es_plugin.search.foreign import ForeignSearcher
    from onefold.es_plugin.server.mapping import NotAStoreError

    if not fields:
        with suppress(NotAStoreError):
            return Searcher(address)
    return ForeignSearcher(address, **fields)
