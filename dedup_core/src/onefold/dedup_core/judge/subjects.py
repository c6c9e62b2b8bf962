"""Kernels that find whether two texts in one wording are about different things, as a manual's sibling pages are.

A text names its subject in its opening. An editor changes many words once each, and leaves identifiers alone; a
template is filled in with another subject wherever that is named.
"""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from onefold.dedup_core.jit import inner_kernel, signed
from onefold.dedup_core.text.words import CASELESS, CODED, FIGURE, JOINED, NOWHERE, Records, Texts, first_use, text_at

OPENING = 200  # letters: a lead sentence, which says what a text is about
_MORE_OFTEN = 2  # a text has its own subject over this many times as often as a sibling, which may refer to it


@inner_kernel
def _opening_end(words: Records) -> int:
    end = letters = 0
    while end < len(words) and letters < OPENING:
        end, letters = end + 1, letters + words[end].letters
    return end


@inner_kernel
def _excess(count: int, count_in_other: int) -> int:
    return (count - count_in_other) * (count > _MORE_OFTEN * count_in_other)


@inner_kernel
def _uses(identifier: Records, words: Records, slots: Records) -> int:
    """How often a text has these words in a row, and not as a part of a longer identifier."""
    count, start = 0, first_use(slots, identifier[0])
    while start != NOWHERE and start + len(identifier) <= len(words):
        end = start + len(identifier)
        same = not words[end - 1].flags & JOINED and not (start and words[start - 1].flags & JOINED)
        for at in range(1, len(identifier)):
            same &= words[start + at].hash == identifier[at].hash
        count, start = count + same, words[start].next_use
    return count


@inner_kernel
def _identifiers(texts: Texts, text: int, other: int) -> tuple[int, int]:
    """The most uses beyond the other's that a text makes of an identifier in its opening.

    Also the same for a coded identifier, which counts even if the other text has none, and so needs a wider margin.
    """
    (words, slots), (other_words, other_slots) = text_at(texts, text), text_at(texts, other)
    most = most_coded = start = 0
    opening = _opening_end(words)
    while start < opening:
        end, flags = start + 1, words[start].flags
        while end < len(words) and words[end - 1].flags & JOINED:
            end, flags = end + 1, flags | words[end].flags
        if flags & (CODED | JOINED):
            identifier = words[start:end]
            uses, other_uses = _uses(identifier, words, slots), _uses(identifier, other_words, other_slots)
            most = max(most, uses - other_uses)
            most_coded = max(most_coded, _excess(uses, other_uses) * (flags & CODED != 0))
        start = end
    return most, most_coded


@inner_kernel
def _subject_among(swapped: Records, texts: Texts, text: int, other: int, opening: int) -> tuple[int, int]:
    """Of these words of a text, the term from its opening with the most uses beyond the other's, and that excess."""
    slots, (other_words, other_slots) = text_at(texts, text)[1], text_at(texts, other)
    term = most = 0
    for at in range(len(swapped)):
        word = swapped[at]
        # Copies in Chinese, Arabic or Urdu swap one regional term or spelling for another throughout.
        if word.count > max(most, 1) and not word.flags & (CASELESS | FIGURE) and first_use(slots, word) < opening:
            there = first_use(other_slots, word)
            excess = _excess(signed(word.count), signed(other_words[there].count) if there != NOWHERE else 0)
            if excess > most:
                term, most = word.term, excess
    return term, most


@inner_kernel
def _includes(words: Records, term: int) -> bool:
    found = False
    for at in range(len(words)):
        found |= words[at].term == term
    return found


@inner_kernel
def _renamings(texts: Texts, shorter: int, longer: int, swaps: NDArray[np.int32]) -> int:
    """In how many swaps one text's likeliest subject stands in the place of the other's."""
    first, second = text_at(texts, shorter)[0], text_at(texts, longer)[0]
    opening, other_opening = _opening_end(first), _opening_end(second)
    subject = other_subject = most = count = 0
    for row in range(len(swaps)):
        term, excess = _subject_among(first[swaps[row, 0] : swaps[row, 1]], texts, shorter, longer, opening)
        if excess > most:
            swapped = second[swaps[row, 2] : swaps[row, 3]]
            other_term, other_excess = _subject_among(swapped, texts, longer, shorter, other_opening)
            if min(excess, other_excess) > most:
                subject, other_subject, most = term, other_term, min(excess, other_excess)
    for row in range(len(swaps) * (most > 0)):
        one, other = first[swaps[row, 0] : swaps[row, 1]], second[swaps[row, 2] : swaps[row, 3]]
        count += _includes(one, subject) and _includes(other, other_subject)
    return count


@inner_kernel
def measure_subjects(texts: Texts, shorter: int, longer: int, swaps: NDArray[np.int32], pair: Any) -> None:
    """`shorter` and `longer` number the two texts, and `swaps` are those of their alignment."""
    (excess, coded), (other_excess, other_coded) = (
        _identifiers(texts, shorter, longer),
        _identifiers(texts, longer, shorter),
    )
    pair.other_identifiers, pair.other_code = min(excess, other_excess), max(coded, other_coded)
    pair.renamings = _renamings(texts, shorter, longer, swaps)
