"""Kernels that find the other pages of a split article among a document's neighbours. Such pages share no text."""

from onefold.dedup_core.fingerprint import layout
from onefold.dedup_core.jit import lean_kernel
from onefold.dedup_core.judge.features import Evidence, Words
from onefold.dedup_core.judge.profile import Extent
from onefold.dedup_core.judge.thresholds import Thresholds


@lean_kernel
def _chain(own: Words, words: Words, evidence: Evidence) -> int:
    """The neighbours with the document's site and title that `next` links lead to or from, as bits."""
    linked, grown = 0, True
    while grown:
        grown = False
        for row in range(len(evidence)):
            found = evidence[row]
            if linked >> row & 1 or not (found.same_site and found.title and found.title == own[layout.TITLE]):
                continue
            other = words[found.start :]
            for via in range(-1, len(evidence)):
                if via < 0 or linked >> via & 1 or evidence[via].part:
                    page = own if via < 0 else words[evidence[via].start :]
                    if page[layout.NEXT] == other[layout.PAGE] or other[layout.NEXT] == page[layout.PAGE]:
                        linked, grown = linked | 1 << row, True
    return linked


@lean_kernel
def tie_parts(own: Words, words: Words, evidence: Evidence, limits: Thresholds) -> int:
    """Mark the pages with the document's title that its URL stem or links tie to it. Returns its extent."""
    for row in range(len(evidence)):
        other, found = words[evidence[row].start :], evidence[row]
        numbered = (own[layout.FLAGS] | other[layout.FLAGS]) & layout.NUMBERED != 0
        if numbered and own[layout.STEM] == other[layout.STEM] != 0 and own[layout.PAGE] != other[layout.PAGE]:
            untitled = (own[layout.FLAGS] | other[layout.FLAGS]) & layout.TITLED == 0
            found.part = untitled or found.titles >= limits.titles_match
    linked = _chain(own, words, evidence)
    # If other pages have this title too, it is the site's, and `next` leads to another article.
    site_title = len(evidence) > limits.longest_chain and linked + 1 == 1 << len(evidence)
    for row in range(len(evidence)):
        found = evidence[row]
        if found.same_site and found.title == own[layout.TITLE] and not (found.part or linked >> row & 1):
            site_title |= max(found.held, found.holds) < limits.much
    extent = Extent.LATER_PAGE.value if own[layout.FLAGS] & layout.LATER_PAGE else Extent.WHOLE.value
    for row in range(len(evidence)):
        other, found = words[evidence[row].start :], evidence[row]
        if linked >> row & 1 and (not site_title or (own[layout.FLAGS] | other[layout.FLAGS]) & layout.NUMBERED):
            found.part = True
        if found.part and found.holds < limits.most:
            extent = max(extent, Extent.PARTIAL.value + (other[layout.NEXT] == own[layout.PAGE]))
    return extent
