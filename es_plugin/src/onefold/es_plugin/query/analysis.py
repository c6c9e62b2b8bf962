"""The folded tokens that both stores index, so that they match alike. A change here is a new store format.

A run of letters and digits is one token. A run of a script without spaces gives its first character, every pair, and
its last character: ABC is "A AB BC C". The pairs find any word inside the run, the ends join it to its neighbours in a
phrase, and every character starts some token, so a prefix finds it alone.
"""

import re
from collections.abc import Iterator, Sequence
from itertools import accumulate, pairwise
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from onefold.dedup_core.text.folding import Folded, Kind, as_text, fold

SIGNS = "+#"  # the only punctuation that is searched, as in C++ and C#
JOINERS = "-‐._"  # a word that has these inside, as Wi-Fi or Vue.js, is also found without them
LONGEST_WORD = 40  # characters; longer tokens are searched, but have no other forms and are never suggested

_GAP, _WORD, _PAIRED, _SIGN = range(4)
_ROLES = np.array([_PAIRED if kind >= Kind.UNSPACED else _WORD if kind >= Kind.LETTER else _GAP for kind in Kind], "i1")
_JOINT = "\x01"  # stands for a joiner inside a word
_JOINER_INSIDE = re.compile(rf"[{JOINERS}]\w")
_NO_CHARACTERS = np.zeros(0, np.uint32)


class Analysed(NamedTuple):
    tokens: str  # those of `index_tokens`, with one space or more between them
    joined: list[str]  # the words that have joiners inside, without them
    spaced: str  # only the tokens of scripts with spaces
    length: int  # about the number of tokens
    characters: NDArray[np.uint32] = _NO_CHARACTERS  # the code points of those of scripts without spaces

    @property
    def words(self) -> list[str]:
        return self.spaced.split()


class Stream(NamedTuple):
    """A text with its tokens."""

    text: str
    tokens: str  # with one space on each side of each
    offsets: NDArray[np.intp]  # for each letter of the tokens, its place in the text


class Term(NamedTuple):
    """Tokens that must stand in a row, in the title or in the text. With `prefix` there is one, and it may go on."""

    tokens: tuple[str, ...]
    prefix: bool = False


def index_tokens(text: str) -> str:
    """What a store indexes, splitting at spaces and at nothing else."""
    folded = fold(text)
    return _spell(folded, _roles(folded))[0]


def spaced_tokens(texts: Sequence[str]) -> list[str]:
    """Each text's tokens, with one space on each side of each."""
    folded, bounds = _fold_together(texts)
    tokens, sources = _spell(folded, _roles(folded))
    return [f"{tokens[part]} " for part in _slices(sources.searchsorted(bounds - 1))]


def streams(texts: Sequence[str]) -> list[Stream]:
    folded, bounds = _fold_together(texts)
    tokens, sources = _spell(folded, _roles(folded))
    offsets, parts = folded.offsets.take(sources), _slices(sources.searchsorted(bounds - 1))
    return [
        Stream(text, f"{tokens[part]} ", offsets[part] - start)
        for text, part, start in zip(texts, parts, _starts(texts), strict=False)
    ]


def stream(text: str) -> Stream:
    folded = fold(text)
    tokens, sources = _spell(folded, _roles(folded))
    return Stream(text, f"{tokens} ", folded.offsets.take(sources))


def analyse(text: str) -> Analysed:
    return analyse_all([text])[0]


def analyse_all(texts: Sequence[str]) -> list[Analysed]:
    if not any(texts):
        return [Analysed("", [], "", 0)] * len(texts)
    folded, bounds = _fold_together(texts)
    roles = _roles(folded)
    marked = _spaced_words(folded, roles)
    spaced = tokens = marked.replace(_JOINT, " ")
    token_bounds = bounds
    if roles.max(initial=_GAP) > _WORD:
        tokens, sources = _spell(folded, roles)
        token_bounds = sources.searchsorted(bounds - 1)
    paired, in_word = np.flatnonzero(roles == _PAIRED), roles == _WORD
    word_starts = np.flatnonzero(in_word & np.diff(in_word, prepend=False))
    paired_bounds, characters = paired.searchsorted(bounds), folded.codes.take(paired)
    lengths = np.diff(word_starts.searchsorted(bounds) + paired_bounds).tolist()
    parts = zip(_slices(bounds), _slices(token_bounds), _slices(paired_bounds), lengths, strict=True)
    return [
        Analysed(
            tokens[its_tokens].strip(),
            [word for word, _, _ in _joined(marked[part])],
            spaced[part],
            length,
            characters[its_characters],
        )
        for part, its_tokens, its_characters, length in parts
    ]


def joined_words(text: str) -> list[tuple[str, int, int]]:
    """The words that have joiners inside, without them, each with its start and end in the text."""
    if text.isascii() and not _JOINER_INSIDE.search(text):
        return []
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
    return Term((text.lower(),)) if text.isascii() and text.isalnum() else terms([text])[0]


