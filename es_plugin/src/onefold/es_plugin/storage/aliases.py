"""Where a cluster id leads once no document has it any more.

Most such ids were one document's alone, until it joined its copies. That document keeps the id as its `alias`, which
costs no write of its own. Any other gets a note.
"""

from collections import Counter
from collections.abc import Collection, Iterable, Mapping, Sequence
from typing import NamedTuple

import msgspec

from onefold.dedup_core.document import well_formed
from onefold.dedup_core.errors import NotFoundError
from onefold.es_plugin.storage.encoding import as_json
from onefold.es_plugin.storage.entry import Entry
from onefold.es_plugin.storage.protocol import Store

_NOTES = "alias"
_ANCHORS = 9  # enough that a few can leave the story, and the id does not follow them


class Alias(msgspec.Struct, frozen=True):
    """The id leads to the cluster of most of `documents`; if none is stored, to wherever the id `cluster` leads."""

    documents: tuple[str, ...]
    cluster: str

    @classmethod
    def to(cls, members: Sequence[Entry], cluster: str) -> "Alias":
        return cls(tuple(member.id for member in members[:_ANCHORS]), cluster)


class Target(NamedTuple):
    """The present id of the cluster that an id leads to, and the documents through which it does."""

    cluster: str
    through: Sequence[str] = ()


_ALIAS = msgspec.json.Decoder(Alias)


def write_aliases(store: Store, aliases: Mapping[str, Alias]) -> None:
    if aliases:
        store.add_notes(_NOTES, {cluster: as_json(alias) for cluster, alias in aliases.items()})


def resolve(store: Store, cluster: str) -> str:
    """The present id of the cluster that this id leads to."""
    # The second try is for an id that came back into use between two of the reads.
    for _ in range(2):
        for target in targets(store, [well_formed(cluster)]).values():
            return target.cluster
    raise NotFoundError(f"there is no cluster {cluster!r:.80}: check the id; if it is right, all its pages are gone")


def targets(store: Store, clusters: Iterable[str], passed: Collection[str] = ()) -> dict[str, Target]:
    """By id; those that lead nowhere are left out. `passed` are the ids that led here."""
    wanted = set(clusters).difference(passed)
    found = {cluster: Target(cluster) for cluster in store.cluster_sizes(sorted(wanted))}
    if left := sorted(wanted - found.keys()):
        found |= {entry.alias: Target(entry.placement.cluster, [entry.id]) for entry in store.entries("alias", left)}
    if not (left := sorted(wanted - found.keys())):
        return found
    aliases = {cluster: _ALIAS.decode(note) for cluster, note in store.read_notes(_NOTES, left).items()}
    names = sorted({name for alias in aliases.values() for name in alias.documents})
    cluster_of = {entry.id: entry.placement.cluster for entry in store.entries("id", names)} if names else {}
    for cluster, alias in aliases.items():
        if stored := [name for name in alias.documents if name in cluster_of]:
            found[cluster] = Target(Counter(map(cluster_of.__getitem__, stored)).most_common(1)[0][0], stored)
    for cluster in aliases.keys() - found.keys():
        for further in targets(store, [aliases[cluster].cluster], {*passed, cluster}).values():
            found[cluster] = Target(further.cluster)
    return found
