"""The results page."""

from collections.abc import Mapping
from math import ceil
from typing import Annotated, Any, Literal

from fastapi import APIRouter, Query, Request, Response
from fastapi.responses import RedirectResponse
from msgspec.structs import replace

from onefold.dedup_core.errors import InputError
from onefold.es_plugin.query.fields import leaves
from onefold.es_plugin.results import Results, Search
from onefold.es_plugin.search.planner import MAX_FACET_SIZE, ORDERS
from onefold.es_plugin.storage.backend import MAX_DEPTH
from onefold.es_plugin.ui import public
from onefold.es_plugin.ui.clusters.comparison import stored
from onefold.es_plugin.ui.rendering.display import address
from onefold.es_plugin.ui.rendering.headings import headed
from onefold.es_plugin.ui.rendering.render import render
from onefold.es_plugin.ui.search import filters
from onefold.es_plugin.ui.search.copies import first_copies
from onefold.es_plugin.ui.search.feed import feed_address
from onefold.es_plugin.ui.search.parameters import SEARCH_PARAMETERS, SearchParameters, parameters, refuse_unknown
from onefold.es_plugin.ui.source import Served, Source
from onefold.es_plugin.ui.survey import LABEL_CHARACTERS, Survey

FIELDS_OFFERED = 100  # in the page's lists; any other can be named in the address
FIELDS_ON_A_CARD = 6
VALUES_IN_SIGHT = 6  # of one field; the others are folded away
KEPT_CHARACTERS = 2_000  # a refused search with a longer URL gets the error page, since every link would repeat it

_STANDARD_FIELDS = {"language", "page_type"}  # every crawled page has them, so they are counted only on request
_FILTERS = {"since", "until", "changed_since", "filter", "facet", "sort"}
_OWN_PARAMETERS = ("against", "panel", "counts", "field", "operator", "value")

router = APIRouter(include_in_schema=False)


@router.api_route("/", methods=["GET", "HEAD"])
def results_page(
    request: Request,
    source: Served,
    search: SearchParameters,
    against: str = "",
    panel: Literal["", "open"] = "",
    counts: bool = False,
    field: str = "",
    operator: Annotated[tuple[Literal["=", ">=", "<="], ...], Query(max_length=2)] = ("=",),
    value: Annotated[tuple[str, ...], Query()] = (),
) -> Response:
    """While the reader picks a result to compare, `against` is the other document.

    The parameters after it come from the filter panel: `field`, `operator` and `value` are a submitted form.
    """
    refuse_unknown(request, [*SEARCH_PARAMETERS, *_OWN_PARAMETERS])
    searcher, against = source.searcher(), "" if source.public else against
    state = parameters(search) | ({"against": against} if against else {})
    if field:
        chosen = filters.with_submitted(searcher.search, search, field, zip(operator, value, strict=False))
        return RedirectResponse(address("/", state, filter=chosen, panel=panel), 303)
    fields = searcher.fields()[:FIELDS_OFFERED]
    survey = source.survey() if set(fields) - _STANDARD_FIELDS else Survey(dated=False)
    # Counting a few fields doubles a search server's work, so there the page fetches those counts after it is shown.
    by_default = filters.default_fields(fields, survey) if counts or not source.on_server else []
    results, problem = _results(request, source, search, [*filters.chosen_fields(search, fields), *by_default])
    if not (results.total or problem) and source.empty():
        return render(request, "empty.html", state=state)
    depth, most_facets = (public.MAX_DEPTH, public.MAX_FACET_SIZE) if source.public else (MAX_DEPTH, MAX_FACET_SIZE)
    last = 1 if problem else max(min(ceil(results.total / search.size), depth // search.size), 1)
    named = [search.sort.removeprefix("-"), *search.facet_fields]
    return render(
        request,
        "results.html",
        400 if problem else 404 if search.page > last and not results.hits else 200,
        search=search,
        state=state,
        feed="" if source.foreign or problem else feed_address(search),
        searched=parameters(search),
        results=results,
        problem=problem,
        last=last,
        most_facets=most_facets,
        VALUES_IN_SIGHT=VALUES_IN_SIGHT,
        dated=any(hit.published for hit in results.hits) or source.dated(),
        panel_open=bool(panel),
        panels=filters.field_panels(search, results, fields, survey),
        sortable=[name for name in fields if name not in (*ORDERS, *_STANDARD_FIELDS)],
        typed_sites=[] if problem else filters.typed_sites(str(search.query)),
        filtered_out=None if results.total or problem else _filtered_out(source, search),
        card_fields={hit.id: _card_fields(hit.fields, named) for hit in results.hits},
        copies={} if source.foreign or not search.collapse else first_copies(source.store(), results.hits),
        against=headed(source.store(), [stored(source.store(), against).entry])[0] if against else None,
    )


def _results(request: Request, source: Source, search: Search, counted: list[str]) -> tuple[Results, str]:
    """The results, or else what is wrong with the filters: the page keeps them, so that the reader can mend them."""
    if source.foreign:  # its mapping may not allow a field to be counted, so only the reader's own choices are
        counted = list(search.facet_fields)
    try:
        results = source.searcher().search(replace(search, facets=True, facet_fields=tuple(dict.fromkeys(counted))))
    except InputError as error:
        if not request.query_params.keys() & _FILTERS or len(request.url.query) > KEPT_CHARACTERS:
            raise
        return Results(total=0, hits=()), str(error)
    return results if source.foreign else replace(results, hits=headed(source.store(), results.hits)), ""


def _filtered_out(source: Source, search: Search) -> tuple[int, str] | None:
    """If only the filters empty the results: the number of results without them, and that search's URL."""
    wider = filters.unfiltered(search)
    filtered = search.sites or search.filters or search.since or search.until or search.changed_since
    if (filtered or wider.query != search.query) and (total := source.searcher().search(replace(wider, size=1)).total):
        return total, address("/", parameters(wider))
    return None


def _card_fields(fields: Mapping[str, Any], first: list[str]) -> list[tuple[str, str]]:
    """A hit's short fields, starting with those that the results are sorted or counted by."""
    values: dict[str, list[str]] = {}
    for name, value in leaves(fields):
        if 0 < len(text := str(value).strip()) <= LABEL_CHARACTERS:
            values.setdefault(name, []).append(text)
    places = {name.casefold(): place for place, name in enumerate(first)}
    names = sorted(values, key=lambda name: places.get(name.casefold(), len(first)))
    return [(name, ", ".join(values[name])) for name in names[:FIELDS_ON_A_CARD]]
