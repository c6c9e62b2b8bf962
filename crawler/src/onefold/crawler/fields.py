"""One record of a user's, a file's row or a Scrapy item, turned into a Document."""

from collections.abc import Mapping
from contextlib import suppress
from functools import cache, lru_cache
from reprlib import repr as brief
from typing import Any
from urllib.parse import urljoin

import msgspec

from onefold.crawler.dates import DateOrder, parse_date
from onefold.crawler.dotted_names import dotted_names, key_named, take_path
from onefold.crawler.extraction.fragments import is_html, is_whole_page, read_fragment
from onefold.crawler.extraction.page import Page
from onefold.crawler.extraction.pieces import is_draft, with_final_title
from onefold.crawler.field_values import clean, first_value, further_values, is_missing, is_text, json_value, text_of
from onefold.dedup_core.document import PAGE_TYPES, Document, checked_outline, loose_name
from onefold.dedup_core.errors import InputError

NAMES_SHOWN = 30  # in a message that lists a record's fields
FURTHER = " (further values)"  # after "url", say, it names the field for a list's values after the first
# A record that has all of these is a page that Onefold has read. Alone, such a name may mean something else to a user.
FINDINGS = ("page_type", "language", "media_type")


class Fields(msgspec.Struct, frozen=True, cache_hash=True):
    """What the user's records call each part of a document. Letter case and spaces around a name do not matter.

    Dots lead into objects and lists, as in `content.body` and `links.0.href`.
    """

    id: str = "id"
    url: str = "url"
    title: str = "title"
    text: str = "text"
    html: str = "html"
    published: str = "published"
    canonical: str = "canonical"
    next: str = "next"

    def renamed(self) -> set[str]:
        """The parts for which the user has given a name."""
        return {part for part in self.__struct_fields__ if getattr(self, part) not in (part, "")}


class NoContentFieldError(InputError):
    """A record has no field for its text, nor for its HTML. Each way of reading records has its own remedy for that."""


def to_document(
    record: Mapping[str, Any],
    fields: Fields,
    fallback_id: str,
    date_order: DateOrder = "",
    *,
    is_extracted: bool = False,
    page: Page | None = None,
) -> Document:
    """The record's text, or else the main text of its HTML, with what the record and then the HTML say about it.

    Other fields are kept in `extra`, and so is a date that cannot be read, under "published". A text that plainly is
    HTML is read as that, unless Onefold wrote the record, which `is_extracted` says. `page` is what the record's HTML
    gives, if the caller has extracted that.
    """
    names, others = match_fields(tuple(record), fields)
    if "text" not in names and "html" not in names:
        raise no_content_field(fields, tuple(dotted_names(record)))
    parts: dict[str, Any] = {}
    if record.get("page_type") in PAGE_TYPES and all(type(record.get(name)) is str for name in FINDINGS):
        parts, is_extracted = {name: record[name] for name in FINDINGS}, True
        if is_draft(record.get("draft")):
            parts["draft"] = record["draft"]
    if is_extracted:
        with suppress(KeyError, InputError):  # one that does not fit the text stays among the other fields
            parts["outline"] = checked_outline(record["outline"], str(record.get(names.get("text", ""))))
        others = tuple(name for name in others if name not in parts)
    extra = {clean(str(name)): json_value(record[name]) for name in others} if others else {}
    for part, name in names.items():
        value = record[name]
        if is_missing(value) or part == "html":
            continue
        plain = type(value) is str and "\0" not in value
        if not plain and part not in ("text", "title") and (further := further_values(value)):
            extra[part + FURTHER] = json_value(further)
        if part == "text":
            parts[part] = value if plain else text_of(value, name, "\n")
        elif part == "published":
            parts[part] = parse_date(value := first_value(value), date_order)
            if not parts[part] and (unread := json_value(value)) is not None and str(unread).strip():
                extra[part] = unread
        elif plain and part != "title":
            parts[part] = value.strip()
        elif part != "id" and type(value) is not str and not is_text(value):
            extra[part] = json_value(value)  # the user means something else by this name
        elif part == "title":
            parts[part] = " ".join(text_of(value, name, " ").split())
        else:
            parts[part] = text_of(value if type(value) is str else first_value(value), name, "").strip()
    url = parts.get("url", "")
    for part in ("canonical", "next"):
        if parts.get(part):
            parts[part] = _absolute(url, parts[part])
    text = parts.get("text", "")
    html = record[names["html"]] if "html" in names and not text.strip() else None
    if not is_extracted and is_html(text):
        if is_whole_page(text):
            html = text
        else:
            parts["text"], parts["outline"] = read_fragment(text)
    if not is_missing(html) and html:
        found = msgspec.structs.asdict(page or _page_of(html, fields.html, url))
        if parts.get("title"):
            found["draft"] = with_final_title(found["draft"])
        parts = found | {
            part: value for part, value in parts.items() if value and part not in ("text", "outline", "draft")
        }
    return Document(parts.pop("id", "") or url or fallback_id, parts.pop("text", ""), extra=extra, **parts)


def lifted(record: dict[str, Any], fields: Fields) -> dict[str, Any]:
    """The record with the values that dotted names lead to moved to its top level, where `to_document` finds them."""
    for name in _dotted(fields):
        with suppress(KeyError):
            if key_named(record, name) is None:  # a field that has the very name wins
                value, rest = take_path(record, name)
                record = rest | {name: value}
    return record


@cache
def _dotted(fields: Fields) -> list[str]:
    return [name for name in msgspec.structs.astuple(fields) if "." in name]


def _page_of(html: Any, name: str, url: str) -> Page:
    from onefold.crawler.extraction.html import extract  # slow to load, and most records have their text

    return extract(html if isinstance(html, bytes) else text_of(html, name, ""), url)


@lru_cache(maxsize=256)
def match_fields(names: tuple[str, ...], fields: Fields) -> tuple[dict[str, str], tuple[str, ...]]:
    """For each part of a document, which of a record's `names` holds it; and the names that are left."""
    loosely = {loose_name(name): name for name in reversed(names)}
    wanted = msgspec.structs.asdict(fields)
    found = {part: name if name in names else loosely.get(loose_name(name)) for part, name in wanted.items()}
    if fields.html != "html" and fields.text == "text" and found["text"] == found["html"]:
        found["text"] = None  # the user says that the field called "text" holds HTML
    matched = {part: name for part, name in found.items() if name is not None}
    return matched, tuple(name for name in names if name not in matched.values())


def no_such_field(wanted: str, names: tuple[str, ...]) -> str:
    found = ", ".join(map(brief, names[:NAMES_SHOWN])) or "none"
    return f"no field {wanted}; the fields found are: {found}"


def no_content_field(fields: Fields, names: tuple[str, ...]) -> NoContentFieldError:
    return NoContentFieldError(no_such_field(f"{fields.text!r} or {fields.html!r}", names))


def has_content_field(names: tuple[str, ...], fields: Fields) -> bool:
    return not match_fields(names, fields)[0].keys().isdisjoint(("text", "html"))


def _absolute(url: str, link: str) -> str:
    try:
        return urljoin(url, link)
    except ValueError:
        return ""  # a link is only a hint
