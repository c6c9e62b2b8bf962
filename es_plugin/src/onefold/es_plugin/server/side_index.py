"""The hidden side index of marks and notes. To mark a document in its own source would be to index it again.

Writes to it are not refreshed: notes are mostly read by key, which needs no refresh, and whoever lists marks or notes
refreshes first. A reader without that right sees them within a second.
"""

import time
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from functools import cached_property
from itertools import chain, islice
from uuid import uuid4

from onefold.dedup_core.errors import StoreError
from onefold.es_plugin.server.bulk import CONFLICT, Action, action, write
from onefold.es_plugin.server.connection import Connection, Json, MissingIndexError, RefusedError
from onefold.es_plugin.server.mapping import CLUSTERED, Index, create_index, side_name, update_meta
from onefold.es_plugin.server.paging import PAGE, hits_of
from onefold.es_plugin.server.queries import any_match
from onefold.es_plugin.server.sources import short, version_of
from onefold.es_plugin.storage.protocol import Work

MARKS_IN_A_LIST = 32  # short lists of sorted ranks let the smallest of all batches be read first
ORDERED_BYTES = 400  # of a note's key, which fit in its id before that is cut
WRITING_SECONDS = 900  # longer than a write takes with all its retries
NOTES_AT_ONCE = 500  # bounds an answer: a note may hold a whole document

MAPPING = {
    "dynamic": False,
    "properties": {"ranks": {"type": "long"}, "due": {"type": "date"}, "note": {"type": "keyword"}},
}
_DUE: Json = {"filter": [{"exists": {"field": "ranks"}}], "must_not": {"range": {"due": {"gt": "now"}}}}


