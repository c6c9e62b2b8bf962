"""The one order that chooses a cluster's representative, as a string that any store can sort."""

from onefold.dedup_core.clusters.membership import Placement
from onefold.dedup_core.fingerprint import layout
from onefold.dedup_core.judge.profile import Nature
from onefold.dedup_core.settings import Settings

_GARBLED_SHARE = 0.002  # a stray broken character does not make a text unreadable
_GROUNDS = (
    "It is pinned.",
    "It has usable text.",
    "It is the most complete: the others are trimmed copies or later pages.",
    "Its text is not garbled.",
    "It is on a preferred site.",
    "A copy of it names it as canonical.",
    "It was published first.",
    "It was crawled on an earlier day.",
    "It has the fullest text.",
)


def order_of(
    fingerprint: bytes, placement: Placement, settings: Settings, *, site: str, published: str, crawled: str = "",
    pinned: bool = False,
) -> str:  # fmt: skip
    """One field of fixed width for each of the grounds. The smallest (order, id) represents the cluster."""
    size = layout.word(fingerprint, layout.SIZE)
    garbled = layout.word(fingerprint, layout.GARBLED) > _GARBLED_SHARE * size
    # A day without a time cannot be shown to come before a time of that day.
    moment = "".join(filter(str.isdigit, published[:19])).ljust(14, "9")
    return (
        f"{not pinned:d}.{placement.nature == Nature.NO_TEXT:d}.{placement.extent:d}.{garbled:d}."
        f"{_preference(site, settings.preferred_sites):04d}.{not placement.named_canonical:d}.{moment}."
        f"{crawled.replace('-', '')}.{999_999_999 - size * placement.own // 100:09d}"
    )


def _preference(site: str, preferred_sites: tuple[str, ...]) -> int:
    for place, preferred in enumerate(preferred_sites):
        if any(f".{name}".endswith(f".{preferred}") for name in (site, site.partition(":")[0])):
            return place
    return 9999


def why_first(orders: list[str]) -> str:
    """Why the first of these sorted orders represents its cluster."""
    if len(orders) < 2:
        return "It is the only member."
    fields = zip(_GROUNDS, orders[0].split("."), orders[1].split("."), strict=False)
    return next((ground for ground, first, second in fields if first != second), "It has the smallest id among equals.")
