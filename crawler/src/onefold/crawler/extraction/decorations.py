"""Finds what a generator adds to content that is not text to a reader: line numbers, and the sign of a permalink."""

import numpy as np
from numpy.typing import NDArray

from onefold.crawler.extraction.elements import Elements, character_at
from onefold.crawler.extraction.roles import ROLE, has_any
from onefold.crawler.extraction.words import INVISIBLE, KINDS, LAST_CODE, SPACE, Codes, Integers, Mask
from onefold.dedup_core.jit import lean_kernel

COLUMN_NUMBERS = 3  # so many rising numbers in a table's <pre> are line numbers, whatever its name

_PERMALINK_SIGNS = tuple(map(ord, "¶§#◆🔗⚓\uf0c1"))  # searching an array would load much more of numba
_ZERO, _NINE = map(ord, "09")


def decorations(elements: Elements, own_roles: Integers, roles: Integers) -> Mask:
    """Which elements are such. `roles` include the inherited ones."""
    is_named = has_any(own_roles, "line_number") | (has_any(own_roles, "line") & has_any(own_roles, "number"))
    is_column = (own_roles & ROLE["preformatted"] != 0) & has_any(roles, "cell")
    is_link = has_any(own_roles, "link") & ~has_any(roles, "code")
    found = np.flatnonzero(is_named | is_column | is_link)
    signs, numbers = counts = np.zeros((2, len(found)), np.int64)
    _contents(elements.codes, elements.runs, elements.starts[found], elements.ends[found], KINDS, counts)
    is_decoration = np.zeros(len(elements), np.bool_)
    is_decoration[found] = (is_link[found] & (signs == 1)) | (is_named[found] & (numbers > 0))
    is_decoration[found] |= is_column[found] & (numbers >= COLUMN_NUMBERS)
    return is_decoration


@lean_kernel
def _contents(
    html: Codes, runs: Integers, starts: Integers, ends: Integers, kinds: NDArray[np.uint8], counts: Integers
) -> None:
    """For each span, how many signs it has, and how many numbers that count up by one. Both 0 if it has other text."""
    run = 0
    for span in range(len(starts)):
        while run < len(runs) and runs[run, 1] < starts[span]:
            run += 1
        inner, previous, is_other = run, -1, False
        while inner < len(runs) and runs[inner, 1] < ends[span] and not is_other:
            at, end, number = runs[inner, 1], runs[inner, 2], -1
            while at <= end and not is_other:
                code, at = character_at(html, at) if at < end else (0, at + 1)  # a run ends as if in white space
                if _ZERO <= code <= _NINE:
                    number = 10 * max(number, 0) + int(code) - _ZERO
                elif kinds[min(code, LAST_CODE)] not in (SPACE, INVISIBLE):
                    counts[0, span] += 1
                    is_other = code not in _PERMALINK_SIGNS or number >= 0
                elif number >= 0:
                    counts[1, span] += 1
                    is_other, previous, number = previous >= 0 and number != previous + 1, number, -1
            inner += 1
        if is_other or counts[0, span] * counts[1, span]:
            counts[0, span] = counts[1, span] = 0
