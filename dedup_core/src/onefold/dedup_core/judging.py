"""The default method's verdicts: one pure function of a document and its neighbours."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from onefold.dedup_core import layout
from onefold.dedup_core.evidence import SLOTS, Evidence, Words, measure
from onefold.dedup_core.jit import kernel
from onefold.dedup_core.placement import Extent, Nature
from onefold.dedup_core.sketching import MOST_WORDS, SKETCH_MOST
from onefold.dedup_core.thresholds import Thresholds
from onefold.dedup_core.verdict import Reason

Indexes = NDArray[np.int64]
Others = NDArray[np.int32]
Holders = NDArray[np.int32]

# What a document's neighbours show about the document itself: the like-named fields of `Placement`.
PROFILE = np.dtype([("nature", "u1"), ("own", "u1"), ("extent", "u1"), ("named_canonical", "?")])
VERDICT = np.dtype([("reason", "u1"), ("close", "?"), ("share", "f4"), ("score", "f4")])
_LONGEST = MOST_WORDS + 2 * SKETCH_MOST + 1
_NO_OBJECTION = Reason.UNRELATED.value


@kernel
def _objection(own: Words, other: Words, found: Any, limits: Thresholds) -> int:
    """What speaks against a copy however much text is shared."""
    changed = found.changed_figures
    if changed > 1 and changed >= limits.conflicting_figures * (changed + found.same_figures):
        return Reason.OTHER_FIGURES.value
    if found.title_figures and found.titled and found.titles >= limits.titles_agree:
        return Reason.OTHER_FIGURES.value
    if found.same_site and found.titled and 0 <= found.titles < limits.titles_match:
        about_both = max(own[layout.TITLE_IN_TEXT], other[layout.TITLE_IN_TEXT]) >= limits.title_in_text
        if not (about_both and found.held >= limits.retitled and (found.topic < 0 or found.topic >= limits.retitled)):
            return Reason.OTHER_SUBJECT.value
    return _NO_OBJECTION


@kernel
def _tie_parts(
    own: Words, words: Words, starts: Indexes, others: Others, evidence: Evidence, limits: Thresholds
) -> int:
    """Mark the other pages of the document's article: by URL stem, and along `next` links. Returns its extent."""
    extent = Extent.WHOLE.value
    rivals = 0
    for row in range(len(others)):
        other, found = words[starts[others[row]] :], evidence[row]
        numbered = (own[layout.FLAGS] | other[layout.FLAGS]) & layout.NUMBERED
        if found.same_site and own[layout.PAGE] != other[layout.PAGE] and found.titles >= limits.titles_match:
            found.part = numbered and own[layout.STEM] == other[layout.STEM] and not found.title_figures
            rivals += not found.part and found.title == own[layout.TITLE] and found.held < limits.stranger
    linked = 0
    grown = rivals > 0
    while grown:
        grown = False
        for row in range(len(others)):
            other, found = words[starts[others[row]] :], evidence[row]
            if found.part or linked >> row & 1 or not found.same_site or found.title != own[layout.TITLE]:
                continue
            for via in range(-1, len(others)):
                if via < 0 or linked >> via & 1 or evidence[via].part:
                    page = own if via < 0 else words[starts[others[via]] :]
                    if page[layout.NEXT] == other[layout.PAGE] or other[layout.NEXT] == page[layout.PAGE]:
                        linked |= 1 << row
                        rivals -= found.held < limits.stranger
                        grown = True
                        break
    for row in range(len(others)):
        other, found = words[starts[others[row]] :], evidence[row]
        # Where pages off the chain have this title too, it is the site's, and `next` leads to another article.
        if linked >> row & 1 and (rivals <= 0 or (own[layout.FLAGS] | other[layout.FLAGS]) & layout.NUMBERED):
            found.part = True
        if found.part and found.holds < limits.retitled:
            extent = max(extent, Extent.PARTIAL.value + (other[layout.NEXT] == own[layout.PAGE]))
    return Extent.LATER_PAGE.value if own[layout.FLAGS] & layout.LATER_PAGE else extent


