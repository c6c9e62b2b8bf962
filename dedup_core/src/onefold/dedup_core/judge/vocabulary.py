"""Kernels that measure which of one text's words the other document has, wherever they stand."""

from typing import Any

from onefold.dedup_core.jit import inner_kernel, signed
from onefold.dedup_core.judge.coverage import Flags
from onefold.dedup_core.judge.features import UNKNOWN
from onefold.dedup_core.text.words import FIGURE, UNSPACED, Records, Texts, has_term, text_at

FULL_WORD = 9  # letters: longer words are rarer, and count for more, up to this length
KEY_WORD = 4  # letters: a shorter word that is repeated is "the" or "of", not a subject
_SMALL_REST = 0.1  # of a text


@inner_kernel
def cautious_share(part: float, whole: float) -> float:
    """Drawn towards UNKNOWN where there is little to go by."""
    return (part + UNKNOWN) / (whole + 1)


@inner_kernel
def _shares_found(words: Records, aligned: Flags, other: Records, other_title: Records) -> tuple[float, ...]:
    """The shares that the other document has of a text's terms, of its repeated terms, and of its figures."""
    terms = repeated = figures = terms_found = repeated_found = figures_found = 0.0
    for at in range(len(words)):
        word = words[at]
        found = aligned[at] or has_term(other, word) | has_term(other_title, word)
        length = FULL_WORD if word.flags & UNSPACED else min(signed(word.letters), FULL_WORD)
        once = 1 / word.count  # a term counts once, however often it comes
        terms, terms_found = terms + length * once, terms_found + length * once * found
        is_repeated = (word.count > 1) & (length >= KEY_WORD)
        repeated, repeated_found = repeated + is_repeated, repeated_found + (is_repeated & found)
        if word.flags & FIGURE:
            figures, figures_found = figures + once, figures_found + once * found
    overall = cautious_share(terms_found, terms)
    # A text without repeated words or figures is no more and no less alike for that: its other words stand in.
    return overall, (repeated_found + overall) / (repeated + 1), (figures_found + overall) / (figures + 1)


@inner_kernel
def _of_rest(found: float, aligned: float) -> float:
    """The share of a text's unaligned part that is found all the same. Near UNKNOWN if that part is small."""
    return (found - aligned + UNKNOWN * _SMALL_REST) / (1 - aligned + _SMALL_REST)


@inner_kernel
def measure_vocabulary(texts: Texts, shorter: int, longer: int, aligned: Flags, taken: Flags, pair: Any) -> None:
    (first, first_slots), (second, second_slots) = text_at(texts, shorter + 1), text_at(texts, longer + 1)
    title_slots, other_title_slots = text_at(texts, shorter)[1], text_at(texts, longer)[1]
    pair.vocabulary, pair.key_words, pair.figures = _shares_found(first, aligned, second_slots, other_title_slots)
    pair.key_words_of_longer = _shares_found(second, taken, first_slots, title_slots)[1]
    pair.vocabulary_of_rest = _of_rest(pair.vocabulary, pair.aligned)
    pair.key_words_of_rest = _of_rest(pair.key_words_of_longer, pair.aligned_of_longer)
