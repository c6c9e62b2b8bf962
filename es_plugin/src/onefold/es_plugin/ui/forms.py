"""Corrections, sent by the pages' forms. `security` has checked that each comes from one of those pages."""

import secrets
from collections import OrderedDict
from collections.abc import Sequence
from typing import Annotated, Literal, NamedTuple
from urllib.parse import unquote, urlsplit, urlunsplit

from fastapi import APIRouter, Depends, Form, Request, Response
from fastapi.responses import RedirectResponse

from onefold.dedup_core.clusters.membership import cluster_name
from onefold.dedup_core.errors import InputError
from onefold.es_plugin.collection import Collection
from onefold.es_plugin.storage import log
from onefold.es_plugin.ui.rendering.display import address
from onefold.es_plugin.ui.rendering.headings import headed_by_id, listed_ids
from onefold.es_plugin.ui.rendering.render import render
from onefold.es_plugin.ui.source import Served

Act = Literal["split", "separate", "merge", "pin", "unpin", "undo"]

CHANGES_LISTED = 10  # on the page that refuses a stale form

AUTHOR_COOKIE = "onefold_author"
_UNSHOWN_NOTICES = 1000  # a browser fetches its notice at once; those of other clients must not pile up

router = APIRouter(include_in_schema=False)


class Notice(NamedTuple):
    """What a form has just done, or why it did nothing."""

    act: Act | Literal["learn", "forget"]
    correction: str = ""  # the id of the correction that it made, if it made one
    refusal: str = ""
    outcome: str = ""  # what learning or forgetting changed


class Notices:
    """Notices that wait for the page to which a form redirects. Each is shown once, and not again on reload."""

    def __init__(self) -> None:
        self._waiting: OrderedDict[str, Notice] = OrderedDict()

    def post(self, notice: Notice) -> str:
        self._waiting[key := secrets.token_hex(6)] = notice
        if len(self._waiting) > _UNSHOWN_NOTICES:
            self._waiting.popitem(last=False)
        return key

    def take(self, key: str) -> Notice | None:
        return self._waiting.pop(key, None)


class Editing(NamedTuple):
    """The hidden fields of a page's forms, and the notice from the form that led to the page."""

    form: log.Form
    notice: Notice | None


def _editing(request: Request, source: Served, done: str = "") -> Editing | None:
    """Runs before the page reads its clusters, so a correction made in between makes its forms stale."""
    if not source.edit:
        return None
    form = log.Form(len(log.read_log(source.store()).events), secrets.token_hex(8))
    return Editing(form, request.app.state.notices.take(done))


Edits = Annotated[Editing | None, Depends(_editing)]


@router.post("/edit/settle")
def settle(source: Served) -> Response:
    """Finishes the judging that a killed crawl or load left undone."""
    with source.correcting() as collection:
        collection.settle()
    return RedirectResponse("/overview", 303)


@router.post("/edit/{act}")
def correct(
    request: Request,
    source: Served,
    act: Act,
    id: Annotated[tuple[str, ...], Form()] = (),
    seen: Annotated[int, Form(ge=0)] = 0,
    token: Annotated[str, Form(pattern=r"^[0-9a-f]{0,32}$")] = "",
    back: Annotated[Literal["", "/review", "/corrections"], Form()] = "",
    page: Annotated[int, Form()] = 1,
    passed: Annotated[str, Form(max_length=2000)] = "",  # with `page`, the place in the review queue
    stay: Annotated[str, Form()] = "",
) -> Response:
    """`id` names documents, or for `undo` a correction.

    The browser is sent `back`, or else to the cluster of the first document. After an undo or a refusal, it is sent
    to the cluster of the document `stay`.
    """
    ids = [unquote(quoted) for quoted in id]  # percent-encoded, since a form would change an id's line breaks
    # A browser's id is the token of the first form that it sent, which it then keeps in a cookie.
    author = request.cookies.get(AUTHOR_COOKIE, "")[:32] or token
    with source.correcting() as collection:
        try:
            if not ids:
                raise InputError("no page was selected: tick at least one, and press the button again")
            number = _submit(collection, act, ids, log.Form(seen, token), author)
            notice = Notice(act, "" if act in ("undo", "unpin") else number)
        except log.StaleError as error:
            return _stale_page(request, collection, error.changes)
        except InputError as error:
            if not stay:
                raise
            notice = Notice(act, refusal=str(error))
        stays = act == "undo" or notice.refusal
        shown = collection.store.entries("id", [unquote(stay)]) if stays else [collection.find(ids[0])]
    path = back or (f"/cluster/{shown[0].placement.cluster}" if shown else "/corrections")
    done = request.app.state.notices.post(notice)
    response = RedirectResponse(
        address(path, page=(back or stays) and page > 1 and page, passed=passed, done=done), 303
    )
    if token:
        response.set_cookie(AUTHOR_COOKIE, author, httponly=True, samesite="strict")
    return response


def _submit(collection: Collection, act: Act, ids: list[str], page: log.Form, author: str) -> str:
    """Make the correction, once even after a double click. It is refused as stale only for other people's changes.

    The log keeps a token with each event. Ours have the form AUTHOR-BUTTON-LENGTH_OF_THE_LOG.
    """
    if not page.token:
        return _apply(collection, act, ids, None)
    events = log.read_log(collection.store).events
    own = {str(number): event for number, event in enumerate(events, 1) if event.token.startswith(f"{author}-")}
    button = f"{author}-{cluster_name(repr([page.token, act, ids]))}-"
    latest = next(reversed(own), "")
    if latest and own[latest].token.startswith(button) and not any(event.undoes == latest for event in events):
        return latest
    form = page._replace(token=f"{button}{len(events)}")
    try:
        return _apply(collection, act, ids, form)
    except log.StaleError as error:
        if others := [change for change in error.changes if not change.token.startswith(f"{author}-")]:
            raise log.StaleError(others) from None
        return _apply(collection, act, ids, form._replace(seen=len(events)))


def _stale_page(request: Request, collection: Collection, changes: Sequence[log.Action]) -> Response:
    sender = urlsplit(request.headers.get("referer", "/corrections"))
    latest = changes[-CHANGES_LISTED:]
    return render(
        request,
        "stale.html",
        409,
        changes=latest,
        earlier=len(changes) - len(latest),
        named=headed_by_id(collection.store.for_reader(), listed_ids([change.correction for change in latest])),
        back=urlunsplit(("", "", "/" + sender.path.lstrip("/\\"), sender.query, "")),
    )


def _apply(collection: Collection, act: Act, ids: list[str], form: log.Form | None) -> str:
    match act:
        case "split":
            return collection.split(ids, form=form)
        case "separate":
            return collection.separate(ids[0], ids[-1], form=form)
        case "merge":
            return collection.merge(ids, form=form)
        case "pin" | "unpin":
            return collection.pin(ids[0], act == "pin", form=form)
        case "undo":
            collection.undo(ids[0], form=form)
    return ""
