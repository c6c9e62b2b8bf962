"""Where a cluster id leads once no document has it any more."""

from collections import Counter
from collections.abc import Collection, Iterable, Sequence
from typing import NamedTuple

import msgspec

from onefold.dedup_core.document import well_formed
from onefold.dedup_core.errors import NotFoundError
from onefold.es_plugin.storage.entry import Entry, story_id
from onefold.es_plugin.storage.protocol import Reader

ALIASES = "alias"  # the table of each `Alias`, by the id
LAST_CLUSTERS = "last_cluster"  # of the cluster that each removed document was in, by `story_id`
_ANCHORS = 9  # enough that a few can leave the cluster, and the id does not follow them


class Alias(msgspec.Struct, frozen=True):
    """The id leads to the cluster of most of `documents`; if all are gone, to the clusters that they left.

    Where those are not known, it leads to `cluster`, which took its place.
    """

    documents: tuple[str, ...]
    cluster: str
    stories: dict[str, int] = {}  # each document's `Entry.story`, unless 0: it counts only while it has that story

    @classmethod
    def to(cls, members: Sequence[Entry], cluster: str) -> "Alias":
        anchors = members[:_ANCHORS]
        return cls(tuple(one.id for one in anchors), cluster, {one.id: one.story for one in anchors if one.story})


class Target(NamedTuple):
    """The present id of the cluster that an id leads to, and the documents through which it does."""

    cluster: str
    through: Sequence[str] = ()


_ALIAS = msgspec.json.Decoder(Alias)


def resolve(store: Reader, cluster: str) -> str:
    """The present id of the cluster that this id leads to."""
    # The second try is for an id that came back into use between two of the reads.
    for _ in range(2):
        for target in targets(store, [well_formed(cluster)]).values():
            return target.cluster
    raise NotFoundError(f"there is no cluster {cluster!r:.80}: check the id; if it is right, all its pages are gone")


def targets(store: Reader, clusters: Iterable[str], passed: Collection[str] = ()) -> dict[str, Target]:
    """By id; those that lead nowhere are left out. `passed` are the ids that led here."""
    wanted = set(clusters).difference(passed)
    found = {cluster: Target(cluster) for cluster in store.cluster_sizes(sorted(wanted))} if wanted else {}
    if not (left := sorted(wanted - found.keys())):
        return found
    aliases = {cluster: _ALIAS.decode(row) for cluster, row in store.read_rows(ALIASES, left).items()}
    names = sorted({name for alias in aliases.values() for name in alias.documents})
    entries = {entry.id: entry for entry in store.entries("id", names)} if names else {}
    for cluster, alias in aliases.items():
        anchors = [name for name in alias.documents if name in entries]
        if anchors := [name for name in anchors if entries[name].story == alias.stories.get(name, 0)]:
            votes = Counter(entries[name].placement.cluster for name in anchors)
            found[cluster] = Target(votes.most_common(1)[0][0], anchors)
            continue
        stories = [story_id(name, alias.stories.get(name, 0)) for name in alias.documents]
        left_clusters = Counter(store.read_rows(LAST_CLUSTERS, stories).values() or [alias.cluster])
        if further := targets(store, left_clusters, {*passed, cluster}):
            found[cluster] = Target(further[max(sorted(further), key=left_clusters.__getitem__)].cluster)
    return found
