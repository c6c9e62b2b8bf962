"""Cuts texts into hashed words, and indexes each text's words, so that two texts can be aligned.

In scripts without spaces, and in Korean, each character is a word.
"""

from collections.abc import Sequence
from functools import cache
from typing import Any, NamedTuple

import numpy as np
from numpy import uint32 as u32
from numpy import uint64 as u64
from numpy.typing import NDArray

from onefold.dedup_core.hashing import MIX
from onefold.dedup_core.jit import inner_kernel, lean_kernel, signed
from onefold.dedup_core.text.folding import (
    LATER_PIECES,
    TABLE_SIZE,
    WIDE_LETTERS,
    Kind,
    capitals,
    code_points,
    composed,
    table,
)
from onefold.dedup_core.text.signs import MINUS, SIGNS, Codes, sign_at

Records = NDArray[Any]

WORD = np.dtype(
    [
        ("spelling", "u8"),  # a bit for each pair of adjacent letters: a mistyped word keeps most of them
        ("hash", "u4"),
        ("value", "u4"),  # the sum of hashes of its groups of digits, whatever stands between them
        ("term", "u4"),  # the word; without spaces, a hash of the few characters from here that would make one
        ("phrase", "u4"),  # a hash of the words from here that make `PHRASE_LETTERS`; 0 at the text's end
        ("next_phrase", "i4"),  # the next word that begins the same phrase, or NOWHERE
        ("next_use", "i4"),  # the next word with the same term, or NOWHERE
        ("start", "i4"),  # in the text
        ("end", "i4"),
        ("count", "u2"),  # how often the text has the term
        ("letters", "u1"),  # a Han character counts three
        ("flags", "u1"),
        ("set_off", "u1"),  # from the word before: 0 if by no more than spaces, BY_PUNCTUATION or BY_LINE
    ],
    align=True,
)
SLOT = np.dtype([("key", "u4"), ("first", "i4")])  # a term or a phrase, and the first word that has it
FIGURE, CAPITAL, CASELESS, UNSPACED, QUOTED, NUMERAL = (1 << bit for bit in range(6))
JOINED = 1 << 6  # a hyphen or an underscore ties it to the next word
CODED = 1 << 7  # it is spelled as programs and models are named: "set_mode", "setMode", "T700"
_LETTER, _SIGN, _IGNORED, _LOWER_CASE = (1 << bit for bit in range(8, 12))  # of characters only
BY_PUNCTUATION, BY_LINE = 1, 2
NOWHERE = -1
PHRASE_LETTERS = 12  # rarely shared by chance, yet found between the edits of a rewritten text
_TERM_LETTERS = 4  # two Han characters, or four of Thai or kana
_LETTERS_SHIFT = 12
# Most slots stay empty, above all a title's, so that a look-up seldom takes a second step, which is hard to predict.
_SLOTS_FOR_EACH_WORD, _SLOTS_FOR_EACH_TEXT = 8, 256
_NEW_LINE, _QUOTE, _SPACE, _ZERO, _HYPHEN, _UNDERSCORE = map(ord, "\n> 0-_")
_CASELESS = slice(0x0590, 0x1E00)  # from Hebrew and Arabic through the Indic scripts
_HAN_NUMERALS = "〇零一二两三四五六七八九十百千"


class Texts(NamedTuple):
    """Text i has `words[bounds[i]:bounds[i + 1]]`. `text_at` gives them with their index."""

    words: Records
    slots: Records
    bounds: NDArray[np.int64]


@cache
def _classes() -> NDArray[np.uint16]:
    """For each character, the flags that it gives its word, and above them its weight in letters."""
    folds, kinds = table()
    letter, unspaced = _LETTER | 1 << _LETTERS_SHIFT, _LETTER | UNSPACED | CASELESS
    of_kind = np.zeros(len(Kind), np.uint16)
    of_kind[[Kind.IGNORED, Kind.LETTER, Kind.DIGIT]] = _IGNORED, letter, letter | FIGURE
    of_kind[[Kind.UNSPACED, Kind.WIDE]] = letter | unspaced, unspaced | WIDE_LETTERS << _LETTERS_SHIFT
    classes: NDArray[np.uint16] = of_kind[kinds]
    classes[_CASELESS][kinds[_CASELESS] == Kind.LETTER] |= CASELESS
    classes[np.isin(folds[:, 0], code_points(_HAN_NUMERALS))] |= NUMERAL
    classes[capitals()] |= CAPITAL
    classes[classes & (_LETTER | FIGURE | CAPITAL | CASELESS) == _LETTER] |= _LOWER_CASE
    classes[code_points(SIGNS)] |= _SIGN
    return classes


