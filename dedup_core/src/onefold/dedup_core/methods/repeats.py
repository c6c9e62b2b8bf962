"""Finds repeated sentences by their fingerprints, and takes the repeats out of texts."""

import math
import operator
from array import array
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence

import msgspec
import numpy as np
from xxhash import xxh3_64_intdigest, xxh32_intdigest

from onefold.dedup_core.method_settings import MethodSettings
from onefold.dedup_core.methods.sentences import sentences_of
from onefold.dedup_core.text.code_lines import in_prose


class Place(msgspec.Struct, frozen=True, gc=False):
    """A sentence in `texts[text]`. Only a `repeat`, which is an earlier sentence over again, may be removed."""

    text: int
    start: int
    end: int
    repeat: bool


def _colliding(fingerprints: Sequence[bytes], among: Sequence[int], hashed: Callable[[bytes], int]) -> list[int]:
    """Those of the sentences whose fingerprint's hash another has too."""
    hashes = np.fromiter((hashed(fingerprints[at]) for at in among), np.uint64, len(among))
    _, groups, counts = np.unique(hashes, return_inverse=True, return_counts=True)
    return [among[at] for at in np.flatnonzero(counts[groups] > 1).tolist()]


def _similar(fingerprints: Sequence[bytes], among: Iterable[int], agreement: float) -> Iterator[tuple[int, int]]:
    """Each sentence with the earliest one, itself similar to none, whose fingerprint has enough equal positions."""
    postings: dict[tuple[int, int, bytes], list[int]] = defaultdict(list)
    for at in among:
        fingerprint = fingerprints[at]
        size = len(fingerprint)
        needed = max(math.ceil(round(agreement * size, 9)), 1)
        # With one part more than the positions that may differ, some part is wholly equal.
        count = size - needed + 1
        parts = [(size, part, fingerprint[part::count]) for part in range(count)]
        for other in sorted({other for part in parts for other in postings.get(part, ())}):
            if sum(map(operator.eq, fingerprint, fingerprints[other])) >= needed:
                yield at, other
                break
        else:
            for part in parts:
                postings[part].append(at)


def find_repeats(
    texts: Sequence[str],
    settings: MethodSettings,
    *,
    similar: bool = False,
    progress: Callable[[int], object] | None = None,
) -> list[tuple[Place, ...]]:
    """The places of each sentence that stands more than once, commonest first. `similar` adds sentences like it."""
    spans, fingerprints = array("q"), []
    for number, text in enumerate(texts):
        for start, end, fingerprint in sentences_of(text, settings):
            spans.extend((number, start, end))
            fingerprints.append(fingerprint)
        if progress:
            progress(1)

    everything = range(len(fingerprints))
    candidates = _colliding(fingerprints, _colliding(fingerprints, everything, xxh32_intdigest), xxh3_64_intdigest)
    # A fingerprint covers only the leading words, and anagrams share a code, so the text has the last word.
    firsts: dict[str, int] = {}
    repeated = {}
    for at in candidates:
        number, start, end = spans[3 * at : 3 * at + 3]
        if (first := firsts.setdefault(" ".join(texts[number][start:end].split()), at)) != at:
            repeated[at] = first

    distinct = (at for at in everything if at not in repeated)
    leaders = dict(_similar(fingerprints, distinct, settings.sentence_agreement)) if similar else {}
    leaders |= {at: leaders.get(first, first) for at, first in repeated.items()}
    groups: dict[int, list[int]] = {}
    for at, leader in sorted(leaders.items()):
        groups.setdefault(leader, [leader]).append(at)
    return [
        tuple(Place(spans[3 * at], spans[3 * at + 1], spans[3 * at + 2], at in repeated) for at in group)
        for group in sorted(groups.values(), key=lambda group: (-len(group), group[0]))
    ]


def _without(text: str, cuts: list[tuple[int, int]]) -> str:
    """Of the spaces around a cut, the one with most line breaks stays, so that paragraphs stay apart.

    What follows the cut keeps its indentation.
    """
    kept: list[str] = []
    gap, start = "", 0
    for end, following in [*sorted(cuts), (len(text), len(text))]:
        piece, begins_text, start = text[start:end], not start, following
        leading = piece[: len(piece) - len(piece.lstrip())]
        gap = max(gap, leading, key=lambda space: space.count("\n"))
        if piece.strip():
            gap = gap if kept else ""
            if "\n" in leading or begins_text:
                gap = gap[: gap.rfind("\n") + 1] + leading[leading.rfind("\n") + 1 :]
            kept += [gap, piece.strip()]
            gap = piece[len(piece.rstrip()) :]
    return "".join(kept)


def without_repeats(texts: Sequence[str], repeats: Iterable[Iterable[Place]]) -> Iterator[str]:
    """Each text without the sentences that stood earlier, in it or in another. Code stays: it needs every line."""
    cuts = defaultdict(list)
    for places in repeats:
        for place in places:
            if place.repeat:
                cuts[place.text].append((place.start, place.end))
    for number, text in enumerate(texts):
        prose = list(in_prose(text, cuts[number])) if number in cuts else []
        yield _without(text, prose) if prose else text
