"""Ranks the documents of Onefold's own index by their labels, which the server reads without unpacking a source."""

from collections.abc import Sequence
from typing import NamedTuple

from onefold.es_plugin.server.connection import Json
from onefold.es_plugin.server.folding.ranking import Clusters, Match, Ranking, Send
from onefold.es_plugin.server.sources import column, decoded, from_columns, short
from onefold.es_plugin.storage.backend import WINDOW, Candidate

LABELS = from_columns("order", "long_id", "site", "rank", "demoted", "added")


class Place(NamedTuple):
    """Sorts as a cluster's members do."""

    order: str
    id: str


class _Results(Clusters):
    """With collapse off, each document is a result."""

    source, labelled = "labels", True

    def __init__(self, *, collapse: bool) -> None:
        self.collapsible = collapse

    def fetching(self, first_round: bool) -> Json:
        return LABELS | {"seq_no_primary_term": True}

    def identify(self, hits: Sequence[Json], first_round: bool) -> list[Match]:
        matches = []
        for hit in hits:
            order, id = place_of(hit)
            hit["_id"] = short(id)  # by which a later round leaves it out
            matches.append(Match(hit, id, column(hit, "cluster") if self.collapsible else id, order))
        return matches


def ranked(send: Send, body: Json, count: int, *, collapse: bool) -> tuple[list[Candidate], Json]:
    """The first `count` results of a search for labelled documents, and the server's first answer."""
    # What `rescore` applies to must not depend on the page.
    first_round = max(WINDOW, int(body["rescore"].get("window_size", 0))) if "rescore" in body else count
    ranking = Ranking(send, _Results(collapse=collapse), body, first_round)
    ranking.read(count)
    return [_candidate(best) for best, *_ in ranking.results.values()][:count], ranking.answer


def place_of(hit: Json) -> Place:
    """The label `order` ends with the `_id`, which the server could otherwise read only from the source's block."""
    order, _, id = column(hit, "order").partition("\t")
    long_id = column(hit, "long_id")
    return Place(order, decoded(long_id).decode() if long_id else id)


def _candidate(match: Match) -> Candidate:
    hit = match.hit
    return Candidate(
        id=match.id,
        cluster=column(hit, "cluster"),
        site=column(hit, "site"),
        sort_key=int(column(hit, "rank")),
        score=float(hit["_score"] or 0),
        demoted=column(hit, "demoted") == "True",
        version=(hit["_seq_no"], hit["_primary_term"]),
        added=column(hit, "added").replace(".000", ""),
    )
