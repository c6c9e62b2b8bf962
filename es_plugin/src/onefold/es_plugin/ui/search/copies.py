"""The copies that open under a result."""

from collections.abc import Sequence
from itertools import chain, islice

import msgspec
from msgspec.structs import replace

from onefold.es_plugin.results import Hit, Member
from onefold.es_plugin.storage.aliases import resolve
from onefold.es_plugin.storage.backend import as_member
from onefold.es_plugin.storage.protocol import Store
from onefold.es_plugin.ui.rendering.headings import headed

COPIES_IN_PLACE = 8  # more would push the next result off the screen
PAGES_LISTED = 20  # by the API, for the widget


class Copy(msgspec.Struct, frozen=True):
    id: str
    url: str
    title: str
    site: str
    published: str


class Copies(msgspec.Struct, frozen=True):
    """The first pages of a cluster of `total`, with nothing that a search would not show of them."""

    total: int
    pages: tuple[Copy, ...]


def copies_of(store: Store, cluster: str) -> Copies:
    cluster = resolve(store, cluster)
    total, entries = store.backend().members([cluster], "order", 0, PAGES_LISTED).get(cluster, (0, []))
    return Copies(total, tuple(Copy(one.id, one.url, one.title, one.site, one.published) for one in entries))


def first_copies(store: Store, hits: Sequence[Hit]) -> dict[str, list[Member]]:
    """The first few copies of each hit that has any, by the hit's id.

    The page shows how much a copy shares with the hit. So where the hit joined the copy, their link is reversed.
    """
    copied = [hit for hit in hits if hit.copies]
    if not copied:
        return {}
    found = store.backend().members(sorted({hit.cluster for hit in copied}), "order", 0, COPIES_IN_PLACE + 1)
    copies = {}
    for hit in copied:
        _, entries = found.get(hit.cluster, (0, []))
        members = {entry.id: as_member(entry, representative=entry is entries[0]) for entry in entries}
        if (shown := members.pop(hit.id, None)) and (other := members.get(shown.joined)):
            members[other.id] = replace(other, joined=hit.id, reason=shown.reason, share=shown.share)
        copies[hit.id] = list(islice(members.values(), COPIES_IN_PLACE))
    titles = {member.id: member.title for member in headed(store, chain.from_iterable(copies.values()))}
    return {id: [replace(one, title=titles[one.id]) for one in some] for id, some in copies.items()}
