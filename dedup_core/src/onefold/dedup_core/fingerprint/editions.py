"""What a URL says about the edition of a page that it leads to: its release and its language."""

import re
from functools import lru_cache
from typing import NamedTuple

_LANGUAGES = (
    "ar|bg|bn|ca|cs|da|de|el|en|es|et|fa|fi|fr|he|hi|hr|hu|id|it|ja|ko|lt|lv|ms|nb|nl|no|pl|pt|ro|ru|sk|sl|sr|sv|ta|th"
    "|tr|uk|ur|vi|zh"
)
_LANGUAGE = rf"((?:{_LANGUAGES})(?:[-_][A-Za-z]{{2,4}})?)"
_LANGUAGE_IN_PAGE = re.compile(
    rf"/{_LANGUAGE}(?=/|&|\Z)|&(?:lang|language|locale|hl)={_LANGUAGE}(?=&|\Z)|\.{_LANGUAGE}(?=(?:\.html?)?\Z)"
)
_LANGUAGE_IN_HOST = re.compile(rf"({_LANGUAGES})\.[^./]+\.")
_MANUAL = r"docs?|documentation|manuals?|guides?|reference|api|javadocs?|javase|help|versions?|releases?"
_NAMED = {"stable": 4, "current": 4, "latest": 3, "dev": 0, "devel": 0, "nightly": 0, "master": 0, "main": 0, "next": 0}
_UNNUMBERED = 2  # beside numbered releases, the address without a number is the current one
_NUMBERED = 1
# "v2" and "3.11" are releases in any folder's name. A bare "14" or "main" may be an id or a section, so it counts
# only at the start of a path, or after a language or a word such as "docs".
_VERSION = re.compile(
    r"(?:[a-z][a-z_-]*-)?(v\d{1,3}(?:\.[\dx]{1,4}){0,3}|\d{1,3}(?:\.[\dx]{1,4}){1,3}|\d{4}\.\d(?:\.\d\d?)?)"
)
_BARE_VERSION = re.compile(rf"([1-9]\d?|{'|'.join(_NAMED)})")
_BEFORE_BARE_VERSION = re.compile(rf"{_MANUAL}|{_LANGUAGE}")
# A wiki's earlier revision. It ranks as a release does, but only its text can show that it is the same page.
_REVISION = re.compile(r"&(?:version|rev|revision|oldid)=(\d[\d.]{0,20})")
_NUMBERS = re.compile(r"\d+")
_FIELD_BITS = (13, 8, 8)  # for the major, minor and patch numbers


class Release(NamedTuple):
    page: str  # the page without its release: the same for all its releases
    newness: int  # 32 bits: larger for the release that a reader would rather see


class Language(NamedTuple):
    page: str  # the page without the language in its path or query: the same for all its translations
    code: str  # ISO 639-1, or "" if the page names no language
    regional: bool  # a region or a script goes with the code, as in "zh-tw"


NO_RELEASE = _UNNUMBERED << sum(_FIELD_BITS)


def release_of(page: str) -> Release:
    """`page` is a `Location`'s."""
    folder = page.partition("&")[0].rpartition("/")[0]
    unversioned, newness = _release_of_folder(folder)
    if revision := _REVISION.search(page, len(folder)):
        newness = _newness(revision[1])
    return Release(unversioned + page[len(folder) :], newness)


def _newness(version: str) -> int:
    newness, numbers = _NAMED.get(version, _NUMBERED), [*map(int, _NUMBERS.findall(version)), 0, 0, 0]
    for number, bits in zip(numbers, _FIELD_BITS, strict=False):
        newness = newness << bits | min(number, (1 << bits) - 1)
    return newness


@lru_cache(maxsize=4096)
def _release_of_folder(folder: str) -> Release:
    names = folder.split("/")
    for at, name in enumerate(names[1:], 1):
        found = _VERSION.fullmatch(name)
        if not found and (at == 1 or _BEFORE_BARE_VERSION.fullmatch(names[at - 1])):
            found = _BARE_VERSION.fullmatch(name)
        if found:
            product = [name[: found.start(1)]] if found.start(1) else []
            return Release("/".join([*names[:at], *product, *names[at + 1 :]]), _newness(found[1]))
    return Release(folder, NO_RELEASE)


def language_of(page: str) -> Language:
    """The language that a `Location`'s page names."""
    if "/" in page and (found := _LANGUAGE_IN_PAGE.search(page, page.find("/"))):
        tag = found[found.lastindex or 0]
        return Language(page[: found.start()] + page[found.end() :], tag[:2], len(tag) > 2)
    found = _LANGUAGE_IN_HOST.match(page)
    return Language(page, found[1] if found else "", False)
