"""What a page states about itself, in <title>, <meta> tags and JSON-LD."""

import json
from collections import deque
from html import unescape
from typing import Any

from onefold.crawler.extraction.elements import Elements
from onefold.crawler.extraction.links import related
from onefold.crawler.extraction.titles import MAX_TITLE_CHARACTERS, one_line
from onefold.crawler.web_urls import resolve

MAX_THINGS = 200  # of JSON-LD: a page describes itself in the first few
# Things that the page is about, as against those that it mentions, such as its publisher or a related story.
_NESTED_SUBJECTS = ("@graph", "mainEntity", "mainEntityOfPage")


class Metadata:
    def __init__(self, elements: Elements, url: str) -> None:
        self.url = resolve("", url) or url  # spelled as a link to it would be
        self.base = next((resolve(url, href) for href in elements.values("href", "base").values()), "") or url
        canonicals = {elements.value(link, "href") for link in related(elements, "canonical", "link")} - {""}
        canonicals = {resolve(self.base, href) for href in canonicals} - {""}
        self.canonical = canonicals.pop() if len(canonicals) == 1 else ""  # tags that disagree say nothing
        titles = elements.tagged("title")
        self.title = one_line(unescape(elements.source(titles[0])[: 2 * MAX_TITLE_CHARACTERS])) if titles else ""
        self.language = next(iter(elements.values("lang", "html").values()), "")
        self.tags: dict[str, list[str]] = {}  # the contents of <meta> tags, by their names in lower case
        contents = elements.values("content", "meta")
        for attribute in "property", "name", "itemprop":
            for element, name in elements.values(attribute, "meta").items():
                if content := contents.get(element, "").strip():
                    self.tags.setdefault(name.strip().lower(), []).append(content)
        scripts = (element for element, kind in elements.values("type", "script").items() if "ld+json" in kind.lower())
        self.things = _things([_parsed(elements.source(script)) for script in scripts])
        self.types = {name for thing in self.things for name in types_of(thing)}
        self.types |= {name.rpartition("/")[2].lower() for name in elements.values("itemtype").values()}

    def tag(self, *names: str) -> str:
        """The content of the first of these <meta> tags that the page has."""
        return next((self.tags[name][0] for name in names if name in self.tags), "")

    def stated(self, key: str, *types: str) -> list[str]:
        """The JSON-LD texts under this key: of all things, or of those whose type ends in one of `types`."""
        things = (thing for thing in self.things if not types or any(name.endswith(types) for name in types_of(thing)))
        return [value for thing in things if isinstance(value := thing.get(key), str) and value.strip()]


def types_of(thing: dict[str, Any]) -> list[str]:
    """The schema.org types, in lower case."""
    stated = thing.get("@type", "Thing")
    names = stated if isinstance(stated, list) else [stated]
    return [name.rpartition("/")[2].lower() for name in names if isinstance(name, str)]


def _parsed(script: str) -> object:
    try:
        return json.loads(script.strip().rstrip(";"), strict=False)  # sites leave line breaks in their strings
    except (ValueError, RecursionError):
        return None


def _things(values: list[object]) -> list[dict[str, Any]]:
    things: list[dict[str, Any]] = []
    waiting = deque(values)
    while waiting and len(things) < MAX_THINGS:
        value = waiting.popleft()
        if isinstance(value, list):
            waiting += value
        elif isinstance(value, dict):
            things.append(value)
            waiting += (value[key] for key in _NESTED_SUBJECTS if key in value)
    return things
