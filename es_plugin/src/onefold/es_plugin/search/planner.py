"""Checks a search against the limits, and turns it into the plan that a backend runs."""

from datetime import date

from msgspec.structs import replace

from onefold.dedup_core.document import well_formed
from onefold.dedup_core.errors import InputError
from onefold.dedup_core.urls import site_named
from onefold.es_plugin.query.parser import Query, parse
from onefold.es_plugin.results import Search
from onefold.es_plugin.storage.backend import MAX_DEPTH, Plan

MAX_SIZE = 1_000  # each result's whole text is fetched for its snippet
MAX_SITES = 1_000  # in one filter


def plan(search: Search | str) -> Plan:
    if isinstance(search, str):
        search = Search(query=search)
    if not 1 <= search.size <= MAX_SIZE:
        raise InputError(f"a page cannot hold {search.size} results: choose a size from 1 to {MAX_SIZE:,}")
    if not 1 <= search.page <= MAX_DEPTH // search.size:
        raise InputError(
            f"there is no page {search.page}: pages of {search.size} go from 1 to {MAX_DEPTH // search.size:,}; "
            "to see further, narrow the query"
        )
    if search.sort not in ("relevance", "date"):
        raise InputError(f"results cannot be sorted by {search.sort!r}: choose relevance or date")
    if isinstance(search.sites, str) or len(search.sites) > MAX_SITES:
        raise InputError(f"sites must be a list of at most {MAX_SITES:,} hosts, not {search.sites!r:.80}")
    since, until = _day("since", search.since), _day("until", search.until)
    if until and since > until:
        raise InputError(f"since ({since}) is after until ({until}): exchange them")
    sites = tuple(site_named(well_formed(site)) for site in map(str.strip, search.sites) if site)
    query = parse(search.query) if isinstance(search.query, str) else Query()
    return Plan(replace(search, sites=sites, since=since, until=until), query)


def _day(name: str, value: str) -> str:
    try:
        return value and date.fromisoformat(value).isoformat()
    except ValueError:
        raise InputError(f"{name} is {value!r:.40}, which is not a day: write it as 2026-03-01") from None
