"""A backfill: checks an index that another tool fills, clusters it, and keeps up with it."""

from collections.abc import Iterator
from contextlib import suppress
from functools import cached_property
from typing import Any, Self

from msgspec.structs import replace

from onefold.dedup_core.clustered import Clustered
from onefold.dedup_core.errors import StoreError
from onefold.dedup_core.settings import Choices, as_settings
from onefold.es_plugin.backfill.mirror import BATCH, Backfilled, Mirror
from onefold.es_plugin.backfill.preview import preview
from onefold.es_plugin.backfill.survey import survey
from onefold.es_plugin.collection import Collection, Progress
from onefold.es_plugin.foreign.binding import SideNames, check_format, stored_binding
from onefold.es_plugin.foreign.labelling import (
    check_removable,
    labelled_indexes,
    map_labels,
    remove_labels,
    why_unwritable,
)
from onefold.es_plugin.foreign.labels import has_labels
from onefold.es_plugin.foreign.schema import Fields
from onefold.es_plugin.foreign.sources import REFUSED
from onefold.es_plugin.foreign.store import BackfilledStore, create_catalog
from onefold.es_plugin.server.bulk import copy_documents
from onefold.es_plugin.server.connection import Client, Connection, RefusedError
from onefold.es_plugin.server.mapping import (
    SETTINGS,
    Index,
    create_index,
    delete_indexes,
    index_exists,
    read_index,
    read_indexes,
)
from onefold.es_plugin.server.reading import chunked
from onefold.es_plugin.storage.protocol import Rejection
from onefold.es_plugin.storage.settings import change_meta, stored_settings

LABELLING_PASSES = 3  # over documents that their owner changed at the same moment


