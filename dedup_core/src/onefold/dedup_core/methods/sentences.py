"""Sentences (CN113642314): a sentence's fingerprint is the residues of its leading words' UTF-8 codes, in order."""

import re
from collections.abc import Iterator
from functools import cache, lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from xxhash import xxh3_64_intdigest

from onefold.dedup_core.method_settings import MethodSettings
from onefold.dedup_core.methods.residues import KEY_MASK, pieces
from onefold.dedup_core.text.folding import TABLE_SIZE, Kind, fold
from onefold.dedup_core.text.wrapping import LINE_BREAKS, unwrapped

_STOPS = "!?。！？｡؟۔।"
_LEAST_STORED_LETTERS = 6  # the shortest Chinese sentence worth asking for
_CLOSERS = r"""[)\]"'”’»」』）]*"""
# A full stop after an initial or a title is not an end: half a sentence must never be taken for a repeat.
_ABBREVIATION = r"(?<!\b\w\.)(?<!\b[A-Z][a-z]\.)(?<!\b(?:Mrs|Sen|Gen|Gov|Rep|Rev|Col|Fig)\.)(?<!\bProf\.)(?<!\bvs\.)"
# It begins with one set of characters, which `re` finds several times as fast as it tries alternatives at every place.
_END = re.compile(
    rf"[{LINE_BREAKS}{_STOPS}.](?:(?<=[{LINE_BREAKS}])|(?<=[。！？｡؟۔।])[{_STOPS}]*+{_CLOSERS}"
    rf"|(?:(?<=[!?])|(?<=\.){_ABBREVIATION}){_CLOSERS}(?= ++[^a-z0-9]|[\u3400-\u9fff]))"
)


class Sentence(NamedTuple):
    """Where a sentence stands in its text, and its fingerprint."""

    start: int
    end: int
    fingerprint: bytes


def sentence_hashes(text: str) -> list[int]:
    """The distinct hashes that a store keeps, to find the texts that have a sentence.

    They cover the residues of all a sentence's letters, as a store cannot confirm every match of leading words. Any
    full stop cuts, so that a sentence gives the same hashes alone as in its text.
    """
    sentences = pieces(unwrapped(text), "." + _STOPS + LINE_BREAKS)
    hashes = [xxh3_64_intdigest(letters) & KEY_MASK for letters in sentences if len(letters) >= _LEAST_STORED_LETTERS]
    return list(dict.fromkeys(hashes))


def sentence_spans(text: str) -> Iterator[tuple[int, int]]:
    """The start and end of each sentence, without the space around it."""
    start = 0
    for end in [*(found.end() for found in _END.finditer(unwrapped(text))), len(text)]:
        if sentence := text[start:end].lstrip():
            yield end - len(sentence), end - len(sentence) + len(sentence.rstrip())
        start = end


@cache
def _utf8_codes() -> NDArray[np.int64]:
    """Each character's UTF-8 bytes, read as one number."""
    point = np.arange(TABLE_SIZE)
    spread = point & 0x3F | (point >> 6 & 0x3F) << 8 | (point >> 12 & 0x3F) << 16 | point >> 18 << 24
    marked = [point, spread | 0xC080, spread | 0xE08080]
    return np.select([point < 0x80, point < 0x800, point < 0x10000], marked, spread | 0xF0808080)


def word_codes(text: str) -> tuple[NDArray[np.intp], NDArray[np.int64]]:
    """Each word's place and code. In scripts without spaces a character is a word; elsewhere its letters are summed."""
    codes, kinds, offsets = fold(text)
    letters, spelt = kinds >= Kind.LETTER.value, (kinds == Kind.LETTER.value) | (kinds == Kind.DIGIT.value)
    first = letters.copy()
    first[1:] &= ~(spelt[1:] & spelt[:-1])
    starts = np.flatnonzero(first)
    return offsets.take(starts), np.add.reduceat(_utf8_codes().take(codes) * letters, starts)


def words_taken(words: int, settings: MethodSettings) -> int:
    """The table from a sentence's length to its leading words: the largest listed number that it reaches."""
    return _largest_reached(words, settings.sentence_words_taken)


@lru_cache(maxsize=1024)
def _largest_reached(words: int, listed: tuple[int, ...]) -> int:
    return max((taken for taken in listed if taken <= words), default=words)


def sentences_of(text: str, settings: MethodSettings) -> list[Sentence]:
    """The sentences that are long enough to be told apart."""
    spans = list(sentence_spans(text))
    places, codes = word_codes(text)
    residues = (codes % settings.sentence_modulus).astype(np.uint8).tobytes()
    return [
        Sentence(start, end, residues[first : first + words_taken(last - first, settings)])
        for (start, end), (first, last) in zip(spans, places.searchsorted(spans).tolist(), strict=True)
        if last - first >= settings.sentence_least_words
    ]
