"""The clusters of hits in another tool's index: from the catalog if it was backfilled, or else from their texts."""

from collections.abc import Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor

from onefold.dedup_core.clusters.membership import cluster_name
from onefold.dedup_core.document import well_formed
from onefold.dedup_core.settings import Settings
from onefold.dedup_core.urls import site_of
from onefold.es_plugin.foreign.binding import Binding
from onefold.es_plugin.foreign.schema import Fields, text_at
from onefold.es_plugin.foreign.sources import Source, digest, ids_at, possible_ids, rows_at, rows_in, search_for_rows
from onefold.es_plugin.server import sources as stored
from onefold.es_plugin.server.catalog import HITS_IN_A_BUCKET, Catalog, entry_of, sites_by_cluster
from onefold.es_plugin.server.connection import Connection, Json
from onefold.es_plugin.server.folding.ranking import Clusters, Match, Members, Ranking, narrowed
from onefold.es_plugin.server.locations import Location
from onefold.es_plugin.server.queries import total_of
from onefold.es_plugin.server.reading import read_at
from onefold.es_plugin.storage.backend import WINDOW
from onefold.es_plugin.storage.entry import Entry

LISTED_COPIES = 1_000  # whose ids may go with a search for its total, which then takes about 2 ms more
FOLDED_CHARACTERS = 2_000_000  # of a whole window, which is about half a second's work; longer hits stand alone

_COMPARING = ThreadPoolExecutor(1)  # a window takes tens of megabytes, which a thread keeps for its next one


class KnownIndex:
    """What is known of a backfilled index, and may serve the searches of a few seconds."""

    def __init__(self, binding: Binding, *, has_labels: bool) -> None:
        self.binding, self.has_labels = binding, has_labels
        self._copies: tuple[int, Json] | None = None

    def copies(self, catalog: Catalog) -> tuple[int, Json]:
        """How many documents are no cluster's head, and the query for them unless they are too many."""
        if not self._copies:
            others = stored.among("head", [False])
            total = catalog.connection.count(others)
            body = stored.from_columns("order", "long_id") | {"query": others, "size": total * (total <= LISTED_COPIES)}
            ids = possible_ids(map(stored.id_of, catalog.search(body)["hits"]["hits"]))
            self._copies = total, stored.among("_id", ids)
        return self._copies


class CatalogClusters(Clusters):
    """A document that the owner has added, or given another text, since the last backfill is a result of its own.

    Labels only count here. They cannot be collapsed by, since a document keeps its label when its text is updated.
    """

    source = "catalog"

    def __init__(self, connection: Connection, catalog: Catalog, known: KnownIndex) -> None:
        self._connection, self._catalog, self._known = connection, catalog, known
        self._fields, self._sources = known.binding.fields, known.binding.side_indexes.sources
        self.labelled = known.binding.labels and known.has_labels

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
        """If none of a large cluster's first members matches, another match is shown."""
        clusters = [cluster for cluster in clusters if cluster in ranking.results]
        found = {cluster: {Location.of(match.hit): match for match in ranking.results[cluster]} for cluster in clusters}
        known = [cluster for cluster in clusters if ranking.results[cluster][0].entry and not ranking.complete]
        whole = self._catalog.members(known, "order", 0, HITS_IN_A_BUCKET)
        read = {match.id for matches in found.values() for match in matches.values()}
        if unread := [entry.id for _, entries in whole.values() for entry in entries if entry.id not in read]:
            for match in ranking.among({"terms": {"_id": possible_ids(unread)}}, len(unread)):
                found.get(match.cluster, {})[Location.of(match.hit)] = match
        untried = {cluster for cluster, (size, entries) in whole.items() if size > len(entries)}
        return {name: Members.of(list(matches.values()), exact=name not in untried) for name, matches in found.items()}

    def sites(self, ranking: Ranking, clusters: Sequence[str]) -> Mapping[str, Mapping[str, int]]:
        return sites_by_cluster(self._catalog.search, clusters)

    def most_copies(self, ranking: Ranking) -> int:
        """The matches that are no cluster's head. If there are too many such documents to list, all are counted."""
        total, ids = self._known.copies(self._catalog)
        if not 0 < total <= LISTED_COPIES:
            return total
        return total_of(ranking.send(narrowed(ranking.body, ids) | {"size": 0, "track_total_hits": True}))

    def _look_up(self, locations: Sequence[Location]) -> tuple[dict[Location, Source], dict[str, Entry]]:
        """In one request, the rows by location and the entries by id."""
        rows = search_for_rows(ids_at(locations))
        entries = stored.from_columns("entry") | {"query": rows["query"], "size": rows["size"], "sort": ["_doc"]}
        answers = self._catalog.connection.searches(({"index": self._sources}, rows), ({}, entries))
        found = map(entry_of, answers[1]["hits"]["hits"])
        return rows_at(locations, rows_in(answers[0])), {entry.id: entry for entry in found}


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
