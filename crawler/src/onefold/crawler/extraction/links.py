"""A page's links: those to follow, and the one to its next page."""

import re

import numpy as np

from onefold.crawler.extraction.blocks import Blocks
from onefold.crawler.extraction.elements import Elements
from onefold.crawler.web_urls import resolve

_NEXT_PAGE_WORDS = ("next page", "下一页", "下一頁", "下页", "下頁", "次のページ", "nächste seite", "page suivante")
_NEXT_PAGE = re.compile(rf">(?:&\w+;|[^\w<>])*(?:{'|'.join(_NEXT_PAGE_WORDS)})(?:&\w+;|[^\w<>])*<", re.IGNORECASE)
_NEXT_PAGE_MARKUP = 300  # characters within a link that says "next page", with its icons


def related(elements: Elements, relation: str, tag: str = "") -> list[int]:
    """The elements whose `rel` names the relation."""
    relations = elements.values("rel", tag).items()
    return [element for element, names in relations if relation in names.lower().split()]


def links_to_follow(elements: Elements, base: str, encoding: str) -> list[str]:
    anchors = elements.values("href", "a") | elements.values("href", "area")
    for element in related(elements, "nofollow"):
        anchors.pop(element, None)
    linked = [*related(elements, "next", "link"), *elements.values("hreflang", "link")]
    targets = [*anchors.values(), *(elements.value(link, "href") for link in linked)]
    frames = elements.values("src", "frame") | elements.values("src", "iframe")
    return _distinct(base, [*targets, *frames.values()], encoding)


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


def _distinct(base: str, targets: list[str], encoding: str = "utf-8") -> list[str]:
    pages = dict.fromkeys(target.partition("#")[0] for target in targets)
    return list(dict.fromkeys(url for page in pages if page and (url := resolve(base, page, encoding))))
