"""A page's links: those to follow, its feeds, and the one to its next page."""

import re
from urllib.parse import urljoin, urlsplit

import numpy as np

from onefold.crawler.extraction.elements import Elements

_NEXT_PAGE = re.compile(
    r">[^\w<>]*(?:&\w+;\W*)?(?:next page|下一?[页頁]|次のページ|nächste seite|page suivante)(?:&\w+;|[^\w<>])*<",
    re.IGNORECASE,
)
_NEXT_PAGE_MARKUP = 300  # characters within a link that says "next page", with its icons


def resolve(base: str, target: str) -> str:
    """The absolute URL without its fragment, or "" unless that is a well-formed http(s) URL."""
    try:
        url = urljoin(base, target.strip()).partition("#")[0]
        if "[" in url or not url.isascii():
            urlsplit(url)  # without a base, urljoin checks nothing
    except ValueError:
        return ""
    return url if url.startswith(("http://", "https://")) else ""


def related(elements: Elements, relation: str, tag: str = "") -> list[int]:
    """The elements whose `rel` names the relation."""
    relations = elements.values("rel", tag).items()
    return [element for element, names in relations if relation in names.lower().split()]


def links_to_follow(elements: Elements, base: str) -> list[str]:
    anchors = elements.values("href", "a") | elements.values("href", "area")
    for element in related(elements, "nofollow"):
        anchors.pop(element, None)
    linked = [*related(elements, "next", "link"), *elements.values("hreflang", "link")]
    targets = [*anchors.values(), *(elements.value(link, "href") for link in linked)]
    return _distinct(base, targets + list(elements.values("src", "frame").values()))


def feeds(elements: Elements, base: str) -> list[str]:
    alternates = related(elements, "alternate", "link")
    kinds = ("application/rss+xml", "application/atom+xml")
    links = [link for link in alternates if elements.value(link, "type").lower().startswith(kinds)]
    return _distinct(base, [elements.value(link, "href") for link in links])


def next_page(elements: Elements, base: str, url: str) -> str:
    links = related(elements, "next")
    if not links:
        anchors = np.array(elements.tagged("a"), np.int64)
        starts, ends = elements.starts[anchors], elements.ends[anchors]
        short = ends - starts <= _NEXT_PAGE_MARKUP
        places = zip(anchors[short].tolist(), starts[short].tolist(), ends[short].tolist(), strict=True)
        links = [link for link, start, end in places if _NEXT_PAGE.search(elements.html, start - 1, end + 1)]
    targets = _distinct(base, [elements.value(link, "href") for link in links])
    return next((target for target in targets if target != url), "")


def _distinct(base: str, targets: list[str]) -> list[str]:
    pages = dict.fromkeys(target.partition("#")[0] for target in targets)
    return list(dict.fromkeys(url for page in pages if page and (url := resolve(base, page))))
