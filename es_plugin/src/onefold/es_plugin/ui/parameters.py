"""A search as it stands in a URL, the same for the results page and the API."""

from typing import Annotated, Any, Literal

from fastapi import Depends, Query
from msgspec.structs import asdict

from onefold.es_plugin.results import Search

Page = Annotated[int, Query(description="Which page, from 1.")]
Size = Annotated[int, Query(description="How many on a page.")]


async def _search(
    q: Annotated[str, Query(description='Words, "quoted phrases" and -words. Empty: the most copied stories.')] = "",
    site: Annotated[tuple[str, ...], Query(description="Only pages of this site. May be repeated.")] = (),
    since: Annotated[str, Query(description="Only pages published on or after this day, as 2026-03-01.")] = "",
    until: Annotated[str, Query(description="Only pages published on or before this day.")] = "",
    sort: Annotated[Literal["relevance", "date"], Query(description="By relevance, or by date.")] = "relevance",
    collapse: Annotated[bool, Query(description="One result for each cluster; false gives every copy.")] = True,
    page: Page = 1,
    size: Size = 10,
    facets: Annotated[bool, Query(description="Also count the results on each site.")] = False,
) -> Search:
    sites = tuple(dict.fromkeys(filter(None, site)))
    return Search(
        query=q,
        sites=sites,
        since=since,
        until=until,
        sort=sort,
        collapse=collapse,
        page=page,
        size=size,
        facets=facets,
    )


Asked = Annotated[Search, Depends(_search)]


def parameters(search: Search) -> dict[str, Any]:
    """The URL's parameters for a search: only those that differ from the default, so that addresses stay short."""
    names, usual = {"query": "q", "sites": "site"}, asdict(Search())
    chosen = {names.get(field, field): value for field, value in asdict(search).items() if value != usual[field]}
    return chosen if search.collapse else chosen | {"collapse": "false"}
