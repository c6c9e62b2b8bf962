"""Derives the number of segments in a window from a sample whose clusters are known."""

from collections import Counter, defaultdict
from collections.abc import Hashable, Iterable, Sequence

import msgspec

from onefold.dedup_core.method_settings import MethodSettings
from onefold.dedup_core.methods.segments import windows_of

WINDOWS = range(1, 13)
FALSE_MATCH_COST = 2  # in missed copies: a false merge hides a page


class Trial(msgspec.Struct, frozen=True):
    """Documents that a window of this many segments matches with another cluster, or fails to match with their own."""

    window: int
    false_matches: int
    missed_copies: int


def try_window(texts: Sequence[str], clusters: Sequence[Hashable], window: int, settings: MethodSettings) -> Trial:
    settings = msgspec.structs.replace(settings, segment_window=window)
    windows = [windows_of(text, settings)[1:] for text in texts]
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
    return Trial(window, false, missed)


def best_window(trials: Iterable[Trial]) -> int:
    """The window with the fewest errors. Where the sample cannot tell, the nearest to the default."""
    usual = MethodSettings().segment_window

    def cost(trial: Trial) -> tuple[int, int]:
        return FALSE_MATCH_COST * trial.false_matches + trial.missed_copies, abs(trial.window - usual)

    return min(trials, key=cost).window
