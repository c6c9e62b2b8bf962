"""Where the method places a document among the clusters."""

import msgspec
from xxhash import xxh3_64_hexdigest

from onefold.dedup_core.judge.profile import Extent, Genre
from onefold.dedup_core.verdict import Reason

_LEAST_DOUBT = 0.03  # a person would have to read dozens of surer merges to find one that is wrong
_RULE_DOUBT = 0.3  # where a rule keeps two texts apart that are all but the same


class Placement(msgspec.Struct, frozen=True, omit_defaults=True, gc=False):
    """A cluster is named after its core, the member that all the others are measured against."""

    cluster: str
    core: int  # the core's sort key
    reason: Reason = Reason.UNRELATED  # why it joined; UNRELATED for the core
    share: float = 0.0  # of its text that the member it joined has
    genre: Genre = Genre.ARTICLE
    content_percent: int = 100  # of its text: what is not boilerplate
    extent: Extent = Extent.WHOLE
    named_canonical: bool = False  # a copy of it names it as canonical, or credits its site
    cut_short: bool = False  # it lacks a part of an undated core on another site, which may well be its source
    nearest: str = ""  # the id of the member that it joined; for a core, of a likely copy that it did not join
    probability: float = 0.0  # that it is a copy of `nearest`
    rule: str = ""  # the rule that decided on `nearest`, or would have but for what was learned; "" if the scorer did
    overlap: float = 0.0  # for a core that a rule keeps from `nearest`: the share of that longer text that it has


def doubt_of(placement: Placement) -> float:
    """Roughly how likely the verdict on `nearest` is to be wrong; 0 if it needs no review."""
    joined = placement.reason >= Reason.SAME_TEXT
    doubt = round(1 - placement.probability if joined else placement.probability, 2)
    if placement.rule and placement.reason not in (Reason.SAME_TEXT, Reason.SAME_PAGE):
        # A rule gives no probability, and it may be wrong throughout a site, so its verdicts are always open to review.
        return max(doubt, round(_RULE_DOUBT * placement.overlap, 2), _LEAST_DOUBT)
    return doubt if doubt >= _LEAST_DOUBT else 0.0


def cluster_name(core_id: str) -> str:
    return xxh3_64_hexdigest(core_id.encode("utf-8", "surrogatepass"))
