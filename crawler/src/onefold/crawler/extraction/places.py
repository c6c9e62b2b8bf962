"""Names the place of each element in its site's template, in a way that is the same from page to page."""

import numpy as np

from onefold.crawler.extraction.elements import ATTRIBUTE, TAGS, Elements
from onefold.crawler.extraction.words import Codes, Integers, mixed
from onefold.dedup_core.jit import kernel

PLACE_BITS = 20  # a page has a few dozen places, and its draft holds one for each line

# The names of these tell of one page or one section: <body class="post-12">, <h2 id="usage">.
_HAS_CLASS = ~np.isin(TAGS, ["html", "body"])
_HAS_ID = np.isin(TAGS, ["aside", "div", "footer", "header", "nav", "p", "pre", "table", "td", "ul"])
_SPACE, _ZERO, _NINE = map(ord, " 09")


def first_names(elements: Elements) -> Integers:
    """For each element, a hash of its first class, or else of its id, without figures; 0 if it has neither."""
    tags = elements.tags[elements.owners]
    ids = np.flatnonzero((elements.names == ATTRIBUTE["id"]) & _HAS_ID[tags])
    classes = np.flatnonzero((elements.names == ATTRIBUTE["class"]) & _HAS_CLASS[tags])
    naming = np.concatenate((ids, classes))
    spans = elements.owners[naming], elements.value_starts[naming], elements.value_ends[naming]
    return _first_names(elements.codes, len(elements), *spans)


@kernel
def _first_names(html: Codes, count: int, owners: Integers, starts: Integers, ends: Integers) -> Integers:
    names = np.zeros(count, np.int64)
    for value in range(len(owners)):
        name = 0
        for code in html[starts[value] : ends[value]]:
            if code == _SPACE and name:
                break
            name = name if code == _SPACE or _ZERO <= code <= _NINE else mixed(name, code)
        names[owners[value]] = name or names[owners[value]]
    return names


@kernel
def places_of(parents: Integers, tags: Integers, names: Integers) -> Integers:
    """A hash of each element's tag, its name, and the name of the nearest ancestor that has one. It is never 0.

    A whole path would differ with the depth of a section, and with the classes that a page gives its wrappers.
    """
    nearest, places = np.zeros_like(parents), np.ones_like(parents)
    for element in range(1, len(parents)):
        outer = nearest[parents[element]]
        nearest[element] = names[element] or outer
        places[element] += mixed(mixed(mixed(outer, names[element]), tags[element]), 0) >> (32 - PLACE_BITS)
    return places
