"""The punctuation that changes a word's meaning, and so survives folding: as in "-5", "1.5", "C++" and "C#"."""

import numpy as np
from numpy.typing import NDArray

from onefold.dedup_core.jit import inner_kernel

SIGNS = ".,．٫-−–－+#"  # the characters to ask `sign_at` about
POINT, MINUS, _PLUS, _SHARP = map(ord, ".-+#")
_COMMA, _WIDE_POINT, _ARABIC_POINT, _SPACE, _BRACKET = map(ord, ",．٫ (")
_ZERO, _NINE, _A, _Z = map(ord, "09az")
_THOUSANDS = 3  # digits after a separator that only groups them

Codes = NDArray[np.uint32]


@inner_kernel
def _folded(codes: Codes, at: int, folds: Codes) -> int:
    return np.int64(folds[min(codes[at], len(folds) - 1), 0]) if 0 <= at < len(codes) else _SPACE  # type: ignore[return-value]


@inner_kernel
def sign_at(codes: Codes, at: int, folds: Codes) -> int:
    """The sign that one of `SIGNS` stands for at this place of a text, or 0 if it is mere punctuation."""
    code, before, after = codes[at], _folded(codes, at - 1, folds), _folded(codes, at + 1, folds)
    if code in (_PLUS, _SHARP):
        ends_word = (_A <= before <= _Z or before == _PLUS) and not (_A <= after <= _Z or _ZERO <= after <= _NINE)
        return (_PLUS if code == _PLUS else _SHARP) * ends_word
    if not _ZERO <= after <= _NINE:
        return 0
    if code not in (POINT, _COMMA, _WIDE_POINT, _ARABIC_POINT):
        return MINUS * (before <= _SPACE or before == _BRACKET)
    digits = 1
    while digits <= _THOUSANDS and _ZERO <= _folded(codes, at + 1 + digits, folds) <= _NINE:
        digits += 1
    return POINT * (_ZERO <= before <= _NINE and digits != _THOUSANDS)
