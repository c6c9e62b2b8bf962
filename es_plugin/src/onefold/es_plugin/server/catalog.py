"""A store's entries, with their fingerprints, look-up keys and segment hashes, in a hidden index.

Each has its document's `_id` and labels, so that what needs no text can be answered here alone.
"""

from collections.abc import Iterable, Iterator, Sequence
from typing import Literal

import msgspec
from msgspec.structs import replace

from onefold.dedup_core.judge.profile import Genre
from onefold.es_plugin.server.bulk import Action, action, write
from onefold.es_plugin.server.connection import Connection, Json
from onefold.es_plugin.server.labels import labels_of
from onefold.es_plugin.server.mapping import BINARY, COLUMN, HASHES, LABEL_FIELDS, LOOK_UP
from onefold.es_plugin.server.queries import top_values
from onefold.es_plugin.server.reading import PAGE, Send, chunked, hits_of, snapshot_hits
from onefold.es_plugin.server.sources import among, column, decoded, from_columns, packed, short, terms, unpacked
from onefold.es_plugin.storage.entry import Entry, Record
from onefold.es_plugin.storage.protocol import Lookup

VALUES_AT_ONCE = 20_000  # in one look-up
HITS_IN_A_BUCKET = 100  # servers give no more
SITES_IN_A_CLUSTER = 1_000  # beyond this, a result's number of sites is too low

_FIELDS = LABEL_FIELDS | {
    "url": LOOK_UP,
    "group": LOOK_UP,
    "head": {"type": "boolean"},
    "no_text": {"type": "boolean"},
    "doubt": {"type": "float"},
    "keys": HASHES,
    "sentences": HASHES,
    "packed_keys": COLUMN,
    "entry": COLUMN,
    "segments": BINARY,
    "fingerprint": BINARY,
}
MAPPING = {"dynamic": False, "properties": {"onefold": {"dynamic": False, "properties": _FIELDS}}}

_ENTRY = msgspec.msgpack.Decoder(Entry)
_WHOLE = {"_source": ["onefold.entry", "onefold.fingerprint"], "sort": ["onefold.rank"]}
_OPTIONAL: Json = {"ignore_unavailable": "true"}  # a store that was restored without its catalog can still be searched


