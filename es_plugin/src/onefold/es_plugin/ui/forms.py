"""Corrections, sent by the pages' forms. `security` has checked that each comes from one of those pages."""

import secrets
from collections import OrderedDict
from typing import Annotated, Literal, NamedTuple
from urllib.parse import unquote

from fastapi import APIRouter, Depends, Form, HTTPException, Request, Response
from fastapi.responses import RedirectResponse

from onefold.dedup_core.clusters.membership import cluster_name
from onefold.dedup_core.errors import InputError
from onefold.es_plugin.collection import Collection
from onefold.es_plugin.storage import log
from onefold.es_plugin.ui.display import address
from onefold.es_plugin.ui.source import Served

Act = Literal["split", "separate", "merge", "release", "pin", "unpin", "undo"]

_UNSHOWN_NOTICES = 1000  # a browser fetches its notice at once; those of other clients must not pile up

router = APIRouter(include_in_schema=False)


class Notice(NamedTuple):
    """What a form has just done. `correction` is the id of the correction that it made, if it made one."""

    act: Act
    correction: str


class Notices:
    """Each is shown once, so that a reload or a bookmark does not report it again."""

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
    """What a page's forms carry, and what it reports of the form that led to it."""

    form: log.Form
    notice: Notice | None


def editing_of(request: Request, source: Served, done: str = "") -> Editing | None:
    """Runs before the page reads its clusters, so a correction made in between makes its forms stale."""
    if not source.edit:
        return None
    form = log.Form(len(log.read_log(source.store()).events), secrets.token_hex(8))
    return Editing(form, request.app.state.notices.take(done))


Edits = Annotated[Editing | None, Depends(editing_of)]


@router.post("/edit/{act}")
def correct(
    request: Request,
    source: Served,
    act: Act,
    id: Annotated[tuple[str, ...], Form()] = (),
    seen: Annotated[int, Form(ge=0)] = 0,
    token: Annotated[str, Form()] = "",
    back: Annotated[Literal["", "/review", "/corrections"], Form()] = "",
    page: Annotated[int, Form()] = 1,
    stay: Annotated[str, Form()] = "",
) -> Response:
    """`id` names documents, or for `undo` a correction. It leads `back`, or to the cluster of the document `stay`."""
    if not source.edit:
        raise HTTPException(403, "this server is read-only: start it with `onefold serve --edit` to make corrections")
    ids = [unquote(quoted) for quoted in id]  # percent-encoded, since a form would change an id's line breaks
    if not ids:
        raise InputError("no document was chosen: go back, and tick at least one")
    form = log.Form(seen, cluster_name(repr([token, act, ids]))) if token else None
    with source.correcting() as collection:
        number = _sent_before(collection, form) or _apply(collection, act, ids, form)
        shown = collection.store.entries("id", [unquote(stay)]) if act == "undo" else [collection.find(ids[0])]
    done = request.app.state.notices.post(Notice(act, "" if act in ("undo", "release", "unpin") else number))
    if back or not shown:
        return RedirectResponse(address(back or "/corrections", page=page > 1 and page, done=done), 303)
    return RedirectResponse(address(f"/cluster/{shown[0].placement.cluster}", done=done), 303)


def _sent_before(collection: Collection, form: log.Form | None) -> str:
    """The number of the event that this form wrote, as at a double click. If that was undone since, it is refused."""
    events = log.read_log(collection.store)
    number = log.written(events, form.token) if form else ""
    if number in events.undone:
        events.in_force(number)
    return number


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
        case "release":
            collection.release(ids, form=form)
        case "undo":
            collection.undo(ids[0], form=form)
    return ""
