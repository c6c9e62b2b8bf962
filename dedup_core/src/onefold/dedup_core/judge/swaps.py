"""Kernels that sort the edits in an alignment into other figures, other names, typos, rewordings and insertions."""

from typing import Any

import numpy as np
from numpy import uint64 as u64
from numpy.typing import NDArray

from onefold.dedup_core.align.words import UNMATCHED, is_short
from onefold.dedup_core.fingerprint import layout
from onefold.dedup_core.jit import inner_kernel, signed
from onefold.dedup_core.judge.lexicons import Lexicons, bits_in, groups_in
from onefold.dedup_core.text.words import (
    BY_LINE,
    CAPITAL,
    CASELESS,
    FIGURE,
    NUMERAL,
    UNSPACED,
    Records,
    Texts,
    has_term,
    text_at,
)

_WORD_LETTERS = 5  # in an average word
_NEGATION_WORDS = 4  # a "not" weighs as much as this many other words
_WEEKDAY_WORDS = 0.1  # news desks change the day of a report as a matter of course
_SHARPNESS = 4  # a changed word tells only where the rest agrees: at 85% aligned, half as much
_TYPO_LETTERS = 5  # in a shorter word, one other letter makes another word
_TYPO_PAIRS = 4  # a mistyped letter changes two pairs of adjacent letters in each spelling


@inner_kernel
def _is_respelled(first: Records, second: Records) -> bool:
    """Whether the two sides of a swap differ only as a typo, an inflection or a lost space would make them."""
    spelling = other_spelling = u64(0)
    letters = other_letters = 0
    for at in range(len(first)):
        spelling, letters = spelling | first[at].spelling, letters + first[at].letters
    for at in range(len(second)):
        other_spelling, other_letters = other_spelling | second[at].spelling, other_letters + second[at].letters
    spaced = not (first[0].flags | second[0].flags) & UNSPACED
    lost_one = letters != other_letters or len(first) != len(second)  # a letter, or a space
    most = _TYPO_PAIRS if letters >= _TYPO_LETTERS else (_TYPO_PAIRS - 1) * lost_one
    return spaced and abs(letters - other_letters) <= 1 and bits_in(spelling ^ other_spelling) <= most


@inner_kernel
def _swapped(words: Records, other: Records) -> tuple[int, bool]:
    """One side of a swap: its figures' value, or -1, and whether it is a name that `other` lacks."""
    value, figures, capitals, name = 0, False, 0, False
    for at in range(len(words)):
        word = words[at]
        value, figures = (value + word.value) & 0xFFFFFFFF, figures or word.flags & (FIGURE | NUMERAL) != 0
        capitals += word.flags & (CAPITAL | CASELESS | FIGURE) != 0
        if not word.flags & (NUMERAL | FIGURE) and not has_term(other, word):
            # Where there are no capitals, a name is known by being repeated.
            name |= word.flags & CAPITAL != 0 or (word.flags & CASELESS != 0 and word.count > 1 and len(words) > 1)
    return value if figures else -1, name and 2 * capitals > len(words)


@inner_kernel
def _runs_on(words: Records, start: int, end: int) -> bool:
    """Whether these few words are a part of a clause, as "not" is, and are not set off, as a label or a credit is.

    At a text's end only one word counts: a copy that is cut short lacks more.
    """
    if start >= end or not is_short(words[start:end]):
        return False
    if end == len(words):
        return end - start == 1 and not words[start].set_off
    return not (words[start].set_off and words[end].set_off)


@inner_kernel
def _are_lines(words: Records, start: int, end: int) -> bool:
    """Whether these words are several whole lines: the headings of whoever posted the text, not a name in a form."""
    lines = 0
    for at in range(start, end):
        lines += words[at].set_off == BY_LINE
    return lines > 1 and words[start].set_off == BY_LINE and (end == len(words) or words[end].set_off == BY_LINE)


@inner_kernel
def _weight(one: Records, other: Records, lexicons: Lexicons) -> float:
    """How many changed words it counts as, that `one` stands in the place of `other`. Either may be empty."""
    if groups_in(one, lexicons.negations) != groups_in(other, lexicons.negations):
        return _NEGATION_WORDS
    days = len(one) == len(other) == 1 and groups_in(one, lexicons.weekdays) & groups_in(other, lexicons.weekdays) != 0
    return _WEEKDAY_WORDS if days else 1


