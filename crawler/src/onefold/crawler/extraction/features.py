"""The numbers by which the model tells a page's content from what surrounds it: a column for each feature."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from onefold.crawler.extraction.elements import TAG
from onefold.crawler.extraction.layout import CORE_SHARES, Layout, first_of_each
from onefold.crawler.extraction.metadata import Metadata
from onefold.crawler.extraction.roles import ROLE
from onefold.crawler.extraction.words import (
    CAPITAL,
    COMMA,
    CURRENCY,
    DIGIT,
    KINDS,
    LAST_CODE,
    STOP,
    SYMBOL,
    Floats,
    Integers,
    hashes_of,
)
from onefold.dedup_core.jit import kernel

Columns = dict[str, NDArray[np.number] | NDArray[np.bool_] | np.integer | float]

WINDOWS = (1, 2, 12)  # blocks on either side
WRAPPER_SHARE = 0.6  # the names of an element with this share of the page's text describe the layout: "has-sidebar"
DESCRIPTION_CHARACTERS = 2000  # a longer description is the whole text, or keywords

_RATED_ROLES = (
    "heading", "paragraph", "item", "cell", "figure", "caption", "control", "form", "main", "article", "nav", "header",
    "footer", "aside", "dialog", "hidden", "panel", "named_nav", "named_footer", "named_sidebar", "named_body",
    "comments", "related", "consent", "signature", "quote", "post", "teaser", "code",
)  # fmt: skip
_ROLE_BITS = np.array([ROLE[name] for name in _RATED_ROLES])[:, None]
_TYPE_ENDINGS = {
    "article": ("article", "blogposting"),
    "product": ("product", "productgroup"),
    "thread": ("discussionforumposting", "qapage"),
}


class Lexicon(NamedTuple):
    """For each word's hash, how much more often than usual it marks content; 0 for a word that is not known."""

    names: NDArray[np.float32]  # in a class or id
    words: NDArray[np.float32]  # in the text


def table_of(columns: Columns, rows: int) -> Floats:
    table = np.empty((len(columns), rows))
    for at, column in enumerate(columns.values()):
        table[at] = column
    return np.ascontiguousarray(table.T)


def block_features(layout: Layout, lexicon: Lexicon) -> Columns:
    return (
        _text(layout)
        | _roles(layout)
        | _place(layout)
        | _surroundings(layout)
        | _learned(layout, lexicon)
        | _page(layout)
    )


def _text(layout: Layout) -> Columns:
    blocks, sizes, counts = layout.blocks, layout.sizes, layout.blocks.kind_counts
    metadata, words = layout.metadata, blocks.words
    described = [metadata.tag("description"), metadata.tag("og:description"), *metadata.stated("description")[:3]]
    sums = np.bincount(words.spans, words.hashes, len(blocks)) + sizes / 4096
    first = first_of_each(sums)
    return {
        "size": sizes,
        "linked": blocks.linked / sizes,
        "capitals": counts[CAPITAL] / sizes,
        "digits": counts[DIGIT] / sizes,
        "symbols": counts[SYMBOL] / sizes,
        "stops": counts[STOP],
        "commas": counts[COMMA] / sizes,
        "last_character": np.maximum(KINDS[np.minimum(blocks.codes[blocks.ends - 1], LAST_CODE)], STOP - 1),
        "in_title": layout.in_title,
        "of_title": layout.of_title,
        "in_description": layout.share_of_words(
            hashes_of(" ".join(text[:DESCRIPTION_CHARACTERS] for text in described))
        ),
        "repeats": np.bincount(first)[first],
        "is_repeat": first != np.arange(len(blocks)),
    }


def _roles(layout: Layout) -> Columns:
    """A role of an element that wraps most of the page counts apart: 1 for that, 2 for the role of a lesser element."""
    blocks = layout.blocks
    lesser = blocks.roles_within(layout.element_prose < WRAPPER_SHARE)
    levels = (blocks.roles & _ROLE_BITS != 0).astype(np.int8) + (lesser & _ROLE_BITS != 0)
    return {f"in_{name}": level for name, level in zip(_RATED_ROLES, levels, strict=True)}


