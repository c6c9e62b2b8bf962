"""Makes what a store writes for a document: its fingerprint, its hashes, and a first placement, alone."""

from collections.abc import Mapping, Sequence
from datetime import UTC, datetime

import msgspec
from msgspec.structs import replace
from xxhash import xxh3_64_hexdigest

from onefold.dedup_core.clusters.membership import Override, Placement, cluster_name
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
from onefold.es_plugin.storage.protocol import Store

_CONTENT = msgspec.json.Encoder(order="sorted")


def content_hash(document: Document) -> str:
    try:
        return xxh3_64_hexdigest(_CONTENT.encode(document))
    except (TypeError, UnicodeEncodeError) as error:
        raise InputError(f"document {document.id!r} cannot be stored as JSON ({error}): mend that field") from None


def placed(entry: Entry, placement: Placement, settings: Settings) -> Entry:
    """The entry with this placement, and the representative order that follows from it."""
    order = order_of(
        entry.fingerprint, placement, settings,
        url=entry.url, published=entry.published, crawled=entry.crawled, pinned=entry.override.pinned,
    )  # fmt: skip
    return replace(entry, placement=placement, order=order)


def make_records(documents: Sequence[Document], settings: Settings, previous: Mapping[str, Entry]) -> list[Record]:
    """A document that was stored before keeps its first day, its override, and its cluster until it is judged."""
    fingerprints = fingerprint(documents, method_for(settings), settings)
    ranks = fingerprints.ranks([document.id for document in documents]).tolist()
    today = datetime.now(UTC).date().isoformat()
    records = []
    for document, sketch, rank in zip(documents, fingerprints.to_bytes(), ranks, strict=True):
        before = previous.get(document.id)
        placement = before.placement if before else Placement(cluster_name(document.id), rank)
        entry = Entry(
            id=document.id,
            url=document.url,
            title=document.title,
            site=site_of(document.url),
            published=document.published,
            crawled=before.crawled if before else today,
            changed=before.changed if before and before.content == content_hash(document) else today,
            page_type=document.page_type,
            language=document.language,
            content=content_hash(document),
            rank=rank,
            fingerprint=sketch,
            placement=placement,
            override=before.override if before else Override(),
            order="",
            provisional=before.provisional if before else placement.cluster,
            version=before.version if before else None,
        )
        hashes = window_hashes(document.text, settings), sentence_hashes(document.text)
        records.append(Record(placed(entry, placement, settings), document, keys_of(sketch), *hashes))
    return records


def put_records(store: Store, records: Sequence[Record], marks: Sequence[int]) -> tuple[dict[str, str], list[str]]:
    """Returns the reasons for rejections by id, and the ids that another process changed since they were read."""
    rejected = {rejection.id: rejection.reason for rejection in store.put(records, marks)}
    wanted = {record.entry.id: record.entry for record in records if record.entry.version is not None}
    for entry in store.entries("id", list(wanted)) if wanted else ():
        if (entry.content, entry.fingerprint) == (wanted[entry.id].content, wanted[entry.id].fingerprint):
            del wanted[entry.id]
    return rejected, sorted(wanted.keys() - rejected.keys())
