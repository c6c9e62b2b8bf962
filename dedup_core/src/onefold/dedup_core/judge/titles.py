"""Kernels that compare two documents' titles with each other, and with the texts."""

from typing import Any

from onefold.dedup_core.fingerprint import layout
from onefold.dedup_core.jit import inner_kernel, signed
from onefold.dedup_core.judge.coverage import Flags
from onefold.dedup_core.judge.features import UNKNOWN
from onefold.dedup_core.judge.lexicons import Lexicons, bits_in, groups_in
from onefold.dedup_core.judge.vocabulary import FULL_WORD, KEY_WORD, cautious_share
from onefold.dedup_core.text.words import FIGURE, NOWHERE, UNSPACED, Records, Texts, first_use, has_term, text_at


@inner_kernel
def _lacking(words: Records, slots: Records) -> int:
    count = 0
    for at in range(len(words)):
        count += not has_term(slots, words[at])
    return count


@inner_kernel
def _title_side(texts: Texts, document: int, other: int, aligned: Flags) -> tuple[float, float, float, float, bool]:
    """Measures one document's title.

    Returns its weight; how much of that the other title has, and the other document; the aligned share of its words'
    uses in the text; and whether it has a figure that the other document lacks.
    """
    title, (text, text_slots) = text_at(texts, document)[0], text_at(texts, document + 1)
    other_title, other_text = text_at(texts, other)[1], text_at(texts, other + 1)[1]
    weight = in_title = in_document = 0.0
    lone_figure = False
    for at in range(len(title)):
        word = title[at]
        length = min(signed(word.letters) + KEY_WORD * (word.flags & FIGURE != 0), FULL_WORD) / word.count
        found = has_term(other_title, word) or has_term(other_text, word)
        weight, in_title = weight + length, in_title + length * has_term(other_title, word)
        in_document += length * found
        lone_figure |= word.flags & FIGURE != 0 and not found
    echoes = echoes_aligned = 0.0
    for at in range(len(title)):
        word = title[at]
        if word.next_use == NOWHERE and (word.letters >= KEY_WORD or word.flags & (UNSPACED | FIGURE)):
            use = first_use(text_slots, word)
            echoes += use != NOWHERE
            while use != NOWHERE:
                echoes_aligned, use = echoes_aligned + aligned[use] / text[use].count, text[use].next_use
    return weight, in_title, in_document, cautious_share(echoes_aligned, echoes), lone_figure


@inner_kernel
def measure_titles(
    texts: Texts, shorter: int, longer: int, aligned: Flags, taken: Flags, lexicons: Lexicons, pair: Any
) -> None:
    (title, title_slots), (other_title, other_title_slots) = text_at(texts, shorter), text_at(texts, longer)
    weight, shared, found_there, echoed, figure = _title_side(texts, shorter, longer, aligned)
    other_weight, other_shared, found_here, other_echoed, other_figure = _title_side(texts, longer, shorter, taken)
    pair.title_in_shared, pair.title_in_shared_best = min(echoed, other_echoed), max(echoed, other_echoed)
    pair.title_words_apart = _lacking(title, other_title_slots) + _lacking(other_title, title_slots)
    pair.titled = pair.flags & layout.TITLED != 0
    pair.title_overlap = pair.title_containment = pair.title_found = UNKNOWN
    if weight and other_weight:
        pair.title_overlap = (shared + other_shared) / (weight + other_weight)
        pair.title_containment = max(shared / weight, other_shared / other_weight)
        pair.title_found = max(found_there / weight, found_here / other_weight)
        # Two sites word one title differently as a matter of course.
        is_variant = pair.titled and pair.sites <= 0 and not (pair.same_title or pair.same_headline)
        pair.title_variation = pair.title_overlap * is_variant
        # Any text may have a small number by chance, so those are looked for in the other title alone.
        small, other_small = groups_in(title, lexicons.numbers), groups_in(other_title, lexicons.numbers)
        other_level = small & ~other_small != 0 and other_small & ~small != 0
        pair.title_figures = signed(figure or other_level) + signed(other_figure or other_level)
        qualifiers = lexicons.qualifiers
        pair.title_qualifiers = bits_in(groups_in(title, qualifiers) ^ groups_in(other_title, qualifiers))
