"""The title by which a document is compared with others."""

import re
from typing import NamedTuple

from onefold.dedup_core.document import Document
from onefold.dedup_core.text.page_numbers import split_title
from onefold.dedup_core.text.stamps import without_stamps

LONGEST_HEADLINE = 300  # a longer first line is a paragraph
_PREAMBLE = 1000  # characters: room for a licence and some labels
# In reStructuredText or Markdown: comments, directives, fields and rules, and then an underlined or a "#" heading.
_HEADING = re.compile(
    r"(?:(?:\.\. |:\w).*\n(?:(?:\r?\n)*+[ \t]+\S.*\n)*+|<!--(?s:.*?)-->|[^\w\n]*\n)*+"
    r"(?:# +(\S.*+)\n|([^\w\n]*+\w.*+)\n[=*#~^-]{3,}[ \t\r]*\n)"
)
_TITLE_IN_FRONT_MATTER = re.compile(r"---\r?\n(?:(?!---).*\n)*?title: *(\S.*)\n")
# "Comment | " and "Guest column: ", but not "Part 2: ", and not "Re: ", which makes another message.
_LABEL = re.compile(r"(?!re\b)[\[【]?([^\W\d]+(?: [^\W\d]+)?)(?: ?[|:：\]】] ?| [-–—·»] )", re.IGNORECASE)
_SUFFIX = re.compile(r" [-–—·»|] | ?[|｜\[【]")
_HEADLINE_WORDS = 5  # what follows a label; fewer may be a site's name, and the "label" the page's own title
_HEADLINE_CHARACTERS = 15  # what precedes a suffix; less may be a section, or a family of products
_MENTIONED_WITHIN = 2000  # characters


class Headline(NamedTuple):
    """A title in lower case and without a section's label, cut where a site's or an author's name may begin."""

    text: str
    suffix: str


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


def headline_of(title: str, text: str) -> Headline:
    """A word that the text has too is the page's subject, as in "Leeds: Bookkeeper wanted", and is no label."""
    title = title.casefold()
    if label := _LABEL.match(title):
        rest = _cut_suffix(title[label.end() :])
        is_headline = len(rest.text.split()) >= _HEADLINE_WORDS
        if is_headline and not any(word in text[:_MENTIONED_WITHIN].casefold() for word in label[1].split()):
            return rest
    return _cut_suffix(title)


def _cut_suffix(title: str) -> Headline:
    found = _SUFFIX.search(title, _HEADLINE_CHARACTERS)
    return Headline(title[: found.start()], title[found.end() :]) if found else Headline(title, "")


def title_and_body(document: Document) -> tuple[str, str]:
    """The title without a page number, and the text without stamps or a first line that repeats a given title."""
    title, _, _ = title_of(document, page_url=False)
    text = document.text.lstrip()
    return title, without_stamps(text[len(title) :] if document.title and text.startswith(f"{title}\n") else text)
