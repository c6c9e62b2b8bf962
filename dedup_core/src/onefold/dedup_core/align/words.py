"""Aligns the words of two texts: shared phrases first, in any order, then single words in the gaps between them."""

from typing import NamedTuple

import numpy as np
from numpy import uint64 as u64
from numpy.typing import NDArray

from onefold.dedup_core.jit import inner_kernel, lean_kernel, signed
from onefold.dedup_core.text.words import FIGURE, NOWHERE, NUMERAL, Records, Texts, read_words, slot_of, text_at

Numbers = NDArray[np.int32]
Span = tuple[int, int]

MOST_CHARACTERS = 1_000_000  # of a text are aligned: a book's first 300 pages stand for it
UNMATCHED = -1
_OCCURRENCES_TRIED = 12  # of a phrase, so that a text that repeats itself costs no more than another
_WIDEST_GAP = 48  # words; a wider gap is new text, and matching words in it would only find "the" and "of"
_LONGEST_SWAP = 40  # letters; more is a rewritten passage, not a word in the place of another


class Alignment(NamedTuple):
    """Room for the alignment of one pair at a time."""

    partners: Numbers  # for each word of the first text, its place in the second, or UNMATCHED
    taken: NDArray[np.bool_]  # for each word of the second text, whether it has a partner
    swaps: Numbers  # rows of (start, end) in the first text's words and (start, end) in the second's
    skippable: NDArray[np.uint64]  # for each word of a gap in the second text, a bit for each word of the first's

    @classmethod
    def for_texts(cls, texts: Texts) -> "Alignment":
        most = int(np.diff(texts.bounds).max(initial=0)) + 1
        skippable = np.empty(_WIDEST_GAP, np.uint64)
        return cls(np.empty(most, np.int32), np.empty(most, np.bool_), np.empty((most, 4), np.int32), skippable)


@inner_kernel
def _run_length(first: Records, at: int, second: Records, place: int) -> int:
    length, most = 0, min(len(first) - at, len(second) - place)
    while length < most and first[at + length].hash == second[place + length].hash:
        length += 1
    return length


@inner_kernel
def match_phrases(first: Records, second: Records, second_slots: Records, alignment: Alignment) -> None:
    """Give partners to the longest shared runs that begin with a whole phrase, from left to right in `first`."""
    partners, taken = alignment.partners, alignment.taken
    partners[: len(first)], taken[: len(second)] = UNMATCHED, False
    at = shift = 0
    while at < len(first):
        slot = second_slots[slot_of(second_slots, first[at].phrase)]
        if not slot.key:
            at += 1
            continue
        # In a table, many rows begin alike. The one that goes on from the last run is the right one.
        best = at + shift
        in_step = best < len(second) and second[best].phrase == slot.key and not taken[best]
        longest = _run_length(first, at, second, best) if in_step else 0
        place = signed(slot.first)
        for _ in range(_OCCURRENCES_TRIED):
            length = _run_length(first, at, second, place) if place != best else 0
            if length > longest * (1 + in_step) or (length == longest > 0 and taken[best] > taken[place]):
                best, longest, in_step = place, length, False
            place = second[place].next_phrase
            if place == NOWHERE:
                break
        for offset in range(longest):
            partners[at + offset], taken[best + offset] = best + offset, True
        shift = best - at if longest else shift
        at += max(longest, 1)


@inner_kernel
def _match_gap(
    first: Records, start: int, end: int, second: Records, low: int, high: int, alignment: Alignment
) -> None:
    """Give partners to the longest common subsequence of two stretches."""
    # Hyyrö's bit-parallel table, from the ends backwards: a word's bit tells that skipping it loses nothing.
    skippable, rows, columns = ~u64(0), end - start, high - low
    for column in range(columns - 1, -1, -1):
        same, term = u64(0), second[low + column].term
        for at in range(u64(start), u64(end)):
            same = same << u64(1) | u64(first[at].term == term)
        same &= skippable
        alignment.skippable[column] = skippable = (skippable + same) | (skippable - same)
    row = column = 0
    while row < rows and column < columns:
        if first[start + row].term == second[low + column].term:
            alignment.partners[start + row], alignment.taken[low + column] = low + column, True
            row, column = row + 1, column + 1
        elif alignment.skippable[column] >> u64(rows - 1 - row) & u64(1):
            row += 1
        else:
            column += 1


@inner_kernel
def _next_gap(partners: Numbers, start: int, second_count: int) -> tuple[int, int, int, int]:
    """The next stretch without partners, and what lies between its neighbours' partners in the second text."""
    while start < len(partners) and partners[start] != UNMATCHED:
        start += 1
    end = start
    while end < len(partners) and partners[end] == UNMATCHED:
        end += 1
    return start, end, partners[start - 1] + 1 if start else 0, partners[end] if end < len(partners) else second_count


@inner_kernel
def is_short(words: Records) -> bool:
    letters = 0
    for at in range(min(len(words), _LONGEST_SWAP + 1)):
        letters += words[at].letters
    return 0 < letters <= _LONGEST_SWAP


@inner_kernel
def match_gaps(first: Records, second: Records, alignment: Alignment) -> int:
    """Match single words between the phrases, and write down the swaps. Returns how many swaps there are."""
    partners, count = alignment.partners[: len(first)], 0
    start, end, low, high = _next_gap(partners, 0, len(second))
    while start < len(first):
        following = end
        if start == 0 and end < len(first):  # before the first run or after the last, only what adjoins it is aligned
            start, low = max(end - _WIDEST_GAP, 0), max(high - _WIDEST_GAP, 0)
        elif end == len(first):
            end, high = min(end, start + _WIDEST_GAP), min(high, low + _WIDEST_GAP)
        if end - start <= _WIDEST_GAP and 0 < high - low <= _WIDEST_GAP:
            _match_gap(first, start, end, second, low, high, alignment)
        start, end, low, high = _next_gap(partners, following, len(second))
    start, end, low, high = _next_gap(partners, 0, len(second))
    while start < len(first):
        if low < high and is_short(first[start:end]) and is_short(second[low:high]):
            swap = alignment.swaps[count]
            swap[0], swap[1], swap[2], swap[3] = start, end, low, high
            count += 1
        start, end, low, high = _next_gap(partners, end, len(second))
    return count


@lean_kernel
def _align_two(texts: Texts, alignment: Alignment) -> int:
    (first, _), (second, second_slots) = text_at(texts, 0), text_at(texts, 1)
    match_phrases(first, second, second_slots, alignment)
    return match_gaps(first, second, alignment)


class Swap(NamedTuple):
    """Two texts have different words in the same place. The spans are of characters."""

    first: Span
    second: Span
    figures: bool  # both have a figure there


def swaps_between(first: str, second: str) -> list[Swap]:
    texts = read_words([first[:MOST_CHARACTERS], second[:MOST_CHARACTERS]])
    one, other, _ = np.split(texts.words, texts.bounds[1:])
    alignment = Alignment.for_texts(texts)
    count = _align_two(texts, alignment)
    if not alignment.taken[: len(other)].any():
        return []
    sides = [(one[start:end], other[low:high]) for start, end, low, high in alignment.swaps[:count].tolist()]
    return [
        Swap(_span(a), _span(b), all((side["flags"] & (FIGURE | NUMERAL)).any() for side in (a, b))) for a, b in sides
    ]


def _span(words: Records) -> Span:
    return int(words["start"][0]), int(words["end"][-1])
