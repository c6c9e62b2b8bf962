"""The results page's filters: what its panel offers for each field, and what the panel's forms make of a search."""

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import suppress
from typing import NamedTuple

from msgspec.structs import replace

from onefold.dedup_core.errors import InputError
from onefold.dedup_core.urls import site_named
from onefold.es_plugin.query.fields import Filter, parse_filter
from onefold.es_plugin.query.parser import parse
from onefold.es_plugin.results import FieldFacet, Results, Search
from onefold.es_plugin.search.planner import MAX_FACET_SIZE, field_named
from onefold.es_plugin.ui.survey import Kind, Survey, kind_of

SHOWN_UNASKED = 3  # fields whose values are listed, and as many with bounds: counting each adds to the search's time
MOST_ALTERNATIVES = 20  # values that one typed text may stand for


class FieldPanel(NamedTuple):
    name: str
    kind: Kind
    values: Sequence[FieldFacet] | None  # None if they are not listed
    counted: bool  # for this search; if not, the values are those of the survey, with counts of 0
    chosen: Mapping[str, str]  # each value that is filtered by, in lower case, and its filter as the URL has it
    bounds: Mapping[str, str]  # by operator
    open: bool


def in_force(search: Search, fields: Sequence[str]) -> dict[str, Filter]:
    """By their text, with fields spelt as in the store. One that cannot be read is left for the search to refuse."""
    filters = {}
    for text in map(str, search.filters):
        with suppress(InputError):
            typed = parse_filter(text, fields)
            filters[text] = typed._replace(field=field_named(typed.field, fields) or typed.field)
    return filters


def asked_fields(search: Search, fields: Sequence[str]) -> list[str]:
    """Those that the reader has opened, and those with a chosen value."""
    chosen = [one.field for one in in_force(search, fields).values() if one.operator == "=" and one.field in fields]
    return [*(field_named(field, fields) or field for field in search.facet_fields), *chosen[:SHOWN_UNASKED]]


def unasked_fields(fields: Sequence[str], survey: Survey) -> list[str]:
    """The first few that hold labels, whose values are listed in any case."""
    return [field for field in fields if field in survey.labels][:SHOWN_UNASKED]


def field_panels(search: Search, results: Results, fields: Sequence[str], survey: Survey) -> list[FieldPanel]:
    filters, kinds, panels = in_force(search, fields), survey.kinds, []
    ranged = [field for field in fields if kinds.get(field) in ("number", "date")][:SHOWN_UNASKED]
    sampled = {name: [FieldFacet(one, 0) for one in survey.labels[name]] for name in unasked_fields(fields, survey)}
    for name in dict.fromkeys([*fields, *results.field_facets]):
        values = results.field_facets.get(name, sampled.get(name))
        own = {text: one for text, one in filters.items() if one.field == name}
        panels.append(
            FieldPanel(
                name,
                kinds.get(name) or kind_of(one.value for one in values or ()),
                values,
                counted=name in results.field_facets,
                chosen={one.value.lower(): text for text, one in own.items() if one.operator == "="},
                bounds={one.operator: one.value for one in own.values() if one.operator != "="},
                open=values is not None or bool(own) or name in ranged,
            )
        )
    return panels


def with_submitted(
    run: Callable[[Search], Results], search: Search, field: str, submitted: Iterable[tuple[str, str]]
) -> list[str]:
    """The search's filters after a form has sent (operator, value) pairs for a field.

    A bound takes the place of the one before it, and an empty one removes it. Values are added as alternatives.
    """
    filters, parsed = list(map(str, search.filters)), in_force(search, [field])
    for operator, value in submitted:
        if operator != "=":
            old = {text for text, one in parsed.items() if (one.field, one.operator) == (field, operator)}
            filters = [text for text in filters if text not in old]
        if value.strip():
            meant = _values_meant(run, search, field, value.strip()) if operator == "=" else [value.strip()]
            filters += [f"{field}{operator}{one}" for one in meant]
    return list(dict.fromkeys(filters))


def _values_meant(run: Callable[[Search], Results], search: Search, field: str, typed: str) -> list[str]:
    """The value itself if a document has it. Otherwise "New York" stands for "New York, NY" and its like."""
    with suppress(InputError):  # the results page says what is wrong, beside the filters
        if not run(Search(filters=(f"{field}={typed}",), size=1)).total:
            counted = run(replace(search, facet_fields=(field,), facet_size=MAX_FACET_SIZE, page=1, size=1))
            values = [one.value for one in counted.field_facets[field] if typed.casefold() in one.value.casefold()]
            values = [one for one in values if re.search(rf"(?<!\w){re.escape(typed)}", one, re.IGNORECASE)] or values
            if 0 < len(values) <= MOST_ALTERNATIVES and kind_of([typed]) != "number":
                return values
    return [typed]


class TypedSite(NamedTuple):
    """A `site:` or `-site:` in the query."""

    site: str
    wanted: bool
    rest: str  # the query without it


def typed_sites(query: str) -> list[TypedSite]:
    whole, words = parse(query), query.split()
    found = []
    for word in dict.fromkeys(words) if whole.names_sites else ():
        alone = parse(word)
        for site in {*alone.sites, *alone.unwanted_sites} & {*whole.sites, *whole.unwanted_sites}:
            found.append(TypedSite(site_named(site), bool(alone.sites), " ".join(one for one in words if one != word)))
    return found


def unfiltered(search: Search) -> Search:
    query = str(search.query)
    while sites := typed_sites(query):
        query = sites[0].rest
    return Search(query=query, match=search.match, collapse=search.collapse)
