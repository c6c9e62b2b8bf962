"""Records placed in clusters by hand, to test stores and search apart from judging."""

import struct

from xxhash import xxh3_64_intdigest

from onefold.dedup_core.clusters.membership import Placement, cluster_name
from onefold.dedup_core.document import Document
from onefold.dedup_core.fingerprint.layout import HEADER, KEYS_END
from onefold.dedup_core.settings import Settings
from onefold.dedup_core.urls import site_of
from onefold.dedup_core.verdict import Reason
from onefold.es_plugin.storage.entry import Entry, Record
from onefold.es_plugin.storage.protocol import Changes, QueueItem


def sort_key_of(id):
    return xxh3_64_intdigest(id.encode("utf-8", "surrogatepass")) >> 1


def only_keys(keys):
    """A fingerprint that has nothing else."""
    header = [HEADER + 2 * len(keys) if field == KEYS_END else 0 for field in range(HEADER)]
    return struct.pack(f"<{HEADER}I{len(keys)}Q", *header, *keys)


def record(id, text="Some text.", *, core=None, site="a.example", title="", published="", order="m", **more):
    """With `core`, a copy in that document's cluster. `more`: keys, sort key, group, or parts of the placement."""
    url = f"https://{site}/{id}"
    fingerprint = only_keys(more.pop("keys")) if "keys" in more else b"\x00\xff,\x00"
    sort_key, group = (
        more.pop("sort_key", sort_key_of(id)),
        more.pop("group", cluster_name(core) if core and core != id else ""),
    )
    joined = {"reason": Reason.SHARED_TEXT, "share": 0.75} if core else {}
    placement = Placement(cluster_name(core or id), sort_key_of(core or id), **joined | more)
    entry = Entry(
        id=id,
        url=url,
        title=title,
        site=site_of(url),
        published=published,
        crawled="2026-03-01",
        content=cluster_name(text),
        sort_key=sort_key,
        fingerprint=fingerprint,
        placement=placement,
        group=group,
        doubt=round(1 - placement.share, 2) if group and placement.reason == Reason.SHARED_TEXT else 0.0,
        head=not core or core == id,
        order=order,
    )
    return Record(entry, Document(id, text, url, title, published), Settings())


def commit(store, **changes):
    with store.writing() as write:
        return write(Changes(**changes))


def put(store, records, queued=()):
    """`queued` are sort keys."""
    return commit(store, records=records, queued=[QueueItem(sort_key, arrived=True) for sort_key in queued])


def ids(results):
    return [hit.id for hit in results.hits]
