"""Upgrades an index that was backfilled in format 1, which kept tokens, hashes and corrections in its documents.

Those stay until the side store has the cluster ids and corrections, so after a kill the same command goes on.
"""

import logging
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing, suppress
from itertools import islice

from tqdm import tqdm

from onefold.dedup_core.errors import InputError, StoreError
from onefold.es_plugin.backfill.job import Backfill
from onefold.es_plugin.backfill.mirror import BATCH
from onefold.es_plugin.backfill.survey import Survey, survey
from onefold.es_plugin.foreign.binding import find_binding
from onefold.es_plugin.foreign.indexes import Index, read_indexes
from onefold.es_plugin.foreign.labels import LABELLED
from onefold.es_plugin.foreign.owner import Owner
from onefold.es_plugin.foreign.reading import every_hit
from onefold.es_plugin.foreign.schema import LABEL, Fields, text_at
from onefold.es_plugin.foreign.sources import Location, Source, digest, digest_of
from onefold.es_plugin.server.connection import Connection, Json
from onefold.es_plugin.server.mapping import NotAStoreError, read_index
from onefold.es_plugin.server.sources import decoded
from onefold.es_plugin.storage.content_ids import note_former_ids
from onefold.es_plugin.upgrade.format1 import (
    DERIVED_FIELDS,
    former_details,
    former_entry,
    former_settings,
    former_side_index,
)
from onefold.es_plugin.upgrade.server import copy_former_notes, is_format_1_store
from onefold.es_plugin.write.restore import FormerEntry, restore

logger = logging.getLogger(__name__)


class _Upgrade(Backfill):
    def _survey(self, names: Fields, labels: bool | None) -> Survey:
        return survey(self._connection, read_indexes(self._connection), names, labels)


def upgrade_backfilled(address: str) -> bool | None:
    """Returns whether its format was an earlier one, or None if it is no backfilled index."""
    with closing(Connection(address)) as connection:
        indexes = read_indexes(connection)
        with suppress(NotAStoreError):
            if is_format_1_store(read_index(connection)):
                return None
        former = [index for index in indexes.values() if "backfill" in index.meta and index.meta["format"] == 1]
        if len(former) > 1:
            raise StoreError(f"{connection.address} names several indexes that were backfilled: upgrade one at a time")
        with tqdm(desc="Upgrading", unit=" steps", leave=False, disable=None) as bar:
            if former:
                _begin(address, former[0], bar.update)
            elif not find_binding(connection):
                return None
            return _finish(address, bar.update)


def _begin(address: str, index: Index, advance: Callable[[int], object]) -> None:
    if why := index.why_unlabelled():
        raise StoreError(f"the old fields cannot be taken out of {index.name}, as {why}: change that for a while")
    text, title, url, published = index.meta["backfill"]
    with _Upgrade(
        address, text_field=text, title_field=title, url_field=url, published_field=published, labels=True,
        settings=former_settings(index.meta.get("store", {})),
    ) as job:  # fmt: skip
        settings, store = job.collection.settings, job.store
        connection = store.owner.connection
        # The owner may delete a document before the run that gives it a row.
        store.set_meta(store.meta() | {"upgrading": index.name, "rows_lost": True})
        connection.refresh()
        copy_former_notes(connection, store, index.name, index.settings["creation_date"])
        restore(store, settings, _former_entries(store.owner, index, advance))
        note_former_ids(store)
        job.prepare(read_indexes(connection))


def _finish(address: str, advance: Callable[[int], object]) -> bool:
    """Writing a label replaces the whole object `onefold`, and so takes the old fields out."""
    with Backfill(address) as job:
        if not (name := job.store.meta().get("upgrading")):
            return False
        done = job.run(advance, advance, advance)
        for rejection in done.rejections:
            logger.warning("%r was left as it was: %s", rejection.id, rejection.reason)
        if why := done.unlabelled.get(name):
            raise StoreError(f"the old fields cannot be taken out of {name}, as {why}: change that, and upgrade again")
        job.store.connection.request("DELETE", f"/{former_side_index(name)}", ignore_unavailable="true")
        meta = {key: value for key, value in job.store.meta().items() if key != "upgrading"}
        # The old fields had to go whatever the writer's versions. Later labels need not be written.
        job.store.set_meta(meta | {"backfill": meta["backfill"] | {"insists": False}})
        return True


def _former_entries(owner: Owner, index: Index, advance: Callable[[int], object]) -> Iterator[Sequence[FormerEntry]]:
    body = owner.schema.fetching() | {"query": LABELLED}
    body["_source"]["excludes"] += DERIVED_FIELDS
    hits = every_hit(owner.connection, index, body)
    while batch := list(islice(hits, BATCH)):
        found = []
        for hit in batch:
            with suppress(InputError):  # the run that follows names it
                found.append(_read(owner, hit))
        owner.sources.put(row for _, row in found if row.details or row.id != row.location.id)
        # A crawl that came before the backfill wrote its texts to the usual fields.
        misplaced = [
            old.document for old, row in found if row.digest != digest_of(old.document.text, old.document.title)
        ]
        for id, reason in owner.write(misplaced).items():
            raise StoreError(f"{owner.connection.address} refused the document {id!r}: {reason}")
        yield [old for old, _ in found]
        advance(len(batch))


def _read(owner: Owner, hit: Json) -> tuple[FormerEntry, Source]:
    """The document is as the owner has it now, with whatever Onefold was given beside it."""
    source, fields = hit["_source"], owner.binding.fields
    ours = source[LABEL]
    text, title, url = (text_at(source, path) for path in ours.get("fields") or Fields()[:3])
    details = former_details(ours)
    old = former_entry(decoded(ours["entry"]), text=text, title=title, url=url, **details)
    if old.document.published and not hit.get("fields", {}).get(fields.published):
        details["published"] = old.document.published
    row = Source(id=old.document.id, location=Location.of(hit), digest=digest(source, fields), details=details)
    if text and not text_at(source, fields.text):
        return old, row
    return old._replace(document=owner.document(hit, row.id, row)), row
