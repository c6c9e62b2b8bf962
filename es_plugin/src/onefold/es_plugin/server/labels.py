"""Reads what ranking needs of a hit from the index's doc values, so that the server unpacks no source."""

from typing import NamedTuple

from onefold.es_plugin.server.connection import Json
from onefold.es_plugin.server.sources import column, decoded, from_columns
from onefold.es_plugin.storage.backend import Candidate

LABELS = from_columns("order", "long_id", "cluster", "site", "rank", "demoted")


class Place(NamedTuple):
    """Sorts as a cluster's members do."""

    order: str
    id: str


def place_of(hit: Json) -> Place:
    """The label `order` ends with the `_id`, which the server could otherwise read only by unpacking the source."""
    order, _, id = column(hit, "order").partition("\t")
    return Place(order, decoded(column(hit, "long_id")).decode() or id)


def candidate_of(hit: Json, score: float | None = None) -> Candidate:
    """From a hit that has `LABELS`."""
    version = (hit["_seq_no"], hit["_primary_term"]) if "_seq_no" in hit else None
    cluster, site, rank = (column(hit, name) for name in ("cluster", "site", "rank"))
    demoted = column(hit, "demoted") == "True"
    return Candidate(place_of(hit).id, cluster, site, int(rank), float(score or 0), demoted, version)
