"""Tells a page that has changed from a wall in front of it: a maintenance notice, a bot check, a "not found" page."""

import re
from collections import OrderedDict

from onefold.crawler.identity.versions import COMPARED_CHARACTERS, is_edited, words_of
from onefold.dedup_core.document import Document

SHORT_CHARACTERS = 500  # notices and bot checks are a few sentences
PAGES_FOR_SHORT_WALL, PAGES_FOR_LONG_WALL = 2, 3  # two pages may well become copies of one article
REMEMBERED_TEXTS = 200  # the pages behind a wall come close together
NOTICE_CHARACTERS = 120  # of a title or a first line that says "not found"

_NOT_FOUND = re.compile(
    r"(?<![\w.,])404(?![\w,]|\.\d)|(?:not|n['’]t|nothing)(?: be| been)? f[io]u?nd|no longer (?:exists|available)"
    r"|does ?n[o'’]t exist|nicht gefunden|introuvable|non trouv|non trovat|n[oã]o? encontrad|niet gevonden"
    r"|nie znalezion|hittades inte|bulunamad|не найден|не знайден|不存在|找不到|未找到|見つかりません|찾을 수 없",
    re.IGNORECASE,
)


def has_text(document: Document) -> bool:
    return document.page_type != "no_text" and bool(document.text.strip())


def looks_like_wall(stored: Document, arrived: Document, *, noindex: bool = False) -> bool:
    """For two unrelated texts. A page that keeps its title and says "Sold out" has changed; a wall has its own."""
    if not has_text(arrived):
        return True
    same_title = bool(stored.title) and stored.title == arrived.title
    if not same_title and _says_not_found(arrived) and not _says_not_found(stored):
        return True  # of any length, since such a page often has the openings of others
    shrunk = 2 * len(arrived.text) < len(stored.text)
    return len(arrived.text) <= SHORT_CHARACTERS and (noindex or (shrunk and not same_title))


def signature(document: Document) -> int:
    """A hash of the text without what a wall fills in for each request: title, address, time and request id."""
    text = document.text[:COMPARED_CHARACTERS]
    for own in document.title, document.url, "/" + document.url.split("/", 3)[-1]:
        text = text.replace(own, " ") if len(own) > 1 else text
    return hash(tuple(filter(str.isalpha, words_of(text))) or document.text)


class Walls:
    """Lasts for one run. A wall that looks like a page shows itself by taking the place of several different texts."""

    def __init__(self) -> None:
        self._displaced: OrderedDict[int, dict[int, Document]] = OrderedDict()  # by the new text, then by their own
        self._known: set[int] = set()

    def hidden_by(self, arrived: Document, stored: Document, *, noindex: bool = False) -> list[Document]:
        """Nothing, unless `arrived` is a wall; then `stored`, and those that it replaced before that was clear."""
        if not has_text(stored) or is_edited(stored, arrived):
            return []
        if displaced := self._displaced_by_one_text(stored, arrived):
            return [stored, *(document for document in displaced if document.id != stored.id)]
        return [stored] if looks_like_wall(stored, arrived, noindex=noindex) else []

    def _displaced_by_one_text(self, stored: Document, arrived: Document) -> list[Document]:
        if stored.title == arrived.title and max(len(stored.text), len(arrived.text)) <= SHORT_CHARACTERS:
            return []  # short records, such as "In stock", may well all come to say the same
        key = signature(arrived)
        if key in self._known:
            return [stored]
        displaced = self._displaced.setdefault(key, {})
        displaced.setdefault(signature(stored), stored)
        if len(displaced) >= (PAGES_FOR_SHORT_WALL if len(arrived.text) <= SHORT_CHARACTERS else PAGES_FOR_LONG_WALL):
            self._known.add(key)
            return list(self._displaced.pop(key).values())
        if len(self._displaced) > REMEMBERED_TEXTS:
            self._displaced.popitem(last=False)
        return []


def _says_not_found(document: Document) -> bool:
    lines = document.title, document.text[: NOTICE_CHARACTERS + 1].partition("\n")[0]
    return any(len(line) <= NOTICE_CHARACTERS and _NOT_FOUND.search(line) for line in lines)
