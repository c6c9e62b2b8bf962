"""The clusters that search shows: the method's, divided by distinct values, with the log's corrections replayed."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from operator import attrgetter

from onefold.dedup_core.clusters.distinct import Valued, combined, conflict, divide_by_values
from onefold.dedup_core.clusters.membership import cluster_name
from onefold.dedup_core.fingerprint.likeness import digest, distinct_values, resemblance
from onefold.es_plugin.storage.entry import Entry
from onefold.es_plugin.storage.log import Correction, Log

_COMPARED = 12  # texts on each side of a split against which a later arrival is measured, besides its exact copies


def likeness(entry: Entry, other: Entry) -> tuple[float, bool, bool]:
    """Greater for the closer of two copies. Where the texts are the same, the title decides, and then the site."""
    return resemblance(entry.fingerprint, other.fingerprint), entry.title == other.title, entry.site == other.site


def values_of(members: Iterable[Entry]) -> tuple[int, ...]:
    return combined(distinct_values(member.fingerprint) for member in members)


class Partition:
    """`entries` must include all members of their groups, and the documents that the log ties to any of them.

    A group is a cluster as the method alone makes it. Corrections are replayed oldest first, each on the clusters that
    the earlier ones left, so the later wins where two disagree, and to undo one is to leave it out.
    """

    def __init__(self, entries: Iterable[Entry], log: Log) -> None:
        self.entries = {entry.id: entry for entry in sorted(entries, key=attrgetter("rank"))}
        self.group_of = _groups(self.entries.values())
        self.split_off: set[str] = set()  # the documents that a correction took out of a cluster
        self._log = log
        self._parts: dict[int, list[Entry]] = {}
        self._part_of: dict[str, int] = {}
        self._merges: list[list[Entry]] = []
        self._pins: dict[str, int] = {}  # the latest correction's number, by document
        self._place_groups()
        for correction in log.about(self.entries):
            self._replay(correction)

    def parts(self) -> list[list[Entry]]:
        """Each in the order of rank."""
        return [sorted(part, key=attrgetter("rank")) for part in self._parts.values()]

    def together(self, first: str, second: str) -> bool:
        return self._part_of[first] == self._part_of.get(second)

    def merged_into(self) -> set[str]:
        """The document that each merge names first."""
        return {named[0].id for named in self._merges if named}

    def pinned(self, part: Sequence[Entry]) -> str | None:
        """The id of the member that was pinned last."""
        pinned = [member.id for member in part if member.id in self._pins]
        return max(pinned, key=self._pins.__getitem__, default=None)

    def _place_groups(self) -> None:
        groups = defaultdict(list)
        for entry in self.entries.values():
            joined = self.entries.get(entry.placement.nearest, entry)
            groups[self.group_of[entry.id]].append(Valued(entry.rank, distinct_values(entry.fingerprint), joined.rank))
        by_rank = {entry.rank: entry for entry in self.entries.values()}
        for members in groups.values():
            for ranks in divide_by_values(members):
                self._add_part([by_rank[rank] for rank in ranks])

    def _add_part(self, members: list[Entry]) -> None:
        number = members[0].rank
        self._parts[number] = members
        self._part_of |= dict.fromkeys((member.id for member in members), number)

    def _stored(self, names: Iterable[str], opposed: Iterable[str] = ()) -> list[Entry]:
        """The named documents or their stand-ins. One that is named on the other side cannot stand in."""
        excluded = set(opposed)
        found = (next(filter(self.entries.__contains__, self._log.succession(name)), None) for name in names)
        return [self.entries[name] for name in dict.fromkeys(found) if name is not None and name not in excluded]

    def _replay(self, correction: Correction) -> None:
        if correction.kind == "represents":
            self._pins[correction.documents[0]] = int(correction.id)
        elif correction.kind == "same":
            self._merge(self._stored(correction.documents))
        elif correction.kind == "different":
            leaving = self._stored(correction.documents, correction.others)
            staying = self._stored(correction.others, [*correction.documents, *(entry.id for entry in leaving)])
            sides: dict[int, tuple[list[Entry], list[Entry]]] = defaultdict(lambda: ([], []))
            for side, entries in enumerate((leaving, staying)):
                for entry in entries:
                    sides[self._part_of[entry.id]][side].append(entry)
            for number, both in sides.items():
                if all(both):
                    self._split(self._parts.pop(number), *both)

    def _merge(self, named: list[Entry]) -> None:
        self._merges.append(named)
        for entry in named[1:]:
            first, second = self._part_of[named[0].id], self._part_of[entry.id]
            if first != second and not conflict(values_of(self._parts[first]), values_of(self._parts[second])):
                self._add_part(self._parts.pop(first) + self._parts.pop(second))

    def _split(self, members: list[Entry], leaving: list[Entry], staying: list[Entry]) -> None:
        """A member that the correction does not name goes with the closest named one of its group."""
        leaves = {entry.id: True for entry in leaving} | {entry.id: False for entry in staying}
        self.split_off.update(entry.id for entry in leaving)
        groups = defaultdict(list)
        for member in members:
            groups[self.group_of[member.id]].append(member)
        while groups:
            placed = [name for name, group in groups.items() if any(member.id in leaves for member in group)]
            for name in placed:
                _take_sides(groups.pop(name), leaves)
            # A group with no named member is here through a merge, and follows the document that it was merged with.
            waiting = {member.id for group in groups.values() for member in group}
            for merged in self._merges:
                sides = [leaves[entry.id] for entry in merged if entry.id in leaves]
                leaves |= {entry.id: all(sides) for entry in merged if sides and entry.id in waiting}
            if not placed:
                break
        for side in False, True:
            self._add_part([member for member in members if leaves.get(member.id, False) == side])


def _take_sides(group: list[Entry], leaves: dict[str, bool]) -> None:
    """Enter in `leaves` the members that it lacks. Of two equally close, the one that stays is followed."""
    named = {(digest(one.fingerprint), one.title, one.site, leaves[one.id]): one for one in group if one.id in leaves}
    leaving, staying = ([one for one in named.values() if leaves[one.id] == side] for side in (True, False))
    twins = defaultdict(list)
    for (text, *_), one in named.items():
        twins[text].append(one)
    for member in group:
        if member.id in leaves:
            continue
        if leaving and staying:
            rivals = twins.get(digest(member.fingerprint)) or leaving[:_COMPARED] + staying[:_COMPARED]
            leaves[member.id] = not max((likeness(member, one), not leaves[one.id]) for one in rivals)[1]
        else:
            leaves[member.id] = bool(leaving)


def _groups(entries: Iterable[Entry]) -> Mapping[str, str]:
    """By id. While settling, a member may still name a core that has since joined another, which ranks before it."""
    by_name: dict[str, str] = {}
    group_of = {}
    for entry in entries:
        name = cluster_name(entry.id)
        group_of[entry.id] = by_name[name] = by_name.get(entry.group, entry.group) or name
    return group_of
