"""Samples a store's documents, to choose the filters that the results page offers."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Literal, NamedTuple

from onefold.es_plugin.query.fields import leaves, parse_filter
from onefold.es_plugin.results import Results, Search

SAMPLE_SIZE = 60
FEW_VALUES = 10  # so few are worth listing even if none is repeated
MOST_DISTINCT = 0.9  # a field with a larger share of distinct values is an id, and useless as a facet
LABEL_CHARACTERS = 60  # a longer value is prose

Kind = Literal["number", "date", "label", "text"]

_DAY = re.compile(r"\d{4}-\d\d-\d\d(?:[T ].*)?")


class Survey(NamedTuple):
    dated: bool  # whether any document has a date of publication
    kinds: Mapping[str, Kind] = {}  # of the sample's fields
    labels: Mapping[str, Sequence[str]] = {}  # the commonest values of those that hold labels


def survey(search: Callable[[Search], Results]) -> Survey:
    """The sample is the newest documents, and undated ones come last: if the store has a date, so has the sample."""
    hits = search(Search(collapse=False, size=SAMPLE_SIZE)).hits
    values = defaultdict(list)
    for name, value in (leaf for hit in hits for leaf in leaves(hit.fields)):
        values[name].append(" ".join(str(value).split()))
    kinds = {name: kind_of(found) for name, found in values.items()}
    labels = {
        name: [value for value, _ in Counter(filter(None, found)).most_common(FEW_VALUES)]
        for name, found in values.items()
        if kinds[name] == "label"
    }
    return Survey(any(hit.published for hit in hits), kinds, labels)


def kind_of(values: Iterable[str]) -> Kind:
    """The commonest kind among the values. A "label" is a short text that documents share, such as a town."""
    texts = [text for value in values if (text := " ".join(value.split())).isprintable() and text]
    kind = Counter(map(_kind, texts)).most_common(1)[0][0] if texts else "text"
    shared = len(set(texts)) <= max(FEW_VALUES, MOST_DISTINCT * len(texts))
    return "text" if kind == "label" and not shared else kind


def _kind(text: str) -> Kind:
    if len(text) > LABEL_CHARACTERS:
        return "text"
    return "date" if _DAY.fullmatch(text) else "label" if parse_filter(f"field={text}").number is None else "number"
