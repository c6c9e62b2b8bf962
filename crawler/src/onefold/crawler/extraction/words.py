"""Kinds of character, and the hashes of words, for text that is held as an array of code points."""

from collections.abc import Iterable
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from onefold.dedup_core.jit import kernel, lean_kernel

Codes = NDArray[np.uint32]
Integers = NDArray[np.int64]
Floats = NDArray[np.float64]
Mask = NDArray[np.bool_]

# Letters come first, so that `kind <= SYLLABLE` means a letter or digit.
LETTER, CAPITAL, DIGIT, UNSPACED, IDEOGRAPH, SYLLABLE, SPACE, INVISIBLE, STOP, COMMA, CURRENCY, SYMBOL = range(12)
# How many Latin letters a character is worth, so that a paragraph has about the same size in every script.
WIDTHS = np.array([1, 1, 1, 1, 3, 2, 1, 0, 1, 1, 1, 1])
HASH_BITS = 20  # of a word's hash: tables of all words stay small, and few of a page's words collide
LAST_CODE = 0xFFFF  # rarer characters are mostly emoji, and count as this symbol

_RANGES = {
    SYMBOL: [(0, 0xBF), (0x2000, 0x303F), (0xE000, 0xF8FF), (0xFE00, 0xFE6F), (0xFF00, 0xFF20), (0xFFE0, LAST_CODE)],
    LETTER: [(0x61, 0x7A)],
    CAPITAL: [(0x41, 0x5A), (0xC0, 0xD6), (0x391, 0x3A9), (0x400, 0x42F)],
    DIGIT: [(0x30, 0x39), (0x660, 0x669), (0x6F0, 0x6F9), (0xFF10, 0xFF19)],
    UNSPACED: [(0xE00, 0xEFF), (0x1000, 0x109F), (0x1780, 0x17FF)],  # Thai, Lao, Burmese, Khmer
    IDEOGRAPH: [(0x3040, 0x30FF), (0x3400, 0x9FFF), (0xF900, 0xFAFF)],  # with kana
    SYLLABLE: [(0xAC00, 0xD7AF)],  # Hangul
    SPACE: [(0, 0x20), (0x7F, 0xA0), (0x2000, 0x200A), (0x2028, 0x2029), (0x202F, 0x202F), (0x3000, 0x3000)],
    CURRENCY: [(0xA2, 0xA5), (0x20A0, 0x20BF), (0xFFE0, 0xFFE1), (0xFFE5, 0xFFE6)],
}
_CHARACTERS = {
    INVISIBLE: "\xad\u200b\u2060\ufeff",
    STOP: ".!?。！？।؟۔։።",
    COMMA: ",;:，、；：،",
    CURRENCY: "$฿",
}


def _kinds() -> NDArray[np.uint8]:
    kinds = np.full(LAST_CODE + 1, LETTER, np.uint8)
    for kind, ranges in _RANGES.items():
        for first, last in ranges:
            kinds[first : last + 1] = kind
    for kind, characters in _CHARACTERS.items():
        kinds[list(map(ord, characters))] = kind
    return kinds


KINDS = _kinds()


class Words(NamedTuple):
    """The words of several spans of text, in order."""

    hashes: Integers
    spans: Integers  # which span each word is in


def codes_of(text: str) -> Codes:
    return np.frombuffer(bytearray(text.encode("utf-32-le", "replace")), np.uint32)


def words_in(codes: Codes, starts: Integers, ends: Integers, *, names: bool = False) -> Words:
    """Each character of an unspaced script is a word. In `names`, a capital begins a word and digits are dropped."""
    return Words(*_words(codes, np.ascontiguousarray(starts), np.ascontiguousarray(ends), names, KINDS))


def hashes_of(text: str) -> Integers:
    return words_in(codes_of(text), np.array([0]), np.array([len(text)])).hashes


def name_hash(name: Iterable[str]) -> int:
    """What the kernels get for a lower-case name, without loading one."""
    value = 0
    for character in name:
        value = mixed.py_func(value, ord(character))  # type: ignore[attr-defined]
    return value


@lean_kernel
def mixed(value: int, code: int) -> int:
    """One step of a hash whose highest bits are its best."""
    return ((value ^ code) * 0x5BD1E995 + (value >> 15)) & 0xFFFFFFFF


@kernel
def _words(
    codes: Codes, starts: Integers, ends: Integers, names: bool, kinds: NDArray[np.uint8]
) -> tuple[Integers, Integers]:
    room = 0
    for span in range(len(starts)):
        room += ends[span] - starts[span]
    hashes, spans, count = np.empty(room, np.int64), np.empty(room, np.int64), 0
    for span in range(len(starts)):
        value, before = 0, SPACE
        for at in range(starts[span], ends[span] + 1):
            code = codes[at] if at < ends[span] else 0
            kind = kinds[min(code, LAST_CODE)]
            if names and kind == DIGIT:
                kind = SPACE
            begins = kind in (UNSPACED, IDEOGRAPH) or (names and kind == CAPITAL and before == LETTER)
            if before <= SYLLABLE and (kind > SYLLABLE or begins or before in (UNSPACED, IDEOGRAPH)):
                hashes[count], spans[count] = value >> (32 - HASH_BITS), span
                count, value = count + 1, 0
            if kind <= SYLLABLE:
                value = mixed(value, code + 32 if kind == CAPITAL else code)
            before = kind
    return hashes[:count], spans[:count]
