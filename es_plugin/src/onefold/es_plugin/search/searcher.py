"""Search with one result for each cluster, the same on every store."""

import os
from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from typing import TYPE_CHECKING, Any, Self

from msgspec.structs import replace

from onefold.dedup_core.clusters.representative import why_first
from onefold.dedup_core.document import well_formed
from onefold.dedup_core.errors import InputError, NotFoundError
from onefold.es_plugin.addresses import DEFAULT_STORE, on_server, open_store
from onefold.es_plugin.query.parser import as_phrase
from onefold.es_plugin.results import Cluster, Facet, Hit, Overview, Results, Search
from onefold.es_plugin.search.planner import plan
from onefold.es_plugin.search.snippets import snippet
from onefold.es_plugin.search.window import fold_window
from onefold.es_plugin.storage.backend import MAX_DEPTH, WINDOW, Candidate, Plan, Shown, as_member
from onefold.es_plugin.storage.protocol import Store

if TYPE_CHECKING:
    from onefold.es_plugin.search.foreign import ForeignSearcher


class Searcher:
    """Reads a store and never changes it. Several threads may use one at once. A store given open stays open."""

    def __init__(self, store: Store | str | os.PathLike[str] = DEFAULT_STORE) -> None:
        self.store = open_store(store) if isinstance(store, str | os.PathLike) else store
        self._opened = self.store is not store
        self._backend = self.store.backend()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        if self._opened:
            self.store.close()

    def search(self, search: Search | str) -> Results:
        planned = plan(search)
        return Results(total=0, hits=()) if planned.finds_nothing else self._run(planned)

    def holding(self, sentence: Search | str) -> Results:
        """Every document that has this sentence. With a `Search`, the sentence is its query, and the rest applies."""
        from onefold.dedup_core.methods.sentences import sentence_hashes

        search = Search(query=sentence, collapse=False) if isinstance(sentence, str) else sentence
        checked = plan(replace(search, query=""))
        text = search.query
        if not isinstance(text, str) or not ((words := as_phrase(text)).required and (hashes := sentence_hashes(text))):
            raise InputError(f"{text!r:.80} is not a sentence: to find a few words, search for them in quotes")
        # The hash tells a whole sentence from part of one. The words must be there too, so a collision finds nothing.
        return self._run(Plan(checked.search, words, hashes))

    def cluster(self, cluster: str) -> Cluster:
        entries = sorted(
            self.store.entries("cluster", [well_formed(cluster)]), key=lambda entry: (entry.order, entry.id)
        )
        if not entries:
            raise NotFoundError(f"there is no cluster {cluster!r:.80}: it may have joined another, so search again")
        members = tuple(as_member(entry, representative=entry is entries[0]) for entry in entries)
        return Cluster(id=cluster, members=members, why_representative=why_first([entry.order for entry in entries]))

    def overview(self) -> Overview:
        found = self._backend.overview()
        return replace(found, weakest_merges=tuple(member for member in found.weakest_merges if member.share < 1))

    def _run(self, plan: Plan) -> Results:
        search = plan.search
        end = search.page * search.size
        # Folding takes out less than a window of results.
        top = self._backend.top(plan, min(end + WINDOW, MAX_DEPTH) if search.collapse else end)
        if search.collapse:
            groups = fold_window(top.candidates, self._backend, self.store)
        else:
            groups = [[candidate] for candidate in top.candidates]
        page = groups[end - search.size : end]
        shown = self._backend.show(plan, top, [candidate for group in page for candidate in group]) if page else {}
        present = [[(candidate, shown[candidate.id]) for candidate in group if candidate.id in shown] for group in page]
        absorbed = len(top.candidates) - len(groups)
        return Results(
            total=top.total - absorbed,
            hits=tuple(_hit(plan, group) for group in present if group),
            folded=max(top.documents - top.total + absorbed, 0),
            # With copies unsettled inside the window, there may be more beyond it.
            estimated=top.estimated or (absorbed > 0 and top.total > WINDOW),
            facets=_facets(top.facets, groups),
        )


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


def _hit(plan: Plan, group: Sequence[tuple[Candidate, Shown]]) -> Hit:
    candidate, first = min(group, key=lambda pair: (pair[1].order, pair[1].id))
    others = sum((Counter(shown.sites) for _, shown in group), Counter[str]()) - Counter([first.site])
    passage = snippet(first.text, plan.query.required)
    return Hit(
        id=first.id,
        url=first.url,
        title=first.title,
        snippet=passage.text,
        cluster=candidate.cluster,
        copies=sum(shown.size for _, shown in group) - 1,
        highlight=passage.html,
        site=first.site,
        sites=len(others.keys() - {""}),
        published=first.published,
        score=group[0][0].score,
    )


def _facets(facets: Sequence[Facet], groups: Sequence[Sequence[Candidate]]) -> tuple[Facet, ...]:
    """A site counts a folded group once."""
    counts = {facet.site: facet.count for facet in facets}
    for group in groups if counts else ():
        for site, members in Counter(candidate.site for candidate in group).items():
            if site in counts:
                counts[site] -= members - 1
    return tuple(Facet(*pair) for pair in sorted(counts.items(), key=lambda pair: (-pair[1], pair[0])))
