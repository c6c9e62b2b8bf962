"""Search on an index that was never backfilled: the top hits are folded at query time, and nothing is written."""

import logging
from collections.abc import Sequence
from contextlib import suppress
from typing import Any, Self

from onefold.dedup_core.document import Document
from onefold.dedup_core.errors import InputError
from onefold.dedup_core.settings import Choices, Settings, as_settings
from onefold.es_plugin.foreign.backend import ForeignBackend
from onefold.es_plugin.foreign.binding import find_binding, recorded_bindings
from onefold.es_plugin.foreign.clusters import WindowClusters
from onefold.es_plugin.foreign.queries import date_field
from onefold.es_plugin.foreign.schema import Fields, Schema
from onefold.es_plugin.foreign.vocabulary import Vocabulary
from onefold.es_plugin.results import Results, Search
from onefold.es_plugin.search.execution import execute
from onefold.es_plugin.search.suggestions import suggest
from onefold.es_plugin.server.connection import Client, Connection, RefusedError
from onefold.es_plugin.server.mapping import NotAStoreError, read_indexes
from onefold.es_plugin.server.reading import read_at
from onefold.es_plugin.storage.backend import Plan, Top

logger = logging.getLogger(__name__)


class ForeignSearcher:
    """Shows the best hit of each cluster among the top `WINDOW` hits; later ones are not folded. Safe in threads.

    A field that is not named is `text`, `title` or `url`.
    """

    def __init__(
        self,
        address: str,
        *,
        text_field: str = "",
        title_field: str = "",
        url_field: str = "",
        published_field: str = "",
        settings: Choices = None,
        client: "Client | None" = None,
        **options: Any,
    ) -> None:
        names = text_field, title_field, url_field, published_field
        self._settings = as_settings(settings)
        self._connection = Connection(address, client, **options)
        self.address = self._connection.address
        try:
            schema = Schema(self._connection, Fields().changed(*names) if any(names) else self._usual_fields())
            schema.check()
        except BaseException:
            self.close()
            raise
        self._vocabulary = Vocabulary(self._connection, schema)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        self._connection.close()

    def search(self, search: Search | str) -> Results:
        return execute(self._backend(), search)

    def suggest(self, typed: Search | str) -> list[str]:
        """Queries that complete what has been typed so far. Of a `Search`, the filters count too."""
        return suggest(self._backend(), typed)

    def fields(self) -> list[str]:
        """The names of the documents' own fields."""
        return [column.field for column in self._backend().columns()]

    def _backend(self) -> Any:
        """It has only the methods of `Backend` that searching calls."""
        return _OneSearch(self._vocabulary, self._settings)

    def _usual_fields(self) -> Fields:
        """A copy of a backfilled index knows its fields, though it lacks its clusters."""
        with suppress(RefusedError):  # the mapping takes the privilege `view_index_metadata`
            for binding in recorded_bindings(read_indexes(self._connection)):
                try:
                    find_binding(self._connection)
                except NotAStoreError as error:
                    logger.warning("Only the top hits are folded, since %s", error)
                return binding.fields
        return Fields()


class _OneSearch(ForeignBackend):
    def __init__(self, vocabulary: Vocabulary, settings: Settings) -> None:
        super().__init__(vocabulary)
        self._window = WindowClusters(self.schema.fields, settings)

    def clusters(self) -> WindowClusters:
        return self._window

    def top(self, plan: Plan, count: int) -> Top:
        if plan.search.sort == "date":
            date_field(self.schema)
        if plan.search.changed_since or plan.search.sort == "added":
            raise InputError(f"{self.schema.address} does not record when documents change: run `onefold backfill`")
        return super().top(plan, count)

    def documents(self, ids: Sequence[str]) -> dict[str, Document]:
        wanted, documents = {self._window.locations[id]: id for id in ids}, {}
        for location, hit in read_at(self.connection, wanted, self.schema.fetching()).items():
            with suppress(InputError):
                documents[wanted[location]] = self.schema.document(hit, wanted[location])
        return documents
