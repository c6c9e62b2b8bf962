"""A cluster's members a page at a time, with the page that each joined and the corrections that bear on them."""

from collections.abc import Mapping, Sequence
from itertools import islice

import msgspec
from msgspec.structs import replace

from onefold.dedup_core.clusters.representative import why_first
from onefold.dedup_core.errors import InputError
from onefold.es_plugin.results import Hit, Member
from onefold.es_plugin.search.planner import MAX_SIZE
from onefold.es_plugin.storage.aliases import resolve
from onefold.es_plugin.storage.backend import MAX_DEPTH, as_member, as_members
from onefold.es_plugin.storage.entry import Entry
from onefold.es_plugin.storage.log import Correction, read_log
from onefold.es_plugin.storage.protocol import Store

MEMBERS_ON_A_PAGE = 50
COPIES_IN_PLACE = 8  # under a result: more would push the next one off the screen


class Timeline(msgspec.Struct, frozen=True, kw_only=True):
    """A cluster under its present id, and one page of its members: the first published first, and undated ones last."""

    id: str
    total: int
    representative: Member
    why_representative: str
    corrected: bool  # whether a person split or merged it
    split_from: str  # the id of a document that it was split from
    members: tuple[Member, ...]
    earliest: tuple[str, ...]  # the dates that no other precedes: a day may stand beside the first time on that day
    corrections: tuple[Correction, ...]  # that bear on any member, oldest first


def timeline(store: Store, cluster: str, page: int, size: int) -> Timeline:
    if not 1 <= size <= MAX_SIZE:
        raise InputError(f"a page cannot hold {size} members: choose a size from 1 to {MAX_SIZE:,}")
    if not 1 <= page <= MAX_DEPTH // size:
        raise InputError(f"pages of {size} go from 1 to {MAX_DEPTH // size:,}: `onefold export` lists every member")
    backend, total, entries = store.backend(), 0, list[Entry]()
    while not entries:  # it may join another between the two reads
        cluster = resolve(store, cluster)
        total, entries = backend.members([cluster], "order", 0, MAX_DEPTH).get(cluster, (0, []))
    members = as_members(entries)
    by_date = sorted(members.values(), key=lambda member: (not member.published, member.published))
    corrections = [found for found in read_log(store).about(members) if found.kind != "deleted"]
    splits = (found for found in corrections if found.kind == "different" and members.keys() & set(found.documents))
    return Timeline(
        id=cluster,
        total=total,
        representative=members[entries[0].id],
        why_representative=why_first([entry.order for entry in entries]),
        corrected=any(found.kind != "represents" for found in corrections),
        split_from=next((name for found in splits for name in found.others if name not in members), ""),
        members=tuple(by_date[(page - 1) * size : page * size]),
        earliest=_earliest(by_date),
        corrections=tuple(corrections),
    )


def _earliest(by_date: Sequence[Member]) -> tuple[str, ...]:
    dates: list[str] = []
    for published in dict.fromkeys(member.published for member in by_date if member.published):
        if dates and not published.startswith(dates[-1]):
            break
        dates.append(published)
    return tuple(dates)


def named(store: Store, names: Sequence[str]) -> Mapping[str, Entry]:
    """By id, those that are stored."""
    wanted = sorted(set(names) - {""})
    return {entry.id: entry for entry in store.entries("id", wanted)} if wanted else {}


def first_copies(store: Store, hits: Sequence[Hit]) -> dict[str, list[Member]]:
    """By the id of each hit that has copies, the first few of them. One that the hit joined is given as joining it."""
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
    return copies
