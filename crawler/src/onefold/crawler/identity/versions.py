"""Whether a document is a later version of another that has its id, or something else that must not overwrite it."""

import re
from collections.abc import Mapping
from enum import Enum
from functools import lru_cache
from typing import Any

from onefold.crawler.dates import LONGEST_DATE, parse_date
from onefold.dedup_core.document import Document
from onefold.dedup_core.fingerprint.edits import LINE_BYTES, overlap

TRUNCATED = "truncated"  # the field that says why an archive has only the start of a page
STRICT_SHARE = 0.8  # of the longer text: the items of one page may well share half, as job ads do
COMPARED_CHARACTERS = 50_000  # bounds the time that the words of a book take

# Scripts without spaces are compared character by character.
WORD = re.compile(r"[\u0e00-\u0eff\u3040-\u9fff]|[^\W\u0e00-\u0eff\u3040-\u9fff]+")
_FIGURE = re.compile(r"\d[\d.,]*")
_INNER_WORD = re.compile(r"(?<=[\w,:] )\w+")  # one that does not open a sentence


class Leeway(Enum):
    """How far an item may differ from an earlier one with its id, and still be taken for that one."""

    DATES = 1  # nearly the same text, and the same other fields but for dates: a size or a price tells items apart
    FIGURES = 2  # an edited text, and other fields that differ in dates and figures
    FIELDS = 3  # an edited text, whatever the other fields say


def is_edited(one: Document, other: Document) -> bool:
    return overlap(one.text, other.text).is_edit


def may_replace(new: Document, stored: Document) -> bool:
    """For a document that is alone under its id, and comes in a later run than the stored one."""
    if (new.url and new.url == stored.url) or new.text == stored.text or not stored.text.strip():
        return True
    if new.url and stored.url and new.title != stored.title:
        return False  # two pages of one template share much text
    return is_edited(new, stored) and not (_loses_subject(stored, new) and _loses_subject(new, stored))


def closeness(new: Document, earlier: Document, leeway: Leeway) -> float:
    """Over 0 if the new item is the earlier one again, and the higher the closer the two are."""
    if (new.title, new.url) != (earlier.title, earlier.url):
        return 0
    fields, earlier_fields = _lasting(new.extra), _lasting(earlier.extra)
    same_fields = fields == earlier_fields
    if not same_fields and leeway is Leeway.DATES:
        return 0
    if not same_fields and leeway is Leeway.FIGURES and _without_figures(fields) != _without_figures(earlier_fields):
        return 0
    if new.text == earlier.text:
        return same_fields + 1
    is_line = min(len(one.text[: LINE_BYTES + 1].encode()) for one in (new, earlier)) <= LINE_BYTES
    if is_line and (leeway is Leeway.DATES or new.id == new.url):
        return 0  # one word can be all that tells two such items apart
    texts = overlap(new.text, earlier.text)
    is_close = texts.shared >= STRICT_SHARE * texts.longer if leeway is Leeway.DATES else texts.is_edit
    if not is_close or (_loses_subject(earlier, new) and _loses_subject(new, earlier)):
        return 0
    return same_fields + texts.shared / (texts.longer + 1)


def is_cut_short(new: Document, earlier: Document) -> bool:
    """An archive's truncated capture adds nothing to a whole one."""
    if TRUNCATED not in new.extra or TRUNCATED in earlier.extra or not new.url or new.url != earlier.url:
        return False
    return len(new.text) <= len(earlier.text) and (not new.text.strip() or is_edited(new, earlier))


def words_of(text: str) -> list[str]:
    return WORD.findall(text[:COMPARED_CHARACTERS].casefold())


def _loses_subject(document: Document, other: Document) -> bool:
    """Whether the other never mentions what this text is about. If that holds both ways, one form was filled in twice.

    The subject is a word that the text shares with its title. Where the titles tell nothing, it is most of the names.
    """
    elsewhere = set(words_of(other.title)).union(words_of(other.text))
    if document.title != other.title:
        return bool(set(words_of(document.title)).intersection(words_of(document.text)) - elsewhere)
    names = {word.casefold() for word in _INNER_WORD.findall(document.text, 0, COMPARED_CHARACTERS) if word.istitle()}
    return 2 * len(names - elsewhere) > len(names)


def _lasting(fields: Mapping[str, Any]) -> dict[str, str]:
    """The user's own fields, without what changes from one crawl to the next."""
    values = {name: str(value) for name, value in fields.items() if name != TRUNCATED}
    return {name: value for name, value in values.items() if not _is_moment(value[: LONGEST_DATE + 1])}


def _without_figures(fields: dict[str, str]) -> dict[str, str]:
    return {name: _FIGURE.sub("0", value) for name, value in fields.items()}


@lru_cache(maxsize=4096)
def _is_moment(value: str) -> bool:
    """A bare number may be read as a date, but is as likely to be a product's."""
    return not _FIGURE.fullmatch(value.strip()) and bool(parse_date(value, "day-first"))
