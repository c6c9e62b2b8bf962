"""The JSON API, and the part of its OpenAPI description that says what it answers."""

from collections.abc import Callable
from typing import Annotated, Any, Literal

import msgspec
from fastapi import APIRouter, Path, Query, Request, Response

from onefold.dedup_core.document import Document
from onefold.dedup_core.errors import NoStoreError
from onefold.es_plugin.results import Overview, Results, Search
from onefold.es_plugin.storage.corrections import corrections_of
from onefold.es_plugin.storage.log import Correction
from onefold.es_plugin.ui.clusters.comparison import Comparison, comparison, stored
from onefold.es_plugin.ui.clusters.members import MEMBERS_ON_A_PAGE
from onefold.es_plugin.ui.clusters.timeline import Timeline, timeline
from onefold.es_plugin.ui.problems import Problem
from onefold.es_plugin.ui.rendering.render import as_json, render
from onefold.es_plugin.ui.review.questions import Queue, queue
from onefold.es_plugin.ui.search.completion import search_completed
from onefold.es_plugin.ui.search.copies import Copies, copies_of
from onefold.es_plugin.ui.search.parameters import SEARCH_PARAMETERS, Page, SearchParameters, Size, refuse_unknown
from onefold.es_plugin.ui.source import Served


class Health(msgspec.Struct, frozen=True):
    """The status is "waiting" while the store has not been made."""

    status: Literal["ok", "waiting"]


class Corrections(msgspec.Struct, frozen=True):
    corrections: tuple[Correction, ...]


class Suggestions(msgspec.Struct, frozen=True):
    suggestions: list[str]


Endpoint = Callable[..., Response]
Named = Annotated[str, Query(description="A stored document's id or URL.")]
ClusterId = Annotated[str, Path(description="The `cluster` of a hit, or any id that a cluster ever had.")]

_ANSWERS = (Results, Suggestions, Copies, Timeline, Comparison, Document, Overview, Queue, Corrections, Health, Problem)
_REFERENCES, SCHEMAS = msgspec.json.schema_components(_ANSWERS, ref_template="#/components/schemas/{name}")

router, public_router = APIRouter(), APIRouter()


def _get(path: str, answer: Any, *, public: bool = False) -> Callable[[Endpoint], Endpoint]:
    """FastAPI cannot describe msgspec's types, so their schemas are named here."""

    def described(kind: Any, description: str) -> dict[str, Any]:
        schema = _REFERENCES[_ANSWERS.index(kind)]
        return {"description": description, "content": {"application/json": {"schema": schema}}}

    problem = described(Problem, "400: a bad parameter. 404: not stored. 503: the store cannot be read.")
    responses: dict[int | str, Any] = {200: described(answer, answer.__name__), "default": problem}
    return (public_router if public else router).get(path, responses=responses)


@public_router.api_route("/api", methods=["GET", "HEAD"], include_in_schema=False)
def api_page(request: Request) -> Response:
    return render(request, "api.html", description=request.app.openapi())


@_get("/api/search", Results, public=True)
def search(
    request: Request,
    source: Served,
    search: SearchParameters,
    complete: Annotated[bool, Query(description="The last word may be unfinished, as while one types.")] = False,
) -> Response:
    """One hit for each cluster that matches: the same JSON as `onefold search --json`."""
    refuse_unknown(request, [*SEARCH_PARAMETERS, "complete"])
    searcher = source.searcher()
    return as_json(search_completed(searcher, search) if complete else searcher.search(search))


@_get("/api/suggest", Suggestions, public=True)
def suggest(request: Request, source: Served, search: SearchParameters) -> Response:
    """Queries that complete what has been typed as `q`, and have results under the search's filters."""
    refuse_unknown(request, SEARCH_PARAMETERS)
    return as_json(Suggestions(source.searcher().suggest(search)))


@_get("/api/copies/{cluster}", Copies, public=True)
def copies(source: Served, cluster: ClusterId) -> Response:
    """A cluster's size and its first pages, beginning with the representative."""
    return as_json(copies_of(source.store(), cluster))


@_get("/api/cluster/{cluster}", Timeline)
def cluster(source: Served, cluster: ClusterId, page: Page = 1, size: Size = MEMBERS_ON_A_PAGE) -> Response:
    """A cluster's representative, why it was chosen, and a page of its members in order of publication."""
    return as_json(timeline(source.store(), cluster, page, size))


@_get("/api/compare", Comparison)
def compare(source: Served, a: Named, b: Named) -> Response:
    """Whether search folds two documents and why, with their shared passages and what differs."""
    return as_json(comparison(source.store(), a, b))


@_get("/api/document", Document)
def document(source: Served, id: Named) -> Response:
    """A document as it is stored, with its whole text."""
    return as_json(stored(source.store(), id).document)


@_get("/api/overview", Overview)
def overview(source: Served) -> Response:
    """Counts of documents, clusters and sites, and the least sure merges."""
    return as_json(source.own_searcher().overview())


@_get("/api/review", Queue)
def review(source: Served, page: Page = 1, size: Size = 50) -> Response:
    """The review queue: the pairs whose answers would teach most come first."""
    return as_json(queue(source.store(), page, size))


@_get("/api/corrections", Corrections)
def corrections(source: Served) -> Response:
    """The corrections that are not undone, oldest first, as `onefold corrections` lists them."""
    return as_json(Corrections(tuple(corrections_of(source.store()))))


@_get("/health", Health, public=True)
def health(source: Served) -> Response:
    """200 if the store answers or is yet to be made, and 503 if it cannot be read."""
    try:
        # A search for a rare word is cheap, and still reads the index.
        source.searcher().search(Search(query="healthcheck", match="all", collapse=False, size=1))
    except NoStoreError:
        return as_json(Health("waiting"))
    return as_json(Health("ok"))