@inner_kernel
def _key(value: u64) -> u32:
    return u32((value * MIX) >> u64(32)) | u32(1)


@inner_kernel
def _split(codes: Codes, classes: NDArray[np.uint16], folds: Codes, words: Records) -> int:
    count = at = quoted = 0
    set_off = BY_LINE
    while at < len(codes):
        if at == 0 or codes[at - 1] == _NEW_LINE:
            quoted = QUOTED * (codes[at] == _QUOTE and at + 1 < len(codes) and codes[at + 1] in (_SPACE, _QUOTE))
        start, flags, later_flags, letters = at, 0, 0, 0
        hashed = spelling = previous = digits = value = u64(0)
        while at < len(codes):
            code = u64(min(codes[u64(at)], TABLE_SIZE - 1))
            found = signed(classes[code])
            if found & _LETTER:
                if letters and (found | flags) & UNSPACED:
                    break
                flags, later_flags = flags | found, later_flags | found * (letters > 0)
                is_digit = found & (FIGURE | NUMERAL) != 0
                value += u64(0) if is_digit else digits >> u64(32)
                digits = (digits + u64(folds[code, 0] ^ _ZERO)) * MIX if is_digit else u64(0)
                letters += found >> _LETTERS_SHIFT
                for part in range(folds.shape[1]):
                    if folds[code, part] == 0:
                        break
                    letter = u64(folds[code, part])
                    hashed = (hashed + letter) * MIX
                    spelling |= u64(1) << (((previous << u64(20)) + letter) * MIX >> u64(58))
                    previous = letter
            elif found & _SIGN and not flags & UNSPACED and sign_at(codes, at, folds):
                hashed = (hashed + u64(sign_at(codes, at, folds))) * MIX
                value, digits = value + (digits >> u64(32)) + u64(sign_at(codes, at, folds) == MINUS), u64(0)
            elif found & _SIGN and flags & FIGURE and _groups_digits(codes, at, classes):
                value, digits = value + (digits >> u64(32)), u64(0)
            elif not found & _IGNORED:
                break
            at += 1
        if letters:
            word = words[count]
            word.hash, word.spelling, word.start, word.end = _key(hashed), spelling, start, at
            flags |= _identifier_flags(codes, start, at, classes, flags, later_flags)
            word.letters, word.flags = min(letters, 255), flags & (_LETTER - 1) | quoted
            word.value = value + (digits >> u64(32))
            word.set_off, set_off = set_off, 0
            count += 1
        else:
            if at < len(codes) and codes[at] != _SPACE:
                set_off = max(set_off, BY_LINE if codes[at] == _NEW_LINE else BY_PUNCTUATION)
            at += 1
    return count


@inner_kernel
def _identifier_flags(codes: Codes, start: int, end: int, classes: NDArray[np.uint16], flags: int, later: int) -> int:
    """JOINED and CODED for a word whose characters have `flags`, and those after the first `later`."""
    if flags & CASELESS or classes[min(codes[start], TABLE_SIZE - 1)] & (FIGURE | _SIGN):
        return 0
    found = CODED * ((later & FIGURE != 0) | ((later & CAPITAL != 0) & (flags & _LOWER_CASE != 0)))
    is_tied = end + 1 < len(codes) and codes[end] in (_HYPHEN, _UNDERSCORE)
    if is_tied and classes[min(codes[end + 1], TABLE_SIZE - 1)] & (_LETTER | CASELESS) == _LETTER:
        found |= JOINED | CODED * (codes[end] == _UNDERSCORE)
    return found


@inner_kernel
def _groups_digits(codes: Codes, at: int, classes: NDArray[np.uint16]) -> bool:
    """Whether a digit follows, so that "1,500" and "2026-03-01" are one word each."""
    return at + 1 < len(codes) and classes[min(codes[at + 1], TABLE_SIZE - 1)] & FIGURE != 0


