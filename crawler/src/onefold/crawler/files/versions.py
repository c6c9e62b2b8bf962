"""Whether a document is a later version of another that has its id, or something else that must not overwrite it."""

import re
from collections.abc import Mapping
from functools import lru_cache
from operator import itemgetter
from typing import Any, NamedTuple

from onefold.crawler.dates import LONGEST_DATE, parse_date
from onefold.crawler.files.warc import TRUNCATED
from onefold.dedup_core.align.passages import shared_runs
from onefold.dedup_core.align.suffixes import Codes, weights
from onefold.dedup_core.document import Document
from onefold.dedup_core.text.folding import fold

RELATED_SHARE = 0.5  # of the shorter text; unrelated articles share a few hundredths, and an edit leaves most
STRICT_SHARE = 0.8  # of the longer text: the items of one page may well share half, as job ads do
RUN_LETTERS = 14  # two or three words: only runs this long count as shared
SHORT_LETTERS = 100  # a text of a line or so, of which one word can be what tells two items apart
RUNS_IN_SHORT = 5  # in the shortest texts a run is only a fifth of the longer one
END_CHARACTERS = 24  # a few words

_FIGURE = re.compile(r"\d[\d.,]*")


def may_replace(new: Document, stored: Document) -> bool:
    """For a document that comes in a later run than the stored one."""
    if (new.url and new.url == stored.url) or new.text == stored.text or not stored.text.strip():
        return True
    if new.url and stored.url and new.title != stored.title:
        return False  # two pages of one template share much text
    return _overlap(new.text, stored.text).is_related


def version_likeness(new: Document, earlier: Document, *, strict: bool) -> float:
    """Over 0 if the new document is the earlier one again, and the higher the closer the two are.

    `strict` is for a page that gives several items. Those may differ in nothing but a size or a price, so then only
    dates may have changed in the other fields. Whatever is in doubt is kept beside the earlier one.
    """
    if (new.title, new.url) != (earlier.title, earlier.url):
        return 0
    fields, earlier_fields = _lasting(new.extra), _lasting(earlier.extra)
    same_fields = fields == earlier_fields
    if not same_fields and (strict or _without_figures(fields) != _without_figures(earlier_fields)):
        return 0
    if new.text == earlier.text:
        return same_fields + 1
    if strict and min(len(new.text), len(earlier.text)) < STRICT_SHARE * max(len(new.text), len(earlier.text)):
        return 0
    overlap = _overlap(new.text, earlier.text)
    if overlap.shorter < SHORT_LETTERS and (strict or new.id == new.url):
        return 0
    is_related = overlap.shared >= STRICT_SHARE * overlap.longer if strict else overlap.is_related
    return same_fields + overlap.shared / (overlap.longer + 1) if is_related else 0


def share_an_end(one: Document, other: Document) -> bool:
    """A quick test, for where many documents would each be compared with each: an edit seldom changes both ends."""
    return one.text[:END_CHARACTERS] == other.text[:END_CHARACTERS] or one.text.endswith(other.text[-END_CHARACTERS:])


def is_cut_short(new: Document, earlier: Document) -> bool:
    """An archive's truncated capture adds nothing to a whole one."""
    if TRUNCATED not in new.extra or TRUNCATED in earlier.extra or not new.url or new.url != earlier.url:
        return False
    overlap = _overlap(new.text, earlier.text)
    return len(new.text) <= len(earlier.text) and (not overlap.shorter or overlap.is_related)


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


class _Overlap(NamedTuple):
    """In folded letters."""

    shared: int  # of the shorter text
    shorter: int
    longer: int

    @property
    def is_related(self) -> bool:
        return self.shared >= RELATED_SHARE * self.shorter > 0


def _overlap(one: str, other: str) -> _Overlap:
    (shorter, first), (longer, second) = sorted(map(_letters, (one, other)), key=itemgetter(0))
    runs = shared_runs(first, second, min(RUN_LETTERS, longer // RUNS_IN_SHORT + 1)) if shorter else []
    shared = sum(int(weights(first[run.start : run.start + run.length]).sum()) for run in runs)
    return _Overlap(shared, shorter, longer)


def _letters(text: str) -> tuple[int, Codes]:
    codes = fold(text).letters().codes
    return int(weights(codes).sum()), codes
