"""The templates, with the filters that they use. The server's pages and the report share them."""

from urllib.parse import quote, unquote

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup

from onefold.dedup_core.verdict import Reason
from onefold.es_plugin.search.snippets import highlight
from onefold.es_plugin.ui.rendering import display

templates = Environment(
    loader=PackageLoader("onefold.es_plugin.ui"),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
    auto_reload=False,
)
templates.globals |= {
    "Reason": Reason,
    "NAMES_LISTED": display.NAMES_LISTED,
    "address": display.address,
    "page_numbers": display.page_numbers,
    "paragraphs": display.paragraphs,
}
templates.tests["web_url"] = display.is_web_url
templates.filters |= {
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
