"""Kernels that measure what one document has in common with each of its neighbours. They decide nothing."""

from typing import Any, NamedTuple

import numpy as np
from numpy import uint32 as u32
from numpy.typing import NDArray

from onefold.dedup_core.fingerprint import layout
from onefold.dedup_core.fingerprint.kernel import FIGURES_MOST, GRAMS_MOST, SKETCH_CAPACITY
from onefold.dedup_core.jit import lean_kernel, signed

Words = NDArray[np.uint32]
Evidence = NDArray[Any]

EVIDENCE = np.dtype(
    [
        ("start", "i8"),  # of the neighbour's fingerprint
        ("held", "f4"),  # the part of the document that the neighbour holds
        ("holds", "f4"),  # the part of the neighbour that the document holds
        ("gaps", "f4"),  # the part of the document in short gaps between held runs, as edited words leave them
        ("share", "f4"),  # `held`, with boilerplate faded
        ("weight", "f4"),  # the mean weight that the fading leaves
        ("topic", "f4"),  # `held`, of the passages that echo the document's title; near a half if they are few
        ("their_topic", "f4"),  # `holds`, of those that echo the neighbour's; -1 if it has none
        ("opening", "f4"),  # `holds`, of the neighbour's opening
        ("titles", "f4"),  # the part of the shorter title that the other has; -1 if either has none
        ("size", "f4"),  # the neighbour's length over the document's
        ("score", "f4"),  # the balance of evidence
        ("same_figures", "i4"),
        ("changed_figures", "i4"),  # those that the other text lacks, having another between the same words
        ("title", "u4"),
        ("title_figures", "?"),  # each title has a figure that the other document lacks
        ("same_text", "?"),
        ("same_site", "?"),
        ("other_site", "?"),
        ("titled", "?"),  # both titles are fields, not first lines
        ("part", "?"),  # they are pages of one split article
        ("reason", "u1"),
    ],
    align=True,
)
_SLOTS_FOR_EACH_RUN = 32  # a run that loses its slot to another is not compared, so there are plenty
_MOST_SLOTS = 1 << 19
_SHORT_GAP = 56  # letters: the runs that a few changed words break
_OPENING = 450  # letters: a headline and a first paragraph
_CLOSE = 0.25  # titles and figures cannot matter where neither text holds this much of the other


class Scratch(NamedTuple):
    """Room for the work on one document."""

    slots: NDArray[np.uint16]  # by hash: a place in `runs`, perhaps left over from another document
    runs: Words  # the sketch without its flags, after a place 0 that matches nothing
    holders: Words  # by place in `runs`: bit j tells that neighbour j holds the run
    contexts: Words

    @classmethod
    def new(cls) -> "Scratch":
        runs = np.ones(SKETCH_CAPACITY + 1, u32)
        return cls(np.zeros(_MOST_SLOTS, np.uint16), runs, np.empty_like(runs), np.empty(FIGURES_MOST, u32))