def _place(layout: Layout) -> Columns:
    blocks, headline = layout.blocks, layout.headline
    numbers = np.arange(len(blocks))
    before = (np.cumsum(layout.prose) - layout.prose) / layout.prose.sum()
    # The elements around the headline are nested, so the innermost that also holds a block is found by counting.
    around = np.flatnonzero(blocks.elements_around(headline))
    holding = np.minimum(
        np.searchsorted(blocks.first[around], numbers, "right"), np.searchsorted(-blocks.stop[around], -numbers)
    )
    shared = around[holding - 1]
    return {
        "position": numbers / len(blocks),
        "prose_before": before,
        "from_headline": numbers - headline,
        "prose_from_headline": before - before[headline],
        "prose_with_headline": layout.element_prose[shared],
        "text_with_headline": layout.element_sizes[shared] / layout.element_sizes[0],
        "depth": layout.depths[blocks.owners] - weighted_mean(layout.depths[blocks.owners], layout.prose),
        **_from_cores(layout, layout.element_prose, "from_core"),
    }


def _from_cores(layout: Layout, shares: Floats, name: str) -> Columns:
    """How many blocks lie between each block and the innermost elements that have most of `shares`."""
    blocks, numbers = layout.blocks, np.arange(len(layout.blocks))
    cores = {share: layout.core(shares, share) for share in CORE_SHARES}
    return {
        f"{name}_{share}": numbers - np.minimum(np.maximum(numbers, blocks.first[core]), blocks.stop[core] - 1)
        for share, core in cores.items()
    }


def _surroundings(layout: Layout) -> Columns:
    blocks, sizes = layout.blocks, layout.sizes
    counts, element_sizes = np.maximum(blocks.stop - blocks.first, 1), np.maximum(layout.element_sizes, 1)
    linked = blocks.totals(blocks.linked) / element_sizes
    image_starts = blocks.elements.starts[blocks.elements.tags == TAG["img"]]
    group_sizes, group_counts = layout.group_totals(sizes), np.bincount(layout.groups)[layout.groups]
    columns: Columns = {
        "group_blocks": group_counts,
        "group_mean_size": group_sizes / group_counts,
        "group_linked": layout.group_totals(blocks.linked) / group_sizes,
        "group_prose": layout.group_totals(layout.prose) / layout.prose.sum(),
        "group_text": group_sizes / sizes.sum(),
        "group_prices": layout.group_totals(blocks.kind_counts[CURRENCY]),
    }
    for level, container in enumerate(layout.containers):
        columns[f"container_{level}_blocks"] = counts[container]
        columns[f"container_{level}_mean_size"] = element_sizes[container] / counts[container]
        columns[f"container_{level}_linked"] = linked[container]
        columns[f"container_{level}_prose"] = layout.element_prose[container]
    for level, container in enumerate(layout.containers[:2]):
        starts, ends = blocks.elements.starts[container], blocks.elements.ends[container]
        images = image_starts.searchsorted(ends, "right") - image_starts.searchsorted(starts)
        columns[f"container_{level}_images"] = images / counts[container]
    link_sizes = blocks.linked.astype(np.float64)
    for width in WINDOWS[1:]:
        names = (f"size_{width}_before", f"linked_{width}_before", f"size_{width}_after", f"linked_{width}_after")
        columns.update(zip(names, _windows(sizes, link_sizes, width), strict=True))
    return columns


def _learned(layout: Layout, lexicon: Lexicon) -> Columns:
    blocks, names = layout.blocks, layout.blocks.names
    is_lesser = layout.element_prose < WRAPPER_SHARE
    by_element = _name_scores(lexicon.names[names.hashes], names.spans, blocks.elements.parents, is_lesser)
    worst, best, near, own = by_element[blocks.owners].T
    words = layout.mean_of_words(lexicon.words[blocks.words.hashes])
    numbers = np.arange(len(blocks))
    heading = np.maximum.accumulate(np.where(blocks.have("heading"), numbers, 0))
    container = layout.containers[0]
    return {
        "worst_name": worst,
        "best_name": best,
        "near_names": near,
        "own_name": own,
        "near_names_against_page": near - weighted_mean(near, layout.prose),
        "words": words,
        "container_words": blocks.totals(words)[container] / np.maximum(blocks.stop - blocks.first, 1)[container],
        "heading_words": words[heading],
        "from_heading": numbers - heading,
    }