class Backfill:
    """Making one only reads and checks. A field that is not named is that of the last backfill, or else the usual one.

    `labels` says whether the documents gain the object `onefold`. By default the index is only read, unless it has
    labels already. False takes them out.
    """

    def __init__(
        self,
        address: str,
        *,
        text_field: str = "",
        title_field: str = "",
        url_field: str = "",
        published_field: str = "",
        labels: bool | None = None,
        settings: Choices = None,
        client: "Client | None" = None,
        upgrading: bool = False,  # whether the index may have an earlier format
        **options: Any,
    ) -> None:
        as_settings(settings)
        self._settings, self._runs, self._removes_labels = settings, 0, labels is False
        self._connection = connection = Connection(address, client, **options)
        try:
            indexes = read_indexes(connection)
            if not upgrading:
                check_format(connection, indexes)
            self.survey = survey(
                connection, indexes, Fields(text_field, title_field, url_field, published_field), labels
            )
        except BaseException:
            connection.close()
            raise

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._connection.close()

    @cached_property
    def store(self) -> BackfilledStore:
        """Made on first use."""
        connection, binding, earlier = self._connection, self.survey.binding, self.survey.earlier
        if not stored_binding(connection, binding.name):
            if earlier:
                _copy_side_indexes(connection, earlier.side_indexes, binding.side_indexes)
            elif not index_exists(connection, binding.side_indexes.catalog):
                delete_indexes(connection, *binding.side_indexes)  # rows without their store are no use
            create_catalog(connection, binding)
        return BackfilledStore(connection, binding, follows=True)

    @cached_property
    def collection(self) -> Collection:
        collection, store = Collection(self.store, self._settings), self.store
        store.owner.sources.create()
        is_new = {} if store.count() else {"first_run": True}  # until it ends, the catalog folds next to nothing
        change_meta(store, **is_new, backfill=store.owner.binding.as_json(), keeps_no_texts=True)
        return collection

    def remaining(self) -> int:
        """About how many documents a run will read."""
        known = self._connection.to(self.survey.binding.side_indexes.sources).count({"match_all": {}})
        return max(self._connection.count({"match_all": {}}) - known, 0)

    def preview(self, progress: Progress = None) -> Iterator[list[Clustered]]:
        """The clusters that the texts alone make, each with its representative first. The server is only read."""
        connection, binding = self._connection, self.survey.binding
        stored = binding if stored_binding(connection, binding.name) else self.survey.earlier
        settings = (
            stored_settings(BackfilledStore(connection, stored)).changed(self._settings) if stored else self._settings
        )
        return preview(connection, read_indexes(connection), binding.fields, settings, progress)

    def unlabelled(self, indexes: dict[str, Index] | None = None) -> dict[str, str]:
        """The indexes that cannot be given the labels that were asked for, and why."""
        wanted = (indexes or read_indexes(self._connection)) if self.survey.binding.labels else {}
        return {name: why for name, index in wanted.items() if (why := why_unwritable(self._connection, index))}

    def run(self, reading: Progress = None, settling: Progress = None, labelling: Progress = None) -> Backfilled:
        """Take in all that has changed since the last run, wherever that ended. The arguments report each stage."""
        collection, store, indexes = self.collection, self.store, read_indexes(self._connection)
        if not self._runs:  # later runs leave the owner's refresh interval alone
            with suppress(RefusedError):
                self._connection.refresh()
        elif not stored_binding(self._connection, self.survey.binding.name):
            raise StoreError(f"the backfill of {store.address} was removed meanwhile: start again to make a new one")
        self._runs += 1
        store.owner.schema.reload()
        left = self.prepare(indexes)
        done = Mirror(store, collection).catch_up(indexes.values(), reading)
        collection.settle(settling)
        if store.meta().get("first_run"):
            change_meta(store, first_run=None)
        rejections = {row.id: row.refused for row in store.owner.sources.matching(REFUSED)}
        rejections |= {id: f"it has no label: {reason}" for id, reason in self.label(labelling).items()}
        return replace(done, rejections=tuple(map(Rejection, rejections, rejections.values())), unlabelled=left)

    def label(self, progress: Progress = None) -> dict[str, str]:
        """Write the labels that may be out of date. Returns, by id, why the server refused some."""
        names, refused = list(labelled_indexes(self._connection, self.store.owner.binding)), dict[str, str]()
        pending = {"bool": {"filter": [{"term": {"pending": True}}, {"terms": {"index": names}}]}}
        for attempt in range(LABELLING_PASSES if names else 0):
            for ids in chunked((row.id for row in self.store.owner.sources.matching(pending)), BATCH):
                refused |= self.store.index.label(ids)
                if progress and not attempt:
                    progress(len(ids))
        return refused

    def prepare(self, indexes: dict[str, Index]) -> dict[str, str]:
        """Map the labels, also in an index that a rollover has added. Returns those that get none, and why."""
        connection, binding, left = self._connection, self.survey.binding, self.unlabelled(indexes)
        for name, index in indexes.items():
            if binding.labels and name not in left:
                try:
                    map_labels(connection, index, binding)
                except RefusedError as error:  # no privilege, or no room for more fields
                    left[name] = f"the server refused ({error.reason})"
            elif self._removes_labels and has_labels(index):
                check_removable(connection, index)
                remove_labels(connection, index)
                self.store.owner.sources.forget_labels(name)
        self._removes_labels = False
        if self.survey.earlier and self.survey.replaces_earlier:
            self.store.take_over()
            delete_indexes(connection, *self.survey.earlier.side_indexes)
            self.survey = self.survey._replace(earlier=None)
        return left


def _copy_side_indexes(connection: Connection, old: SideNames, new: SideNames) -> None:
    """The copy fetches its tables by itself, when it is first written to."""
    delete_indexes(connection, *new)  # those of a copy that was cut short
    for source, target, key in (old.sources, new.sources, "key"), (old.catalog, new.catalog, "onefold.rank"):
        if index_exists(connection, source):
            create_index(connection, target, SETTINGS, read_index(connection.to(source)).mappings)
            copy_documents(connection.to(source), connection.to(target), key)
