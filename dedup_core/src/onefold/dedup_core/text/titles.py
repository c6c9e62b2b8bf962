"""The title by which a document is compared with others."""

import re

from onefold.dedup_core.document import Document
from onefold.dedup_core.text.page_numbers import split_title

LONGEST_HEADLINE = 300  # a longer first line is a paragraph
_PREAMBLE = 1000  # characters: room for a licence and some labels
# In reStructuredText or Markdown: comments, directives, fields and rules, and then an underlined or a "#" heading.
_HEADING = re.compile(
    r"(?:(?:\.\. |:\w).*\n(?:(?:\r?\n)*+[ \t]+\S.*\n)*+|<!--(?s:.*?)-->|[^\w\n]*\n)*+"
    r"(?:# +(\S.*+)\n|([^\w\n]*+\w.*+)\n[=*#~^-]{3,}[ \t\r]*\n)"
)
_TITLE_IN_FRONT_MATTER = re.compile(r"---\r?\n(?:(?!---).*\n)*?title: *(\S.*)\n")


def stated_title(document: Document) -> str:
    """The title, else the one that the text's markup begins with, else ""."""
    if document.title:
        return document.title[:LONGEST_HEADLINE]
    found = _TITLE_IN_FRONT_MATTER.match(document.text, 0, _PREAMBLE) or _HEADING.match(document.text, 0, _PREAMBLE)
    return found[found.lastindex or 0].strip()[:LONGEST_HEADLINE] if found else ""


def title_of(document: Document, page_url: bool) -> tuple[str, int, bool]:
    """The stated title, else the text's first line; the page number that it carried, or 0; and whether it is stated.

    `page_url` tells that the document's URL ends in a small number, which confirms a bare "(2)" in the title.
    """
    if title := stated_title(document):
        return *split_title(title, bare=page_url), True
    start = document.text[:LONGEST_HEADLINE].lstrip()
    return start[: max(start.find("\n"), 0)], 0, False


def title_and_body(document: Document) -> tuple[str, str]:
    """The title without a page number, and the text without a first line that repeats a given title."""
    title, _, _ = title_of(document, page_url=False)
    text = document.text.lstrip()
    return title, text[len(title) :] if document.title and text.startswith(f"{title}\n") else text
