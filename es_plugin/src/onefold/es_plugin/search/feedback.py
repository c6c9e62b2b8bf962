"""Pseudo-relevance feedback: relevant documents resemble the very first results more than the others do."""

from collections.abc import Sequence
from functools import cache

import numpy as np
from numpy.typing import NDArray

from onefold.dedup_core.text.folding import code_points
from onefold.es_plugin.query.languages import stop_tokens

COMPARED_TOKENS = 300  # of each text; without spaces, every character is a token
STEM_LETTERS = 6  # words that begin with as many equal letters count as one
BEST_RESULTS = 3  # those that the others are compared with
HIGHEST_COSINE = 0.3  # a higher one shows a copy or a template, which must not outvote a better match

_MULTIPLIER = 0x1003F  # of the hash of a stem
_HASH_BITS = 48  # the rest of 64 are for the number of the text


def similarity_to_best(texts: Sequence[str], scores: NDArray[np.float64], language: str) -> NDArray[np.float64]:
    """Each text's mean cosine with those that score highest. The texts are as `spaced_tokens` gives them."""
    stems, lengths, rows = _stems(texts)
    places = np.arange(len(rows)) - rows.searchsorted(np.arange(len(texts)))[rows]
    kept = (places < COMPARED_TOKENS) & ~np.isin(stems + lengths, _stop_words(language))
    pairs, repeats = np.unique(stems[kept] * len(texts) + rows[kept], return_counts=True)
    stems, rows = np.divmod(pairs, len(texts))
    columns = np.diff(stems, prepend=stems[:1]).astype(bool).cumsum()
    weights = (1 + np.log(repeats)) * np.log(1 + len(texts) / np.bincount(columns))[columns]
    weights /= np.sqrt(np.bincount(rows, weights**2))[rows]
    top = np.argsort(-scores, kind="stable")[:BEST_RESULTS]
    cosines = [
        np.bincount(rows, weights * np.bincount(columns, weights * (rows == one))[columns], len(texts)) for one in top
    ]
    trust = scores[top] ** 2
    return np.asarray(trust @ np.minimum(cosines, HIGHEST_COSINE) / (trust.sum() or 1))


def _stems(texts: Sequence[str]) -> tuple[NDArray[np.int64], NDArray[np.intp], NDArray[np.intp]]:
    """For each token, the hash of its first letters, its length, and the number of its text."""
    codes = code_points("".join(texts))
    spaces = np.flatnonzero(codes == ord(" "))
    starts, ends = spaces[:-1] + 1, spaces[1:]
    starts, ends = starts[ends > starts], ends[ends > starts]
    hashes = np.zeros(len(starts), np.int64)
    for letter in range(STEM_LETTERS):
        hashes += codes.take(np.minimum(starts + letter, ends))
        hashes *= _MULTIPLIER
    rows = np.cumsum([len(text) for text in texts]).searchsorted(starts)
    return hashes & (1 << _HASH_BITS) - 1, ends - starts, rows


@cache
def _stop_words(language: str) -> NDArray[np.int64]:
    """A stem's hash plus the word's length."""
    stems, lengths, _ = _stems([f" {' '.join(stop_tokens(language))} "])
    return stems + lengths
