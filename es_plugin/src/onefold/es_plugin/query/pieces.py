"""Cuts a typed word into the pieces that are matched one by one when not every word is needed."""

import re
from collections.abc import Iterator
from itertools import groupby, pairwise
from typing import NamedTuple

from onefold.dedup_core.text.folding import Kind, fold
from onefold.es_plugin.query.analysis import JOINERS, Term, analyse, is_word, term, terms
from onefold.es_plugin.query.parser import Part

LETTERS_IN_A_PIECE = 3  # of Thai or kana, where a pair of letters is in almost every text
LETTERS_IN_A_WORD = 6  # of those scripts, roughly
LONGEST_COMPOUND = 3  # words; a longer run without spaces is a sentence

_PUNCTUATION = f"{JOINERS}'’,:;!?¿¡()[]{{}}،؟।"
_APOSTROPHE = re.compile("['’]")
_HIRAGANA = range(0x3041, 0x30A0)
_SEPARATOR = re.compile(rf"(?<![0-9])[^\w\s{re.escape(JOINERS)}'’+#\u0300-\u1fff]+|[，。、；！？]+")


class Piece(NamedTuple):
    typed: str
    term: Term
    joined: tuple[str, ...] = ()  # the tokens that it is part of when written without its hyphen, dot or space
    run: str = ""  # the run of an unspaced script that it is a stretch of
    words: float = 1.0  # how many words it stands for
    overlaps: bool = False  # whether other pieces cover it: it is scored, but not needed when every word is
    filler: bool = False  # whether it is likely to be grammar, as Japanese endings are
    unmarked: bool = False  # whether it only helps to rank, since its whole word is searched too
    whole: "Piece | None" = None  # what was typed between two spaces, if that was cut but is as short as a word


def pieces_of(part: Part) -> list[Piece]:
    if len(part.term.tokens) == 1 and len(part.term.tokens[0]) > 2:  # no token of an unspaced script is so long
        return [Piece(part.typed.strip(_PUNCTUATION), part.term)]
    return [piece for chunk in _SEPARATOR.split(part.typed) for piece in _pieces_of_chunk(chunk)]


def _pieces_of_chunk(typed: str) -> list[Piece]:
    pieces = list(_by_script(typed))
    if not any(piece.run for piece in pieces):
        return pieces
    if len(typed) > 1 and all(piece.filler for piece in pieces):  # hiragana that stand alone are a word
        pieces = [piece._replace(filler=False) for piece in pieces]
    if len(pieces) == 1 or sum(piece.words for piece in pieces) > LONGEST_COMPOUND or not (found := term(typed)):
        return pieces
    return [piece._replace(whole=Piece(typed.strip(_PUNCTUATION), found)) for piece in pieces]


def _by_script(typed: str) -> Iterator[Piece]:
    codes, kinds, offsets = (column.tolist() for column in fold(typed))

    def script(at: int) -> tuple[int, bool]:
        return max(kinds[at], Kind.DIGIT), codes[at] in _HIRAGANA

    for (kind, hiragana), run in groupby(range(len(codes)), script):
        places = list(run)
        # Marks that folding dropped stay with the character before them.
        bounds = [*(offsets[at] for at in places), offsets[places[-1] + 1] if places[-1] + 1 < len(codes) else None]
        characters = [typed[start:end] for start, end in pairwise(bounds)]
        if kind == Kind.WIDE:
            yield from _overlapping(characters, 2, 2, filler=False)
        elif kind == Kind.UNSPACED:
            yield from _overlapping(characters, LETTERS_IN_A_PIECE, LETTERS_IN_A_WORD, filler=hiragana)
        else:
            yield from _spaced("".join(characters))


def _overlapping(characters: list[str], size: int, in_a_word: int, *, filler: bool) -> Iterator[Piece]:
    """Nothing says where the words of an unspaced script end, so each stretch of `size` characters is a piece."""
    last = max(len(characters) - size, 0)
    stretches = ["".join(characters[at : at + size]) for at in range(last + 1)]
    for at, (typed, found) in enumerate(zip(stretches, terms(stretches), strict=True)):
        if found:
            overlaps = bool(at % size) and at != last
            words = 0 if overlaps else size / in_a_word
            yield Piece(typed, found, run="".join(characters), words=words, overlaps=overlaps, filler=filler)


def _spaced(typed: str) -> Iterator[Piece]:
    if not (whole := term(typed)):
        return
    typed = typed.strip(_PUNCTUATION)
    joined = tuple(analyse(typed).joined[:1])
    words = [token for token in whole.tokens if is_word(token)]
    if len(whole.tokens) == 1:
        yield Piece(typed, whole)
    elif len(words) == len(whole.tokens):  # boundary-layer
        yield from (Piece(word, Term((word,)), joined) for word in words)
    elif _APOSTROPHE.search(typed) and words and not joined:  # owner's, l'homme
        yield Piece(typed, Term((max(whole.tokens, key=len),)), ("".join(whole.tokens),))
    else:  # e-mail, c++, 3.5, it's
        yield Piece(typed, whole, joined)
