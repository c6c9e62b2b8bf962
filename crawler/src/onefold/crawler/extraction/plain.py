"""Plain text and Markdown."""

import re
from functools import cache
from typing import TYPE_CHECKING

from w3lib.encoding import read_bom

from onefold.crawler.dates import parse_date
from onefold.crawler.extraction.charsets import guess_encoding
from onefold.crawler.extraction.language import language_of
from onefold.crawler.extraction.media import MARKDOWN
from onefold.crawler.extraction.page import Page, check_size
from onefold.crawler.extraction.titles import one_line

if TYPE_CHECKING:
    from markdown_it import MarkdownIt

SNIFFED_BYTES = 1 << 17  # enough to tell the encoding

_FRONT_MATTER = re.compile(
    r"(---|\+\+\+)[ \t]*\r?\n(\s*(?:#.*\n\s*)*[\w-]+ *[:=](?s:.*?))\n(?:\1|\.\.\.)[ \t]*(?:\r?\n|\Z)"
)
_PROPERTY = re.compile(r"""^(title|date|lang) *[:=] *(["']?)(.*?)\2[ \t\r]*$""", re.MULTILINE | re.IGNORECASE)


def read_text(content: bytes, url: str = "", encoding: str | None = None) -> Page:
    text = _decoded(content, encoding)
    return Page(text, page_type="content" if text.strip() else "no_text", language=language_of(text))


def read_markdown(content: bytes, url: str = "", encoding: str | None = None) -> Page:
    """The text as it reads when rendered. The title is the front matter's, or a heading that opens the text."""
    check_size(content, "Markdown file")
    source, properties = _decoded(content, encoding), {}
    if front := _FRONT_MATTER.match(source):
        properties = {name.lower(): value for name, _, value in _PROPERTY.findall(front[2])}
        source = source[front.end() :]
    html = _markdown().render(source)
    lines = _lines(html)
    heading = re.search(r"<h([12])\b[^>]*>(.*?)</h\1>", html, re.DOTALL)
    headline = " ".join(_lines(heading[2])) if heading else ""
    title = one_line(properties.get("title") or (headline if headline in lines[:3] else ""))
    text = "\n".join(lines[1:] if lines[1:] and lines[0] == title else lines)
    return Page(
        text,
        title,
        parse_date(properties.get("date", "")),
        page_type="content" if text else "no_text",
        language=language_of(text, properties.get("lang", "")),
        media_type=MARKDOWN,
    )


@cache
def _markdown() -> "MarkdownIt":
    from markdown_it import MarkdownIt

    return MarkdownIt("commonmark").enable(["table", "strikethrough"])


def _lines(html: str) -> list[str]:
    from onefold.crawler.extraction.html import html_lines  # slow to load, and plain text does not need it

    return html_lines(html).split("\n")


def _decoded(content: bytes, encoding: str | None) -> str:
    marked, mark = read_bom(content)
    content = content[len(mark or b"") :]
    return content.decode(marked or encoding or guess_encoding(content[:SNIFFED_BYTES]), "replace")
