"""The folded tokens that both stores index, so that they match alike. A change here is a new store format.

A run of letters and digits is one token. A run of a script without spaces gives its first character, every pair, and
its last character: ABC is "A AB BC C". The pairs find any word inside the run, the ends join it to its neighbours in a
phrase, and every character starts some token, so a prefix finds it alone.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from onefold.dedup_core.text.folding import Folded, Kind, as_text, fold

SIGNS = "+#"  # the only punctuation that is searched, as in C++ and C#
_GAP, _WORD, _PAIRED, _SIGN = range(4)
_ROLES = np.array([_PAIRED if kind >= Kind.UNSPACED else _WORD if kind >= Kind.LETTER else _GAP for kind in Kind], "i1")


class Stream(NamedTuple):
    """A text's tokens, with a space before each, and for each character of them its place in the text."""

    tokens: str
    offsets: NDArray[np.intp]


class Term(NamedTuple):
    """Tokens that must stand in a row, in the title or in the text. With `prefix` there is one, and it may go on."""

    tokens: tuple[str, ...]
    prefix: bool = False


def index_tokens(text: str) -> str:
    """What a store indexes, splitting at runs of spaces and at nothing else."""
    folded = fold(text)
    roles = _roles(folded)
    if roles.max(initial=_GAP) <= _WORD:
        return as_text(np.where(roles, folded.codes, ord(" ")))
    return _spell(folded, roles)[0]


def stream(text: str) -> Stream:
    folded = fold(text)
    tokens, sources = _spell(folded, _roles(folded))
    return Stream(tokens, folded.offsets[sources])


def term(text: str) -> Term | None:
    """What finds this word or phrase; None if it has no letter or digit."""
    tokens = index_tokens(text).split()
    if not tokens:
        return None
    roles = _roles(fold(text))
    written = np.flatnonzero(roles)
    if len(written) == 1:
        return Term((tokens[0],), prefix=bool(roles[written[0]] == _PAIRED))
    # The document's run may begin before the query's, and end after it.
    opens, closes = ((roles[at : at + 2] == _PAIRED).all() for at in (written[0], written[-1] - 1))
    return Term(tuple(tokens[int(opens) : len(tokens) - int(closes)]))


def _roles(folded: Folded) -> NDArray[np.int8]:
    roles: NDArray[np.int8] = _ROLES.take(folded.kinds)
    codes = folded.codes
    signs = np.flatnonzero((codes == ord("+")) | (codes == ord("#")))
    if len(signs):
        signs = signs[(signs > 0) & (folded.kinds[signs - 1] == Kind.LETTER.value)]
        following = np.append(codes, 0)[signs + 1]
        doubled = signs[(codes[signs] == ord("+")) & (following == ord("+"))]
        sharp = signs[(codes[signs] == ord("#")) & (np.append(roles, _GAP)[signs + 1] != _WORD)]
        roles[np.concatenate([doubled, doubled + 1, sharp])] = _SIGN
    return roles


def _spell(folded: Folded, roles: NDArray[np.int8]) -> tuple[str, NDArray[np.int32]]:
    """The tokens, and for each of their characters the index of the folded character that it came from."""
    changes = np.ones(len(roles) + 1, bool)
    changes[1:-1] = roles[1:] != roles[:-1]
    written = roles != _GAP
    first = written & changes[:-1]
    pair = (roles == _PAIRED) & ~first
    last = pair & changes[1:]
    # A character writes itself; before that a space if it is first, or a space and its predecessor if it ends a pair;
    # after that, if it is last, a space and itself again.
    widths = written.view("i1") + first.view("i1") + 2 * (pair.view("i1") + last.view("i1"))
    starts = widths.cumsum(dtype=np.int32) - widths
    sources = np.arange(len(roles), dtype=np.int32).repeat(widths)
    sources[starts[pair] + 1] -= 1
    codes = folded.codes.take(sources)
    codes[starts[first | pair]] = codes[starts[last] + 3] = ord(" ")
    return as_text(codes), sources
