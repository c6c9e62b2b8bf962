"""Checks a search against the limits and the store's fields, and turns it into the plan that a backend runs."""

from collections.abc import Callable, Collection, Mapping, Sequence
from datetime import UTC, date, datetime
from difflib import get_close_matches
from functools import cache

from msgspec.structs import replace

from onefold.dedup_core.document import well_formed
from onefold.dedup_core.errors import InputError
from onefold.dedup_core.urls import site_named
from onefold.es_plugin.query.fields import Column, Filter, Range, parse_filter, range_of
from onefold.es_plugin.query.parser import Parsed, parse
from onefold.es_plugin.results import Search
from onefold.es_plugin.storage.backend import MAX_DEPTH, Plan

MAX_SIZE = 1_000  # each result's whole text is fetched for its snippet
MAX_SITES = 1_000  # in one filter
MAX_FILTERS = 100
MAX_FACET_FIELDS = 20
MAX_FACET_SIZE = 1_000
FIELDS_NAMED = 20  # in the message about an unknown field
ORDERS = "relevance", "date", "added"  # beside the user's fields

Columns = Callable[[], Mapping[Column, int]]


def check(search: Search | str, columns: Columns = dict) -> tuple[Plan, Parsed]:
    """The plan without its query, and the query string's parts. `columns` is called only if a field is named."""
    if isinstance(search, str):
        search = Search(query=search)
    _check_limits(search)
    since, until = _day("since", search.since), _day("until", search.until)
    if until and since > until:
        raise InputError(f"since ({since}) is after until ({until}): exchange them")
    parsed = parse(search.query) if isinstance(search.query, str) else Parsed()
    columns = cache(columns)
    facet_fields = [_columns_of(field, columns(), "counted by")[0].field for field in search.facet_fields]
    typed = [well_formed(text) for text in search.filters if isinstance(text, str)]
    filters = [parse_filter(text, {column.field for column in columns()}) for text in typed]
    checked = replace(
        search,
        query="" if parsed.names_sites and not (parsed.wanted or parsed.unwanted) else search.query,
        sites=_sites(search.sites),
        since=since,
        until=until,
        changed_since=_instant(search.changed_since),
        filters=tuple(clause for clause in search.filters if not isinstance(clause, str)),
        facet_fields=tuple(dict.fromkeys(facet_fields)),
    )
    return Plan(
        checked,
        domains=_sites(parsed.sites),
        excluded_domains=_sites(parsed.unwanted_sites),
        filters=_ranges(filters, columns()) if filters else {},
        sort_column=None if search.sort in ORDERS else _sort_column(search.sort, columns()),
        descending=search.sort.startswith("-"),
    ), parsed


def field_named(typed: str, fields: Collection[str]) -> str | None:
    """The field of this very name, or else the only one that differs from it in case alone."""
    alike = [typed] if typed in fields else [field for field in fields if field.casefold() == typed.casefold()]
    return alike[0] if len(alike) == 1 else None


def _check_limits(search: Search) -> None:
    if not 1 <= search.size <= MAX_SIZE:
        raise InputError(f"a page cannot hold {search.size} results: choose a size from 1 to {MAX_SIZE:,}")
    if not 1 <= search.page <= MAX_DEPTH // search.size:
        raise InputError(
            f"there is no page {search.page}: pages of {search.size} go from 1 to {MAX_DEPTH // search.size:,}; "
            "to see further, narrow the query"
        )
    if not 1 <= search.facet_size <= MAX_FACET_SIZE:
        raise InputError(f"a facet cannot list {search.facet_size} values: choose from 1 to {MAX_FACET_SIZE:,}")
    if search.match not in ("best", "every", "all"):
        raise InputError(f"match is {search.match!r:.40}: choose best, every or all")
    for name, most in ("sites", MAX_SITES), ("filters", MAX_FILTERS), ("facet_fields", MAX_FACET_FIELDS):
        values = getattr(search, name)
        if isinstance(values, str | Mapping) or len(values) > most:
            raise InputError(f"{name} must be a list of at most {most:,}, not {values!r:.80}")
    if isinstance(search.facets, str | Sequence):
        raise InputError(f"facets is {search.facets!r:.80}, but is true or false: name fields in facet_fields")


def _sites(typed: Sequence[str]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(site_named(well_formed(site)) for site in map(str.strip, typed) if site))


def _day(name: str, value: str) -> str:
    try:
        return value and date.fromisoformat(str(value)).isoformat()
    except ValueError:
        raise InputError(f"{name} is {value!r:.40}, which is not a day: write it as 2026-03-01") from None


def _instant(value: str) -> str:
    """In UTC, as a time without a zone is taken to be. A day begins at midnight."""
    try:
        moment = datetime.fromisoformat(str(value)) if value else None
        return (moment.astimezone(UTC) if moment.tzinfo else moment).isoformat()[:19] + "Z" if moment else ""
    except (ValueError, OverflowError):
        raise InputError(
            f"changed_since is {value!r:.40}, which is not a day or an instant: write it as 2026-03-01 or "
            "2026-03-01T08:30:00Z"
        ) from None


def _columns_of(field: str, columns: Mapping[Column, int], use: str) -> list[Column]:
    names = sorted({column.field for column in columns})
    if (name := field_named(field, names)) is not None:
        return [column for column in columns if column.field == name]
    if close := get_close_matches(field, names, 1):
        remedy = f"did you mean {close[0]!r}?"
    elif names:
        remedy = f"the fields are {', '.join(names[:FIELDS_NAMED])}{' and more' * (len(names) > FIELDS_NAMED)}"
    else:
        remedy = "the store's documents have no fields of their own"
    raise InputError(f"results cannot be {use} {field!r:.80}, since no document has such a field: {remedy}")


def _sort_column(sort: str, columns: Mapping[Column, int]) -> Column:
    """A field that is mostly numbers sorts by them, and its "n/a" comes last."""
    try:
        found = _columns_of(sort.removeprefix("-"), columns, "sorted by")
    except InputError as error:
        raise InputError(f"{error} (the other orders are relevance, date and added)") from None
    return max(found, key=lambda column: (columns[column], column.numeric))


def _ranges(filters: Sequence[Filter], columns: Mapping[Column, int]) -> dict[str, list[list[Range]]]:
    """Several values of one field are alternatives, and two bounds hold for one and the same value."""
    equal: dict[str, list[Range]] = {}
    bounds: dict[Column, Range] = {}
    for typed in filters:
        kinds = _columns_of(typed.field, columns, "filtered by")
        filter = typed._replace(field=kinds[0].field)
        keys = range_of(filter, as_text=not any(column.numeric for column in kinds))
        if filter.operator == "=":
            equal.setdefault(filter.field, []).append(keys)
        elif not keys.column.numeric and max(kinds, key=lambda one: (columns[one], one.numeric)).numeric:
            raise InputError(f"the field {filter.field!r} holds numbers, and {filter.value!r:.40} is none: give one")
        else:
            other = bounds.get(keys.column, keys._replace(filters=()))
            low, high = max(keys.low, other.low), min(keys.high, other.high)
            bounds[keys.column] = Range(keys.column, low, high, (*other.filters, filter))
    ranges = {field: [alternatives] for field, alternatives in equal.items()}
    for keys in bounds.values():
        ranges.setdefault(keys.column.field, []).append([keys])
    return ranges
