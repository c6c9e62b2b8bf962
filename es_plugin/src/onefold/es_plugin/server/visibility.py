"""Keeps from a reader all that the catalog and the tables say about documents that the reader may not read.

The server guards only the text index, for instance by document-level security. So each document is looked up there,
with the reader's own credentials, before its entry is shown or counted. Readers who may see all are spared that.
"""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple, Protocol

import msgspec
from msgspec.structs import replace

from onefold.dedup_core.errors import StoreUnavailableError
from onefold.dedup_core.urls import site_of
from onefold.es_plugin.server.catalog import Catalog, entry_of
from onefold.es_plugin.server.connection import Connection, Json, RefusedError
from onefold.es_plugin.server.queries import all_of, any_of
from onefold.es_plugin.server.reading import chunked, hits_of
from onefold.es_plugin.server.sources import among, from_columns
from onefold.es_plugin.server.tables import Tables
from onefold.es_plugin.storage.dropped import COPIES, DROPPED
from onefold.es_plugin.storage.encoding import as_json
from onefold.es_plugin.storage.entry import Entry
from onefold.es_plugin.storage.log import LOG, NO_EFFECT, Event
from onefold.es_plugin.storage.tombstones import DELETED

CHECKED_AT_ONCE = 500  # documents
SAMPLE = 10  # documents, to see whether their titles or URLs are hidden
MOST_TERMS = 65_536  # in one clause, by a server's default


class Heading(NamedTuple):
    title: str
    url: str


class Readable(Protocol):
    def headings(self, ids: Sequence[str]) -> dict[str, Heading]:
        """Of those documents that this user may read, as this user reads them."""


def hides_documents(connection: Connection) -> bool:
    """Whether this user is under document-level security, where servers refuse to profile a search."""
    try:
        connection.search({"query": {"match_none": {}}, "size": 0, "profile": True}, brief=True)
    except RefusedError as error:
        if error.status == 404:
            raise
    except StoreUnavailableError as error:
        if "DLS" not in str(error):  # OpenSearch's refusal has the status 500
            raise
    else:
        return False
    return True


def is_restricted(connection: Connection, name: str, index: Readable, catalog: Catalog) -> bool:
    """Whether the server hides documents, titles or URLs of the store `name` from this user, or at this address."""
    if hides_documents(connection):
        return True
    if connection.index != name:
        found = connection.request("GET", f"/{connection.index}/_alias", brief=True).values()
        if any("filter" in one["aliases"].get(connection.index, ()) for one in found):
            return True
    sample = list(map(entry_of, catalog.search(from_columns("entry") | {"size": SAMPLE})["hits"]["hits"]))
    read = index.headings([entry.id for entry in sample])
    stored = [entry for entry in sample if entry.id in read]
    return any(
        any(getattr(entry, field) for entry in stored) and not any(getattr(one, field) for one in read.values())
        for field in Heading._fields
    )


class VisibleCatalog(Catalog):
    """A search takes time in proportion to the entries that it matches, since each of them is checked."""

    complete = False

    def __init__(self, catalog: Catalog, index: Readable) -> None:
        super().__init__(catalog.connection)
        self._index = index

    def search(self, body: Json, brief: bool = True) -> Json:
        query = body.get("query", {"match_all": {}})
        matching = from_columns("entry") | {"query": query, "sort": ["onefold.rank"]}
        entries, sort_keys = map(entry_of, hits_of(self.connection, matching, ignore_unavailable="true")), list[int]()
        for batch in chunked(entries, CHECKED_AT_ONCE):
            readable = self._index.headings([entry.id for entry in batch])
            sort_keys += (entry.sort_key for entry in batch if entry.id in readable)
        visible = any_of([among("rank", some) for some in chunked(sort_keys, MOST_TERMS)])
        return super().search(body | {"query": all_of(query, visible)}, brief)

    def shown(self, entries: Iterable[Entry]) -> Iterator[Entry]:
        """An entry also names its nearest neighbour, and the members that corrections name."""
        for batch in chunked(entries, CHECKED_AT_ONCE):
            named = {name for one in batch for name in (one.id, one.placement.nearest, *one.corrected) if name}
            readable = self._index.headings(sorted(named))
            for entry in (entry for entry in batch if entry.id in readable):
                title, url = readable[entry.id]
                if entry.placement.nearest not in readable:
                    entry = replace(entry, placement=replace(entry.placement, nearest=""), doubt=0.0)
                corrected = tuple(name for name in entry.corrected if name in readable)
                yield replace(entry, title=title, url=url, site=site_of(url), corrected=corrected)


class VisibleTables(Tables):
    """Dropped, rejected and deleted documents are not in the text index, so nothing shows that they may be read."""

    def __init__(self, tables: Tables, index: Readable) -> None:
        super().__init__(tables.connection, tables.store)
        self._index = index

    def read(self, table: str, keys: Sequence[str]) -> dict[str, str]:
        rows = {} if table in (DROPPED, COPIES, DELETED) else super().read(table, keys)
        if table != LOG:
            return rows
        events = {key: msgspec.json.decode(row, type=Event) for key, row in rows.items()}
        named = {key: {*event.documents, *event.others} - {""} for key, event in events.items()}
        readable = self._index.headings(sorted(set[str]().union(*named.values()))).keys()
        return {key: row if named[key] <= readable else as_json(NO_EFFECT) for key, row in rows.items()}

    def scan(self, table: str, prefix: str = "") -> Iterator[tuple[str, str]]:
        return iter(())