@lean_kernel
def _find_runs(own: Words, other: Words, bit: u32, mask: u32, scratch: Scratch, found: Any) -> bool:
    """Set `bit` for each run that `other` holds, and measure `other`'s side. Returns whether there is any."""
    sketch, limit = other[other[layout.FIGURES_END] :], own[layout.LIMIT]
    count = u32(len(own) - own[layout.FIGURES_END])
    opening_end = min(_OPENING * len(sketch) // max(other[layout.SIZE], 1), len(sketch) - 1)
    comparable = matched = topical = topical_held = 0
    for at in range(len(sketch)):
        run = sketch[at]
        place = scratch.slots[(run >> u32(1)) & mask]
        hit = (scratch.runs[place] == run & u32(0xFFFFFFFE)) & (place <= count)
        scratch.holders[place] |= bit * hit
        comparable += run < limit
        matched += hit
        topical += signed(run & u32(run < limit))
        topical_held += signed(run & u32(hit))
        if at == opening_end:
            found.opening = matched / max(comparable, 1)
    found.holds = matched / max(comparable, 1)
    found.their_topic = topical_held / topical if topical else -1
    return matched > 0


@lean_kernel
def _measure_held(own: Words, other: Words, bit: u32, mask: u32, scratch: Scratch, found: Any) -> None:
    sketch, limit = own[own[layout.FIGURES_END] :], other[layout.LIMIT]
    short_gap = _SHORT_GAP * len(sketch) // max(own[layout.SIZE], 1)
    held = topical = topical_held = gap = gaps = 0
    holding = False
    for at in range(len(sketch)):
        run = sketch[at]
        place = scratch.slots[(run >> u32(1)) & mask]
        # A longer text's sketch is sparser. A run that it cannot tell about goes with the run before.
        known = (run < limit) & (scratch.runs[place] == run & u32(0xFFFFFFFE))
        holding = (known & (scratch.holders[place] & bit != 0)) | (holding & (not known))
        scratch.holders[at + 1] |= bit * holding
        held += holding
        gaps += gap * (holding & (gap <= short_gap))
        gap = (gap + 1) * (not holding)
        topical += signed(run & u32(1))
        topical_held += signed(run & u32(holding))
    found.held, found.gaps, found.topic = held / len(sketch), gaps / len(sketch), (topical_held + 1) / (topical + 2)


@lean_kernel
def _among(words: Words, value: u32) -> bool:
    found = False
    for at in range(len(words)):
        found |= words[at] == value
    return found


@lean_kernel
def _lone_title_figure(own: Words, other: Words) -> bool:
    figures = own[own[layout.GRAMS_END] : own[layout.TITLE_FIGURES_END]]
    for at in range(0, len(figures), 2):
        if not _among(other[other[layout.GRAMS_END] : other[layout.FIGURES_END]], figures[at]):
            return True
    return False


@lean_kernel
def _compare_figures(own: Words, other: Words, contexts: Words, found: Any) -> None:
    mine = own[own[layout.TITLE_FIGURES_END] : own[layout.FIGURES_END]]
    theirs = other[other[layout.TITLE_FIGURES_END] : other[layout.FIGURES_END]]
    count = 0
    # Past the last figure that a much longer text has room for, it may well have those that seem to be missing.
    if len(theirs) < 2 * FIGURES_MOST or found.size < 1.2:
        for at in range(0, len(theirs), 2):
            contexts[count] = theirs[at + 1]
            count += not _among(mine, theirs[at])
    for at in range(0, len(mine), 2):
        if not _among(mine[:at], mine[at]):
            if _among(theirs, mine[at]):
                found.same_figures += 1
            else:
                found.changed_figures += _among(contexts[:count], mine[at + 1])
    found.title_figures = _lone_title_figure(own, other) and _lone_title_figure(other, own)


@lean_kernel
def _compare_titles(own: Words, other: Words) -> float:
    mine, theirs = (
        own[own[layout.KEYS_END] : own[layout.GRAMS_END]],
        other[other[layout.KEYS_END] : other[layout.GRAMS_END]],
    )
    if len(mine) > len(theirs):
        mine, theirs = theirs, mine
    shared = 0
    for at in range(len(mine)):
        shared += _among(theirs, mine[at])
    # Only the start of a long title is kept, and the rest may differ.
    return shared / (len(mine) + (len(mine) > GRAMS_MOST - 6)) if len(mine) else -1.0


@lean_kernel
def measure(
    own: Words, words: Words, starts: NDArray[np.int64], ends: NDArray[np.int64], others: NDArray[np.int32],
    scratch: Scratch, evidence: Evidence,
) -> None:  # fmt: skip
    """Fill a row of `evidence` for each of `others`. Also fills `scratch.holders`."""
    sketch = own[own[layout.FIGURES_END] :]
    slots = 256
    while slots < min(_SLOTS_FOR_EACH_RUN * len(sketch), _MOST_SLOTS):
        slots *= 2
    mask = u32(slots - 1)
    for at in range(len(sketch)):
        scratch.slots[(sketch[at] >> u32(1)) & mask] = at + 1
        scratch.runs[at + 1], scratch.holders[at + 1] = sketch[at] & u32(0xFFFFFFFE), 0
    for row in range(len(others)):
        other, found = words[starts[others[row]] : ends[others[row]]], evidence[row]
        found.start, found.title = starts[others[row]], other[layout.TITLE]
        found.size = other[layout.SIZE] / max(own[layout.SIZE], 1)
        found.titled = own[layout.FLAGS] & other[layout.FLAGS] & layout.TITLED != 0
        found.same_text = own[layout.DIGEST] == other[layout.DIGEST] and own[layout.SIZE] == other[layout.SIZE]
        known = own[layout.SITE] != 0 and other[layout.SITE] != 0
        found.same_site = known and own[layout.SITE] == other[layout.SITE]
        found.other_site = known and own[layout.SITE] != other[layout.SITE]
        found.part = found.title_figures = False
        found.same_figures = found.changed_figures = 0
        found.held, found.gaps, found.opening, found.topic = 0, 0, 0, 0.5
        if _find_runs(own, other, u32(1 << row), mask, scratch, found):
            _measure_held(own, other, u32(1 << row), mask, scratch, found)
        found.titles = 1.0 if found.title and found.title == own[layout.TITLE] else -1.0
        close = max(found.held, found.holds) > _CLOSE
        if close:
            _compare_figures(own, other, scratch.contexts, found)
        if (close or own[layout.STEM] == other[layout.STEM] != 0) and found.titles < 1:
            found.titles = _compare_titles(own, other)
