"""The clusters that search shows: the judge's groups, divided by distinct values, under the corrections.

Corrections are constraints on the documents that they name. "Same" ties two, and "different" parts them. The newest is
applied first, and each older one as far as it still can be. The judge's verdicts then tie what no constraint parts, and
every other document follows a named member of its group.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import product
from operator import attrgetter

from onefold.dedup_core.clusters.distinct import Valued, Values, combined, conflict, divide_by_values
from onefold.dedup_core.fingerprint.stored import digest, distinct_values, resemblance
from onefold.es_plugin.storage.entry import Entry
from onefold.es_plugin.storage.log import Correction, Log

_COMPARED = 24  # named members of one group against which a text is measured, besides its exact copies


def closeness(entry: Entry, other: Entry) -> tuple[float, bool, bool]:
    """Greater for the closer of two copies. Where the texts are the same, the title decides, and then the site."""
    return resemblance(entry.fingerprint, other.fingerprint), entry.title == other.title, entry.site == other.site


def constraints_on(ids: Iterable[str], log: Log) -> list[Correction]:
    """The merges and splits that name these documents, oldest first, with stand-ins for the absent."""
    return [log.applied(found) for found in log.about(ids) if found.kind in ("same", "different")]


def tied_by(correction: Correction) -> tuple[str, ...]:
    """The documents that a merge or a split keeps together."""
    return correction.names if correction.kind == "same" else correction.documents


class Leaders:
    """The members of one group that constraints name, by sort key. Each other member follows one of them."""

    def __init__(self, named: Sequence[Entry], log: Log) -> None:
        ids = {entry.id for entry in named}
        constraints = constraints_on(ids, log)
        splits = (found for found in constraints if found.split and not ids.isdisjoint(found.others))
        self.split_off = ids.intersection(name for split in splits for name in split.documents)
        self.open = [entry for entry in named if entry.id not in self.split_off]  # those that any copy may follow
        self._leaving = {name for found in constraints if found.kind == "different" for name in found.documents}
        self._by_text = defaultdict(list)
        for entry in named:
            self._by_text[digest(entry.fingerprint)].append(entry)
        # Both sides of a division must be among those that are compared.
        sides = ([entry for entry in self.open if (entry.id in self._leaving) == side] for side in (False, True))
        self.compared = [entry for side in sides for entry in side[: _COMPARED // 2]]

    def of(self, member: Entry) -> Entry | None:
        """The closest; of two equals, the one that stayed. Only its very text follows a page that was split off."""
        rivals = self._by_text.get(digest(member.fingerprint)) or self.compared
        if len(rivals) < 2:
            return next(iter(rivals), None)
        return max(rivals, key=lambda leader: (closeness(member, leader), leader.id not in self._leaving))


@dataclass(eq=False)
class _Component:
    """Named documents that will share a cluster."""

    members: set[str]
    apart_from: set[str]
    values: Values


class Partition:
    """`entries` must include all members of their groups, and the documents that constraints tie to any of them."""

    def __init__(self, entries: Iterable[Entry], log: Log) -> None:
        by_id = {entry.id: entry for entry in sorted(entries, key=attrgetter("sort_key"))}
        self.constraints = constraints_on(by_id, log)
        named = {name for correction in self.constraints for name in correction.names}
        self.parts: list[list[Entry]] = []  # each in the order of sort key
        self.corrected: dict[str, tuple[str, ...]] = {}  # `Entry.corrected`, by the core's id
        self._component_of: dict[str, _Component] = {}

        corrected_groups = []
        for group in _groups(by_id.values()):
            if leaders := [entry for entry in group if entry.id in named]:
                corrected_groups.append((group, leaders))
                values = combined(distinct_values(entry.fingerprint) for entry in group)
                self._component_of |= {entry.id: _Component({entry.id}, set(), values) for entry in leaders}
            else:
                self.parts.append(group)
        for correction in reversed(self.constraints):
            self._apply(correction)
        led = [(group, named_members, Leaders(named_members, log)) for group, named_members in corrected_groups]
        for _, _, leaders_of_group in led:
            self._tie_copies(leaders_of_group)

        members: dict[object, list[Entry]] = defaultdict(list)
        for group, named_members, leaders_of_group in led:
            for part, entry in self._sides(group, named_members, leaders_of_group):
                members[part].append(entry)
        self.parts += (sorted(part, key=attrgetter("sort_key")) for part in members.values())

    def _apply(self, correction: Correction) -> None:
        component_of = self._component_of
        if correction.kind == "different":
            for pair in product(correction.documents, correction.others):
                if set(pair) <= component_of.keys() and component_of[pair[0]] is not component_of[pair[1]]:
                    component_of[pair[0]].apart_from.add(pair[1])
                    component_of[pair[1]].apart_from.add(pair[0])
        tied = [name for name in tied_by(correction) if name in component_of]
        for number, name in enumerate(tied):
            any(self._tie(earlier, name) for earlier in tied[:number])

    def _tie_copies(self, leaders: Leaders) -> None:
        """The judge found them all to be copies. Where not all can be tied, the closest pairs are."""
        pairs = [(one, other) for one in leaders.open for other in leaders.compared if one is not other]
        for one, other in sorted(pairs, key=lambda pair: closeness(*pair), reverse=True):
            self._tie(one.id, other.id)

    def _tie(self, first: str, second: str) -> bool:
        """Says whether the two are tied now."""
        larger, smaller = sorted(
            (self._component_of[first], self._component_of[second]), key=lambda one: -len(one.members)
        )
        if larger is smaller:
            return True
        if not larger.apart_from.isdisjoint(smaller.members) or conflict(larger.values, smaller.values):
            return False
        larger.members |= smaller.members
        larger.apart_from |= smaller.apart_from
        larger.values = combined([larger.values, smaller.values])
        self._component_of |= dict.fromkeys(smaller.members, larger)
        return True

    def _sides(
        self, group: Sequence[Entry], named: Sequence[Entry], leaders: Leaders
    ) -> Iterator[tuple[object, Entry]]:
        """Each member, after something that stands for its part. Those with nobody to follow stay together."""
        components = {self._component_of[entry.id] for entry in named}
        if len(components) == 1 and not leaders.split_off:
            yield from product(components, group)
            return
        self.corrected[group[0].id] = tuple(entry.id for entry in named)
        for entry in group:
            leader = entry if entry.id in self._component_of else leaders.of(entry)
            yield self._component_of[leader.id] if leader else group[0].id, entry


def _groups(entries: Iterable[Entry]) -> Iterator[list[Entry]]:
    """The judge's groups, divided where distinct values differ. `entries` and each group are ordered by sort key."""
    groups: dict[str, dict[int, Entry]] = defaultdict(dict)
    sort_key_of = {}
    for entry in entries:
        groups[entry.group_id][entry.sort_key], sort_key_of[entry.id] = entry, entry.sort_key
    for members in groups.values():
        valued = (
            Valued(sort_key, distinct_values(entry.fingerprint), sort_key_of.get(entry.placement.nearest, sort_key))
            for sort_key, entry in members.items()
        )
        yield from ([members[sort_key] for sort_key in sort_keys] for sort_keys in divide_by_values(valued))
