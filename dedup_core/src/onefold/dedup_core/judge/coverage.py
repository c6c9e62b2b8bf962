"""Kernels that measure how much of each text an alignment covers, and where."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from onefold.dedup_core.align.words import UNMATCHED, Alignment
from onefold.dedup_core.jit import inner_kernel, signed
from onefold.dedup_core.judge.subjects import OPENING
from onefold.dedup_core.text.words import QUOTED, Records

Flags = NDArray[np.bool_]  # for each word of a text, whether it is aligned

_OPENING_PARTS = 4  # the opening is no more than one of this many parts of a short text
_SENTENCE = 80  # letters
_REWRITTEN = 0.3  # of a sentence: a rewritten one keeps this much of its words, in their order


@inner_kernel
def _aligned_shares(words: Records, aligned: Flags) -> tuple[float, float, float]:
    """The aligned share of a text and of its opening, and the share of its longest stretch that is not aligned."""
    letters = matched = opening = opening_matched = gap = longest_gap = 0
    for at in range(len(words)):
        length = signed(words[at].letters)
        if letters < OPENING and _OPENING_PARTS * at < len(words):
            opening, opening_matched = opening + length, opening_matched + length * aligned[at]
        letters, matched = letters + length, matched + length * aligned[at]
        gap = 0 if aligned[at] else gap + length
        longest_gap = max(longest_gap, gap)
    return matched / max(letters, 1), opening_matched / max(opening, 1), longest_gap / max(letters, 1)


@inner_kernel
def _spread(words: Records, aligned: Flags) -> float:
    """The share of a text's stretches, each a sentence long, of which a good part is aligned."""
    letters = matched = covered = total = 0
    for at in range(len(words)):
        letters, matched = letters + words[at].letters, matched + words[at].letters * aligned[at]
        if letters >= _SENTENCE or at == len(words) - 1:
            total, covered = total + letters, covered + letters * (matched >= _REWRITTEN * letters)
            letters = matched = 0
    return covered / max(total, 1)


@inner_kernel
def _measure_quotes(first: Records, second: Records, partners: NDArray[np.int32], pair: Any) -> None:
    aligned = quoted = unquoted = unquoted_aligned = 0
    for at in range(len(first)):
        length, is_unquoted = signed(first[at].letters), not first[at].flags & QUOTED
        unquoted += length * is_unquoted
        if partners[at] != UNMATCHED:
            both_unquoted = is_unquoted and not second[partners[at]].flags & QUOTED
            aligned, quoted = aligned + length, quoted + length * (not both_unquoted)
            unquoted_aligned += length * both_unquoted
    pair.quoted, pair.unquoted_aligned = quoted / max(aligned, 1), unquoted_aligned / unquoted if unquoted else 1


@inner_kernel
def measure_phrases(first: Records, aligned: Flags, pair: Any) -> None:
    """When only whole phrases have been aligned."""
    pair.in_phrases, _, pair.longest_gap = _aligned_shares(first, aligned)


@inner_kernel
def measure_coverage(first: Records, second: Records, aligned: Flags, alignment: Alignment, pair: Any) -> None:
    pair.aligned, pair.opening, _ = _aligned_shares(first, aligned)
    pair.aligned_of_longer, pair.opening_of_longer, _ = _aligned_shares(second, alignment.taken)
    pair.best_opening = max(pair.opening, pair.opening_of_longer)
    pair.spread, pair.spread_of_longer = _spread(first, aligned), _spread(second, alignment.taken)
    _measure_quotes(first, second, alignment.partners, pair)
