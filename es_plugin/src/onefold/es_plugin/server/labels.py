"""Labels: what search needs of a document's entry. They are doc values, so the server reads them without the source."""

from typing import NamedTuple

from onefold.es_plugin.server.connection import Json
from onefold.es_plugin.server.sources import column, decoded, from_columns, short
from onefold.es_plugin.storage.backend import Candidate, demoted
from onefold.es_plugin.storage.entry import Entry

LABELS = from_columns("order", "long_id", "cluster", "site", "rank", "demoted")


class Place(NamedTuple):
    """Sorts as a cluster's members do."""

    order: str
    id: str


def labels_of(entry: Entry) -> Json:
    """What is empty is null, so that as an update it leaves nothing stale."""
    return {
        "cluster": entry.placement.cluster,
        "order": f"{entry.order}\t{short(entry.id)}",  # a tab sorts before any character of an order
        "long_id": entry.id.encode() if short(entry.id) != entry.id else None,
        "rank": entry.rank,
        "site": short(entry.site) if entry.site else None,
        "published": entry.published or None,
        "added": entry.crawled,
        "changed": entry.changed or entry.crawled,
        "demoted": demoted(entry) or None,
    }


def place_of(hit: Json) -> Place:
    """The label `order` ends with the `_id`, which the server could otherwise read only by unpacking the source."""
    order, _, id = column(hit, "order").partition("\t")
    return Place(order, decoded(column(hit, "long_id")).decode() or id)


def candidate_of(hit: Json, score: float | None = None) -> Candidate:
    """From a hit that has `LABELS`."""
    version = (hit["_seq_no"], hit["_primary_term"]) if "_seq_no" in hit else None
    cluster, site, rank = (column(hit, name) for name in ("cluster", "site", "rank"))
    is_demoted = column(hit, "demoted") == "True"
    return Candidate(place_of(hit).id, cluster, site, int(rank), float(score or 0), is_demoted, version)
