"""Plain text and Markdown."""

import re
from collections import Counter
from functools import cache
from itertools import pairwise
from typing import TYPE_CHECKING

from msgspec.structs import replace
from w3lib.encoding import read_bom

from onefold.crawler.dates import parse_date
from onefold.crawler.extraction.charsets import guess_encoding
from onefold.crawler.extraction.fragments import read_fragment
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
_HEADING_ID = re.compile(r"\{ ?#([\w.:-]+) ?\}\Z")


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
    text, outline = read_fragment(_rendered(source))
    opening = outline[0] if outline and outline[0].level <= 2 and text.count("\n", 0, outline[0].offset) < 3 else None
    title = one_line(properties.get("title") or (opening.heading if opening else ""))
    if text.startswith(f"{title}\n"):  # as in HTML, the headline is in neither the text nor the outline
        text, cut = text.removeprefix(f"{title}\n"), len(title) + 1
        outline = tuple(replace(section, offset=section.offset - cut) for section in outline if section.offset >= cut)
    return Page(
        text,
        title,
        parse_date(properties.get("date", "")),
        page_type="content" if text else "no_text",
        language=language_of(text, properties.get("lang", "")),
        media_type=MARKDOWN,
        outline=outline,
    )


@cache
def _markdown() -> "MarkdownIt":
    from markdown_it import MarkdownIt

    return MarkdownIt("commonmark").enable(["table", "strikethrough"])


def _rendered(source: str) -> str:
    """As HTML. A heading's id is the one that `{#name}` gives it, or else the one that GitHub would."""
    tokens = _markdown().parse(source)
    used: Counter[str] = Counter()
    for opening, content in pairwise(tokens):
        if opening.type == "heading_open" and content.children:
            if named := _HEADING_ID.search(content.children[-1].content):
                content.children[-1].content = named.string[: named.start()]
            words = "".join(child.content for child in content.children if child.type in ("text", "code_inline"))
            slug = named[1] if named else re.sub(r"[^\w -]", "", words.lower()).replace(" ", "-")
            opening.attrSet("id", f"{slug}-{used[slug]}" if used[slug] else slug)
            used[slug] += 1
    return str(_markdown().renderer.render(tokens, _markdown().options, {}))


def _decoded(content: bytes, encoding: str | None) -> str:
    marked, mark = read_bom(content)
    content = content[len(mark or b"") :]
    return content.decode(marked or encoding or guess_encoding(content[:SNIFFED_BYTES]), "replace")
