"""Fetches a store's entries and documents, and unpacks as few sources as it can."""

from collections.abc import Iterable, Iterator, Sequence

from msgspec.structs import replace

from onefold.dedup_core.document import Document
from onefold.es_plugin.server.cache import Cache, size_of
from onefold.es_plugin.server.connection import Connection, Json
from onefold.es_plugin.server.mapping import CLUSTERED
from onefold.es_plugin.server.paging import PAGE, hits_of
from onefold.es_plugin.server.queries import all_of
from onefold.es_plugin.server.reading import TEXTS_AT_ONCE, get
from onefold.es_plugin.server.sources import (
    AT_THE_TOP,
    DERIVED,
    DETAILS,
    WHOLE_ENTRY,
    among,
    column,
    digest_of,
    document_of,
    from_columns,
    is_ours,
    short,
    stored_entry,
    version_of,
    whole_entry,
)
from onefold.es_plugin.storage.entry import Entry, Record
from onefold.es_plugin.storage.protocol import Lookup

VALUES_AT_ONCE = 20_000  # in one look-up
CACHED_BYTES = 64 << 20  # of fingerprints: those of about 45,000 articles
CACHED_CHARACTERS = 40_000_000  # of documents: about 25,000 articles
MANY_DOCUMENTS = 20  # for fewer, a request to learn which are cached saves nothing

_ENTRY_AND_DOCUMENT = [*WHOLE_ENTRY, *AT_THE_TOP, "onefold.long_id", *(f"onefold.{name}" for name in DETAILS)]
BY_RANK = {"sort": ["onefold.rank"], "seq_no_primary_term": True}


class Fetcher:
    def __init__(self, connection: Connection) -> None:
        self._connection = connection
        # A fingerprint is stored only in the source, which is slow to unpack. Its entry has its digest.
        self._fingerprints = Cache[bytes](CACHED_BYTES)
        self._documents = Cache[Document](CACHED_CHARACTERS)  # by id and `Entry.content`

    def remember(self, records: Sequence[Record]) -> None:
        """What is written is soon judged."""
        self._cache_fingerprints(record.entry for record in records)
        for record in records:
            self._cache_document(record.document, record.entry.content)

    def entries(self, by: Lookup, values: Sequence[str] | Sequence[int], within: Json) -> list[Entry]:
        """As `Store.entries`, among the documents that match `within`."""
        wanted = list(dict.fromkeys(short(value) if isinstance(value, str) else int(value) for value in values))
        field = {"id": "_id", "cores": "cluster"}.get(by, by)
        in_a_group = [{"exists": {"field": "onefold.group"}}] if by == "cores" else []
        entries, uncached = [], []
        for at in range(0, len(wanted), VALUES_AT_ONCE):
            filters = [within, among(field, wanted[at : at + VALUES_AT_ONCE])]
            query = {"query": {"bool": {"filter": filters, "must_not": in_a_group}}}
            for hit in hits_of(self._connection, from_columns("entry") | BY_RANK | query):
                entry = stored_entry(column(hit, "entry"))
                if (fingerprint := self._fingerprints.get(entry.fingerprint)) is None:
                    uncached.append(entry.id)
                else:
                    entries.append(replace(entry, fingerprint=fingerprint, version=version_of(hit)))
        # Judging looks documents up by rank, and soon asks for most of their texts: each source is unpacked once.
        fetched = list(self._with_documents(uncached) if by == "rank" else map(whole_entry, self._sources(uncached)))
        self._cache_fingerprints(fetched)
        return entries + fetched

    def documents(self, ids: Sequence[str]) -> dict[str, Document]:
        found = self._cached_documents(ids) if len(ids) >= MANY_DOCUMENTS else {}
        for hit in get(self._connection, [id for id in ids if id not in found], _source_excludes=",".join(DERIVED)):
            if is_ours(hit):
                document = document_of(hit)
                found[document.id] = document
                self._cache_document(document, stored_entry(hit["_source"]["onefold"]["entry"]).content)
        return found

    def _with_documents(self, ids: Sequence[str]) -> Iterator[Entry]:
        """The documents go to the cache."""
        for hit in self._sources(ids, _ENTRY_AND_DOCUMENT, TEXTS_AT_ONCE):
            entry = whole_entry(hit)
            self._cache_document(document_of(hit), entry.content)
            yield entry

    def _sources(self, ids: Sequence[str], fields: Sequence[str] = WHOLE_ENTRY, page: int = PAGE) -> Iterator[Json]:
        """A search reads sources in their order on disk, and so unpacks fewer blocks than a get of each would."""
        for at in range(0, len(ids), page):
            part = list(map(short, ids[at : at + page]))
            body = {"query": {"bool": {"filter": [CLUSTERED, among("_id", part)]}}, "size": len(part), "sort": ["_doc"]}
            yield from self._connection.search(body | {"_source": fields, "seq_no_primary_term": True})["hits"]["hits"]

    def _cache_fingerprints(self, entries: Iterable[Entry]) -> None:
        for entry in entries:
            self._fingerprints.add(digest_of(entry.fingerprint), entry.fingerprint, len(entry.fingerprint))

    def _cache_document(self, document: Document, content: str) -> None:
        self._documents.add((document.id, content), document, size_of(document))

    def _cached_documents(self, ids: Sequence[str]) -> dict[str, Document]:
        found = {}
        for at in range(0, len(ids), VALUES_AT_ONCE):
            query = all_of(CLUSTERED, among("_id", list(map(short, ids[at : at + VALUES_AT_ONCE]))))
            for hit in hits_of(self._connection, from_columns("entry") | BY_RANK | {"query": query}):
                entry = stored_entry(column(hit, "entry"))
                if document := self._documents.get((entry.id, entry.content)):
                    found[entry.id] = document
        return found
