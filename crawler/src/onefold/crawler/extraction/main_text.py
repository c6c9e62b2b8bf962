"""Finds the text that a page is about.

resiliparse turns the tree into lines. Its own main-content rules are not used: they drop the lists and sections that
tell two manual pages or two products apart, and keep the menus of pages laid out with tables.
"""

import re
from functools import lru_cache
from typing import cast

from resiliparse.extract.html2text import extract_plain_text
from resiliparse.parse.html import ElementNode, HTMLTree, Node

from onefold.crawler.extraction.lines import FACT, LINK, LINK_END, LINK_START, content, unmarked

WRAPPER_SHARE = 0.6  # an element with this share of the page's prose is no furniture, whatever its name
MOST_READINGS = 20  # of the page's text: furniture within furniture must not take quadratic time
ARTICLE_BYTES = 400  # with less text than this beside them, the comments are what the page is about

_UNSEEN = (
    "script, style, noscript, template, svg, select, button, textarea, iframe, a.headerlink, a.permalink[href^='#']"
)
# Manuals make a heading a link to itself or to the table of contents; it is no line of a menu.
_SELF_LINKED = ":is(h2, h3, h4, h5, h6):has(> a[href^='#']:not([href='#']))"
_FURNITURE = (
    "nav, footer, aside, dialog, figcaption, [role=navigation], [role=banner], [role=contentinfo], "
    "[role=complementary], [role=dialog], [role=alertdialog], [role=search], [hidden]:not([hidden=until-found])"
)
_FACTS = "pre, th + td, thead + tbody td:last-child, [itemprop=price], [itemprop=sku], [class*=price i], .sku"
_NAMED = ":is(div, section, ul, ol, header, table, td, form, p):is([class], [id])"
_FURNITURE_NAME = re.compile(
    r"(?<![a-z])(?<!has-)(?<!with-)(?<!no-)(?<!tag-)(?<!category-)(?:(?:sphinx|left|right)?sidebar|[a-z]*footer"
    r"|breadcrumbs?|nav|navbar|navigation|navheader|menu|foot|masthead|copyright|share|sharing"
    r"|social|related|recommended|newsletter|subscribe|promo|ads?|advert|advertisement|banner|cookies?|consent|modal"
    r"|popup|login|pagination|pager|caption)(?![a-z])"
)
_COMMENTS_NAME = re.compile(r"(?<![a-z])(?:comments?|commentlist|disqus)(?![a-z])")
# Manuals name their sections after their subjects, which may be cookies or comments.
_SECTION = "section[id]:not([class]), div[class=section]"
_LINK_OPENS, _LINK_CLOSES = re.compile(rb"<[aA]\s(?=[^<>]*\b(?i:href)\s*=)"), re.compile(rb"</[aA]\s*>")


def mark_links(html: bytes) -> bytes:
    """Brackets each link's text, which is many times as fast before parsing as in the tree."""
    return _LINK_CLOSES.sub(b"</a>" + LINK_END.encode(), _LINK_OPENS.sub(LINK_START.encode() + b"<a ", html))


def main_text(tree: HTMLTree, title: str) -> str:
    """The page's paragraphs, one to a line, without menus, footers and comments. Uses up a tree with marked links."""
    body = tree.body
    if body is None:
        return ""
    for element in body.query_selector_all(_UNSEEN).values():
        element.remove()
    mains = body.query_selector_all("main, [role=main]").values()
    if len(mains) == 1 and _prose(mains[0].text) > min(ARTICLE_BYTES, _prose(body.text) / 10):
        body.replace_children(mains[0])
    for heading in body.query_selector_all(_SELF_LINKED).values():
        heading.replace_children(cast("Node", tree.create_text_node(unmarked(heading.text or ""))))
    comments = _remove_furniture(body)
    for quote in body.query_selector_all("blockquote:is([type=cite], [class*=quote i]), .quote blockquote").values():
        lines = filter(None, map(unmarked, (quote.text or "").split("\n")))
        quote.replace_children(cast("Node", tree.create_text_node("> " + " ".join(lines))))
    for element in body.query_selector_all(_FACTS).values():
        element.prepend(cast("Node", tree.create_text_node(FACT)))
        element.append(cast("Node", tree.create_text_node(FACT)))
    for element in comments:
        element.set_attribute("onefold-comments", "")
    text = _text(tree, title, ["[onefold-comments]"])
    return _text(tree, title, []) if comments and len(text.encode()) < ARTICLE_BYTES else text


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
    text = body.text or ""
    most, unread = WRAPPER_SHARE * _prose(text), MOST_READINGS * len(text)
    for element in named["furniture"]:
        text = element.text or ""
        if (unread := unread - len(text)) < 0:
            break
        holds_article = element.query_selector("h1") and element.query_selector("p")
        if not holds_article and (len(text) < most or _prose(text) < most):
            element.remove()
    return named["comments"]


def _prose(text: str | None) -> int:
    """The characters outside links."""
    return len("".join(LINK.sub("", text or "").split()))


def _text(tree: HTMLTree, title: str, skipped: list[str]) -> str:
    return content(extract_plain_text(tree, list_bullets=False, alt_texts=False, skip_elements=skipped), title)
