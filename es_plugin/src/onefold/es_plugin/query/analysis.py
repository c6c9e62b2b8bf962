"""The folded tokens that both stores index, so that they match alike. A change here is a new store format.

A run of letters and digits is one token. A run of a script without spaces gives its first character, every pair, and
its last character: ABC is "A AB BC C". The pairs find any word inside the run, the ends join it to its neighbours in a
phrase, and every character starts some token, so a prefix finds it alone.
"""

from collections.abc import Iterator, Sequence
from secrets import token_hex
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from onefold.dedup_core.text.folding import Folded, Kind, as_text, fold

SIGNS = "+#"  # the only punctuation that is searched, as in C++ and C#
JOINERS = "-‐._"  # a word that has these inside, as Wi-Fi or Vue.js, is also found without them
LONGEST_WORD = 40  # characters; longer tokens are searched, but have no other forms and are never suggested

_GAP, _WORD, _PAIRED, _SIGN = range(4)
_ROLES = np.array([_PAIRED if kind >= Kind.UNSPACED else _WORD if kind >= Kind.LETTER else _GAP for kind in Kind], "i1")
_IS_JOINER = np.isin(np.arange(max(map(ord, JOINERS)) + 2), [*map(ord, JOINERS)])
_JOINT = "\x01"  # stands for a joiner inside a word
_NO_CHARACTERS = np.zeros(0, np.uint32)
_BETWEEN_TEXTS = token_hex(8)  # a word that no text has


class Analysed(NamedTuple):
    tokens: str  # as `index_tokens` gives them
    joined: list[str]  # the words that have joiners inside, without them
    words: list[str]  # the tokens of scripts with spaces
    length: int  # about the number of tokens
    characters: NDArray[np.uint32] = _NO_CHARACTERS  # the code points of those of scripts without spaces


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
    return _tokens(folded, _roles(folded))


def spaced_tokens(texts: Sequence[str]) -> list[str]:
    """Each text's tokens, with one space on each side of each. One pass over all is faster than a pass over each."""
    folded = fold(f" {_BETWEEN_TEXTS} ".join(texts))
    return [f"{tokens} " for tokens in _spelled(folded, _roles(folded))[0].split(f" {_BETWEEN_TEXTS}")]


def analyse(text: str) -> Analysed:
    if not text:
        return Analysed("", [], [], 0)
    folded = fold(text)
    roles = _roles(folded)
    marked = _spaced_words(folded, roles)
    spaced = marked.replace(_JOINT, " ")
    words, joined = spaced.split(), [word for word, _, _ in _joined(marked)]
    if roles.max(initial=_GAP) <= _WORD:
        return Analysed(spaced, joined, words, len(words))
    characters = folded.codes[roles == _PAIRED]
    return Analysed(_spell(folded, roles)[0], joined, words, len(words) + len(characters), characters)


def stream(text: str) -> Stream:
    folded = fold(text)
    tokens, sources = _spelled(folded, _roles(folded))
    return Stream(tokens, folded.offsets[sources])


def joined_words(text: str) -> list[tuple[str, int, int]]:
    """The words that have joiners inside, without them, each with its start and end in the text."""
    folded = fold(text)
    place = folded.offsets.item
    return [
        (word, place(start), place(end - 1) + 1) for word, start, end in _joined(_spaced_words(folded, _roles(folded)))
    ]


def is_word(token: str) -> bool:
    """Whether a token may have other forms and be misspelt: it is no number, code or pair of characters."""
    return 2 < len(token) <= LONGEST_WORD and (token.isalpha() or not any(map(str.isascii, token)))


def term(text: str) -> Term | None:
    """What finds this word or phrase; None if it has no letter or digit."""
    if text.isascii() and text.isalnum():
        return Term((text.lower(),))
    folded = fold(text)
    roles = _roles(folded)
    tokens = _tokens(folded, roles).split()
    if not tokens or _PAIRED not in roles:
        return Term(tuple(tokens)) if tokens else None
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


def _tokens(folded: Folded, roles: NDArray[np.int8]) -> str:
    if roles.max(initial=_GAP) <= _WORD:
        return as_text(np.where(roles, folded.codes, ord(" ")))
    return _spell(folded, roles)[0]


def _spaced_words(folded: Folded, roles: NDArray[np.int8]) -> str:
    """The folded text with all but the words of spaced scripts blanked, and `_JOINT` for each joiner inside one."""
    in_word, is_letter = roles == _WORD, folded.kinds == Kind.LETTER.value
    codes = np.where(in_word, folded.codes, ord(" "))
    joiners = np.flatnonzero(_IS_JOINER.take(folded.codes[1:-1], mode="clip"))
    # Between digits it is a decimal point or a range: 3.5 is not 35.
    inside = in_word[joiners] & in_word[joiners + 2] & (is_letter[joiners] | is_letter[joiners + 2])
    codes[joiners[inside] + 1] = ord(_JOINT)
    return as_text(codes)


def _joined(marked: str) -> Iterator[tuple[str, int, int]]:
    end = 0
    while (joint := marked.find(_JOINT, end)) >= 0:
        start, end = marked.rfind(" ", end, joint) + 1, marked.find(" ", joint)
        end = len(marked) if end < 0 else end
        if end - start <= LONGEST_WORD:
            yield marked[start:end].replace(_JOINT, ""), start, end


def _spelled(folded: Folded, roles: NDArray[np.int8]) -> tuple[str, NDArray[np.int32]]:
    return _spell(folded, roles) if roles.max(initial=_GAP) > _WORD else _spell_words(folded, roles)


def _spell_words(folded: Folded, roles: NDArray[np.int8]) -> tuple[str, NDArray[np.int32]]:
    """What `_spell` gives for a text that has only words, in a third of the time."""
    kept = np.ones(len(roles) + 1, bool)  # each letter, and the place before it
    kept[1:] = roles != _GAP
    kept[0] = False
    kept[:-1] |= roles != _GAP
    places = np.flatnonzero(kept).astype(np.int32) - 1
    codes = np.where(roles, folded.codes, ord(" ")).take(places)
    codes[:1] = ord(" ")
    return as_text(codes), places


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
