"""Measures what differs between two documents, from an alignment of their words."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from onefold.dedup_core.align.words import MOST_CHARACTERS, UNMATCHED, Alignment, match_gaps, match_phrases
from onefold.dedup_core.document import Document
from onefold.dedup_core.jit import lean_kernel
from onefold.dedup_core.judge.coverage import Flags, measure_coverage
from onefold.dedup_core.judge.features import Pairs
from onefold.dedup_core.judge.lexicons import Lexicons, lexicons
from onefold.dedup_core.judge.subjects import measure_subjects
from onefold.dedup_core.judge.swaps import measure_swaps
from onefold.dedup_core.judge.titles import measure_titles
from onefold.dedup_core.judge.vocabulary import measure_vocabulary
from onefold.dedup_core.text.titles import title_and_body
from onefold.dedup_core.text.words import Texts, read_words, text_at

_TINY_SHARE = 0.001  # stands in for a divisor of zero


@lean_kernel
def _measure(
    texts: Texts, shorters: NDArray[np.int64], longers: NDArray[np.int64], alignment: Alignment, aligned: Flags,
    lexicons: Lexicons, pairs: Pairs,
) -> None:  # fmt: skip
    """`shorters` and `longers` number titles in `texts`; each title is followed by its text."""
    for row in range(len(pairs)):
        pair, shorter, longer, taken = pairs[row], shorters[row], longers[row], alignment.taken
        first, (second, second_slots) = text_at(texts, shorter + 1)[0], text_at(texts, longer + 1)
        match_phrases(first, second, second_slots, alignment)
        swaps = alignment.swaps[: match_gaps(first, second, alignment)]
        for at in range(len(first)):
            aligned[at] = alignment.partners[at] != UNMATCHED
        measure_coverage(first, second, aligned, alignment, pair)
        measure_swaps(texts, shorter, longer, swaps, alignment.partners, lexicons, pair)
        measure_subjects(texts, shorter + 1, longer + 1, swaps, pair)
        measure_vocabulary(texts, shorter, longer, aligned, taken, pair)
        measure_titles(texts, shorter, longer, aligned, taken, lexicons, pair)
        letters_of_longer = pair.letters / max(pair.length_ratio, _TINY_SHARE)
        pair.unaligned_letters_of_longer = (1 - pair.aligned_of_longer) * letters_of_longer


def measure_differences(
    documents: Sequence[Document], shorters: NDArray[np.int64], longers: NDArray[np.int64], pairs: Pairs
) -> None:
    """Fill in the features that need words. Pair i is `documents[shorters[i]]` and `documents[longers[i]]`."""
    texts = read_words([part[:MOST_CHARACTERS] for document in documents for part in title_and_body(document)])
    alignment = Alignment.for_texts(texts)
    _measure(texts, 2 * shorters, 2 * longers, alignment, np.empty_like(alignment.taken), lexicons(), pairs)
