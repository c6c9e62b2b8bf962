"""Derives a document's entry, with its fingerprint."""

from collections.abc import Sequence

import msgspec
from xxhash import xxh3_64_hexdigest

from onefold.dedup_core.batches import batches
from onefold.dedup_core.clusters.membership import Placement, cluster_name
from onefold.dedup_core.document import Document
from onefold.dedup_core.errors import InputError
from onefold.dedup_core.fingerprint.batch import Prepared, prepare
from onefold.dedup_core.methods.registry import method_for
from onefold.dedup_core.settings import Settings
from onefold.dedup_core.threads import map_in_threads
from onefold.dedup_core.urls import site_of
from onefold.es_plugin.storage.entry import Entry

_CONTENT = msgspec.json.Encoder(order="sorted")
_CHARACTERS_AT_ONCE = 500_000  # small enough to stay in the processor's cache


def content_hash(document: Document) -> str:
    """A page has not changed if only its draft has, as by a new advertisement beside its text."""
    document = msgspec.structs.replace(document, draft="") if document.draft else document
    try:
        return xxh3_64_hexdigest(_CONTENT.encode(document))
    except (TypeError, UnicodeEncodeError) as error:
        raise InputError(f"document {document.id!r} cannot be stored as JSON ({error}): mend that field") from None


def new_entries(documents: Sequence[Document], settings: Settings, now: str = "") -> list[Entry]:
    """Each as if the store had never seen its document: alone in a cluster, and with no order yet."""
    entries, method = [], method_for(settings)
    parts = list(batches(documents, lambda document: len(document.text), _CHARACTERS_AT_ONCE))
    fingerprinted = map_in_threads(Prepared.fingerprints, (prepare(batch, method, settings) for batch in parts))
    for batch, fingerprints in zip(parts, fingerprinted, strict=True):
        sort_keys = fingerprints.sort_keys([document.id for document in batch]).tolist()
        entries += [
            Entry(
                id=document.id,
                url=document.url,
                title=document.title,
                site=site_of(document.url),
                published=document.published,
                crawled=now,
                changed=now,
                page_type=document.page_type,
                language=document.language,
                content=content_hash(document),
                sort_key=sort_key,
                fingerprint=sketch,
                placement=Placement(cluster_name(document.id), sort_key),
                order="",
            )
            for document, sketch, sort_key in zip(batch, fingerprints.to_bytes(), sort_keys, strict=True)
        ]
    return entries