class SideIndex:
    """It holds a record that names its store's index by UUID. Where that differs, the store was restored or copied."""

    def __init__(self, connection: Connection, index: Index) -> None:
        self._connection, self._index = connection, index
        self._name = side_name(index.name)
        self._store = index.meta["id"]  # an index that was deleted may have left its side index behind
        self._original = index.meta["index"]  # the name that the store had when it was last written to
        self._taken = False  # whether this index is known to be ready for writes
        self._unseen = False  # whether this object has written since it last refreshed
        self._may_refresh = True
        self._counter = f"{self._store} writes"  # an empty document, whose version counts the writes to the store
        self._own_writes = 0

    @contextmanager
    def marking(self, marks: Sequence[int], done: Work | None = None, *, writes: bool = True) -> Iterator[None]:
        """Around a write: the marks are set before it, in case of a crash, and again once it can be seen."""
        self.take()
        lists = _lists(marks)
        if writes:
            self._write_counted(action("index", id, {"ranks": ranks, "early": True}) for id, ranks in lists.items())
        yield
        if writes or lists:
            self._write_counted(action("index", id, {"ranks": ranks}) for id, ranks in lists.items())
        self._write(map(_clearing, done.receipt) if done else ())

    def outside_writes(self) -> int:
        (counter,) = self._connection.request("POST", f"/{self._name}/_mget", {"ids": [self._counter]})["docs"]
        return int(counter.get("_version", 0)) - self._own_writes

    def unsettled(self, limit: int) -> Work:
        self.take()
        self._refresh()
        query = {"query": {"bool": _DUE}, "sort": [{"ranks": "asc"}], "size": min(limit // 8 + 64, PAGE)}
        ranks: set[int] = set()
        taken = []
        for hit in self._search(query | {"seq_no_primary_term": True}, brief=False)["hits"]["hits"]:
            if len(ranks) >= limit:
                break
            ranks.update(hit["_source"]["ranks"])
            taken.append(hit)
        if self._may_refresh and any(hit["_source"].keys() & {"early", "due"} for hit in taken):
            self._connection.refresh()  # a writer that died may have left its documents unseen
        return Work(sorted(ranks), taken)

    def marked(self, ranks: Sequence[int]) -> set[int]:
        self.show_own_writes()
        listed = {"bool": _DUE | {"filter": [{"terms": {"ranks": list(ranks)}}]}}
        hits = self._search({"query": listed, "size": min(10 * len(ranks), PAGE)})["hits"]["hits"]
        return {rank for hit in hits for rank in hit["_source"]["ranks"]}.intersection(ranks)

    def any_mark(self) -> tuple[Json, Json]:
        """For `Connection.searches`: a search whose total is 0 if every document is settled."""
        self.show_own_writes()
        return {"index": self._readable, "ignore_unavailable": True}, any_match({"bool": _DUE})

    def count_marks(self) -> int:
        self.show_own_writes()
        distinct = {"marks": {"cardinality": {"field": "ranks"}}}
        answer = self._search({"query": {"bool": _DUE}, "size": 0, "aggs": distinct})
        return int(answer["aggregations"]["marks"]["value"]) if "aggregations" in answer else 0

    def add_notes(self, kind: str, notes: Mapping[str, str], verb: str = "index") -> None:
        if notes:
            self.take()
        ids = {self._note_id(kind, key): key for key in notes}
        self._write(action(verb, id, {"note": id, "id": key, "text": notes[key]}) for id, key in ids.items())

    def read_notes(self, kind: str, keys: Sequence[str]) -> dict[str, str]:
        found = self._get(self._readable, [self._note_id(kind, key) for key in keys])
        return {note["id"]: note["text"] for note in found}

    def notes(self, kind: str, prefix: str) -> Iterator[tuple[str, str]]:
        if not self._taken:
            self._check_complete()
        self._refresh()
        start = prefix.encode()[:ORDERED_BYTES].decode(errors="ignore")
        for note in self._notes_from(self._readable, f"{kind} {start}"):
            if note["id"].startswith(prefix):
                yield note["id"], note["text"]

    def remove_notes(self, kind: str, keys: Sequence[str]) -> None:
        if keys:
            self.take()
        self._write(action("delete", self._note_id(kind, key)) for key in dict.fromkeys(keys))

    def show_own_writes(self) -> None:
        if self._unseen:
            self._refresh(brief=True)

    def take(self) -> None:
        """Before the first write: make the index, and take over a store that was restored or copied.

        Such a store's marks were not saved at the same instant as its documents, so all of them are marked again.
        """
        if self._taken:
            return
        index = self._index
        if self._original != index.name or self._recorded_uuid(self._name) != index.uuid:
            self._check_complete()
            create_index(self._connection, self._name, {}, MAPPING)
            self._connection.request("PUT", f"/{self._name}/_mapping", MAPPING)  # if the user made it
            if self._readable != self._name:
                self._connection.refresh(self._readable)
                self._write(action("index", note["note"], note) for note in self._notes_from(self._readable, ""))
            self._mark_all()
            self._write([action("index", self._store, {"uuid": index.uuid})])
            update_meta(self._connection, index=index.name)
        self._readable, self._taken = self._name, True

    @cached_property
    def _readable(self) -> str:
        """Until a copy is written to, its notes are those that were restored with it, or else the original's."""
        if self._original == self._index.name:
            return self._name
        original = side_name(self._original)
        renamed_alike = self._index.name.replace(self._original, original)
        names = [renamed_alike, original] if original in renamed_alike else [original]
        return next(filter(self._recorded_uuid, names), self._name)

    def _check_complete(self) -> None:
        connection = self._connection
        # In this order: a new store's first writer makes the side index before it writes a document.
        if self._recorded_uuid(self._readable) or not connection.count(CLUSTERED):
            return
        try:
            connection.request("GET", f"/{self._readable}/_mapping")
        except MissingIndexError:
            raise StoreError(
                f"{connection.address} lacks its side index, {side_name(self._original)}, which holds its corrections, "
                f"earlier cluster ids and dropped copies: restore that too, or give them up by creating an empty index "
                f"named {self._name}"
            ) from None

    def _recorded_uuid(self, name: str) -> str:
        return next((record["uuid"] for record in self._get(name, [self._store])), "")

    def _mark_all(self) -> None:
        self._connection.refresh()
        hits = hits_of(self._connection, {"query": CLUSTERED, "sort": ["onefold.rank"], "stored_fields": "_none_"})
        while ranks := [hit["sort"][0] for hit in islice(hits, PAGE)]:
            self._write(action("index", id, {"ranks": part}) for id, part in _lists(ranks).items())

    def _note_id(self, kind: str, key: str) -> str:
        return short(f"{self._store} {kind} {key}")

    def _notes_from(self, name: str, start: str) -> Iterator[Json]:
        bounds = {"gte": f"{self._store} {start}", "lt": f"{self._store} {start}\U0010ffff"}
        body = {"query": {"range": {"note": bounds}}, "sort": ["note"], "size": NOTES_AT_ONCE}
        return (hit["_source"] for hit in hits_of(self._connection, body, name, ignore_unavailable="true"))

    def _get(self, name: str, ids: Sequence[str]) -> Iterator[Json]:
        """As they are now, refreshed or not."""
        for at in range(0, len(ids), NOTES_AT_ONCE):
            answer = self._connection.request("POST", f"/{name}/_mget", {"ids": ids[at : at + NOTES_AT_ONCE]})
            yield from (hit["_source"] for hit in answer["docs"] if hit.get("found"))

    def _search(self, body: Json, *, brief: bool = True) -> Json:
        return self._connection.search(body, self._readable, brief, ignore_unavailable="true")

    def _refresh(self, *, brief: bool = False) -> None:
        self._unseen = False
        try:
            if self._may_refresh:
                self._connection.request("POST", f"/{self._readable}/_refresh", brief=brief, ignore_unavailable="true")
        except RefusedError:
            self._may_refresh = False

    def _write(self, actions: Iterable[Action]) -> None:
        for failure in write(self._connection, self._name, self._noting(actions), refresh=False).values():
            if failure.status != CONFLICT:
                raise self._connection.refusal(*failure)

    def _write_counted(self, actions: Iterable[Action]) -> None:
        self._write(chain([action("index", self._counter, {})], actions))
        self._own_writes += 1

    def _noting(self, actions: Iterable[Action]) -> Iterator[Action]:
        for one in actions:
            self._unseen = True
            yield one


def _lists(marks: Iterable[int]) -> dict[str, list[int]]:
    ranks = sorted(set(map(int, marks)))
    return {uuid4().hex: ranks[at : at + MARKS_IN_A_LIST] for at in range(0, len(ranks), MARKS_IN_A_LIST)}


def _clearing(hit: Json) -> Action:
    """An early list's documents may be still to come, from a writer that then dies: it is put off, not deleted."""
    if not hit["_source"].get("early"):
        return action("delete", hit["_id"], version=version_of(hit))
    later = {"ranks": hit["_source"]["ranks"], "due": int(time.time() + WRITING_SECONDS) * 1000}
    return action("index", hit["_id"], later, version_of(hit))
