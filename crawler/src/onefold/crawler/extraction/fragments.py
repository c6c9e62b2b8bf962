"""HTML that is all content, as an editor's field or rendered Markdown is. Nothing is chosen from it."""

import re

from onefold.crawler.extraction.page import check_size
from onefold.dedup_core.document import Section

_BLOCK = "p|div|ul|ol|li|dl|h[1-6]|table|section|article|blockquote|pre|figure|body|html"
_TAG = rf"(?:{_BLOCK}|span|strong|b|em|i|u|a|font|img|br)\b[^<>]{{0,2000}}>"
_PAGE = re.compile(r"\s*(?:<\?xml[^>]*>\s*)?<(?:!doctype html|html)\b", re.IGNORECASE)
_OPENING, _CLOSING = re.compile(rf"\s*<{_TAG}", re.IGNORECASE), re.compile(rf"(?:</{_TAG}|<br ?/?>)\Z", re.IGNORECASE)
# A break that does its work, and is not spoken of: it touches a word, or a sentence or another tag follows it.
_BREAK = rf"(?i:br ?/?>|/(?:{_BLOCK})>)"  # after the "<", with which the pattern begins so that it is searched for fast
_WORKING_BREAK = re.compile(rf"<(?:(?<=[^\s`\"']<){_BREAK}|{_BREAK}\s*+[<A-Z])")


def is_whole_page(text: str) -> bool:
    return bool(_PAGE.match(text)) and "</" in text


def is_html(text: str) -> bool:
    """Whether a text plainly is HTML. One that speaks of tags or quotes some, as a manual does, is not."""
    if "<" not in text:
        return False
    if is_whole_page(text) or (_OPENING.match(text) and _CLOSING.search(text.rstrip()[-20:])):
        return True
    breaks = len(_WORKING_BREAK.findall(text))
    if breaks < (1 if _OPENING.match(text) else 2) or "```" in text:
        return False
    lines = [line for line in text.splitlines() if line.strip()]
    return "<" in lines[0] and 2 * sum("<" in line for line in lines) > len(lines)


def read_fragment(html: str) -> tuple[str, tuple[Section, ...]]:
    """All its text, and its outline."""
    # These are slow to load, and most records hold no HTML.
    import numpy as np

    from onefold.crawler.extraction.blocks import Blocks
    from onefold.crawler.extraction.elements import Elements
    from onefold.crawler.extraction.lines import as_lines

    check_size(html, "HTML")
    blocks = Blocks(Elements(html))
    return as_lines(blocks, np.ones(len(blocks), np.bool_))
