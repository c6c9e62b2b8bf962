"""The clusters of hits in another tool's index: from the catalog if it was backfilled, or else from their texts."""

from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor

from onefold.dedup_core.clusters.membership import cluster_name
from onefold.dedup_core.document import well_formed
from onefold.dedup_core.settings import Settings
from onefold.dedup_core.urls import site_of
from onefold.es_plugin.foreign.binding import Binding
from onefold.es_plugin.foreign.reading import read_at
from onefold.es_plugin.foreign.schema import Fields, text_at
from onefold.es_plugin.foreign.sources import Source, digest, ids_at, possible_ids, rows_at, rows_in, search_for_rows
from onefold.es_plugin.server import sources as stored
from onefold.es_plugin.server.catalog import entry_of
from onefold.es_plugin.server.connection import Connection, Json
from onefold.es_plugin.server.folding.ranking import Clusters, Match, Members, Ranking
from onefold.es_plugin.server.locations import Location
from onefold.es_plugin.server.queries import top_values
from onefold.es_plugin.storage.backend import WINDOW
from onefold.es_plugin.storage.entry import Entry

TRIED_MEMBERS = 100  # of a cluster, in representative order: if none of them matches, another match is shown
FOLDED_CHARACTERS = 2_000_000  # of a whole window, which is about half a second's work; longer hits stand alone

_COMPARING = ThreadPoolExecutor(1)  # a window takes tens of megabytes, which a thread keeps for its next one


class CatalogClusters(Clusters):
    """A document that the owner has added, or given another text, since the last backfill is a result of its own.

    Labels only count here. They cannot be collapsed by, since a document keeps its label when its text is updated.
    """

    source = "catalog"

    def __init__(self, connection: Connection, binding: Binding, *, labelled: bool) -> None:
        self._connection, self._fields, self.labelled = connection, binding.fields, labelled
        self._catalog = connection.to(binding.side_indexes.catalog)
        self._sources = binding.side_indexes.sources

    def fetching(self, first_round: bool) -> Json:
        return {"_source": False, "seq_no_primary_term": True}

    def identify(self, hits: Sequence[Json], first_round: bool) -> list[Match]:
        by_location = {Location.of(hit): hit for hit in hits}
        rows, entries = self._look_up(list(by_location)) if hits else ({}, {})
        # The owner may only have counted a view, or sent the same text again.
        unsure = [place for place, hit in by_location.items() if place not in rows or not rows[place].is_current(hit)]
        now = read_at(self._connection, unsure, {"_source": list(self._fields[:3])})
        sources = {place: hit.get("_source", {}) for place, hit in now.items()}
        same = {
            place: row
            for place, row in rows.items()
            if place not in sources or row.digest == digest(sources[place], self._fields)
        }
        matches = []
        for place, hit in by_location.items():
            if place in same and (entry := entries.get(same[place].id)):
                matches.append(Match(hit, entry.id, entry.placement.cluster, entry.order, entry.site, entry))
            else:
                site = site_of(text_at(sources.get(place, {}), self._fields.url))
                matches.append(Match.alone(hit, _id_at(place, rows.get(place)), site))
        return matches

    def members(self, ranking: Ranking, clusters: Sequence[str]) -> dict[str, Members]:
        found = {cluster: {Location.of(match.hit): match for match in ranking.results[cluster]} for cluster in clusters}
        known = [cluster for cluster in clusters if ranking.results[cluster][0].entry]
        whole = self._first_members(known) if known and not ranking.complete else {}
        read = {match.id for matches in found.values() for match in matches.values()}
        if unread := [entry.id for _, entries in whole.values() for entry in entries if entry.id not in read]:
            for match in ranking.among({"terms": {"_id": possible_ids(unread)}}, len(unread)):
                found.get(match.cluster, {})[Location.of(match.hit)] = match
        untried = {cluster for cluster, (size, entries) in whole.items() if size > len(entries)}
        return {name: Members.of(list(matches.values()), exact=name not in untried) for name, matches in found.items()}

    def most_copies(self) -> int:
        """Each cluster has one head."""
        return self._catalog.count(stored.among("head", [False]))

    def _look_up(self, locations: Sequence[Location]) -> tuple[dict[Location, Source], dict[str, Entry]]:
        """In one request, the rows by location and the entries by id."""
        rows = search_for_rows(ids_at(locations))
        entries = stored.from_columns("entry") | {"query": rows["query"], "size": rows["size"], "sort": ["_doc"]}
        answers = self._catalog.searches(({"index": self._sources}, rows), ({}, entries))
        found = map(entry_of, answers[1]["hits"]["hits"])
        return rows_at(locations, rows_in(answers[0])), {entry.id: entry for entry in found}

    def _first_members(self, clusters: Sequence[str]) -> dict[str, tuple[int, list[Entry]]]:
        first = stored.from_columns("entry") | {"sort": ["onefold.order"], "size": TRIED_MEMBERS}
        each = {"clusters": top_values("cluster", len(clusters)) | {"aggs": {"first": {"top_hits": first}}}}
        answer = self._catalog.search({"query": stored.among("cluster", clusters), "size": 0, "aggs": each}, brief=True)
        buckets = answer["aggregations"]["clusters"]["buckets"]
        return {one["key"]: (one["doc_count"], list(map(entry_of, one["first"]["hits"]["hits"]))) for one in buckets}


