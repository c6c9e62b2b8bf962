"""Extracts an HTML page. Either of the crawl's two processes may do it."""

from collections.abc import Sequence
from typing import NamedTuple

from onefold.crawler.extraction.page import Page
from onefold.dedup_core.errors import InputError


class Html(NamedTuple):
    source: str | bytes
    url: str
    encoding: str | None = None
    content: str = ""  # a CSS selector, or ""


class Extracted(NamedTuple):
    page: Page
    links: list[str]
    robots: str
    unselected: bool  # whether `content` is a selector that matches nothing here


def extract(html: Html) -> Extracted:
    from onefold.crawler.extraction.html import Markup  # slow to load, and a process may never need it

    markup = Markup(html.source, html.url, html.encoding, html.content)
    return Extracted(markup.page(), markup.links(), markup.robots, bool(html.content) and not markup.has_selection)


def extract_all(pages: Sequence[Html]) -> list[Extracted | None]:
    """None for a page that is refused."""
    results: list[Extracted | None] = []
    for html in pages:
        try:
            results.append(extract(html))
        except InputError:
            results.append(None)
    return results
