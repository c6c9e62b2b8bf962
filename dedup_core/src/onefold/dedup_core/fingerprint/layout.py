"""The layout of a fingerprint: little-endian 32-bit words, the same in memory and in every store.

A header comes first, then the keys (two words each), the title's grams, the figures (value and context), the sketch.
"""

import struct
from collections.abc import Sequence

from onefold.dedup_core.settings import MOST_DISTINCT

SIZE = 0  # the folded text's length in letters, a Han character counting three
LIMIT = 1  # the sketch holds every run whose hash is under this
DIGEST = 2  # two words, of the whole folded text
GARBLED = 4  # characters that a wrong decoding left
TITLE = 5  # hashes from here to CANONICAL; 0 stands for none
SITE = 6
PAGE = 7
STEM = 8
NEXT = 9
CANONICAL = 10
FLAGS = 11
KEYS_END = 12  # where each part ends, in words from the fingerprint's start
GRAMS_END = 13
TITLE_FIGURES_END = 14
FIGURES_END = 15
TITLE_IN_TEXT = 16  # percent of the title's grams that the text holds
PREFERENCE = 17  # two words that sort as the field `prefer_by` does
DISTINCT = 19  # a hash for each of the fields `distinct`; 0 stands for no value
HEADER = DISTINCT + MOST_DISTINCT

NUMBERED = 1  # the URL or the title gives a page number
LATER_PAGE = 2  # and that number is over 1
TITLED = 4  # the title is a field of its own, not the text's first line

KEY_BITS = 47  # six bytes in SQLite, and few chance matches among billions of keys
LINK_KEY = 1  # the low bit of a key that is enough to make a neighbour: a URL, a title, a whole text


def word(fingerprint: bytes, field: int) -> int:
    return int.from_bytes(fingerprint[4 * field : 4 * field + 4], "little")


def keys_of(fingerprint: bytes) -> list[int]:
    return list(struct.unpack_from(f"<{(word(fingerprint, KEYS_END) - HEADER) // 2}Q", fingerprint, 4 * HEADER))


def with_keys(fingerprint: bytes, keys: Sequence[int] | None) -> bytes:
    """The fingerprint with other keys; with None, as it is."""
    if keys is None:
        return fingerprint
    distinct = dict.fromkeys(key | LINK_KEY for key in keys)
    header = list(struct.unpack_from(f"<{HEADER}I", fingerprint))
    rest = fingerprint[4 * header[KEYS_END] :]
    growth = HEADER + 2 * len(distinct) - header[KEYS_END]
    for end in range(KEYS_END, FIGURES_END + 1):
        header[end] += growth
    return struct.pack(f"<{HEADER}I{len(distinct)}Q", *header, *distinct) + rest