@kernel
def _find_witnesses(own: Words, holders: Holders, evidence: Evidence, limits: Thresholds) -> int:
    """The neighbours that are no copies, as bits. One of each title is enough: the rest are its copies."""
    crowd = crowd_size = other_titles = 0
    for row in range(len(evidence)):
        found = evidence[row]
        found.witness = found.reason != _NO_OBJECTION or max(found.held, found.holds) < limits.stranger
        if found.titles < limits.titles_agree:
            other_titles |= 1 << row
            if not found.witness and found.topic < limits.least_share and found.holds < 1:
                crowd |= 1 << row
                crowd_size += 1
    if crowd_size >= limits.crowd:
        start = np.int64(own[layout.FIGURES_END])
        alone = 0
        for at in range(start, len(own)):
            alone += holders[at] & other_titles == 0
        if alone * own[layout.SIZE] < limits.own_lead * (len(own) - start):
            crowd = 0
    witnesses = 0
    for row in range(len(evidence)):
        found = evidence[row]
        if crowd_size >= limits.crowd and crowd >> row & 1:
            found.witness, found.reason = True, Reason.BOILERPLATE.value
        repeated = False
        for before in range(row):
            repeated |= witnesses >> before & 1 and found.title == evidence[before].title != own[layout.TITLE]
        if found.witness and not (repeated and found.title):
            witnesses |= 1 << row
    return witnesses


@kernel
def _weigh(own: Words, holders: Holders, witnesses: int, evidence: Evidence) -> float:
    """Set each `share`: a run counts less for each other witness that holds it. Returns the mean weight."""
    start = np.int64(own[layout.FIGURES_END])
    total = 0.0
    for row in range(len(evidence) + 1):
        if row < len(evidence) and evidence[row].held == 0:
            evidence[row].share = 0
            continue
        held = total = 0.0
        for at in range(start, len(own)):
            count, bits = 1, holders[at] & witnesses & ~(1 << row)
            while bits:
                count, bits = count + 1, bits & (bits - 1)
            total += 1 / count
            held += (holders[at] >> row & 1) / count
        if row < len(evidence):
            evidence[row].share = held / total
    return total / (len(own) - start) if total else 1.0


@kernel
def _nature(
    own: Words, words: Words, starts: Indexes, others: Others, holders: Holders, evidence: Evidence, limits: Thresholds
) -> int:
    if own[layout.SIZE] < limits.tiny:
        return Nature.NO_TEXT.value
    repeats = stories = 0
    for row in range(len(evidence)):
        found = evidence[row]
        if found.same_site and min(found.held, found.holds) > 0.95:
            if found.reason == Reason.OTHER_SUBJECT.value and own[layout.TITLE_IN_TEXT] < limits.title_in_text:
                return Nature.NO_TEXT.value
            repeats += own[layout.PAGE] != words[starts[others[row]] + layout.PAGE]
        if found.size < limits.digest_story and found.holds > limits.stranger and found.titles < limits.titles_agree:
            stories |= 1 << row
    if repeats > 1 and own[layout.SIZE] < limits.error_page:
        return Nature.NO_TEXT.value
    # A digest holds, in different places, two whole texts that have different titles.
    for row in range(len(evidence)):
        for second in range(row):
            if stories >> row & stories >> second & 1 and evidence[row].title != evidence[second].title:
                both = either = 0
                for at in range(np.int64(own[layout.FIGURES_END]), len(own)):
                    both += holders[at] >> row & holders[at] >> second & 1
                    either += (holders[at] >> row | holders[at] >> second) & 1
                if both < 0.1 * either:
                    return Nature.DIGEST.value
    return Nature.ARTICLE.value


