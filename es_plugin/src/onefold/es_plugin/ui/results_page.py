"""The results page."""

from collections.abc import Mapping
from math import ceil
from typing import Any, Literal

from fastapi import APIRouter, Request, Response
from fastapi.responses import RedirectResponse
from msgspec.structs import replace

from onefold.dedup_core.errors import InputError
from onefold.es_plugin.query.fields import leaves
from onefold.es_plugin.results import Results
from onefold.es_plugin.search.planner import MAX_FACET_SIZE
from onefold.es_plugin.storage.backend import MAX_DEPTH
from onefold.es_plugin.ui.comparison import stored
from onefold.es_plugin.ui.copies import first_copies
from onefold.es_plugin.ui.display import address
from onefold.es_plugin.ui.headings import headed
from onefold.es_plugin.ui.parameters import SEARCH_PARAMETERS, SearchParameters, parameters, refuse_unknown
from onefold.es_plugin.ui.render import render
from onefold.es_plugin.ui.source import Served

FIELDS_OFFERED = 100  # in the page's lists; any other can be named in the address
FIELDS_ON_A_CARD = 6
VALUE_CHARACTERS = 60  # a longer value is prose, which has no room on a card
KEPT_CHARACTERS = 2_000  # of the parameters of a search that is refused: every link on the page repeats them

_FILTERS = {"since", "until", "changed_since", "filter", "facet", "sort"}
_OWN_PARAMETERS = ("against", "field", "operator", "value")

router = APIRouter(include_in_schema=False)


@router.api_route("/", methods=["GET", "HEAD"])
def results_page(
    request: Request,
    source: Served,
    search: SearchParameters,
    against: str = "",
    field: str = "",
    operator: Literal["=", ">=", "<="] = "=",
    value: str = "",
) -> Response:
    """`against` is a document for which the reader is choosing another to compare. The rest is a new filter's form."""
    refuse_unknown(request, [*SEARCH_PARAMETERS, *_OWN_PARAMETERS])
    state = parameters(search) | ({"against": against} if against else {})
    if field:
        added = [f"{field}{operator}{value}"] if value.strip() else []
        return RedirectResponse(address("/", state, filter=[*search.filters, *added]), 303)
    searcher, problem = source.searcher(), ""
    try:
        results = searcher.search(replace(search, facets=True))
    except InputError as error:
        if not request.query_params.keys() & _FILTERS or len(request.url.query) > KEPT_CHARACTERS:
            raise
        # The page keeps its filters, so that the reader can mend the one that is wrong.
        results, problem = Results(total=0, hits=()), str(error)
    if not (results.total or problem) and source.empty():
        return render(request, "empty.html", state=state)
    last = 1 if problem else max(min(ceil(results.total / search.size), MAX_DEPTH // search.size), 1)
    named = [search.sort.removeprefix("-"), *search.facet_fields]
    if not source.foreign:
        results = replace(results, hits=headed(source.store(), results.hits))
    return render(
        request,
        "results.html",
        400 if problem else 404 if search.page > last and not results.hits else 200,
        search=search,
        state=state,
        results=results,
        problem=problem,
        last=last,
        most_facets=MAX_FACET_SIZE,
        dated=source.dated,
        fields=searcher.fields()[:FIELDS_OFFERED],
        card_fields={hit.id: _card_fields(hit.fields, named) for hit in results.hits},
        copies={} if source.foreign or not search.collapse else first_copies(source.store(), results.hits),
        against=headed(source.store(), [stored(source.store(), against).entry])[0] if against else None,
    )


def _card_fields(fields: Mapping[str, Any], first: list[str]) -> list[tuple[str, str]]:
    """The short ones, with those that the results are sorted or counted by in front."""
    values: dict[str, list[str]] = {}
    for name, value in leaves(fields):
        if 0 < len(text := str(value).strip()) <= VALUE_CHARACTERS:
            values.setdefault(name, []).append(text)
    places = {name.casefold(): place for place, name in enumerate(first)}
    names = sorted(values, key=lambda name: places.get(name.casefold(), len(first)))
    return [(name, ", ".join(values[name])) for name in names[:FIELDS_ON_A_CARD]]
