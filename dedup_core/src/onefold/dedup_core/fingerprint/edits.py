"""Whether a new text is an edit of a stored page, or another story that has come under its id or address.

This asks less than the judge does: a page may be half rewritten, or cut to its opening, and still be that page. Titles
play no part, since many sites give one title to all their pages.
"""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from onefold.dedup_core.document import Document
from onefold.dedup_core.fingerprint.stored import REMEMBERED_TEXTS, digest, sampled_alike

EDIT_SHARE = 0.5  # of the shorter text; unrelated articles share a few hundredths, and an edit leaves most
LINE_BYTES = 120  # a text up to this length leaves too small a sample in its fingerprint
LINE_RUN_BYTES = 6  # a word, or two Han characters


class Overlap(NamedTuple):
    """How much two texts have in common, counted in short runs of letters."""

    shared: int
    shorter: int
    longer: int

    @property
    def is_edit(self) -> bool:
        return self.shared >= EDIT_SHARE * self.shorter > 0


def is_edit(first: bytes, second: bytes) -> bool:
    """For two fingerprints, in either order. They outlast a removed page's text, and comparing them needs no kernel."""
    return _sampled_overlap(first, second).is_edit


def overlap(first: str, second: str) -> Overlap:
    """The same measure for two texts. Of a single line, all runs are compared in place of a sample."""
    if first == second:
        return Overlap(1, 1, 1)
    if max(len(text[: LINE_BYTES + 1].encode()) for text in (first, second)) <= LINE_BYTES:
        return _overlap(_all_runs(first), _all_runs(second))
    return _sampled_overlap(_fingerprint(first), _fingerprint(second))


def _sampled_overlap(first: bytes, second: bytes) -> Overlap:
    if digest(first) == digest(second):
        return Overlap(1, 1, 1)
    return _overlap(*sampled_alike(first, second))


def _overlap(one: Sequence[int], other: Sequence[int]) -> Overlap:
    """One changed word spoils every run that touches it, so a run beside a shared one counts as shared too."""
    shorter, longer = sorted((one, other), key=lambda runs: (len(runs), runs))
    common = set(shorter).intersection(longer)
    places = [at for at, run in enumerate(shorter) if run in common] if common else []
    covered = {near for at in places for near in (at - 1, at, at + 1)} - {-1, len(shorter)}
    return Overlap(len(covered), len(shorter), len(longer))


def _all_runs(line: str) -> list[int]:
    encoded = " ".join(line.casefold().split()).encode()
    return [int.from_bytes(encoded[at : at + LINE_RUN_BYTES]) for at in range(len(encoded) - LINE_RUN_BYTES + 1)]


@lru_cache(maxsize=REMEMBERED_TEXTS)
def _fingerprint(text: str) -> bytes:
    from onefold.dedup_core.fingerprint.batch import fingerprint  # loads numba

    return fingerprint([Document("", text)]).one(0)
