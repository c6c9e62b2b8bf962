"""Whether a document is a later version of another that has its id, or something else that must not overwrite it."""

import re
from collections.abc import Mapping
from functools import lru_cache
from itertools import pairwise
from typing import Any

from onefold.crawler.dates import parse_date
from onefold.crawler.files.warc import TRUNCATED
from onefold.dedup_core.document import Document

RELATED_SHARE = 0.5  # unrelated texts in one language share a tenth of their word pairs, and an edit leaves most
FEW_WORDS = 20  # a shorter text is compared word by word, as one change breaks two of its few pairs

_UNSPACED = r"\u0e00-\u0eff\u1000-\u109f\u1780-\u17ff\u3040-\u30ff\u3400-\u9fff"
_WORD = re.compile(rf"[{_UNSPACED}]|[^\W{_UNSPACED}]+")
_FIGURE = re.compile(r"\d[\d.,]*")


def may_replace(new: Document, stored: Document) -> bool:
    """For a document that comes in a later run than the stored one."""
    if (new.url and new.url == stored.url) or new.text == stored.text or not stored.text.strip():
        return True
    if new.url and stored.url and new.title != stored.title:
        return False  # two pages of one template share much text
    shared, shorter, _ = _overlap(new.text, stored.text)
    return shared >= RELATED_SHARE * shorter > 0


def version_likeness(new: Document, earlier: Document, *, among_items: bool) -> float:
    """For two documents of one run: over 0 if the new one is the earlier one again, and the higher the closer.

    `among_items` is for a page that gives several items. Those may differ in nothing but a size or a price, so then
    only dates may have changed in the other fields. Whatever is in doubt is kept beside the earlier one.
    """
    if (new.title, new.url) != (earlier.title, earlier.url):
        return 0
    if _lasting(new.extra, among_items) != _lasting(earlier.extra, among_items):
        return 0
    if new.text == earlier.text:
        return 2
    shared, shorter, longer = _overlap(new.text, earlier.text)
    if among_items and shorter < FEW_WORDS:
        return 0
    size = longer if among_items else shorter
    return shared / longer if shared >= RELATED_SHARE * size > 0 else 0


def is_cut_short(new: Document, earlier: Document) -> bool:
    """An archive's truncated capture adds nothing to a whole one."""
    if TRUNCATED not in new.extra or TRUNCATED in earlier.extra or not new.url or new.url != earlier.url:
        return False
    shared, shorter, _ = _overlap(new.text, earlier.text)
    return len(new.text) <= len(earlier.text) and shared >= RELATED_SHARE * shorter


def _lasting(fields: Mapping[str, Any], with_figures: bool) -> dict[str, str]:
    """The user's own fields, without what changes from one crawl to the next."""
    values = {name: str(value) for name, value in fields.items() if name != TRUNCATED and not _is_moment(value)}
    return values if with_figures else {name: _FIGURE.sub("0", value) for name, value in values.items()}


def _is_moment(value: Any) -> bool:
    """A bare number may be read as a date, but is as likely to be a product's."""
    return isinstance(value, str) and not _FIGURE.fullmatch(value.strip()) and bool(parse_date(value, "day-first"))


def _overlap(one: str, other: str) -> tuple[int, int, int]:
    """How many words or word pairs the texts share, and how many the shorter and the longer have."""
    words = _words(one), _words(other)
    few = min(map(len, words)) < FEW_WORDS
    first, second = (set(text) if few else set(pairwise(text)) for text in words)
    return len(first & second), min(len(first), len(second)), max(len(first), len(second))


@lru_cache(maxsize=64)
def _words(text: str) -> list[str]:
    return _WORD.findall(text.casefold())