def terms(texts: Sequence[str]) -> list[Term | None]:
    folded, bounds = _fold_together(texts)
    tokens, sources = _spell(folded, roles := _roles(folded))
    parts = zip(_slices(sources.searchsorted(bounds - 1)), _slices(bounds), strict=True)
    return [_term(tokens[spelled].split(), roles[part].tobytes().strip(bytes([_GAP]))) for spelled, part in parts]


def _term(tokens: list[str], roles: bytes) -> Term | None:
    # The document's run may begin before the query's, and end after it.
    pair = bytes([_PAIRED] * 2)
    tokens = tokens[roles.startswith(pair) : len(tokens) - roles.endswith(pair)]
    return Term(tuple(tokens), prefix=roles == bytes([_PAIRED])) if tokens else None


def _fold_together(texts: Sequence[str]) -> tuple[Folded, NDArray[np.intp]]:
    """Also gives the bounds between the folded texts. One pass over all is faster than a pass over each."""
    folded = fold(" ".join([*texts, ""]))
    return folded, folded.offsets.searchsorted(_starts(texts))


def _starts(texts: Sequence[str]) -> list[int]:
    return list(accumulate((len(text) + 1 for text in texts), initial=0))


def _slices(bounds: NDArray[np.intp]) -> list[slice]:
    return [slice(start, end) for start, end in pairwise(bounds.tolist())]


def _roles(folded: Folded) -> NDArray[np.int8]:
    roles: NDArray[np.int8] = _ROLES.take(folded.kinds)
    codes = folded.codes
    signs = ((codes[1:] == ord("+")) | (codes[1:] == ord("#"))).nonzero()[0] + 1
    if len(signs) and len(signs := signs[folded.kinds[signs - 1] == Kind.LETTER.value]):
        following = np.append(codes, 0)[signs + 1]
        doubled = signs[(codes[signs] == ord("+")) & (following == ord("+"))]
        sharp = signs[(codes[signs] == ord("#")) & (np.append(roles, _GAP)[signs + 1] != _WORD)]
        roles[np.concatenate([doubled, doubled + 1, sharp])] = _SIGN
    return roles


def _spaced_words(folded: Folded, roles: NDArray[np.int8]) -> str:
    """The folded text with all but the words of spaced scripts blanked, and `_JOINT` for each joiner inside one."""
    in_word = roles == _WORD
    codes = np.maximum(folded.codes * in_word, ord(" "))
    joiners = 1 + np.flatnonzero(np.logical_or.reduce([folded.codes[1:-1] == ord(joiner) for joiner in JOINERS]))
    joiners = joiners[in_word[joiners - 1] & in_word[joiners + 1]]
    # Between digits it is a decimal point or a range: 3.5 is not 35.
    beside_letter = (folded.kinds[joiners - 1] == Kind.LETTER.value) | (folded.kinds[joiners + 1] == Kind.LETTER.value)
    codes[joiners[beside_letter]] = ord(_JOINT)
    return as_text(codes)


def _joined(marked: str) -> Iterator[tuple[str, int, int]]:
    end = 0
    while (joint := marked.find(_JOINT, end)) >= 0:
        start, end = marked.rfind(" ", end, joint) + 1, marked.find(" ", joint)
        end = len(marked) if end < 0 else end
        if end - start <= LONGEST_WORD:
            yield marked[start:end].replace(_JOINT, ""), start, end


def _spell(folded: Folded, roles: NDArray[np.int8]) -> tuple[str, NDArray[np.intp]]:
    """The tokens, and for each of their characters the index of the folded character that it came from.

    Where there are only words, the gap before each is its space. Otherwise each character has four cells: a space,
    kept if it begins a run, itself, and both again if it is paired. So the run ABC gives " A A", "B B" and "C C".
    """
    written = roles != _GAP
    if roles.max(initial=_GAP) <= _WORD:
        cells, kept = np.zeros(len(roles) + 1, np.uint32), np.zeros(len(roles) + 1, bool)
        cells[1:], kept[1:] = folded.codes * written, written
        kept[:-1] |= written
        places = kept.nonzero()[0]
        return as_text(np.maximum(cells.take(places), ord(" "))), places - 1
    changes = np.ones(len(roles) + 1, bool)
    changes[1:-1] = roles[1:] != roles[:-1]
    cells, kept = np.full((len(roles), 4), ord(" "), np.uint32), np.empty((len(roles), 4), bool)
    kept[:, 0], kept[:, 1] = written & changes[:-1], written
    kept[:, 2] = kept[:, 3] = (roles == _PAIRED) & ~(changes[:-1] & changes[1:])
    cells[:, 1] = cells[:, 3] = folded.codes
    places = kept.ravel().nonzero()[0]
    return as_text(cells.take(places)), places >> 2