class Catalog:
    """With `sentences`, it indexes the sentence hashes too, for a text index that cannot."""

    complete = True  # or else it shows only what one reader may see

    def __init__(self, connection: Connection, *, sentences: bool = False) -> None:
        self.connection, self._sentences = connection, sentences

    def search(self, body: Json, brief: bool = True) -> Json:
        return self.connection.search(body, brief=brief, **_OPTIONAL)

    def shown(self, entries: Iterable[Entry]) -> Iterator[Entry]:
        """Every entry that is read passes through here."""
        return iter(entries)

    def entries_of(self, hits: Iterable[Json]) -> list[Entry]:
        """From hits that have the column `entry`. They lack their fingerprints."""
        return list(self.shown(map(entry_of, hits)))

    def entries(self, by: Lookup, values: Sequence[str] | Sequence[int]) -> list[Entry]:
        wanted = dict.fromkeys(short(value) if isinstance(value, str) else int(value) for value in values)
        field = {"id": "_id", "sort_key": "rank"}.get(by, by)
        queries = (_WHOLE | {"query": among(field, part)} for part in chunked(wanted, VALUES_AT_ONCE))
        hits = (hit for body in queries for hit in hits_of(self.connection, body, **_OPTIONAL))
        return list(self.shown(map(_whole_entry, hits)))

    def cluster_sizes(self, clusters: Sequence[str]) -> dict[str, int]:
        sizes: dict[str, int] = {}
        for some in chunked(clusters, PAGE):
            body = {"query": among("cluster", some), "size": 0, "aggs": {"sizes": top_values("cluster", len(some))}}
            answer = self.search(body, brief=False)
            sizes |= {bucket["key"]: bucket["doc_count"] for bucket in buckets_of(answer, "sizes")}
        return sizes

    def members(
        self, clusters: Sequence[str], by: Literal["order", "published", "added"], start: int, count: int
    ) -> dict[str, tuple[int, list[Entry]]]:
        """As `Backend.members`."""
        earliest = [] if by == "order" else [{f"onefold.{by}": {"missing": "_last"}}]
        body = from_columns("entry") | {"sort": [*earliest, "onefold.order"], "from": start, "size": count}
        if len(clusters) > 1 and 0 < start + count <= HITS_IN_A_BUCKET:
            each = {"clusters": top_values("cluster", len(clusters)) | {"aggs": {"slice": {"top_hits": body}}}}
            answer = self.search({"query": among("cluster", clusters), "size": 0, "aggs": each})
            found = {bucket["key"]: bucket["slice"]["hits"] for bucket in buckets_of(answer, "clusters")}
        else:
            queries = {name: body | {"query": among("cluster", [name]), "track_total_hits": True} for name in clusters}
            found = {name: self.search(query)["hits"] for name, query in queries.items()}
        sizes = {name: hits["total"]["value"] for name, hits in found.items()}
        return {name: (size, self.entries_of(found[name]["hits"])) for name, size in sizes.items() if size}

    def hashes(self, ids: Sequence[str]) -> dict[str, Sequence[int]]:
        fields = ["onefold.entry", "onefold.packed_keys", "onefold.segments"]
        body = {"query": among("_id", list(map(short, ids))), "size": len(ids), "_source": fields}
        sources = (hit["_source"]["onefold"] for hit in self.search(body)["hits"]["hits"])
        return {_entry(one["entry"]).id: unpacked(one["packed_keys"] + one["segments"]).tolist() for one in sources}

    def urls(self, site: str) -> Iterator[str]:
        body = from_columns("entry") | {"sort": ["onefold.rank"], "query": among("site", [short(site)])}
        return (entry.url for entry in self.shown(map(entry_of, hits_of(self.connection, body, **_OPTIONAL))))

    def scan(self, by: Literal["any", "cluster"]) -> Iterator[Entry]:
        by_cluster = _WHOLE | {"sort": ["onefold.cluster", "onefold.order"]}
        hits = (
            hits_of(self.connection, _WHOLE, **_OPTIONAL) if by == "any" else snapshot_hits(self.connection, by_cluster)
        )
        return self.shown(map(_whole_entry, hits))

    def count(self) -> int:
        return self.connection.count({"match_all": {}})

    def write(self, records: Sequence[Record], updated: Sequence[Entry], deleted: Sequence[str]) -> None:
        def actions() -> Iterator[Action]:
            for record in records:
                yield action("index", short(record.entry.id), {"onefold": self._source(record)})
            for entry in updated:
                yield action("update", short(entry.id), {"doc": {"onefold": _changing_fields(entry)}})
            for id in deleted:
                yield action("delete", short(id))

        write(self.connection, actions())

    def _source(self, record: Record) -> Json:
        entry, keys = record.entry, packed(record.keys)
        fields = _changing_fields(entry) | {
            "url": short(entry.url) if entry.url else None,
            "keys": " ".join(terms(keys)),
            "packed_keys": keys,
            "segments": packed(record.segments),
            "sentences": " ".join(terms(packed(record.sentences))) if self._sentences else None,
            "fingerprint": entry.fingerprint,
        }
        return {name: value for name, value in fields.items() if value is not None}


def sites_by_cluster(send: Send, clusters: Sequence[str]) -> dict[str, dict[str, int]]:
    """For each cluster, its number of members by site. It reads only labels, which Onefold's own index has too."""
    sites = {"sites": {"terms": top_values("site", SITES_IN_A_CLUSTER)["terms"] | {"missing": ""}}}
    each = {"clusters": top_values("cluster", len(clusters)) | {"aggs": sites}}
    buckets = buckets_of(send({"query": among("cluster", clusters), "size": 0, "aggs": each}), "clusters")
    return {one["key"]: {site["key"]: site["doc_count"] for site in one["sites"]["buckets"]} for one in buckets}


def entry_of(hit: Json) -> Entry:
    """From a hit that has the column `entry`. It lacks the fingerprint."""
    return _entry(column(hit, "entry"))


def buckets_of(answer: Json, name: str) -> list[Json]:
    """An answer from a missing index has no aggregations."""
    return list(answer.get("aggregations", {}).get(name, {}).get("buckets", ()))


def _changing_fields(entry: Entry) -> Json:
    """What is empty is null, so that as an update it leaves nothing stale."""
    return labels_of(entry) | {
        "group": entry.group or None,
        "head": entry.head,
        "no_text": entry.placement.genre == Genre.NO_TEXT or None,
        "doubt": entry.doubt or None,
        "entry": msgspec.msgpack.encode(replace(entry, fingerprint=b"")),
    }


def _entry(encoded: str) -> Entry:
    return _ENTRY.decode(decoded(encoded))


def _whole_entry(hit: Json) -> Entry:
    source = hit["_source"]["onefold"]
    return replace(_entry(source["entry"]), fingerprint=decoded(source["fingerprint"]))
