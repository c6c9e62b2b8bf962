"""The routes of the pages for a cluster, a comparison, a document, the corrections and the overview."""

from datetime import UTC, datetime
from math import ceil

from fastapi import APIRouter, Request, Response
from fastapi.responses import RedirectResponse
from msgspec.structs import replace

from onefold.dedup_core.errors import NotFoundError
from onefold.es_plugin.storage.backend import MAX_DEPTH
from onefold.es_plugin.storage.corrections import with_overruled
from onefold.es_plugin.storage.log import read_log
from onefold.es_plugin.storage.settings import is_settled
from onefold.es_plugin.ui.clusters.comparison import SHOWN_CHARACTERS, headed_comparison, stored
from onefold.es_plugin.ui.clusters.members import MEMBERS_ON_A_PAGE
from onefold.es_plugin.ui.clusters.timeline import timeline
from onefold.es_plugin.ui.forms import Edits
from onefold.es_plugin.ui.rendering.display import address
from onefold.es_plugin.ui.rendering.headings import headed, headed_by_id, listed_ids
from onefold.es_plugin.ui.rendering.render import render
from onefold.es_plugin.ui.source import Served

router = APIRouter(include_in_schema=False)
_READ = ["GET", "HEAD"]
CORRECTIONS_ON_A_PAGE = 25


@router.api_route("/cluster/{cluster}", methods=_READ)
def cluster_page(request: Request, source: Served, editing: Edits, cluster: str, page: int = 1) -> Response:
    """An old id, or a page number past the cluster's end, redirects: bookmarks outlast changes."""
    store = source.store()
    found = timeline(store, cluster, page, MEMBERS_ON_A_PAGE)
    last = ceil(min(found.total, MAX_DEPTH) / MEMBERS_ON_A_PAGE)
    if found.id != cluster or page > last:
        page = min(page, last)
        notice = editing and editing.notice and request.app.state.notices.post(editing.notice)
        return RedirectResponse(address(f"/cluster/{found.id}", page=page > 1 and page, done=notice), 303)
    representative, *members = headed(store, [found.representative, *found.members])
    corrections = found.corrections[: -CORRECTIONS_ON_A_PAGE - 1 : -1]
    return render(
        request,
        "cluster.html",
        editing=editing,
        cluster=replace(found, representative=representative, members=tuple(members)),
        corrections=corrections,
        named=headed_by_id(store, [*(member.joined for member in found.members), *listed_ids(corrections)]),
        page=page,
        last=last,
        unlisted=max(found.total - MAX_DEPTH, 0),
    )


@router.api_route("/compare", methods=_READ)
def compare_page(request: Request, source: Served, editing: Edits, a: str = "", b: str = "") -> Response:
    """With only `a`, it is compared with the member that it joined."""
    store = source.store()
    if a and not b and (entry := stored(store, a).entry).group:
        return RedirectResponse(address("/compare", a=entry.placement.nearest, b=a), 303)
    found = headed_comparison(store, a, b) if a and b else None
    others = headed_by_id(store, [found.a.joined, found.b.joined] if found else [])
    return render(request, "compare.html", editing=editing, a=a, b=b, found=found, named=others)


@router.api_route("/corrections", methods=_READ)
def corrections_page(request: Request, source: Served, editing: Edits, page: int = 1) -> Response:
    """Past the last page, as after undoing its only correction, the last is shown."""
    store = source.store()
    everything = list(reversed(read_log(store).corrections.values()))
    last = max(ceil(len(everything) / CORRECTIONS_ON_A_PAGE), 1)
    page = min(max(page, 1), last)
    corrections = with_overruled(store, everything[(page - 1) * CORRECTIONS_ON_A_PAGE : page * CORRECTIONS_ON_A_PAGE])
    return render(
        request,
        "corrections.html",
        editing=editing,
        corrections=corrections,
        named=headed_by_id(store, listed_ids(corrections)),
        total=len(everything),
        page=page,
        last=last,
    )


@router.api_route("/document", methods=_READ)
def document_page(request: Request, source: Served, id: str, page: int = 1) -> Response:
    entry, document = stored(source.store(), id)
    (entry,) = headed(source.store(), [entry])
    last = max(ceil(len(document.text) / SHOWN_CHARACTERS), 1)
    if not 1 <= page <= last:
        raise NotFoundError(f"there is no page {page}: the pages go from 1 to {last:,}")
    text = document.text[(page - 1) * SHOWN_CHARACTERS : page * SHOWN_CHARACTERS]
    return render(request, "document.html", entry=entry, characters=len(document.text), text=text, page=page, last=last)


@router.api_route("/overview", methods=_READ)
def overview_page(request: Request, source: Served) -> Response:
    counted, overview = datetime.now(UTC), source.own_searcher().overview()
    overview = replace(
        overview,
        no_text_pages=headed(source.store(), overview.no_text_pages),
        weakest_merges=headed(source.store(), overview.weakest_merges),
    )
    template = "overview.html" if overview.documents else "empty.html"
    return render(request, template, overview=overview, counted=counted, settled=is_settled(source.store()))
