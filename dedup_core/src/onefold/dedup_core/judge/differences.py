"""Measures what differs between two documents, from an alignment of their words."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy import uint64 as u64
from numpy.typing import NDArray

from onefold.dedup_core.align.words import MOST_CHARACTERS, UNMATCHED, Alignment, match_gaps, match_phrases
from onefold.dedup_core.document import Document
from onefold.dedup_core.jit import inner_kernel, lean_kernel, signed
from onefold.dedup_core.judge.features import UNKNOWN, Pairs
from onefold.dedup_core.judge.lexicons import Lexicon, numbers, qualifiers
from onefold.dedup_core.judge.subjects import OPENING, measure_subjects
from onefold.dedup_core.text.titles import title_and_body
from onefold.dedup_core.text.words import (
    CAPITAL,
    CASELESS,
    FIGURE,
    NOWHERE,
    NUMERAL,
    QUOTED,
    UNSPACED,
    Records,
    Texts,
    first_use,
    read_words,
    text_at,
)

Flags = NDArray[np.bool_]

_OPENING_PARTS = 4  # the opening is no more than one of this many parts of a short text
_FULL_WORD = 9  # letters: longer words are rarer, and count for more, up to this length
_KEY_WORD = 4  # letters: a shorter word that is repeated is "the" or "of", not a subject
_TYPO_LETTERS = 5  # in a shorter word, one other letter makes another word
_TYPO_PAIRS = 4  # a mistyped letter changes two pairs of adjacent letters in each spelling
_SENTENCE = 80  # letters
_TINY_SHARE = 0.001  # stands in for a divisor of zero
_REWRITTEN = 0.3  # of a sentence: a rewritten one keeps this much of its words, in their order


@inner_kernel
def _has(slots: Records, word: Any) -> bool:
    return first_use(slots, word) != NOWHERE


@inner_kernel
def _lacking(words: Records, slots: Records) -> int:
    count = 0
    for at in range(len(words)):
        count += not _has(slots, words[at])
    return count


@inner_kernel
def _ratio(part: float, whole: float) -> float:
    """Drawn towards UNKNOWN where there is little to go by."""
    return (part + UNKNOWN) / (whole + 1)


@inner_kernel
def _aligned_shares(words: Records, aligned: Flags) -> tuple[float, float, float]:
    """The aligned share of a text and of its opening, and the share of its longest stretch that is not aligned."""
    letters = matched = opening = opening_matched = gap = longest_gap = 0
    for at in range(len(words)):
        length = signed(words[at].letters)
        if letters < OPENING and _OPENING_PARTS * at < len(words):
            opening, opening_matched = opening + length, opening_matched + length * aligned[at]
        letters, matched = letters + length, matched + length * aligned[at]
        gap = 0 if aligned[at] else gap + length
        longest_gap = max(longest_gap, gap)
    return matched / max(letters, 1), opening_matched / max(opening, 1), longest_gap / max(letters, 1)


@inner_kernel
def _vocabulary(words: Records, aligned: Flags, other: Records, other_title: Records) -> tuple[float, ...]:
    """The shares that the other document has of a text's terms: all, the opening's, repeated ones, names, figures."""
    terms = opening = repeated = names = figures = 0.0
    terms_found = opening_found = repeated_found = names_found = figures_found = 0.0
    letters = 0
    for at in range(len(words)):
        word = words[at]
        found = aligned[at] or _has(other, word) | _has(other_title, word)
        length = _FULL_WORD if word.flags & UNSPACED else min(signed(word.letters), _FULL_WORD)
        once = 1 / word.count  # a term counts once, however often it comes
        terms, terms_found = terms + length * once, terms_found + length * once * found
        if letters < OPENING:
            opening, opening_found = opening + length * once, opening_found + length * once * found
        is_repeated = (word.count > 1) & (length >= _KEY_WORD)
        repeated, repeated_found = repeated + is_repeated, repeated_found + (is_repeated & found)
        if word.flags & FIGURE:
            figures, figures_found = figures + once, figures_found + once * found
        elif word.flags & CAPITAL:
            names, names_found = names + once, names_found + once * found
        letters += word.letters
    overall = _ratio(terms_found, terms)
    # A text without names or figures is no more and no less alike for that: its other words stand in.
    return (
        overall,
        _ratio(opening_found, opening),
        (repeated_found + overall) / (repeated + 1),
        (names_found + overall) / (names + 1),
        (figures_found + overall) / (figures + 1),
    )


@inner_kernel
def _bits_in(bits: u64) -> int:
    count = 0
    while bits:
        bits, count = bits & (bits - u64(1)), count + 1
    return count


@inner_kernel
def _groups_in(words: Records, lexicon: Lexicon) -> u64:
    """A bit for each group of the lexicon that has one of the words."""
    groups = u64(0)
    for at in range(len(words)):
        for row in range(len(lexicon)):
            groups |= u64(words[at].hash == lexicon[row, 0]) << u64(lexicon[row, 1])
    return groups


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
    return spaced and _bits_in(spelling ^ other_spelling) <= most


@inner_kernel
def _swapped(words: Records, title: Records, other: Records) -> tuple[int, bool, bool]:
    """One side of a swap: its figures' value, or -1, and whether it is a name, or a key word, that `other` lacks."""
    value, figures, capitals, name, key_word = 0, False, 0, False, False
    for at in range(len(words)):
        word = words[at]
        value, figures = (value + word.value) & 0xFFFFFFFF, figures or word.flags & (FIGURE | NUMERAL) != 0
        capitals += word.flags & (CAPITAL | CASELESS | FIGURE) != 0
        if not word.flags & (NUMERAL | FIGURE) and not _has(other, word):
            # Where there are no capitals, a name is known by being repeated.
            name |= word.flags & CAPITAL != 0 or (word.flags & CASELESS != 0 and word.count > 1 and len(words) > 1)
            is_long = word.letters >= _KEY_WORD or word.flags & UNSPACED != 0
            key_word |= is_long and (word.count > 1 or _has(title, word))
    return value if figures else -1, name and 2 * capitals > len(words), key_word