@inner_kernel
def _weightiest_insertion(first: Records, second: Records, partners: NDArray[np.int32], lexicons: Lexicons) -> float:
    """Of the places where one text has a few words in a clause and the other has none; 0 if there is no such place."""
    start, low, weight = 0, 0, 0.0
    for end in range(len(first) + 1):
        high = signed(partners[end]) if end < len(first) else len(second)
        if high != UNMATCHED:
            if (low == high and _runs_on(first, start, end)) or (start == end and _runs_on(second, low, high)):
                weight = max(weight, _weight(first[start:end], second[low:high], lexicons))
            start, low = end + 1, high + 1
    return weight


@inner_kernel
def _has_own_title_word(words: Records, title: Records, other_title: Records) -> bool:
    found = False
    for at in range(len(words)):
        found |= has_term(title, words[at]) and not has_term(other_title, words[at])
    return found


@inner_kernel
def _count_figures(words: Records, partners: NDArray[np.int32]) -> int:
    count = 0
    for at in range(len(words)):
        count += partners[at] != UNMATCHED and words[at].flags & FIGURE != 0
    return count


@inner_kernel
def measure_swaps(
    texts: Texts, shorter: int, longer: int, swaps: NDArray[np.int32], partners: NDArray[np.int32],
    lexicons: Lexicons, pair: Any,
) -> None:  # fmt: skip
    """`shorter` and `longer` number the two titles; `swaps` and `partners` are those of their texts' alignment."""
    (first, first_slots), (second, second_slots) = text_at(texts, shorter + 1), text_at(texts, longer + 1)
    (title_words, title), other_title = text_at(texts, shorter), text_at(texts, longer)[1]
    body = 0 if pair.flags & layout.TITLED else len(title_words)  # a first line that serves as a title is in the text
    factual = rewordings = 0
    weight = _weightiest_insertion(first, second, partners, lexicons)
    for row in range(len(swaps)):
        start, end, low, high = swaps[row, 0], swaps[row, 1], swaps[row, 2], swaps[row, 3]
        one, other = first[start:end], second[low:high]
        (value, name), (other_value, other_name) = _swapped(one, second_slots), _swapped(other, first_slots)
        figure = value != other_value and min(value, other_value) >= 0
        single = len(one) == 1 and len(other) == 1
        if single:
            spelled, other_spelled = groups_in(one, lexicons.numbers), groups_in(other, lexicons.numbers)
            in_digits = (one[0].flags | other[0].flags) & FIGURE != 0  # "2" may stand for "second" too
            if spelled and other_spelled:
                figure = spelled != other_spelled and (figure or not in_digits)
        cut_off = start == len(first) - 1 and one[0].spelling & ~other[0].spelling == 0
        headings = _are_lines(first, start, end) and _are_lines(second, low, high)
        # Between two languages of one page, the words that differ are the translated ones.
        if not figure and (cut_off or headings or pair.other_language or _is_respelled(one, other)):
            continue
        names = name and other_name and (pair.sites < 0 or _weight(one, other, lexicons) >= 1)
        pair.swapped_figures += figure
        pair.swapped_names += names
        if start >= body and _has_own_title_word(one, title, other_title):
            pair.swapped_title_words += _has_own_title_word(other, other_title, title)
        factual += figure or names
        rewordings += not (figure or names)
        if figure or not (single and one[0].flags & UNSPACED):  # one other Han character is a typo
            weight = max(weight, _weight(one, other, lexicons))
    rest_agrees = min(pair.aligned, pair.aligned_of_longer) ** _SHARPNESS
    pair.word_weight = weight * rest_agrees * _WORD_LETTERS / max(pair.letters, _WORD_LETTERS)
    pair.factual_swaps = factual / (factual + rewordings + 1)
    pair.rewordings = 1000 * rewordings / max(pair.letters, 1)
    pair.swapped_figure_share = pair.swapped_figures / max(pair.swapped_figures + _count_figures(first, partners), 1)
