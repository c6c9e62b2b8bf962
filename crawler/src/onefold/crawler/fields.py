"""One record of a user's, a file's row or a Scrapy item, turned into a Document."""

import math
from collections.abc import Iterator, Mapping
from contextlib import suppress
from datetime import date
from decimal import Decimal
from functools import cache, lru_cache
from reprlib import repr as brief
from typing import Any
from urllib.parse import urljoin

import msgspec

from onefold.crawler.dates import DateOrder, parse_date
from onefold.crawler.extraction.fragments import is_html, is_whole_page, read_fragment
from onefold.crawler.extraction.page import Page
from onefold.crawler.extraction.pieces import is_draft, with_final_title
from onefold.dedup_core.document import PAGE_TYPES, Document, checked_outline, loose_name
from onefold.dedup_core.errors import InputError

MAX_VALUE_DEPTH = 64  # lists and objects within one another in a kept field; JSON libraries give up at a few hundred
NAMES_SHOWN = 30  # in a message that lists a record's fields
DEEPEST_NAME = 3  # dots in a name that such a message lists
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
    extra = {clean(str(name)): _json_value(record[name]) for name in others} if others else {}
    for part, name in names.items():
        value = record[name]
        if _is_missing(value) or part == "html":
            continue
        plain = type(value) is str and "\0" not in value
        if not plain and part not in ("text", "title") and (further := _further(value)):
            extra[part + FURTHER] = _json_value(further)
        if part == "text":
            parts[part] = value if plain else _text(value, name, "\n")
        elif part == "published":
            parts[part] = parse_date(value := _first(value), date_order)
            if not parts[part] and (unread := _json_value(value)) is not None and str(unread).strip():
                extra[part] = unread
        elif plain and part != "title":
            parts[part] = value.strip()
        elif part != "id" and type(value) is not str and not _is_text(value):
            extra[part] = _json_value(value)  # the user means something else by this name
        elif part == "title":
            parts[part] = " ".join(_text(value, name, " ").split())
        else:
            parts[part] = _text(value if type(value) is str else _first(value), name, "").strip()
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
    if not _is_missing(html) and html:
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
            if _key(record, name) is None:  # a field that has the very name wins
                value, rest = _taken(record, name)
                record = rest | {name: value}
    return record


@cache
def _dotted(fields: Fields) -> list[str]:
    return [name for name in msgspec.structs.astuple(fields) if "." in name]


def dotted_names(record: Mapping[str, Any], depth: int = DEEPEST_NAME) -> Iterator[str]:
    for name, value in record.items():
        if isinstance(value, Mapping) and value and depth:
            yield from (f"{name}.{inner}" for inner in dotted_names(value, depth - 1))
        else:
            yield name


def _key(fields: Mapping[str, Any], name: str) -> str | None:
    return name if name in fields else next((key for key in fields if loose_name(key) == loose_name(name)), None)


def _taken(container: Any, path: str) -> tuple[Any, Any]:
    """The value at the path, and a copy of the container without it. Raises KeyError if the path leads nowhere."""
    step, _, further = path.partition(".")
    if container is None or container == []:
        return None, container
    if isinstance(container, list):
        if not step.isdecimal():  # the field of each item
            values, rests = zip(*(_taken(item, path) for item in container), strict=True)
            return list(values), list(rests)
        if int(step) >= len(container):
            return None, container
        value, rest = _taken(container[int(step)], further) if further else (container[int(step)], None)
        return value, [rest if at == int(step) else item for at, item in enumerate(container)]
    if not isinstance(container, Mapping):
        raise KeyError(path)
    others = dict(container)
    if (key := _key(others, path)) is not None:
        return others.pop(key), others
    if (key := _key(others, step)) is None:
        raise KeyError(path)
    value, others[key] = _taken(others[key], further)
    if others[key] == {}:
        del others[key]
    return value, others


def _page_of(html: Any, name: str, url: str) -> Page:
    from onefold.crawler.extraction.html import extract  # slow to load, and most records have their text

    return extract(html if isinstance(html, bytes) else _text(html, name, ""), url)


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


def clean(text: str) -> str:
    """The text without NUL, which ends a string in SQLite. Every character keeps its position."""
    return text.replace("\0", " ")


def _is_missing(value: Any) -> bool:
    """Tables and data frames mark an empty cell with NaN."""
    return value is None or (isinstance(value, float) and math.isnan(value))


def _first(value: Any) -> Any:
    """Scrapy's item loaders put every value in a list."""
    return next((item for item in value if item is not None), None) if isinstance(value, list | tuple) else value


def _further(value: Any) -> list[Any]:
    """The values of a list that `_first` leaves out."""
    if not isinstance(value, list | tuple) or not _is_text(value):
        return []
    first = _first(value)
    return [item for item in value if item not in (None, "", first)]


def _is_text(value: Any) -> bool:
    items = value if isinstance(value, list | tuple) else [value]
    return not any(isinstance(item, Mapping | list | tuple | bool) for item in items)


def _text(value: Any, name: str, joint: str) -> str:
    if isinstance(value, str):
        return clean(value if type(value) is str else "".join(value))  # a subclass may not be written as JSON
    if not _is_text(value):
        raise InputError(f"field {name!r} holds {brief(value)}: give text, a number or a list of texts")
    if isinstance(value, list | tuple):
        return joint.join(_text(item, name, joint) for item in value if item is not None)
    plain = _json_value(value)
    return "" if plain is None else str(int(plain) if isinstance(plain, float) and plain.is_integer() else plain)


def _absolute(url: str, link: str) -> str:
    try:
        return urljoin(url, link)
    except ValueError:
        return ""  # a link is only a hint


def _json_value(value: Any, depth: int = MAX_VALUE_DEPTH) -> Any:
    if value is None or isinstance(value, int):
        return value
    if isinstance(value, Decimal) and value.is_finite() and value == value.to_integral_value():
        return int(value)
    if isinstance(value, float | Decimal):
        return float(value) if math.isfinite(value) else None
    if isinstance(value, bytes):
        return clean(value.decode(errors="replace"))
    if isinstance(value, date):
        return value.isoformat()
    if not isinstance(value, Mapping | list | tuple | set | frozenset):
        return clean(str(value))
    if not depth:
        raise InputError(f"a field is nested more than {MAX_VALUE_DEPTH} deep, which is the limit: flatten it")
    if isinstance(value, Mapping):
        return {clean(str(key)): _json_value(item, depth - 1) for key, item in value.items()}
    if type(value) is list and set(map(type, value)) == {float} and math.isfinite(sum(value)):
        return value  # such as an embedding, which is slow to go through number by number
    items = sorted(value, key=str) if isinstance(value, set | frozenset) else value
    return [_json_value(item, depth - 1) for item in items]
