"""The owner's side of a backfilled index: reads, writes and deletes its documents by their ids in Onefold."""

from collections.abc import Mapping, Sequence

from msgspec.structs import replace

from onefold.dedup_core.document import Document
from onefold.dedup_core.errors import InputError
from onefold.es_plugin.foreign.binding import Binding
from onefold.es_plugin.foreign.labels import label_in, why_updates_lose_data
from onefold.es_plugin.foreign.schema import DATES, LABEL, Schema
from onefold.es_plugin.foreign.sources import Source, Sources, digest_of, possible_ids
from onefold.es_plugin.foreign.vocabulary import Vocabulary
from onefold.es_plugin.server.bulk import OVERTAKEN, action, attempt, write
from onefold.es_plugin.server.connection import Connection, Json
from onefold.es_plugin.server.locations import Location
from onefold.es_plugin.server.mapping import read_indexes
from onefold.es_plugin.server.reading import hits_with_ids
from onefold.es_plugin.server.sources import DETAILS, short


class Owner:
    def __init__(self, connection: Connection, binding: Binding) -> None:
        self.connection, self.binding = connection, binding
        self.sources = Sources(connection.to(binding.side_indexes.sources))
        self.schema = Schema(connection, binding.fields)
        self.vocabulary = Vocabulary(connection, self.schema)

    def document(self, hit: Json, id: str, row: Source | None) -> Document:
        """With what Onefold was given beside the text, for as long as the owner leaves that as it is."""
        document = self.schema.document(hit, id)
        if row and row.details and row.digest == digest_of(document.text, document.title):
            return replace(document, **row.details | {"extra": document.extra | row.details.get("extra", {})})
        return document

    def documents(self, ids: Sequence[str]) -> dict[str, Document]:
        """One that has gone, or that the owner has made unreadable, is left out."""
        rows, documents = self.sources.get(ids), dict[str, Document]()
        for id, hit in self.hits(ids, rows, self.schema.fetching()).items():
            try:
                documents[id] = self.document(hit, id, rows.get(id))
            except InputError:
                continue
        return documents

    def hits(self, ids: Sequence[str], rows: Mapping[str, Source], body: Json) -> dict[str, Json]:
        """By id. A document that has no row, or has moved to another index, is found by its `_id`."""
        names = [rows[id].location.id for id in ids if id in rows] + possible_ids(id for id in ids if id not in rows)
        hits = {Location.of(hit): hit for hit in hits_with_ids(self.connection, filter(None, names), body)}
        found = {id: hits[rows[id].location] for id in ids if id in rows and rows[id].location in hits}
        if len(found) < len(ids):
            # One that has a row under a longer id is another document, which only shares the `_id`.
            taken = {row.location for row in self.sources.get(place.qualified for place in hits).values()}
            free = {name: hits[place] for place in hits.keys() - taken for name in (place.id, place.qualified)}
            found = {id: free[short(id)] for id in ids if short(id) in free} | found
        return found

    def write(self, documents: Sequence[Document]) -> dict[str, str]:
        """Add documents, or change their text, title and URL. Returns, by id, why some were refused."""
        if not documents:
            return {}
        self.connection.refresh()  # to see what the owner has just written
        ids, indexes = [document.id for document in documents], read_indexes(self.connection)
        rows, schema = self.sources.get(ids), self.schema
        old = self.hits(ids, rows, {"_source": list(filter(None, schema.fields))})
        dated = all(_takes_iso_dates(index.field(schema.fields.published)) for index in indexes.values())
        refused, actions = {}, []
        for document in documents:
            hit = old.get(document.id)
            patch = schema.patch(document, hit.get("_source", {}) if hit else {}, dated=dated)
            if hit is None:
                actions.append(action("create", document.id, patch, _id=short(document.id)))
            elif patch and (why := why_updates_lose_data(indexes[hit["_index"]])):
                refused[document.id] = f"it is another tool's, and {hit['_index']} cannot change it: {why}"
            elif patch:
                # An update keeps the other fields, also vectors that `_source` leaves out.
                actions.append(
                    action("update", document.id, {"doc": patch}, retry_on_conflict=3, **Location.of(hit).target())
                )
        outcomes = attempt(self.connection, actions)
        self.connection.refresh()
        # A new document conflicts with itself if its request was sent twice, or with another writer's of the same page.
        refused |= {id: one.problem for id, one in outcomes.items() if one.problem and one.status not in OVERTAKEN}
        written = {document.id: document for document in documents if document.id not in refused}
        self.sources.put(
            Source(
                id=id,
                location=Location.of(hit),
                digest=digest_of(written[id].text, written[id].title),
                label=label_in(hit),
                pending=True,
                details={name: value for name in DETAILS if (value := getattr(written[id], name))},
            )
            for id, hit in self.hits(list(written), rows, {"_source": [LABEL]}).items()
        )
        return refused

    def delete(self, ids: Sequence[str]) -> None:
        self.connection.refresh()
        hits = self.hits(ids, self.sources.get(ids), {"_source": False})
        write(self.connection, (action("delete", id, **Location.of(hit).target()) for id, hit in hits.items()))


def _takes_iso_dates(field: Json) -> bool:
    return field.get("type") in DATES and "date_optional_time" in field.get("format", "date_optional_time")
