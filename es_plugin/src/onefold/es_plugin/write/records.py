"""Makes what a store writes for a document: its fingerprint, its hashes, and a first placement, alone."""

from collections.abc import Mapping, Sequence
from datetime import UTC, datetime
from typing import Any

import msgspec
from msgspec.structs import replace
from xxhash import xxh3_64_hexdigest

from onefold.dedup_core.clusters.membership import Placement, cluster_name
from onefold.dedup_core.clusters.representative import order_of
from onefold.dedup_core.document import Document
from onefold.dedup_core.errors import InputError
from onefold.dedup_core.fingerprint.batch import fingerprint
from onefold.dedup_core.fingerprint.layout import keys_of
from onefold.dedup_core.methods.registry import method_for
from onefold.dedup_core.methods.segments import window_hashes
from onefold.dedup_core.methods.sentences import sentence_hashes
from onefold.dedup_core.settings import Settings
from onefold.dedup_core.urls import site_of
from onefold.es_plugin.storage.entry import Entry, Record

_CONTENT = msgspec.json.Encoder(order="sorted")
_LEAST_DOUBT = 0.03  # a person would have to read dozens of surer merges to find one that is wrong


def content_hash(document: Document) -> str:
    try:
        return xxh3_64_hexdigest(_CONTENT.encode(document))
    except (TypeError, UnicodeEncodeError) as error:
        raise InputError(f"document {document.id!r} cannot be stored as JSON ({error}): mend that field") from None


def today() -> str:
    return datetime.now(UTC).date().isoformat()


def ordered(entry: Entry, settings: Settings, *, answered: bool = False) -> Entry:
    """The entry with the representative order and the doubt that follow from its other fields."""
    placement = entry.placement
    order = order_of(
        entry.fingerprint, placement, settings,
        url=entry.url, published=entry.published, crawled=entry.crawled,
        pinned=entry.pinned and not entry.missing, gone=entry.missing,
    )  # fmt: skip
    doubt = round(1 - placement.probability, 2) if entry.group else placement.probability
    return replace(entry, order=order, doubt=doubt if doubt >= _LEAST_DOUBT and not answered else 0.0)


def placed(entry: Entry, placement: Placement, group: str, settings: Settings) -> Entry:
    """The entry as the method places it. It keeps its cluster's id."""
    return ordered(replace(entry, placement=replace(placement, cluster=entry.placement.cluster), group=group), settings)


def make_records(documents: Sequence[Document], settings: Settings, previous: Mapping[str, Entry]) -> list[Record]:
    """A document that was stored before keeps its first day, and its place until it is judged."""
    fingerprints = fingerprint(documents, method_for(settings), settings)
    ranks = fingerprints.ranks([document.id for document in documents]).tolist()
    day = today()
    records = []
    for document, sketch, rank in zip(documents, fingerprints.to_bytes(), ranks, strict=True):
        content = content_hash(document)
        derived: dict[str, Any] = {
            "url": document.url,
            "title": document.title,
            "site": site_of(document.url),
            "published": document.published,
            "page_type": document.page_type,
            "language": document.language,
            "content": content,
            "rank": rank,
            "fingerprint": sketch,
        }
        if before := previous.get(document.id):
            entry = replace(before, **derived)
            entry = entry if content == before.content else replace(entry, changed=day, missing=False)
        else:
            alone = Placement(cluster_name(document.id), rank)
            entry = Entry(id=document.id, crawled=day, changed=day, placement=alone, order="", **derived)
        hashes = window_hashes(document.text, settings), sentence_hashes(document.text)
        records.append(Record(ordered(entry, settings), document, keys_of(sketch), *hashes))
    return records
