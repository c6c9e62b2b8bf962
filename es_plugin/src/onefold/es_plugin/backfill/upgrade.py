"""Reads what an earlier release kept for a backfilled index, for the migration.

Format 1 kept entries and corrections in the owner's documents, and format 2 in a store beside them. Those stay until
the catalog has the cluster ids and corrections, so after a kill the same command goes on.
"""

import logging
from collections.abc import Callable, Iterator
from contextlib import closing, suppress

from msgspec.structs import replace
from tqdm import tqdm

from onefold.dedup_core.errors import InputError, StoreError
from onefold.es_plugin.backfill.job import Backfill
from onefold.es_plugin.backfill.mirror import BATCH
from onefold.es_plugin.foreign.binding import (
    as_binding,
    find_binding,
    format_2_side_indexes,
    recorded_bindings,
)
from onefold.es_plugin.foreign.labelling import map_labels
from onefold.es_plugin.foreign.labels import LABELLED, why_unlabelled
from onefold.es_plugin.foreign.owner import Owner
from onefold.es_plugin.foreign.schema import LABEL, Fields, text_at
from onefold.es_plugin.foreign.sources import Source, digest, digest_of
from onefold.es_plugin.foreign.store import BackfilledStore, create_catalog
from onefold.es_plugin.server.connection import Connection, Json
from onefold.es_plugin.server.locations import Location
from onefold.es_plugin.server.mapping import (
    Index,
    NotAStoreError,
    delete_indexes,
    index_exists,
    read_index,
    read_indexes,
)
from onefold.es_plugin.server.reading import TEXTS_AT_ONCE, chunked, every_hit, hits_of
from onefold.es_plugin.server.sources import column, decoded, from_columns
from onefold.es_plugin.server.tables import Tables
from onefold.es_plugin.storage.settings import change_meta, stored_settings
from onefold.es_plugin.upgrade.former import Former, format_1_details, format_1_document, former_entry, former_settings
from onefold.es_plugin.upgrade.migration import copy_rows, migrate
from onefold.es_plugin.upgrade.server import DERIVED_FIELDS, format_1_rows, format_1_side_index, is_former_store

logger = logging.getLogger(__name__)


def upgrade_backfilled(address: str) -> bool | None:
    """Returns whether its format was an earlier one, or None if it is no backfilled index."""
    with closing(Connection(address)) as connection:
        indexes = read_indexes(connection)
        with suppress(NotAStoreError):
            if is_former_store(read_index(connection)):
                return None
        former = [index for index in indexes.values() if "backfill" in index.meta and index.meta["format"] == 1]
        if len(former) > 1:
            raise StoreError(f"{connection.address} names several indexes that were backfilled: upgrade one at a time")
        with tqdm(desc="Upgrading", unit=" steps", leave=False, disable=None) as bar:
            names = {connection.index, *(binding.name for binding in recorded_bindings(indexes))}
            stores = [name for name in sorted(names) if index_exists(connection, format_2_side_indexes(name)[0])]
            for name in stores:
                _from_format_2(connection, name, bar.update)
            if former:
                _from_format_1(address, former[0], bar.update)
            elif not (stores or find_binding(connection)):
                return None
            return _replace_format_1_fields(address, bar.update) or bool(stores)


def _from_format_2(connection: Connection, name: str, advance: Callable[[int], object]) -> None:
    old_store, old_tables = map(connection.to, format_2_side_indexes(name))
    if not index_exists(connection, old_tables.index):
        raise StoreError(
            f"{connection.address} lacks the side index {old_tables.index}, which holds its corrections: restore that, "
            "or give them up by creating an empty index of that name"
        )
    old = read_index(old_store).meta
    binding = replace(as_binding(old["store"]["backfill"]), name=name)
    create_catalog(connection, binding)
    store = BackfilledStore(connection, binding, follows=True)
    stored_settings(store, former_settings(old["store"], 2))
    copy_rows(Tables(old_tables, old["id"]).all_rows(), store)
    migrate(store, _format_2_documents(old_store, store), 2, advance)
    change_meta(store, upgrading=old["store"].get("upgrading"), backfill=binding.as_json(), keeps_no_texts=True)
    connection.request("DELETE", f"/{old_store.index},{old_tables.index}")


