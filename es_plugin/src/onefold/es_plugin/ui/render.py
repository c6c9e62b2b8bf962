"""Turns a template and its values into a page."""

from typing import Any
from urllib.parse import quote, unquote

from fastapi import Request
from fastapi.responses import HTMLResponse
from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup

from onefold.dedup_core.verdict import Reason
from onefold.es_plugin.query.parser import MAX_QUERY_CHARACTERS
from onefold.es_plugin.search.snippets import highlight
from onefold.es_plugin.ui import display, public

_templates = Environment(
    loader=PackageLoader("onefold.es_plugin.ui"),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
    auto_reload=False,
)
_templates.globals |= {
    "Reason": Reason,
    "NAMES_LISTED": display.NAMES_LISTED,
    "address": display.address,
    "page_numbers": display.page_numbers,
    "paragraphs": display.paragraphs,
}
_templates.tests["web_url"] = display.is_web_url
_templates.filters |= {
    "counted": display.counted,
    "cut": display.cut,
    "day": display.day,
    "highlight": lambda text, query: Markup(highlight(text, query)),
    "label": display.label,
    "later": display.later,
    "moment": display.moment,
    "number": "{:,}".format,
    "percent": display.percent,
    "quoted": lambda text: quote(text, safe=""),
    "script": display.script,
    "sentence": display.sentence,
    "size_bars": display.size_bars,
    "unquoted": unquote,
    "with_code": display.with_code,
}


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
    return HTMLResponse(_templates.get_template(template).render(common | values), status)