@kernel
def _decide(own: Words, other: Words, profile: Any, theirs: Any, weight: float, found: Any, limits: Thresholds) -> int:
    """The verdict on a neighbour that is no shorter."""
    length = profile.own / (found.size * theirs.own) if found.size else 1.0
    differing = found.other_figures / (found.other_figures + found.same_figures + 1)
    found.score = (
        min(found.share * max(length, 1), 1 if found.held > limits.stranger else found.share)
        + limits.other_site * found.other_site
        + limits.same_title * (found.titled and found.titles >= limits.titles_match)
        + limits.on_topic * ((found.topic if found.topic >= 0 else found.share) - 0.5)
        - limits.boilerplate * (1 - weight)
        - limits.figures * differing
        - limits.brevity / max(own[layout.SIZE], 1)
    )
    same_title = found.title == own[layout.TITLE]
    if (
        own[layout.PAGE] == other[layout.PAGE] != 0
        and same_title
        and (found.same_text or found.share > limits.stranger)
    ):
        return Reason.SAME_PAGE.value
    if Nature.NO_TEXT.value in (profile.nature, theirs.nature):
        return Reason.NO_TEXT.value
    if found.part and Nature.DIGEST.value not in (profile.nature, theirs.nature):
        return Reason.PART.value
    if found.reason != _NO_OBJECTION:
        return found.reason
    if found.same_text:
        return Reason.SAME_TEXT.value
    if found.score < limits.needed or found.share < limits.least_share:
        return Reason.BOILERPLATE.value if found.held >= limits.needed > found.share else Reason.UNRELATED.value
    if theirs.nature == Nature.DIGEST.value and length < limits.digest_story:
        return Reason.DIGEST.value
    if length >= limits.excerpt:
        return Reason.SHARED_TEXT.value
    return Reason.SAME_TITLE.value if found.titles >= limits.titles_agree else Reason.EXCERPT.value


@kernel
def judge(
    words: Words, starts: Indexes, ends: Indexes, documents: Indexes, bounds: Indexes, neighbours: Others,
    limits: Thresholds, profiles: NDArray[Any], verdicts: NDArray[Any], rows: Evidence,
) -> None:  # fmt: skip
    """Write each document's profile, and a verdict for each neighbour that ranks before it.

    Documents are numbered by rank, so a neighbour's profile is final when it is read. `rows` keeps the evidence
    about the last document.
    """
    slots, first, holders = np.empty(SLOTS, np.int32), np.empty(_LONGEST, np.int32), np.empty(_LONGEST, np.int32)
    scratch = np.empty(MOST_WORDS, np.uint32)
    for at in range(len(documents)):
        document = documents[at]
        own, profile = words[starts[document] : ends[document]], profiles[document]
        others = neighbours[bounds[at] : bounds[at + 1]]
        evidence = rows[: len(others)]
        measure(own, words, starts, ends, others, slots, first, holders, scratch, evidence)
        profile.named_canonical = False
        for row in range(len(others)):
            other, found = words[starts[others[row]] :], evidence[row]
            found.reason = _objection(own, other, found, limits)
            if other[layout.CANONICAL] == own[layout.PAGE] != other[layout.PAGE] and own[layout.PAGE]:
                profile.named_canonical |= found.holds >= limits.stranger
        profile.extent = _tie_parts(own, words, starts, others, evidence, limits)
        profile.nature = _nature(own, words, starts, others, holders, evidence, limits)
        weight = _weigh(own, holders, _find_witnesses(own, holders, evidence, limits), evidence)
        # Coarse, so that a new neighbour seldom changes what is stored.
        profile.own = 100 if weight > 0.8 else 5 * max(round(20 * weight), 1)
        for row in range(len(others)):
            found, verdict = evidence[row], verdicts[bounds[at] + row]
            if others[row] < document:
                other = words[starts[others[row]] :]
                found.reason = _decide(own, other, profile, profiles[others[row]], weight, found, limits)
                verdict.reason, verdict.share, verdict.score = found.reason, found.share, found.score
            verdict.close = found.part or found.same_text or max(found.held, found.holds) > 0.1
