"""The layout of a fingerprint: little-endian 32-bit words, the same in memory and in every store.

A header comes first, then the keys (two words each), the title's grams, and the sketch.
"""

import struct
from collections.abc import Sequence

from onefold.dedup_core.settings import MOST_DISTINCT

SIZE = 0  # the folded text's length in letters, a Han character counting three
LIMIT = 1  # the sketch has every run whose hash is under this
DIGEST = 2  # two words, of the whole folded text
GARBLED = 4  # characters that a wrong decoding left
TITLE_IN_TEXT = 5  # percent of the title's grams that the text has
KEYS_END = 6  # where each part ends, in words from the fingerprint's start
GRAMS_END = 7
TITLE = 8  # hashes from here to CANONICAL; 0 stands for none
SITE = 9
PAGE = 10  # this and the next four are keys too
STEM = 11  # the page without its page number
UNVERSIONED = 12  # the page without its release
NEXT = 13
CANONICAL = 14
FLAGS = 15
RELEASE = 16  # larger for a newer one
UNTRANSLATED = 17  # hashes from here to PARTICULARS. The page without its release and its language
HEADLINE = 18  # the title without a label and a suffix
SUFFIX = 19
CREDIT = 20  # another site that the text names at its start or end, as in "Source: example.org"
ROW = 21  # for a text of a few words: the whole document but for its id
PARTICULARS = 22  # of a file, what was filled in to its form; of a short text, the symbols that folding drops
PREFERENCE = 23  # two words that sort as the field `prefer_by` does
DISTINCT = 25  # a hash for each of the fields `distinct`; 0 stands for no value
HEADER = DISTINCT + MOST_DISTINCT

NUMBERED = 1  # the URL or the title gives a page number
LATER_PAGE = 2  # and that number is over 1
TITLED = 4  # the title is a field or a marked heading, not just the text's first line
LISTING = 8  # as extraction found
NO_TEXT = 16  # as extraction found
ITEM = 32  # its address or its page type shows one article or thread, not a section of a site
REPLY = 64  # the title begins with "Re:"
FILE = 128  # it was read from a PDF or another file, not from a page
OTHER_LANGUAGE = 256  # its address names a language that is not the text's
INDIRECT = 512  # its address is a view (mobile, print, another skin), or has tracking parameters
THREAD = 1024  # its address is that of a discussion in a forum
SIMPLIFIED = 2048  # its address names Chinese, and its text is in this script
TRADITIONAL = 4096
REGIONAL = 8192  # its address names a region or a script with its language, as "zh-tw" does
DATED = 16384  # it has a date of publication

KEY_BITS = 47  # six bytes in SQLite, and few chance matches among billions of keys
LINK_KEY = 1  # the low bit of a key that is enough to make a neighbour: a URL, a title, a whole text

_HEADER = struct.Struct(f"<{HEADER}I")


def header(fingerprint: bytes) -> tuple[int, ...]:
    return _HEADER.unpack_from(fingerprint)


def word(fingerprint: bytes, field: int) -> int:
    return int.from_bytes(fingerprint[4 * field : 4 * field + 4], "little")


def packed_keys(fingerprint: bytes) -> bytes:
    return fingerprint[4 * HEADER : 4 * word(fingerprint, KEYS_END)]


def keys_of(fingerprint: bytes) -> list[int]:
    keys = packed_keys(fingerprint)
    return list(struct.unpack(f"<{len(keys) // 8}Q", keys))


def with_keys(fingerprint: bytes, keys: Sequence[int] | None) -> bytes:
    """The fingerprint with other keys; with None, as it is."""
    if keys is None:
        return fingerprint
    distinct = dict.fromkeys(key | LINK_KEY for key in keys)
    words = list(header(fingerprint))
    rest = fingerprint[4 * words[KEYS_END] :]
    growth = HEADER + 2 * len(distinct) - words[KEYS_END]
    for end in range(KEYS_END, GRAMS_END + 1):
        words[end] += growth
    return struct.pack(f"<{HEADER}I{len(distinct)}Q", *words, *distinct) + rest