@inner_kernel
def slot_of(slots: Records, key: u32) -> u64:
    """The slot that has the key, or else an empty one, whose first word is NOWHERE."""
    at = (u64(key) * u64(len(slots))) >> u64(32)
    while min(slots[at].key ^ key, slots[at].key):  # one branch, which seldom is taken, for "neither it nor empty"
        at = at + u64(1) if at + u64(1) < len(slots) else u64(0)
    return at


@inner_kernel
def first_use(slots: Records, word: Any) -> int:
    """The first of a text's words that has this word's term, or NOWHERE."""
    return signed(slots[slot_of(slots, word.term)].first)


@inner_kernel
def has_term(slots: Records, word: Any) -> bool:
    return first_use(slots, word) != NOWHERE


@inner_kernel
def _index(words: Records, slots: Records) -> None:
    """It goes backwards, so that each slot ends at the first word, and each word leads to the next."""
    for at in range(len(slots)):
        slots[at].key, slots[at].first = 0, NOWHERE
    for at in range(len(words) - 1, -1, -1):
        word = words[u64(at)]
        word.term, word.phrase, word.next_phrase = word.hash, 0, NOWHERE
        hashed, letters, in_term = u64(1), 0, word.flags & UNSPACED != 0
        for later in range(u64(at), u64(len(words))):
            in_term &= (words[later].flags & UNSPACED != 0) & (letters < _TERM_LETTERS)
            hashed = (hashed + u64(words[later].hash)) * MIX
            letters += words[later].letters
            if in_term:
                word.term = _key(hashed + u64(1))
            if letters >= PHRASE_LETTERS and later > at:
                word.phrase = _key(hashed)
                slot = slots[slot_of(slots, word.phrase)]
                word.next_phrase, slot.key, slot.first = slot.first, word.phrase, at
                break
        slot = slots[slot_of(slots, word.term)]
        word.next_use, slot.key, slot.first = slot.first, word.term, at
        word.count = 0  # so that a word with no next use counts on from zero, without a branch
        word.count = min(words[u64(max(word.next_use, at))].count + 1, 0xFFFF)
    for at in range(len(words)):
        words[u64(max(words[at].next_use, at))].count = words[at].count


@inner_kernel
def text_at(texts: Texts, number: int) -> tuple[Records, Records]:
    """The words and the slots of one text."""
    start, end = texts.bounds[number], texts.bounds[number + 1]
    first = _SLOTS_FOR_EACH_WORD * start + _SLOTS_FOR_EACH_TEXT * number
    slots = texts.slots[first : first + _SLOTS_FOR_EACH_WORD * (end - start) + _SLOTS_FOR_EACH_TEXT]
    return texts.words[start:end], slots


@lean_kernel
def _read(codes: Codes, lengths: NDArray[np.int64], classes: NDArray[np.uint16], folds: Codes, texts: Texts) -> None:
    start = 0
    for number in range(len(lengths)):
        first = texts.bounds[number]
        texts.bounds[number + 1] = first + _split(
            codes[start : start + lengths[number]], classes, folds, texts.words[first:]
        )
        words, slots = text_at(texts, number)
        _index(words, slots)
        start += lengths[number]


@lean_kernel
def _has_pieces(codes: Codes) -> bool:
    found = False
    for low, high in LATER_PIECES:
        for at in range(len(codes)):
            found |= low <= codes[at] <= high
    return found


def composed_in_thread(codes: Codes) -> Codes:
    """As `composed`, in one step for most texts: a thread waits for the interpreter lock after each of numpy's."""
    return composed(codes) if _has_pieces(codes) else codes


def read_words(texts: Sequence[str]) -> Texts:
    codes, count = composed_in_thread(code_points("".join(texts))), len(texts)
    # There is room for a word for each character, but memory that is never written to costs nothing.
    slots = np.empty(_SLOTS_FOR_EACH_WORD * len(codes) + _SLOTS_FOR_EACH_TEXT * count, SLOT)
    found = Texts(np.empty(len(codes), WORD), slots, np.zeros(count + 1, np.int64))
    _read(codes, np.fromiter(map(len, texts), np.int64, count), _classes(), table().folds, found)
    return found
