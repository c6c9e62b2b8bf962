"""A cluster's members a page at a time, with the page that each joined and the corrections that bear on them."""

from collections.abc import Iterable, Set
from contextlib import suppress
from operator import attrgetter

import msgspec

from onefold.dedup_core.clusters.representative import why_first
from onefold.dedup_core.errors import InputError, StoreUnavailableError
from onefold.es_plugin.results import Member
from onefold.es_plugin.search.planner import MAX_SIZE
from onefold.es_plugin.storage.aliases import resolve
from onefold.es_plugin.storage.backend import MAX_DEPTH, as_member
from onefold.es_plugin.storage.corrections import with_overruled
from onefold.es_plugin.storage.entry import Entry
from onefold.es_plugin.storage.log import Correction, read_log
from onefold.es_plugin.storage.protocol import Store
from onefold.es_plugin.ui.clusters.members import Members

_TRIES = 8


class Timeline(msgspec.Struct, frozen=True, kw_only=True):
    """A cluster under its present id, and one page of its members: the first published first, and undated ones last."""

    id: str
    total: int
    representative: Member
    why_representative: str
    corrected: bool  # whether a person split or merged it
    split_from: str  # the id of a document that it was split from
    members: tuple[Member, ...]
    earliest: tuple[str, ...]  # the first date; two, if one member gives a day and another a time on that day
    corrections: tuple[Correction, ...]  # that bear on any member, oldest first


def timeline(store: Store, cluster: str, page: int, size: int) -> Timeline:
    if not 1 <= size <= MAX_SIZE:
        raise InputError(f"a page cannot hold {size} members: choose a size from 1 to {MAX_SIZE:,}")
    if not 1 <= page <= MAX_DEPTH // size:
        raise InputError(f"pages of {size} go from 1 to {MAX_DEPTH // size:,}: `onefold export` lists every member")
    for _ in range(_TRIES):  # the cluster may shrink, or join another, between two reads
        with suppress(IndexError):
            return _timeline(store, resolve(store, cluster), (page - 1) * size, size)
    raise StoreUnavailableError("other processes keep changing this cluster: try again")


def _timeline(store: Store, cluster: str, start: int, count: int) -> Timeline:
    by_order, by_date = Members(store.backend(), cluster, "order"), Members(store.backend(), cluster, "published")
    first, shown = by_order[0], by_date.part(start, count)
    members = {entry.id: as_member(entry, representative=entry.id == first.id) for entry in (first, *shown)}
    # One member for each criterion that ruled members out is enough to explain the choice.
    rivals = by_order.sample(lambda entry: why_first([first.order, entry.order]))
    log = read_log(store)
    named_members = _members_among(store, cluster, by_order.total, log.named)
    corrections = with_overruled(store, [found for found in log.about(named_members) if found.kind != "deleted"])
    splits = (found for found in corrections if found.kind == "different" and named_members & set(found.documents))
    return Timeline(
        id=cluster,
        total=by_order.total,
        representative=members[first.id],
        why_representative=why_first([entry.order for entry in rivals]),
        corrected=any(found.kind != "represents" for found in corrections),
        split_from=next((name for found in splits for name in found.others if name not in named_members), ""),
        members=tuple(members[entry.id] for entry in shown),
        earliest=_earliest(by_date.sample(attrgetter("published"))),
        corrections=tuple(corrections),
    )


def _members_among(store: Store, cluster: str, size: int, ids: Set[str]) -> set[str]:
    """Which of `ids` are in the cluster. It reads the members or the ids, whichever are fewer."""
    if not ids:
        return set()
    entries = store.entries("cluster", [cluster]) if size < len(ids) else store.entries("id", sorted(ids))
    return {entry.id for entry in entries if entry.id in ids and entry.placement.cluster == cluster}


def _earliest(by_date: Iterable[Entry]) -> tuple[str, ...]:
    """A server sorts a day and its midnight as equals, so either may come first."""
    dates: set[str] = set()
    for published in (entry.published for entry in by_date):
        if not published or any(date < published and not published.startswith(date) for date in dates):
            break
        dates.add(published)
    return tuple(sorted(dates))
