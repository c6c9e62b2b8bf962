"""Compares a page's text with a protected work's, and says what it took."""

import msgspec
import numpy as np

from onefold.dedup_core.align.passages import Passage, shared_runs
from onefold.dedup_core.document import Document
from onefold.dedup_core.method_settings import MethodSettings
from onefold.dedup_core.methods.lengths.blocks import Candidate
from onefold.dedup_core.text.folding import Folded, weights


class Copy(msgspec.Struct, frozen=True):
    """A work that a page copies. In each passage, the first text is the page's and the second the work's."""

    work: str
    url: str
    title: str
    share: float  # of the page
    work_share: float
    passages: tuple[Passage, ...]


def copy_of(page: Folded, work: Document, letters: Folded, near: Candidate, settings: MethodSettings) -> Copy | None:
    """`page` and `letters` are the two texts' letters. Of a long work, only the part around `near` is indexed."""
    part = slice(max(near.start - len(page.codes), 0), near.end + len(page.codes))
    runs = shared_runs(page.codes, letters.codes[part], settings.run_low)
    in_page, in_work = np.zeros(len(page.codes), np.bool_), np.zeros(len(letters.codes[part]), np.bool_)
    for start, source, length in runs:
        in_page[start : start + length] = in_work[source : source + length] = True
    of_page, of_work = weights(page.codes), weights(letters.codes)
    shared, taken = int(of_page[in_page].sum()), int(of_work[part][in_work].sum())
    share, work_share = shared / int(of_page.sum()), taken / int(of_work.sum())
    if max(share, work_share) < settings.copied_share and taken < settings.copied_letters:
        return None
    passages = tuple(run.passage(page.offsets, letters.offsets[part]) for run in runs)
    return Copy(work.id, work.url, work.title, round(share, 4), round(work_share, 4), passages)
