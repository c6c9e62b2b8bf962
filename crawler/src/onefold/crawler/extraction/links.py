"""A page's links: those to follow, and the one to its next page."""

import re
from functools import lru_cache
from urllib.parse import urljoin, urlsplit

import numpy as np

from onefold.crawler.extraction.blocks import Blocks
from onefold.crawler.extraction.elements import Elements

REMEMBERED_LINKS = 4096  # enough for the menus of the sites that a crawl is on at one time
LONGEST_LINK = 8192  # characters: servers refuse a longer URL, and a data: URL may have megabytes

_NEXT_PAGE_WORDS = ("next page", "下一页", "下一頁", "下页", "下頁", "次のページ", "nächste seite", "page suivante")
_NEXT_PAGE = re.compile(rf">(?:&\w+;|[^\w<>])*(?:{'|'.join(_NEXT_PAGE_WORDS)})(?:&\w+;|[^\w<>])*<", re.IGNORECASE)
_NEXT_PAGE_MARKUP = 300  # characters within a link that says "next page", with its icons


def resolve(base: str, target: str) -> str:
    """The absolute URL without its fragment, or "" unless that is a well-formed http(s) URL."""
    target = target.strip()
    if target.startswith(("http://", "https://")) or (target[:1] == "/" and target[1:2] != "/"):
        base = _origin(base)  # such a link means the same on all of a site's pages, whose menus repeat it
    return _joined(base, target) if len(target) <= LONGEST_LINK else ""


@lru_cache(maxsize=16)
def _origin(url: str) -> str:
    return _joined(url, "/")


@lru_cache(maxsize=REMEMBERED_LINKS)
def _joined(base: str, target: str) -> str:
    try:
        url = urljoin(base, target).partition("#")[0]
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


def next_page(blocks: Blocks, base: str, url: str) -> str:
    elements, text = blocks.elements, blocks.characters.lower()
    links = related(elements, "next")
    if not links and any(words in text for words in _NEXT_PAGE_WORDS):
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
