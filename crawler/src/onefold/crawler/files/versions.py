"""Whether a document is a later version of another that has its id, or something else that must not overwrite it."""

import re
from collections.abc import Mapping
from operator import itemgetter
from typing import Any, NamedTuple

from onefold.crawler.dates import parse_date
from onefold.crawler.files.warc import TRUNCATED
from onefold.dedup_core.align.passages import shared_runs
from onefold.dedup_core.align.suffixes import Codes, weights
from onefold.dedup_core.document import Document
from onefold.dedup_core.text.folding import fold

RELATED_SHARE = 0.5  # of a text's letters; unrelated articles share a few hundredths, and an edit leaves most
RUN_LETTERS = 14  # two or three words: only runs this long count as shared
SHORT_LETTERS = 100  # a text of a line or so, of which one word can be what tells two items apart
RUNS_IN_SHORT = 5  # in the shortest texts a run is only a fifth of the longer one

_FIGURE = re.compile(r"\d[\d.,]*")


def may_replace(new: Document, stored: Document) -> bool:
    """For a document that comes in a later run than the stored one."""
    if (new.url and new.url == stored.url) or new.text == stored.text or not stored.text.strip():
        return True
    if new.url and stored.url and new.title != stored.title:
        return False  # two pages of one template share much text
    overlap = _overlap(new.text, stored.text)
    return overlap.covers(overlap.shorter)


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
    overlap = _overlap(new.text, earlier.text)
    if among_items and overlap.shorter < SHORT_LETTERS:
        return 0
    return overlap.shared / overlap.longer if overlap.covers(overlap.longer if among_items else overlap.shorter) else 0


def is_cut_short(new: Document, earlier: Document) -> bool:
    """An archive's truncated capture adds nothing to a whole one."""
    if TRUNCATED not in new.extra or TRUNCATED in earlier.extra or not new.url or new.url != earlier.url:
        return False
    overlap = _overlap(new.text, earlier.text)
    return len(new.text) <= len(earlier.text) and (not overlap.shorter or overlap.covers(overlap.shorter))


def _lasting(fields: Mapping[str, Any], with_figures: bool) -> dict[str, str]:
    """The user's own fields, without what changes from one crawl to the next."""
    values = {name: str(value) for name, value in fields.items() if name != TRUNCATED and not _is_moment(value)}
    return values if with_figures else {name: _FIGURE.sub("0", value) for name, value in values.items()}


def _is_moment(value: Any) -> bool:
    """A bare number may be read as a date, but is as likely to be a product's."""
    return isinstance(value, str) and not _FIGURE.fullmatch(value.strip()) and bool(parse_date(value, "day-first"))


class _Overlap(NamedTuple):
    """In folded letters."""

    shared: int  # of the shorter text
    shorter: int
    longer: int

    def covers(self, letters: int) -> bool:
        return self.shared >= RELATED_SHARE * letters > 0


def _overlap(one: str, other: str) -> _Overlap:
    (shorter, first), (longer, second) = sorted(map(_letters, (one, other)), key=itemgetter(0))
    runs = shared_runs(first, second, min(RUN_LETTERS, longer // RUNS_IN_SHORT + 1)) if shorter else []
    shared = sum(int(weights(first[run.start : run.start + run.length]).sum()) for run in runs)
    return _Overlap(shared, shorter, longer)


def _letters(text: str) -> tuple[int, Codes]:
    codes = fold(text).letters().codes
    return int(weights(codes).sum()), codes