class WindowClusters(Clusters):
    """Compares the texts of the top hits by the PAT-tree method. Later hits are each a result."""

    source = "window"
    window = WINDOW

    def __init__(self, fields: Fields, settings: Settings) -> None:
        self._fields, self._settings = fields, settings
        self._ids: dict[Location, str] = {}
        self.locations: dict[str, Location] = {}  # by the id that each hit was given
        self._clusters: dict[str, str] = {}

    def fetching(self, first_round: bool) -> Json:
        return {"_source": [self._fields.url, *[self._fields.text] * first_round]}

    def identify(self, hits: Sequence[Json], first_round: bool) -> list[Match]:
        ids, sources = [self._id(Location.of(hit)) for hit in hits], [hit.get("_source", {}) for hit in hits]
        texts = [text_at(source, self._fields.text) for source in sources]
        firsts = self._first_copies(texts) if first_round and len(hits) > 1 else range(len(hits))
        # One search may rank twice, and a cluster must keep the name that it got the first time.
        names = {first: self._clusters[id] for first, id in zip(firsts, ids, strict=True) if id in self._clusters}
        for first, id in zip(firsts, ids, strict=True):
            self._clusters.setdefault(id, names.get(first) or cluster_name(ids[first]))
        return [
            Match(hit, id, self._clusters[id], site=site_of(text_at(source, self._fields.url)))
            for hit, id, source in zip(hits, ids, sources, strict=True)
        ]

    def _id(self, location: Location) -> str:
        if location not in self._ids:
            self._ids[location] = id = location.qualified if location.id in self.locations else location.id
            self.locations[id] = location
        return self._ids[location]

    def _first_copies(self, whole: Sequence[str]) -> list[int]:
        """For each text, the place of the first of its copies."""
        from onefold.dedup_core.methods.pat_tree import cluster_texts  # loads numba

        # Texts are compared whole or not at all: two that only begin alike are not copies.
        texts, room = [""] * len(whole), FOLDED_CHARACTERS
        for place in sorted(range(len(whole)), key=lambda place: len(whole[place])):
            if (room := room - len(whole[place])) >= 0:
                texts[place] = well_formed(whole[place])
        return _COMPARING.submit(cluster_texts, texts, self._settings).result()


def _id_at(location: Location, row: Source | None) -> str:
    """The id of a document that the catalog does not know as it is now. `row` may be that of another with its `_id`."""
    if row is None:
        return location.id
    return row.id if row.location == location else location.qualified
