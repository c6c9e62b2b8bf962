"""Other ways in which people type a text's words. They are indexed too, so a change here is a new store format."""

import re
import string
from collections.abc import Iterator
from typing import NamedTuple

LONGEST_NAME = 80  # characters; a longer run of capitals and small letters is encoded data

# What people type where a keyboard or an address lacks the letter. Folding gives the other habit: "ü" as "u".
_SUBSTITUTES = {"ä": "ae", "ö": "oe", "ü": "ue", "å": "aa", "ø": "oe", "þ": "th", "ð": "d", "đ": "dj"}
_SUBSTITUTES |= {letter.upper(): typed for letter, typed in _SUBSTITUTES.items()}
_SUBSTITUTION = str.maketrans(_SUBSTITUTES)
_SUBSTITUTED_WORD = re.compile(rf"\b\w{{0,40}}?[{''.join(_SUBSTITUTES)}]\w*")

_SOFT_HYPHEN = "\u00ad"
_HYPHENATED_WORD = re.compile(rf"\b\w{{1,40}}+{_SOFT_HYPHEN}[\w{_SOFT_HYPHEN}]*")
_BETWEEN_PARTS = re.compile(rf"(?<=\w{{4}}){_SOFT_HYPHEN}(?=\w{{4}})")  # a shorter part is only a syllable

_CLASS_OF = dict.fromkeys(string.ascii_lowercase, "a") | dict.fromkeys(string.ascii_uppercase, "A")
_CLASSES = "".join("0" if "0" <= chr(code) <= "9" else _CLASS_OF.get(chr(code), " ") for code in range(256)).encode()
_HUMPS = b"aA", b"AAaa", b"0Aaa"  # as in nextSailing, HTTPResponse and Base64Encoder, but not URLs or B2B
_NEW_PART = re.compile("(?<=[a-z])(?=[A-Z])|(?<=[A-Z0-9])(?=[A-Z][a-z]{2})")


class Variant(NamedTuple):
    text: str  # one word or several
    start: int  # the place of the word that it stands for
    end: int


def variants(text: str) -> list[Variant]:
    """The parts of camelCase names and of compounds with soft hyphens, and words such as Müller as "Mueller"."""
    found = [Variant(_NEW_PART.sub(" ", text[start:end]), start, end) for start, end in sorted(set(_names(text)))]
    if text.isascii():
        return found
    if _SOFT_HYPHEN in text:
        parted = (Variant(_BETWEEN_PARTS.sub(" ", word[0]), *word.span()) for word in _HYPHENATED_WORD.finditer(text))
        found += (one for one in parted if " " in one.text)
    if substitutes_in(text):
        found += (Variant(word[0].translate(_SUBSTITUTION), *word.span()) for word in _SUBSTITUTED_WORD.finditer(text))
    return found


def substitutes_in(text: str) -> set[str]:
    """What people may type for some of its letters."""
    return set() if text.isascii() else {typed for letter, typed in _SUBSTITUTES.items() if letter in text}


def _names(text: str) -> Iterator[tuple[int, int]]:
    """The start and end of each camelCase name. Searching bytes is many times as fast as a regular expression."""
    classes = text.encode("ascii", "replace").translate(_CLASSES) + b" "
    for hump in _HUMPS:
        end = 0
        while (at := classes.find(hump, end)) >= 0:
            start, end = classes.rfind(b" ", 0, at) + 1, classes.find(b" ", at)
            if end - start <= LONGEST_NAME:
                yield start, end
