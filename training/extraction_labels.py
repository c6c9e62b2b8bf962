"""Labels a page's blocks by its gold text, and learns which words and names go with content."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from onefold.crawler.extraction.blocks import Blocks
from onefold.crawler.extraction.features import Lexicon
from onefold.crawler.extraction.layout import Layout
from onefold.crawler.extraction.words import HASH_BITS, Floats, Integers, hashes_of

CONTEXT_WORDS = 61  # of a passage that the page has twice, the gold text means the one amid more of its own words
LEAST_HOSTS = {"names": 5, "words": 15}  # a rarer word is one site's, or one subject's
DOUBT = 4  # a weight is shrunk as if so many more hosts had shown the word to mean nothing
LABEL_SIZE = 200  # words are learned from blocks up to this size: a longer one is known by its length


@dataclass
class Example:
    """A labelled page."""

    source: str  # the data set, or for whole sites the site
    host: str
    fold: int
    kind: str  # article, forum, listing and so on
    layout: Layout
    labels: Floats  # for each block, the share of its words that are in the gold text
    is_labelled: bool  # whether the labels can be learned from


def block_labels(blocks: Blocks, gold_text: str) -> Floats:
    """A word is gold if it lies in a run of three that the gold text has, or in a block that is one of its lines."""
    words, gold = blocks.words, hashes_of(gold_text)
    counts = np.bincount(words.spans, minlength=len(blocks))
    if len(words.hashes) < 3 or len(gold) < 3:
        return np.zeros(len(blocks))
    ours, theirs = _trigrams(words.hashes), np.sort(_trigrams(gold))
    allowed = np.searchsorted(theirs, ours, "right") - np.searchsorted(theirs, ours)
    context = np.convolve(allowed > 0, np.ones(CONTEXT_WORDS))[CONTEXT_WORDS // 2 :][: len(ours)]
    order = np.lexsort((-context, ours))
    ranks = np.empty(len(ours), np.int64)
    ranks[order] = np.arange(len(ours)) - np.searchsorted(ours[order], ours[order])
    covered = np.convolve(ranks < allowed, np.ones(3)) > 0
    labels = np.bincount(words.spans, covered, len(blocks)) / np.maximum(counts, 1)

    lines = [int(hashes_of(line).sum()) for line in gold_text.replace("|", "\n").splitlines()]
    sums = np.bincount(words.spans, words.hashes, len(blocks)).astype(np.int64)
    nearby = np.convolve(labels, np.ones(7))[3:][: len(labels)]
    for line, times in zip(*np.unique(lines, return_counts=True), strict=True):
        same = np.flatnonzero((sums == line) & (counts > 0))
        labels[same[np.argsort(-nearby[same] - labels[same], kind="stable")[:times]]] = 1
    return labels


def _trigrams(hashes: Integers) -> Integers:
    return hashes[:-2] << 2 * HASH_BITS | hashes[1:-1] << HASH_BITS | hashes[2:]


class WordCounts:
    """For each host and word, the mean share of content that goes with the word."""

    def __init__(self, examples: Sequence[Example]) -> None:
        self.hosts = sorted({example.host for example in examples})
        numbers = {host: number for number, host in enumerate(self.hosts)}
        self._tables = {}
        for part, shares in ("names", _name_shares), ("words", _word_shares):
            pages = [shares(example) for example in examples]
            keys = [
                numbers[example.host] << HASH_BITS | words for example, (words, _) in zip(examples, pages, strict=True)
            ]
            self._tables[part] = _means(np.concatenate(keys), np.concatenate([values for _, values in pages]))

    def lexicon(self, hosts: set[str]) -> Lexicon:
        """As learned from these hosts alone."""
        chosen = np.array([host in hosts for host in self.hosts])
        weights = {}
        for part, (keys, shares) in self._tables.items():
            kept = chosen[keys >> HASH_BITS]
            words, shares = keys[kept] & ((1 << HASH_BITS) - 1), shares[kept]
            counts = np.bincount(words, minlength=1 << HASH_BITS)
            sums = np.bincount(words, shares - shares.mean(), 1 << HASH_BITS)
            weights[part] = (
                np.where(counts >= LEAST_HOSTS[part], sums / (counts + DOUBT), 0).round(2).astype(np.float32)
            )
        return Lexicon(**weights)


def _means(keys: Integers, values: Floats, weights: Floats | None = None) -> tuple[Integers, Floats]:
    distinct, places = np.unique(keys, return_inverse=True)
    weights = np.ones(len(keys)) if weights is None else weights
    return distinct, np.bincount(places, values * weights) / np.bincount(places, weights)


def _name_shares(example: Example) -> tuple[Integers, Floats]:
    layout, names = example.layout, example.layout.blocks.names
    sizes = layout.element_sizes[names.spans]
    content = layout.blocks.totals(example.labels * layout.sizes)[names.spans]
    has_text = sizes > 0
    return _means(names.hashes[has_text], content[has_text] / sizes[has_text], sizes[has_text])


def _word_shares(example: Example) -> tuple[Integers, Floats]:
    words = example.layout.blocks.words
    is_short = example.layout.sizes[words.spans] <= LABEL_SIZE
    return _means(words.hashes[is_short], example.labels[words.spans[is_short]])
