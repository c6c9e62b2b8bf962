"""Makes HTML and JSON responses."""

from typing import Any

import msgspec
from fastapi import Request, Response
from fastapi.responses import HTMLResponse

from onefold.es_plugin.query.parser import MAX_QUERY_CHARACTERS
from onefold.es_plugin.ui import public
from onefold.es_plugin.ui.rendering.templating import templates


def as_json(value: object, status: int = 200) -> Response:
    return Response(msgspec.json.encode(value), status, media_type="application/json")


def render(request: Request, template: str, status: int = 200, /, **values: Any) -> HTMLResponse:
    source = request.app.state.source
    values.setdefault("store", source.argument)
    common = {
        "edit": source.edit,
        "public": source.public,
        "foreign": source.foreign,
        "inspectable": not (source.public or source.foreign),  # whether there are pages for texts and clusters
        "longest_query": public.MAX_QUERY_CHARACTERS if source.public else MAX_QUERY_CHARACTERS,
        "path": request.scope["path"],
        "state": {},
    }
    return HTMLResponse(templates.get_template(template).render(common | values), status)
