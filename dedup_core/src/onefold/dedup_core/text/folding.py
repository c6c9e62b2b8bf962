"""One table that makes spellings of a character equal: compatibility forms, case, accents, digits, Chinese scripts."""

import json
import re
import unicodedata
from enum import IntEnum
from functools import cache
from pathlib import Path
from typing import Any, Literal, NamedTuple

import numpy as np
from numpy.typing import NDArray

TABLE_FILE = Path(__file__).with_name("characters.json")
TABLE_SIZE = 0x32400  # past the last Han character; later code points share the last row, which is punctuation
WIDE_LETTERS = 3  # a Han character says about as much as this many letters
WIDEST_FOLD = 3  # the ligature "ffi"
_FILLER = "\u2060"  # folding ignores it
# Hangul spelled in jamo, as macOS writes it, and kana whose voicing mark is a character of its own.
_IN_PIECES = re.compile(
    "[\u1100-\u1112][\u1161-\u1175][\u11a8-\u11c2]?|[\uac00-\ud7a3][\u11a8-\u11c2]"
    "|[\u3041-\u30fe\uff66-\uff9d][\u3099\u309a\uff9e\uff9f]"
)
LATER_PIECES = ((0x1161, 0x11C2), (0x3099, 0x309A), (0xFF9E, 0xFF9F))
_SCRIPT_SAMPLE = 10_000  # characters
_TRADITIONAL_SHARE = 0.1  # of Han characters: folding changes a third in Traditional text, and none in Simplified


class Kind(IntEnum):
    """What a character is. From LETTER on, it carries text."""

    IGNORED = 0  # accents and invisible marks: dropped, and they do not end a word
    SPACE = 1
    PUNCTUATION = 2
    GARBLED = 3  # left by a wrong decoding
    LETTER = 4
    DIGIT = 5
    UNSPACED = 6  # letters of scripts without spaces between words: kana, Thai, Lao, Khmer, Myanmar
    WIDE = 7  # Han characters and Hangul syllables, each worth several letters


class Table(NamedTuple):
    """Indexed by code point. A row of `folds` is the folded code points, padded with zeros."""

    folds: NDArray[np.uint32]
    kinds: NDArray[np.uint8]


class Folded(NamedTuple):
    """A folded text: for each character, its code point, its kind, and its place in the original."""

    codes: NDArray[np.uint32]
    kinds: NDArray[np.uint8]
    offsets: NDArray[np.intp]

    def letters(self) -> "Folded":
        """Without spaces and punctuation."""
        kept = np.flatnonzero(self.kinds >= Kind.LETTER.value)
        return Folded(self.codes.take(kept), self.kinds.take(kept), self.offsets.take(kept))


def code_points(text: str) -> NDArray[np.uint32]:
    codes = np.array([text], f"U{len(text) or 1}").view(np.uint32)[: len(text)]
    codes.flags.writeable = False
    return codes


def as_text(codes: NDArray[np.uint32]) -> str:
    return codes.tobytes().decode("utf-32-le", "surrogatepass")


@cache
def _stored() -> Any:
    return json.loads(TABLE_FILE.read_bytes())


def capitals() -> NDArray[np.uint32]:
    return code_points(_stored()["capitals"])


@cache
def table() -> Table:
    stored = _stored()
    kinds, lengths = np.array(stored["kinds"]).T
    folds = np.zeros((TABLE_SIZE, WIDEST_FOLD), np.uint32)
    folds[:, 0] = np.arange(TABLE_SIZE)
    changed = code_points(stored["folds"]).reshape(-1, WIDEST_FOLD)
    folds[code_points(stored["characters"])] = np.where(changed == ord(" "), 0, changed)
    return Table(folds, np.repeat(kinds.astype(np.uint8), lengths))


def composed(codes: NDArray[np.uint32]) -> NDArray[np.uint32]:
    """Syllables that are written in pieces become one character and fillers, so that every offset stays."""
    highest = codes.max(initial=0)
    later = [np.flatnonzero(codes - low <= high - low) for low, high in LATER_PIECES if highest >= low]
    if not any(map(len, later)):
        return codes
    # Only these pieces and what stands before each are searched: a batch of many texts may have just one.
    places = np.unique((np.concatenate(later)[:, None] - np.arange(3)).clip(0))
    whole = _IN_PIECES.sub(
        lambda found: unicodedata.normalize("NFKC", found[0]).ljust(len(found[0]), _FILLER), as_text(codes[places])
    )
    codes = codes.copy()
    codes[places] = code_points(whole)
    codes.flags.writeable = False  # as `code_points` gives them: kernels would be compiled again for another kind
    return codes


def fold(text: str) -> Folded:
    """Fold every character. Spaces and punctuation stay; ignored marks go."""
    folds, kinds = table()
    points = code_points(text)
    codes, offsets = points.astype(np.intp), np.arange(len(text))
    if (folded := _plain_folds().take(codes, mode="clip")).max(initial=0) < TABLE_SIZE:
        return Folded(folded, kinds.take(codes, mode="clip"), offsets)
    codes = np.minimum(composed(points), TABLE_SIZE - 1, dtype=np.intp)
    widths = _widths().take(codes)
    offsets = offsets.repeat(widths)
    codes = codes.take(offsets)
    cells = codes * WIDEST_FOLD  # in the flattened table
    for column in range(1, widths.max()):
        cells[offsets.searchsorted(np.flatnonzero(widths > column)) + column] += column
    return Folded(folds.take(cells), kinds.take(codes), offsets)


@cache
def _plain_folds() -> NDArray[np.uint32]:
    """By code point, the one character that it always folds to; else `TABLE_SIZE`."""
    folded = np.where(_widths() == 1, table().folds[:, 0], TABLE_SIZE)
    for low, high in LATER_PIECES:
        folded[low : high + 1] = TABLE_SIZE
    return folded


@cache
def _widths() -> NDArray[np.uint8]:
    """By code point, the number of characters that it folds to."""
    folds, kinds = table()
    return np.asarray(np.add.reduce([kinds != Kind.IGNORED.value, *(folds.T[1:] != 0)], dtype=np.uint8))


def weights(codes: NDArray[np.uint32]) -> NDArray[np.uint8]:
    """As how many letters each folded character counts. A zero counts as none."""
    return _weights().take(codes, mode="clip")


@cache
def _weights() -> NDArray[np.uint8]:
    found = np.where(table().kinds == Kind.WIDE.value, WIDE_LETTERS, 1).astype(np.uint8)
    found[0] = 0
    return found


def chinese_script(text: str) -> Literal["", "simplified", "traditional"]:
    """The script that folding would hide, or "" for a text without Han characters."""
    folds, kinds = table()
    codes = code_points(text[:_SCRIPT_SAMPLE])
    han = codes[kinds.take(codes, mode="clip") == Kind.WIDE.value]
    if not len(han):
        return ""
    return "traditional" if (folds[han, 0] != han).mean() >= _TRADITIONAL_SHARE else "simplified"


def fold_letters(text: str) -> str:
    """The folded letters and digits of a text, with nothing between them."""
    return as_text(fold(text).letters().codes)
