"""Segments (CN102779188): a text is a copy when it contains another's target window of consecutive segments."""

from collections.abc import Sequence
from typing import NamedTuple

from xxhash import xxh3_64_intdigest

from onefold.dedup_core.method_settings import MethodSettings
from onefold.dedup_core.methods.residues import KEY_MASK, pieces
from onefold.dedup_core.verdict import Reason, Verdict

_PLACES = {"front": 0.2, "middle": 0.5, "back": 0.8}  # inside the ends, which reposting sites rewrite


class Windows(NamedTuple):
    """A text's segments, and the hashes of the windows that stand for it and of those that are searched."""

    segments: list[bytes]
    targets: set[int]
    searched: set[int]


def _last_start(segments: list[bytes], settings: MethodSettings) -> int:
    """A text shorter than a window is one window."""
    return max(len(segments) - settings.segment_window, 0)


def _target_starts(segments: list[bytes], settings: MethodSettings) -> list[int]:
    return [int(_last_start(segments, settings) * _PLACES[target]) for target in settings.segment_targets]


def _searched_starts(segments: list[bytes], settings: MethodSettings) -> Sequence[int]:
    """Every window, or in a long text those around the places where other texts have their targets."""
    starts = range(_last_start(segments, settings) + 1)
    if len(starts) <= settings.segment_most_windows:
        return starts
    reach = max(settings.segment_most_windows // len(settings.segment_targets) - 1, 0) // 2
    return [start for at in _target_starts(segments, settings) for start in starts[max(at - reach, 0) : at + reach + 1]]


def _hashes(segments: list[bytes], starts: Sequence[int], settings: MethodSettings) -> list[int]:
    size, least, join = settings.segment_window, settings.segment_least_letters, b"".join
    return [
        xxh3_64_intdigest(window) & KEY_MASK for at in starts if len(window := join(segments[at : at + size])) >= least
    ]


def window_hashes(text: str, settings: MethodSettings) -> list[int]:
    """The distinct hashes of the text's searched windows. Its targets are among them."""
    segments = pieces(text, settings.segment_separators)
    return list(dict.fromkeys(_hashes(segments, _searched_starts(segments, settings), settings)))


def windows_of(text: str, settings: MethodSettings) -> Windows:
    return windows_in(pieces(text, settings.segment_separators), settings)


def windows_in(segments: list[bytes], settings: MethodSettings) -> Windows:
    targets, searched = _target_starts(segments, settings), _searched_starts(segments, settings)
    return Windows(segments, set(_hashes(segments, targets, settings)), set(_hashes(segments, searched, settings)))


def _verdict(shorter: Windows, longer: Windows) -> Verdict:
    if not shorter.searched:
        return Verdict(Reason.NO_TEXT, 0.0)
    in_longer = set(longer.segments)
    share = sum(len(segment) for segment in shorter.segments if segment in in_longer) / sum(map(len, shorter.segments))
    # Either way round, where the patent asks the later text, so that the order of arrival does not matter.
    found = len(shorter.targets & longer.searched | longer.targets & shorter.searched)
    if not found:
        return Verdict(Reason.UNRELATED, share, evidence_against=("neither text has a target window of the other",))
    return Verdict(Reason.SEGMENTS, share, evidence_for=(f"target windows found in the other text: {found}",))


class SegmentMethod(NamedTuple):
    settings: MethodSettings

    def keys(self, text: str) -> list[int]:
        return window_hashes(text, self.settings)

    def judge(self, text: str, neighbours: Sequence[str]) -> list[Verdict]:
        windows = windows_of(text, self.settings)
        return [_verdict(windows, windows_of(neighbour, self.settings)) for neighbour in neighbours]
