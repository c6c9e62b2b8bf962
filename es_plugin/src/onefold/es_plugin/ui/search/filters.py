"""The filter panel of the results page: what it shows for each field, and how its forms change the search."""

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import suppress
from typing import NamedTuple

from msgspec.structs import replace

from onefold.dedup_core.errors import InputError
from onefold.dedup_core.urls import site_named
from onefold.es_plugin.query.fields import Filter, leaves, parse_filter
from onefold.es_plugin.query.parser import parse
from onefold.es_plugin.results import FieldFacet, Results, Search
from onefold.es_plugin.search.planner import MAX_FACET_SIZE, field_named
from onefold.es_plugin.ui.survey import Kind, Survey, kind_of

OPEN_BY_DEFAULT = 3  # fields with listed values, and as many with ranges; counting values slows the search
MOST_ALTERNATIVES = 20  # values that one typed text may stand for


class FieldPanel(NamedTuple):
    name: str
    kind: Kind
    values: Sequence[FieldFacet] | None  # None if they are not listed
    counted: bool  # False if the values come from the survey, with counts of 0, and not from this search
    chosen: Mapping[str, str]  # each value that is filtered by, in lower case, and its filter as the URL has it
    bounds: Mapping[str, str]  # by operator
    open: bool


def _parsed_filters(search: Search, fields: Sequence[str]) -> dict[str, Filter]:
    """The search's filters, parsed, by their text. A malformed one is left out here, and refused by the search."""
    filters = {}
    for text in map(str, search.filters):
        with suppress(InputError):
            typed = parse_filter(text, fields)
            filters[text] = typed._replace(field=field_named(typed.field, fields) or typed.field)
    return filters


def chosen_fields(search: Search, fields: Sequence[str]) -> list[str]:
    """The fields that the reader has opened, or has chosen a value of."""
    chosen = [
        one.field for one in _parsed_filters(search, fields).values() if one.operator == "=" and one.field in fields
    ]
    return [*(field_named(field, fields) or field for field in search.facet_fields), *chosen[:OPEN_BY_DEFAULT]]


def default_fields(fields: Sequence[str], survey: Survey) -> list[str]:
    """The first few fields that hold labels. Their values are listed without being asked for."""
    return [field for field in fields if field in survey.labels][:OPEN_BY_DEFAULT]


def field_panels(search: Search, results: Results, fields: Sequence[str], survey: Survey) -> list[FieldPanel]:
    """A field is open if the reader has asked for it or filters by it, or by default if a hit on this page has it."""
    filters, kinds, panels = _parsed_filters(search, fields), survey.kinds, []
    present = {name for hit in results.hits for name, _ in leaves(hit.fields)}
    asked = set(chosen_fields(search, fields))
    ranged = [field for field in fields if kinds.get(field) in ("number", "date")][:OPEN_BY_DEFAULT]
    sampled = {name: [FieldFacet(one, 0) for one in survey.labels[name]] for name in default_fields(fields, survey)}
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
                open=name in asked or bool(own) or (name in present and (values is not None or name in ranged)),
            )
        )
    return panels


def with_submitted(
    run: Callable[[Search], Results], search: Search, field: str, submitted: Iterable[tuple[str, str]]
) -> list[str]:
    """The search's filters after a form has sent (operator, value) pairs for a field.

    A bound takes the place of the one before it, and an empty one removes it. Values are added as alternatives.
    """
    filters, parsed = list(map(str, search.filters)), _parsed_filters(search, [field])
    for operator, value in submitted:
        if operator != "=":
            old = {text for text, one in parsed.items() if (one.field, one.operator) == (field, operator)}
            filters = [text for text in filters if text not in old]
        if value.strip():
            meant = _values_meant(run, search, field, value.strip()) if operator == "=" else [value.strip()]
            filters += [f"{field}{operator}{one}" for one in meant]
    return list(dict.fromkeys(filters))


def _values_meant(run: Callable[[Search], Results], search: Search, field: str, typed: str) -> list[str]:
    """The typed value if a document has it. Otherwise the values that contain it, such as "New York, NY"."""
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
