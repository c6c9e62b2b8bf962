"""A cluster's members a page at a time, so that the largest cluster is as quick to show as the smallest."""

from collections.abc import Sequence
from itertools import islice

import msgspec
from msgspec.structs import replace

from onefold.dedup_core.clusters.representative import why_first
from onefold.dedup_core.errors import InputError, NotFoundError
from onefold.es_plugin.results import Hit, Member
from onefold.es_plugin.search.planner import MAX_SIZE
from onefold.es_plugin.storage.backend import MAX_DEPTH, as_member
from onefold.es_plugin.storage.protocol import Store

MEMBERS_ON_A_PAGE = 50
COPIES_IN_PLACE = 8  # under a result: more would push the next one off the screen


class Timeline(msgspec.Struct, frozen=True, kw_only=True):
    """A cluster, and one page of its members: the first published first, and undated ones last."""

    id: str
    total: int
    representative: Member
    why_representative: str
    corrected: bool  # whether a person split or merged it
    split_from: str  # the id of a document that it was split from
    members: tuple[Member, ...]


def timeline(store: Store, cluster: str, page: int, size: int) -> Timeline:
    if not 1 <= size <= MAX_SIZE:
        raise InputError(f"a page cannot hold {size} members: choose a size from 1 to {MAX_SIZE:,}")
    if not 1 <= page <= MAX_DEPTH // size:
        raise InputError(f"pages of {size} go from 1 to {MAX_DEPTH // size:,}: `onefold export` lists every member")
    backend = store.backend()
    _, leaders = backend.members([cluster], "order", 0, 2).get(cluster, (0, []))
    total, entries = backend.members([cluster], "published", (page - 1) * size, size).get(cluster, (0, []))
    if not (leaders and total):
        raise NotFoundError(f"there is no cluster {cluster!r:.80}: it may have joined another, so search again")
    first = leaders[0]
    return Timeline(
        id=cluster,
        total=total,
        representative=as_member(first, representative=True),
        why_representative=why_first([entry.order for entry in leaders]),
        corrected=any(entry.divided for entry in leaders),
        split_from="",
        members=tuple(as_member(entry, representative=entry.id == first.id) for entry in entries),
    )


def first_copies(store: Store, hits: Sequence[Hit]) -> dict[str, list[Member]]:
    """By the id of each hit that has copies, the first few of them."""
    copied = [hit for hit in hits if hit.copies]
    if not copied:
        return {}
    found = store.backend().members(sorted({hit.cluster for hit in copied}), "order", 0, COPIES_IN_PLACE + 1)
    copies = {}
    for hit in copied:
        _, entries = found.get(hit.cluster, (0, []))
        members = {entry.id: as_member(entry, representative=entry is entries[0]) for entry in entries}
        shown = members.pop(hit.id, None)
        # The core joined nothing, so its share with the result is the one by which the result joined it.
        copies[hit.id] = [
            replace(member, reason=shown.reason, share=shown.share) if shown and not member.reason else member
            for member in islice(members.values(), COPIES_IN_PLACE)
        ]
    return copies
