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


@inner_kernel
def _aligned_shares(words: Records, aligned: Flags) -> tuple[float, float]:
    """The aligned share of a text, and of its opening."""
    letters = matched = opening = opening_matched = 0
    for at in range(len(words)):
        length = signed(words[at].letters)
        if letters < OPENING and _OPENING_PARTS * at < len(words):
            opening, opening_matched = opening + length, opening_matched + length * aligned[at]
        letters, matched = letters + length, matched + length * aligned[at]
    return matched / max(letters, 1), opening_matched / max(opening, 1)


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
def measure_coverage(first: Records, second: Records, aligned: Flags, alignment: Alignment, pair: Any) -> None:
    pair.aligned, pair.opening = _aligned_shares(first, aligned)
    pair.aligned_of_longer, pair.opening_of_longer = _aligned_shares(second, alignment.taken)
    _measure_quotes(first, second, alignment.partners, pair)