@inner_kernel
def _count_swaps(
    texts: Texts, shorter: int, longer: int, swaps: NDArray[np.int32], numbers: Lexicon, pair: Any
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
            spelled, other_spelled = _groups_in(one, numbers), _groups_in(other, numbers)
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


@inner_kernel
def _count_figures(words: Records, aligned: Flags) -> int:
    count = 0
    for at in range(len(words)):
        count += aligned[at] and words[at].flags & FIGURE != 0
    return count


@inner_kernel
def _spread(words: Records, aligned: Flags) -> float:
    """The share of a text's stretches, each a sentence long, of which a good part is aligned."""
    letters = matched = covered = total = 0
    for at in range(len(words)):
        letters, matched = letters + words[at].letters, matched + words[at].letters * aligned[at]
        if letters >= _SENTENCE or at == len(words) - 1:
            total, covered = total + letters, covered + letters * (matched >= _REWRITTEN * letters)
            letters = matched = 0
    return covered / max(total, 1)


@inner_kernel
def _measure_quotes(first: Records, second: Records, partners: NDArray[np.int32], pair: Any) -> None:
    aligned = quoted = own = own_aligned = 0
    for at in range(len(first)):
        length, is_own = signed(first[at].letters), not first[at].flags & QUOTED
        own += length * is_own
        if partners[at] != UNMATCHED:
            both_own = is_own and not second[partners[at]].flags & QUOTED
            aligned, quoted = aligned + length, quoted + length * (not both_own)
            own_aligned += length * both_own
    pair.quoted, pair.unquoted_aligned = quoted / max(aligned, 1), own_aligned / own if own else 1


@inner_kernel
def _title_side(texts: Texts, own: int, other: int, aligned: Flags) -> tuple[float, float, float, float, bool]:
    """Of one title: its weight, the weight in the other title, and in the other document; its share in the aligned
    text, of what its own text repeats; and whether it has a figure that the other document lacks."""
    title, (text, text_slots) = text_at(texts, own)[0], text_at(texts, own + 1)
    other_title, other_text = text_at(texts, other)[1], text_at(texts, other + 1)[1]
    weight = in_title = in_document = 0.0
    lone_figure = False
    for at in range(len(title)):
        word = title[at]
        length = min(signed(word.letters) + _KEY_WORD * (word.flags & FIGURE != 0), _FULL_WORD) / word.count
        found = _has(other_title, word) or _has(other_text, word)
        weight, in_title = weight + length, in_title + length * _has(other_title, word)
        in_document += length * found
        lone_figure |= word.flags & FIGURE != 0 and not found
    echoes = echoes_aligned = 0.0
    for at in range(len(title)):
        word = title[at]
        if word.next_use == NOWHERE and (word.letters >= _KEY_WORD or word.flags & (UNSPACED | FIGURE)):
            use = first_use(text_slots, word)
            echoes += use != NOWHERE
            while use != NOWHERE:
                echoes_aligned, use = echoes_aligned + aligned[use] / text[use].count, text[use].next_use
    return weight, in_title, in_document, _ratio(echoes_aligned, echoes), lone_figure


@inner_kernel
def _derive(pair: Any) -> None:
    pair.aligned_letters = pair.aligned * pair.letters
    pair.unaligned_letters = pair.letters - pair.aligned_letters
    pair.unaligned_letters_of_longer = (1 - pair.aligned_of_longer) * pair.letters / max(pair.length_ratio, _TINY_SHARE)
    pair.own_shared_letters = pair.own_share * pair.own_text * pair.letters
    pair.share_kept = pair.own_share / max(pair.share, _TINY_SHARE)


@lean_kernel
def _measure(
    texts: Texts, shorters: NDArray[np.int64], longers: NDArray[np.int64], alignment: Alignment, aligned: Flags,
    qualifiers: Lexicon, numbers: Lexicon, pairs: Pairs,
) -> None:  # fmt: skip
    """`shorters` and `longers` number titles in `texts`; each title is followed by its text."""
    for row in range(len(pairs)):
        pair, shorter, longer, taken = pairs[row], shorters[row], longers[row], alignment.taken
        (first, first_slots), (second, second_slots) = text_at(texts, shorter + 1), text_at(texts, longer + 1)
        (title, title_slots), (other_title, other_title_slots) = text_at(texts, shorter), text_at(texts, longer)

        match_phrases(first, second, second_slots, alignment)
        for at in range(len(first)):
            aligned[at] = alignment.partners[at] != UNMATCHED
        pair.in_phrases, _, pair.longest_gap = _aligned_shares(first, aligned)
        swaps = alignment.swaps[: match_gaps(first, second, alignment)]
        for at in range(len(first)):
            aligned[at] = alignment.partners[at] != UNMATCHED
        pair.aligned, pair.opening, _ = _aligned_shares(first, aligned)
        pair.aligned_of_longer, pair.opening_of_longer, _ = _aligned_shares(second, taken)
        pair.best_opening = max(pair.opening, pair.opening_of_longer)
        _count_swaps(texts, shorter, longer, swaps, numbers, pair)
        measure_subjects(texts, shorter + 1, longer + 1, swaps, pair)
        pair.swapped_figure_share = pair.swapped_figures / max(pair.swapped_figures + _count_figures(first, aligned), 1)
        pair.spread, pair.spread_of_longer = _spread(first, aligned), _spread(second, taken)
        _measure_quotes(first, second, alignment.partners, pair)
        _derive(pair)

        found = _vocabulary(first, aligned, second_slots, other_title_slots)
        pair.vocabulary, opening, pair.key_words, pair.names, pair.figures = found
        _, other_opening, pair.key_words_of_longer, _, _ = _vocabulary(second, taken, first_slots, title_slots)
        pair.opening_vocabulary = min(opening, other_opening)

        weight, shared, found_there, echoed, figure = _title_side(texts, shorter, longer, aligned)
        other_weight, other_shared, found_here, other_echoed, other_figure = _title_side(texts, longer, shorter, taken)
        pair.title_in_shared, pair.title_in_shared_best = min(echoed, other_echoed), max(echoed, other_echoed)
        pair.title_words_apart = _lacking(title, other_title_slots) + _lacking(other_title, title_slots)
        pair.title_overlap = pair.title_containment = pair.title_found = pair.title_found_best = UNKNOWN
        if weight and other_weight:
            pair.title_overlap = (shared + other_shared) / (weight + other_weight)
            pair.title_containment = max(shared / weight, other_shared / other_weight)
            pair.title_found = min(found_there / weight, found_here / other_weight)
            pair.title_found_best = max(found_there / weight, found_here / other_weight)
            pair.title_figures = signed(figure) + signed(other_figure)
            pair.title_qualifiers = _bits_in(_groups_in(title, qualifiers) ^ _groups_in(other_title, qualifiers))


def measure_differences(
    documents: Sequence[Document], shorters: NDArray[np.int64], longers: NDArray[np.int64], pairs: Pairs
) -> None:
    """Fill in the features that need words. Pair i is `documents[shorters[i]]` and `documents[longers[i]]`."""
    texts = read_words([part[:MOST_CHARACTERS] for document in documents for part in title_and_body(document)])
    alignment = Alignment.for_texts(texts)
    _measure(
        texts, 2 * shorters, 2 * longers, alignment, np.empty_like(alignment.taken), qualifiers(), numbers(), pairs
    )
