"""Where the method places a document among the clusters."""

import msgspec
from xxhash import xxh3_64_hexdigest

from onefold.dedup_core.judge.profile import Extent, Genre
from onefold.dedup_core.verdict import Reason


class Placement(msgspec.Struct, frozen=True, omit_defaults=True, gc=False):
    """A cluster is named after its core, the member that all the others are measured against."""

    cluster: str
    core: int  # the core's rank
    reason: Reason = Reason.UNRELATED  # why it joined; UNRELATED for the core
    share: float = 0.0  # of its text that the member it joined has
    genre: Genre = Genre.ARTICLE
    content_percent: int = 100  # of its text: what is not boilerplate
    extent: Extent = Extent.WHOLE
    named_canonical: bool = False  # a copy of it names it as canonical
    nearest: str = ""  # the id of the member that it joined; for a core, of a likely copy that it did not join
    probability: float = 0.0  # that it is a copy of `nearest`


def cluster_name(core_id: str) -> str:
    return xxh3_64_hexdigest(core_id.encode("utf-8", "surrogatepass"))
