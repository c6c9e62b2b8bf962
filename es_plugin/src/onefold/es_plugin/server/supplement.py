"""Lets a server analyse a text once, and still match as the embedded store does.

The field `text` has the standard analyser. The supplement holds Onefold's tokens only for the stretches where that
gives others: accents, traditional characters, Thai, katakana, "it's", "3.5", C++. Each stretch includes `CONTEXT` units
on both sides, so any `CONTEXT + 1` units in a row are found whole in one field or the other.
"""

import numpy as np
from numpy.typing import NDArray

from onefold.dedup_core.jit import kernel
from onefold.dedup_core.text.folding import code_points
from onefold.es_plugin.query.analysis import Analysed, analyse
from onefold.es_plugin.server.standard_analyser import (
    ALONE,
    CONTEXT,
    DIFFERS,
    IN_WORD,
    JOINS,
    MARK,
    PUNCTUATION,
    character_flags,
)

_CUT = "\u01c2"  # stands between two stretches while they are analysed: a letter that folds to itself


def supplement(text: str) -> Analysed:
    """As `analyse`, of the stretches that the standard analyser reads otherwise. "_" stands for what is left out."""
    spans = _stretches(character_flags().take(code_points(text), mode="clip")).tolist()
    stretches = analyse(f" {_CUT} ".join([text[start:end] for start, end in spans]))
    return stretches._replace(tokens=stretches.tokens.replace(f" {_CUT} ", " _ "))


@kernel
def _stretches(flags: NDArray[np.uint8]) -> NDArray[np.int64]:
    """The start and end of each. They are found as first and last units; unit 0 is what precedes the first word."""
    starts = np.empty(len(flags) + 2, np.int64)  # of each unit
    spans = np.empty((len(flags), 2), np.int64)
    starts[0] = unit = count = 0
    for at in range(len(flags)):
        own, after_word = flags[at], at > 0 and flags[at - 1] & IN_WORD != 0
        if own & ALONE or (own & IN_WORD and not after_word):
            unit += 1
            starts[unit] = at
        inside_word = own == PUNCTUATION and after_word and at + 1 < len(flags) and flags[at + 1] & IN_WORD != 0
        if own & DIFFERS or inside_word or (own & MARK and at > 0 and not after_word):
            reach = CONTEXT + (own & JOINS != 0)
            first, last = unit - reach, unit + reach + (own & (IN_WORD | ALONE) == 0)  # a gap concerns both its sides
            while count and first <= spans[count - 1, 1] + 1:
                count -= 1
                first, last = min(first, spans[count, 0]), max(last, spans[count, 1])
            spans[count, 0], spans[count, 1] = first, last
            count += 1
    starts[unit + 1] = len(flags)
    for row in range(count):
        spans[row, 0], spans[row, 1] = starts[max(spans[row, 0], 0)], starts[min(spans[row, 1], unit) + 1]
    return spans[: count if unit else 0]
