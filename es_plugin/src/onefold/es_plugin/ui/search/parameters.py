"""A search as it stands in a URL, the same for the results page and the API."""

from collections.abc import Collection
from difflib import get_close_matches
from typing import Annotated, Any, Literal

from fastapi import Depends, Query, Request
from msgspec.structs import asdict
from starlette.datastructures import QueryParams

from onefold.dedup_core.errors import InputError
from onefold.dedup_core.urls import without_tracking
from onefold.es_plugin.results import Search
from onefold.es_plugin.ui.public import check_public
from onefold.es_plugin.ui.source import Served

Page = Annotated[int, Query(description="Which page, from 1.")]
Size = Annotated[int, Query(description="How many on a page.")]

# Where a parameter's name is not that of its field in `Search`.
_NAMES = {"query": "q", "sites": "site", "filters": "filter", "facet_fields": "facet"}
SEARCH_PARAMETERS = [_NAMES.get(field, field) for field in Search.__struct_fields__ if field != "rescore"]


async def _search(
    source: Served,
    q: Annotated[
        str,
        Query(description='Words, "quoted phrases", OR, -words, site:host, -site:host. Empty: the most copied.'),
    ] = "",
    match: Annotated[
        Literal["best", "every", "all"],
        Query(description="best: the best matches first. every: only those with every word. all: every word as typed."),
    ] = "best",
    site: Annotated[tuple[str, ...], Query(description="Only pages of this site. May be repeated.")] = (),
    since: Annotated[str, Query(description="Only pages published on or after this day, as 2026-03-01.")] = "",
    until: Annotated[str, Query(description="Only pages published on or before this day.")] = "",
    changed_since: Annotated[str, Query(description="Only pages stored or changed since this day or instant.")] = "",
    filter: Annotated[
        tuple[str, ...], Query(description="FIELD=VALUE, FIELD>=VALUE or FIELD<=VALUE. May be repeated.")
    ] = (),
    sort: Annotated[
        str, Query(description="relevance, date, added, FIELD for the lowest first, or -FIELD for the highest.")
    ] = "relevance",
    collapse: Annotated[bool, Query(description="One result for each cluster; false gives every copy.")] = True,
    page: Page = 1,
    size: Size = 10,
    facets: Annotated[bool, Query(description="Also count the results on each site.")] = False,
    facet: Annotated[
        tuple[str, ...], Query(description="Also count the results for each value of this field. May be repeated.")
    ] = (),
    facet_size: Annotated[int, Query(description="How many sites or values a facet lists.")] = 20,
) -> Search:
    search = Search(
        query=q,
        match=match,
        sites=_distinct(site),
        since=since,
        until=until,
        changed_since=changed_since,
        filters=_distinct(filter),
        sort=sort or "relevance",
        collapse=collapse,
        page=page,
        size=size,
        facets=facets,
        facet_fields=_distinct(facet),
        facet_size=facet_size,
    )
    if source.public:
        check_public(search)
    return search


SearchParameters = Annotated[Search, Depends(_search)]


def refuse_unknown(request: Request, known: Collection[str]) -> None:
    """A misspelt filter that was ignored would give results that look filtered and are not.

    Tracking parameters pass, since mail and social sites add them to a link that is shared.
    """
    untracked = QueryParams(without_tracking(f"?{request.query_params}").removeprefix("?"))
    for name in untracked.keys() - set(known):
        close = get_close_matches(name, known, 1, cutoff=0.75)
        remedy = f"did you mean `{close[0]}`?" if close else "to filter by a field, write `filter=FIELD=VALUE`"
        raise InputError(f"there is no parameter {name!r:.60}: {remedy}")


def parameters(search: Search) -> dict[str, Any]:
    """The URL's parameters for a search: only those that differ from the default, so that addresses stay short."""
    usual = asdict(Search())
    chosen = {_NAMES.get(field, field): value for field, value in asdict(search).items() if value != usual[field]}
    return chosen if search.collapse else chosen | {"collapse": "false"}


def _distinct(values: tuple[str, ...]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(filter(None, values)))
