"""Tells a page that has changed from a wall in front of it: a maintenance notice, a bot check, an empty shell."""

import re
from collections import OrderedDict
from itertools import pairwise

from onefold.dedup_core.document import Document

SHORT_CHARACTERS = 500  # notices and bot checks are a few sentences
RELATED_SHARE = 0.5  # of the shorter text's word pairs; unrelated prose shares under a tenth
COMPARED_CHARACTERS = 50_000  # bounds the time that a book takes
PAGES_FOR_SHORT_WALL, PAGES_FOR_LONG_WALL = 2, 3  # two pages may well become copies of one article
REMEMBERED_TEXTS = 200  # the pages behind a wall come close together

# Scripts without spaces are compared character by character.
WORD = re.compile(r"[\u0e00-\u0eff\u3040-\u9fff]|[^\W\u0e00-\u0eff\u3040-\u9fff]+")


def likeness(first: Document, second: Document) -> float:
    """The share of the shorter text's word pairs that the other has too."""
    one, other = (set(pairwise([*_words(document.text), ""])) for document in (first, second))
    return len(one & other) / max(min(len(one), len(other)), 1)


def related(first: Document, second: Document) -> bool:
    return first.text == second.text or likeness(first, second) >= RELATED_SHARE


def has_text(document: Document) -> bool:
    return document.page_type != "no_text" and bool(document.text.strip())


def looks_like_wall(stored: Document, arrived: Document, *, noindex: bool = False) -> bool:
    """For two unrelated texts. A page that keeps its title and says "Sold out" has changed; a wall has its own."""
    if not has_text(arrived):
        return True
    same_title = bool(stored.title) and stored.title == arrived.title
    shrunk = 2 * len(arrived.text) < len(stored.text)
    return len(arrived.text) <= SHORT_CHARACTERS and (noindex or (shrunk and not same_title))


class RepeatedTexts:
    """Finds the walls that look like pages, by one text taking the place of several different ones."""

    def __init__(self) -> None:
        self._displaced: OrderedDict[int, dict[int, Document]] = OrderedDict()  # by the new text, then by their own
        self._walls: set[int] = set()

    def displaced_by_wall(self, stored: Document, arrived: Document) -> list[Document]:
        """Nothing, unless `arrived` is a wall; then `stored`, and those that it replaced before that was clear."""
        if stored.title == arrived.title and max(len(stored.text), len(arrived.text)) <= SHORT_CHARACTERS:
            return []  # short records, such as "In stock", may well all come to say the same
        key = signature(arrived)
        if key in self._walls:
            return [stored]
        displaced = self._displaced.setdefault(key, {})
        displaced.setdefault(signature(stored), stored)
        if len(displaced) >= (PAGES_FOR_SHORT_WALL if len(arrived.text) <= SHORT_CHARACTERS else PAGES_FOR_LONG_WALL):
            self._walls.add(key)
            return list(self._displaced.pop(key).values())
        if len(self._displaced) > REMEMBERED_TEXTS:
            self._displaced.popitem(last=False)
        return []


def _words(text: str) -> list[str]:
    return WORD.findall(text[:COMPARED_CHARACTERS].casefold())


def signature(document: Document) -> int:
    """Without what a wall fills in for each request: the page's title and address, the time, a request id."""
    text = document.text[:COMPARED_CHARACTERS]
    for own in document.title, document.url, "/" + document.url.split("/", 3)[-1]:
        text = text.replace(own, " ") if len(own) > 1 else text
    return hash(tuple(filter(str.isalpha, _words(text))) or document.text)
