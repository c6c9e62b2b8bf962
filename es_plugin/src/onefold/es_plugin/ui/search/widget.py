"""Serves the script of `<onefold-search>`, at an address that other sites' pages can rely on."""

import re
from functools import cache
from importlib.resources import files

from fastapi import APIRouter, Response

# The script holds nothing of the store, so any page may load it. It then needs --allow-origin to search.
_HEADERS = {
    "Cache-Control": "public, max-age=3600",
    "Cross-Origin-Resource-Policy": "cross-origin",
    "Access-Control-Allow-Origin": "*",
}

router = APIRouter(include_in_schema=False)


@router.api_route("/widget.js", methods=["GET", "HEAD"])
def widget() -> Response:
    return Response(_script(), headers=_HEADERS, media_type="text/javascript")


@cache
def _script() -> str:
    """Minified a little: indentation and comment lines are a fifth of the file."""
    source = files("onefold.es_plugin.ui").joinpath("static", "widget.js").read_text("utf-8")
    return re.sub(r"^ *(?://.*\n|\n)?", "", source, flags=re.MULTILINE)
