"""Finds the text that a page is about.

resiliparse turns the tree into lines. Its own main-content rules are not used: they drop the lists and sections that
tell two manual pages or two products apart, and keep the menus of pages laid out with tables.
"""

import re
from functools import lru_cache
from typing import NamedTuple, cast

from resiliparse.extract.html2text import extract_plain_text
from resiliparse.parse.html import ElementNode, HTMLTree, Node

# Text is measured in bytes of UTF-8, which weigh scripts more alike than characters do.
LINK_COST = 2  # for each byte of a line that is mostly links: prose beyond a menu is seldom the article's
LINE_COST = 20  # stray labels at the edges of the text are not worth reaching for
MENU_COST_CAP = 400  # a long paragraph is worth crossing any one menu or table of contents for
MENU_SHARE = 0.8  # a line with this share of links is dropped wherever it stands
RIVAL_SHARE = 0.3  # of the best run's worth: the article may be the lesser of two, and must not be lost
WRAPPER_SHARE = 0.6  # an element with this share of the page's prose is no furniture, whatever its name
ARTICLE_BYTES = 400  # with less text than this beside them, the comments are what the page is about

_UNSEEN = "script, style, noscript, template, svg, select, button, textarea, iframe, a.headerlink"
_FURNITURE = (
    "nav, footer, aside, dialog, figcaption, [role=navigation], [role=banner], [role=contentinfo], "
    "[role=complementary], [role=dialog], [role=alertdialog], [role=search]"
)
_NAMED = ":is(div, section, ul, ol, header, table, td, form, p):is([class], [id])"
_FURNITURE_NAME = re.compile(
    r"sidebar|footer|breadcrumb|(?<![a-z])(?:nav|navbar|navigation|navheader|menu|foot|masthead|copyright|share|sharing"
    r"|social|related|recommended|newsletter|subscribe|promo|ads?|advert|advertisement|banner|cookies?|consent|modal"
    r"|popup|login|pagination|pager|caption)(?![a-z])"
)
_COMMENTS_NAME = re.compile(r"(?<![a-z])(?:comments?|commentlist|disqus)(?![a-z])")
# Manuals name their sections after their subjects, which may be cookies or comments.
_SECTION = "section[id]:not([class]), div[class=section]"
_LINK_START, _LINK_END = "\ufdd0", "\ufdd1"  # non-characters, which no page holds
_LINK = re.compile(f"{_LINK_START}[^{_LINK_END}]*{_LINK_END}?")


class Line(NamedTuple):
    text: str
    worth: int  # negative for a label or a line of a menu
    linked: float  # the share of it that is links


def main_text(tree: HTMLTree, title: str) -> str:
    """The page's paragraphs, one to a line, without menus, footers and comments. Uses up the tree."""
    body = tree.body
    if body is None:
        return ""
    for element in body.query_selector_all(_UNSEEN).values():
        element.remove()
    mains = body.query_selector_all("main, [role=main]").values()
    if len(mains) == 1 and _prose(mains[0]) > min(ARTICLE_BYTES, _prose(body) / 10):
        body.replace_children(mains[0])
    comments = _remove_furniture(body)
    for link in body.query_selector_all("a[href]").values():
        link.prepend(cast("Node", tree.create_text_node(_LINK_START)))
        link.append(cast("Node", tree.create_text_node(_LINK_END)))
    for element in comments:
        element.set_attribute("onefold-comments", "")
    text = _content(_lines(tree, ["[onefold-comments]"]), title)
    return _content(_lines(tree, []), title) if comments and len(text.encode()) < ARTICLE_BYTES else text


@lru_cache(maxsize=8192)
def _role(names: str) -> str:
    names = re.sub(r"(?<=[a-z])(?=[A-Z])", "-", names).lower()
    return "furniture" if _FURNITURE_NAME.search(names) else "comments" if _COMMENTS_NAME.search(names) else ""


def _remove_furniture(body: ElementNode) -> list[ElementNode]:
    """Removes what its tag or name shows to be no content, and returns the elements that hold comments."""
    named: dict[str, list[ElementNode]] = {"furniture": body.query_selector_all(_FURNITURE).values(), "comments": []}
    for element in body.query_selector_all(_NAMED).values():
        if (role := _role(f"{element.class_name} {element.id}")) and not element.matches(_SECTION):
            named[role].append(element)
    most = WRAPPER_SHARE * _prose(body)
    for element in named["furniture"]:
        holds_article = element.query_selector("h1") and element.query_selector("p")
        if not holds_article and (len(element.text or "") < most or _prose(element) < most):
            element.remove()
    return named["comments"]


def _prose(element: ElementNode) -> int:
    """The characters outside links."""
    linked = "".join(link.text or "" for link in element.query_selector_all("a[href]").values())
    return len("".join((element.text or "").split())) - len("".join(linked.split()))


def _lines(tree: HTMLTree, skipped: list[str]) -> list[Line]:
    lines, in_link = [], False
    for marked in extract_plain_text(tree, list_bullets=False, alt_texts=False, skip_elements=skipped).split("\n"):
        marked = _LINK_START + marked if in_link else marked
        in_link = marked.rfind(_LINK_START) > marked.rfind(_LINK_END)
        if text := " ".join(marked.replace(_LINK_START, "").replace(_LINK_END, "").split()):
            size = len(text.encode())
            plain = len(" ".join(_LINK.sub("", marked).split()).encode()) if _LINK_START in marked else size
            linked = size - plain
            worth = plain - LINE_COST - (LINK_COST * linked if linked > plain else 0)
            lines.append(Line(text, worth, linked / size))
    return lines


def _content(lines: list[Line], title: str) -> str:
    """From the headline to the last run of lines that is worth much, and the labels, such as a price, that follow."""
    runs = _runs(lines)
    least = RIVAL_SHARE * max((worth for _, _, worth in runs), default=0)
    kept = [(first, stop) for first, stop, worth in runs if worth >= least] or [(0, len(lines))]
    start, end = kept[0][0], kept[-1][1]
    headlines = [at for at, line in enumerate(lines) if title.startswith(line.text) and 3 * len(line.text) > len(title)]
    start = max((at for at in headlines if at <= start), default=start)
    end = max([end, *(stop for first, stop, _ in runs if headlines and first <= headlines[0] + 1 < stop)])
    while end < len(lines) and not lines[end].linked:
        end += 1
    prose = [line for line in lines[start:end] if line.linked <= MENU_SHARE]
    return "\n".join(line.text for line in prose or lines)


def _runs(lines: list[Line]) -> list[tuple[int, int, int]]:
    """(start, end, worth) of each run of lines that outweighs the menus within it."""
    runs: list[tuple[int, int, int]] = []
    total = menu_cost = 0
    for at, line in enumerate(lines):
        worth = max(line.worth, menu_cost - MENU_COST_CAP)
        menu_cost = menu_cost - worth if worth < 0 else 0
        if total == 0 and worth > 0:
            runs.append((at, at, 0))
        total = max(total + worth, 0)
        if total and total > runs[-1][2]:
            runs[-1] = (runs[-1][0], at + 1, total)
    return runs
