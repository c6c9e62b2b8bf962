"""The page of the review queue."""

from collections.abc import Sequence
from contextlib import suppress

from fastapi import APIRouter, Request, Response

from onefold.dedup_core.errors import NotFoundError
from onefold.es_plugin.learning.queue import ReviewQueue, Waiting, pair_key
from onefold.es_plugin.storage.backend import MAX_DEPTH
from onefold.es_plugin.storage.log import Correction, read_log
from onefold.es_plugin.storage.protocol import Store
from onefold.es_plugin.ui.clusters.comparison import headed_comparison
from onefold.es_plugin.ui.forms import AUTHOR_COOKIE, Edits
from onefold.es_plugin.ui.rendering.headings import headed_by_id
from onefold.es_plugin.ui.rendering.render import render
from onefold.es_plugin.ui.review.lessons import preview
from onefold.es_plugin.ui.review.questions import check_page
from onefold.es_plugin.ui.source import Served

router = APIRouter(include_in_schema=False)
_MOST_PASSED = 200  # skipped pairs that a URL can list


@router.api_route("/review", methods=["GET", "HEAD"])
def review_page(request: Request, source: Served, editing: Edits, page: int = 1, passed: str = "") -> Response:
    """Shows one pair. A `page` past the end, as after answering the last pair, shows the first.

    Each answer reorders the queue. `passed` has the keys of the pairs that the reader has skipped: they keep their
    places at the front, so that they are not asked again at once.
    """
    check_page(page, 1)
    store = source.store()
    queue = ReviewQueue(store)
    queue.put_first(passed.split("."))
    page = page if page <= queue.total else 1
    found = None
    for entry in queue.entries(page - 1, 1):
        with suppress(NotFoundError):
            found = headed_comparison(store, entry.placement.nearest, entry.id)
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
    """This browser's latest answer on a pair. If it has no cookie yet, the latest that any browser gave."""
    log = read_log(store)
    for found in reversed(log.corrections.values()):
        token = log.events[int(found.id) - 1].token
        is_pair = found.kind in ("same", "different") and len(found.names) == 2 and not found.split
        if is_pair and token.startswith(author) and "-" in token:
            return found
    return None
