"""A document: the unit that Onefold fingerprints, clusters and finds."""

import re
from typing import Any

import msgspec

from onefold.dedup_core.errors import InputError

MAX_TEXT_CHARACTERS = 20_000_000
_SURROGATE = re.compile("[\ud800-\udfff]")


def well_formed(text: str) -> str:
    """UTF-8 cannot hold a lone surrogate, so it becomes U+FFFD."""
    try:
        text.isascii() or text.encode()  # several times as fast as the search
    except UnicodeEncodeError:
        return _SURROGATE.sub("\ufffd", text)
    return text


class Document(msgspec.Struct, frozen=True, gc=False):
    """A page's text and what is known about it. An unknown field is an empty string."""

    id: str
    text: str
    url: str = ""
    title: str = ""
    published: str = ""  # ISO 8601 in UTC: "2026-03-01" or "2026-03-01T08:30:00Z"
    canonical: str = ""  # absolute URL
    next: str = ""  # absolute URL of the following page
    extra: dict[str, Any] = {}  # the user's other fields, as JSON values

    def __post_init__(self) -> None:
        try:
            "".join((self.id, self.text[:0], self.url, self.title, self.published, self.canonical, self.next))
        except TypeError:
            raise InputError(f'document {self.id!r} has a field that is not a string: give "" for none') from None
        if len(self.text) > MAX_TEXT_CHARACTERS:
            raise InputError(
                f"document {self.id!r} has {len(self.text):,} characters, over the limit of "
                f"{MAX_TEXT_CHARACTERS:,}: cut it into parts"
            )
