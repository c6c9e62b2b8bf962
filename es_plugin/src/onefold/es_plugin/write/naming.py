"""Gives clusters ids that last. Where two join, the older id stays; where one divides, the larger part keeps it."""

from collections import Counter, defaultdict
from collections.abc import Sequence, Set
from typing import NamedTuple

from msgspec.structs import replace

from onefold.dedup_core.clusters.membership import cluster_name
from onefold.es_plugin.storage.aliases import Alias, Target, targets, write_aliases
from onefold.es_plugin.storage.entry import Entry
from onefold.es_plugin.storage.protocol import Store
from onefold.es_plugin.write.partition import Partition

_ROUND = "round"
_CANDIDATES = 12  # old ids that are tried for a part before it gets a new one


def current_round(store: Store) -> int:
    """Ids are dated by rounds of settling, not by the clock, so that an interrupted load ends as an unbroken one."""
    return int(store.read_notes(_ROUND, ["number"]).get("number", 1))


def end_round(store: Store) -> None:
    store.add_notes(_ROUND, {"number": str(current_round(store) + 1)})


def new_id(entry: Entry, round_number: int) -> str:
    """For a document whose own name may lead to another story by now."""
    return cluster_name(f"{entry.id}\n{entry.placement.cluster}\n{round_number}")


def renamed(entry: Entry, cluster: str, named_in: int, joined_in: int = 0) -> Entry:
    if cluster == entry.placement.cluster:
        joined_in = entry.joined_in
    alias, former = (("" if old == cluster else old) for old in (entry.alias, entry.former))
    placement = replace(entry.placement, cluster=cluster)
    return replace(entry, placement=placement, named_in=named_in, joined_in=joined_in, alias=alias, former=former)


class Named(NamedTuple):
    parts: list[list[Entry]]  # with their ids
    postponed: list[list[Entry]]


class Naming:
    """Every document that has one of the partition's ids must be in the partition."""

    def __init__(self, store: Store, partition: Partition, round_number: int) -> None:
        self._store, self._partition = store, partition
        self._round = round_number
        self._aliases: dict[str, Alias] = {}
        self._parts, self._merged_into = partition.parts(), partition.merged_into()
        self._members: dict[str, dict[int, list[Entry]]] = defaultdict(lambda: defaultdict(list))  # by id and part
        for number, part in enumerate(self._parts):
            for member in part:
                self._members[member.placement.cluster][number].append(member)

    def name(self, unjudged: Set[int]) -> Named:
        """Writes the aliases of the ids that go. `unjudged` are the ranks of documents that are about to be judged."""
        postponed = self._postponed(unjudged)
        inherited: dict[int, list[str]] = {number: [] for number in range(len(self._parts)) if number not in postponed}
        for cluster, members in self._members.items():
            if postponed.isdisjoint(members):
                inherited[max(members, key=lambda number: self._claim(members[number]))].append(cluster)
        candidates = {number: self._candidates(self._parts[number]) for number, ids in inherited.items() if not ids}
        leads = targets(self._store, (cluster for found in candidates.values() for cluster in found))
        named = []
        for number, ids in inherited.items():
            if ids:
                named.append(self._joined(number, ids))
            else:
                named.append(self._parted(self._parts[number], candidates[number], leads))
        write_aliases(self._store, self._aliases)
        return Named(named, [self._parts[number] for number in postponed])

    def _postponed(self, unjudged: Set[int]) -> set[int]:
        """A cluster is not divided while a member awaits a verdict that may unite it again."""
        shared = [set(members) for members in self._members.values() if len(members) > 1]
        sharing = set[int]().union(*shared)
        postponed = {number for number in sharing if any(member.rank in unjudged for member in self._parts[number])}
        while more := [parts for parts in shared if parts & postponed and parts - postponed]:
            postponed.update(*more)
        return postponed

    def _claim(self, members: Sequence[Entry]) -> tuple[int, int, int, bool, bool, int]:
        """Greatest for the part that keeps an id.

        A document that took the id in this round may have taken it by mistake, and a story that only a merge brought
        in has an id to go back to; so the others count first.
        """
        group_of = self._partition.group_of
        merged_in = {group_of[member.id] for member in members if member.former}
        settled = [member for member in members if member.joined_in < self._round]
        return (
            sum(group_of[member.id] not in merged_in for member in settled),
            len(settled),
            len(members),
            any(member.id not in self._partition.split_off for member in members),
            any(cluster_name(member.id) == member.placement.cluster for member in members),
            -members[0].rank,
        )

    def _joined(self, number: int, ids: Sequence[str]) -> list[Entry]:
        """The part under one of the ids that it inherits. The others become aliases."""
        part, group_of = self._parts[number], self._partition.group_of
        members = {cluster: self._members[cluster][number] for cluster in ids}
        named_in = {cluster: min(member.named_in for member in members[cluster]) for cluster in ids}
        merged = len({group_of[member.id] for member in part}) > 1

        def precedence(cluster: str) -> tuple[bool, int, bool, int, int]:
            # In a person's merge the larger side's id stays, as it will if the merge is undone.
            size = len(members[cluster]) if merged else 0
            first = merged and any(member.id in self._merged_into for member in members[cluster])
            return named_in[cluster] >= self._round, -size, not first, named_in[cluster], members[cluster][0].rank

        kept = min(ids, key=precedence)
        own_groups = {group_of[member.id] for member in members[kept]}
        named = []
        for member in part:
            old, alias, former = member.placement.cluster, member.alias, member.former if merged else ""
            if old != kept and old in members:
                if len(members[old]) == 1 and not alias:
                    alias = old
                elif old not in self._aliases:
                    self._aliases[old] = Alias.to(members[old], kept)
                if group_of[member.id] not in own_groups:
                    former = former or old
            named.append(renamed(replace(member, alias=alias, former=former), kept, named_in[kept], self._round))
        return named

    def _candidates(self, part: Sequence[Entry]) -> list[str]:
        """The ids that the part may have had before, likeliest first."""
        formers = [former for former, _ in Counter(member.former for member in part).most_common()]
        personal = [name for member in part[:_CANDIDATES] for name in (member.alias, cluster_name(member.id))]
        return [name for name in dict.fromkeys(formers + personal) if name and name not in self._members][:_CANDIDATES]

    def _parted(self, part: Sequence[Entry], candidates: Sequence[str], leads: dict[str, Target]) -> list[Entry]:
        """The part under an old id that leads to it and to nothing else, or else under a new one."""
        names, formers = {member.id for member in part}, {member.former for member in part}

        def is_free(cluster: str) -> bool:
            if (target := leads.get(cluster)) is None:
                return True
            if not target.through:
                return target.cluster != cluster and cluster in formers
            return 2 * len(names.intersection(target.through)) > len(target.through)

        cluster = next(filter(is_free, candidates), new_id(part[0], self._round))
        if cluster in leads:
            self._aliases[cluster] = Alias.to(part, cluster)  # in place of a note that leads to the cluster it left
        leads[cluster] = Target(cluster)
        return [renamed(member, cluster, self._round) for member in part]