def _format_2_documents(old_store: Connection, store: BackfilledStore) -> Iterator[Former]:
    """As the owner has them now. Those that an earlier try has stored are left out."""
    old_store.refresh()
    hits = hits_of(old_store, from_columns("entry") | {"sort": ["onefold.rank"], "size": TEXTS_AT_ONCE})
    entries = (former_entry(decoded(column(hit, "entry")), deflated=True) for hit in hits)
    for batch in map(dict, chunked(((entry.id, entry) for entry in entries), TEXTS_AT_ONCE)):
        waiting = batch.keys() - {entry.id for entry in store.entries("id", list(batch))}
        yield from (Former(document, batch[id]) for id, document in store.documents(sorted(waiting)).items())


def _from_format_1(address: str, index: Index, advance: Callable[[int], object]) -> None:
    if why := why_unlabelled(index):
        raise StoreError(f"the old fields cannot be taken out of {index.name}, as {why}: change that for a while")
    text, title, url, published = index.meta["backfill"]
    with Backfill(
        address, text_field=text, title_field=title, url_field=url, published_field=published, labels=True,
        settings=former_settings(index.meta.get("store", {}), 1), upgrading=True,
    ) as job:  # fmt: skip
        store = job.collection.store
        connection = job.store.connection
        change_meta(store, upgrading=index.name)
        connection.refresh()
        copy_rows(format_1_rows(connection, index.name, index.settings["creation_date"]), store)
        migrate(store, _format_1_documents(job.store, index), 1, advance)
        map_labels(connection, index, job.survey.binding)


def _replace_format_1_fields(address: str, advance: Callable[[int], object]) -> bool:
    """Writing a label replaces the whole object `onefold`, and so takes the old fields out."""
    with Backfill(address) as job:
        if not (name := job.store.meta().get("upgrading")):
            return False
        done = job.run(advance, advance, advance)
        for rejection in done.rejections:
            logger.warning("%r was left as it was: %s", rejection.id, rejection.reason)
        if why := done.unlabelled.get(name):
            logger.warning("The documents of %s keep the fields that format 1 gave them, as %s.", name, why)
        delete_indexes(job.store.connection, format_1_side_index(name))
        change_meta(job.store, upgrading=None)
        return True


def _format_1_documents(store: BackfilledStore, index: Index) -> Iterator[Former]:
    """Those that an earlier try has stored are left out."""
    owner = store.owner
    body = owner.schema.fetching() | {"query": LABELLED}
    body["_source"]["excludes"] += DERIVED_FIELDS
    for batch in chunked(every_hit(owner.connection, index, body), BATCH):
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
        stored = {entry.id for entry in store.entries("id", [row.id for _, row in found])}
        yield from (old for old, row in found if row.id not in stored)


def _read(owner: Owner, hit: Json) -> tuple[Former, Source]:
    """The document is as the owner has it now, with whatever Onefold was given beside it."""
    source, fields = hit["_source"], owner.binding.fields
    ours = source[LABEL]
    text, title, url = (text_at(source, path) for path in ours.get("fields") or Fields()[:3])
    details = format_1_details(ours)
    entry = former_entry(decoded(ours["entry"]))
    old = Former(format_1_document(entry, text=text, title=title, url=url, **details), entry)
    if old.document.published and not hit.get("fields", {}).get(fields.published):
        details["published"] = old.document.published
    row = Source(id=old.document.id, location=Location.of(hit), digest=digest(source, fields), details=details)
    if text and not text_at(source, fields.text):
        return old, row
    return old._replace(document=owner.document(hit, row.id, row)), row
