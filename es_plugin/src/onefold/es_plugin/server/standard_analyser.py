"""Where a server's standard analyser gives Onefold's own tokens, and where it does not.

For most words it gives the same token, and for Han characters and hiragana a token each, so that a pair of them is a
phrase of two. A unit is a word, or one character of a script without spaces.
"""

from collections.abc import Sequence
from functools import cache, lru_cache
from unicodedata import ucd_3_2_0  # the same in every Python, and known to every server

import numpy as np
from numpy.typing import NDArray

from onefold.dedup_core.text.folding import Kind, as_text, table
from onefold.es_plugin.query.analysis import SIGNS

CONTEXT = 2  # a longer phrase is checked three units at a time: with two, "of the" would bridge unrelated passages

# What a character is, and whether the standard analyser treats it otherwise than Onefold does.
PUNCTUATION, IN_WORD, ALONE, JOINS, MARK, DIFFERS = 1, 2, 4, 8, 16, 32
_ALPHABETS_END = 0x0E00  # from Latin to Sinhala; Thai comes next
_SPLIT_BY_THE_SERVER = (0x3041, 0x3096), (0x4E00, 0x9FA5)  # hiragana, and the Han characters in everyday use
_JOINED_BY_THE_SERVER = (0x3005, 0x3007), (0xAC00, 0xD7A3)  # Hangul and 々 form one word with letters beside them
_SEPARATORS = (0, 0x0250), (0x060C, 0x061F), (0x06D4, 0x06D4), (0x0964, 0x0965), (0x2000, 0x203A), (0x3000, 0x301F)
_WIDE_SEPARATORS = 0xFF01, 0xFF64
_JOINING = "_\u202f\uff3f"  # the server never ends a word at these
_REMEMBERED_CHARACTERS = 10_000  # more than a language has in everyday use


def standard_tokens(tokens: Sequence[str]) -> list[str] | None:
    """The standard analyser's tokens for a text that has these of Onefold's, or None if it would differ."""
    return _units(tokens) if all(map(_is_read_alike, "".join(tokens))) else None


def windows(tokens: Sequence[str]) -> list[Sequence[str]]:
    """A phrase as overlapping parts, each of which a document has in one field if it has the phrase."""
    found: list[Sequence[str]] = []
    end = 0
    for start in range(len(tokens)):
        reached = end
        while end < len(tokens) and len(_units(tokens[start : end + 1])) <= CONTEXT + 1:
            end += 1
        if end > reached:
            found.append(tokens[start:end])
    return found


@lru_cache(_REMEMBERED_CHARACTERS)
def _is_read_alike(character: str) -> bool:
    flags = int(character_flags().take(ord(character), mode="clip"))
    return bool(flags) and not flags & (PUNCTUATION | DIFFERS)


def _units(tokens: Sequence[str]) -> list[str]:
    """The tokens "A AB BC C" of a run without spaces are the units A, B and C."""
    flags = character_flags()
    pairs = [len(token) == 2 and flags[min(ord(token[0]), len(flags) - 1)] & ALONE for token in tokens]
    units: list[str] = []
    for place, token in enumerate(tokens):
        after_pair, before_pair = place > 0 and pairs[place - 1], place + 1 < len(tokens) and pairs[place + 1]
        if pairs[place]:
            units += token[1:] if after_pair else token
        elif not (after_pair or before_pair):
            units.append(token)
    return units


@cache
def character_flags() -> NDArray[np.uint8]:
    """By code point. A character differs unless it is known not to."""
    folds, kinds = table()
    spaced = np.isin(kinds, (Kind.IGNORED, Kind.LETTER, Kind.DIGIT))
    flags = np.select([kinds >= Kind.UNSPACED, spaced], [ALONE, IN_WORD], 0).astype(np.uint8) | np.uint8(DIFFERS)
    for low, high in _SPLIT_BY_THE_SERVER:
        codes = np.arange(low, high + 1)
        flags[codes[(folds[codes, 0] == codes) & (folds[codes, 1] == 0)]] = ALONE
    for low, high in _JOINED_BY_THE_SERVER:
        flags[low : high + 1] |= JOINS
    for code, folded in enumerate(as_text(folds[:_ALPHABETS_END, 0].copy())):
        character, category = chr(code), ucd_3_2_0.category(folded)
        letter = kinds[code] == Kind.LETTER and category in ("Lu", "Ll", "Lo", "Mn", "Mc")
        lowered = folded == character.lower() and not folds[code, 1] and ord(folded) < _ALPHABETS_END
        if lowered and ucd_3_2_0.category(character) != "Cn" and (letter or kinds[code] == Kind.DIGIT):
            flags[code] = IN_WORD | (MARK if category[0] == "M" else 0)
    for low, high in *_SEPARATORS, _WIDE_SEPARATORS:
        for code in range(low, high + 1):
            if chr(code) in _JOINING or chr(folds[code, 0]) in SIGNS:
                continue
            if kinds[code] == Kind.SPACE:
                flags[code] = 0
            # Other symbols may be emoji, which the server takes for words.
            elif kinds[code] == Kind.PUNCTUATION and ucd_3_2_0.category(chr(code)).startswith(("P", "Sm", "Sc")):
                flags[code] = PUNCTUATION
    return flags
