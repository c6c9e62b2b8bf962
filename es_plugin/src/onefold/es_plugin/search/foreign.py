"""Search on an index that was never backfilled: the top hits are folded at query time, and nothing is written."""

import logging
from collections import Counter
from collections.abc import Mapping, Sequence
from contextlib import suppress
from typing import Any, Self

from onefold.dedup_core.clusters.membership import cluster_name
from onefold.dedup_core.document import Document
from onefold.dedup_core.errors import InputError
from onefold.dedup_core.settings import Choices, Settings, as_settings
from onefold.dedup_core.urls import site_of
from onefold.es_plugin.foreign.backend import ForeignBackend, Match, Scan
from onefold.es_plugin.foreign.binding import find_binding, recorded_bindings
from onefold.es_plugin.foreign.indexes import read_indexes
from onefold.es_plugin.foreign.queries import date_field
from onefold.es_plugin.foreign.reading import read_at
from onefold.es_plugin.foreign.schema import Fields, Schema, text_at
from onefold.es_plugin.foreign.sources import Location
from onefold.es_plugin.foreign.vocabulary import Vocabulary
from onefold.es_plugin.results import Results, Search
from onefold.es_plugin.search.execution import execute
from onefold.es_plugin.search.suggestions import suggest
from onefold.es_plugin.server.connection import Client, Connection, Json, RefusedError
from onefold.es_plugin.server.mapping import NotAStoreError
from onefold.es_plugin.storage.backend import WINDOW, Candidate, Plan, Shown, Top

FOLDED_CHARACTERS = 2_000_000  # of a whole window, which is about half a second's work; longer hits stand alone

logger = logging.getLogger(__name__)


class ForeignSearcher:
    """Shows the best hit of each cluster among the top `WINDOW` hits; later ones are not folded. Safe in threads.

    A field that is not named is `text`, `title` or `url`.
    """

    def __init__(
        self,
        address: str,
        *,
        text_field: str = "",
        title_field: str = "",
        url_field: str = "",
        published_field: str = "",
        settings: Choices = None,
        client: "Client | None" = None,
        **options: Any,
    ) -> None:
        names = text_field, title_field, url_field, published_field
        self._settings = as_settings(settings)
        self._connection = Connection(address, client, **options)
        self.address = self._connection.address
        try:
            self._schema = Schema(self._connection, Fields().changed(*names) if any(names) else self._usual_fields())
            self._schema.check()
        except BaseException:
            self.close()
            raise
        self._vocabulary = Vocabulary(self._connection, self._schema)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        self._connection.close()

    def search(self, search: Search | str) -> Results:
        return execute(self._backend(), search)

    def suggest(self, typed: Search | str) -> list[str]:
        """Queries that complete what has been typed so far. Of a `Search`, the filters count too."""
        return suggest(self._backend(), typed)

    def fields(self) -> list[str]:
        """The names of the documents' own fields."""
        return [column.field for column in self._backend().columns()]

    def _backend(self) -> Any:
        """It has only the methods of `Backend` that searching calls."""
        return _OneSearch(self._connection, self._schema, self._vocabulary, self._settings)

    def _usual_fields(self) -> Fields:
        """A copy of a backfilled index knows its fields, though it lacks its clusters."""
        with suppress(RefusedError):  # the mapping takes the privilege `view_index_metadata`
            for binding in recorded_bindings(read_indexes(self._connection)):
                try:
                    find_binding(self._connection)
                except NotAStoreError as error:
                    logger.warning("Only the top hits are folded, since %s", error)
                return binding.fields
        return Fields()


class _OneSearch(ForeignBackend):
    first_round = WINDOW
    labelled = False

    def __init__(self, connection: Connection, schema: Schema, vocabulary: Vocabulary, settings: Settings) -> None:
        super().__init__(connection, schema, vocabulary)
        self._settings = settings
        self._ids: dict[Location, str] = {}
        self._locations: dict[str, Location] = {}
        self._documents: dict[str, Document] = {}
        self._clusters: dict[str, str] = {}

    def top(self, plan: Plan, count: int) -> Top:
        if plan.search.sort == "date":
            date_field(self.schema)
        if plan.search.changed_since or plan.search.sort == "added":
            raise InputError(f"{self.schema.address} does not record when documents change: run `onefold backfill`")
        return super().top(plan, count)

    def show(self, plan: Plan, top: Top, candidates: Sequence[Candidate]) -> dict[str, Shown]:
        scan: Scan = top.matches
        sites: dict[str, Counter[str]] = {}
        for match in scan.matches:
            sites.setdefault(match.candidate.cluster, Counter())[match.candidate.site] += 1
        # A candidate may come from an earlier scan, of the documents that have every word.
        groups = ((one, sites.get(one.cluster, Counter([one.site]))) for one in candidates)
        return {one.id: Shown(one.id, "", members.total(), members) for one, members in groups}

    def documents(self, ids: Sequence[str]) -> dict[str, Document]:
        unread = (self._locations[id] for id in ids if id not in self._documents)
        self._keep(read_at(self.connection, unread, self.schema.fetching()))
        return {id: self._documents[id] for id in ids if id in self._documents}

    def fetching(self, first: bool) -> Json:
        return self.schema.fetching() if first else {"_source": [self.schema.fields.url]}

    def identify(self, plan: Plan, hits: Sequence[Json], first: bool) -> list[Match]:
        ids = [self._id(Location.of(hit)) for hit in hits]
        firsts = list(range(len(ids)))
        if first:
            self._keep({Location.of(hit): hit for hit in hits})
            firsts = self._fold([self._documents[id].text if id in self._documents else "" for id in ids])
        # A search may scan twice, and a cluster must keep the name that the first scan gave it.
        names = {place: self._clusters[id] for place, id in zip(firsts, ids, strict=True) if id in self._clusters}
        for place, id in zip(firsts, ids, strict=True):
            self._clusters.setdefault(id, names.get(place) or cluster_name(ids[place]))
        sites = (site_of(text_at(hit.get("_source", {}), self.schema.fields.url)) for hit in hits)
        return [
            Match(Candidate(id, self._clusters[id], site, None, hit["_score"] or 0.0), "", hit)
            for id, site, hit in zip(ids, sites, hits, strict=True)
        ]

    def _id(self, location: Location) -> str:
        """Two indexes behind one address may each have a document with this `_id`."""
        if location not in self._ids:
            self._ids[location] = id = location.qualified if location.id in self._locations else location.id
            self._locations[id] = location
        return self._ids[location]

    def _keep(self, hits: Mapping[Location, Json]) -> None:
        for location, hit in hits.items():
            with suppress(InputError):
                self._documents[self._id(location)] = self.schema.document(hit, self._id(location))

    def _fold(self, whole: Sequence[str]) -> list[int]:
        """For each text, the place of the first of its copies."""
        if len(whole) < 2:
            return list(range(len(whole)))
        from onefold.dedup_core.methods.pat_tree import cluster_texts  # loads numba

        # Texts are compared whole or not at all: two that only begin alike are not copies.
        texts, room = [""] * len(whole), FOLDED_CHARACTERS
        for place in sorted(range(len(whole)), key=lambda place: len(whole[place])):
            if (room := room - len(whole[place])) >= 0:
                texts[place] = whole[place]
        return list(cluster_texts(texts, self._settings))
