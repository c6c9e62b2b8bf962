"""Reads a query's hits, a round at a time, and groups them by cluster. A cluster ranks by its best hit."""

from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple

from onefold.dedup_core.clusters.membership import cluster_name
from onefold.es_plugin.server.connection import Json
from onefold.es_plugin.server.locations import Location, located_at
from onefold.es_plugin.server.reading import Send, within_window
from onefold.es_plugin.server.sources import column
from onefold.es_plugin.storage.entry import Entry

CLUSTER = "onefold.cluster"  # the label
ROUND = 1_000  # hits in one answer, at most
CROWDED = 1_000  # hits of one cluster
MOST_READ = 20_000  # hits for one search: a few seconds' work

# The parts of a search that decide which documents match, and with what scores.
MATCHING = "query", "knn", "post_filter", "min_score", "runtime_mappings", "indices_boost", "timeout", "stats", "ext"
_ORDERING = "sort", "rescore", "track_scores"


class Match(NamedTuple):
    """A hit, and its place in a cluster."""

    hit: Json
    id: str  # in Onefold
    cluster: str
    order: str = ""  # the member with the smallest is the representative; empty if the document has no stored cluster
    site: str = ""
    entry: Entry | None = None  # if it was looked up in the catalog

    @classmethod
    def alone(cls, hit: Json, id: str, site: str = "") -> "Match":
        """A document that has no cluster yet is a result of its own."""
        return cls(hit, id, cluster_name(f"\0{Location.of(hit).qualified}"), site=site)

    def scoring(self, score: float) -> "Match":
        return self._replace(hit=self.hit | {"_score": float(score)})


class Members(NamedTuple):
    """The members of a cluster that match a query."""

    first: list[Match]  # the representative first
    total: int
    exact: bool = True  # or else there are at least `total`

    @classmethod
    def of(cls, matches: Sequence[Match], *, exact: bool = True) -> "Members":
        """Where clusters are not stored, the best match represents its own."""
        ordered = sorted(matches, key=lambda match: (match.order, match.id)) if matches[0].order else list(matches)
        return cls(ordered, len(matches), exact)


class Clusters(ABC):
    """Says which cluster each hit is in. One serves a single search, and may remember what it has read."""

    source: str  # of that knowledge, as answers name it
    labelled = False  # whether documents carry labels by which the server can count clusters
    counted_by = CLUSTER  # the label that serves for that
    collapsible = False  # whether a label is always up to date, so that the server can also collapse by it
    window = 0  # if not 0, only so many of the top hits are folded

    @abstractmethod
    def fetching(self, first_round: bool) -> Json:
        """The part of a search that asks for what `identify` needs."""

    @abstractmethod
    def identify(self, hits: Sequence[Json], first_round: bool) -> list[Match]:
        """One for each hit, in their order."""

    def members(self, ranking: "Ranking", clusters: Sequence[str]) -> dict[str, Members]:
        """Also among the matches that the ranking has not read. A cluster that has none is left out."""
        return {cluster: Members.of(ranking.results[cluster]) for cluster in clusters if cluster in ranking.results}

    def sites(self, ranking: "Ranking", clusters: Sequence[str]) -> Mapping[str, Mapping[str, int]]:
        """For each cluster, its number of members by site, whether they match or not as far as that is known."""
        sites = {cluster: Counter[str]() for cluster in clusters}
        for match in ranking.matches:
            sites.get(match.cluster, Counter())[match.site] += 1
        return {cluster: counts for cluster, counts in sites.items() if counts}

    def most_copies(self, ranking: "Ranking") -> int:
        """An upper limit on the number of matches that folding takes out."""
        return ranking.documents


