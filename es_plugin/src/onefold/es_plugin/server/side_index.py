"""The hidden side index of marks and notes. To mark a document in its own source would be to index it again."""

import time
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from functools import cached_property
from uuid import uuid4

from onefold.es_plugin.server.bulk import CONFLICT, Action, action, write
from onefold.es_plugin.server.connection import Connection, Json, MissingIndexError, RefusedError
from onefold.es_plugin.server.mapping import Index, create_index
from onefold.es_plugin.server.paging import PAGE, hits_of
from onefold.es_plugin.server.sources import short, version_of
from onefold.es_plugin.storage.protocol import Work

MARKS_IN_A_SLIP = 32  # small slips of sorted ranks let the smallest of all batches be read first
ORDERED_BYTES = 400  # of a note's key, which fit in its id before that is cut
WRITING_SECONDS = 900  # longer than a write takes with all its retries

_MAPPING = {
    "dynamic": False,
    "properties": {"ranks": {"type": "long"}, "due": {"type": "date"}, "note": {"type": "keyword"}},
}
_DUE: Json = {"filter": [{"exists": {"field": "ranks"}}], "must_not": {"range": {"due": {"gt": "now"}}}}


class SideIndex:
    def __init__(self, connection: Connection, index: Index) -> None:
        self._connection = connection
        self._name = f"{index.name}.onefold"
        self._owner = index.created  # an index that was deleted may have left its side index behind

    @cached_property
    def _made(self) -> str:
        """The name, once the index is there. Readers do without it, and so need no right to make it."""
        try:
            self._connection.request("GET", f"/{self._name}/_mapping")
        except MissingIndexError:
            create_index(self._connection, self._name, {"number_of_shards": 1, "hidden": True}, _MAPPING)
        return self._name

    @contextmanager
    def marking(self, marks: Sequence[int], done: Work | None = None, *, writes: bool = True) -> Iterator[None]:
        """Around a write: the marks are set before it, in case of a crash, and again once it can be seen."""
        ranks = sorted(set(map(int, marks)))
        slips = {uuid4().hex: ranks[at : at + MARKS_IN_A_SLIP] for at in range(0, len(ranks), MARKS_IN_A_SLIP)}
        early = (action("index", id, {"ranks": slip, "early": True}) for id, slip in slips.items())
        if writes:
            self._write(early)
        yield
        self._write(action("index", id, {"ranks": slip}) for id, slip in slips.items())
        self._write(map(_clearing, done.receipt) if done else ())

    def unsettled(self, limit: int) -> Work:
        query = {"query": {"bool": _DUE}, "sort": [{"ranks": "asc"}], "size": min(limit // 8 + 64, 10_000)}
        ranks: set[int] = set()
        taken = []
        for hit in self._read(query | {"seq_no_primary_term": True}, brief=False)["hits"]["hits"]:
            if len(ranks) >= limit:
                break
            ranks.update(hit["_source"]["ranks"])
            taken.append(hit)
        if any(hit["_source"].keys() & {"early", "due"} for hit in taken):
            with suppress(RefusedError):  # a reader has no right to, and no need
                self._connection.refresh()  # a writer that died may have left its documents unseen
        return Work(sorted(ranks), taken)

    def marked(self, ranks: Sequence[int]) -> set[int]:
        held = {"bool": _DUE | {"filter": [{"terms": {"ranks": list(ranks)}}]}}
        hits = self._read({"query": held, "size": min(10 * len(ranks), 10_000)})["hits"]["hits"]
        return {rank for hit in hits for rank in hit["_source"]["ranks"]}.intersection(ranks)

    def count_marks(self) -> int:
        distinct = {"marks": {"cardinality": {"field": "ranks"}}}
        answer = self._read({"query": {"bool": _DUE}, "size": 0, "aggs": distinct})
        return int(answer["aggregations"]["marks"]["value"]) if "aggregations" in answer else 0

    def add_notes(self, kind: str, notes: Mapping[str, str], verb: str = "index") -> None:
        ids = {self._note_id(kind, key): key for key in notes}
        self._write(action(verb, id, {"note": id, "id": key, "text": notes[key]}) for id, key in ids.items())

    def read_notes(self, kind: str, keys: Sequence[str]) -> dict[str, str]:
        """As they are now, refreshed or not."""
        found: dict[str, str] = {}
        for at in range(0, len(keys), PAGE):
            body = {"ids": [self._note_id(kind, key) for key in keys[at : at + PAGE]]}
            answer = self._connection.request("POST", f"/{self._name}/_mget", body)
            found |= {hit["_source"]["id"]: hit["_source"]["text"] for hit in answer["docs"] if hit.get("found")}
        return found

    def notes(self, kind: str, prefix: str) -> Iterator[tuple[str, str]]:
        start = f"{kind} {self._owner} {prefix.encode()[:ORDERED_BYTES].decode(errors='ignore')}"
        query = {"query": {"range": {"note": {"gte": start, "lt": f"{start}\U0010ffff"}}}, "sort": ["note"]}
        for hit in hits_of(self._connection, query, self._name, ignore_unavailable="true"):
            if hit["_source"]["id"].startswith(prefix):
                yield hit["_source"]["id"], hit["_source"]["text"]

    def remove_notes(self, kind: str, keys: Sequence[str]) -> None:
        self._write(action("delete", self._note_id(kind, key)) for key in dict.fromkeys(keys))

    def _note_id(self, kind: str, key: str) -> str:
        return short(f"{kind} {self._owner} {key}")

    def _read(self, query: Json, *, brief: bool = True) -> Json:
        return self._connection.search(query, self._name, brief, ignore_unavailable="true")

    def _write(self, actions: Iterable[Action]) -> None:
        if actions := list(actions):
            for failure in write(self._connection, self._made, actions).values():
                if failure.status != CONFLICT:
                    raise self._connection.refusal(*failure)


def _clearing(slip: Json) -> Action:
    """An early slip's documents may be still to come, from a writer that then dies: it is put off, not deleted."""
    if not slip["_source"].get("early"):
        return action("delete", slip["_id"], version=version_of(slip))
    later = {"ranks": slip["_source"]["ranks"], "due": int(time.time() + WRITING_SECONDS) * 1000}
    return action("index", slip["_id"], later, version_of(slip))
