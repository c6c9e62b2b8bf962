"""A document's title, without the page number that the pages of a split article add to it."""

import re

from onefold.dedup_core.document import Document

LONGEST_HEADLINE = 300  # a longer first line is a paragraph
_PAGE_WORDS = "page|pg|p|seite|página|pagina|strona|sayfa|halaman|страница|стр|صفحة|الصفحة|หน้า"
_PAGE_NUMBER = re.compile(
    rf"(?:\b(?:{_PAGE_WORDS})\.? ?\d\d?(?: ?(?:of|von|de|sur|/) ?\d\d?)?"
    r"|第 ?\w{1,3} ?[页頁]|\d\d?(?:/\d\d?)? ?(?:ページ目?|페이지)|[(（\[]\d\d? ?(?:/|of) ?\d\d?[)）\]])\W*\Z",
    re.IGNORECASE,
)
_BARE_NUMBER = re.compile(r"[(（\[]\d\d?[)）\]]\Z")
_NUMBER = re.compile(r"\d+")
_LONGEST_PAGE_NUMBER = 24


def title_of(document: Document, page_url: bool) -> tuple[str, int]:
    """The title, else the text's first line, and the page number that it carried, or 0.

    A bare "(2)" may as well number an episode, so it counts only under a URL that looks like a page's.
    """
    title = document.title[:LONGEST_HEADLINE]
    if not title:
        start = document.text[:LONGEST_HEADLINE].lstrip()
        return start[: max(start.find("\n"), 0)], 0
    tail = max(len(title) - _LONGEST_PAGE_NUMBER, 0)
    found = _PAGE_NUMBER.search(title, tail) or (_BARE_NUMBER.search(title, tail) if page_url else None)
    if not found:
        return title, 0
    number = _NUMBER.search(found[0])
    return title[: found.start()], int(number[0]) if number else 1 if "一" in found[0] else 2
