"""Search on an index that has no Onefold fields: the top hits are folded at query time, and nothing is written."""

from collections import Counter
from collections.abc import Sequence
from typing import Any, NamedTuple, Self

from elasticsearch import Elasticsearch

from onefold.dedup_core.clusters.membership import cluster_name
from onefold.dedup_core.document import Document
from onefold.dedup_core.errors import InputError
from onefold.dedup_core.settings import Choices, as_settings
from onefold.dedup_core.urls import site_of
from onefold.es_plugin.results import Facet, Hit, Results, Search
from onefold.es_plugin.search.planner import plan
from onefold.es_plugin.search.snippets import snippet
from onefold.es_plugin.server.connection import Connection, Json
from onefold.es_plugin.server.mapping import Fields
from onefold.es_plugin.server.queries import ask, matching_raw
from onefold.es_plugin.server.schema import Schema
from onefold.es_plugin.storage.backend import FACETS, MAX_DEPTH, WINDOW, Plan

FOLDED_CHARACTERS = 2_000_000  # of a whole window, which is about half a second's work; longer hits stand alone


class _Found(NamedTuple):
    document: Document
    site: str
    score: float


class ForeignSearcher:
    """Shows the best hit of each cluster among the top `WINDOW` hits; later ones are not folded. Safe in threads.

    Such an index knows no sites, so the facets and the filter on sites see that window alone.
    """

    def __init__(
        self,
        address: str,
        *,
        text_field: str = "text",
        title_field: str = "title",
        url_field: str = "url",
        published_field: str = "",
        settings: Choices = None,
        client: Elasticsearch | None = None,
        **options: Any,
    ) -> None:
        self._schema = Schema(Fields(text_field, title_field, url_field), published_field)
        self._settings = as_settings(settings)
        self._connection = Connection(address, client, **options)
        self.address = self._connection.address
        try:
            self._schema.check(self._connection)
        except BaseException:
            self.close()
            raise

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        self._connection.close()

    def search(self, search: Search | str) -> Results:
        planned = plan(search)
        search = planned.search
        if planned.finds_nothing:
            return Results(total=0, hits=())
        if (search.since or search.until or search.sort == "date") and not self._schema.published:
            raise InputError(f"no date field was named for {self.address}: name one, or search without dates")
        window, matches = self._fetch(planned, 0, WINDOW)
        everywhere = self._fold(window) if search.collapse else [[found] for found in window]
        chosen = [(group, found) for group in everywhere if (found := _first_on(group, search.sites))]
        beyond = 0 if search.sites else matches - len(window)
        start, end = (search.page - 1) * search.size, search.page * search.size
        page = chosen[start:end]
        if beyond and end > len(chosen):
            later, _ = self._fetch(planned, WINDOW + max(start - len(chosen), 0), search.size - len(page))
            page += [([found], found) for found in later]
        sites = Counter(site for group in everywhere for site in {found.site for found in group} if site)
        facets = sorted(map(Facet, sites, sites.values()), key=lambda facet: (-facet.count, facet.site))
        return Results(
            total=len(chosen) + beyond,
            hits=tuple(_hit(planned, *pair) for pair in page),
            folded=sum(not search.sites or found.site in search.sites for found in window) - len(chosen),
            estimated=matches > len(window) and bool(search.collapse or search.sites or search.facets),
            facets=tuple(facets[:FACETS]) if search.facets else (),
        )

    def _fetch(self, plan: Plan, start: int, size: int) -> tuple[list[_Found], int]:
        """Some hits, and the number of all."""
        schema, start = self._schema, min(start, MAX_DEPTH)
        body: Json = schema.fetching() | {"from": start, "size": min(size, MAX_DEPTH - start), "track_total_hits": True}
        body["query"] = matching_raw(plan, schema.fields, schema.published)
        if plan.search.sort == "date":
            body["sort"] = [{schema.published: {"order": "desc", "missing": "_last", "unmapped_type": "date"}}]
        if plan.search.rescore is not None:
            body["rescore"] = dict(plan.search.rescore)
        hits = ask(self._connection, plan, body)["hits"]
        pairs = [(schema.document(hit), hit["_score"] or 0.0) for hit in hits["hits"]]
        return [_Found(document, site_of(document.url), score) for document, score in pairs], hits["total"]["value"]

    def _fold(self, window: Sequence[_Found]) -> list[list[_Found]]:
        from onefold.dedup_core.methods.pat_tree import cluster_texts  # loads numba

        # Texts are compared whole or not at all: two that only begin alike are not copies.
        texts, room = [""] * len(window), FOLDED_CHARACTERS
        for place in sorted(range(len(window)), key=lambda place: len(window[place].document.text)):
            if (room := room - len(window[place].document.text)) >= 0:
                texts[place] = window[place].document.text
        groups: dict[int, list[_Found]] = {}
        for found, first in zip(window, cluster_texts(texts, self._settings), strict=True):
            groups.setdefault(first, []).append(found)
        return list(groups.values())


def _first_on(group: Sequence[_Found], sites: Sequence[str]) -> _Found | None:
    return next((found for found in group if not sites or found.site in sites), None)


def _hit(plan: Plan, group: Sequence[_Found], shown: _Found) -> Hit:
    document = shown.document
    passage = snippet(document.text, plan.query.required)
    return Hit(
        id=document.id,
        url=document.url,
        title=document.title,
        snippet=passage.text,
        cluster=cluster_name(group[0].document.id),
        copies=len(group) - 1,
        highlight=passage.html,
        site=shown.site,
        sites=len({found.site for found in group if found is not shown} - {""}),
        published=document.published,
        score=group[0].score,
    )
