"""Derives the number of segments in a window from a sample whose clusters are known."""

from collections import Counter, defaultdict
from collections.abc import Hashable, Iterable, Iterator, Sequence

import msgspec

from onefold.dedup_core.method_settings import MethodSettings
from onefold.dedup_core.methods.residues import pieces
from onefold.dedup_core.methods.segments import windows_in

WINDOWS = range(1, 13)
FALSE_MATCH_COST = 2  # in missed copies: a false merge hides a page


class Trial(msgspec.Struct, frozen=True):
    """Documents that a window of this many segments matches with another cluster, or fails to match with their own."""

    window: int
    false_matches: int
    missed_copies: int


def try_windows(
    texts: Iterable[str], clusters: Sequence[Hashable], settings: MethodSettings, sizes: Iterable[int] = WINDOWS
) -> Iterator[Trial]:
    segments = [pieces(text, settings.segment_separators) for text in texts]
    return (_trial(segments, clusters, msgspec.structs.replace(settings, segment_window=size)) for size in sizes)


def _trial(texts: Sequence[list[bytes]], clusters: Sequence[Hashable], settings: MethodSettings) -> Trial:
    windows = [windows_in(segments, settings)[1:] for segments in texts]
    targeting: dict[int, Counter[Hashable]] = defaultdict(Counter)
    containing: dict[int, Counter[Hashable]] = defaultdict(Counter)
    for cluster, (targets, _) in zip(clusters, windows, strict=True):
        for target in targets:
            targeting[target][cluster] += 1
    for cluster, (_, searched) in zip(clusters, windows, strict=True):
        for target in targeting.keys() & searched:
            containing[target][cluster] += 1

    sizes, false, missed = Counter(clusters), 0, 0
    for cluster, (targets, searched) in zip(clusters, windows, strict=True):
        # The clusters of the documents that this one meets, and whether it is itself counted among them.
        met = [(containing[target], True) for target in targets]
        met += [(targeting[target], target in targets) for target in targeting.keys() & searched]
        false += any(len(others) > (cluster in others) for others, _ in met)
        missed += sizes[cluster] > 1 and not any(others[cluster] > itself for others, itself in met)
    return Trial(settings.segment_window, false, missed)


def best_window(trials: Iterable[Trial]) -> int:
    """The window with the fewest errors. Where the sample cannot tell, the nearest to the default."""
    usual = MethodSettings().segment_window

    def cost(trial: Trial) -> tuple[int, int]:
        return FALSE_MATCH_COST * trial.false_matches + trial.missed_copies, abs(trial.window - usual)

    return min(trials, key=cost).window
