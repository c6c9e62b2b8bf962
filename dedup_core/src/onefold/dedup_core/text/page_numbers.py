"""How titles and URLs number the pages of one article, thread or listing."""

import re

_PAGE_WORDS = "page|pg|seite|página|pagina|strona|sayfa|halaman|страница|стр|صفحة|الصفحة|หน้า"
# A lone "p" needs its full stop: "P30" is a model.
_IN_TITLE = re.compile(
    rf"(?:\b(?:(?:{_PAGE_WORDS})\.?|p\.) ?\d{{1,3}}(?: ?(?:of|von|de|sur|/) ?\d{{1,3}})?"
    r"|第 ?\w{1,3} ?[页頁]|\d\d?(?:/\d\d?)? ?(?:ページ目?|페이지)|[(（\[]\d\d? ?(?:/|of) ?\d\d?[)）\]])\W*\Z",
    re.IGNORECASE,
)
_BARE_IN_TITLE = re.compile(r"[(（\[]\d\d?[)）\]]\Z")
_SIGN_OF_NUMBER = re.compile(r"[\d页頁ジ目지]\W*\Z")  # many times as fast to look for
_PAGE_DIGITS = 3  # a longer number is an id
_DIGITS = re.compile(r"\d+")
_LONGEST = 24  # characters: only the end of a title or path is searched
_PARAMETER = re.compile(r"(?:(page|paged|pg|page_?(?:no|num|number))|(start|offset)|p)=(\d{1,4})", re.IGNORECASE)
# "4711_2.html" is how many news systems number pages. But "2024_02" is a month, and "kettle-4711_2/" a shop's id.
_IN_PATH = re.compile(
    r"(?=[/_-])(?:([/_-]page[/_-]?|(?<=\d{4})(?<!\D(?:19|20)\d\d)_(?=\d+\.))|[/_-])([1-9]\d?)(\.[a-z]{2,5})?\Z"
)


def split_title(title: str, *, bare: bool = False) -> tuple[str, int]:
    """The title without the page number at its end, and that number, or 0. The separator before it stays.

    A "(2)" may as well number an episode, so it counts only if `bare`.
    """
    tail = max(len(title) - _LONGEST, 0)
    if not _SIGN_OF_NUMBER.search(title, tail):
        return title, 0
    found = _IN_TITLE.search(title, tail) or (_BARE_IN_TITLE.search(title, tail) if bare else None)
    if not found:
        return title, 0
    number = _DIGITS.search(found[0])
    return title[: found.start()], int(number[0]) if number else 1 if "一" in found[0] else 2


def split_path(path: str) -> tuple[str, int]:
    """The path without a small number at its end, and that number if the path says that it is a page's, or 0."""
    found = _IN_PATH.search(path, max(len(path) - _LONGEST, 0))
    if not found:
        return path, 0
    return path[: found.start()] + (found[3] or ""), int(found[2]) if found[1] else 0


def in_parameter(parameter: str) -> int | None:
    """The page number in a query's "name=value"; 0 if it may as well be an id, as in "p=7"; None if it has none."""
    found = _PARAMETER.fullmatch(parameter)
    if not found or (not found[1] and not found[2] and len(found[3]) > _PAGE_DIGITS):
        return None
    if found[2]:  # it counts posts, so it only tells the first page from the later ones
        return 2 if int(found[3]) else 1
    return int(found[3]) if found[1] else 0
