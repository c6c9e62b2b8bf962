"""The pages that show two documents side by side: a comparison, and the review queue."""

from collections.abc import Sequence
from contextlib import suppress

from fastapi import APIRouter, Request, Response
from fastapi.responses import RedirectResponse
from msgspec.structs import replace

from onefold.dedup_core.errors import NotFoundError
from onefold.es_plugin.learning.queue import ReviewQueue, Waiting, pair_key
from onefold.es_plugin.storage.backend import MAX_DEPTH
from onefold.es_plugin.storage.log import Correction, read_log
from onefold.es_plugin.storage.protocol import Store
from onefold.es_plugin.ui.comparison import Comparison, comparison, joined
from onefold.es_plugin.ui.display import address
from onefold.es_plugin.ui.forms import AUTHOR_COOKIE, Edits, editing_of
from onefold.es_plugin.ui.headings import headed, headed_by_id
from onefold.es_plugin.ui.lessons import preview
from onefold.es_plugin.ui.render import render
from onefold.es_plugin.ui.review import check_page
from onefold.es_plugin.ui.source import Served

router = APIRouter(include_in_schema=False)
_READ = ["GET", "HEAD"]
_MOST_PASSED = 200  # pairs that an address lists


@router.api_route("/compare", methods=_READ)
def compare_page(request: Request, source: Served, a: str = "", b: str = "") -> Response:
    """With only `a`, the other is the member that it joined."""
    store = source.store()
    if a and not b and (other := joined(store, a)):
        return RedirectResponse(address("/compare", a=other, b=a), 303)
    editing = editing_of(request, source)
    found = _headed_comparison(store, a, b) if a and b else None
    others = headed_by_id(store, [found.a.joined, found.b.joined] if found else [])
    return render(request, "compare.html", editing=editing, a=a, b=b, found=found, named=others)


def _headed_comparison(store: Store, a: str, b: str) -> Comparison:
    found = comparison(store, a, b)
    first, second = headed(store, [found.a, found.b])
    return replace(found, a=first, b=second)


@router.api_route("/review", methods=_READ)
def review_page(request: Request, source: Served, editing: Edits, page: int = 1, passed: str = "") -> Response:
    """One pair at a time. Past the last, as after answering it, the first comes again.

    Each answer changes the order of the queue. So that a skipped pair is not asked again at once, `passed` has the keys
    of the pairs that keep their places at the front.
    """
    check_page(page, 1)
    store = source.store()
    queue = ReviewQueue(store)
    queue.put_first(passed.split("."))
    page = page if page <= queue.total else 1
    found = None
    for entry in queue.entries(page - 1, 1):
        with suppress(NotFoundError):
            found = _headed_comparison(store, entry.placement.nearest, entry.id)
    answered = _latest_answer(store, request.cookies.get(AUTHOR_COOKIE, "")) if editing else None
    pair = answered.names if answered else ()
    front = queue.waiting[: min(page, _MOST_PASSED)]
    before = front[: page - 1]
    offer = preview(request, store, queue) if editing else None
    response = render(
        request,
        "review.html",
        editing=editing,
        found=found,
        topic=next((one.topic for one in queue.waiting[page - 1 : page]), None),
        total=queue.total,
        page=page,
        last=min(queue.total, MAX_DEPTH),
        passed=_keys(front),
        after_answer={"page": page, "passed": _keys(before)},
        answered=answered,
        after_undo=answered and {"page": len(before) + 1, "passed": f"{_keys(before)}.{pair_key(*pair)}"},
        offer=offer,
        named=headed_by_id(store, [*pair, *(offer.named if offer else ())]),
    )
    response.headers["Cache-Control"] = "no-store"  # the browser's Back must not offer a pair that is answered
    return response


def _keys(waiting: Sequence[Waiting]) -> str:
    return ".".join(one.key for one in waiting)


def _latest_answer(store: Store, author: str) -> Correction | None:
    """The newest decision on two documents that this browser made; for a new browser, that any made."""
    log = read_log(store)
    for found in reversed(log.corrections.values()):
        token = log.events[int(found.id) - 1].token
        is_pair = found.kind in ("same", "different") and len(found.names) == 2 and not found.split
        if is_pair and token.startswith(author) and "-" in token:
            return found
    return None
