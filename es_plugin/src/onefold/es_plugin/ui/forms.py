"""Corrections, sent by the pages' forms. `security` has checked that each comes from one of those pages."""

from typing import Annotated, Literal
from urllib.parse import unquote

from fastapi import APIRouter, Form, HTTPException, Response
from fastapi.responses import RedirectResponse

from onefold.dedup_core.errors import InputError
from onefold.es_plugin.ui.source import Served

router = APIRouter(include_in_schema=False)


@router.post("/edit/{act}")
def correct(
    source: Served,
    act: Literal["split", "merge", "release", "pin", "unpin"],
    id: Annotated[tuple[str, ...], Form()] = (),
) -> Response:
    if not source.edit:
        raise HTTPException(403, "this server is read-only: start it with `onefold serve --edit` to make corrections")
    ids = [unquote(quoted) for quoted in id]  # percent-encoded, since a form would change an id's line breaks
    if not ids:
        raise InputError("no document was chosen: go back, and tick at least one")
    with source.correcting() as collection:
        if act in ("pin", "unpin"):
            collection.pin(ids[0], pinned=act == "pin")
        else:
            getattr(collection, act)(ids)
        cluster = collection.find(ids[0]).placement.cluster
    return RedirectResponse(f"/cluster/{cluster}?done={act}", 303)
