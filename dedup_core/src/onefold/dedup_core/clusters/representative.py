"""The one order that chooses a cluster's representative, as a string that any store can sort."""

from collections.abc import Sequence

from onefold.dedup_core.clusters.membership import Placement
from onefold.dedup_core.fingerprint import layout
from onefold.dedup_core.judge.profile import Genre
from onefold.dedup_core.settings import Settings
from onefold.dedup_core.urls import depth_of, is_under

_GARBLED_SHARE = 0.002  # a stray broken character does not make a text unreadable
_DIGITS = "01"  # by truth value
_CRITERIA = (
    "it is pinned",
    "its address still answers",
    "it has usable text",
    "it is not a listing",
    "it has the best value of the preferred field",
    "it is complete, not a trimmed copy or a later page",
    "its text is not garbled",
    "it is at a preferred address",
    "it is of the newest release",
    "its address names no language other than its text's",
    "it is a page with a title, not a file or a bare text",
    "a copy of it names it as canonical, or credits its site",
    "it is not cut short",
    "it has a date of publication",
    "it was published first",
    "its address is the plain one, not a view (mobile, print, another skin) or a tracked link",
    "it was crawled on the earliest day",
    "its address has the fewest parameters, then the shortest path",
    "it has the longest text",
    "it has the smallest id",
)


def order_of(
    fingerprint: bytes, placement: Placement, settings: Settings, *, url: str, published: str, crawled: str = "",
    pinned: bool = False, gone: bool = False,
) -> str:  # fmt: skip
    """One field for each of the criteria. The smallest (order, id) represents the cluster."""
    header = layout.header(fingerprint)
    size, flags, release = header[layout.SIZE], header[layout.FLAGS], header[layout.RELEASE]
    garbled = header[layout.GARBLED] > _GARBLED_SHARE * size
    value = header[layout.PREFERENCE + 1] << 32 | header[layout.PREFERENCE]
    parameters, segments = depth_of(url)
    preferred = next((place for place, prefix in enumerate(settings.preferred_sites) if is_under(url, prefix)), 9999)
    # A day without a time cannot be shown to come before a time of that day.
    moment = "".join(filter(str.isdigit, published[:19])).ljust(14, "9")
    fields = (
        _DIGITS[not pinned],
        _DIGITS[gone],
        _DIGITS[placement.genre == Genre.NO_TEXT],
        _DIGITS[placement.genre == Genre.LISTING],
        f"{value:016x}" if settings.prefer_by else "",
        str(placement.extent),
        _DIGITS[garbled],
        f"{preferred:04d}" if settings.preferred_sites else "",
        f"{0xFFFFFFFF - release:08x}",
        _DIGITS[flags & layout.OTHER_LANGUAGE > 0],
        _DIGITS[flags & (layout.FILE | layout.TITLED) != layout.TITLED],
        _DIGITS[not placement.named_canonical],
        _DIGITS[placement.cut_short],
        _DIGITS[not published],
        moment,
        _DIGITS[flags & layout.INDIRECT > 0],
        crawled.replace("-", ""),
        f"{min(parameters, 99):02d}{min(segments, 99):02d}",
        f"{999_999_999 - size:09d}",
    )
    return ".".join(fields)


def why_first(orders: Sequence[str]) -> str:
    """Why the first of a cluster's sorted orders represents it: each criterion that ruled another member out."""
    if len(orders) < 2:
        return "It is the only member."
    first = orders[0].split(".")
    deciding = {
        next((at for at, field in enumerate(order.split(".")) if field != first[at]), len(first))
        for order in orders[1:]
    }
    main, *later = (_CRITERIA[at] for at in sorted(deciding))
    return " ".join([f"{main[0].upper()}{main[1:]}.", *(f"Of the members left, {reason}." for reason in later)])