class Ranking:
    """Each round leaves out the hits that were read. So it needs no deep paging, and writes meanwhile shift nothing.

    `body` is a search without `from` and `size`. Its aggregations, suggesters and `track_total_hits` go with the first
    round, which is read at once. `adjust` may filter, reorder and regroup the matches of each round. Without
    `collapse`, each document is a result.
    """

    def __init__(
        self, send: Send, clusters: Clusters, body: Json, first_round: int,
        adjust: Callable[[list[Match]], list[Match]] | None = None, collapse: bool = True,
    ) -> None:  # fmt: skip
        self.send, self.clusters, self.body, self._adjust = send, clusters, body, adjust
        self.hits: list[Json] = []
        self.matches: list[Match] = []  # of those hits, after `adjust`
        self.results: dict[str, list[Match]] = {}  # by cluster, the best first
        self.ended = False  # whether there are no further results
        self._collapse, self._skipped_some = collapse, False
        self._by_labels = clusters.collapsible  # until a hit lacks them
        self._size = clusters.window or (first_round if "rescore" in body else min(first_round, ROUND))
        self.answer = self._read_round(body)

    @property
    def documents(self) -> int:
        """How many match, as far as `track_total_hits` had the server count them."""
        return max(self.answer["hits"].get("total", {}).get("value", 0), len(self.hits))

    @property
    def counted_all(self) -> bool:
        return bool(self.answer["hits"].get("total", {}).get("relation") == "eq")

    @property
    def complete(self) -> bool:
        """Whether every matching document has been read."""
        return (self.ended and not self._skipped_some) or (self.counted_all and len(self.hits) >= self.documents)

    @property
    def adjusted(self) -> bool:
        """Whether `adjust` took hits out, so that the server's counts are too high."""
        return len(self.matches) < len(self.hits)

    def first(self, count: int) -> list[Match]:
        """The best match of each of the first results."""
        self.read(count)
        return [best for best, *_ in self.results.values()][:count]

    def read(self, results: int = MOST_READ) -> None:
        """Go on until there are so many results. Rounds are fixed where `adjust` may reorder, so that pages agree."""
        while len(self.results) < results and not (self.ended or self.complete) and len(self.hits) < MOST_READ:
            lacking = results - len(self.results)
            self._size = ROUND if self._adjust else min(max(2 * lacking, len(self.hits)), ROUND)
            body: Json = parts(self.body, *MATCHING, *_ORDERING, "docvalue_fields") | {"track_total_hits": False}
            if "rescore" in body:  # the first round had all the hits that it applies to; the others are only weighted
                body["rescore"] = [one | {"window_size": 0} for one in as_list(body["rescore"])]
            self._read_round(post_filtered(body, {"bool": {"must_not": self._already_read()}}))

    def among(self, only: Json, size: int) -> list[Match]:
        """The matches among at most `size` documents, in no order."""
        body = narrowed(self.body, only)
        found = Ranking(self.send, self.clusters, body, size + 1, self._adjust, collapse=False)
        found.read()
        return found.matches

    def _already_read(self) -> list[Json]:
        """Labels skip the rest of a cluster. Those that may be stale do so only where it would fill the search."""
        reliable = self._collapse and self.clusters.collapsible
        crowded = [matches for matches in self.results.values() if self._collapse and len(matches) >= CROWDED]
        hits = self.hits if reliable else (match.hit for matches in crowded for match in matches)
        skipped = {label for hit in hits if (label := label_of(hit)) is not None}
        self._skipped_some |= bool(skipped)
        others = located_at(Location.of(hit) for hit in self.hits if label_of(hit) not in skipped)
        return [others, {"terms": {CLUSTER: sorted(skipped)}}] if skipped else [others]

    def _read_round(self, body: Json) -> Json:
        first = not self.hits
        fetching = self.clusters.fetching(first)
        columns = [*body.get("docvalue_fields", ()), *fetching.get("docvalue_fields", ())]
        columns += [CLUSTER] * (self.clusters.labelled and CLUSTER not in columns)
        asked = body | fetching | {"docvalue_fields": columns, "size": self._size}
        asked |= {"stored_fields": "_none_"} if self._by_labels else {}
        # OpenSearch cannot collapse and rescore at once, and Elasticsearch would rescore only each cluster's best hit.
        collapses = self._by_labels and self._collapse and self._size > 0 and "rescore" not in body
        answer, size = within_window(self.send, asked | ({"collapse": {"field": CLUSTER}} if collapses else {}))
        hits = answer["hits"]["hits"]
        if self._by_labels and not all("\t" in column(hit, "order") for hit in hits):
            self._by_labels = False  # those have no ids, and the server has collapsed them all into one
            return self._read_round(body)
        self._skipped_some |= collapses
        self.ended = len(hits) < size
        self.hits += hits
        for match in (self._adjust or list)(self.clusters.identify(hits, first)):
            self.matches.append(match)
            self.results.setdefault(match.cluster if self._collapse else match.id, []).append(match)
        return answer


def label_of(hit: Json) -> str | int | None:
    return next(iter(hit.get("fields", {}).get(CLUSTER, ())), None)


def parts(body: Json, *names: str) -> Json:
    return {name: body[name] for name in names if name in body}


def key_of(name: str, answers: Json) -> str:
    """The key of an aggregation's answer. With the parameter `typed_keys` it is TYPE#NAME."""
    return name if name in answers else next((key for key in answers if key.partition("#")[2] == name), name)


def aggregated(answers: Json, *path: str) -> Json:
    """The answer to an aggregation, which may be inside others."""
    for name in path:
        answers = answers[key_of(name, answers)]
    return answers


def as_list(value: Json | list[Json]) -> list[Json]:
    """The server takes one clause wherever it takes a list of them."""
    return value if isinstance(value, list) else [value]


def post_filtered(body: Json, only: Json) -> Json:
    """The search with one more condition, which changes neither scores nor a vector's nearest neighbours."""
    return body | {"post_filter": {"bool": {"filter": [only, *as_list(body.get("post_filter", []))]}}}


def narrowed(body: Json, only: Json) -> Json:
    """A search for the matches among a few documents. A filter in the query lets the server skip all others."""
    body = parts(body, *MATCHING) | {"track_total_hits": False}
    if "knn" in body:
        return post_filtered(body, only)
    return body | {"query": {"bool": {"must": body.get("query", {"match_all": {}}), "filter": only}}}
