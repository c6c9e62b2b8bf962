"""The pages that people read."""

from math import ceil
from typing import Literal

from fastapi import APIRouter, Request, Response
from fastapi.responses import RedirectResponse
from msgspec.structs import replace

from onefold.dedup_core.errors import NotFoundError
from onefold.es_plugin.storage.backend import MAX_DEPTH
from onefold.es_plugin.ui.comparison import SHOWN_CHARACTERS, comparison, joined, stored
from onefold.es_plugin.ui.display import address
from onefold.es_plugin.ui.parameters import Asked, parameters
from onefold.es_plugin.ui.render import render
from onefold.es_plugin.ui.source import Served
from onefold.es_plugin.ui.timeline import MEMBERS_ON_A_PAGE, first_copies, timeline

router = APIRouter(include_in_schema=False)
_READ = ["GET", "HEAD"]


@router.api_route("/", methods=_READ)
def results_page(request: Request, source: Served, search: Asked, against: str = "") -> Response:
    """`against` is a document for which the reader is choosing another to compare."""
    results = source.searcher().search(replace(search, facets=True))
    state = parameters(search) | ({"against": against} if against else {})
    if not results.total and source.empty():
        return render(request, "empty.html", state=state)
    last = max(min(ceil(results.total / search.size), MAX_DEPTH // search.size), 1)
    return render(
        request,
        "results.html",
        404 if search.page > last and not results.hits else 200,
        search=search,
        state=state,
        results=results,
        last=last,
        dated=source.dated,
        copies={} if source.foreign or not search.collapse else first_copies(source.store(), results.hits),
        against=stored(source.store(), against).entry if against else None,
    )


@router.api_route("/cluster/{cluster}", methods=_READ)
def cluster_page(
    request: Request,
    source: Served,
    cluster: str,
    page: int = 1,
    done: Literal["", "split", "merge", "release", "pin", "unpin"] = "",
) -> Response:
    store = source.store()
    found = timeline(store, cluster, page, MEMBERS_ON_A_PAGE)
    last = _last_page(page, min(found.total, MAX_DEPTH), MEMBERS_ON_A_PAGE)
    earliest = found if page == 1 else timeline(store, cluster, 1, 1)
    return render(
        request,
        "cluster.html",
        cluster=found,
        first=earliest.members[0],
        page=page,
        last=last,
        unlisted=max(found.total - MAX_DEPTH, 0),
        split_from=next(iter(store.entries("id", [found.split_from])), None) if found.split_from else None,
        done=done,
    )


@router.api_route("/compare", methods=_READ)
def compare_page(request: Request, source: Served, a: str = "", b: str = "") -> Response:
    """With only `a`, the other is the member that it joined."""
    store = source.store()
    if a and not b and (core := joined(store, a)):
        return RedirectResponse(address("/compare", a=core, b=a), 303)
    return render(request, "compare.html", a=a, b=b, found=comparison(store, a, b) if a and b else None)


@router.api_route("/document", methods=_READ)
def document_page(request: Request, source: Served, id: str, page: int = 1) -> Response:
    entry, document = stored(source.store(), id)
    last = _last_page(page, len(document.text), SHOWN_CHARACTERS)
    text = document.text[(page - 1) * SHOWN_CHARACTERS : page * SHOWN_CHARACTERS]
    return render(request, "document.html", entry=entry, characters=len(document.text), text=text, page=page, last=last)


@router.api_route("/overview", methods=_READ)
def overview_page(request: Request, source: Served) -> Response:
    overview = source.own_searcher().overview()
    return render(request, "overview.html" if overview.documents else "empty.html", overview=overview)


@router.api_route("/api", methods=_READ)
def api_page(request: Request) -> Response:
    return render(request, "api.html", description=request.app.openapi())


def _last_page(page: int, count: int, size: int) -> int:
    last = max(ceil(count / size), 1)
    if not 1 <= page <= last:
        raise NotFoundError(f"there is no page {page}: the pages go from 1 to {last:,}")
    return last
