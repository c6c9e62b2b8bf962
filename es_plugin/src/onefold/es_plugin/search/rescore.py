"""The finer ranking of the top results, from their texts. It is the same whichever engine found them."""

from collections import Counter
from collections.abc import Sequence
from functools import cached_property
from itertools import chain, pairwise

import numpy as np
from numpy.typing import NDArray

from onefold.dedup_core.document import Document
from onefold.es_plugin.query.analysis import Term, index_tokens
from onefold.es_plugin.query.languages import language_of, stop_tokens
from onefold.es_plugin.storage.backend import Candidate

RESCORED = 25  # results: fixed, so that every page sees one order
READ_CHARACTERS = 1_500  # of each text: its beginning says what it is about
COMPARED_TOKENS = 300  # of those; without spaces, every character is a token
STEM_LETTERS = 6  # words that begin with as many equal letters count as one when texts are compared
FEEDBACK = 3  # the top results that the others are compared with
MOST_LIKENESS = 0.3  # a cosine; a higher one shows a copy or a template, which must not outvote a better match
# What each signal adds to a score, of which the best is 1. The first two were chosen on Cranfield, CISI and NFCorpus.
LIKENESS_WEIGHT = 3.0
ADJACENCY_WEIGHT = 0.1
TITLE_SHARE_WEIGHT = 0.3


class Reading:
    """The tokens of a document's title and of the beginning of its text."""

    def __init__(self, document: Document) -> None:
        self.document = document
        self.title = index_tokens(document.title[:READ_CHARACTERS]).split() if document.title else []

    @cached_property
    def spaced(self) -> str:
        """With one space on each side of each token. Scripts without spaces give many tokens, but no runs of spaces."""
        tokens = " ".join([*self.title, index_tokens(self.document.text[:READ_CHARACTERS]).strip()]).strip()
        return f" {' '.join(tokens.split()) if '  ' in tokens else tokens} "

    def first_tokens(self, count: int) -> list[str]:
        return self.spaced.split(maxsplit=count)[:count]


def title_fit(reading: Reading, typed: Sequence[str]) -> float:
    """1 for the very title that was typed; else how much of the title the query is, if it is a stretch of it."""
    if not typed or f" {' '.join(typed)} " not in f" {' '.join(reading.title)} ":
        return 0.0
    return len(typed) / len(reading.title)


def rescore(
    candidates: Sequence[Candidate], readings: Sequence[Reading], typed: Sequence[str], phrase: Term | None
) -> list[float]:
    """New scores, on the scale of the old ones and no lower. `typed` is the query's tokens.

    Whatever the scores, an exact title comes first, and then the pages that have `phrase`. Listings gain nothing.
    """
    scores = np.array([candidate.score for candidate in candidates])
    fits = np.array([title_fit(reading, typed) for reading in readings])
    demoted = np.array([candidate.demoted for candidate in candidates])
    exact = fits == 1
    # An exact title's score is far above the rest, and says nothing of the scale.
    unit = scores[~exact].max(initial=0) or scores.max() or 1.0
    shares = scores / np.where(exact, scores.max() or 1.0, unit)
    pairs = [f" {first} {second} " for first, second in pairwise(typed[:COMPARED_TOKENS])]
    adjacency = np.array([sum(pair in reading.spaced for pair in pairs) for reading in readings]) / max(len(pairs), 1)
    gains = ADJACENCY_WEIGHT * adjacency + TITLE_SHARE_WEIGHT * fits
    gains += LIKENESS_WEIGHT * _likeness(readings, (shares + gains) * ~demoted)
    shares += gains * ~demoted
    together = np.array([_has(reading, phrase) for reading in readings])
    # A page's reviews and forms often repeat its title, at addresses beneath its own.
    urls = [reading.document.url for reading in readings]
    folders = tuple(url.rstrip("/") + "/" for url, titled in zip(urls, exact & ~demoted, strict=True) if titled and url)
    beneath = np.array([url.rstrip("/").startswith(folders) for url in urls])
    tiers = np.select([exact & ~demoted & ~beneath, exact, together & ~demoted], [3, 2, 1], 0)
    steps = np.unique(tiers, return_inverse=True)[1]
    return list((unit * (shares + steps * shares.max())).tolist())


def _has(reading: Reading, phrase: Term | None) -> bool:
    return phrase is not None and f" {' '.join(phrase.tokens)} " in reading.spaced


def _likeness(readings: Sequence[Reading], scores: NDArray[np.float64]) -> NDArray[np.float64]:
    """Each text's mean cosine with the top results. Relevant documents resemble each other more than the rest do."""
    stop = stop_tokens(language_of(readings[0].document))
    counts = [
        Counter([token[:STEM_LETTERS] for token in reading.first_tokens(COMPARED_TOKENS) if token not in stop])
        for reading in readings
    ]
    words = np.fromiter(map(hash, chain.from_iterable(counts)), np.int64)
    rows = np.arange(len(counts)).repeat([len(some) for some in counts])
    _, columns, spread = np.unique(words, return_inverse=True, return_counts=True)
    repeats = np.fromiter(chain.from_iterable(some.values() for some in counts), np.float64)
    weights = (1 + np.log(repeats)) * np.log(1 + len(counts) / spread[columns])
    weights /= np.sqrt(np.bincount(rows, weights**2))[rows]
    top = np.argsort(-scores, kind="stable")[:FEEDBACK]
    cosines = [
        np.bincount(rows, weights * np.bincount(columns, weights * (rows == one))[columns], len(counts)) for one in top
    ]
    trust = scores[top] ** 2
    return np.asarray(trust @ np.minimum(cosines, MOST_LIKENESS) / (trust.sum() or 1))
