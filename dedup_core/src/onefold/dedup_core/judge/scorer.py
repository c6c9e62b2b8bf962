"""The default method's verdicts: one pure function of a document and its neighbours."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from onefold.dedup_core.fingerprint import layout
from onefold.dedup_core.jit import lean_kernel, signed
from onefold.dedup_core.judge.boilerplate import has_variants, nature_of, template_crowd, weigh
from onefold.dedup_core.judge.features import Evidence, Scratch, Words, measure
from onefold.dedup_core.judge.pagination import tie_parts
from onefold.dedup_core.judge.profile import Nature
from onefold.dedup_core.judge.thresholds import Thresholds
from onefold.dedup_core.verdict import Reason

Indexes = NDArray[np.int64]

# What a document's neighbours show about the document itself: the like-named fields of `Placement`.
PROFILE = np.dtype([("nature", "u1"), ("own", "u1"), ("extent", "u1"), ("named_canonical", "?")])
# `close`: the two may bear on each other's verdicts. `cover`: the share, with the gaps of edited words closed.
VERDICT = np.dtype(
    [("reason", "u1"), ("close", "?"), ("share", "f4"), ("score", "f4"), ("cover", "f4"), ("probability", "f4")],
    align=True,
)
_NO_OBJECTION = Reason.UNRELATED.value


@lean_kernel
def _objection(own: Words, other: Words, found: Any, limits: Thresholds) -> int:
    """What speaks against a copy however much text is shared."""
    changed = found.changed_figures
    if changed > 1 and changed >= limits.conflicting_figures * (changed + found.same_figures):
        return Reason.OTHER_FIGURES.value
    mirrored = found.same_text and found.other_site
    if found.title_figures and found.titled and found.titles >= limits.titles_agree and not mirrored:
        return Reason.OTHER_FIGURES.value
    if found.same_site and found.titled and 0 <= found.titles < 1:
        # "Kettle, blue" and "Kettle, red" are two pages. A wholly new title may be given to the same story.
        retitled = found.titles < limits.titles_agree and found.topic >= limits.retitled_topic
        about_title = max(own[layout.TITLE_IN_TEXT], other[layout.TITLE_IN_TEXT]) >= limits.title_in_text
        if not (retitled and about_title and found.held >= limits.most):
            return Reason.OTHER_SUBJECT.value
    return _NO_OBJECTION


@lean_kernel
def _balance(own: Words, share: float, found: Any, limits: Thresholds) -> float:
    """The evidence for a copy, less the evidence against."""
    size = np.float64(own[layout.SIZE])
    reworded = min(1 - found.held, (1 - found.holds) * found.size) * size > limits.slip
    balance: float = (
        share
        + limits.other_site * found.other_site
        + found.gaps * (limits.edits if found.other_site else limits.edits_otherwise)
        + limits.titles * max(found.titles, 0)
        - limits.figures * found.changed_figures / (found.changed_figures + found.same_figures + 1)
        - limits.brevity * reworded / (size * found.size + 1)
    )
    return balance


@lean_kernel
def _find_witnesses(own: Words, holders: Words, evidence: Evidence, limits: Thresholds) -> int:
    """The neighbours that are no sure copies, as bits. One of each title is enough: the rest are its copies."""
    crowd = template_crowd(own, holders, evidence, limits)
    variants = has_variants(evidence, limits)
    witnesses = 0
    for row in range(len(evidence)):
        found = evidence[row]
        if variants and found.titled and found.titles < 1 and found.reason == _NO_OBJECTION:
            found.reason = Reason.OTHER_SUBJECT.value
        if crowd >> row & 1 and found.reason == _NO_OBJECTION:
            found.reason = Reason.BOILERPLATE.value
        if found.reason != _NO_OBJECTION or _balance(own, max(found.held, found.holds), found, limits) < limits.witness:
            repeated = False
            for before in range(row):
                repeated |= witnesses >> before & 1 == 1 and found.title == evidence[before].title != own[layout.TITLE]
            if not (repeated and found.title):
                witnesses |= 1 << row
    return witnesses


@lean_kernel
def _verdict(own: Words, other: Words, profile: Any, theirs: Any, found: Any, limits: Thresholds) -> int:
    """The verdict on a neighbour that is no shorter."""
    length = profile.own / (found.size * theirs.own) if found.size else 1.0
    agree = found.titles >= limits.titles_agree
    if found.size * limits.excerpt > 1 and not agree and found.opening < limits.opening:
        length = min(length, 1 / found.size)  # a page that collects many briefs has no text of its own either
    # Either side's witnesses may show that these are pages of a template; the neighbour's, if much of it is shared.
    template = max(1 - found.weight, (1 - theirs.own / 100) * min(2 * found.holds, 1))
    found.score = _balance(own, found.share, found, limits) - limits.boilerplate * template
    same_page = own[layout.PAGE] == other[layout.PAGE] != 0 and found.title == own[layout.TITLE]
    if same_page and (found.same_text or (found.held > limits.most and found.reason == _NO_OBJECTION)):
        return Reason.SAME_PAGE.value
    # What looks like a wall may be a description that a shop's variants share; under one title, it is one page.
    twin = found.same_text and found.title == own[layout.TITLE] and own[layout.SIZE] >= limits.error_page
    if (profile.nature == Nature.NO_TEXT.value or theirs.nature == Nature.NO_TEXT.value) and not twin:
        return Reason.NO_TEXT.value
    if found.part and profile.nature == theirs.nature == Nature.ARTICLE.value:
        return Reason.PART.value
    if found.reason != _NO_OBJECTION:
        return signed(found.reason)
    reused = found.weight < limits.much and (found.same_site or found.share < limits.most)
    if reused and found.titled and 0 <= found.titles < (1 if found.same_site else limits.titles_agree):
        return Reason.OTHER_SUBJECT.value  # not a retitled story: more pages have this text
    if theirs.own < 100 * limits.much and found.holds > limits.most and found.opening < limits.most and not agree:
        return Reason.BOILERPLATE.value  # what they share is what the neighbour's own neighbours show to be such
    if found.same_text:
        return Reason.SAME_TEXT.value
    if found.score < limits.needed or found.share + found.gaps < limits.least_cover:
        return (
            Reason.BOILERPLATE.value
            if found.held > limits.much and found.weight < limits.most
            else Reason.UNRELATED.value
        )
    if theirs.nature == Nature.DIGEST.value and length < limits.digest_story:
        return Reason.DIGEST.value
    if length >= limits.excerpt:
        return Reason.SHARED_TEXT.value
    if agree or (found.opening >= limits.opening and found.their_topic >= length):
        return Reason.SAME_TITLE.value
    return Reason.EXCERPT.value


@lean_kernel
def examine(
    words: Words, starts: Indexes, ends: Indexes, documents: Indexes, bounds: Indexes, neighbours: NDArray[np.int32],
    limits: Thresholds, scratch: Scratch, profiles: NDArray[Any], rows: Evidence,
) -> None:  # fmt: skip
    """Write each document's profile, and a row of evidence for each neighbour. No document depends on another."""
    for at in range(len(documents)):
        own, profile = words[starts[documents[at]] : ends[documents[at]]], profiles[documents[at]]
        evidence = rows[bounds[at] : bounds[at + 1]]
        measure(own, words, starts, ends, neighbours[bounds[at] : bounds[at + 1]], scratch, evidence)
        holders = scratch.holders[1 : len(own) - own[layout.FIGURES_END] + 1]
        profile.named_canonical = False
        for row in range(len(evidence)):
            other, found = words[evidence[row].start :], evidence[row]
            found.reason = _objection(own, other, found, limits)
            if other[layout.CANONICAL] == own[layout.PAGE] != other[layout.PAGE] and own[layout.PAGE]:
                profile.named_canonical |= found.holds >= limits.much and found.reason == _NO_OBJECTION
        profile.extent = tie_parts(own, words, evidence, limits)
        profile.nature = nature_of(own, words, holders, evidence, limits)
        boilerplate = weigh(holders, _find_witnesses(own, holders, evidence, limits), evidence)
        # Coarse, so that a new neighbour seldom changes what is stored.
        profile.own = 100 if boilerplate < limits.little else 5 * max(int(20.5 - 20 * boilerplate), 1)


@lean_kernel
def decide(
    words: Words, starts: Indexes, documents: Indexes, bounds: Indexes, neighbours: NDArray[np.int32],
    limits: Thresholds, profiles: NDArray[Any], rows: Evidence, verdicts: NDArray[Any],
) -> None:  # fmt: skip
    """Write a verdict for each neighbour that ranks before its document, and so has been examined before it."""
    for at in range(len(documents)):
        own, profile = words[starts[documents[at]] :], profiles[documents[at]]
        for row in range(bounds[at], bounds[at + 1]):
            found, verdict = rows[row], verdicts[row]
            if neighbours[row] < documents[at]:
                verdict.reason = _verdict(own, words[found.start :], profile, profiles[neighbours[row]], found, limits)
                verdict.share, verdict.score, verdict.cover = found.share, found.score, found.share + found.gaps
            verdict.close = found.part or found.same_text or max(found.held, found.holds) >= limits.little
