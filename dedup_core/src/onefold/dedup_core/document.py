"""A document: the unit that Onefold fingerprints, clusters and finds."""

import re
from collections.abc import Mapping
from datetime import UTC, date, datetime
from typing import Any, Literal, get_args

import msgspec
from msgspec.structs import force_setattr

from onefold.dedup_core.errors import InputError

PageType = Literal["", "content", "listing", "no_text"]
PAGE_TYPES: tuple[PageType, ...] = get_args(PageType)
MAX_TEXT_CHARACTERS = 20_000_000
DEFINED_TERM = 7  # the level of a section that defines a term, as a <dt> does: below every heading
_SURROGATE = re.compile("[\ud800-\udfff]")
_YEAR_OR_MONTH = re.compile(r"[12][0-9]{3}(?:-(?:0[1-9]|1[0-2]))?")
_DAY_CHARACTERS = len("2026-03-01")


class Section(msgspec.Struct, frozen=True, gc=False):
    """Where a part of a text begins. It runs to the next section whose level is the same or lower."""

    offset: int  # into the document's text, in characters
    level: int  # 1 to 6 for a heading, or DEFINED_TERM
    heading: str
    anchor: str = ""  # the URL's fragment that leads there, without "#" and not percent-encoded; "" if there is none


_OUTLINE = msgspec.json.Decoder(tuple[Section, ...])


class Document(msgspec.Struct, frozen=True, gc=False):
    """A page's text and what is known about it. An unknown field is an empty string.

    It checks itself when it is made, so nothing after it meets a lone surrogate or a date that cannot be sorted.
    """

    id: str
    text: str  # a paragraph to a line; a line that quotes another message begins with "> "
    url: str = ""
    title: str = ""
    published: str = ""  # ISO 8601, kept in UTC: "2026-03-01" or "2026-03-01T08:30:00Z"
    canonical: str = ""  # absolute URL
    next: str = ""  # absolute URL of the following page
    extra: dict[str, Any] = {}  # the user's other fields, as JSON values
    page_type: PageType = ""  # what extraction found the page to be
    language: str = ""  # of the text, as an ISO 639-1 code
    media_type: str = ""  # what the text was read from, if not HTML or plain text: "application/pdf"
    outline: tuple[Section, ...] = ()  # in the text's order; mappings with a section's fields are converted
    draft: str = ""  # of an HTML page: what it takes to write its text and title again when its site's template changes

    def __post_init__(self) -> None:
        if self.published:
            force_setattr(self, "published", _in_utc(self.published, self.id))
        try:
            details = "".join((self.id, self.url, self.title, self.published, self.canonical, self.next))
            details += self.language + self.media_type + self.draft + self.text[:0]
        except TypeError:
            name = next(name for name in _STRINGS if not isinstance(getattr(self, name), str))
            fault = f"has {name} = {getattr(self, name)!r:.80}, which is not a string"
            raise InputError(f'document {self.id!r:.80} {fault}: give a string, or "" for none') from None
        if len(self.text) > MAX_TEXT_CHARACTERS:
            raise InputError(
                f"document {self.id!r} has {len(self.text):,} characters, over the limit of "
                f"{MAX_TEXT_CHARACTERS:,}: cut it into parts"
            )
        if self.page_type not in PAGE_TYPES:
            raise InputError(f"document {self.id!r} has the page_type {self.page_type!r}: give one of {PAGE_TYPES}")
        if _has_surrogate(self.text) or _has_surrogate(details) or (self.extra and not _is_json(self.extra)):
            for name in self.__struct_fields__:
                force_setattr(self, name, _cleaned(getattr(self, name)))
        if self.outline != ():
            force_setattr(self, "outline", checked_outline(self.outline, self.text, self.id))


_STRINGS = [name for name, kind in Document.__annotations__.items() if kind is str]


def checked_document(value: object) -> Document:
    """For what a caller hands in, which is easily a bare text or a row."""
    if not isinstance(value, Document):
        raise InputError(f"{value!r:.60} is not a Document: give Document(id, text) for each")
    return value


def checked_outline(outline: object, text: str, id: str = "") -> tuple[Section, ...]:
    """Raises InputError unless these are sections, or mappings of their fields, that lie in order within the text."""
    try:
        sections = _OUTLINE.decode(_as_json(outline))  # the quickest way to check the type of each field
    except (msgspec.ValidationError, TypeError) as error:
        raise InputError(f"document {id!r} has an outline that is not a sequence of sections: {error}") from None
    previous = 0
    for section in sections:
        if not (previous <= section.offset <= len(text) and 1 <= section.level <= DEFINED_TERM):
            raise InputError(
                f"document {id!r} has {section!r:.120} in its outline: give offsets in rising order, up to the "
                f"text's length of {len(text):,}, and levels from 1 to {DEFINED_TERM}"
            )
        previous = section.offset
    return sections


def _as_json(value: object) -> bytes:
    try:
        return msgspec.json.encode(value)
    except UnicodeEncodeError:
        return msgspec.json.encode(_cleaned(msgspec.to_builtins(value)))


def well_formed(text: str) -> str:
    """UTF-8 cannot hold a lone surrogate, so it becomes U+FFFD."""
    return _SURROGATE.sub("\ufffd", text) if _has_surrogate(text) else text


def _has_surrogate(text: str) -> bool:
    try:
        text.isascii() or text.encode("utf-16")  # many times as fast as a search
    except UnicodeEncodeError:
        return True
    return False


def _is_json(value: object) -> bool:
    try:
        msgspec.json.encode(value)
    except (UnicodeEncodeError, TypeError):
        return False
    return True


def _cleaned(value: Any) -> Any:
    if isinstance(value, Mapping):
        return {_cleaned(key): _cleaned(item) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return list(map(_cleaned, value))
    return well_formed(value) if isinstance(value, str) else value


def _in_utc(published: object, id: str) -> str:
    """A time without a zone is taken as UTC, so that the result does not depend on the machine."""
    text = str(published)
    try:
        if len(text) > _DAY_CHARACTERS:
            moment = datetime.fromisoformat(text)
            return (moment.astimezone(UTC) if moment.tzinfo else moment).isoformat()[:19] + "Z"
        return text if _YEAR_OR_MONTH.fullmatch(text) else date.fromisoformat(text).isoformat()
    except (ValueError, OverflowError):
        raise InputError(
            f"document {id!r} has published = {published!r:.80}, which is not an ISO 8601 date: write it as "
            "2026-03-01 or 2026-03-01T08:30:00Z"
        ) from None


def loose_name(name: object) -> str:
    """What the spellings of a field's name have in common."""
    return str(name).strip().casefold()
