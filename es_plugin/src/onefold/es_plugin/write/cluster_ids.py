"""Gives clusters ids that last. Where two join, the older id stays; where one divides, the larger part keeps it."""

from collections import Counter, defaultdict
from collections.abc import Sequence

from msgspec.structs import replace

from onefold.dedup_core.clusters.membership import cluster_name
from onefold.es_plugin.storage.aliases import ALIASES, Alias, Target, targets
from onefold.es_plugin.storage.encoding import as_json
from onefold.es_plugin.storage.entry import Entry
from onefold.es_plugin.write.partition import Partition
from onefold.es_plugin.write.transaction import Transaction

_CANDIDATES = 12  # old ids that are tried for a part before it gets a new one


def renamed(entry: Entry, cluster: str, named_in: int) -> Entry:
    former = "" if entry.former == cluster else entry.former
    return replace(entry, placement=replace(entry.placement, cluster=cluster), named_in=named_in, former=former)


def unused_id(transaction: Transaction, entry: Entry) -> str:
    """For a document whose own id may lead to another cluster by now."""
    return cluster_name(f"{entry.own_id}\n{entry.placement.cluster}\n{transaction.clock.commits}")


def leave_alias(transaction: Transaction, members: Sequence[Entry], successor: str) -> None:
    """Make the members' old cluster id lead to them. An id that was never committed needs no alias."""
    first = members[0]
    if not transaction.is_new(first.id) or first.named_in < transaction.clock.round or len(members) > 1:
        transaction.write_rows(ALIASES, {first.placement.cluster: as_json(Alias.to(members, successor))})


class ClusterIds:
    """Every judged document that has one of the partition's ids must be in the partition."""

    def __init__(self, transaction: Transaction, partition: Partition) -> None:
        self._transaction, self._parts = transaction, partition.parts
        self._left = {name for found in partition.constraints if found.kind == "different" for name in found.documents}
        self._merged_into = {
            name for found in partition.constraints if found.kind == "same" for name in found.names[:1]
        }
        self._members: dict[str, dict[int, list[Entry]]] = defaultdict(lambda: defaultdict(list))  # by id and part
        for number, part in enumerate(self._parts):
            for member in part:
                self._members[member.placement.cluster][number].append(member)

    def named_parts(self) -> list[list[Entry]]:
        """The parts, with their ids. Each id that goes out of use gets an alias."""
        inherited: dict[int, list[str]] = {number: [] for number in range(len(self._parts))}
        for cluster, members in self._members.items():
            inherited[max(members, key=lambda number: self._claim(members[number]))].append(cluster)
        candidates = {number: self._candidates(self._parts[number]) for number, ids in inherited.items() if not ids}
        leads = targets(self._transaction, (cluster for found in candidates.values() for cluster in found))
        return [
            self._joined(number, ids) if ids else self._parted(self._parts[number], candidates[number], leads)
            for number, ids in inherited.items()
        ]

    def _claim(self, members: Sequence[Entry]) -> tuple[int, int, bool, bool, int]:
        """Greatest for the part that keeps an id. A story that a merge brought in has its own id to go back to."""
        merged_in = {member.group_id for member in members if member.former}
        return (
            sum(member.group_id not in merged_in for member in members),
            len(members),
            any(member.id not in self._left for member in members),
            any(member.own_id == member.placement.cluster for member in members),
            -members[0].sort_key,
        )

    def _joined(self, number: int, ids: Sequence[str]) -> list[Entry]:
        """The part under one of the ids that it inherits. The others become aliases."""
        part = self._parts[number]
        members = {cluster: self._members[cluster][number] for cluster in ids}
        named_in = {cluster: min(member.named_in for member in members[cluster]) for cluster in ids}
        merged = len({member.group_id for member in part}) > 1

        def precedence(cluster: str) -> tuple[bool, int, bool, int, int]:
            # In a person's merge the larger side's id stays, as it will if the merge is undone.
            size = len(members[cluster]) if merged else 0
            first = merged and any(member.id in self._merged_into for member in members[cluster])
            is_fresh = named_in[cluster] >= self._transaction.clock.round
            return is_fresh, -size, not first, named_in[cluster], members[cluster][0].sort_key

        kept = min(ids, key=precedence)
        for cluster in ids:
            if cluster != kept:
                leave_alias(self._transaction, members[cluster], kept)
        own_groups = {member.group_id for member in members[kept]}
        named = []
        for member in part:
            former = member.former if merged else ""
            if member.placement.cluster in members and member.group_id not in own_groups:
                former = former or member.placement.cluster
            named.append(renamed(replace(member, former=former), kept, named_in[kept]))
        return named

    def _candidates(self, part: Sequence[Entry]) -> list[str]:
        """The ids that the part may have had before, likeliest first."""
        formers = [former for former, _ in Counter(member.former for member in part).most_common()]
        ids = dict.fromkeys([*formers, *(member.own_id for member in part[:_CANDIDATES])])
        return [cluster for cluster in ids if cluster and cluster not in self._members][:_CANDIDATES]

    def _parted(self, part: Sequence[Entry], candidates: Sequence[str], leads: dict[str, Target]) -> list[Entry]:
        """The part under an old id that leads to it and to nothing else, or else under a new one."""
        names, formers = {one.id for one in part}, {one.former for one in part}

        def is_free(cluster: str) -> bool:
            if (target := leads.get(cluster)) is None:
                return True
            if not target.through:
                return target.cluster != cluster and cluster in formers
            return 2 * len(names.intersection(target.through)) > len(target.through)

        cluster = next(filter(is_free, candidates), unused_id(self._transaction, part[0]))
        if cluster in leads:
            self._transaction.remove_row(ALIASES, cluster)
        leads[cluster] = Target(cluster)
        return [renamed(member, cluster, self._transaction.clock.round) for member in part]