def _page(layout: Layout) -> Columns:
    blocks, total = layout.blocks, layout.prose.sum()
    columns: Columns = {
        "page_prose": total,
        "page_prose_share": total / layout.sizes.sum(),
        **{
            f"page_prose_in_{role}": layout.prose @ blocks.have(role) / total
            for role in ("main", "article", "comments")
        },
        "page_prose_in_one_group": np.bincount(layout.groups, layout.prose).max() / total,
        "page_prices": share_of(blocks.kind_counts[CURRENCY]),
        "page_headline": layout.headline_likeness,
    }
    return columns | stated_types(layout.metadata)


def stated_types(metadata: Metadata) -> Columns:
    types = {*metadata.types, metadata.tag("og:type").lower()}
    return {
        f"stated_{name}": any(stated.endswith(endings) for stated in types) for name, endings in _TYPE_ENDINGS.items()
    }


def context_features(layout: Layout, chances: Floats) -> Columns:
    """How a first round of trees rated the blocks around each block, for a second round that sees it in its context."""
    content = chances * layout.sizes
    totals = layout.blocks.totals(content)
    element_chances, shares = totals / np.maximum(layout.element_sizes, 1), totals / content.sum()
    columns: Columns = {
        "chance": chances,
        "group_chance": layout.group_totals(content) / layout.group_totals(layout.sizes),
        "page_content": content.sum(),
        "page_chance": weighted_mean(chances, content),
        **_from_cores(layout, shares, "from_content_core"),
    }
    for level, container in enumerate(layout.containers):
        columns[f"container_{level}_chance"] = element_chances[container]
        columns[f"container_{level}_content"] = shares[container]
    for width in WINDOWS[:-1]:
        windows = _windows(layout.sizes, content, width)
        columns[f"chance_{width}_before"], columns[f"chance_{width}_after"] = windows[1], windows[3]
    return columns


def weighted_mean(values: NDArray[np.number], weights: Floats) -> float:
    return float(values @ weights / weights.sum())


def share_of(counts: Integers) -> float:
    """The share of the counts that are not 0."""
    return int(np.count_nonzero(counts)) / len(counts)


@kernel
def _windows(sizes: Floats, parts: Floats, width: int) -> Floats:
    """For the `width` blocks before each block, their mean size and the parts' share of it; then for those after it."""
    count = len(sizes)
    sums, found = np.zeros((2, count + 1)), np.empty((4, count))
    for at in range(count):
        sums[0, at + 1], sums[1, at + 1] = sums[0, at] + sizes[at], sums[1, at] + parts[at]
    for at in range(count):
        for row, first, stop in (0, max(at - width, 0), at), (2, at + 1, min(at + 1 + width, count)):
            size = sums[0, stop] - sums[0, first]
            found[row, at], found[row + 1, at] = size / width, (sums[1, stop] - sums[1, first]) / max(size, 1)
    return found


@kernel
def _name_scores(
    weights: NDArray[np.float32], owners: Integers, parents: Integers, is_lesser: NDArray[np.bool_]
) -> Floats:
    """For each element: the worst and best word that it or a lesser ancestor has, a fading mean, and its own score."""
    scores = np.zeros((len(parents), 4))
    word = 0
    for element in range(1, len(parents)):
        worst = best = 0.0
        while word < len(owners) and owners[word] == element:
            worst, best = min(worst, weights[word]), max(best, weights[word])
            word += 1
        parent, own = scores[parents[element]], worst + best
        scores[element, 0] = min(worst, parent[0]) if is_lesser[element] else 0
        scores[element, 1] = max(best, parent[1])
        scores[element, 2] = own + 0.7 * parent[2] if own else parent[2]
        scores[element, 3] = own if own else parent[3]
    return scores
