"""Kernels that sort the swaps of an alignment into other figures, other names, typos and rewordings."""

from typing import Any

import numpy as np
from numpy import uint64 as u64
from numpy.typing import NDArray

from onefold.dedup_core.jit import inner_kernel
from onefold.dedup_core.judge.coverage import Flags
from onefold.dedup_core.judge.lexicons import Lexicon, bits_in, groups_in
from onefold.dedup_core.judge.vocabulary import KEY_WORD
from onefold.dedup_core.text.words import (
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
    most = _TYPO_PAIRS if letters >= _TYPO_LETTERS else (_TYPO_PAIRS - 1) * (abs(letters - other_letters) == 1)
    return spaced and bits_in(spelling ^ other_spelling) <= most


@inner_kernel
def _swapped(words: Records, title: Records, other: Records) -> tuple[int, bool, bool]:
    """One side of a swap: its figures' value, or -1, and whether it is a name, or a key word, that `other` lacks."""
    value, figures, capitals, name, key_word = 0, False, 0, False, False
    for at in range(len(words)):
        word = words[at]
        value, figures = (value + word.value) & 0xFFFFFFFF, figures or word.flags & (FIGURE | NUMERAL) != 0
        capitals += word.flags & (CAPITAL | CASELESS | FIGURE) != 0
        if not word.flags & (NUMERAL | FIGURE) and not has_term(other, word):
            # Where there are no capitals, a name is known by being repeated.
            name |= word.flags & CAPITAL != 0 or (word.flags & CASELESS != 0 and word.count > 1 and len(words) > 1)
            is_long = word.letters >= KEY_WORD or word.flags & UNSPACED != 0
            key_word |= is_long and (word.count > 1 or has_term(title, word))
    return value if figures else -1, name and 2 * capitals > len(words), key_word


@inner_kernel
def _count_figures(words: Records, aligned: Flags) -> int:
    count = 0
    for at in range(len(words)):
        count += aligned[at] and words[at].flags & FIGURE != 0
    return count


@inner_kernel
def measure_swaps(
    texts: Texts, shorter: int, longer: int, swaps: NDArray[np.int32], aligned: Flags, numbers: Lexicon, pair: Any
) -> None:
    (first, first_slots), (second, second_slots) = text_at(texts, shorter + 1), text_at(texts, longer + 1)
    first_title, second_title = text_at(texts, shorter)[1], text_at(texts, longer)[1]
    factual = rewordings = 0
    for row in range(len(swaps)):
        one, other = first[swaps[row, 0] : swaps[row, 1]], second[swaps[row, 2] : swaps[row, 3]]
        value, name, key_word = _swapped(one, first_title, second_slots)
        other_value, other_name, other_key_word = _swapped(other, second_title, first_slots)
        figure = value != other_value and min(value, other_value) >= 0
        if len(one) == 1 and len(other) == 1:
            spelled, other_spelled = groups_in(one, numbers), groups_in(other, numbers)
            in_digits = (one[0].flags | other[0].flags) & FIGURE != 0  # "2" may stand for "second" or "II" too
            if spelled and other_spelled:
                figure = spelled != other_spelled and (figure or not in_digits)
        if figure:
            pair.swapped_figures += 1
        elif _is_respelled(one, other):
            continue
        names = name and other_name
        pair.swapped_names += names
        pair.swapped_key_words += key_word and other_key_word
        factual += figure or names
        rewordings += not (figure or names)
    pair.factual_swaps = factual / (factual + rewordings + 1)
    pair.rewordings = 1000 * rewordings / max(pair.letters, 1)
    pair.swapped_figure_share = pair.swapped_figures / max(pair.swapped_figures + _count_figures(first, aligned), 1)
