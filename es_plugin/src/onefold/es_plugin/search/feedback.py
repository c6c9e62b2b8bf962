"""Pseudo-relevance feedback: relevant documents resemble the very first results more than the others do."""

from collections.abc import Sequence
from functools import cache
from itertools import accumulate
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from onefold.dedup_core.text.folding import code_points
from onefold.es_plugin.query.analysis import spaced_tokens
from onefold.es_plugin.query.languages import stop_tokens

COMPARED_TOKENS = 300  # of each text; without spaces, every character is a token
STEM_LETTERS = 6  # words that begin with as many equal letters count as one
BEST_RESULTS = 3  # those that the others are compared with
HIGHEST_COSINE = 0.3  # a higher one shows a copy or a template, which must not outvote a better match

_MULTIPLIER = 0x1003F  # of the hash of a stem
_HASH_BITS, _ROW_BITS = 48, 8  # the latter for the number of a text


class Stems(NamedTuple):
    """The tokens of several texts, in their order."""

    hashes: NDArray[np.int64]  # of each token's first letters
    words: NDArray[np.int64]  # the same plus its length, which tells most words apart
    bounds: NDArray[np.intp]  # between the texts


def stems_in(texts: Sequence[str]) -> Stems:
    """The texts are as `spaced_tokens` gives them."""
    codes = code_points("".join([*(text[:-1] for text in texts), " "]))
    spaces = (codes == ord(" ")).nonzero()[0]
    starts, ends = spaces[:-1] + 1, spaces[1:]
    hashes = np.zeros(len(starts), np.int64)
    for letter in range(STEM_LETTERS):
        hashes += codes.take(np.minimum(starts + letter, ends))
        hashes *= _MULTIPLIER
    bounds = spaces.searchsorted(list(accumulate((len(text) - 1 for text in texts), initial=0)))
    hashes &= (1 << _HASH_BITS) - 1
    return Stems(hashes, hashes + (ends - starts), bounds)


def adjacency(stems: Stems, typed: Sequence[str]) -> NDArray[np.float64]:
    """The share of the query's pairs of neighbouring tokens that each text has."""

    def pairs(of: Stems) -> NDArray[np.int64]:
        return of.words[:-1] * _MULTIPLIER + of.words[1:]

    found = np.zeros(len(stems.bounds) - 1)
    if len(typed) > 1:
        in_texts = pairs(stems)
        for pair in pairs(stems_in([f" {' '.join(typed)} "])):
            found[stems.bounds[1:].searchsorted((in_texts == pair).nonzero()[0], "right")] += 1 / (len(typed) - 1)
    return found


def similarity_to_best(stems: Stems, scores: NDArray[np.float64], language: str) -> NDArray[np.float64]:
    """Each text's mean cosine with those that score highest."""
    texts = len(scores)
    counts = np.minimum(np.diff(stems.bounds), COMPARED_TOKENS)
    rows = np.arange(texts).repeat(counts)
    places = np.arange(len(rows)) + (stems.bounds[:-1] + counts - counts.cumsum()).repeat(counts)
    stop, words = _stop_words(language), stems.words.take(places)
    kept = stop.take(stop.searchsorted(words)) != words
    pairs, repeats = np.unique((stems.hashes.take(places) << _ROW_BITS | rows)[kept], return_counts=True)
    hashes, rows = pairs >> _ROW_BITS, pairs & (1 << _ROW_BITS) - 1
    columns = np.diff(hashes, prepend=hashes[:1]).astype(bool).cumsum()
    weights = (1 + np.log(repeats)) * np.log(1 + texts / np.bincount(columns))[columns]
    weights /= np.sqrt(np.bincount(rows, weights**2))[rows]
    top = np.argsort(-scores, kind="stable")[:BEST_RESULTS]
    cosines = [
        np.bincount(rows, weights * np.bincount(columns, weights * (rows == one))[columns], texts) for one in top
    ]
    trust = scores[top] ** 2
    return np.asarray(trust @ np.minimum(cosines, HIGHEST_COSINE) / (trust.sum() or 1))


@cache
def _stop_words(language: str) -> NDArray[np.int64]:
    """In order, and then one that is above every word."""
    return np.append(np.sort(stems_in(spaced_tokens([" ".join(stop_tokens(language))])).words), 2 << _HASH_BITS)
