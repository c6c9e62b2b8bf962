"""How a page's blocks are arranged: their groups, their containers, and which is the headline."""

import numpy as np
from numpy.typing import NDArray

from onefold.crawler.extraction.blocks import Blocks
from onefold.crawler.extraction.metadata import Metadata
from onefold.crawler.extraction.words import (
    HASH_BITS,
    Floats,
    Integers,
    hashes_of,
    mixed,
)
from onefold.dedup_core.jit import kernel

PROSE_SIZE = 60  # a block counts as prose by what it has beyond this size outside links: labels have nothing
CONTAINERS = 4  # levels of enclosing elements that describe a block
CORE_SHARES = (0.5, 0.85)  # a core is the innermost element with this share of the page's prose
LEAST_LIKENESS = 0.3  # a page on which no block is so like a headline has none


class Layout:
    """The page must have a block."""

    def __init__(self, blocks: Blocks, metadata: Metadata) -> None:
        self.blocks, self.metadata = blocks, metadata
        self.sizes = blocks.sizes.astype(np.float64)
        self.prose = np.maximum(self.sizes - blocks.linked - PROSE_SIZE, 0) + self.sizes / 1000
        self.word_counts = np.bincount(blocks.words.spans, minlength=len(blocks))
        self.element_sizes = blocks.totals(self.sizes)
        self.element_prose = blocks.totals(self.prose) / self.prose.sum()

        first_names = np.zeros(len(blocks.elements), np.int64)
        first_names[blocks.names.spans[::-1]] = blocks.names.hashes[::-1]
        elements = blocks.elements
        self.depths, paths, self.outer = _structure(
            elements.parents, elements.tags, first_names, blocks.first, blocks.stop
        )
        # Blocks of one group have the same tags and names all the way up, as a page's paragraphs or teasers do.
        self.groups = first_of_each(paths[blocks.owners])
        self.containers = [self.outer[blocks.owners]]
        while len(self.containers) < CONTAINERS:
            self.containers.append(self.outer[self.containers[-1]])

        title = hashes_of(metadata.tag("og:title") or metadata.title)
        self.in_title = self.share_of_words(np.concatenate((title, hashes_of(metadata.title))))
        self.of_title = np.minimum(self.in_title * self.word_counts / max(len(title), 1), 1)
        likeness = self.in_title * np.sqrt(self.of_title) * np.where(blocks.linked > 0, 0.8, 1)
        likeness += (
            0.5 * blocks.have("h1") + 0.2 * blocks.have("heading") - 0.3 * blocks.have("nav", "footer", "hidden")
        )
        self.headline = int(np.argmax(likeness))  # the block most like one
        self.headline_likeness = float(likeness[self.headline])
        self.has_headline = self.headline_likeness >= LEAST_LIKENESS
        # The elements around the page's subject. Their names describe the page: "post has-comments".
        self.wrappers = (
            blocks.elements_around(self.headline) if self.has_headline else self.element_prose >= CORE_SHARES[-1]
        )
        self.inner_roles = blocks.roles_within(~self.wrappers)  # each block's roles, but for those of the wrappers

    def share_of_words(self, hashes: Integers) -> Floats:
        """For each block, the share of its words that are among these."""
        words = self.blocks.words
        return _count_among(words.hashes, words.spans, hashes, len(self.blocks)) / np.maximum(self.word_counts, 1)

    def mean_of_words(self, values: NDArray[np.number] | NDArray[np.bool_]) -> Floats:
        return np.bincount(self.blocks.words.spans, values, len(self.blocks)) / np.maximum(self.word_counts, 1)

    def group_totals(self, values: NDArray[np.number] | NDArray[np.bool_]) -> Floats:
        """For each block, the sum over its group."""
        return np.bincount(self.groups, values)[self.groups]  # type: ignore[return-value]

    def core(self, shares: Floats | NDArray[np.bool_], least: float) -> int:
        """The innermost element that has at least this share, which must be half or more."""
        return int(np.argmax(np.where(shares >= least, self.depths, -1)))


def first_of_each(values: NDArray[np.number]) -> Integers:
    """For each value, the place where it first stands."""
    order = values.argsort(kind="stable")
    return order[values[order].searchsorted(values)]


@kernel
def _count_among(hashes: Integers, spans: Integers, wanted: Integers, count: int) -> Floats:
    """For each of `count` spans, how many of its words are wanted."""
    bits, found = np.zeros(1 << (HASH_BITS - 6), np.int64), np.zeros(count)
    for word in wanted:
        bits[word >> 6] |= 1 << (word & 63)
    for at, word in enumerate(hashes):
        found[spans[at]] += bits[word >> 6] >> (word & 63) & 1
    return found


@kernel
def _structure(
    parents: Integers, tags: Integers, names: Integers, first: Integers, stop: Integers
) -> tuple[Integers, Integers, Integers]:
    """For each element: its depth, a hash of its path, and the nearest ancestor that holds more blocks than it."""
    depths, paths, outer = np.zeros_like(parents), np.zeros_like(parents), np.zeros_like(parents)
    for element in range(1, len(parents)):
        parent = parents[element]
        depths[element] = depths[parent] + 1
        paths[element] = mixed(mixed(paths[parent], tags[element]), names[element])
        holds_more = stop[parent] - first[parent] > max(stop[element] - first[element], 1)
        outer[element] = parent if holds_more else outer[parent]
    return depths, paths, outer
