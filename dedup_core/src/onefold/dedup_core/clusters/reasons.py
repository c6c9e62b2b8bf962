"""Says of each folded document what it is a copy of, and why."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from msgspec.structs import asdict, replace

from onefold.dedup_core.clustered import Clustered
from onefold.dedup_core.verdict import Reason

WHY_FIELDS = ("copy_of", "share", "probability", "why")


class Explained(Clustered, frozen=True, gc=False):
    """A line of `--why`. The further fields are None for a representative."""

    copy_of: str | None = None  # the id of its cluster's representative
    share: float | None = None  # of the shorter of the two texts that were compared, which the other has
    probability: float | None = None  # that they are copies; 1 where a rule or a person decided
    why: str | None = None  # it names the other text if that is not the representative


class Link(NamedTuple):
    """The verdict by which a document joined its cluster."""

    other: int  # the member that it was compared with, by its place among the rows
    reason: Reason
    share: float
    probability: float


def explained(rows: Sequence[Clustered], links: Mapping[int, Link]) -> list[Explained]:
    """`links` has the verdict of each row that joined another, by its place.

    They lead to a cluster's longest text, which need not represent it. So those that lead away from the representative
    are turned round, and then every member has the verdict that ties it to the representative most directly. One with
    no verdict was put there by a person.
    """
    firsts = {row.cluster: at for at, row in enumerate(rows) if row.representative}
    turned: defaultdict[str, dict[int, Link]] = defaultdict(dict)
    for cluster, at in firsts.items():
        while (link := links.get(at)) and link.other not in turned[cluster]:
            turned[cluster][link.other], at = link._replace(other=at), link.other
    results = []
    for at, row in enumerate(rows):
        first, why = firsts.get(row.cluster, at), Explained(**asdict(row))
        if first != at:
            why = replace(why, copy_of=rows[first].id, probability=1.0, why=Reason.MERGED.description)
        if first != at and (link := turned[row.cluster].get(at) or links.get(at)):
            through = f" (compared with {rows[link.other].id})" if link.other != first else ""
            share, probability = round(link.share, 2), round(link.probability, 2)
            why = replace(why, share=share, probability=probability, why=link.reason.description + through)
        results.append(why)
    return results
