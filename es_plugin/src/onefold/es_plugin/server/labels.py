"""Labels: what search needs of a document's entry. They are doc values, so the server reads them without the source."""

from xxhash import xxh3_64_intdigest

from onefold.es_plugin.query.sites import domains_of
from onefold.es_plugin.server.connection import Json
from onefold.es_plugin.server.sources import short
from onefold.es_plugin.storage.backend import demoted
from onefold.es_plugin.storage.entry import Entry


def labels_of(entry: Entry) -> Json:
    """What is empty is null, so that as an update it leaves nothing stale."""
    return {
        "cluster": entry.placement.cluster,
        "cluster_hash": xxh3_64_intdigest(entry.placement.cluster.encode()) >> 1,
        "order": f"{entry.order}\t{short(entry.id)}",  # a tab sorts before any character of an order
        "long_id": entry.id.encode() if short(entry.id) != entry.id else None,
        "rank": entry.sort_key,
        "site": short(entry.site) if entry.site else None,
        "domains": list(map(short, domains_of(entry.site))) or None,
        "published": entry.published or None,
        "added": entry.crawled,
        "changed": entry.changed or entry.crawled,
        "demoted": demoted(entry) or None,
    }
