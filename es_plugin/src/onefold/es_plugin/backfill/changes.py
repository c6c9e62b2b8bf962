"""Finds what the owner has written or deleted, with no timestamp field and without reading the unchanged documents.

Every write gives a document its shard's next sequence number. So the count and the sum of those numbers, range by
range, differ between the shard and Onefold's rows just where something has changed.
"""

from collections.abc import Iterator, Sequence

from xxhash import xxh3_64_hexdigest

from onefold.es_plugin.foreign.owner import Owner
from onefold.es_plugin.foreign.sources import Source
from onefold.es_plugin.server.connection import Json
from onefold.es_plugin.server.mapping import Index
from onefold.es_plugin.server.reading import TEXTS_AT_ONCE

RANGES_AT_ONCE = 5_000  # in one aggregation; servers allow 65,536 buckets

Summary = dict[int, tuple[int, float]]  # by the start of a range: the count and the sum of its sequence numbers


class Shard:
    def __init__(self, owner: Owner, index: Index, number: int) -> None:
        self._owner, self.index, self._number = owner, index, number
        # A restored snapshot starts a new series of sequence numbers. Under other field names, all is read again too.
        fields = xxh3_64_hexdigest(repr(tuple(owner.binding.fields)).encode())
        self.name = f"{index.uuid}/{index.settings.get('history.uuid', '')}/{number}/{fields}"
        # A range has no more documents than an answer may hold.
        self._step = min(TEXTS_AT_ONCE, int(index.settings.get("max_result_window", TEXTS_AT_ONCE)))

    def written(self, missing: list[Source]) -> Iterator[Json]:
        """The hits that are new or not as they were. `missing` gains the rows of the deleted and rewritten ones."""
        wide = self._step * RANGES_AT_ONCE
        for low in self._differing([], wide):
            starts, count = list[int](), 0
            for start, documents in self._differing([low], self._step, wide).items():
                if count + documents > self._step or len(starts) == self._step:
                    yield from self._read(starts, missing)
                    starts, count = [], 0
                starts.append(start)
                count += documents
            if starts:
                yield from self._read(starts, missing)

    def _differing(self, starts: Sequence[int], interval: int, width: int = 0) -> dict[int, int]:
        """The starts of the ranges that differ, with the number of the owner's documents in each."""
        theirs = _summary(self._search(self._in_index(starts, width) | _summing("_seq_no", interval)))
        rows = {"query": self._in_rows(starts, width)} | _summing("sequence", interval)
        ours = _summary(self._owner.sources.connection.search(rows))
        differing = (start for start in sorted(theirs.keys() | ours.keys()) if theirs.get(start) != ours.get(start))
        return {start: theirs.get(start, (0, 0))[0] for start in differing}

    def _read(self, starts: Sequence[int], missing: list[Source]) -> list[Json]:
        rows = {row.sequence: row for row in self._owner.sources.matching(self._in_rows(starts, self._step))}
        body = self._owner.schema.fetching() | self._in_index(starts, self._step) | {"size": self._step}
        if rows:
            body["post_filter"] = {"bool": {"must_not": {"terms": {"_seq_no": list(rows)}}}}
            body["aggs"] = {"present": {"terms": {"field": "_seq_no", "size": 2 * self._step}}}
        answer = self._search(body | {"sort": ["_seq_no"]})
        present = {bucket["key"] for bucket in answer["aggregations"]["present"]["buckets"]} if rows else set()
        missing += (rows[number] for number in rows.keys() - present)
        return list(answer["hits"]["hits"])

    def _search(self, body: Json) -> Json:
        """By way of the address, so that an alias's filter applies."""
        return self._owner.connection.search(body, preference=f"_shards:{self._number}")

    def _in_index(self, starts: Sequence[int], width: int) -> Json:
        return {"query": _within({"_index": self.index.name}, "_seq_no", starts, width)}

    def _in_rows(self, starts: Sequence[int], width: int) -> Json:
        return _within({"shard": self.name}, "sequence", starts, width)


def _within(term: Json, field: str, starts: Sequence[int], width: int) -> Json:
    ranges = [{"range": {field: {"gte": start, "lt": start + width}}} for start in starts]
    return {"bool": {"filter": [{"term": term}, {"bool": {"should": ranges}}]}}


def _summing(field: str, interval: int) -> Json:
    histogram = {"field": field, "interval": interval, "min_doc_count": 1}
    return {"size": 0, "aggs": {"ranges": {"histogram": histogram, "aggs": {"sum": {"sum": {"field": field}}}}}}


def _summary(answer: Json) -> Summary:
    buckets = answer.get("aggregations", {}).get("ranges", {}).get("buckets", ())
    return {int(bucket["key"]): (bucket["doc_count"], bucket["sum"]["value"]) for bucket in buckets}
